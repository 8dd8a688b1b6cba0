#include "render_gl/surface.h"

#include "frame/tone.h"

enum {
    GUARD = 512 // pixels around the target, within which no quad is clipped
};

#define BOTH(source, target) source, target, source, target

// GL cannot multiply as CSS does where the target is not opaque. So a run of such items is drawn
// on the target as it would look over white, and the white is taken away again afterwards.
static const uint32_t blends[][5] = {
    [SPG_BLEND_NORMAL] = {GL_FUNC_ADD, BOTH(GL_ONE, GL_ONE_MINUS_SRC_ALPHA)},
    [SPG_BLEND_ADD] = {GL_FUNC_ADD, BOTH(GL_ONE, GL_ONE)},
    [SPG_BLEND_SCREEN] = {GL_FUNC_ADD, BOTH(GL_ONE, GL_ONE_MINUS_SRC_COLOR)},
    [SPG_BLEND_MULTIPLY] = {GL_FUNC_ADD, GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                            GL_ONE_MINUS_SRC_ALPHA}};
static const uint32_t add_white[] = {GL_FUNC_ADD, GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ZERO, GL_ONE};
static const uint32_t take_white[] = {GL_FUNC_REVERSE_SUBTRACT, GL_ONE_MINUS_DST_ALPHA, GL_ONE,
                                      GL_ZERO, GL_ONE};
static const uint32_t cap_at_white[] = {GL_MIN, BOTH(GL_ONE, GL_ONE)};
static const uint32_t replace[] = {0, BOTH(GL_ONE, GL_ZERO)};

static const spg_format *widest_format(const spg_device *device) {
    static const spg_format half_floats = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8};
    static const spg_format *const formats[] = {&spg_format_bytes, &half_floats,
                                                &spg_format_floats};
    return formats[device->depth];
}

static spg_status fit(spg_offscreen *offscreen, spg_device *device, uint32_t unit,
                      const spg_format *format, uint32_t width, uint32_t height) {
    const spg_gl_api *api = &device->api;
    if (offscreen->width == width && offscreen->height == height) {
        return SPG_OK;
    }
    offscreen->width = 0;
    SPG_TRY(spg_device_allocate(device, &offscreen->texture, unit, format, width, height, 1, NULL));
    if (!offscreen->framebuffer) {
        GL(api, GenFramebuffers)(1, &offscreen->framebuffer);
        GL(api, BindFramebuffer)(GL_DRAW_FRAMEBUFFER, offscreen->framebuffer);
        GL(api, FramebufferTexture2D)(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                      offscreen->texture.name, 0);
    }
    offscreen->width = width;
    offscreen->height = height;
    return SPG_OK;
}

static void free_offscreen(spg_offscreen *offscreen, spg_device *device) {
    if (offscreen->framebuffer) {
        GL(&device->api, DeleteFramebuffers)(1, &offscreen->framebuffer);
    }
    spg_device_free_texture(device, &offscreen->texture);
}

spg_status spg_surface_leave(spg_surface *surface) {
    spg_device *device = surface->device;
    SPG_TRY(fit(&surface->peaks, device, UNIT_PEAKS, &spg_format_bytes, PEAK_TILES, PEAK_TILES));
    GL(&device->api, BindFramebuffer)(GL_DRAW_FRAMEBUFFER, surface->peaks.framebuffer);
    return SPG_OK;
}

void spg_surface_return(const spg_surface *surface) {
    GL(&surface->device->api, BindFramebuffer)(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
}

// Binds an offscreen of the target's size, or with NULL the target itself.
static void aim(spg_surface *surface, const spg_offscreen *offscreen) {
    const spg_gl_api *api = &surface->device->api;
    const spg_gl_target *target = &surface->target;
    const int32_t x = offscreen ? 0 : target->x;
    const int32_t y = offscreen ? 0 : target->y;
    const int32_t width = (int32_t)target->width;
    const int32_t height = (int32_t)target->height;
    // A viewport can be at least as large as a texture.
    const int32_t spare = ((int32_t)surface->device->largest_side - SPG_MAX(width, height)) / 2;
    const int32_t guard = SPG_MIN(SPG_MAX(spare, 0), GUARD);
    surface->framebuffer = offscreen ? offscreen->framebuffer : target->framebuffer;
    spg_surface_return(surface);
    GL(api, Viewport)(x - guard, y - guard, width + 2 * guard, height + 2 * guard);
    GL(api, Scissor)(x, y, width, height);

    float *settings = surface->settings;
    const float down = target->flipped ? 1 : -1;
    settings[TARGET_X] = settings[TARGET_CORNER] = (float)x;
    settings[TARGET_Y] = (float)(target->flipped ? y : y + height);
    settings[TARGET_CORNER + 1] = (float)y;
    settings[TARGET_DOWN] = down;
    settings[TARGET_GUARD] = (float)guard;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const float side = (float)(axis ? height : width);
        const float factor = (axis ? down : 1) / (side / 2 + (float)guard);
        settings[TARGET_SIZE + axis] = side;
        settings[TARGET_CLIP + axis] = factor;
        settings[TARGET_CLIP + 2 + axis] = -factor * side / 2;
    }
}

