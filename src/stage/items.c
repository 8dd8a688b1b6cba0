#include "stage/items.h"

#include "anim/formula_value.h"
#include "stage/base_values.h"
#include "stage/data_view.h"
#include "stage/links.h"
#include "stage/prepare.h"
#include "tracks/columns.h"
#include "tracks/composition.h"
#include "tracks/from_values.h"
#include "tracks/lifecycle.h"
#include "tracks/release.h"
#include "tracks/slots.h"

bool spg_values_length(const spg_values *values, uint32_t *length) {
    for (uint32_t property = 0; values && property < SPG_PROPERTY_COUNT; property++) {
        const spg_value *value = spg_value_of(values, property);
        if (spg_value_holds_array(value) && spg_property_is_of_items((spg_property)property)) {
            *length = spg_value_find_array(value)->count;
            return true;
        }
    }
    return false;
}

typedef struct addition {
    spg_base_values values;
    const spg_feed *feeds[BASE_COLUMN_COUNT];
    uint32_t written; // a bit for each column, but those that stay the one word that they are
} addition;

// The items that a layer is made with have always been there, and so have all that need no birth.
static uint32_t birth_in(const spg_world *world, const spg_layer_data *layer) {
    const double ticks = spg_composition_now(&world->timeline, 0) * SPG_TICKS_PER_MS;
    return layer->items.hindsight > 0 && layer->id.generation && ticks > 0
               ? (uint32_t)(uint64_t)ceil(ticks / (1 << BIRTH_SHIFT))
               : 0;
}

// After this, adding cannot fail.
static spg_status prepare_add(spg_world *world, spg_layer_data *layer, uint32_t count,
                              const spg_values *values, addition *add) {
    spg_set *set = &layer->items;
    const spg_resolved target = {
        SPG_TARGET_ITEMS, layer, {set, set->count, count, count >> set->variant_shift}};
    SPG_TRY(spg_base_values_read(world, &target, values, false, &add->values));
    SPG_TRY(spg_set_reserve(set, world->memory, count));
    if (birth_in(world, layer)) {
        SPG_TRY(spg_set_store(set, world->memory, COLUMN_BIRTH));
    }
    add->written = 0;
    for (uint32_t i = 0; i < BASE_COLUMN_COUNT; i++) {
        const spg_feed *feed = add->feeds[i] =
            add->values.given >> i & 1 ? &add->values.feeds[i] : &layer->defaults[i];
        const spg_column *column = &set->columns[i];
        if (column->words.data || feed->value || feed->word != column->constant) {
            add->written |= 1U << i;
            if (!column->words.data && (feed->value || set->count)) {
                SPG_TRY(spg_set_store(set, world->memory, i));
            }
        }
    }
    SPG_TRY(spg_release_reserve(&world->timeline, &(spg_selection){set},
                                spg_base_values_properties(&add->values)));
    return spg_instances_reserve_items(&world->timeline, set, count);
}

static void commit_add(spg_world *world, spg_layer_data *layer, uint32_t count,
                       const addition *add) {
    spg_set *set = &layer->items;
    spg_selection added = spg_set_append(set, world->memory, count);
    added.total >>= set->variant_shift;
    bool has_formulas = false;
    for (uint32_t left = add->written; left; left &= left - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(left);
        spg_column *column = &set->columns[i];
        const spg_feed *feed = add->feeds[i];
        if (!column->words.data) {
            column->constant = feed->word;
            continue;
        }
        // A formula finds the value that the item would have had without it.
        spg_feed plain;
        if (spg_feed_is(feed, SPG_VALUE_FORMULA)) {
            plain = spg_feed_is(&layer->defaults[i], SPG_VALUE_FORMULA) ? spg_column_default(i)
                                                                        : layer->defaults[i];
            feed = &plain;
            has_formulas = true;
        }
        spg_selection_write(&added, feed,
                            spg_words_edit(&column->words, world->memory, added.first, count));
    }
    if (has_formulas) {
        spg_base_values_run_formulas(world, layer, &added, add->feeds);
    }
    set->gained_items = true;
    world->timeline.sets_stale |= set->formula_count > 0;
    spg_words *births = &set->columns[COLUMN_BIRTH].words;
    if (births->data) {
        spg_fill_words(spg_words_edit(births, world->memory, added.first, count), count,
                       birth_in(world, layer), 0);
    }
    spg_base_values_note(world, set, &add->values);
    if (set->for_new_items.count) {
        spg_world_tell_values(world, layer);
    }
    spg_instances_adopt(&world->timeline, &added);
    spg_release(&world->timeline, &added, spg_base_values_properties(&add->values));
    if (set->pipeline.features & FEATURE_RELEASE) {
        spg_from_values_invalidate(&world->timeline, set, added.first, count);
    }
    spg_data_view_include(&world->timeline, layer, &added);
}

