#include "frame/rest.h"

#include "base/map.h"
#include "eval/batch.h"
#include "tracks/composition.h"
#include "tracks/instance.h"

enum {
    FEW_ITEMS = 4096,
    POSITION = 1 << PROPERTY_X | 1 << PROPERTY_Y,
    STEP = 16,
};

// A number that changes when the finished tracks that give positions do; 0 if there are none. False
// if any may still move an item.
static bool sign_tracks(const spg_timeline *timeline, const spg_set *set, uint64_t *signature) {
    for (uint32_t index = set->first_instance; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        index = instance->chains[SPG_CHAIN_SET].next;
        const uint32_t changed =
            instance->mode == SPG_MODE_FORMULA ? set->pipeline.driven : instance->properties;
        if (!(changed & POSITION) && !instance->launches) {
            continue;
        }
        if (!spg_instance_only_replaces(instance) || instance->endless ||
            spg_composition_now(timeline, instance->composition) < spg_instance_finish(instance)) {
            return false;
        }
        *signature =
            spg_map_hash(*signature, (uint64_t)instance->generation << 8 | instance->state) | 1;
    }
    return true;
}

static bool work_out(const spg_world *world, spg_layer_data *layer, const spg_pass *pass) {
    const size_t stride = layer->items.count;
    float *positions =
        spg_memory_resize(world->memory, layer->rest_positions, stride, 2 * sizeof(float));
    if (!positions) {
        return false;
    }
    layer->rest_positions = positions;
    spg_scope scope = pass->scope;
    spg_batch batch;
    scope.wanted = POSITION;
    spg_batch_begin(&batch, 0, layer->items.count);
    while (spg_batch_next(&batch, world->timeline.evaluator, &scope)) {
        memcpy(positions + batch.first, batch.values[PROPERTY_X], batch.count * sizeof(float));
        memcpy(positions + stride + batch.first, batch.values[PROPERTY_Y],
               batch.count * sizeof(float));
    }
    return true;
}

bool spg_rest_find(const spg_world *world, spg_layer_data *layer, const spg_pass *pass,
                   spg_rest *rest) {
    const spg_set *set = &layer->items;
    uint64_t signature = 0;
    if (pass->count < FEW_ITEMS || !isfinite(pass->scope.reach) ||
        pass->scope.pipeline.style & STYLE_WRAP || set->pipeline.features & FEATURE_SOURCE ||
        !sign_tracks(&world->timeline, set, &signature)) {
        return false;
    }
    if (!signature) {
        *rest = (spg_rest){(const float *)pass->scope.columns[PROPERTY_X],
                           (const float *)pass->scope.columns[PROPERTY_Y]};
        return rest->xs && rest->ys;
    }
    signature = spg_map_hash(spg_map_hash(signature, set->next_number),
                             (uint64_t)set->count << 32 | set->position_edits);
    if (signature != layer->rest_signature && !work_out(world, layer, pass)) {
        return false;
    }
    layer->rest_signature = signature;
    *rest = (spg_rest){layer->rest_positions, layer->rest_positions + set->count};
    return true;
}

// Whether any of STEP items lies in the box. Four floats are a vector on every processor.
static bool any_in(const float *xs, const float *ys, const float box[4]) {
    typedef float four __attribute__((vector_size(16), aligned(4), may_alias));
    typedef uint64_t halves __attribute__((vector_size(16)));
    const four *x = (const four *)xs;
    const four *y = (const four *)ys;
#define INSIDE(i) ((x[i] >= box[0]) & (y[i] >= box[1]) & (x[i] <= box[2]) & (y[i] <= box[3]))
    const halves found = (halves)(INSIDE(0) | INSIDE(1) | INSIDE(2) | INSIDE(3));
#undef INSIDE
    return found[0] | found[1];
}

uint32_t spg_rest_search(spg_rest rest, const float box[4], uint32_t end) {
    const float sides[4] = {box[0], box[1], box[2], box[3]};
    while (end > 0) {
        while (end >= STEP && !any_in(rest.xs + end - STEP, rest.ys + end - STEP, sides)) {
            end -= STEP;
        }
        for (const uint32_t first = end - SPG_MIN(end, STEP); end > first;) {
            const float x = rest.xs[--end];
            const float y = rest.ys[end];
            if ((x >= sides[0]) & (y >= sides[1]) & (x <= sides[2]) & (y <= sides[3])) {
                return end;
            }
        }
    }
    return UINT32_MAX;
}
