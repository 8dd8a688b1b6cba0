#include "tracks/formulas.h"

#include "anim/motion_formula.h"
#include "tracks/columns.h"
#include "tracks/slots.h"

static spg_formula_use *find_use(const spg_set *set, uint32_t program) {
    spg_formula_use *use = set->formulas;
    for (uint32_t i = 0; i < set->formula_count; i++) {
        if (use[i].program == program) {
            return &use[i];
        }
    }
    return NULL;
}

spg_status spg_formulas_join(spg_timeline *timeline, spg_instance *instance) {
    spg_set *set = instance->set;
    const spg_formula_record *record = spg_motion_formula(&timeline->records, instance->motion);
    spg_formula_use *use = find_use(set, record->program);
    if (!use) {
        if (set->formula_count == SPG_MAX_LAYER_FORMULAS) {
            return SPG_FAIL(&timeline->memory->error, SPG_ERROR_LIMIT,
                            "formula: a layer is past the limit of %u tracks whose formulas differ "
                            "in more than their numbers",
                            SPG_MAX_LAYER_FORMULAS);
        }
        SPG_TRY(spg_memory_reserve(timeline->memory, (void *)&set->formulas, set->formula_count + 1,
                                   sizeof *use));
        use = &set->formulas[set->formula_count++];
        *use = (spg_formula_use){record->program};
        set->pipeline.formulas += record->id;
    }
    use->tracks++;
    timeline->reads_pointer |=
        (spg_program_at(&timeline->records, record->program)->inputs >> (INPUT_STAGE + 2) & 7) != 0;
    instance->has_formula = true;
    return SPG_OK;
}

void spg_formulas_leave(spg_timeline *timeline, const spg_instance *instance) {
    spg_set *set = instance->set;
    const spg_formula_record *record = spg_motion_formula(&timeline->records, instance->motion);
    spg_formula_use *use = find_use(set, record->program);
    SPG_ASSERT(use && use->tracks);
    if (--use->tracks == 0) {
        *use = set->formulas[--set->formula_count];
        set->pipeline.formulas -= record->id;
    }
}

static void change_word(spg_timeline *timeline, uint32_t address, uint32_t word) {
    if (timeline->records.words.data[address] != word) {
        *spg_words_edit(&timeline->records.words, timeline->memory, address, 1) = word;
    }
}

// The first `kept` of its items are known to be right, and to be followed by no gap.
static void number_items(spg_timeline *timeline, uint32_t index, uint32_t kept) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    const spg_formula_record *record = spg_motion_formula(&timeline->records, instance->motion);
    const uint32_t end = instance->first + instance->count;
    uint32_t next = kept;
    for (uint32_t item = kept ? end - (instance->users - kept) : instance->first;
         record->index_column != NO_ITEM && item < end; item++) {
        if (spg_set_has(instance->set, item) && spg_slots_hold(instance->set, item, index)) {
            change_word(timeline, spg_instance_address(instance, record->index_column, item),
                        next++ >> instance->set->variant_shift);
        }
    }
    change_word(timeline, (uint32_t)(&record->total - timeline->records.words.data),
                instance->users >> instance->set->variant_shift);
}

void spg_formulas_number_items(spg_timeline *timeline, uint32_t index) {
    number_items(timeline, index, 0);
}

// A track that gets no new items is unchanged as long as it has all that it had.
static void update_instance(spg_timeline *timeline, uint32_t index, bool lost) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    if (instance->has_formula) {
        const uint32_t total = spg_motion_formula(&timeline->records, instance->motion)->total;
        if (instance->applies_to_new_items || instance->users != total) {
            number_items(timeline, index, lost ? 0 : total);
        }
    }
}

void spg_formulas_update(spg_timeline *timeline, spg_set *set) {
    if (set->formula_count && set->lost_items) {
        for (uint32_t index = set->first_instance; index;
             index = spg_instance_at(timeline, index)->chains[SPG_CHAIN_SET].next) {
            update_instance(timeline, index, true);
        }
    } else if (set->formula_count && set->gained_items) {
        for (uint32_t i = 0; i < set->for_new_items.count; i++) {
            update_instance(timeline, set->for_new_items.tracks[i], false);
        }
    }
    set->gained_items = set->lost_items = false;
}

static spg_status set_constant(spg_timeline *timeline, uint32_t head, const spg_let *constant,
                               bool writes) {
    spg_error *error = &timeline->memory->error;
    const char *name = constant->name ? constant->name : "";
    if (constant->value.kind != SPG_VALUE_CONSTANT || !(fabs(constant->value.a) < 1e30)) {
        return SPG_INVALID(error, "%.*s: must be one number below 1e30", 100, name);
    }
    for (uint32_t index = head; index; index = spg_instance_at(timeline, index)->next_in_track) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        uint32_t address = 0;
        if (!instance->set) {
            continue;
        }
        if (!instance->has_formula) {
            return SPG_INVALID(error, "%.*s: the track has no formula, and so no constants", 100,
                               name);
        }
        SPG_TRY(spg_motion_find_constant(&timeline->records, instance->motion, name, &address));
        if (writes) {
            change_word(timeline, address, spg_float_bits((float)constant->value.a));
        }
    }
    return SPG_OK;
}

spg_status spg_formulas_set(spg_timeline *timeline, uint32_t head, const spg_let *constants,
                            uint32_t count) {
    for (int writes = 0; writes < 2; writes++) {
        for (uint32_t i = 0; i < count; i++) {
            SPG_TRY(set_constant(timeline, head, &constants[i], writes));
        }
    }
    return SPG_OK;
}
