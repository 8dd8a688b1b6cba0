// The GL renderer: for each layer, bring its textures up to date, set two uniforms and draw.
#include "base/text.h"
#include "frame/pass.h"
#include "render_gl/guest.h"
#include "render_gl/mirror.h"
#include "render_gl/program.h"

// Quads are indexed rather than instanced: small instances starve GPUs and cripple software GL.
enum {
    MOST_VERTICES = 1 << 19, // in one draw call
    LARGEST_POINT = 64,      // that Apple's GPUs draw, whatever they report
};

// Mirrors by the index of their object in its pool. Index 0 is for passes that have none.
typedef struct mirrors {
    spg_mirror *all;
    uint32_t count;
} mirrors;

// What a frame sets once, as it was last set.
typedef struct frame_state {
    uint32_t framebuffer;
    int32_t x, y, width, height;
    uint32_t clear_color;
} frame_state;

struct spg_gl {
    spg_stage *stage;
    spg_gl_api api;
    spg_uploader uploader;
    spg_programs programs;
    spg_mirror records, tracks, clocks;
    mirrors sets, sheets;
    uint32_t vertex_array;
    uint32_t buffers[2]; // vertex numbers, and the indices of quads
    uint32_t lengths[2]; // in vertices
    float largest_point;
    uint32_t draw_calls;
    bool exclusive;
    frame_state state; // of no width while the context's state is the host's
    uint32_t blend_factor;
};

spg_status spg_gl_create(spg_stage *stage, const spg_gl_desc *desc, spg_gl **gl) {
    SPG_REQUIRE(stage, gl);
    spg_gl_api api = {0};
    *gl = NULL;
    SPG_TRY(spg_guest_load(&api, desc, &stage->memory->error));
    spg_gl *made = *gl = spg_memory_take(stage->memory, 1, sizeof *made);
    if (!made) {
        return SPG_ERROR_MEMORY;
    }
    int32_t side = 1 << DATA_SHIFT;
    float point_sizes[2] = {1, 1};
    if (!desc || !desc->minimum_limits) {
        GL(&api, GetIntegerv)(GL_MAX_TEXTURE_SIZE, &side);
        GL(&api, GetFloatv)(api.desktop ? GL_POINT_SIZE_RANGE : GL_ALIASED_POINT_SIZE_RANGE,
                            point_sizes);
    }
    made->stage = stage;
    made->api = api;
    made->exclusive = desc && desc->exclusive;
    made->uploader = (spg_uploader){&made->api, stage->memory, (uint32_t)side};
    made->largest_point = SPG_MIN(point_sizes[1], LARGEST_POINT);
    GL(&api, GenVertexArrays)(1, &made->vertex_array);
    GL(&api, GenBuffers)(2, made->buffers);
    return SPG_OK;
}

// Frees the mirrors of objects that are gone, which with no pool is all of them.
static void sweep(spg_gl *gl, const mirrors *list, const spg_pool *pool) {
    for (uint32_t index = pool ? 1 : 0; index < list->count; index++) {
        if (!pool || !spg_pool_find(pool, (spg_handle){index, list->all[index].owner})) {
            spg_mirror_free(&gl->uploader, &list->all[index]);
        }
    }
}

void spg_gl_destroy(spg_gl *gl) {
    if (!gl) {
        return;
    }
    spg_memory *memory = gl->uploader.memory;
    sweep(gl, &gl->sets, NULL);
    sweep(gl, &gl->sheets, NULL);
    spg_mirror_free(&gl->uploader, &gl->records);
    spg_mirror_free(&gl->uploader, &gl->tracks);
    spg_mirror_free(&gl->uploader, &gl->clocks);
    spg_programs_free(&gl->programs, &gl->api, memory);
    GL(&gl->api, DeleteVertexArrays)(1, &gl->vertex_array);
    GL(&gl->api, DeleteBuffers)(2, gl->buffers);
    spg_memory_free(memory, gl->sets.all);
    spg_memory_free(memory, gl->sheets.all);
    spg_memory_free(memory, gl);
}

static spg_status match_pool(spg_gl *gl, mirrors *list, const spg_pool *pool) {
    const uint32_t count = SPG_MAX(pool->count, 1);
    SPG_TRY(spg_memory_reserve(gl->uploader.memory, (void *)&list->all, count, sizeof(spg_mirror)));
    while (list->count < count) {
        list->all[list->count++] = (spg_mirror){0};
    }
    sweep(gl, list, pool);
    return SPG_OK;
}

