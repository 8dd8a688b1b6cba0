// Spangle as a contender, with either renderer.
#include "context.h"
#include "workloads.h"

#include <spangle/io.h>

#include <stdlib.h>
#include <string.h>

static spg_stage *stage;
static spg_cpu *cpu;
static spg_pixels pixels;
static spg_gl *gl;
static spg_gl_target target;
static const char *renderer = "cpu";
static bool picking, encoding;

static void open_spangle(const bench_job *job) {
    picking = strcmp(job->action, "pick") == 0;
    encoding = strcmp(job->action, "png") == 0;
    if (!picking && !encoding && strcmp(job->action, "render") != 0) {
        fail(job->action, "not an action");
    }
    if (encoding && job->gl) {
        fail("png", "only for the CPU renderer");
    }
    check(NULL, spg_stage_create(&(spg_stage_desc){.width = WIDTH, .height = HEIGHT}, &stage));
    if (job->gl) {
        const spg_headless *headless = context_open(job, &target);
        const spg_gl_desc desc = spg_headless_gl_desc(headless);
        check(stage, spg_gl_create(stage, &desc, &gl));
        renderer = spg_headless_renderer(headless);
    } else {
        check(stage, spg_cpu_create(stage, &job->cpu, &cpu));
        pixels = (spg_pixels){.data = allocate((size_t)job->width * job->height, 4),
                              .width = job->width,
                              .height = job->height,
                              .premultiplied = !job->straight && !encoding};
    }
    workload_open(stage, job);
}

static void build(const bench_job *job) {
    workload_build(stage, job);
}

static void draw(const bench_job *job, uint32_t frame) {
    if (encoding && frame > 0) {
        const spg_page page = {pixels.data, pixels.width, pixels.height};
        void *bytes = NULL;
        size_t size = 0;
        check(stage, spg_io_encode_png(&page, &bytes, &size));
        free(bytes);
        return;
    }
    workload_step(stage, job, frame);
    if (picking && frame > 0) {
        spg_items item;
        check(stage, spg_stage_pick(stage, (spg_point){WIDTH / 2.0, HEIGHT - 1}, &item));
        if (item.count) {
            fail("pick", "the scene must leave the middle of its bottom edge empty");
        }
    } else if (gl) {
        check(stage, spg_gl_render(gl, &target));
    } else {
        check(stage, spg_cpu_render(cpu, &pixels));
        pixels.retained = true;
    }
}

static void finish(void) {
    if (gl) {
        context_finish();
    }
}

static void read_spangle(const bench_job *job, void *copy) {
    if (gl) {
        context_read(job, copy);
    } else {
        memcpy(copy, pixels.data, (size_t)pixels.width * pixels.height * 4);
    }
}

static usage close_spangle(void) {
    const spg_frame_stats stats = gl ? spg_gl_stats(gl) : (spg_frame_stats){0};
    const usage used = {renderer, spg_stage_describe(stage).bytes_held, stats.bytes_held,
                        stats.bytes_uploaded};
    if (gl) {
        spg_gl_destroy(gl);
    } else {
        spg_cpu_destroy(cpu);
    }
    spg_stage_destroy(stage);
    free(pixels.data);
    return used;
}

const contender spangle_contender = {open_spangle, build,        draw,
                                     finish,       read_spangle, close_spangle};
