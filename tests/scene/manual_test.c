// The manual's examples load, draw something, and survive the failure of each allocation.
#include "scene/support.h"
#include "support/heap.h"

#include <stdlib.h>
#include <string.h>

// The files that the examples name.
static void write_assets(void) {
    static spg_color white[64 * 32];
    static const char *const pictures[] = {"sky.jpg", "crowd.png", "art/fish.png"};
    make_folder("art");
    make_folder("tables");
    memset(white, 255, sizeof white);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        write_png(pictures[i], white, 64, 32);
    }
    write_text(
        "crowd.json",
        "{\"frames\": {\"run-1.png\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}}},"
        "\"animations\": {\"walk\": [\"run-1.png\"]}}");
    write_text("tables/clusters.csv", "group,weight,x,y\na,2,33,36\nb,4,57,78\nb,,50,50\n");
    write_text("tables/lands.csv",
               "land,region,year,income,lifespan,people\n"
               "a,N,1955,70,40,5\nb,S,1955,300,70,9\na,N,2005,400,60,20\nb,S,2005,900,80,12\n");
}

static void for_each_example(void (*check)(const char *json)) {
    static const struct {
        const char *name;
        int least; // of its examples, so that a page whose examples are not found fails
    } pages[] = {{"scenes", 3},   {"sprites", 3}, {"data", 2},  {"animation", 3},
                 {"formulas", 3}, {"recipes", 3}, {"lines", 3}, {"effects", 3}};
    write_assets();
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        char *page = read_whole(format(SOURCE_DIR "/docs/%s.md", pages[i].name), NULL);
        int count = 0;
        for (char *at = page; (at = strstr(at, "```json\n")); count++) {
            const char *json = at + strlen("```json\n");
            at = strstr(json, "```");
            *at++ = '\0';
            check(json);
        }
        assert_true(count >= pages[i].least);
        free(page);
    }
}

static void check_draws(const char *json) {
    load(json);
    const spg_stage_info info = spg_stage_describe(stage);
    assert_ok(spg_stage_seek(stage, info.duration / 2));
    spg_color *pixels = draw();
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)(info.width * info.height); i++) {
        differing += pixels[i] != pixels[0];
    }
    free(pixels);
    if (!differing) {
        fail_msg("nothing is drawn by %s", json);
    }
}

TEST(examples_draw) {
    for_each_example(check_draws);
}

static void check_each_allocation(const char *json) {
    spg_stage *const kept = stage;
    heap_record heap = {0};
    assert_ok(spg_stage_create(&(spg_stage_desc){.allocator = {heap_resize, &heap}}, &stage));
    long failures = 0;
    for (long fatal = 1; heap.countdown <= 0; fatal++) {
        load("{\"layers\": [{\"x\": 7}]}");
        const size_t bytes = heap.bytes;
        heap.countdown = fatal;
        const spg_status status = try_load(json);
        if (status != SPG_OK) {
            failures++;
            assert_status(status, SPG_ERROR_MEMORY, "out of memory");
            assert_int_equal(heap.bytes, bytes);
            assert_near(item_at(0, 0).x, 7, 0);
        }
    }
    spg_stage_destroy(stage);
    stage = kept;
    assert_int_equal(heap.bytes, 0);
    assert_true(failures > 5);
}

TEST(examples_survive_each_failed_allocation) {
    for_each_example(check_each_allocation);
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(examples_draw),
                                       STAGE_TEST(examples_survive_each_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
