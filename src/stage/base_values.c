#include "stage/base_values.h"

#include "anim/formula_value.h"
#include "anim/keep.h"
#include "items/precision.h"
#include "stage/data_view.h"
#include "stage/prepare.h"
#include "stage/services.h"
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
static spg_feed remainder_of(const spg_set *set, const spg_feed *position, double side) {
    const bool needed = position->value ? spg_base_needs_remainder(set, position->value, side)
                                        : position->number != (float)position->number;
    return needed ? spg_feed_remainder(position) : (spg_feed){0};
}

spg_status spg_base_values_read(const spg_world *world, const spg_resolved *resolved,
                                const spg_values *values, bool own, spg_base_values *read) {
    const spg_selection *selection = own ? &resolved->own : &resolved->items;
    spg_error *error = &world->memory->error;
    spg_feed *feeds = read->feeds;
    bool has_ids = false;
    read->given = 0;
    read->stretches = values && (values->scale_x.kind || values->scale_y.kind);
    // From the last, so that scaleX and scaleY win over scale.
    for (uint32_t property = values ? SPG_PROPERTY_COUNT : 0; property-- > 0;) {
        const spg_value *value = spg_value_of(values, property);
        if (value->kind == SPG_VALUE_UNSET) {
            continue;
        }
        SPG_TRY(spg_target_check(resolved->kind, property, error));
        if (spg_target_owns(resolved->kind, property) != own) {
            continue;
        }
        const spg_property_info *info = spg_property_describe(property);
        spg_feed *feed = &feeds[info->first];
        if (spg_feed_open(feed, value, spg_property_rule(info, !own), selection->total, error) !=
                SPG_OK ||
            (property == SPG_FRAME && check_frame(resolved->layer, value, error) != SPG_OK)) {
            spg_error_prefix(error, "%s", info->name);
            return SPG_ERROR_INVALID;
        }
        if (feed->value) {
            feed->salt = spg_salt_of(value, selection->set->seed, info->salt);
            has_ids |= value->id != 0;
        }
        read->given |= 1U << info->first | 1U << info->last;
        if (info->last != info->first) {
            feeds[info->last] = *feed;
        } else if (info->first <= PROPERTY_Y) {
            read->given |= 1U << (COLUMN_REMAINDER + info->first);
            feeds[COLUMN_REMAINDER + info->first] =
                remainder_of(selection->set, feed, spg_world_side(world, info->first));
        }
    }
    return has_ids ? spg_ids_reserve_fixed(&selection->set->ids, world->memory, feeds,
                                           spg_base_values_properties(read))
                   : SPG_OK;
}

void spg_base_values_note(spg_world *world, spg_set *set, const spg_base_values *values) {
    set->bounds.stretched |= values->stretches;
    for (uint32_t left = values->given; left; left &= left - 1) {
        const uint32_t column = (uint32_t)__builtin_ctz(left);
        const spg_feed *feed = &values->feeds[column];
        const spg_value *value = feed->value;
        if (column <= PROPERTY_Y) {
            set->position_edits++;
            set->scattered |=
                value && (spg_value_is_range(value) || value->kind == SPG_VALUE_FORMULA);
        } else if (column < COLUMN_REMAINDER) {
            set->pipeline.features |= value && value->has_gaps ? FEATURE_GAPS : 0;
            spg_bounds_note_base(&set->bounds, column, feed);
        } else {
            set->has_remainders |= value || feed->word;
        }
        if (value) {
            spg_ids_note_fixed(&set->ids, world->memory, value);
        }
    }
}

// Whether a column is one word, the same for all items, after a feed is written to a selection.
static bool is_left_constant(const spg_selection *selection, uint32_t column,
                             const spg_feed *feed) {
    const spg_set *set = selection->set;
    if (selection->count == set->count && !selection->numbers) {
        return !feed->value || set->count <= 1;
    }
    return !feed->value && !set->columns[column].words.data &&
           feed->word == set->columns[column].constant;
}

static spg_status reserve(spg_world *world, const spg_selection *selection,
                          const spg_base_values *values) {
    const uint32_t given = spg_base_values_properties(values);
    for (uint32_t left = values->given; left; left &= left - 1) {
        const uint32_t column = (uint32_t)__builtin_ctz(left);
        if (!is_left_constant(selection, column, &values->feeds[column])) {
            SPG_TRY(spg_set_store(selection->set, world->memory, column));
        }
    }
    return given ? spg_release_reserve(&world->timeline, selection, given) : SPG_OK;
}

