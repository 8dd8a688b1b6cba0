#include "tracks/variable.h"

#include "tracks/composition.h"
#include "tracks/from_values.h"
#include "tracks/lifecycle.h"
#include "tracks/release.h"
#include "tracks/sample.h"

struct spg_variable {
    spg_set set; // first, so that a set with `is_variable` can be cast to this
    void *address;
    bool is_double;
    bool waiting; // a `to` track had yet to set out when the variable was last looked at
    uint32_t index;
    double written;
};

static spg_variable *variable_of(spg_set *set) {
    SPG_ASSERT(set->is_variable);
    return (spg_variable *)set;
}

spg_set *spg_variables_set_at(const spg_variables *variables, uint32_t index) {
    return &variables->all[index]->set;
}

static double read_number(const spg_variable *variable) {
    return variable->is_double ? *(double *)variable->address : *(float *)variable->address;
}

static void take_as_base(spg_timeline *timeline, spg_variable *variable) {
    const double number = read_number(variable);
    const double base = fabs(number) < 1e30 ? number : 0;
    variable->written = number;
    spg_set_fill(&variable->set, timeline->memory, PROPERTY_X, spg_float_bits((float)base));
    spg_set_fill(&variable->set, timeline->memory, COLUMN_REMAINDER, spg_remainder_of(base));
    spg_from_values_invalidate(timeline, &variable->set, 0, 1);
}

// The caller's write to the number is what `set` is to an item.
static spg_status adopt_write(spg_timeline *timeline, spg_variable *variable) {
    const spg_selection single = spg_select_single(&variable->set);
    SPG_TRY(spg_release_reserve(timeline, &single, 1U << PROPERTY_X));
    take_as_base(timeline, variable);
    spg_release(timeline, &single, 1U << PROPERTY_X);
    return SPG_OK;
}

static spg_status add_variable(spg_variables *variables, spg_timeline *timeline, void *address,
                               bool is_double) {
    spg_memory *memory = timeline->memory;
    SPG_TRY(
        spg_memory_reserve(memory, (void *)&variables->all, variables->count + 1, sizeof(void *)));
    spg_variable *variable = spg_memory_take(memory, 1, sizeof *variable);
    if (!variable || spg_map_put(&variables->by_address, memory, (uintptr_t)address,
                                 variables->count + 1) != SPG_OK) {
        spg_memory_free(memory, variable);
        return SPG_ERROR_MEMORY;
    }
    spg_set_init(&variable->set, spg_salt_mix(variables->seed, variables->made++), true);
    variable->set.is_variable = variable->set.has_remainders = true;
    variable->address = address;
    variable->is_double = is_double;
    variable->index = variables->count;
    take_as_base(timeline, variable);
    variables->all[variables->count++] = variable;
    return SPG_OK;
}

// Whether all of its tracks are live and over, and unless `anywhere`, directly on the stage.
static bool has_finished(const spg_timeline *timeline, const spg_set *set, bool anywhere) {
    bool finished = true;
    for (uint32_t index = set->first_instance; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        finished &=
            instance->users && instance->live &&
            spg_instance_finish(instance) <= spg_composition_now(timeline, instance->composition) &&
            (anywhere || !instance->composition);
        index = instance->chains[SPG_CHAIN_SET].next;
    }
    return finished;
}

static void end_tracks(spg_timeline *timeline, spg_set *set) {
    while (set->first_instance) {
        spg_instance_end(timeline, set->first_instance);
    }
}

spg_status spg_variable_bind(spg_variables *variables, spg_timeline *timeline,
                             const spg_channel *channel, spg_set **set) {
    void *address = channel->double_variable ? (void *)channel->double_variable : channel->variable;
    if (!address) {
        return SPG_INVALID(&timeline->memory->error, "names no variable");
    }
    if (!spg_map_get(&variables->by_address, (uintptr_t)address)) {
        SPG_TRY(add_variable(variables, timeline, address, channel->double_variable != NULL));
    }
    spg_variable *variable =
        variables->all[spg_map_get(&variables->by_address, (uintptr_t)address) - 1];
    *set = &variable->set;
    if (read_number(variable) != variable->written) {
        if (has_finished(timeline, *set, true)) {
            end_tracks(timeline, *set);
        }
        SPG_TRY(adopt_write(timeline, variable));
    }
    variable->waiting |= channel->to.kind != SPG_VALUE_UNSET;
    return SPG_OK;
}

bool spg_variable_sweep(spg_variables *variables, spg_timeline *timeline, spg_set *set) {
    if (set->first_instance) {
        return false;
    }
    spg_variable *variable = variable_of(set);
    spg_variable *last = variables->all[--variables->count];
    spg_map_replace(&variables->by_address, (uintptr_t)last->address, variable->index + 1);
    spg_map_erase(&variables->by_address, (uintptr_t)variable->address);
    variables->all[variable->index] = last;
    last->index = variable->index;
    spg_set_free(set, timeline->memory);
    spg_memory_free(timeline->memory, variable);
    return true;
}

void spg_variable_finish(spg_variables *variables, spg_timeline *timeline, spg_set *set) {
    if (has_finished(timeline, set, false)) {
        end_tracks(timeline, set);
        spg_variable_sweep(variables, timeline, set);
    }
}

static bool has_waiting_tween(const spg_timeline *timeline, const spg_set *set) {
    bool found = false;
    for (uint32_t index = set->following_edits ? set->first_instance : 0; index && !found;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        found = spg_instance_follows_edits(instance) &&
                spg_composition_now(timeline, instance->composition) < instance->start;
        index = instance->chains[SPG_CHAIN_SET].next;
    }
    return found;
}

// The caller's writes count only while a tween waits. Under running tracks, `number += 1` would
// otherwise feed their own output back into the base.
void spg_variable_write(spg_timeline *timeline, spg_set *set) {
    spg_variable *variable = variable_of(set);
    if (variable->waiting && set->following_edits && read_number(variable) != variable->written) {
        (void)adopt_write(timeline, variable); // without the memory, the tracks overwrite it
    }
    variable->waiting = has_waiting_tween(timeline, set);
    double values[PROPERTY_COUNT];
    spg_from_values_update(timeline, set);
    spg_set_sample_single(timeline, set, values);
    const double number = variable->is_double ? values[PROPERTY_X] : (float)values[PROPERTY_X];
    if (number == variable->written) {
        return;
    }
    variable->written = number;
    if (variable->is_double) {
        *(double *)variable->address = number;
    } else {
        *(float *)variable->address = (float)number;
    }
}

void spg_variables_write(const spg_variables *variables, spg_timeline *timeline) {
    for (uint32_t i = 0; i < variables->count; i++) {
        spg_variable_write(timeline, &variables->all[i]->set);
    }
}

void spg_variables_free(spg_variables *variables, spg_timeline *timeline) {
    while (variables->count) {
        spg_set *set = &variables->all[0]->set;
        spg_instances_end_all(timeline, set);
        spg_variable_sweep(variables, timeline, set);
    }
    spg_memory_free(timeline->memory, (void *)variables->all);
    spg_memory_free(timeline->memory, variables->by_address.entries);
}
