#include "render_gl/plan.h"

#include "render_gl/sheets.h"

enum {
    FEW_ITEMS = 4,        // whose rounding errors cannot add up to much
    SMALL_LAYER = 4096,   // items, up to which linking a program costs more than a slower one
    LARGE_LAYER = 32768,  // items, past which a tenth off their evaluation is worth a program
    SPARE_PROGRAMS = 256, // beyond those that the last frame can have used
    LARGEST_PLAIN = 512,  // pixels, up to which a sprite's quad is never cut down to the target
};

// In 8 bits a pile stops short of its colour by half a step over its ink. That shows at the edges
// of items that coincide, and as a step when a fade crosses this, so all but opaque items count as
// faint.
#define FAINTEST_IN_BYTES 0.99F

// A bound on the magnitude of a property. `stored` holds where the items differ.
static float least_of(const spg_pass *pass, uint32_t property, float stored) {
    const spg_scope *scope = &pass->scope;
    if (spg_pipeline_changes(&scope->pipeline, property)) {
        return 0;
    }
    if (scope->columns[property]) {
        return stored;
    }
    return property == PROPERTY_COLOR ? (float)(scope->constants[property] >> 24) / 255
                                      : fabsf(spg_bits_float(scope->constants[property]));
}

static bool has_own_size(const spg_pass *pass) {
    return !spg_pass_varies(pass, PROPERTY_SIZE) &&
           spg_bits_float(pass->scope.constants[PROPERTY_SIZE]) < 0;
}

// In the target's pixels, a bound on a shape's width and height, or on those of a sprite's texel.
static float least_size(const spg_pass *pass) {
    const spg_bounds *bounds = &pass->set->bounds;
    const spg_image_data *image = pass->image;
    const float scale = SPG_MIN(least_of(pass, PROPERTY_SCALE_X, bounds->least_scale),
                                least_of(pass, PROPERTY_SCALE_Y, bounds->least_scale));
    float size = least_of(pass, PROPERTY_SIZE, bounds->least_size);
    if (image) {
        size = has_own_size(pass) ? 1 : size / image->widest;
        size = (spg_pass_varies(pass, PROPERTY_SIZE) ? SPG_MIN(size, 1) : size) / image->densest;
    }
    return size * scale * pass->scope.view[VIEW_SCALE];
}

// Only normal blending forgets its rounding errors, and only for items that are solid enough.
static bool is_faint(const spg_pass *pass) {
    const spg_bounds *bounds = &pass->set->bounds;
    const float *view = pass->scope.view;
    const float size = least_size(pass) * (pass->image ? pass->image->shortest : 1);
    const float fade = SPG_MIN(size / 2 / view[VIEW_THINNEST], 1);
    const float alpha = least_of(pass, PROPERTY_ALPHA, bounds->least_alpha) *
                        least_of(pass, PROPERTY_COLOR, bounds->least_color_alpha) *
                        view[VIEW_OPACITY] * fade * fade;
    const bool coincide = pass->count > FEW_ITEMS && !spg_pass_varies(pass, PROPERTY_X) &&
                          !spg_pass_varies(pass, PROPERTY_Y);
    return pass->blend != SPG_BLEND_NORMAL || coincide || spg_pass_is_lines(pass) ||
           pass->scope.pipeline.style & STYLE_STROKE || !(alpha >= FAINTEST_IN_BYTES) ||
           (pass->image ? pass->image->soft : pass->scope.pipeline.shape == SHAPE_GLOW);
}

static bool is_unscaled(const spg_pass *pass) {
    const spg_image_data *image = pass->image;
    const uint32_t *constants = pass->scope.constants;
    return !spg_pass_varies(pass, PROPERTY_SCALE_X) && !spg_pass_varies(pass, PROPERTY_SCALE_Y) &&
           (constants[PROPERTY_SCALE_X] ^ constants[PROPERTY_SCALE_Y]) << 1 == 0 &&
           (has_own_size(pass) ||
            (!spg_pass_varies(pass, PROPERTY_SIZE) && image->narrowest == image->widest)) &&
           image->sparsest == image->densest && fabsf(least_size(pass) - 1) < 1e-4F;
}

