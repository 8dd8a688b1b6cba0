#include "tracks/fold.h"

#include "tracks/composition.h"
#include "tracks/lifecycle.h"
#include "tracks/sample.h"
#include "tracks/slots.h"

// Instances that can be folded into one. Launches are added after everything else, so they always
// can. Adding and multiplying can where the other of the two does not touch the same properties.
typedef struct pile {
    spg_mode mode; // SPG_MODE_REPLACE stands for launches
    uint32_t properties;
    uint32_t count;
    uint32_t tracks[SPG_MAX_ITEM_TRACKS];
} pile;

static bool is_foldable(const spg_timeline *timeline, const spg_instance *instance,
                        const spg_selection *selection) {
    return instance->live && !instance->composition && !instance->transient &&
           !instance->has_source && !(instance->state & TRACK_TO) &&
           spg_instance_finish(instance) <= spg_composition_now(timeline, 0) &&
           instance->first == selection->first && instance->count == selection->count &&
           instance->users == selection->total;
}

// Goes from the newest, since a launch's own keys must be hidden by newer ones before it can go.
static void gather(const spg_timeline *timeline, const spg_selection *selection, uint32_t item,
                   pile *found) {
    const spg_set *set = selection->set;
    uint32_t blocked = 1U << PROPERTY_COLOR; // which is clamped after each track
    spg_slot_walk walk = {set, selection->first, selection->first + selection->count};
    for (uint32_t index = 0; (index = spg_slot_walk_next(&walk));) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        blocked |= instance->mode != found->mode && instance->mode != SPG_MODE_REPLACE
                       ? instance->properties
                       : 0;
        blocked |= instance->has_formula ? UINT32_MAX : 0; // it may read any of them
    }
    uint32_t replaced = 0;
    double replace_from = INFINITY;
    for (uint32_t position = set->shared.count + spg_set_slot_depth(set, item);
         position-- > 0 && found->count < SPG_COUNT_OF(found->tracks);) {
        const uint32_t index = spg_set_track(set, item, position);
        const spg_instance *instance = spg_instance_at(timeline, index);
        const bool replaces = instance->mode == SPG_MODE_REPLACE;
        const bool fits =
            found->mode == SPG_MODE_REPLACE
                ? instance->launches && !instance->has_formula &&
                      (!instance->properties || (replaces && !(instance->properties & ~replaced) &&
                                                 instance->last_start <= replace_from))
                : instance->mode == found->mode && !instance->launches &&
                      !(instance->properties & blocked);
        if (is_foldable(timeline, instance, selection) && fits) {
            found->tracks[found->count++] = index;
            found->properties |=
                instance->launches ? 1U << PROPERTY_X | 1U << PROPERTY_Y : instance->properties;
        } else if (is_foldable(timeline, instance, selection) && replaces) {
            replaced |= instance->properties;
            replace_from = SPG_MIN(replace_from, instance->start);
        }
    }
}

// What the pile alone does to each present item, a property after another.
static void sum_up(const spg_timeline *timeline, const spg_selection *selection, const pile *found,
                   double *sums) {
    spg_scope scope;
    spg_batch batch;
    spg_scope_of_set(&scope, timeline, selection->set);
    scope.shared = found->tracks;
    scope.shared_count = found->count;
    scope.slot_count = 0;
    scope.wanted = found->mode == SPG_MODE_REPLACE ? 0 : found->properties;
    scope.pipeline.style = STYLE_PRECISE;
    for (uint32_t column = 0; column < BASE_COLUMN_COUNT; column++) {
        scope.columns[column] = NULL;
        scope.constants[column] =
            found->mode == SPG_MODE_MULTIPLY && column < PROPERTY_COUNT ? spg_float_bits(1) : 0;
    }
    for (uint32_t left = found->properties; left; left &= left - 1) {
        spg_batch_begin(&batch, selection->first, selection->first + selection->count);
        while (spg_batch_next(&batch, timeline->evaluator, &scope)) {
            for (uint32_t i = 0; i < batch.count; i++) {
                if (spg_set_has(selection->set, batch.first + i)) {
                    *sums++ = spg_batch_number(&batch, (uint32_t)__builtin_ctz(left), i);
                }
            }
        }
    }
}

