#include "commands.h"
#include "report.h"
#include "source.h"

#include <spangle/layer.h>

#include <stdio.h>
#include <stdlib.h>

static void print_summary(const source *scene, uint32_t width, uint32_t height) {
    const spg_stage_info stage = spg_stage_describe(scene->stage);
    double items = 0;
    for (uint32_t i = 0; i < stage.layer_count; i++) {
        spg_layer_info layer = {0};
        spg_layer_describe(scene->stage, spg_layer_at(scene->stage, i), &layer);
        items += layer.count;
    }
    const double frames = rate_count(scene->given->fps, stage.duration);
    printf("%s: %ux%u, %u layer%s, %.0f item%s, %.10g ms, %.0f frame%s at %g fps\n",
           scene->given->operand, width, height, stage.layer_count, plural(stage.layer_count),
           items, plural(items), stage.duration, frames, plural(frames),
           rate_value(scene->given->fps));
}

int command_check(const options *given) {
    source scene;
    uint32_t width = 0;
    uint32_t height = 0;
    const bool valid = source_open(&scene, given) && source_size(&scene, &width, &height);
    if (valid) {
        print_summary(&scene, width, height);
    }
    source_close(&scene);
    return valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