static uint32_t sprite_needs(const spg_pass *pass, const spg_device *device) {
    const spg_image_data *image = pass->image;
    const bool fades_out = is_unscaled(pass) || (image->bordered && !pass->set->bounds.stretched);
    const uint32_t style = pass->scope.pipeline.style;
    const bool true_to_sheet = spg_sheet_fits(image, device) && !(style & STYLE_LENS);
    const bool plain = fades_out && true_to_sheet && !(style & STYLE_STRETCH) &&
                       pass->scope.view[VIEW_NEAREST] == 0 && pass->scope.reach <= LARGEST_PLAIN;
    // Where pixels are cheap, margins are worth a fetch for each corner only if every frame has
    // them.
    const bool trims = true_to_sheet && (image->bordered || !plain);
    return (plain ? 0 : NEEDS_EDGES) | (trims ? NEEDS_TRIM : 0) |
           (least_size(pass) > 0.71F ? 0 : NEEDS_MIX) |
           (spg_pass_is_light(pass) ? NEEDS_LIGHT : 0) |
           (pass->blend == SPG_BLEND_DENSITY ? NEEDS_COUNT : 0);
}

// Other layers keep to the program that serves for any tracks, so that adding items links no other.
static bool shares_tracks(const spg_pass *pass) {
    return pass->count > LARGE_LAYER && !pass->scope.slot_count &&
           pass->scope.shared_count - 1 < MOST_UNIFORM_TRACKS;
}

static void choose_keys(spg_step *step, const spg_device *device) {
    const spg_pass *pass = &step->pass;
    const spg_pipeline *pipeline = &pass->scope.pipeline;
    const bool round = spg_pass_is_round(pass);
    if (spg_pass_is_lines(pass)) {
        const bool trails = pipeline->style & STYLE_TRAIL;
        const uint32_t needs = trails ? NEEDS_KNOTS : NEEDS_LINKS;
        step->evaluation = (spg_program_key){ROLE_EVALUATE, needs, *pipeline};
        step->drawing =
            (spg_program_key){trails ? ROLE_TRAILS : ROLE_LINKS,
                              pipeline->style & STYLE_FOUND_LINKS ? needs | NEEDS_FOUND : needs};
        return;
    }
    // A point is evaluated once without any help, and needs no spot to be kept.
    if (round && pass->largest + 5 <= device->largest_point) {
        step->evaluation = step->drawing = (spg_program_key){ROLE_POINTS, NEEDS_ROUND, *pipeline};
        return;
    }
    step->evaluation = (spg_program_key){ROLE_EVALUATE, 0, *pipeline};
    step->evaluation.pipeline.shape = 0;
    step->drawing =
        pass->image
            ? (spg_program_key){ROLE_SPRITES, sprite_needs(pass, device)}
            : (spg_program_key){ROLE_SHAPES, round ? NEEDS_ROUND : 0, {.shape = pipeline->shape}};
    step->drawing.needs |= !round && pipeline->style & STYLE_LENS ? NEEDS_LENS : 0;
    if (pipeline->style & STYLE_STROKE) {
        step->drawing.needs |= NEEDS_STROKE | (spg_pass_is_light(pass) ? NEEDS_LIGHT : 0);
    }
}

static spg_status request(spg_frame_plan *plan, spg_programs *programs, spg_device *device,
                          const spg_program_key *key, const spg_pass *pass, uint32_t *index) {
    SPG_TRY(spg_programs_request(programs, device, key, pass, index));
    plan->ready = plan->ready && spg_program_is_ready(&programs->all[*index], device);
    return SPG_OK;
}

// Small layers share a program: one that is there already, or one that the later ones can use too.
static spg_program_key shared_key(const spg_frame_plan *plan, const spg_programs *programs,
                                  const spg_step *step) {
    spg_program_key key = step->evaluation;
    for (uint32_t i = 0; i < programs->count; i++) {
        if (spg_program_key_covers(&programs->all[i].key, &key)) {
            return programs->all[i].key;
        }
    }
    for (const spg_step *later = step + 1; later < plan->steps + plan->count; later++) {
        spg_program_key both = key;
        both.pipeline.animated |= later->evaluation.pipeline.animated;
        both.pipeline.features |= later->evaluation.pipeline.features;
        if (later->pass.count <= SMALL_LAYER && spg_program_key_covers(&both, &later->evaluation)) {
            key = both;
        }
    }
    return key;
}

