// Checks the invariants of a whole stage. It takes time in proportion to the items times their
// tracks, so only tests and fuzzers call it.
#include "stage/birthplace_table.h"
#include "tracks/columns.h"
#include "tracks/slots.h"
#include "tracks/watcher.h"

// Returns the text of a condition that does not hold from the enclosing function.
#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return #condition;                                                                     \
        }                                                                                          \
    } while (0)

#define CHECK_ALL(call)                                                                            \
    do {                                                                                           \
        const char *const fault = (call);                                                          \
        if (fault) {                                                                               \
            return fault;                                                                          \
        }                                                                                          \
    } while (0)

static const char *check_items(const spg_set *set) {
    uint32_t live = 0;
    for (uint32_t item = 0; item < set->count; item++) {
        CHECK(item != set->cursor || set->cursor_rank == live);
        live += spg_set_has(set, item);
        CHECK(item == 0 || spg_set_number(set, item - 1) < spg_set_number(set, item));
        if (set->columns[COLUMN_ORDER].words.data) {
            const uint32_t turn = spg_set_word(set, SPG_COLUMN_TURN, item);
            CHECK(turn < set->turn_count && spg_set_word(set, COLUMN_ORDER, turn) == item);
        }
        CHECK(set->has_remainders || !(spg_set_word(set, COLUMN_REMAINDER, item) |
                                       spg_set_word(set, COLUMN_REMAINDER + 1, item)));
    }
    CHECK(live == set->live);
    CHECK(set->cursor <= set->count && spg_set_turn_count(set) <= set->capacity);
    for (uint32_t column = 0; column < SPG_COLUMN_TOTAL; column++) {
        const spg_words *words = &set->columns[column].words;
        CHECK(!words->data || words->capacity >= set->capacity);
    }
    return NULL;
}

// An item's tracks are all on its set, cover it, and lie in the order of their creation.
static const char *check_tracks_of(const spg_timeline *timeline, const spg_set *set,
                                   uint32_t item) {
    uint32_t count = 0;
    for (uint32_t index = 0; (index = spg_set_track(set, item, count)); count++) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        CHECK(instance->generation && instance->set == set);
        CHECK(item - instance->first < instance->count);
        for (uint32_t other = instance->chains[SPG_CHAIN_SET].next,
                      before = count ? spg_set_track(set, item, count - 1) : 0;
             before && other != before;
             other = spg_instance_at(timeline, other)->chains[SPG_CHAIN_SET].next) {
            CHECK(other && "the track before it on the item is older");
        }
    }
    CHECK(count <= 1 || set->pipeline.features & FEATURE_SEVERAL);
    CHECK(count <= SPG_MAX_ITEM_QUEUE);
    return NULL;
}

static const char *check_slots(const spg_timeline *timeline, const spg_set *set) {
    CHECK(set->shared.count <= SPG_MAX_SHARED_TRACKS);
    for (uint32_t slot = 0; slot < set->slot_count; slot++) {
        uint32_t used = 0;
        for (uint32_t item = 0; item < set->capacity; item++) {
            const bool filled = set->slots[slot].tracks.data[item];
            CHECK(!filled || (item < set->count && spg_set_has(set, item)));
            CHECK(!filled || slot == 0 || set->slots[slot - 1].tracks.data[item]);
            used += filled;
        }
        CHECK(used == set->slots[slot].used);
    }
    for (uint32_t item = 0; item < set->count; item++) {
        CHECK_ALL(spg_set_has(set, item) ? check_tracks_of(timeline, set, item) : NULL);
    }
    return NULL;
}