// The vertex numbers are an attribute, not gl_VertexID, since some drivers need attribute 0.
static spg_status lengthen(spg_gl *gl, bool indices, uint32_t vertices) {
    static const uint8_t corners[] = {0, 1, 2, 2, 1, 3};
    if (vertices <= gl->lengths[indices]) {
        return SPG_OK;
    }
    const uint32_t length =
        SPG_MIN(SPG_MAX((vertices + 3) / 4 * 4, gl->lengths[indices] * 2), MOST_VERTICES);
    const uint32_t count = indices ? length / 4 * 6 : length;
    uint32_t *numbers = spg_memory_resize(gl->uploader.memory, NULL, count, sizeof *numbers);
    if (!numbers) {
        return SPG_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = indices ? i / 6 * 4 + corners[i % 6] : i;
    }
    const uint32_t target = indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    GL(&gl->api, BindBuffer)(target, gl->buffers[indices]);
    GL(&gl->api, BufferData)(target, (intptr_t)count * 4, numbers, GL_STATIC_DRAW);
    if (!indices) {
        GL(&gl->api, VertexAttribIPointer)(0, 1, GL_UNSIGNED_INT, 0, NULL);
        GL(&gl->api, EnableVertexAttribArray)(0);
    }
    spg_memory_free(gl->uploader.memory, numbers);
    gl->lengths[indices] = length;
    return SPG_OK;
}

// Setting up a pass may settle first values and so edit the records, which is why each pass looks.
static spg_status upload_pass(spg_gl *gl, const spg_world *world, const spg_pass *pass) {
    spg_uploader *uploader = &gl->uploader;
    SPG_TRY(spg_mirror_texels(uploader, &gl->records, UNIT_RECORDS, world->serial,
                              &world->records.words, world->records.top));
    SPG_TRY(spg_mirror_texels(uploader, &gl->tracks, UNIT_TRACKS, world->serial,
                              &world->track_texels, SPG_MAX(world->parts.count, 1) * 2));
    SPG_TRY(spg_mirror_texels(uploader, &gl->clocks, UNIT_CLOCKS, world->serial,
                              &world->clock_texels, world->groups.count * 2));
    SPG_TRY(spg_mirror_sheet(uploader, &gl->sheets.all[pass->image ? pass->image->id.index : 0],
                             pass->image));
    return spg_mirror_set(uploader, &gl->sets.all[pass->layer.index],
                          pass->layer.index ? pass->layer.generation : UINT32_MAX, pass->set);
}

static void describe_pass(const spg_pass *pass, uint32_t *words) {
    const spg_scope *scope = &pass->scope;
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        words[WORD_COLUMNS + column] =
            scope->columns[column] ? words[WORD_SLOTS] : scope->constants[column];
        if (scope->columns[column]) {
            words[WORD_STORED] |= 1U << column;
            words[WORD_SLOTS] += pass->set->capacity;
        }
    }
    words[WORD_CAPACITY] = pass->set->capacity;
    words[WORD_IMAGE] = scope->image_address;
    words[WORD_NOW] = scope->now[0];
    words[WORD_NOW + 1] = scope->now[1];
    words[WORD_SHARED_COUNT] = scope->shared_count;
    words[WORD_SLOT_COUNT] = scope->slot_count;
    for (uint32_t i = 0; i < scope->shared_count; i++) {
        words[WORD_SHARED + i] = scope->shared[i];
    }
}

static void set_view(spg_gl *gl, const spg_program *program, const spg_pass *pass,
                     const spg_gl_target *target) {
    static const uint16_t keeps[] = {GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_COLOR};
    float settings[SETTING_COUNT] = {0};
    memcpy(settings, pass->scope.view, sizeof pass->scope.view);
    settings[TARGET_X] = (float)target->x;
    settings[TARGET_Y] = (float)target->y + (target->flipped ? 0 : (float)target->height);
    settings[TARGET_DOWN] = target->flipped ? 1 : -1;
    settings[TARGET_LIGHT] = pass->blend != SPG_BLEND_NORMAL;
    if (pass->image) {
        settings[TARGET_SHEET] = 1 / (float)pass->image->sheet.width;
        settings[TARGET_SHEET + 1] = 1 / (float)pass->image->sheet.height;
    }
    GL(&gl->api, Uniform4fv)(program->settings, SETTING_COUNT / 4, settings);
    if (gl->blend_factor != keeps[pass->blend]) {
        gl->blend_factor = keeps[pass->blend];
        GL(&gl->api, BlendFuncSeparate)(GL_ONE, gl->blend_factor, GL_ONE, gl->blend_factor);
    }
}

