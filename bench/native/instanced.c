// The baseline for a real GPU: one instance a quad, 168 bytes each, with one tween a property that
// the vertex shader evaluates.
#include "context.h"

#include <GLES3/gl3.h>
#include <stdlib.h>

#define GL(type, name) ((PFNGL##type##PROC)spg_headless_find(context, "gl" #name))

typedef struct tween {
    float base, amplitude, duration, start; // there and back, with `duration` for each way
} tween;

typedef struct instance {
    tween x, y, rotation, scale_x, scale_y, alpha, frame, tint_share;
    spg_color tints[4];
    float origin[2], scroll[2];
    float born, fill;
} instance;
_Static_assert(sizeof(instance) == 168, "the baseline's size");

static const char vertex_source[] =
    "#version 300 es\n"
    "layout(location = 0) in vec4 x; layout(location = 1) in vec4 y;\n"
    "layout(location = 2) in vec4 rotation; layout(location = 3) in vec4 scale_x;\n"
    "layout(location = 4) in vec4 scale_y; layout(location = 5) in vec4 alpha;\n"
    "layout(location = 6) in vec4 frame; layout(location = 7) in vec4 tint_share;\n"
    "layout(location = 8) in uvec4 tints; layout(location = 9) in vec4 origin_scroll;\n"
    "layout(location = 10) in vec2 born_fill;\n"
    "uniform vec4 view; // width, height, the image's side, time\n"
    "out vec2 uv; out vec4 tint;\n"
    "float at(vec4 t) {\n"
    "  return t.x + t.y * (1. - abs(mod((view.w - born_fill.x - t.w) / t.z, 2.) - 1.));\n"
    "}\n"
    "void main() {\n"
    "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  vec2 p = (corner - origin_scroll.xy) * view.z * vec2(at(scale_x), at(scale_y));\n"
    "  float angle = at(rotation), c = cos(angle), s = sin(angle);\n"
    "  p = mat2(c, s, -s, c) * p + vec2(at(x), at(y)) - origin_scroll.zw;\n"
    "  gl_Position = vec4(p / view.xy * 2. - 1., 0, 1);\n"
    "  uv = corner + vec2(floor(at(frame)), 0);\n"
    "  vec3 color = vec3(uvec3(tints[gl_VertexID]) >> uvec3(0, 8, 16) & 255u) / 255.;\n"
    "  tint = vec4(mix(vec3(1), color, at(tint_share)), min(at(alpha), 1.));\n"
    "}\n";

static const char fragment_source[] =
    "#version 300 es\n"
    "precision mediump float; uniform sampler2D image; in vec2 uv; in vec4 tint; out vec4 color;\n"
    "void main() { color = texture(image, uv) * tint; color.rgb *= color.a; }\n";

static const spg_headless *context;
static usage used;
static GLint view;
static float side;

static void attach(GLuint program, GLenum type, const char *source) {
    const GLuint shader = GL(CREATESHADER, CreateShader)(type);
    GL(SHADERSOURCE, ShaderSource)(shader, 1, &source, NULL);
    GL(COMPILESHADER, CompileShader)(shader);
    GL(ATTACHSHADER, AttachShader)(program, shader);
}

static void open_instanced(const bench_job *job) {
    if (job->workload != STARS && job->workload != SPRITES) {
        fail("instanced", "it runs only stars and sprites");
    }
    spg_gl_target target;
    const spg_headless *headless = context_open(job, &target);
    context = headless;
    used.renderer = spg_headless_renderer(headless);

    const GLuint program = GL(CREATEPROGRAM, CreateProgram)();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    GL(LINKPROGRAM, LinkProgram)(program);
    GL(USEPROGRAM, UseProgram)(program);
    view = GL(GETUNIFORMLOCATION, GetUniformLocation)(program, "view");

    const spg_page page = input_image(job->workload);
    const GLsizei size = (GLsizei)page.width;
    side = (float)size;
    GL(TEXIMAGE2D, TexImage2D)
    (GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, page.pixels);
    GL(TEXPARAMETERI, TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GL(ENABLE, Enable)(GL_BLEND);
    GL(BLENDFUNC, BlendFunc)(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    GL(VIEWPORT, Viewport)(0, 0, WIDTH, HEIGHT);
    if (GL(GETERROR, GetError)() != GL_NO_ERROR) {
        fail("instanced", "the driver refused its shaders");
    }
}

static tween still(float value) {
    return (tween){value, 0, 1, 0};
}

static instance describe(const item_input *input, uint32_t i, bool sprite) {
    const spg_color color = sprite ? input->color[i] : spg_color_pack(STAR_COLOR, 1);
    const tween scale = still(sprite ? 1 : input->size[i] / side);
    const float start = input->start[i];
    return (instance){
        .x = {input->x[i], sprite ? input->x2[i] - input->x[i] : 0, PERIOD, start},
        .y = {input->y[i], sprite ? input->y2[i] - input->y[i] : 0, PERIOD, start},
        .rotation = {0, sprite ? 2 * (float)M_PI : 0, PERIOD, start},
        .scale_x = scale,
        .scale_y = scale,
        .alpha = {2, sprite ? 0 : -2, PERIOD / 2.0f, start}, // clamped, it is the twinkle
        .frame = still(0),
        .tint_share = still(1),
        .tints = {color, color, color, color},
        .origin = {0.5f, 0.5f},
    };
}

static void build(const bench_job *job) {
    instance *instances = allocate(job->count, sizeof *instances);
    for (uint32_t i = 0; i < job->count; i++) {
        instances[i] = describe(&job->input, i, job->workload == SPRITES);
    }
    used.gpu_bytes = job->count * sizeof *instances;
    GLuint buffer;
    GL(GENBUFFERS, GenBuffers)(1, &buffer);
    GL(BINDBUFFER, BindBuffer)(GL_ARRAY_BUFFER, buffer);
    GL(BUFFERDATA, BufferData)
    (GL_ARRAY_BUFFER, (GLsizeiptr)used.gpu_bytes, instances, GL_STATIC_DRAW);
    free(instances);
    for (GLuint i = 0; i <= 10; i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
        const void *offset = (const void *)(i * sizeof(tween));
        if (i == 8) {
            GL(VERTEXATTRIBIPOINTER, VertexAttribIPointer)
            (i, 4, GL_UNSIGNED_INT, sizeof(instance), offset);
        } else {
            GL(VERTEXATTRIBPOINTER, VertexAttribPointer)
            (i, i == 10 ? 2 : 4, GL_FLOAT, GL_FALSE, sizeof(instance), offset);
        }
        GL(VERTEXATTRIBDIVISOR, VertexAttribDivisor)(i, 1);
        GL(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray)(i);
    }
}

static void draw(const bench_job *job, uint32_t frame) {
    GL(CLEAR, Clear)(GL_COLOR_BUFFER_BIT);
    GL(UNIFORM4F, Uniform4f)(view, WIDTH, HEIGHT, side, (float)frame_time(frame));
    GL(DRAWARRAYSINSTANCED, DrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)job->count);
}

static usage close_instanced(void) {
    return used;
}

const contender instanced_contender = {open_instanced, build,        draw,
                                       context_finish, context_read, close_instanced};