static const char *check_instance(const spg_timeline *timeline, uint32_t index) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    const spg_set *set = instance->set;
    const spg_track_record *record = spg_instance_record(timeline, index);
    uint32_t users = 0;
    CHECK(instance->first + instance->count <= set->count);
    for (uint32_t item = instance->first; item < instance->first + instance->count; item++) {
        users += spg_slots_hold(set, item, index);
    }
    CHECK(users == instance->users);
    CHECK(!instance->unused && !instance->visited);
    CHECK(instance->applies_to_new_items == spg_list_holds(&set->for_new_items, index));
    CHECK(!instance->applies_to_new_items || (instance->recipe && instance->count == set->count));
    CHECK(!instance->columns || instance->count <= instance->stride);
    CHECK(spg_records_users(&timeline->records, instance->motion) > 0);
    CHECK(record->motion == instance->motion);
    CHECK(record->state == (instance->composition << TRACK_CLOCK_SHIFT | instance->state));
    CHECK(!instance->columns || (record->first_row == spg_instance_address(instance, 0, 0) &&
                                 record->stride == instance->stride));
    CHECK(!(instance->properties & ~set->pipeline.animated));
    CHECK(instance->has_formula == (instance->mode == SPG_MODE_FORMULA));
    CHECK(!(instance->state & TRACK_HAS_TAKEN) || instance->state & TRACK_TAKES_OVER);
    CHECK(!(instance->state & TRACK_CANCELLED) ||
          (instance->state & TRACK_HAS_RELEASED && !instance->composition));
    CHECK(spg_instance_at(timeline, instance->head)->generation);
    CHECK(!spg_instance_will_take_over(instance) || instance->last_start == -INFINITY ||
          spg_instance_at(timeline, instance->head)->watcher);
    return NULL;
}

// Adds the set's instances to `total`.
static const char *check_set(const spg_timeline *timeline, const spg_set *set, uint32_t *total) {
    uint32_t following_edits = 0;
    uint32_t fresh_tracks = 0;
    uint32_t formula_tracks = 0;
    for (uint32_t i = 0; i < set->formula_count; i++) {
        CHECK(set->formulas[i].tracks > 0);
        formula_tracks += set->formulas[i].tracks;
    }
    CHECK_ALL(check_items(set));
    CHECK_ALL(check_slots(timeline, set));
    for (uint32_t index = set->first_instance, previous = 0; index; (*total)++) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        CHECK(instance->set == set && instance->chains[SPG_CHAIN_SET].previous == previous);
        CHECK_ALL(check_instance(timeline, index));
        following_edits += spg_instance_follows_edits(instance);
        fresh_tracks += instance->has_fresh_ids;
        formula_tracks -= instance->has_formula;
        previous = index;
        index = instance->chains[SPG_CHAIN_SET].next;
    }
    CHECK(formula_tracks == 0);
    CHECK(following_edits == set->following_edits && fresh_tracks == set->ids.fresh_tracks);
    CHECK(set->stale.first >= set->stale.end ||
          (set->stale.end <= set->count && (timeline->sets_stale || set->is_variable)));
    return NULL;
}

static const char *check_composition(const spg_timeline *timeline,
                                     const spg_composition_data *composition, uint32_t *total) {
    uint32_t endless = 0;
    double cover = 0;
    for (uint32_t index = composition->first_instance; index; (*total)++) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        CHECK(instance->set && instance->composition == composition->index);
        endless += instance->endless;
        cover = SPG_MAX(cover, instance->cover);
        index = instance->chains[SPG_CHAIN_COMPOSITION].next;
    }
    CHECK(endless == composition->endless);
    CHECK(composition->length_stale ? timeline->lengths_stale && cover <= composition->cover
                                    : cover == composition->cover);
    CHECK(!composition->watcher ||
          (spg_watcher_at(timeline, composition->watcher)->on_composition &&
           spg_watcher_at(timeline, composition->watcher)->subject == composition->index));
    spg_clock followed = composition->clock;
    spg_clock_follow(&followed, spg_composition_parent_clock(timeline, composition));
    CHECK(timeline->cycles_stale || followed.local == composition->clock.local ||
          isnan(followed.local));
    return NULL;
}

// Adds the compositions' instances to `total`.
static const char *check_compositions(const spg_timeline *timeline, uint32_t *total) {
    uint32_t left = 1;
    for (uint32_t index = 1; index < timeline->compositions.count; index++) {
        left += spg_composition_at(timeline, index)->generation != 0;
    }
    for (spg_family all = {0}; spg_family_next(timeline, &all); left--) {
        const spg_composition_data *parent = all.member;
        CHECK(left && spg_composition_at(timeline, parent->index) == parent);
        CHECK_ALL(check_composition(timeline, parent, total));
        for (uint32_t index = parent->first_child, previous = 0; index;) {
            const spg_composition_data *child = spg_composition_at(timeline, index);
            CHECK(child->generation && child->parent == parent->index);
            CHECK(child->depth == parent->depth + 1 && child->previous == previous);
            previous = index;
            index = child->next;
        }
    }
    CHECK(left == 0);
    return NULL;
}

