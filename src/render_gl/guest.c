#include "render_gl/guest.h"

#include "base/memory.h"

#include <string.h>

#ifdef __wasm__

__attribute__((import_module("gl"), import_name("getExtension"))) bool
get_extension(const char *name);

bool spg_guest_offers(const spg_gl_api *api, const char *extension) {
    (void)api;
    return get_extension(extension);
}

spg_status spg_guest_load(spg_gl_api *api, const spg_gl_desc *desc, spg_error *error) {
    (void)api, (void)desc, (void)error;
    return SPG_OK;
}

void spg_guest_enter(const spg_gl_api *api, spg_host_state *host) {
    (void)api, (void)host;
}

void spg_guest_leave(const spg_gl_api *api, const spg_host_state *host) {
    (void)api, (void)host;
}

#else

enum {
    GL_FRONT_AND_BACK = 0x0408,
    GL_POLYGON_MODE = 0x0b40,
    GL_POLYGON_SMOOTH = 0x0b41,
    GL_CULL_FACE = 0x0b44,
    GL_DEPTH_TEST = 0x0b71,
    GL_STENCIL_TEST = 0x0b90,
    GL_VIEWPORT = 0x0ba2,
    GL_COLOR_LOGIC_OP = 0x0bf2,
    GL_SCISSOR_BOX = 0x0c10,
    GL_COLOR_CLEAR_VALUE = 0x0c22,
    GL_COLOR_WRITEMASK = 0x0c23,
    GL_UNPACK_SWAP_BYTES = 0x0cf0,
    GL_UNPACK_ROW_LENGTH = 0x0cf2,
    GL_UNPACK_SKIP_ROWS = 0x0cf3,
    GL_UNPACK_SKIP_PIXELS = 0x0cf4,
    GL_UNPACK_ALIGNMENT = 0x0cf5,
    GL_FILL = 0x1b02,
    GL_VERSION = 0x1f02,
    GL_EXTENSIONS = 0x1f03,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_UNPACK_SKIP_IMAGES = 0x806d,
    GL_UNPACK_IMAGE_HEIGHT = 0x806e,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809e,
    GL_SAMPLE_COVERAGE = 0x80a0,
    GL_BLEND_DST_RGB = 0x80c8,
    GL_BLEND_SRC_RGB = 0x80c9,
    GL_BLEND_DST_ALPHA = 0x80ca,
    GL_BLEND_SRC_ALPHA = 0x80cb,
    GL_MAJOR_VERSION = 0x821b,
    GL_MINOR_VERSION = 0x821c,
    GL_NUM_EXTENSIONS = 0x821d,
    GL_ACTIVE_TEXTURE = 0x84e0,
    GL_VERTEX_ARRAY_BINDING = 0x85b5,
    GL_PROGRAM_POINT_SIZE = 0x8642,
    GL_BLEND_EQUATION_ALPHA = 0x883d,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88ef,
    GL_SAMPLER_BINDING = 0x8919,
    GL_CURRENT_PROGRAM = 0x8b8d,
    GL_TEXTURE_BINDING_2D_ARRAY = 0x8c1d,
    GL_TRANSFORM_FEEDBACK_BUFFER_START = 0x8c84,
    GL_TRANSFORM_FEEDBACK_BUFFER_SIZE = 0x8c85,
    GL_TRANSFORM_FEEDBACK_BUFFER_BINDING = 0x8c8f,
    GL_DRAW_FRAMEBUFFER_BINDING = 0x8ca6,
    GL_FRAMEBUFFER_SRGB = 0x8db9,
    GL_PRIMITIVE_RESTART = 0x8f9d,
};

// In both lists, what OpenGL ES lacks comes last.
static const uint32_t capabilities[] = {GL_BLEND,
                                        GL_SCISSOR_TEST,
                                        GL_DITHER,
                                        GL_CULL_FACE,
                                        GL_DEPTH_TEST,
                                        GL_STENCIL_TEST,
                                        GL_SAMPLE_COVERAGE,
                                        GL_SAMPLE_ALPHA_TO_COVERAGE,
                                        GL_RASTERIZER_DISCARD,
                                        GL_PROGRAM_POINT_SIZE,
                                        GL_FRAMEBUFFER_SRGB,
                                        GL_PRIMITIVE_RESTART,
                                        GL_COLOR_LOGIC_OP,
                                        GL_POLYGON_SMOOTH};
