#include "stage/base_values.h"

#include "anim/formula_value.h"
#include "items/precision.h"
#include "stage/data_view.h"
#include "stage/prepare.h"
#include "tracks/from_values.h"
#include "tracks/release.h"
#include "tracks/values.h"

// A random frame never reaches its upper bound.
static spg_status check_frame(const spg_layer_data *layer, const spg_value *value,
                              spg_error *error) {
    double least = 0;
    double greatest = 0;
    spg_value_bounds(value, &least, &greatest);
    const uint32_t count = layer->image ? layer->image->frame_count : 1;
    return greatest < count || value->kind == SPG_VALUE_FORMULA ||
                   (greatest == count && value->kind == SPG_VALUE_RANDOM)
               ? SPG_OK
               : SPG_INVALID(error, ": %.10g is past the last frame, %u", greatest, count - 1);
}

// A position always sets its remainder, if only to 0.
static spg_source remainder_of(const spg_set *set, const spg_source *position, double side) {
    return spg_base_needs_remainder(set, &position->value, side)
               ? (spg_source){position->value, SPG_RULE_REMAINDER, position->salt}
               : (spg_source){{SPG_VALUE_CONSTANT}};
}

spg_status spg_base_values_read(const spg_world *world, const spg_resolved *resolved,
                                const spg_values *values, bool own, spg_base_values *read) {
    const spg_selection *selection = own ? &resolved->own : &resolved->items;
    spg_error *error = &world->memory->error;
    spg_source *sources = read->sources;
    bool has_ids = false;
    read->given = 0;
    for (uint32_t column = 0; column < BASE_COLUMN_COUNT; column++) {
        sources[column].value.kind = SPG_VALUE_UNSET;
        sources[column].salt = 0;
    }
    // From the last, so that scaleX and scaleY win over scale.
    for (uint32_t property = SPG_PROPERTY_COUNT; values && property-- > 0;) {
        const spg_value *value = spg_value_of(values, property);
        spg_mapping mapping;
        if (value->kind == SPG_VALUE_UNSET) {
            continue;
        }
        SPG_TRY(spg_target_map(resolved->kind, (spg_property)property, &mapping, error));
        if (mapping.own != own) {
            continue;
        }
        spg_source *source = &sources[mapping.first];
        *source = (spg_source){*value, mapping.rule,
                               spg_salt_of(value, selection->set->seed, mapping.salt)};
        if (spg_source_check(source, selection->total, error) != SPG_OK ||
            (property == SPG_FRAME && check_frame(resolved->layer, value, error) != SPG_OK)) {
            spg_error_prefix(error, "%s", spg_property_name((spg_property)property));
            return SPG_ERROR_INVALID;
        }
        sources[mapping.last] = *source;
        read->given |= 1U << mapping.first | 1U << mapping.last;
        has_ids |= value->id != 0;
        if (mapping.first <= PROPERTY_Y) {
            read->given |= 1U << (COLUMN_REMAINDER + mapping.first);
            sources[COLUMN_REMAINDER + mapping.first] =
                remainder_of(selection->set, source, spg_world_side(world, mapping.first));
        }
    }
    return has_ids
               ? spg_ids_reserve_fixed(&selection->set->ids, world->memory, sources, PROPERTY_COUNT)
               : SPG_OK;
}

void spg_base_values_note(spg_world *world, spg_set *set, const spg_base_values *values) {
    for (uint32_t left = values->given; left; left &= left - 1) {
        const uint32_t column = (uint32_t)__builtin_ctz(left);
        const spg_source *source = &values->sources[column];
        if (source->value.id) {
            spg_ids_note_fixed(&set->ids, world->memory, &source->value);
        }
        set->position_edits += column <= PROPERTY_Y;
        set->has_remainders |= source->rule == SPG_RULE_REMAINDER;
        set->scattered |= column <= PROPERTY_Y && (spg_value_is_range(&source->value) ||
                                                   source->value.kind == SPG_VALUE_FORMULA);
        set->pipeline.features |= source->value.has_gaps && column > PROPERTY_Y ? FEATURE_GAPS : 0;
    }
}

// Whether a column is one word, the same for all items, after a source is written to a selection.
static bool is_left_constant(const spg_selection *selection, uint32_t column,
                             const spg_source *source) {
    const spg_set *set = selection->set;
    const bool varies = spg_value_varies(&source->value);
    if (selection->count == set->count && !selection->numbers) {
        return !varies || set->count <= 1;
    }
    return !varies && !set->columns[column].words.data &&
           spg_source_word(source, NULL) == set->columns[column].constant;
}

static spg_status reserve(spg_world *world, const spg_selection *selection,
                          const spg_base_values *values) {
    const spg_source *sources = values->sources;
    const uint32_t given = spg_base_values_properties(values);
    for (uint32_t column = 0; given && column < BASE_COLUMN_COUNT; column++) {
        if (sources[column].value.kind && !is_left_constant(selection, column, &sources[column])) {
            SPG_TRY(spg_set_store(selection->set, world->memory, column));
        }
    }
    return given ? spg_release_reserve(&world->timeline, selection, given) : SPG_OK;
}

