// The sample scenes and the manual's scenes of 0.1.0 give what that release gave, random values
// included. values.txt was printed by this program, linked with 0.1.0 and given the scenes' names
// as arguments. Add to it with the release that first has a scene; change nothing in it.
#include "scene/support.h"

#include <stdlib.h>
#include <string.h>

#define FOLDER SOURCE_DIR "/tests/scene/version-1/released/"

static const double times[] = {0, 437, 1711, 5303, 86400911};

// A line of values.txt after its scene's name: a time, a layer, and these numbers.
enum {
    COUNT,
    VISIBLE,
    X,
    Y,
    SIZE,
    SCALE_X,
    SCALE_Y,
    ROTATION,
    ALPHA,
    FRAME,
    RED,
    GREEN,
    BLUE,
    COLOR_ALPHA,
    STAGE_X, // under the layer's view and transform, and the camera
    STAGE_Y,
    OPACITY,
    POINTER,
    NUMBERS
};

static double own_value(spg_target target, spg_property property) {
    double value = 0;
    assert_ok(spg_target_get(stage, target, property, &value));
    return value;
}

// Sums over a layer's items, each with a sign that looks random. Dealing the same values to other
// items changes such a sum by as much as its own size, however many items there are.
static void summarize(spg_layer layer, double *sums) {
    spg_layer_info info;
    assert_ok(spg_layer_describe(stage, layer, &info));
    spg_item_state *items = calloc(info.count + 1, sizeof *items);
    assert_ok(spg_items_get(stage, spg_target_layer(layer), 0, items, info.count, NULL));
    memset(sums, 0, NUMBERS * sizeof *sums);
    for (uint32_t i = 0; i < info.count; i++) {
        const spg_item_state *item = &items[i];
        const double weight = (i * i * 2654435761U >> 31 ? -1 : 1) / sqrt(info.count);
        spg_point shown = {item->x, item->y};
        assert_ok(spg_layer_to_stage(stage, layer, &shown));
        const double values[] = {[VISIBLE] = item->visible,
                                 item->x,
                                 item->y,
                                 item->size,
                                 item->scale_x,
                                 item->scale_y,
                                 item->rotation,
                                 item->alpha,
                                 item->frame,
                                 item->color & 255,
                                 item->color >> 8 & 255,
                                 item->color >> 16 & 255,
                                 item->color >> 24,
                                 shown.x,
                                 shown.y};
        for (size_t k = 0; k < COUNT_OF(values); k++) {
            sums[k] += values[k] * weight;
        }
    }
    free(items);
    sums[COUNT] = info.count;
    sums[OPACITY] = own_value(spg_target_layer(layer), SPG_OPACITY);
    sums[POINTER] = own_value(spg_target_pointer(), SPG_X) +
                    own_value(spg_target_pointer(), SPG_Y) * 2 +
                    own_value(spg_target_pointer(), SPG_STRENGTH) * 1000;
}

static void open_scene(const char *name) {
    assert_ok(spg_io_load_scene(stage, format(FOLDER "%s", name), NULL));
}

static void print_scene(const char *name) {
    open_scene(name);
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_ok(spg_stage_seek(stage, times[i]));
        for (uint32_t layer = 0; layer < spg_stage_describe(stage).layer_count; layer++) {
            double sums[NUMBERS];
            summarize(spg_layer_at(stage, layer), sums);
            printf("%s %.0f %u", name, times[i], layer);
            for (int k = 0; k < NUMBERS; k++) {
                printf(" %.7g", sums[k]);
            }
            printf("\n");
        }
    }
}

TEST(released_scenes_give_the_same_values) {
    char *text = read_whole(FOLDER "values.txt", NULL);
    const char *opened = "";
    int scenes = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        char *at = strchr(line, ' ');
        *at++ = '\0';
        if (strcmp(line, opened) != 0) {
            open_scene(opened = line);
            scenes++;
        }
        const double time = strtod(at, &at);
        const uint32_t layer = (uint32_t)strtod(at, &at);
        double sums[NUMBERS];
        assert_ok(spg_stage_seek(stage, time));
        summarize(spg_layer_at(stage, layer), sums);
        for (int k = 0; k < NUMBERS; k++) {
            const double wanted = strtod(at, &at);
            if (!(fabs(sums[k] - wanted) <= 0.002 + fabs(wanted) * 2e-6)) {
                fail_msg("%s at %.0f ms, layer %u, number %d: %.7g, not %.7g", line, time, layer, k,
                         sums[k], wanted);
            }
        }
    }
    free(text);
    assert_true(scenes >= 28);
}

int main(int count, char **names) {
    if (count > 1) {
        assert_ok(spg_stage_create(NULL, &stage));
        for (int i = 1; i < count; i++) {
            print_scene(names[i]);
        }
        spg_stage_destroy(stage);
        return 0;
    }
    const struct CMUnitTest tests[] = {STAGE_TEST(released_scenes_give_the_same_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
