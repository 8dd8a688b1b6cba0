#include "stage/variable.h"

#include "stage/batch.h"
#include "stage/group.h"
#include "stage/origins.h"

struct spg_variable {
    spg_set set;
    void *address;
    bool is_double;
    uint32_t index;
    double written;
};

static double read_number(const spg_variable *variable) {
    return variable->is_double ? *(double *)variable->address : *(float *)variable->address;
}

static void take_as_base(spg_variable *variable) {
    const double number = read_number(variable);
    const double base = fabs(number) < 1e30 ? number : 0;
    variable->written = number;
    variable->set.columns[PROPERTY_X].constant = spg_float_bits((float)base);
    variable->set.columns[PROPERTY_Y].constant =
        spg_source_encode(&(spg_source){.rule = SPG_RULE_REMAINDER}, base);
}

static spg_status add_variable(spg_world *world, void *address, bool is_double, uint32_t *place) {
    spg_memory *memory = world->memory;
    SPG_TRY(spg_memory_reserve(memory, (void *)&world->variables, world->variable_count + 1,
                               sizeof(void *)));
    spg_variable *variable = spg_memory_take(memory, 1, sizeof *variable);
    *place = world->variable_count + 1;
    if (!variable ||
        spg_map_put(&world->variable_places, memory, (uintptr_t)address, *place) != SPG_OK) {
        spg_memory_free(memory, variable);
        return SPG_ERROR_MEMORY;
    }
    spg_set_init(&variable->set, spg_salt_mix(world->seed, world->variables_made++), true);
    variable->set.is_variable = true;
    variable->address = address;
    variable->is_double = is_double;
    variable->index = world->variable_count;
    take_as_base(variable);
    world->variables[world->variable_count++] = variable;
    return SPG_OK;
}

// Whether all of its tracks are live and over, and unless `anywhere`, directly on the stage.
static bool has_finished(const spg_world *world, const spg_set *set, bool anywhere) {
    bool finished = true;
    for (uint32_t index = set->first_part; index;) {
        const spg_part *part = spg_part_at(world, index);
        finished &= part->users && part->live &&
                    part->interval.end <= spg_group_at(world, part->group)->clock.local &&
                    (anywhere || !part->group);
        index = part->links[SPG_LINK_SET].next;
    }
    return finished;
}

static void end_tracks(spg_world *world, spg_set *set) {
    set->is_variable = false; // which keeps it from being swept
    spg_parts_end_all(world, set);
    set->is_variable = true;
}

spg_status spg_variable_bind(spg_world *world, const spg_channel *channel, spg_set **set) {
    void *address = channel->double_variable ? (void *)channel->double_variable : channel->variable;
    if (!address) {
        return SPG_INVALID(&world->memory->error, "names no variable");
    }
    uint32_t place = spg_map_get(&world->variable_places, (uintptr_t)address);
    if (!place) {
        SPG_TRY(add_variable(world, address, channel->double_variable != NULL, &place));
    }
    spg_variable *variable = world->variables[place - 1];
    *set = &variable->set;
    if (read_number(variable) != variable->written) {
        take_as_base(variable);
        spg_origins_invalidate(*set, 0, 1);
        if (has_finished(world, *set, true)) {
            end_tracks(world, *set);
        }
    }
    return SPG_OK;
}

void spg_variable_sweep(spg_world *world, spg_set *set) {
    if (!set->is_variable || set->first_part) {
        return;
    }
    spg_variable *variable = (spg_variable *)set;
    spg_variable *last = world->variables[--world->variable_count];
    spg_map *places = &world->variable_places;
    spg_map_replace(places, (uintptr_t)last->address, variable->index + 1);
    spg_map_erase(places, (uintptr_t)variable->address);
    world->variables[variable->index] = last;
    last->index = variable->index;
    spg_set_free(set, world->memory);
    spg_memory_free(world->memory, variable);
}

void spg_variable_finish(spg_world *world, uint32_t index) {
    spg_set *set = spg_part_at(world, index)->set;
    if (has_finished(world, set, false)) {
        end_tracks(world, set);
        spg_variable_sweep(world, set);
    }
}

void spg_variable_write(spg_world *world, spg_set *set) {
    spg_variable *variable = (spg_variable *)set;
    float values[PROPERTY_COUNT];
    spg_set_sample_single(world, set, values);
    const double exact = (double)values[PROPERTY_X] + values[PROPERTY_Y];
    const double number = variable->is_double ? exact : (float)exact;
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

void spg_variables_write(spg_world *world) {
    for (uint32_t i = 0; i < world->variable_count; i++) {
        spg_variable_write(world, &world->variables[i]->set);
    }
}
