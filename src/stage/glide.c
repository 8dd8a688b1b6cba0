// Moving a view that follows the data in step with a tween. A track of the layer's own times the
// move, so it has the items' very easing, and follows the stage's clock with them.
#include "stage/data_view.h"
#include "stage/placement.h"
#include "stage/prepare.h"
#include "tracks/columns.h"
#include "tracks/lifecycle.h"
#include "tracks/sample.h"

// Its keys lie 1 ms apart. Its delay and its speed are arrays, so they get columns, and can be
// written again with no more memory.
static spg_status read_timing(spg_timeline *timeline, spg_track_desc *desc, const double *numbers,
                              spg_timing *timing) {
    desc->delay = spg_value_doubles(numbers, 1);
    desc->speed = spg_value_doubles(numbers + 1, 1);
    return spg_timing_read(timing, desc, 1, spg_composition_now(timeline, 0), 1, 0, 0,
                           &timeline->memory->error);
}

static spg_status add_track(spg_timeline *timeline, spg_set *whole, const spg_ease *ease,
                            uint32_t *index) {
    const spg_key keys[] = {{0, spg_value_constant(1)}, {1, spg_value_constant(0)}};
    const spg_channel channel = {.keys = keys, .key_count = 2};
    const spg_selection selection = spg_select_all(whole);
    const double for_now[] = {0, 1}; // it has not finished, so no edit drops it
    spg_track_desc desc = {.ease = *ease};
    spg_plan plan = {.desc = &desc,
                     .total = 1,
                     .bound = 1U << PROPERTY_GLIDE,
                     .bindings[PROPERTY_GLIDE] = {&channel, ""}};
    SPG_TRY(read_timing(timeline, &desc, for_now, &plan.timing));
    SPG_TRY(spg_instance_prepare(timeline, &selection, &plan, index));
    spg_instance_commit(timeline, *index, &selection);
    return SPG_OK;
}

spg_status spg_glide_prepare(spg_stage *stage, spg_layer layer, const spg_ease *ease,
                             spg_glide *glide) {
    spg_layer_data *data = spg_world_layer(stage->world, layer);
    if (!data || !data->style.data_view.on) {
        return SPG_OK;
    }
    spg_timeline *timeline = &stage->world->timeline;
    spg_stage_prepare(stage);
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
    const bool has_view = gliding || extent->left <= extent->right;
    return has_view ? add_track(timeline, &data->whole, ease, &glide->instance) : SPG_OK;
}

void spg_glide_abandon(spg_stage *stage, const spg_glide *glide) {
    if (glide->instance) {
        spg_instance_end(&stage->world->timeline, glide->instance);
    }
}

static void time_track(spg_timeline *timeline, spg_set *whole, uint32_t own, double delay,
                       double duration) {
    for (uint32_t index = whole->first_instance, next = 0; index; index = next) {
        next = spg_instance_at(timeline, index)->chains[SPG_CHAIN_SET].next;
        if (index != own && spg_instance_at(timeline, index)->properties == 1U << PROPERTY_GLIDE) {
            spg_instance_end(timeline, index);
        }
    }
    const spg_selection selection = spg_select_all(whole);
    const double numbers[] = {delay, 1 / duration};
    spg_track_desc desc = {0};
    spg_timing timing;
    if (duration > 0 && read_timing(timeline, &desc, numbers, &timing) == SPG_OK) {
        spg_columns_fill(timeline, own, &selection, &timing, NULL, SPG_READ_SHOWN);
    } else {
        spg_instance_end(timeline, own);
    }
}

void spg_glide_start(spg_stage *stage, spg_layer layer, const spg_glide *glide, spg_track track) {
    if (!glide->instance) {
        return;
    }
    spg_timeline *timeline = &stage->world->timeline;
    spg_layer_data *data = spg_world_layer(stage->world, layer);
    const spg_instance *tween = spg_pool_find(&timeline->instances, track.id);
    const double now = spg_composition_now(timeline, 0);
    const bool moves = tween && tween->cover > now;
    const double start = moves ? tween->start : now;
    const double end = moves ? tween->cover : now;
    data->glide = *glide;
    data->glide.arrival = end;
    data->items.glide_tween = track.id.index;
    for (uint32_t index = data->items.first_instance; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        if ((instance->frees_items || instance->state & TRACK_TAKES_OVER) &&
            !instance->composition) {
            data->glide.arrival = SPG_MAX(data->glide.arrival, instance->cover);
        }
        index = instance->chains[SPG_CHAIN_SET].next;
    }
    time_track(timeline, &data->whole, glide->instance, start - now, end - start);
    spg_data_view_invalidate(timeline, &data->items);
    spg_stage_prepare(stage);
}