static void clear(const spg_device *device, uint32_t color) {
    GL(&device->api, ClearColor)((float)(color & 255) / 255, (float)(color >> 8 & 255) / 255,
                                 (float)(color >> 16 & 255) / 255, (float)(color >> 24) / 255);
    GL(&device->api, Clear)(GL_COLOR_BUFFER_BIT);
}

static spg_program *program_of(const spg_surface *surface, uint32_t role) {
    return &surface->programs->all[surface->plan->covers[role - ROLE_FILL]];
}

static spg_status cover(spg_surface *surface, uint32_t role, const uint32_t *blend) {
    SPG_TRY(spg_program_use(program_of(surface, role), surface->device, surface->settings));
    spg_device_blend(surface->device, blend);
    spg_device_draw_triangle(surface->device);
    return SPG_OK;
}

static bool needs_white(const spg_surface *surface) {
    return surface->blend == SPG_BLEND_MULTIPLY &&
           (surface->target.over || surface->plan->clear_color >> 24 != 255);
}

static spg_status resolve(spg_surface *surface, const uint32_t *blend) {
    spg_device_bind(surface->device, &surface->wide.texture, UNIT_PIXELS);
    return cover(surface, ROLE_RESOLVE, blend);
}

// The host's pixels cannot be read, but each blend is associative. So over them, a run of items
// with one blend is drawn on clear pixels, which then go onto the host's as one item would.
static spg_status lay_over_target(spg_surface *surface) {
    aim(surface, NULL);
    if (needs_white(surface)) {
        SPG_TRY(cover(surface, ROLE_FILL, add_white));
    }
    SPG_TRY(resolve(surface, blends[surface->blend]));
    surface->cleared = false;
    return needs_white(surface) ? cover(surface, ROLE_FILL, take_white) : SPG_OK;
}

static spg_status end_run(spg_surface *surface, bool last) {
    const bool wide = surface->plan->wide;
    surface->blending = false;
    if (needs_white(surface)) {
        SPG_TRY(cover(surface, ROLE_FILL, take_white));
    }
    if (wide && surface->target.over) {
        SPG_TRY(lay_over_target(surface));
        aim(surface, &surface->wide);
    } else if (wide && surface->blend == SPG_BLEND_ADD && !last) {
        SPG_TRY(cover(surface, ROLE_FILL, cap_at_white)); // floats do not stop there by themselves
    }
    return SPG_OK;
}

static void clear_once(spg_surface *surface) {
    const bool over = surface->target.over;
    if (!surface->cleared && (surface->plan->wide || !over)) {
        clear(surface->device, over ? 0 : surface->plan->clear_color);
    }
    surface->cleared = true;
}

spg_status spg_surface_begin(spg_surface *surface, const spg_gl_target *target) {
    spg_device *device = surface->device;
    surface->target = *target;
    surface->cleared = surface->blending = false;
    surface->counting = NULL;
    if (surface->plan->wide) {
        SPG_TRY(fit(&surface->wide, device, UNIT_PIXELS, widest_format(device), target->width,
                    target->height));
    }
    aim(surface, surface->plan->wide ? &surface->wide : NULL);
    return SPG_OK;
}

static void set_count_settings(spg_surface *surface) {
    // For each depth: the least alpha, what an item adds, and the count at which a channel is full.
    static const float counts[][3] = {{1.0F / 4, 1.0F / 16, 15}, {1.0F / 16, 1, 64}, {0, 1, 0}};
    const float *own = counts[surface->device->depth];
    surface->settings[TARGET_FAINTEST] = own[0];
    surface->settings[TARGET_COUNT_UNIT] = own[1];
    surface->settings[TARGET_COUNT_MOST] = own[2];
}

const float *spg_surface_settings(spg_surface *surface, const spg_pass *pass) {
    // For bytes and for half floats: the least alpha, at which a pile stops within 8 and 4 255ths
    // of its colour, and the widest step below 1.
    static const float resolutions[][2] = {{1.0F / 16, 1.0F / 255}, {1.0F / 64, 1.0F / 2048}, {0}};
    const spg_frame_plan *plan = surface->plan;
    const spg_depth depth = plan->wide ? surface->device->depth : SPG_DEPTH_BYTES;
    const float *resolution = resolutions[plan->faint ? depth : SPG_DEPTH_FLOATS];
    float *settings = surface->settings;
    settings[TARGET_FAINTEST] = resolution[0];
    settings[TARGET_STEP] = resolution[1];
    settings[TARGET_COUNT_UNIT] = 0;
    settings[TARGET_BLEND] = (float)pass->blend;
    if (pass->tone) {
        set_count_settings(surface);
    }
    settings[TARGET_LIGHT] =
        spg_pass_is_light(pass) && !pass->image && !(pass->scope.pipeline.style & STYLE_STROKE) ? 1
                                                                                                : 0;
    memcpy(settings + TARGET_SETTINGS, pass->scope.view, sizeof pass->scope.view);
    return settings;
}

