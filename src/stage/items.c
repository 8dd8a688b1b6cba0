#include "stage/items.h"

#include "stage/group.h"
#include "stage/slots.h"
#include "stage/table.h"
#include "stage/target.h"

bool spg_values_length(const spg_values *values, uint32_t *length) {
    for (uint32_t property = 0; values && property <= SPG_SCALE; property++) {
        const spg_value *value = spg_values_member((spg_values *)values, (spg_property)property);
        if (value->kind == SPG_VALUE_ARRAY) {
            *length = value->count;
            return true;
        }
    }
    return false;
}

typedef struct addition {
    spg_source given[PROPERTY_COUNT];
    const spg_source *sources[PROPERTY_COUNT];
} addition;

// After this, adding cannot fail.
static spg_status prepare_add(spg_world *world, spg_layer_data *layer, uint32_t count,
                              const spg_values *values, addition *add) {
    spg_set *set = &layer->items;
    const spg_resolved target = {SPG_TARGET_ITEMS, layer, {set, set->count, count, count}};
    SPG_TRY(spg_target_read(&target, values, false, add->given, &world->memory->error));
    SPG_TRY(spg_set_reserve(set, world->memory, count));
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        const spg_source *source = add->sources[property] =
            add->given[property].value.kind ? &add->given[property] : &layer->defaults[property];
        const spg_column *column = &set->columns[property];
        if (!column->words.data &&
            (spg_value_varies(&source->value) ||
             (set->count && spg_source_word(source, NULL) != column->constant))) {
            SPG_TRY(spg_set_store(set, world->memory, property));
        }
    }
    return spg_slots_reserve_items(world, set, count);
}

static void commit_add(spg_world *world, spg_set *set, uint32_t count, const addition *add) {
    const spg_selection added = spg_set_append(set, world->memory, count);
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        spg_column *column = &set->columns[property];
        if (column->words.data) {
            spg_selection_write(&added, add->sources[property],
                                spg_words_edit(&column->words, world->memory, added.first, count));
        } else if (added.first == 0) {
            column->constant = spg_source_word(add->sources[property], NULL);
        }
    }
    spg_slots_adopt(world, &added);
}

spg_status spg_items_add(spg_world *world, spg_layer_data *layer, uint32_t count,
                         const spg_values *values, spg_items *items) {
    const uint64_t first = layer->items.next_number;
    addition add;
    spg_groups_follow(world);
    SPG_TRY(prepare_add(world, layer, count, values, &add));
    if (count) {
        commit_add(world, &layer->items, count, &add);
    }
    spg_bounds_note_values(&layer->items.bounds, values);
    if (items) {
        *items = (spg_items){{layer->id}, first, count};
    }
    return SPG_OK;
}

// Gaps are closed once they are a fifth of the set, which spreads the cost thinly over removals.
static void compact(spg_world *world, spg_set *set) {
    const uint32_t gaps = set->count - set->live;
    if (gaps == 0 || (set->live && gaps < 64 + set->live / 4) ||
        spg_set_begin_compaction(set, world->memory) != SPG_OK) {
        return;
    }
    for (uint32_t index = set->first_part; index;) {
        spg_table_compact(world, index);
        index = spg_part_at(world, index)->links[SPG_LINK_SET].next;
    }
    spg_set_finish_compaction(set, world->memory);
}

static void remove_item(spg_world *world, spg_set *set, uint32_t item) {
    if (spg_set_has(set, item)) {
        *spg_words_edit(&set->columns[COLUMN_DEAD].words, world->memory, item, 1) = 1;
        set->live--;
        set->cursor_rank -= item < set->cursor;
        spg_slots_vacate(world, set, item);
    }
}

static void finish_removal(spg_world *world, spg_set *set, uint32_t live_before) {
    spg_slots_lose_items(world, set, live_before - set->live);
    compact(world, set);
}

spg_status spg_items_remove(spg_stage *stage, spg_target target) {
    SPG_REQUIRE(stage, target.kind == SPG_TARGET_ITEMS || target.kind == SPG_TARGET_LAYER);
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    const spg_selection *items = &resolved.items;
    SPG_TRY(spg_set_store(items->set, stage->memory, COLUMN_DEAD));
    const uint32_t live = items->set->live;
    for (uint32_t item = items->first; item < items->first + items->count; item++) {
        remove_item(stage->world, items->set, item);
    }
    finish_removal(stage->world, items->set, live);
    return SPG_OK;
}

static uint32_t count_transient(const spg_world *world, const uint32_t *parts, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        found += spg_part_at(world, parts[i])->transient;
    }
    return found;
}

void spg_items_end_transient(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    spg_set *set = part->set;
    const uint32_t live = set->live;
    const uint32_t shared = count_transient(world, set->shared.parts, set->shared.count);
    uint32_t parts[SPG_MAX_ITEM_TRACKS];
    part->standing = true; // so that it outlasts its last item
    for (uint32_t item = part->first; item < part->first + part->count; item++) {
        if (spg_slots_hold(set, item, index) &&
            shared + count_transient(world, parts, spg_slots_read(set, item, parts)) == 1) {
            remove_item(world, set, item);
        }
    }
    spg_part_end(world, index);
    finish_removal(world, set, live);
}

static uint32_t count_for(const spg_layer_data *layer, double area) {
    const double count = floor(layer->density * area / 1e6 + 0.5);
    return layer->density > 0 ? (uint32_t)SPG_MIN(count, UINT32_MAX) : layer->items.live;
}

spg_status spg_items_reserve_density(spg_world *world, spg_layer_data *layer, double area) {
    const uint32_t count = count_for(layer, area);
    addition add;
    if (count < layer->items.live) {
        return spg_set_store(&layer->items, world->memory, COLUMN_DEAD);
    }
    return count > layer->items.live
               ? prepare_add(world, layer, count - layer->items.live, NULL, &add)
               : SPG_OK;
}

void spg_items_keep_density(spg_world *world, spg_layer_data *layer, double area) {
    spg_set *set = &layer->items;
    const uint32_t count = count_for(layer, area);
    const uint32_t live = set->live;
    if (count > live) {
        (void)spg_items_add(world, layer, count - live, NULL, NULL); // it has been prepared
    } else if (count < live) {
        for (uint32_t item = set->count; set->live > count;) {
            remove_item(world, set, --item);
        }
        finish_removal(world, set, live);
    }
}

spg_status spg_items_bring_to_front(spg_stage *stage, spg_items items) {
    SPG_REQUIRE(stage, true);
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, spg_target_items(items), &resolved));
    return spg_set_bring_to_front(&resolved.items, stage->memory);
}

spg_items spg_items_at(spg_items items, uint32_t index) {
    return index < items.count ? (spg_items){items.layer, items.first + index, 1} : (spg_items){0};
}
