#include "render_gl/program.h"

#include "kernel/layout.h"
#include "render_gl/bindings.h"
#include "shaders.h"

static void attach(const spg_gl_api *api, uint32_t program, uint32_t type,
                   const spg_pipeline *pipeline) {
    spg_error heading; // as a small text buffer
    spg_error_set(
        &heading,
        "#version %s\n#define ANIMATED %uU\n#define FEATURES %uU\n#define STYLE %uU\n"
        "#define SHAPE %uU\n#define SPRITE %d\n#define ROUND %d\n#define EACH_PROPERTY(STEP)",
        api->desktop ? "330 core" : "300 es", pipeline->animated, pipeline->features,
        pipeline->style, pipeline->shape, (pipeline->style & STYLE_SPRITE) != 0,
        (pipeline->style & STYLE_ROUND) != 0);
    // Written out, so that arrays of properties are indexed by constants and stay in registers.
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        spg_error_set(&heading, "%s STEP(%d)", heading.text, property);
    }
    spg_error_set(&heading, "%s\n#define EACH_ANIMATED(STEP)", heading.text);
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        if (pipeline->animated >> property & 1) {
            spg_error_set(&heading, "%s STEP(%d)", heading.text, property);
        }
    }
    const char *texts[] = {heading.text, "\n", shader_common,
                           type == GL_VERTEX_SHADER ? shader_vertex : shader_fragment};
    const uint32_t shader = GL(api, CreateShader)(type);
    GL(api, ShaderSource)(shader, SPG_COUNT_OF(texts), texts, NULL);
    GL(api, CompileShader)(shader);
    GL(api, AttachShader)(program, shader);
    GL(api, DeleteShader)(shader);
}

static spg_status build(const spg_gl_api *api, spg_error *error, spg_program *program) {
    static const char *const samplers[UNIT_COUNT] = {"columns", "records", "tracks", "clocks",
                                                     "sheet"};
    const uint32_t name = program->name = GL(api, CreateProgram)();
    attach(api, name, GL_VERTEX_SHADER, &program->pipeline);
    attach(api, name, GL_FRAGMENT_SHADER, &program->pipeline);
    GL(api, LinkProgram)(name);
    int32_t linked = 0;
    GL(api, GetProgramiv)(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        error->text[0] = '\0';
        GL(api, GetProgramInfoLog)(name, sizeof error->text, NULL, error->text);
        GL(api, DeleteProgram)(name);
        return SPG_FAIL(error, SPG_ERROR_GL, "a shader did not compile: %s", error->text);
    }
    GL(api, UseProgram)(name);
    for (int32_t unit = 0; unit < UNIT_COUNT; unit++) {
        GL(api, Uniform1i)(GL(api, GetUniformLocation)(name, samplers[unit]), unit);
    }
    program->words = GL(api, GetUniformLocation)(name, "words");
    program->settings = GL(api, GetUniformLocation)(name, "settings");
    return SPG_OK;
}

spg_status spg_program_use(spg_programs *programs, const spg_gl_api *api, spg_memory *memory,
                           const spg_pipeline *pipeline, const spg_program **program) {
    uint32_t index = 0;
    while (index < programs->count &&
           !spg_pipeline_equals(&programs->all[index].pipeline, pipeline)) {
        index++;
    }
    if (index == programs->count) {
        SPG_TRY(spg_memory_reserve(memory, (void *)&programs->all, index + 1, sizeof(spg_program)));
        programs->all[index].pipeline = *pipeline;
        SPG_TRY(build(api, &memory->error, &programs->all[index]));
        programs->count++;
    }
    *program = &programs->all[index];
    if (programs->in_use != (*program)->name) {
        programs->in_use = (*program)->name;
        GL(api, UseProgram)(programs->in_use);
    }
    return SPG_OK;
}

void spg_programs_free(spg_programs *programs, const spg_gl_api *api, spg_memory *memory) {
    for (uint32_t i = 0; i < programs->count; i++) {
        GL(api, DeleteProgram)(programs->all[i].name);
    }
    spg_memory_free(memory, programs->all);
}