static const uint32_t unpack_settings[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES};

static uint32_t capability_count(const spg_gl_api *api) {
    return SPG_COUNT_OF(capabilities) - (api->desktop ? 0 : 5);
}

static uint32_t unpack_count(const spg_gl_api *api) {
    return SPG_COUNT_OF(unpack_settings) - (api->desktop ? 0 : 1);
}

static bool load(const spg_gl_desc *desc, const char *name, void *member) {
    spg_gl_function (*find)(const char *name) = NULL;
    memcpy((void *)&find, (const void *)&desc->load, sizeof desc->load);
    const spg_gl_function function = find(name);
    memcpy(member, (const void *)&function, sizeof function);
    return function != NULL;
}

spg_status spg_guest_load(spg_gl_api *api, const spg_gl_desc *desc, spg_error *error) {
    if (!desc || !desc->load) {
        return SPG_INVALID(error, "load: a function that finds GL functions is needed");
    }
#define ENTRY(result, name, parameters) {#name, offsetof(spg_gl_api, name)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {SPG_GL_CORE(ENTRY) SPG_GL_GUEST(ENTRY)};
#undef ENTRY
    for (size_t i = 0; i < SPG_COUNT_OF(entries); i++) {
        if (!load(desc, entries[i].name, (char *)api + entries[i].offset)) {
            return SPG_FAIL(error, SPG_ERROR_GL,
                            "%s is missing: OpenGL ES 3.0 or OpenGL 3.3 is needed",
                            entries[i].name);
        }
    }
    const char *version = api->glGetString(GL_VERSION);
    if (!version) {
        return SPG_FAIL(error, SPG_ERROR_GL, "no GL context is current");
    }
    int32_t major = 0;
    int32_t minor = 0;
    api->glGetIntegerv(GL_MAJOR_VERSION, &major);
    api->glGetIntegerv(GL_MINOR_VERSION, &minor);
    api->desktop = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) != 0;
    if (major * 10 + minor < (api->desktop ? 33 : 30) ||
        (api->desktop && !load(desc, "glPolygonMode", (void *)&api->glPolygonMode))) {
        return SPG_FAIL(error, SPG_ERROR_GL,
                        "the context is %s: OpenGL ES 3.0 or OpenGL 3.3 is needed", version);
    }
    return SPG_OK;
}

bool spg_guest_offers(const spg_gl_api *api, const char *extension) {
    int32_t count = 0;
    api->glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (int32_t i = 0; i < count; i++) {
        const char *name = api->glGetStringi(GL_EXTENSIONS, (uint32_t)i);
        if (name && strncmp(name, "GL_", 3) == 0 && strcmp(name + 3, extension) == 0) {
            return true;
        }
    }
    return false;
}

static void set_enabled(const spg_gl_api *api, uint32_t capability, bool enabled) {
    (enabled ? api->glEnable : api->glDisable)(capability);
}