// The new track has just finished. In place of launches it is one of a second to the right, which
// covers its speed across and half its gravity down.
static spg_status prepare_sum(spg_timeline *timeline, const spg_selection *selection,
                              const pile *found, double *sums, uint32_t *index) {
    spg_track_desc desc = {.delay = spg_value_constant(-1000),
                           .duration = spg_value_constant(1000),
                           .mode = found->mode};
    spg_plan plan = {
        .desc = &desc, .total = selection->total, .launches = found->mode == SPG_MODE_REPLACE};
    spg_key keys[PROPERTY_COUNT];
    spg_channel channels[PROPERTY_COUNT];
    for (uint32_t left = found->properties; left; left &= left - 1, sums += plan.total) {
        const uint32_t property = (uint32_t)__builtin_ctz(left);
        spg_value value = spg_value_doubles(sums, plan.total);
        value.has_gaps = true;
        if (!plan.launches) {
            keys[property] = (spg_key){0, value};
            channels[property] = (spg_channel){.keys = &keys[property], .key_count = 1};
            plan.bound |= 1U << property;
            plan.bindings[property] =
                (spg_binding){&channels[property], "",
                              .precise = property <= PROPERTY_Y && selection->set->has_remainders};
            continue;
        }
        for (uint32_t i = 0; property == PROPERTY_Y && i < plan.total; i++) {
            sums[i] *= 2;
        }
        *(property == PROPERTY_X ? &desc.launch.speed : &desc.launch.gravity) = value;
    }
    SPG_TRY(spg_timing_read(&plan.timing, &desc, 0, spg_composition_now(timeline, 0), plan.total, 0,
                            0, &timeline->memory->error));
    return spg_instance_prepare(timeline, selection, &plan, index);
}

static void fold(spg_timeline *timeline, const spg_selection *selection, uint32_t item,
                 spg_mode mode) {
    pile found = {mode};
    gather(timeline, selection, item, &found);
    double *sums = found.count < SPG_MAX_ITEM_TRACKS / 8
                       ? NULL
                       : spg_memory_take(timeline->memory,
                                         (size_t)selection->total *
                                             (size_t)__builtin_popcount(found.properties),
                                         sizeof *sums);
    if (!sums) {
        return;
    }
    sum_up(timeline, selection, &found, sums);
    uint32_t index = 0;
    if (prepare_sum(timeline, selection, &found, sums, &index) == SPG_OK) {
        while (found.count) {
            spg_instance_end(timeline, found.tracks[--found.count]);
        }
        spg_instance_commit(timeline, index, selection);
    } else if (index) {
        spg_instance_end(timeline, index);
    }
    spg_memory_free(timeline->memory, sums);
}

void spg_fold_finished(spg_timeline *timeline, const spg_selection *selection) {
    spg_set *set = selection->set;
    const uint32_t end = selection->first + selection->count;
    if (set->shared.count + set->slot_count < SPG_MAX_ITEM_TRACKS) {
        return;
    }
    uint32_t item = selection->first;
    while (item < end && !spg_set_has(set, item)) {
        item++;
    }
    if (item == end || set->shared.count + spg_set_slot_depth(set, item) < SPG_MAX_ITEM_TRACKS) {
        return;
    }
    // As a whole selection, whose arrays have an element for each present item.
    spg_selection present = {set, selection->first, selection->count, .whole = true};
    for (uint32_t i = 0; i < selection->count; i++) {
        present.total += spg_set_has(set, selection->first + i);
    }
    for (int mode = SPG_MODE_REPLACE; mode <= SPG_MODE_MULTIPLY; mode++) {
        fold(timeline, &present, item, (spg_mode)mode);
    }
}