static spg_status begin_run(spg_surface *surface, spg_blend blend) {
    if (surface->blending && surface->blend != blend) {
        SPG_TRY(end_run(surface, false));
    }
    clear_once(surface);
    surface->blend = blend;
    if (!surface->blending && needs_white(surface)) {
        SPG_TRY(cover(surface, ROLE_FILL, add_white));
    }
    surface->blending = true;
    spg_device_blend(surface->device, blends[blend]);
    return SPG_OK;
}

static spg_status begin_counting(spg_surface *surface, const spg_pass *pass) {
    static const spg_format one_float = {GL_R32F, GL_RED, GL_FLOAT, 4};
    spg_device *device = surface->device;
    const spg_gl_target *target = &surface->target;
    if (SPG_MAX(target->width, target->height) > device->largest_side) {
        return SPG_FAIL(&device->memory->error, SPG_ERROR_LIMIT,
                        "size: a density layer is past this GPU's limit of %u pixels a side",
                        device->largest_side);
    }
    SPG_TRY(fit(&surface->counts, device, UNIT_PIXELS,
                device->depth == SPG_DEPTH_FLOATS ? &one_float : widest_format(device),
                target->width, target->height));
    aim(surface, &surface->counts);
    clear(device, 0);
    spg_device_blend(device, blends[SPG_BLEND_ADD]);
    surface->counting = pass;
    return SPG_OK;
}

// Colours the counts, and lays them on the surface as one item of normal blend.
static spg_status end_counting(spg_surface *surface) {
    spg_device *device = surface->device;
    const spg_pass *pass = surface->counting;
    const bool finds_peak = pass->tone->max == 0;
    float *settings = surface->settings;
    spg_color stops[SPG_MAX_TONE_COLORS] = {0};
    surface->counting = NULL;
    set_count_settings(surface);
    settings[TARGET_TONE_MOST] = SPG_MAX((float)pass->tone->max, SPG_LEAST_PEAK);
    settings[TARGET_TONE_TILES] = finds_peak ? PEAK_TILES * PEAK_TILES : 0;
    settings[TARGET_TONE_SCALE] = (float)pass->tone->scale;
    settings[TARGET_TONE_LAST] = (float)spg_tone_stops(pass->tone, stops) - 1;
    settings[TARGET_TONE_OPACITY] = pass->tone_opacity;
    SPG_TRY(spg_surface_leave(surface));
    if (finds_peak) {
        GL(&device->api, Viewport)(0, 0, PEAK_TILES, PEAK_TILES);
        GL(&device->api, Scissor)(0, 0, PEAK_TILES, PEAK_TILES);
        spg_device_bind(device, &surface->counts.texture, UNIT_PIXELS);
        SPG_TRY(cover(surface, ROLE_PEAKS, replace));
    }
    aim(surface, surface->plan->wide ? &surface->wide : NULL);
    SPG_TRY(begin_run(surface, SPG_BLEND_NORMAL));
    spg_device_bind(device, &surface->counts.texture, UNIT_PIXELS);
    spg_device_bind(device, &surface->peaks.texture, UNIT_PEAKS);
    spg_program *program = program_of(surface, ROLE_TONE);
    SPG_TRY(spg_program_use(program, device, settings));
    GL(&device->api, Uniform4uiv)(program->words, SPG_MAX_TONE_COLORS / 4, stops);
    spg_device_draw_triangle(device);
    return SPG_OK;
}

spg_status spg_surface_open(spg_surface *surface, const spg_pass *pass) {
    if (surface->counting == pass) {
        return SPG_OK;
    }
    if (surface->counting) {
        SPG_TRY(end_counting(surface));
    }
    return pass->tone ? begin_counting(surface, pass) : begin_run(surface, pass->blend);
}

spg_status spg_surface_end(spg_surface *surface) {
    if (surface->counting) {
        SPG_TRY(end_counting(surface));
    }
    clear_once(surface);
    if (surface->blending) {
        SPG_TRY(end_run(surface, true));
    }
    if (!surface->plan->wide || surface->target.over) {
        return SPG_OK;
    }
    aim(surface, NULL);
    return resolve(surface, replace);
}

void spg_surface_free(spg_surface *surface) {
    free_offscreen(&surface->wide, surface->device);
    free_offscreen(&surface->counts, surface->device);
    free_offscreen(&surface->peaks, surface->device);
}
