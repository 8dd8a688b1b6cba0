// Decides which frames to draw, at what size and into what.
#include "cleanup.h"
#include "commands.h"
#include "framing.h"
#include "pattern.h"
#include "pipeline.h"
#include "progress.h"
#include "report.h"
#include "seam.h"
#include "source.h"

#include <stdlib.h>

#define MAX_FRAMES 10000000U

static bool is_sequence(const sink *out) {
    return out->format->writer == &png_writer && pattern_count(out->name) > 0;
}

static bool is_still(const sink *out, const options *given) {
    return (out->format->writer == &png_writer && !is_sequence(out)) ||
           (out->format->writer == &raw_writer && given->given & OPTION_TIME);
}

static bool choose_format(sink *out, const options *given) {
    if (!given->output) {
        return FAIL("render needs -o and the file to write");
    }
    *out = (sink){.name = given->output, .format = format_find(given->output), .fps = given->fps};
    if (!out->format) {
        return false;
    }
    if (given->given & OPTION_QUALITY && !out->format->quality) {
        return FAIL("%s is always lossless; --quality is for .webp, .gif, .mp4, .webm and .mov",
                    out->format->title);
    }
    out->quality = given->given & OPTION_QUALITY ? given->quality : out->format->quality;
    if (is_sequence(out) && pattern_count(out->name) > 1) {
        return FAIL("-o %s: the name has more than one place for the frame's number", out->name);
    }
    if (is_still(out, given)) {
        return !(given->given & (OPTION_FRAMES | OPTION_DURATION)) ||
               FAIL("this is a still, which takes --time; --frames and --duration need a video or "
                    "a name such as f%%04d.png");
    }
    return !(given->given & OPTION_TIME) ||
           FAIL("--time is for a still; choose a part of an animation with --frames");
}

static double duration_of(const source *scene) {
    return scene->given->given & OPTION_DURATION ? scene->given->duration
                                                 : spg_stage_describe(scene->stage).duration;
}

static bool choose_frames(sink *out, const source *scene) {
    const options *given = scene->given;
    if (is_still(out, given)) {
        out->frame_count = 1;
        return true;
    }
    const uint32_t highest = out->format->highest_fps;
    if (highest && rate_value(out->fps) > highest) {
        report("%s plays at most %u frames a second, so that is its rate", out->format->title,
               highest);
        out->fps = (rate){highest, 1};
    }
    const double end =
        given->end_frame ? given->end_frame : rate_count(out->fps, duration_of(scene));
    const double count = end - given->first_frame;
    if (count < 1) {
        return FAIL("--frames begins at %u, but the last frame is %.0f", given->first_frame,
                    end - 1);
    }
    if (count > MAX_FRAMES) {
        return FAIL("%.0f frames are past the limit of %u in one run; choose some with --frames",
                    count, MAX_FRAMES);
    }
    out->first_frame = given->first_frame;
    out->frame_count = (uint32_t)count;
    return true;
}

static bool choose_size(sink *out, const source *scene) {
    if (!source_size(scene, &out->width, &out->height)) {
        return false;
    }
    if (out->format->even && (out->width % 2 || out->height % 2)) {
        out->width += out->width % 2;
        out->height += out->height % 2;
        report("%s needs an even size, so it is drawn at %ux%u", out->format->title, out->width,
               out->height);
    }
    return true;
}

static bool spares_inputs(const sink *out, const source *scene) {
    const bool numbered = is_sequence(out);
    for (uint32_t i = 0; i < (numbered ? out->frame_count : 1); i++) {
        char filled[PATH_MAX];
        if (numbered && !pattern_fill(out->name, out->first_frame + i, filled)) {
            return false;
        }
        const char *name = numbered ? filled : out->name;
        if (source_includes(scene, out->format->writer == &raw_writer ? "/dev/stdout" : name)) {
            return FAIL("will not write over %s, which is an input of this scene", name);
        }
    }
    return true;
}

static bool render(sink *out, const source *scene) {
    const options *given = scene->given;
    const bool matte_given = given->given & OPTION_MATTE;
    painter paint = {scene->stage,
                     out->width,
                     out->height,
                     .contained = scene->fit == FIT_CONTAIN && given->given & OPTION_SIZE,
                     .shutter = rate_time(out->fps, 1) * given->shutter / 360,
                     .has_matte = matte_given || out->format->opaque,
                     .matte = given->matte};
    out->opaque = paint.has_matte || framing_margin_color(scene->stage, false) >> 24 == 255;
    const bool done = painter_open(&paint, given->backend, given->threads) &&
                      pipeline_run(&paint, out, given->time);
    if (done && paint.matte_showed && !matte_given) {
        report("%s has no alpha, so what is transparent is black; --matte sets that colour",
               out->format->title);
    }
    painter_close(&paint);
    return done;
}

int command_render(const options *given) {
    sink out;
    if (!choose_format(&out, given)) {
        return EXIT_USAGE;
    }
    if (!cleanup_start("stopped before the output was complete")) {
        return EXIT_FAILURE;
    }
    const double began = progress_clock();
    source scene;
    const bool done = source_open(&scene, given) && choose_frames(&out, &scene) &&
                      choose_size(&out, &scene) && spares_inputs(&out, &scene) &&
                      render(&out, &scene);
    if (done && out.format->loops && out.frame_count > 1) {
        seam_check(&scene, rate_time(out.fps, out.first_frame),
                   given->end_frame ? rate_time(out.fps, given->end_frame) : duration_of(&scene),
                   out.format->title);
    }
    source_close(&scene);
    if (done && report_is_terminal()) {
        report("wrote %s: %u frame%s of %ux%u in %.2f s", out.name, out.frame_count,
               plural(out.frame_count), out.width, out.height, (progress_clock() - began) / 1000);
    }
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
