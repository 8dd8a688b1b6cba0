// A host with its own GL context, in a state that would spoil a careless guest's drawing.
#include "headless/headless.h"
#include "host.h"

#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl3.h>

static spg_headless *context;

#define GL(type, name) ((PFNGL##type##PROC)spg_headless_find(context, "gl" #name))

// clang-format off
static const GLenum watched[] = {
    GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_DITHER,
    GL_RASTERIZER_DISCARD, GL_VIEWPORT, GL_SCISSOR_BOX, GL_COLOR_WRITEMASK, GL_COLOR_CLEAR_VALUE,
    GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_UNIFORM_BUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_ACTIVE_TEXTURE};
// clang-format on

enum {
    WATCHED = sizeof watched / sizeof *watched,
    UNITS = 16,
};

typedef struct snapshot {
    GLint values[WATCHED][4];
    GLint textures[UNITS], samplers[UNITS];
} snapshot;

static snapshot take_snapshot(void) {
    snapshot now = {0};
    for (int i = 0; i < WATCHED; i++) {
        GL(GETINTEGERV, GetIntegerv)(watched[i], now.values[i]);
    }
    for (int unit = 0; unit < UNITS; unit++) {
        GL(ACTIVETEXTURE, ActiveTexture)(GL_TEXTURE0 + unit);
        GL(GETINTEGERV, GetIntegerv)(GL_TEXTURE_BINDING_2D, &now.textures[unit]);
        GL(GETINTEGERV, GetIntegerv)(GL_SAMPLER_BINDING, &now.samplers[unit]);
    }
    GL(ACTIVETEXTURE, ActiveTexture)((GLenum)now.values[WATCHED - 1][0]);
    assert_int_equal(GL(GETERROR, GetError)(), GL_NO_ERROR);
    return now;
}

static void assert_unchanged(const snapshot *before) {
    const snapshot now = take_snapshot();
    assert_memory_equal(&now, before, sizeof now);
}

static void set_awkward_state(void) {
    for (int i = 0; watched[i] != GL_VIEWPORT; i++) {
        GL(ENABLE, Enable)(watched[i]);
    }
    GL(VIEWPORT, Viewport)(1, 2, 3, 4);
    GL(SCISSOR, Scissor)(5, 6, 1, 1);
    GL(CULLFACE, CullFace)(GL_FRONT_AND_BACK);
    GL(COLORMASK, ColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    GL(BLENDFUNC, BlendFunc)(GL_ZERO, GL_DST_COLOR);
    GL(BLENDEQUATION, BlendEquation)(GL_MIN);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_ALIGNMENT, 8);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_ROW_LENGTH, 3);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_SKIP_ROWS, 1);
    GL(PIXELSTOREI, PixelStorei)(GL_UNPACK_SKIP_PIXELS, 1);
    GLuint name = 0;
    GL(GENVERTEXARRAYS, GenVertexArrays)(1, &name);
    GL(BINDVERTEXARRAY, BindVertexArray)(name);
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER};
    for (int i = 0; i < 4; i++) {
        GL(GENBUFFERS, GenBuffers)(1, &name);
        GL(BINDBUFFER, BindBuffer)(targets[i], name);
    }
    for (GLuint unit = 0; unit < UNITS; unit++) {
        GL(ACTIVETEXTURE, ActiveTexture)(GL_TEXTURE0 + unit);
        GL(GENTEXTURES, GenTextures)(1, &name);
        GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D, name);
        GL(GENSAMPLERS, GenSamplers)(1, &name);
        GL(BINDSAMPLER, BindSampler)(unit, name);
    }
    GL(GENFRAMEBUFFERS, GenFramebuffers)(1, &name);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, name);
}

static void draw_as_a_guest(bool core) {
    const char *cause = NULL;
    context = spg_headless_open(&(spg_headless_desc){.core = core}, &cause);
    assert_non_null(context);
    const spg_gl_desc loader = spg_headless_gl_desc(context);
    spg_gl_target target;
    assert_true(spg_headless_resize(context, 2 * HOST_SIDE, HOST_SIDE, &target));
    GL(CLEARCOLOR, ClearColor)(0, 0, 1, 1);
    GL(CLEAR, Clear)(GL_COLOR_BUFFER_BIT);
    set_awkward_state();
    const snapshot before = take_snapshot();

    host_heap heap = {0};
    spg_stage *stage = host_create_stage(&heap);
    spg_gl *gl = NULL;
    assert_ok(spg_gl_create(stage, &loader, &gl));
    assert_unchanged(&before);
    target.width = HOST_SIDE;
    assert_ok(spg_gl_render(gl, &target));
    assert_unchanged(&before);

    // The right half shows the stage again, over the host's blue and under the host's camera.
    target.x = HOST_SIDE;
    target.over = true;
    const size_t calls = heap.calls;
    assert_ok(spg_stage_set_transform(stage, (double[]){1, 0, 0, 1, 30, 0}));
    assert_ok(spg_stage_advance(stage, 100));
    assert_ok(spg_gl_render(gl, &target));
    assert_int_equal(heap.calls, calls);
    spg_gl_destroy(gl);
    assert_unchanged(&before);

    static uint8_t pixels[HOST_SIDE][2 * HOST_SIDE][4];
    spg_headless_read(context, pixels);
    host_assert_pixel(pixels[15][15], 153, 77, 0, 153);
    host_assert_pixel(pixels[15][45], 0, 0, 0, 0);
    host_assert_pixel(pixels[15][HOST_SIDE + 15], 0, 0, 255, 255);
    host_assert_pixel(pixels[15][HOST_SIDE + 45], 153, 77, 102, 255);
    const uint8_t *sprites = pixels[54][32];
    assert_true(sprites[0] > 20 && sprites[1] > 20 && sprites[2] > 20);
    spg_stage_destroy(stage);
    assert_int_equal(heap.bytes, 0);
    spg_headless_close(context);
}

static void in_opengl_es(void **state) {
    (void)state;
    draw_as_a_guest(false);
}

static void in_opengl_core(void **state) {
    (void)state;
    draw_as_a_guest(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_opengl_es),
                                       cmocka_unit_test(in_opengl_core)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