void spg_guest_enter(const spg_gl_api *api, spg_host_state *host) {
    const struct {
        uint32_t name;
        int32_t *values;
    } queries[] = {{GL_CURRENT_PROGRAM, &host->program},
                   {GL_VERTEX_ARRAY_BINDING, &host->vertex_array},
                   {GL_ARRAY_BUFFER_BINDING, &host->array_buffer},
                   {GL_PIXEL_UNPACK_BUFFER_BINDING, &host->unpack_buffer},
                   {GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, &host->feedback_buffer},
                   {GL_DRAW_FRAMEBUFFER_BINDING, &host->framebuffer},
                   {GL_ACTIVE_TEXTURE, &host->active_texture},
                   {GL_VIEWPORT, host->viewport},
                   {GL_SCISSOR_BOX, host->scissor},
                   {GL_COLOR_WRITEMASK, host->color_mask},
                   {GL_BLEND_SRC_RGB, &host->blend[0]},
                   {GL_BLEND_DST_RGB, &host->blend[1]},
                   {GL_BLEND_SRC_ALPHA, &host->blend[2]},
                   {GL_BLEND_DST_ALPHA, &host->blend[3]},
                   {GL_BLEND_EQUATION_RGB, &host->blend[4]},
                   {GL_BLEND_EQUATION_ALPHA, &host->blend[5]}};
    for (size_t i = 0; i < SPG_COUNT_OF(queries); i++) {
        api->glGetIntegerv(queries[i].name, queries[i].values);
    }
    api->glGetFloatv(GL_COLOR_CLEAR_VALUE, host->clear_color);
    api->glGetInteger64i_v(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, 0, &host->feedback[0]);
    api->glGetInteger64i_v(GL_TRANSFORM_FEEDBACK_BUFFER_START, 0, &host->feedback[1]);
    api->glGetInteger64i_v(GL_TRANSFORM_FEEDBACK_BUFFER_SIZE, 0, &host->feedback[2]);
    host->enabled = 0;
    for (uint32_t i = 0; i < capability_count(api); i++) {
        host->enabled |= (uint32_t)(api->glIsEnabled(capabilities[i]) != 0) << i;
        set_enabled(api, capabilities[i], capabilities[i] == GL_PROGRAM_POINT_SIZE);
    }
    for (uint32_t i = 0; i < unpack_count(api); i++) {
        api->glGetIntegerv(unpack_settings[i], &host->unpack[i]);
        api->glPixelStorei(unpack_settings[i], unpack_settings[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    for (uint32_t unit = 0; unit < UNIT_COUNT; unit++) {
        api->glActiveTexture(GL_TEXTURE0 + unit);
        api->glGetIntegerv(spg_texture_kind(unit) == GL_TEXTURE_2D ? GL_TEXTURE_BINDING_2D
                                                                   : GL_TEXTURE_BINDING_2D_ARRAY,
                           &host->textures[unit]);
        api->glGetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
        api->glBindSampler(unit, 0);
    }
    if (api->desktop) {
        api->glGetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
        api->glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    api->glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->glColorMask(true, true, true, true);
}

void spg_guest_leave(const spg_gl_api *api, const spg_host_state *host) {
    for (uint32_t i = 0; i < capability_count(api); i++) {
        set_enabled(api, capabilities[i], host->enabled >> i & 1);
    }
    for (uint32_t i = 0; i < unpack_count(api); i++) {
        api->glPixelStorei(unpack_settings[i], host->unpack[i]);
    }
    for (uint32_t unit = 0; unit < UNIT_COUNT; unit++) {
        api->glActiveTexture(GL_TEXTURE0 + unit);
        api->glBindTexture(spg_texture_kind(unit), (uint32_t)host->textures[unit]);
        api->glBindSampler(unit, (uint32_t)host->samplers[unit]);
    }
    if (api->desktop) {
        api->glPolygonMode(GL_FRONT_AND_BACK, (uint32_t)host->polygon_mode[0]);
    }
    const int64_t *feedback = host->feedback;
    if (feedback[2]) {
        api->glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (uint32_t)feedback[0],
                               (intptr_t)feedback[1], (intptr_t)feedback[2]);
    } else {
        api->glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (uint32_t)feedback[0]);
    }
    api->glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, (uint32_t)host->feedback_buffer);
    const int32_t *blend = host->blend;
    const int32_t *mask = host->color_mask;
    api->glActiveTexture((uint32_t)host->active_texture);
    api->glUseProgram((uint32_t)host->program);
    api->glBindVertexArray((uint32_t)host->vertex_array);
    api->glBindBuffer(GL_ARRAY_BUFFER, (uint32_t)host->array_buffer);
    api->glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (uint32_t)host->unpack_buffer);
    api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)host->framebuffer);
    api->glViewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
    api->glScissor(host->scissor[0], host->scissor[1], host->scissor[2], host->scissor[3]);
    api->glColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    api->glBlendFuncSeparate((uint32_t)blend[0], (uint32_t)blend[1], (uint32_t)blend[2],
                             (uint32_t)blend[3]);
    api->glBlendEquationSeparate((uint32_t)blend[4], (uint32_t)blend[5]);
    api->glClearColor(host->clear_color[0], host->clear_color[1], host->clear_color[2],
                      host->clear_color[3]);
}

#endif