static void run_formula(spg_world *world, const spg_selection *selection, uint32_t column,
                        const spg_source *source) {
    spg_set *set = selection->set;
    spg_column *stored = &set->columns[column];
    SPG_ASSERT(stored->words.data || set->count == 1);
    uint32_t *words = stored->words.data ? spg_words_edit(&stored->words, world->memory,
                                                          selection->first, selection->count)
                                         : &stored->constant;
    spg_values_write(&world->timeline, selection, source, SPG_READ_BASE, words);
    spg_values results = {0};
    const spg_value numbers = spg_value_floats((const float *)words, selection->count);
    if (column == PROPERTY_COLOR) {
        results.color = spg_value_colors(words, selection->count);
    } else if (column == PROPERTY_SCALE_X || column == PROPERTY_SCALE_Y) {
        results.scale = numbers;
    } else if (column == PROPERTY_SIZE || column == PROPERTY_ALPHA) {
        *(column == PROPERTY_SIZE ? &results.size : &results.alpha) = numbers;
    }
    spg_bounds_note_values(&set->bounds, &results);
}

// One formula for both scales reads scaleX as `scale`, so that column is written last.
void spg_base_values_run_formulas(spg_world *world, spg_layer_data *layer,
                                  const spg_selection *selection,
                                  const spg_source *const *sources) {
    const bool alike = sources[PROPERTY_SCALE_X]->salt == sources[PROPERTY_SCALE_Y]->salt;
    world->timeline.has_formulas = true;
    spg_world_tell_values(world, layer);
    for (uint32_t i = 0; selection->count && i < BASE_COLUMN_COUNT; i++) {
        const bool swaps = alike && (i == PROPERTY_SCALE_X || i == PROPERTY_SCALE_Y);
        const uint32_t column = swaps ? PROPERTY_SCALE_X + PROPERTY_SCALE_Y - i : i;
        if (sources[column]->value.kind == SPG_VALUE_FORMULA) {
            run_formula(world, selection, column, sources[column]);
        }
    }
}

static void write_columns(spg_world *world, spg_layer_data *layer, const spg_selection *selection,
                          const spg_base_values *values) {
    spg_set *set = selection->set;
    const uint32_t given = spg_base_values_properties(values);
    if (!given) {
        return;
    }
    const spg_source *all[BASE_COLUMN_COUNT];
    bool has_formulas = false;
    for (uint32_t column = 0; selection->count && column < BASE_COLUMN_COUNT; column++) {
        const spg_source *source = all[column] = &values->sources[column];
        if (source->value.kind == SPG_VALUE_FORMULA) {
            has_formulas = true;
        } else if (source->value.kind && is_left_constant(selection, column, source)) {
            spg_selection first = *selection;
            uint32_t constant = 0;
            first.count = 1;
            first.numbers = NULL;
            spg_selection_write(&first, source, &constant);
            spg_set_fill(set, world->memory, column, constant);
        } else if (source->value.kind) {
            spg_selection_write(selection, source,
                                spg_words_edit(&set->columns[column].words, world->memory,
                                               selection->first, selection->count));
        }
    }
    if (has_formulas) {
        spg_base_values_run_formulas(world, layer, selection, all);
    }
    spg_base_values_note(world, set, values);
    spg_release(&world->timeline, selection, given);
    spg_from_values_invalidate(&world->timeline, set, selection->first, selection->count);
}

// Makes what is not an array the default of items added later, or fails and changes nothing.
static spg_status keep_defaults(spg_world *world, spg_layer_data *layer,
                                const spg_source *sources) {
    spg_source kept[BASE_COLUMN_COUNT] = {0};
    spg_status status = SPG_OK;
    for (uint32_t column = 0; column < BASE_COLUMN_COUNT; column++) {
        const uint32_t property = column < COLUMN_REMAINDER ? column : column - COLUMN_REMAINDER;
        if (sources[column].value.kind && !spg_value_holds_array(&sources[property].value)) {
            kept[column] = sources[column];
            status = spg_value_keep(&kept[column].value, world->memory) == SPG_OK
                         ? status
                         : SPG_ERROR_MEMORY;
        }
    }
    for (uint32_t column = 0; column < BASE_COLUMN_COUNT; column++) {
        spg_source *old = status == SPG_OK ? &layer->defaults[column] : &kept[column];
        if (kept[column].value.kind) {
            spg_value_drop(&old->value, world->memory);
            *old = kept[column];
        }
    }
    return status;
}

spg_status spg_base_values_assign(spg_world *world, const spg_resolved *resolved,
                                  const spg_values *values) {
    spg_layer_data *layer = resolved->layer;
    spg_base_values own;
    spg_base_values items;
    SPG_TRY(spg_base_values_read(world, resolved, values, true, &own));
    SPG_TRY(spg_base_values_read(world, resolved, values, false, &items));
    SPG_TRY(reserve(world, &resolved->own, &own));
    SPG_TRY(reserve(world, &resolved->items, &items));
    SPG_TRY(resolved->kind == SPG_TARGET_LAYER ? keep_defaults(world, layer, items.sources)
                                               : SPG_OK);
    write_columns(world, NULL, &resolved->own, &own);
    const uint32_t position = 1U << PROPERTY_X | 1U << PROPERTY_Y;
    world->pointer_placed |= resolved->kind == SPG_TARGET_POINTER && own.given & position;
    if (!layer) {
        return SPG_OK;
    }
    const bool moves = items.given & position;
    if (moves) {
        spg_data_view_forget(&world->timeline, layer, &resolved->items);
    }
    write_columns(world, layer, &resolved->items, &items);
    spg_bounds_note_values(&layer->items.bounds, values);
    if (moves) {
        spg_data_view_include(&world->timeline, layer, &resolved->items);
    }
    return SPG_OK;
}

spg_status spg_target_set(spg_stage *stage, spg_target target, const spg_values *values) {
    SPG_REQUIRE(stage, values);
    spg_resolved resolved;
    spg_world *world = spg_stage_open(stage);
    SPG_TRY(spg_target_resolve(world, target, &resolved));
    return spg_base_values_assign(world, &resolved, values);
}
