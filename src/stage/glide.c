// Moving a view that follows the data in step with a tween. A track of the layer's own times the
// move, so it has the items' very easing, and can be paused and sought with them.
#include "stage/data_view.h"
#include "stage/placement.h"
#include "stage/prepare.h"
#include "tracks/lifecycle.h"
#include "tracks/sample.h"

bool spg_glide_prepare(spg_stage *stage, spg_layer layer, spg_glide *glide) {
    const spg_layer_data *data = spg_world_layer(stage->world, layer);
    if (!data || !data->style.data_view.on) {
        return false;
    }
    const spg_timeline *timeline = &spg_stage_prepare(stage)->timeline;
    const spg_rect *extent = &data->extent;
    const bool gliding = spg_data_view_is_gliding(timeline, data);
    double own[PROPERTY_COUNT];
    spg_set_sample_single(timeline, &data->whole, own);
    glide->from[PROPERTY_X] = spg_view_axis_of(data, own, PROPERTY_X);
    glide->from[PROPERTY_Y] = spg_view_axis_of(data, own, PROPERTY_Y);
    if (!gliding && spg_data_view_is_point(extent->left, extent->right)) {
        glide->from[PROPERTY_X].width = 0;
    }
    if (!gliding && spg_data_view_is_point(extent->top, extent->bottom)) {
        glide->from[PROPERTY_Y].width = 0;
    }
    return gliding || extent->left <= extent->right;
}

// Without the memory for the track, the view is at its goal at once.
static void replace_track(spg_timeline *timeline, spg_set *whole, double delay, double duration,
                          const spg_ease *ease) {
    for (uint32_t index = whole->first_instance, next = 0; index; index = next) {
        next = spg_instance_at(timeline, index)->chains[SPG_CHAIN_SET].next;
        if (spg_instance_at(timeline, index)->properties == 1U << PROPERTY_GLIDE) {
            spg_instance_end(timeline, index);
        }
    }
    const spg_key keys[] = {{0, spg_value_constant(1)}, {duration, spg_value_constant(0)}};
    const spg_channel channel = {.keys = keys, .key_count = 2};
    const spg_track_desc desc = {.delay = spg_value_constant(delay), .ease = *ease};
    const spg_selection selection = spg_select_single(whole);
    spg_plan plan = {.desc = &desc,
                     .total = 1,
                     .bound = 1U << PROPERTY_GLIDE,
                     .bindings[PROPERTY_GLIDE] = {&channel, ""}};
    uint32_t index = 0;
    if (spg_timing_read(&plan.timing, &desc, duration, spg_composition_now(timeline, 0), 1, 0, 0,
                        &timeline->memory->error) == SPG_OK &&
        spg_instance_prepare(timeline, &selection, &plan, &index) == SPG_OK) {
        spg_instance_commit(timeline, index, &selection);
    } else if (index) {
        spg_instance_end(timeline, index);
    }
}

void spg_glide_start(spg_stage *stage, spg_layer layer, const spg_glide *glide, spg_track track,
                     const spg_ease *ease) {
    spg_timeline *timeline = &stage->world->timeline;
    spg_layer_data *data = spg_world_layer(stage->world, layer);
    const spg_instance *tween = spg_pool_find(&timeline->instances, track.id);
    const double now = spg_composition_now(timeline, 0);
    const bool moves = tween && tween->cover > now;
    const double start = moves ? tween->start : now;
    const double end = moves ? tween->cover : now;
    data->glide = *glide;
    data->glide.arrival = end;
    for (uint32_t index = data->items.first_instance; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        if ((instance->frees_items || instance->state & TRACK_TAKES_OVER) &&
            !instance->composition) {
            data->glide.arrival = SPG_MAX(data->glide.arrival, instance->cover);
        }
        index = instance->chains[SPG_CHAIN_SET].next;
    }
    replace_track(timeline, &data->whole, start - now, end - start, ease);
    spg_data_view_invalidate(timeline, &data->items);
    spg_stage_prepare(stage);
}