static const char *check_watchers(const spg_timeline *timeline, bool dispatching) {
    for (uint32_t i = 0; i < timeline->watcher_count; i++) {
        const spg_watcher *watcher = &timeline->watchers[i];
        CHECK(!watcher->pending || dispatching ||
              (i >= timeline->due_first && i < timeline->due_end));
        if (!watcher->gone && watcher->on_composition) {
            CHECK(spg_composition_at(timeline, watcher->subject)->watcher == i + 1);
        } else if (!watcher->gone) {
            const spg_instance *head = spg_instance_at(timeline, watcher->subject);
            CHECK(head->generation && head->watcher == i + 1);
        }
    }
    return NULL;
}

// The layers of an effect never change, and each copy has one life.
static const char *check_effect(const spg_timeline *timeline, const spg_layer_data *layer) {
    const spg_set *set = &layer->items;
    CHECK(set->in_effect == (layer->part.of != NULL) && (set->in_effect || !set->variant_shift));
    CHECK(!set->in_effect || (set->live == set->count && spg_set_slots_in_use(set) == 0));
    CHECK(spg_part_size(layer) << set->variant_shift == set->count);
    CHECK(layer->part.count <= layer->part.capacity && !set->columns[COLUMN_PLAYS].words.data);
    for (uint32_t item = 0; layer->effect && item < set->count; item++) {
        uint32_t lives = 0;
        for (uint32_t position = 0, index = 0; (index = spg_set_track(set, item, position));
             position++) {
            lives += spg_instance_at(timeline, index)->plays_copies;
        }
        CHECK(lives <= 1);
    }
    for (uint32_t i = 0; layer->effect && i < layer->effect->layer_count; i++) {
        CHECK(layer->effect->built && layer->effect->layers[i]->part.of == layer);
    }
    return NULL;
}

// Tables whose tracks have ended wait for the next update.
static const char *check_birthplaces(const spg_world *world) {
    for (uint32_t i = 0; i < world->birthplace_count; i++) {
        const spg_birthplaces *table = world->birthplaces[i];
        const spg_instance *instance = spg_pool_find(&world->timeline.instances, table->instance);
        if (instance && instance->set) {
            CHECK(instance->has_source && instance->set == &table->follower->items);
            CHECK(table->end - table->first <= table->row_count);
            CHECK(!(table->row_count & (table->row_count - 1)));
            CHECK(!table->usable || table->emitter_count < table->row_texels);
        }
    }
    return NULL;
}

const char *spg_stage_validate(const spg_stage *stage) {
    const spg_world *world = stage->world;
    const spg_timeline *timeline = &world->timeline;
    uint32_t on_sets = 0;
    uint32_t in_compositions = 0;
    uint32_t in_pool = 0;
    uint32_t layers_left = world->layer_count;
    for (uint32_t i = 1; i < world->layers.count; i++) {
        const spg_owned *entry = spg_pool_at(&world->layers, i);
        const spg_layer_data *layer = entry->object;
        if (!entry->generation) {
            continue;
        }
        layers_left += (layer->effect ? layer->effect->layer_count : 0) - 1;
        CHECK(layer->id.index == i && layer->id.generation == entry->generation);
        CHECK_ALL(check_effect(timeline, layer));
        CHECK(!layer->image || spg_pool_find(&world->images, layer->image->id));
        CHECK_ALL(check_set(timeline, &layer->items, &on_sets));
        CHECK_ALL(check_set(timeline, &layer->whole, &on_sets));
    }
    CHECK(layers_left == 0);
    for (uint32_t i = 0; i < world->layer_count; i++) {
        CHECK(spg_pool_find(&world->layers, world->stack[i]->id) && !world->stack[i]->part.of);
    }
    CHECK_ALL(check_set(timeline, &world->camera, &on_sets));
    CHECK_ALL(check_set(timeline, &world->pointer, &on_sets));
    for (uint32_t i = 0; i < world->variables.count; i++) {
        CHECK(spg_variables_set_at(&world->variables, i)->first_instance);
        CHECK_ALL(check_set(timeline, spg_variables_set_at(&world->variables, i), &on_sets));
    }
    CHECK_ALL(check_compositions(timeline, &in_compositions));
    for (uint32_t index = 1; index < timeline->instances.count; index++) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        in_pool += instance->generation && instance->set;
        in_compositions += instance->generation && instance->set && instance->set->in_effect;
    }
    CHECK(on_sets == in_pool && in_compositions == in_pool);
    CHECK_ALL(check_birthplaces(world));
    return check_watchers(timeline, stage->dispatching);
}
