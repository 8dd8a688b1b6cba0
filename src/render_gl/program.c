#include "render_gl/program.h"

#include "render_gl/print.h"
#include "shaders.h"

#include <string.h>

static bool evaluates(const spg_program_key *key) {
    return key->role <= ROLE_POINTS;
}

// Written out, so that arrays of properties are indexed by constants and stay in registers.
static void define_steps(spg_error *text, const char *name, uint32_t properties) {
    spg_error_set(text, "%s#define EACH_%s(STEP)", text->text, name);
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        if (properties >> property & 1) {
            spg_error_set(text, "%s STEP(%d)", text->text, property);
        }
    }
    spg_error_set(text, "%s\n", text->text);
}

static void attach(const spg_device *device, const spg_program *program, bool vertex,
                   const char *formulas) {
    const spg_gl_api *api = &device->api;
    const spg_program_key *key = &program->key;
    const spg_pipeline *pipeline = &key->pipeline;
    spg_error heading; // as small text buffers
    spg_error steps = {""};
    spg_error_set(&heading,
                  "#version %s\n#define VERTEX %d\n#define ROLE %u\n#define NEEDS %u\n"
                  "#define COARSE %d\n#define ANIMATED %uU\n#define FEATURES %uU\n"
                  "#define STYLE %uU\n#define SHAPE %uU\n",
                  api->desktop ? "330 core" : "300 es", vertex, key->role, key->needs,
                  device->depth != SPG_DEPTH_FLOATS, pipeline->animated, pipeline->features,
                  pipeline->style, pipeline->shape);
    define_steps(&steps, "PROPERTY", UINT32_MAX);
    define_steps(&steps, "ANIMATED", pipeline->animated);
    define_steps(&steps, "DRIVEN", pipeline->driven);
    const bool kernel = vertex && evaluates(key);
    const bool lines = key->needs & (NEEDS_LINKS | NEEDS_KNOTS);
    const bool trails = key->role == ROLE_TRAILS;
    const char *texts[] = {heading.text,
                           steps.text,
                           shader_common,
                           kernel ? shader_kernel : "",
                           formulas ? shader_formulas : "",
                           formulas ? formulas : "#define apply_formulas(_)\n",
                           kernel ? shader_evaluate : "",
                           lines ? shader_line : "",
                           key->needs & NEEDS_STROKE ? shader_stroke : "",
                           lines && kernel ? shader_ends : "",
                           trails ? shader_knots : "",
                           trails && vertex ? shader_trail : "",
                           trails && !vertex ? shader_overlap : "",
                           shader_roles};
    const uint32_t shader = GL(api, CreateShader)(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    GL(api, ShaderSource)(shader, SPG_COUNT_OF(texts), texts, NULL);
    GL(api, CompileShader)(shader);
    GL(api, AttachShader)(program->name, shader);
    GL(api, DeleteShader)(shader);
}

static void start_linking(spg_program *program, const spg_device *device, const char *formulas) {
    static const char *const spot_texels[SPOT_TEXELS] = {"box", "turn", "ink"};
    program->name = GL(&device->api, CreateProgram)();
    attach(device, program, true, formulas);
    attach(device, program, false, NULL);
    if (program->key.role == ROLE_EVALUATE) {
        GL(&device->api, TransformFeedbackVaryings)(program->name, SPOT_TEXELS, spot_texels,
                                                    GL_INTERLEAVED_ATTRIBS);
    }
    GL(&device->api, LinkProgram)(program->name);
}

static spg_status finish_linking(spg_program *program, spg_device *device) {
    static const char *const samplers[UNIT_COUNT] = {"columns", "records", "tracks", "clocks",
                                                     "links",   "sheet",   "levels", "spots",
                                                     "pixels",  "peaks"};
    const spg_gl_api *api = &device->api;
    const uint32_t name = program->name;
    int32_t linked = 0;
    GL(api, GetProgramiv)(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        spg_error *error = &device->memory->error;
        error->text[0] = '\0';
        GL(api, GetProgramInfoLog)(name, sizeof error->text, NULL, error->text);
        return SPG_FAIL(error, SPG_ERROR_GL, "a shader did not compile: %s", error->text);
    }
    GL(api, UseProgram)(device->state.program = name);
    for (int32_t unit = 0; unit < UNIT_COUNT; unit++) {
        GL(api, Uniform1i)(GL(api, GetUniformLocation)(name, samplers[unit]), unit);
    }
    program->words = GL(api, GetUniformLocation)(name, "words");
    program->settings = GL(api, GetUniformLocation)(name, "settings");
    program->linked = true;
    return SPG_OK;
}

bool spg_program_key_covers(const spg_program_key *wider, const spg_program_key *key) {
    spg_program_key widened = *key;
    widened.pipeline.animated |= wider->pipeline.animated;
    widened.pipeline.driven |= wider->pipeline.driven;
    widened.pipeline.features |= wider->pipeline.features;
    return memcmp(&widened, wider, sizeof widened) == 0;
}

static char *print_formulas(spg_memory *memory, const spg_pass *pass) {
    const spg_set *set = pass->set;
    const spg_formula_program *programs[SPG_MAX_LAYER_FORMULAS];
    for (uint32_t i = 0; i < set->formula_count; i++) {
        programs[i] = (const void *)(pass->scope.records + (size_t)set->formulas[i].program * 4);
    }
    return spg_print_formulas(memory, programs, set->formula_count);
}

spg_status spg_programs_request(spg_programs *programs, spg_device *device,
                                const spg_program_key *key, const spg_pass *pass, uint32_t *index) {
    for (*index = 0; *index < programs->count; ++*index) {
        if (memcmp(&programs->all[*index].key, key, sizeof *key) == 0) {
            return SPG_OK;
        }
    }
    SPG_TRY(spg_memory_reserve(device->memory, (void *)&programs->all, *index + 1,
                               sizeof(spg_program)));
    char *formulas = key->pipeline.formulas ? print_formulas(device->memory, pass) : NULL;
    if (key->pipeline.formulas && !formulas) {
        return SPG_ERROR_MEMORY;
    }
    programs->all[programs->count++] = (spg_program){*key};
    start_linking(&programs->all[*index], device, formulas);
    spg_memory_free(device->memory, formulas);
    return SPG_OK;
}

bool spg_program_is_ready(const spg_program *program, const spg_device *device) {
    int32_t done = true;
    if (!program->linked && device->links_in_parallel) {
        GL(&device->api, GetProgramiv)(program->name, GL_COMPLETION_STATUS, &done);
    }
    return done;
}

spg_status spg_program_use(spg_program *program, spg_device *device, const float *settings) {
    if (!program->linked) {
        SPG_TRY(finish_linking(program, device));
    }
    if (device->state.program != program->name) {
        GL(&device->api, UseProgram)(device->state.program = program->name);
    }
    GL(&device->api, Uniform4fv)(program->settings, SETTING_COUNT / 4, settings);
    return SPG_OK;
}

void spg_programs_free(spg_programs *programs, spg_device *device) {
    for (uint32_t i = 0; i < programs->count; i++) {
        GL(&device->api, DeleteProgram)(programs->all[i].name);
    }
    spg_memory_free(device->memory, programs->all);
}