spg_status spg_items_add(spg_world *world, spg_layer_data *layer, uint32_t count,
                         const spg_values *values, spg_items *items) {
    const uint64_t first = layer->items.next_number;
    addition add;
    SPG_TRY(prepare_add(world, layer, count, values, &add));
    if (count) {
        commit_add(world, layer, count, &add);
    }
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
    for (uint32_t index = set->first_instance; index;) {
        spg_columns_compact(&world->timeline, index);
        index = spg_instance_at(&world->timeline, index)->chains[SPG_CHAIN_SET].next;
    }
    spg_layer_data *layer = spg_layer_of_items(set);
    spg_links_compact(world, set, &layer->links);
    spg_set_finish_compaction(set, world->memory);
}

// Items are removed one by one, and what that leaves is cleared up once. The dead column is stored.
typedef struct removal {
    spg_world *world;
    spg_set *set;
    uint32_t count;  // so far
    uint32_t unused; // instances that have lost their last item
} removal;

static void remove_item(removal *r, uint32_t item) {
    spg_set *set = r->set;
    if (spg_set_has(set, item)) {
        *spg_words_edit(&set->columns[COLUMN_DEAD].words, r->world->memory, item, 1) = 1;
        set->live--;
        set->cursor_rank -= item < set->cursor;
        spg_slots_vacate(&r->world->timeline, set, item, &r->unused);
        r->count++;
    }
}

static void finish_removal(removal *r) {
    r->world->changed = true;
    r->set->lost_items = true;
    r->world->timeline.sets_stale |= r->set->formula_count > 0;
    spg_slots_lose_items(&r->world->timeline, r->set, r->count, &r->unused);
    spg_instances_end_unused(&r->world->timeline, r->unused);
    compact(r->world, r->set);
}

spg_status spg_items_remove(spg_stage *stage, spg_target target) {
    SPG_REQUIRE(stage, target.kind == SPG_TARGET_ITEMS || target.kind == SPG_TARGET_LAYER);
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    const spg_selection *items = &resolved.items;
    SPG_TRY(spg_set_store(items->set, stage->memory, COLUMN_DEAD));
    spg_data_view_forget(&stage->world->timeline, resolved.layer, items);
    removal r = {stage->world, items->set};
    spg_row row = spg_selection_begin(items);
    for (uint32_t item = items->first; item < items->first + items->count; item++) {
        if (spg_selection_step(items, item, &row)) {
            remove_item(&r, item);
        }
    }
    finish_removal(&r);
    return SPG_OK;
}

static uint32_t count_transient(const spg_timeline *timeline, const spg_set *set, uint32_t item) {
    uint32_t found = 0;
    for (uint32_t position = 0, index = 0; (index = spg_set_track(set, item, position));
         position++) {
        found += spg_instance_at(timeline, index)->transient;
    }
    return found;
}

void spg_items_end_transient(spg_world *world, uint32_t index) {
    const spg_instance *instance = spg_instance_at(&world->timeline, index);
    removal r = {world, instance->set};
    for (uint32_t item = instance->first; item < instance->first + instance->count; item++) {
        if (spg_slots_hold(r.set, item, index) &&
            (instance->insists || count_transient(&world->timeline, r.set, item) == 1)) {
            remove_item(&r, item);
        }
    }
    if (!instance->unused) {
        spg_instance_end(&world->timeline, index);
    }
    finish_removal(&r);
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
        removal r = {world, set};
        for (uint32_t item = set->count; set->live > count;) {
            remove_item(&r, --item);
        }
        finish_removal(&r);
        spg_data_view_invalidate(&world->timeline, set);
    }
}

spg_status spg_items_bring_to_front(spg_stage *stage, spg_items items) {
    return spg_target_bring_to_front(stage, spg_target_items(items));
}

spg_status spg_target_bring_to_front(spg_stage *stage, spg_target target) {
    SPG_REQUIRE(stage, target.kind == SPG_TARGET_ITEMS);
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    return spg_selection_bring_to_front(&resolved.items, stage->memory);
}

spg_items spg_items_at(spg_items items, uint32_t index) {
    return index < items.count ? (spg_items){items.layer, items.first + index, 1} : (spg_items){0};
}
