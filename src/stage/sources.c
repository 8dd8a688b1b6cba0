#include "stage/sources.h"

#include "stage/emitters.h"
#include "tracks/instance.h"

// Whether the source is among the items that the new track is for.
static bool is_among(const spg_world *world, spg_birthplaces *table, const spg_resolved *target) {
    if (spg_emitters_layer(world, table) != target->layer) {
        return false;
    }
    const spg_selection *items = &target->items;
    bool found = table->source.kind == SPG_TARGET_LAYER;
    for (uint32_t i = 0; !found && i < table->emitter_count; i++) {
        const uint32_t index = spg_set_find(items->set, table->emitters[i].number);
        spg_row row = spg_selection_begin(items);
        found = index - items->first < items->count && spg_selection_step(items, index, &row);
    }
    return found;
}

// NOLINTNEXTLINE(misc-no-recursion): it stops at SPG_MAX_SOURCE_CHAIN
static spg_status check_chain(const spg_world *world, spg_birthplaces *table,
                              const spg_resolved *target, uint32_t length) {
    spg_error *error = &world->memory->error;
    if (is_among(world, table, target)) {
        return SPG_INVALID(error, "source: the items would follow themselves%s",
                           length > 1 ? ", through the source of their source" : "");
    }
    if (length > SPG_MAX_SOURCE_CHAIN) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT,
                        "source: is past the limit of %u sources that follow each other",
                        SPG_MAX_SOURCE_CHAIN);
    }
    spg_leader_walk walk = {0};
    for (spg_birthplaces *leader = NULL;
         (leader = spg_emitters_next_leader(world, table, &walk));) {
        SPG_TRY(check_chain(world, leader, target, length + 1));
    }
    return SPG_OK;
}

static spg_status check_source(spg_world *world, const spg_track_source *source) {
    spg_error *error = &world->memory->error;
    const spg_target_kind kind = source->target.kind;
    spg_resolved resolved;
    if (source->layer ? kind != SPG_TARGET_NONE
                      : kind != SPG_TARGET_POINTER && (unsigned)kind > SPG_TARGET_LAYER) {
        return SPG_INVALID(error, "source: expected one of items, a layer or the pointer");
    }
    if (!(fabs(source->inherit) < 1e9)) {
        return SPG_INVALID(error, "inherit: is not finite");
    }
    if (!(source->full_speed >= 0 && source->full_speed < 1e15)) {
        return SPG_INVALID(error, "fullSpeed: is not a finite number of 0 or more");
    }
    const spg_status status = kind ? spg_target_resolve(world, source->target, &resolved) : SPG_OK;
    if (status != SPG_OK) {
        spg_error_prefix(error, "source: ");
    }
    return status;
}

// Items and the pointer keep their lanes for good. A layer's are listed by each update.
static spg_status list_emitters(spg_world *world, spg_birthplaces *table, spg_target source) {
    const uint32_t count =
        source.kind == SPG_TARGET_ITEMS ? source.items.count : source.kind == SPG_TARGET_POINTER;
    SPG_TRY(
        spg_memory_reserve(world->memory, (void *)&table->emitters, count, sizeof(spg_emitter)));
    for (uint32_t i = 0; i < count; i++) {
        table->emitters[i] =
            (spg_emitter){source.numbers ? source.numbers[i] : source.items.first + i,
                          .old_lane = i, .shown = {NAN}};
    }
    table->emitter_count = count;
    return SPG_OK;
}

spg_status spg_source_open(spg_world *world, const spg_track_source *source,
                           const spg_resolved *target, spg_birthplaces **table) {
    spg_memory *memory = world->memory;
    spg_records *records = &world->timeline.records;
    SPG_TRY(check_source(world, source));
    SPG_TRY(spg_memory_reserve(memory, (void *)&world->birthplaces, world->birthplace_count + 1,
                               sizeof(void *)));
    spg_birthplaces *made = *table = spg_memory_take(memory, 1, sizeof *made);
    if (!made) {
        return SPG_ERROR_MEMORY;
    }
    world->birthplaces[world->birthplace_count++] = made;
    made->follower = target->layer;
    made->source = (spg_target){source->layer ? SPG_TARGET_LAYER : source->target.kind};
    made->source.items = source->layer ? made->source.items : source->target.items;
    made->name = source->layer ? spg_memory_copy_text(memory, source->layer) : NULL;
    made->thins = source->full_speed > 0;
    made->last_birth = INT64_MIN;
    if (source->layer && !made->name) {
        return SPG_ERROR_MEMORY;
    }
    SPG_TRY(list_emitters(world, made, source->target));
    SPG_TRY(check_chain(world, made, target, 1));
    const spg_selection *items = &target->items;
    const spg_birthplaces_record record = {
        .first_number = items->count ? (uint32_t)spg_set_number(items->set, items->first)
                                     : (uint32_t)items->set->next_number,
        .inherit = (float)source->inherit,
        .full_speed = (float)source->full_speed,
        .place = world->birthplace_count - 1};
    SPG_TRY(spg_records_take(records, SPG_TEXELS_OF(record), &made->header));
    memcpy(spg_records_edit(records, made->header, SPG_TEXELS_OF(record)), &record, sizeof record);
    return SPG_OK;
}

void spg_source_attach(spg_world *world, spg_birthplaces *table, uint32_t index) {
    spg_instance *instance = spg_instance_at(&world->timeline, index);
    instance->has_source = true;
    table->instance = (spg_handle){index, instance->generation};
    table->endless = instance->endless;
    table->seen = spg_emitters_now(world, table);
    table->laps = spg_composition_at(&world->timeline, instance->composition)->clock.laps;
    for (uint32_t i = 0; i < table->emitter_count; i++) {
        table->emitters[i].moved = table->seen;
        table->emitters[i].moved_before = -INFINITY;
    }
    world->timeline.reads_pointer |= table->source.kind == SPG_TARGET_POINTER;
}
