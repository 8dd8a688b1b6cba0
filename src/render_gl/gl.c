// The GL renderer. A frame is planned, its items are evaluated to spots in batches, each batch is
// drawn as quads, and wide pixels are resolved to the target.
#include "base/text.h"
#include "render_gl/evaluate.h"
#include "render_gl/guest.h"
#include "render_gl/sheets.h"
#include "render_gl/surface.h"

enum {
    BATCH_SPOTS = 1 << 16
};

struct spg_gl {
    spg_stage *stage;
    spg_device device;
    spg_programs programs;
    spg_sources sources;
    spg_sheet_mirror *sheets; // by the index of their image in its pool
    uint32_t sheet_count;
    spg_spot_store spots;
    spg_frame_plan plan;
    spg_surface surface;
    uint32_t vertex_array;
    bool exclusive;
    bool entered; // the context's state is the renderer's
};

// Steps through a frame's items in runs, each of which is one draw call.
typedef struct run {
    const spg_step *step;
    uint32_t first, count; // turns
    uint32_t spot;         // in its batch; if it keeps any
} run;

spg_status spg_gl_create(spg_stage *stage, const spg_gl_desc *desc, spg_gl **gl) {
    SPG_REQUIRE(stage, gl);
    spg_gl_api api = {0};
    *gl = NULL;
    SPG_TRY(spg_guest_load(&api, desc, &stage->memory->error));
    spg_gl *made = *gl = spg_memory_take(stage->memory, 1, sizeof *made);
    if (!made) {
        return SPG_ERROR_MEMORY;
    }
    made->stage = stage;
    made->device.api = api;
    made->device.memory = stage->memory;
    made->surface = (spg_surface){&made->device, &made->programs, &made->plan};
    made->exclusive = desc && desc->exclusive;
    spg_device_measure(&made->device, desc && desc->minimum_limits);
    GL(&api, GenVertexArrays)(1, &made->vertex_array);
    return SPG_OK;
}

void spg_gl_destroy(spg_gl *gl) {
    if (!gl) {
        return;
    }
    spg_device *device = &gl->device;
    for (uint32_t index = 0; index < gl->sheet_count; index++) {
        spg_sheet_mirror_free(&gl->sheets[index], device);
    }
    spg_sources_free(&gl->sources, device);
    spg_spot_store_free(&gl->spots, device);
    spg_surface_free(&gl->surface);
    if (gl->entered) { // a program that is in use would outlive its deletion
        GL(&device->api, UseProgram)(0);
    }
    spg_programs_free(&gl->programs, device);
    GL(&device->api, DeleteVertexArrays)(1, &gl->vertex_array);
    spg_device_free(device);
    spg_memory_free(device->memory, gl->sheets);
    spg_memory_free(device->memory, gl->plan.steps);
    spg_link_store_free(&gl->plan.links, device->memory);
    spg_memory_free(device->memory, gl);
}

// Makes room for every image, and frees the textures of those that are gone.
static spg_status match_images(spg_gl *gl, const spg_pool *images) {
    SPG_TRY(spg_memory_reserve(gl->device.memory, (void *)&gl->sheets, images->count,
                               sizeof *gl->sheets));
    while (gl->sheet_count < images->count) {
        gl->sheets[gl->sheet_count++] = (spg_sheet_mirror){0};
    }
    for (uint32_t index = 1; index < gl->sheet_count; index++) {
        if (!spg_pool_find(images, (spg_handle){index, gl->sheets[index].owner})) {
            spg_sheet_mirror_free(&gl->sheets[index], &gl->device);
        }
    }
    return SPG_OK;
}

// Makes room for the largest draw call and the largest batch.
static spg_status reserve(spg_gl *gl) {
    uint32_t points = 0;
    uint32_t quads = 0;
    uint32_t spots = 0;
    for (const spg_step *step = gl->plan.steps; step < gl->plan.steps + gl->plan.count; step++) {
        const uint32_t count = step->pass.count;
        if (spg_step_is_points(step)) {
            points = SPG_MAX(points, SPG_MIN(count, SPG_MOST_VERTICES));
        } else {
            quads = SPG_MAX(quads, SPG_MIN(count, BATCH_SPOTS));
            spots = SPG_MIN(spots + (spg_step_keeps_spots(step) ? count : 0), BATCH_SPOTS);
        }
    }
    SPG_TRY(spg_device_reserve(&gl->device, points, quads));
    return spg_spot_store_reserve(&gl->spots, &gl->device, spots);
}

// Moves on from a run, or from one of no items, to the next of the same batch. If there is none it
// leaves one of no items, which is where the next batch begins.
static bool next_run(const spg_frame_plan *plan, run *at) {
    at->spot += spg_step_keeps_spots(at->step) ? at->count : 0;
    at->first += at->count;
    at->count = 0;
    if (at->first == at->step->pass.count) {
        at->first = 0;
        at->step++;
    }
    if (at->step < plan->steps + plan->count) {
        const uint32_t quads = BATCH_SPOTS - (spg_step_keeps_spots(at->step) ? at->spot : 0);
        at->count = SPG_MIN(at->step->pass.count - at->first,
                            spg_step_is_points(at->step) ? SPG_MOST_VERTICES : quads);
        at->count -= at->count % spg_pass_group(&at->step->pass);
    }
    return at->count > 0;
}

