// The calls that a host such as JavaScript makes, with trees of its own.
#include "scene/support.h"
#include "support/heap.h"

#include <stdlib.h>
#include <string.h>

#define NUMBER(name, value) {name, SPG_NODE_NUMBER, .number = (value)}
#define STRING(name, value) {name, SPG_NODE_STRING, .text = (value)}
#define PARENT(name, type, ...)                                                                    \
    {                                                                                              \
        name, type, COUNT_OF(((spg_node[]){__VA_ARGS__})), .children = (spg_node[]) {              \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define OBJECT(name, ...) PARENT(name, SPG_NODE_OBJECT, __VA_ARGS__)
#define LIST(name, ...) PARENT(name, SPG_NODE_LIST, __VA_ARGS__)
#define TREE(...) (&(spg_node)OBJECT(NULL, __VA_ARGS__))

static const spg_composition root;

static spg_layer add_layer(void) {
    spg_layer layer = {0};
    assert_ok(spg_scene_add_layer(stage, NULL, NULL, &layer));
    return layer;
}

TEST(items_come_from_typed_arrays) {
    const float xy[] = {1, 2, 3, 4};
    const uint32_t tints[] = {0x112233, 0x445566};
    const uint8_t sizes[] = {7, 8};
    const spg_node pairs = {"array", SPG_NODE_FLOATS, 4, .data = xy};
    const spg_layer layer = add_layer();
    spg_items items = {0};
    assert_ok(spg_scene_add_items(stage, NULL, layer,
                                  TREE(OBJECT("x", pairs, NUMBER("stride", 2)),
                                       OBJECT("y", pairs, NUMBER("stride", 2), NUMBER("offset", 1)),
                                       {"color", SPG_NODE_UINT32S, 2, .data = tints},
                                       {"size", SPG_NODE_BYTES, 2, .data = sizes}),
                                  &items));
    assert_int_equal(items.count, 2);
    const spg_item_state item = item_at(0, 1);
    assert_true(item.x == 3 && item.y == 4 && item.size == 8 &&
                item.color == rgba(0x44, 0x55, 0x66, 255));

    assert_ok(spg_scene_add_items(stage, NULL, layer, TREE(NUMBER("count", 0)), &items));
    assert_int_equal(items.count, 0);
    assert_ok(spg_scene_add_items(stage, NULL, layer, NULL, &items));
    assert_int_equal(layer_at(0).count, 3);
}

static double square(double fraction, void *user) {
    return ((const spg_node *)user)->count == 42 ? fraction * fraction : 0;
}

TEST(a_track_starts_now_with_the_hosts_ease) {
    spg_items item = {0};
    assert_ok(spg_scene_add_items(stage, NULL, add_layer(), NULL, &item));
    assert_ok(spg_stage_advance(stage, 5000));
    assert_ok(spg_scene_animate(
        stage, NULL, root, spg_target_items(item),
        TREE(OBJECT("to", NUMBER("x", 100)), {"ease", SPG_NODE_FUNCTION, 42, .function = square}),
        NULL));
    assert_ok(spg_scene_add_layer(
        stage, NULL, TREE(LIST("tracks", OBJECT(NULL, OBJECT("to", NUMBER("x", 100))))), NULL));
    assert_ok(spg_stage_advance(stage, 150));
    assert_near(item_at(0, 0).x, 25, 0.1);
    assert_near(item_at(1, 0).x, 50, 0.1);
}

static double *find_variable(void *user, const char *name) {
    return strcmp(name, "volume") == 0 ? user : NULL;
}

TEST(a_track_drives_the_hosts_numbers) {
    double volume = 10;
    const spg_scene_host host = {.variable = find_variable, .user = &volume};
    assert_ok(spg_scene_animate(stage, &host, root, spg_target_variables(),
                                TREE(OBJECT("to", NUMBER("volume", 20))), NULL));
    assert_ok(spg_stage_advance(stage, 150));
    assert_near(volume, 15, 1e-4);
    assert_int_equal(spg_scene_animate(stage, &host, root, spg_target_variables(),
                                       TREE(OBJECT("to", NUMBER("pitch", 1))), NULL),
                     SPG_ERROR_INVALID);
    assert_string_equal(spg_stage_error(stage), "to.pitch: the target has no such number");
}

TEST(a_failed_call_changes_nothing) {
    const spg_target layer = spg_target_layer(add_layer());
    assert_ok(
        spg_scene_set(stage, NULL, layer, TREE(STRING("blend", "add"), NUMBER("opacity", 0.5))));
    assert_int_equal(
        spg_scene_set(stage, NULL, layer, TREE(STRING("blend", "screen"), NUMBER("size", NAN))),
        SPG_ERROR_INVALID);
    assert_contains(spg_stage_error(stage), "size: ");
    assert_ok(spg_scene_set(stage, NULL, layer, TREE(STRING("shape", "glow"))));
    assert_int_equal(layer_at(0).style.blend, SPG_BLEND_ADD);

    const spg_node bad = OBJECT(NULL, OBJECT("to", NUMBER("x", 1)), STRING("ease", "wobbly"));
    assert_int_equal(spg_scene_add_layer(stage, NULL, TREE(LIST("tracks", bad)), NULL),
                     SPG_ERROR_INVALID);
    assert_contains(spg_stage_error(stage), "tracks[0].ease");
    assert_int_equal(spg_stage_describe(stage).layer_count, 1);

    assert_int_equal(spg_scene_compose(stage, NULL, root,
                                       TREE(STRING("name", "intro"), LIST("children", bad)), NULL),
                     SPG_ERROR_INVALID);
    assert_int_equal(spg_composition_find(stage, "intro").id.generation, 0);

    assert_ok(spg_layer_remove(stage, layer.items.layer));
    assert_int_equal(spg_scene_set(stage, NULL, layer, NULL), SPG_ERROR_STALE);
    assert_int_equal(spg_scene_load(NULL, NULL, NULL, NULL), SPG_ERROR_INVALID);
}

// Files arrive only between calls, as they do in a browser.
typedef struct remote_file {
    const char *path;
    const spg_node *content;
    int asked_in; // the round, from 1
} remote_file;

static int present_round;

static spg_status read_remote(void *user, spg_file_kind kind, const char *path, spg_file *file) {
    (void)kind;
    remote_file *remote = user;
    while (remote->path && strcmp(remote->path, path) != 0) {
        remote++;
    }
    assert_non_null(remote->path);
    remote->asked_in = remote->asked_in ? remote->asked_in : present_round;
    if (remote->asked_in == present_round) {
        return SPG_OK;
    }
    file->content = remote->content;
    return remote->content ? SPG_OK : SPG_ERROR_IO;
}

TEST(a_host_may_fetch_files_between_calls) {
    const uint8_t white[] = {255, 255, 255, 255};
    const spg_node *pixels =
        TREE(NUMBER("width", 1), NUMBER("height", 1), {"data", SPG_NODE_BYTES, 4, .data = white});
    const spg_node box =
        OBJECT("frame", NUMBER("x", 0), NUMBER("y", 0), NUMBER("w", 1), NUMBER("h", 1));
    remote_file files[] = {
        {"dots.csv", TREE(LIST("v", NUMBER(NULL, 8)))},
        {"dot.png", pixels},
        {"art/a.json",
         TREE(OBJECT("frames", OBJECT("one", box)), OBJECT("meta", STRING("image", "old.png")))},
        {"art/old.png", NULL},
        {"art/a.png", pixels},
        {0},
    };
    const spg_node *scene =
        TREE(OBJECT("images", STRING("dot", "dot.png"), STRING("crowd", "art/a.json")),
             LIST("layers", OBJECT(NULL, STRING("image", "crowd"), STRING("data", "dots.csv"),
                                   OBJECT("x", STRING("column", "v")))));
    const spg_scene_host host = {.read = read_remote, .user = files};
    for (present_round = 1; present_round <= 3; present_round++) {
        assert_int_equal(spg_scene_load(stage, &host, scene, NULL), SPG_ERROR_IO);
        assert_int_equal(spg_stage_describe(stage).layer_count, 0);
    }
    assert_ok(spg_scene_load(stage, &host, scene, NULL));
    assert_near(item_at(0, 0).x, 8, 0);
    static const int rounds[] = {1, 1, 1, 2, 3};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        assert_int_equal(files[i].asked_in, rounds[i]);
    }
}

// The first item's cell is empty, so the edit hides it as well as turning the second.
TEST(an_edit_from_a_table_changes_nothing_if_memory_runs_out) {
    const spg_node data = OBJECT("data", LIST("turn", {.type = SPG_NODE_NULL}, NUMBER(NULL, 40)));
    const spg_node rotation = OBJECT("rotation", STRING("column", "turn"));
    const spg_node *values = TREE(data, rotation, NUMBER("x", 7), STRING("view", "data"));
    const spg_node *track = TREE(data, OBJECT("to", rotation), NUMBER("duration", 0));
    spg_stage *const kept = stage;
    for (int animates = 0; animates < 2; animates++) {
        long fatal = 0;
        for (spg_status status = SPG_ERROR_MEMORY; status != SPG_OK;) {
            heap_record heap = {0};
            assert_ok(
                spg_stage_create(&(spg_stage_desc){.allocator = {heap_resize, &heap}}, &stage));
            load(JSON({"layers" : [ {"count" : 2, "x" : 7} ]}));
            const spg_target layer = spg_target_layer(spg_layer_at(stage, 0));
            heap.countdown = ++fatal;
            status = animates ? spg_scene_animate(stage, NULL, root, layer, track, NULL)
                              : spg_scene_set(stage, NULL, layer, values);
            assert_true(status == SPG_OK || status == SPG_ERROR_MEMORY);
            assert_int_equal(item_at(0, 0).visible, status != SPG_OK);
            assert_near(item_at(0, 1).rotation, status == SPG_OK ? 40 : 0, 0);
            spg_stage_destroy(stage);
        }
        assert_true(fatal > 2); // the rotations and their stamps, at least
    }
    stage = kept;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(items_come_from_typed_arrays),
        STAGE_TEST(a_track_starts_now_with_the_hosts_ease),
        STAGE_TEST(a_track_drives_the_hosts_numbers),
        STAGE_TEST(a_failed_call_changes_nothing),
        STAGE_TEST(an_edit_from_a_table_changes_nothing_if_memory_runs_out),
        STAGE_TEST(a_host_may_fetch_files_between_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
