#include "frame/trail.h"

#include "tracks/composition.h"

enum {
    KNOTS_IN_ALL = 1 << 20, // past which trails get coarser instead of slower
    PROBES = 16,            // trails that are looked at to see how much they bend
    PROBE_KNOTS = 32,
};

#define LONGEST_STEP 40.0 // in milliseconds, so that a turn between knots is seldom missed
#define TOLERANCE 0.15F   // in pixels, between a line and the curve that it stands for

// The first and the last step are from half a step to one and a half long, and never tiny.
static void set_knots(spg_scope *scope, double now, double duration, uint32_t knots) {
    const double step = duration / (knots - UNDRAWN_KNOTS);
    const double phase = now - floor(now / step - 0.5) * step;
    scope->view[VIEW_TRAIL_KNOTS] = (float)knots;
    scope->view[VIEW_TRAIL_DURATION] = (float)(duration * SPG_TICKS_PER_MS);
    scope->view[VIEW_TRAIL_STEP] = (float)(step * SPG_TICKS_PER_MS);
    scope->view[VIEW_TRAIL_PHASE] = (float)(phase * SPG_TICKS_PER_MS);
}

// How far the curve strays from the lines at a knot: a quarter of the knot's distance from the
// chord of its neighbours. A jump is no bend, and neither is what cannot be seen.
static float stray_at(const spg_knot *own, const float *view) {
    const float x[] = {own[-1].x - own->x, own[1].x - own->x};
    const float y[] = {own[-1].y - own->y, own[1].y - own->y};
    const float spans[] = {sqrtf(x[0] * x[0] + y[0] * y[0]), sqrtf(x[1] * x[1] + y[1] * y[1])};
    const float reach = spans[0] + spans[1];
    const bool seen = fabsf(own->x - view[VIEW_WIDTH] / 2) < view[VIEW_WIDTH] / 2 + reach &&
                      fabsf(own->y - view[VIEW_HEIGHT] / 2) < view[VIEW_HEIGHT] / 2 + reach;
    return seen && reach > 0 && own[-1].mark == own[1].mark && own->mark & KNOT_PRESENT
               ? fabsf(x[0] * y[1] - x[1] * y[0]) / reach / 4
               : 0;
}

// Halving the step quarters the stray of a smooth curve.
static uint32_t choose_knots(spg_pass *pass, const spg_timeline *timeline, double now,
                             double duration) {
    const uint32_t most = SPG_MIN(KNOTS_IN_ALL / pass->count, SPG_MOST_KNOTS);
    const uint32_t probes = most < 2 * SPG_FEWEST_KNOTS ? 0 : SPG_MIN(pass->count, PROBES);
    float stray = 0;
    set_knots(&pass->scope, now, duration, PROBE_KNOTS);
    for (uint32_t i = 0; i < probes; i++) {
        spg_knot knots[PROBE_KNOTS];
        timeline->evaluator->find_knots(&pass->scope, i * pass->count / probes * PROBE_KNOTS,
                                        PROBE_KNOTS, knots, NULL);
        for (uint32_t knot = 1; knot < PROBE_KNOTS - 1; knot++) {
            const float own = stray_at(&knots[knot], pass->scope.view);
            stray = SPG_MAX(own, stray);
        }
    }
    const double lines =
        SPG_MAX((PROBE_KNOTS - UNDRAWN_KNOTS) * sqrtf(stray / TOLERANCE), duration / LONGEST_STEP);
    uint32_t knots = SPG_FEWEST_KNOTS;
    while (knots * 2 <= most && (knots - UNDRAWN_KNOTS < lines || knots * pass->count < 64)) {
        knots *= 2;
    }
    return knots;
}

void spg_trail_lay_out(spg_pass *pass, const spg_timeline *timeline) {
    const spg_trail *trail = &pass->owner->style.trail;
    const double now = spg_composition_now(timeline, 0);
    const double duration = SPG_MAX(trail->duration, 0.01);
    spg_scope *scope = &pass->scope;
    scope->pipeline.style |= STYLE_TRAIL;
    scope->view[VIEW_TRAIL_RADIUS] = (float)(trail->width / 2 * scope->view[VIEW_SCALE]);
    scope->view[VIEW_TRAIL_TAPER] = trail->no_taper ? 0 : 1;
    scope->view[VIEW_TRAIL_FADE] = trail->no_fade ? 0 : 1;
    const uint32_t knots = choose_knots(pass, timeline, now, duration);
    set_knots(scope, now, duration, knots);
    pass->count *= knots;
}