// To spots, or for points straight to the surface.
static spg_status evaluate_run(spg_gl *gl, const spg_world *world, const run *at) {
    spg_device *device = &gl->device;
    const spg_pass *pass = &at->step->pass;
    spg_program *program = &gl->programs.all[at->step->evaluator];
    const bool keeps = !spg_step_is_points(at->step);
    SPG_TRY(spg_sources_bind(&gl->sources, device, world, pass));
    SPG_TRY(spg_program_use(program, device, spg_surface_settings(&gl->surface, pass)));
    if (keeps) {
        spg_spot_store_begin(&gl->spots, device, at->spot, at->count);
    }
    spg_evaluate_items(device, program, pass, at->first, at->count);
    if (keeps) {
        spg_spot_store_end(device);
    }
    return SPG_OK;
}

static spg_status draw_run(spg_gl *gl, const spg_world *world, const run *at) {
    const spg_pass *pass = &at->step->pass;
    float *settings = gl->surface.settings;
    SPG_TRY(spg_surface_open(&gl->surface, pass));
    if (spg_step_is_points(at->step)) {
        return evaluate_run(gl, world, at);
    }
    if (pass->image) {
        spg_sheet_mirror *sheet = &gl->sheets[pass->image->id.index];
        SPG_TRY(spg_sheet_mirror_bind(sheet, &gl->device, pass->image,
                                      world->timeline.records.words.data));
        settings[TARGET_SHEET] = (float)sheet->width;
        settings[TARGET_SHEET + 1] = (float)sheet->height;
    }
    settings[TARGET_FIRST] = (float)at->spot;
    spg_program *program = &gl->programs.all[at->step->drawer];
    SPG_TRY(spg_program_use(program, &gl->device, spg_surface_settings(&gl->surface, pass)));
    if (!spg_step_keeps_spots(at->step)) {
        SPG_TRY(spg_sources_bind_links(&gl->sources, &gl->device, program, pass, at->first));
    }
    const uint32_t knots = spg_pass_group(pass);
    spg_device_draw_quads(&gl->device,
                          knots > 1 ? at->count / knots * (knots - UNDRAWN_KNOTS) : at->count);
    return SPG_OK;
}

// All of a batch is evaluated before any is drawn, so that a phone draws it without a break.
static spg_status draw_batch(spg_gl *gl, const spg_world *world, run *start) {
    run at = *start;
    while (next_run(&gl->plan, &at)) {
        if (spg_step_keeps_spots(at.step)) {
            SPG_TRY(at.spot ? SPG_OK : spg_surface_leave(&gl->surface));
            SPG_TRY(evaluate_run(gl, world, &at));
        }
    }
    if (at.spot) {
        spg_spot_store_publish(&gl->spots, &gl->device, at.spot);
        spg_surface_return(&gl->surface);
    }
    while (next_run(&gl->plan, start)) {
        SPG_TRY(draw_run(gl, world, start));
    }
    start->spot = 0;
    return SPG_OK;
}

static spg_status draw_frame(spg_gl *gl, const spg_world *world, const spg_gl_target *target) {
    SPG_TRY(spg_sources_match(&gl->sources, &gl->device, world));
    SPG_TRY(match_images(gl, &world->images));
    SPG_TRY(reserve(gl));
    SPG_TRY(spg_surface_begin(&gl->surface, target));
    for (run start = {gl->plan.steps}; start.step < gl->plan.steps + gl->plan.count;) {
        SPG_TRY(draw_batch(gl, world, &start));
    }
    return spg_surface_end(&gl->surface);
}

static spg_status plan_frame(spg_gl *gl, const spg_gl_target *target) {
    spg_stage *stage = gl ? gl->stage : NULL;
    SPG_REQUIRE(stage, target);
    SPG_TRY(spg_canvas_check(stage, target->width, target->height));
    gl->device.draw_calls = 0;
    gl->device.uploaded = 0;
    spg_canvas canvas;
    spg_canvas_begin(&canvas, stage, target->width, target->height);
    canvas.layers = target->layers;
    return spg_plan_frame(&gl->plan, &gl->programs, &gl->device, &canvas, target);
}

static spg_status draw_planned(spg_gl *gl, const spg_gl_target *target) {
    const spg_gl_api *api = &gl->device.api;
    spg_host_state host;
    if (!gl->entered) {
        spg_guest_enter(api, &host);
        gl->device.state = (spg_device_state){0};
        GL(api, BindVertexArray)(gl->vertex_array);
        GL(api, Enable)(GL_SCISSOR_TEST);
        GL(api, Disable)(GL_DITHER);
    }
    const spg_status status = draw_frame(gl, gl->stage->world, target);
    gl->entered = gl->exclusive;
    if (!gl->exclusive) {
        spg_guest_leave(api, &host);
    }
    return status;
}

spg_status spg_gl_render(spg_gl *gl, const spg_gl_target *target) {
    SPG_TRY(plan_frame(gl, target));
    return draw_planned(gl, target);
}

spg_status spg_gl_try_render(spg_gl *gl, const spg_gl_target *target, bool *drawn) {
    spg_stage *stage = gl ? gl->stage : NULL;
    SPG_REQUIRE(stage, drawn);
    *drawn = false;
    SPG_TRY(plan_frame(gl, target));
    *drawn = gl->plan.ready;
    return *drawn ? draw_planned(gl, target) : SPG_OK;
}

spg_frame_stats spg_gl_stats(const spg_gl *gl) {
    return gl ? (spg_frame_stats){gl->device.draw_calls, gl->programs.count, gl->device.uploaded,
                                  gl->device.held}
              : (spg_frame_stats){0};
}

bool spg_gl_is_software(const char *renderer) {
    static const char *const signs[] = {"llvmpipe", "softpipe",     "swiftshader",
                                        "software", "basic render", "lavapipe"};
    for (; renderer && *renderer; renderer++) {
        for (size_t i = 0; i < SPG_COUNT_OF(signs); i++) {
            if (spg_text_skip(&renderer, signs[i])) {
                return true;
            }
        }
    }
    return false;
}