static spg_status draw_pass(spg_gl *gl, const spg_world *world, const spg_pass *pass,
                            const spg_gl_target *target) {
    const spg_gl_api *api = &gl->api;
    // A point runs the kernel once rather than four times.
    const bool points = spg_pass_is_round(pass) && pass->largest + 5 <= gl->largest_point;
    const uint32_t batch = SPG_MIN(pass->count, points ? MOST_VERTICES : MOST_VERTICES / 4);
    const spg_program *program = NULL;
    SPG_TRY(spg_program_use(&gl->programs, api, world->memory, &pass->scope.pipeline, &program));
    SPG_TRY(upload_pass(gl, world, pass));
    SPG_TRY(lengthen(gl, false, points ? batch : batch * 4));
    SPG_TRY(lengthen(gl, true, points ? 0 : batch * 4));
    set_view(gl, program, pass, target);
    uint32_t words[WORD_COUNT] = {[WORD_POINTS] = points};
    describe_pass(pass, words);
    for (uint32_t first = 0; first < pass->count; first += batch) {
        const int32_t count = (int32_t)SPG_MIN(pass->count - first, batch);
        words[WORD_FIRST] = first;
        GL(api, Uniform4uiv)(program->words,
                             WORD_SHARED / 4 + (int32_t)pass->scope.shared_count / 4 +
                                 (pass->scope.shared_count < SPG_MAX_ITEM_TRACKS),
                             words);
        if (points) {
            GL(api, DrawArrays)(GL_POINTS, 0, count);
        } else {
            GL(api, DrawElements)(GL_TRIANGLES, count * 6, GL_UNSIGNED_INT, NULL);
        }
        gl->draw_calls++;
    }
    return SPG_OK;
}

static void set_state(spg_gl *gl, const frame_state *state) {
    if (memcmp(state, &gl->state, sizeof *state) == 0) {
        return;
    }
    const spg_gl_api *api = &gl->api;
    const uint32_t color = state->clear_color;
    gl->state = *state;
    GL(api, BindFramebuffer)(GL_DRAW_FRAMEBUFFER, state->framebuffer);
    GL(api, BindVertexArray)(gl->vertex_array);
    GL(api, Viewport)(state->x, state->y, state->width, state->height);
    GL(api, Scissor)(state->x, state->y, state->width, state->height);
    GL(api, Enable)(GL_SCISSOR_TEST);
    GL(api, Enable)(GL_BLEND);
    GL(api, Disable)(GL_DITHER);
    GL(api, ClearColor)((float)(color & 255) / 255, (float)(color >> 8 & 255) / 255,
                        (float)(color >> 16 & 255) / 255, (float)(color >> 24) / 255);
}

static void forget_state(spg_gl *gl) {
    gl->state = (frame_state){0};
    gl->blend_factor = gl->programs.in_use = 0;
    memset(gl->uploader.bound, 0, sizeof gl->uploader.bound);
}

static spg_status draw_stage(spg_gl *gl, const spg_gl_target *target) {
    spg_canvas canvas;
    spg_canvas_begin(&canvas, gl->stage, target->width, target->height);
    SPG_TRY(match_pool(gl, &gl->sets, &canvas.world->layers));
    SPG_TRY(match_pool(gl, &gl->sheets, &canvas.world->images));
    set_state(gl, &(frame_state){target->framebuffer, target->x, target->y, (int32_t)target->width,
                                 (int32_t)target->height, spg_canvas_clear_color(&canvas)});
    if (!target->over) {
        GL(&gl->api, Clear)(GL_COLOR_BUFFER_BIT);
    }
    for (uint32_t i = target->over ? SPG_BACKGROUND_COLOR : SPG_BACKGROUND_IMAGE;
         i < spg_canvas_pass_count(&canvas); i++) {
        spg_pass pass;
        spg_pass_at(&pass, &canvas, i);
        if (pass.count) {
            SPG_TRY(draw_pass(gl, canvas.world, &pass, target));
        }
    }
    return SPG_OK;
}

spg_status spg_gl_render(spg_gl *gl, const spg_gl_target *target) {
    spg_stage *stage = gl ? gl->stage : NULL;
    SPG_REQUIRE(stage, target);
    SPG_TRY(spg_canvas_check(stage, target->width, target->height));
    gl->draw_calls = 0;
    gl->uploader.uploaded = 0;
    spg_host_state host;
    if (!gl->exclusive || !gl->state.width) {
        spg_guest_enter(&gl->api, &host);
    }
    const spg_status status = draw_stage(gl, target);
    if (!gl->exclusive) {
        spg_guest_leave(&gl->api, &host);
        forget_state(gl);
    }
    return status;
}

spg_frame_stats spg_gl_stats(const spg_gl *gl) {
    return gl ? (spg_frame_stats){gl->draw_calls, gl->programs.count, gl->uploader.uploaded,
                                  gl->uploader.held + (size_t)gl->lengths[0] * 4 +
                                      (size_t)gl->lengths[1] * 6}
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