static spg_status request_programs(spg_frame_plan *plan, spg_programs *programs, spg_device *device,
                                   uint32_t roles) {
    plan->ready = true;
    for (spg_step *step = plan->steps; step < plan->steps + plan->count; step++) {
        const spg_blend blend = step->pass.blend;
        if (!(step->drawing.needs & NEEDS_FOUND)) {
            const spg_program_key key = step->pass.count <= SMALL_LAYER
                                            ? shared_key(plan, programs, step)
                                            : step->evaluation;
            SPG_TRY(request(plan, programs, device, &key, &step->pass, &step->evaluator));
        }
        if (!spg_step_is_points(step)) {
            SPG_TRY(request(plan, programs, device, &step->drawing, NULL, &step->drawer));
        }
        const bool overflows = plan->wide && blend == SPG_BLEND_ADD &&
                               step + 1 < plan->steps + plan->count && step[1].pass.blend != blend;
        roles |= step->pass.tone
                     ? 1U << ROLE_TONE | (uint32_t)(step->pass.tone->max == 0) << ROLE_PEAKS
                     : 0;
        roles |= overflows || blend == SPG_BLEND_MULTIPLY ? 1U << ROLE_FILL : 0;
    }
    for (uint32_t role = ROLE_FILL; role <= ROLE_TONE; role++) {
        if (roles >> role & 1) {
            SPG_TRY(request(plan, programs, device, &(spg_program_key){role}, NULL,
                            &plan->covers[role - ROLE_FILL]));
        }
    }
    return SPG_OK;
}

// The ends that the search used go to the GPU behind the links that it found, as texels too.
static spg_status append_ends(spg_link_store *store, spg_memory *memory, spg_scope *scope) {
    spg_link_arrays *arrays = &store->arrays;
    const uint32_t count = (uint32_t)(store->end_count - scope->first_end);
    SPG_TRY(spg_words_grow(&arrays->found, memory, (arrays->found_count + count) * 4));
    memcpy(spg_words_edit(&arrays->found, memory, arrays->found_count * 4, count * 4),
           arrays->ends + scope->first_end, count * sizeof(spg_end));
    scope->first_end = arrays->found_count;
    arrays->found_count += count;
    return SPG_OK;
}

spg_status spg_plan_frame(spg_frame_plan *plan, spg_programs *programs, spg_device *device,
                          const spg_canvas *canvas, const spg_gl_target *target) {
    spg_pass_walk walk = {canvas, &plan->links, false,
                          target->over ? SPG_BACKGROUND_COLOR : SPG_BACKGROUND_IMAGE};
    if (programs->count > SPARE_PROGRAMS + 2 * plan->count) { // formulas can be edited without end
        spg_programs_free(programs, device);
        *programs = (spg_programs){0};
        device->state.program = 0;
    }
    uint64_t faint_items = 0;
    plan->count = 0;
    while (spg_pass_walk_has_more(&walk)) {
        SPG_TRY(spg_memory_reserve(device->memory, (void *)&plan->steps, plan->count + 1,
                                   sizeof(spg_step)));
        spg_step *step = &plan->steps[plan->count];
        SPG_TRY(spg_pass_walk_next(&walk, &step->pass));
        if (step->pass.count) {
            choose_keys(step, device);
            step->evaluation.needs |= shares_tracks(&step->pass) ? NEEDS_SHARED : 0;
            if (step->drawing.needs & NEEDS_FOUND) {
                SPG_TRY(append_ends(&plan->links, device->memory, &step->pass.scope));
            }
            const bool piles = step->pass.blend != SPG_BLEND_DENSITY && is_faint(&step->pass);
            faint_items += piles ? step->pass.count : 0;
            plan->count++;
        }
    }
    plan->clear_color = spg_canvas_clear_color(canvas);
    plan->faint = faint_items > FEW_ITEMS;
    plan->wide = plan->faint && device->depth != SPG_DEPTH_BYTES &&
                 SPG_MAX(target->width, target->height) <= device->largest_side;
    // Resolving is linked with the first faint item, so that adding more of them links nothing.
    return request_programs(plan, programs, device, faint_items ? 1U << ROLE_RESOLVE : 0);
}