static void run_formula(spg_world *world, const spg_selection *selection, uint32_t column,
                        const spg_feed *feed) {
    spg_set *set = selection->set;
    spg_column *stored = &set->columns[column];
    SPG_ASSERT(stored->words.data || set->count == 1);
    uint32_t *words = stored->words.data ? spg_words_edit(&stored->words, world->memory,
                                                          selection->first, selection->count)
                                         : &stored->constant;
    spg_values_write(&world->timeline, selection, feed, SPG_READ_BASE, words);
    const bool is_color = column == PROPERTY_COLOR;
    const spg_value results = {SPG_VALUE_ARRAY, is_color ? SPG_ELEMENT_UINT32 : SPG_ELEMENT_FLOAT,
                               .count = selection->count, .data = words};
    spg_bounds_note_base(&set->bounds, column,
                         &(spg_feed){&results, is_color ? SPG_RULE_PACKED : SPG_RULE_NUMBER});
}

// One formula for both scales reads scaleX as `scale`, so that column is written last.
void spg_base_values_run_formulas(spg_world *world, spg_layer_data *layer,
                                  const spg_selection *selection, const spg_feed *const *feeds) {
    const spg_feed *across = feeds[PROPERTY_SCALE_X];
    const spg_feed *down = feeds[PROPERTY_SCALE_Y];
    const bool alike = across && down && across->salt == down->salt;
    world->timeline.has_formulas = true;
    spg_world_tell_values(world, layer);
    for (uint32_t i = 0; i < BASE_COLUMN_COUNT; i++) {
        const bool swaps = alike && (i == PROPERTY_SCALE_X || i == PROPERTY_SCALE_Y);
        const uint32_t column = swaps ? PROPERTY_SCALE_X + PROPERTY_SCALE_Y - i : i;
        if (feeds[column] && spg_feed_is(feeds[column], SPG_VALUE_FORMULA)) {
            run_formula(world, selection, column, feeds[column]);
        }
    }
}

static void write_columns(spg_world *world, spg_layer_data *layer, const spg_selection *selection,
                          const spg_base_values *values) {
    spg_set *set = selection->set;
    if (!values->given) {
        return;
    }
    const spg_feed *all[BASE_COLUMN_COUNT] = {0};
    bool has_formulas = false;
    for (uint32_t left = selection->count ? values->given : 0; left; left &= left - 1) {
        const uint32_t column = (uint32_t)__builtin_ctz(left);
        const spg_feed *feed = all[column] = &values->feeds[column];
        if (spg_feed_is(feed, SPG_VALUE_FORMULA)) {
            has_formulas = true;
        } else if (is_left_constant(selection, column, feed)) {
            spg_selection first = *selection;
            uint32_t constant = 0;
            first.count = 1;
            first.numbers = NULL;
            spg_selection_write(&first, feed, &constant);
            spg_set_fill(set, world->memory, column, constant);
        } else {
            spg_selection_write(selection, feed,
                                spg_words_edit(&set->columns[column].words, world->memory,
                                               selection->first, selection->count));
        }
    }
    if (has_formulas) {
        spg_base_values_run_formulas(world, layer, selection, all);
    }
    spg_base_values_note(world, set, values);
    spg_release(&world->timeline, selection, spg_base_values_properties(values));
    spg_from_values_invalidate(&world->timeline, set, selection->first, selection->count);
}

// Makes what is not an array the default of items added later, or fails and changes nothing.
static spg_status keep_defaults(spg_world *world, spg_layer_data *layer,
                                const spg_base_values *values) {
    spg_feed defaults[BASE_COLUMN_COUNT];
    bool changed = false;
    memcpy(defaults, layer->defaults, sizeof defaults);
    for (uint32_t left = values->given; left; left &= left - 1) {
        const uint32_t column = (uint32_t)__builtin_ctz(left);
        const spg_value *value = values->feeds[column % COLUMN_REMAINDER].value;
        if (!value || !spg_value_holds_array(value)) {
            changed |= value || defaults[column].value;
            defaults[column] = values->feeds[column];
        }
    }
    if (changed) {
        void *block = NULL;
        SPG_TRY(spg_feeds_keep(defaults, BASE_COLUMN_COUNT, world->memory, &block));
        spg_memory_free(world->memory, layer->default_values);
        layer->default_values = block;
    }
    memcpy(layer->defaults, defaults, sizeof defaults);
    return SPG_OK;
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
    SPG_TRY(resolved->kind == SPG_TARGET_LAYER ? keep_defaults(world, layer, &items) : SPG_OK);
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

bool spg_value_reads(const spg_value *value, spg_property property) {
    if (value->kind != SPG_VALUE_FORMULA) {
        return false;
    }
    const spg_formula *formula = value->data;
    const spg_feed feed = {value, formula->colors ? SPG_RULE_COLOR : SPG_RULE_NUMBER};
    spg_formula_builder builder;
    spg_vocabulary vocabulary;
    spg_error unused;
    return spg_formula_value_build(&builder, &vocabulary, &feed, &unused) == SPG_OK &&
           builder.program.inputs >> spg_property_describe(property)->first & 1;
}
