// The public calls on tracks.
#include "image/flipbook.h"
#include "stage/cancel.h"
#include "stage/group.h"
#include "stage/part.h"
#include "stage/target.h"
#include "stage/variable.h"
#include "stage/watch.h"

enum {
    DEFAULT_TO_DURATION = 300
};

// A track while it is being made: its parts are prepared one by one, then committed together.
typedef struct making {
    spg_world *world;
    spg_error *error;
    const spg_track_desc *desc;
    const spg_channel *flipbook;
    double now, natural;
    uint32_t head, tail;
} making;

static const char *name_of(const spg_channel *channel, bool on_variables) {
    const char *name = on_variables ? channel->name : spg_property_name(channel->property);
    return name ? name : "value";
}

static const char *field_of(const spg_channel *channel) {
    return channel->to.kind == SPG_VALUE_UNSET ? "keys" : "to";
}

static bool launches(const spg_track_desc *desc) {
    return desc->launch.speed.kind || desc->launch.gravity.kind;
}

static spg_status check_channels(making *m, bool on_variables) {
    const spg_track_desc *desc = m->desc;
    uint32_t to_count = 0;
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        const spg_channel *channel = &desc->channels[i];
        double last_time = DEFAULT_TO_DURATION;
        if (channel->to.kind == SPG_VALUE_UNSET || channel->key_count) {
            SPG_TRY(
                spg_channel_check(channel, name_of(channel, on_variables), &last_time, m->error));
        }
        to_count += channel->to.kind != SPG_VALUE_UNSET;
        if (to_count && (to_count != i + 1 || channel->key_count || desc->animation)) {
            return SPG_INVALID(m->error, "to: a track has either keys or to, not both");
        }
        m->natural = SPG_MAX(m->natural, last_time);
    }
    if ((unsigned)desc->mode > SPG_MODE_MULTIPLY || (to_count && desc->mode != SPG_MODE_REPLACE)) {
        return SPG_INVALID(m->error, "mode: expected replace, or with keys add or multiply");
    }
    if (desc->channel_count || desc->animation) {
        return SPG_OK;
    }
    if (!launches(desc) && !desc->transient) {
        return SPG_INVALID(m->error, "keys: a track needs keys, to, an animation or a launch");
    }
    return desc->duration.kind ? SPG_OK
                               : SPG_INVALID(m->error, "duration: a track with no keys needs one");
}

static spg_status add_part(making *m, const spg_selection *selection, spg_plan *plan) {
    spg_set *set = selection->set;
    plan->desc = m->desc;
    plan->total = selection->total;
    plan->seed = set->seed;
    plan->place = spg_salt_mix(set->tracks_made, SPG_PROPERTY_COUNT);
    SPG_TRY(spg_timing_read(&plan->timing, m->desc, m->natural, m->now, plan->total, plan->seed,
                            ~plan->place, m->error));
    uint32_t index = 0;
    const spg_status status = spg_part_prepare(m->world, selection, plan, &index);
    if (index) {
        m->head = m->head ? m->head : index;
        spg_part_at(m->world, index)->head = m->head;
        spg_part_at(m->world, m->tail)->links[SPG_LINK_TRACK].next = m->tail ? index : 0;
        m->tail = index;
    }
    return status;
}

static spg_status bind(making *m, const spg_resolved *target, const spg_channel *channel,
                       spg_plan *plans) {
    spg_mapping mapping;
    if (spg_target_map(target->kind, channel->property, &mapping, m->error) != SPG_OK) {
        spg_error_prefix(m->error, "%s.", field_of(channel));
        return SPG_ERROR_INVALID;
    }
    const spg_set *set = mapping.own ? target->own.set : target->items.set;
    const bool replaces = m->desc->mode == SPG_MODE_REPLACE;
    const char *name = name_of(channel, false);
    // A key may overshoot what a base value is held to, and an addition may be negative.
    const bool loose =
        mapping.rule == SPG_RULE_UNIT || (mapping.rule == SPG_RULE_NOT_NEGATIVE && !replaces);
    for (uint32_t property = mapping.first; property <= mapping.last; property++) {
        spg_binding *binding = &plans[mapping.own].bindings[property];
        if (binding->channel) {
            return SPG_INVALID(m->error, "%s.%s: is already animated by %s", field_of(channel),
                               name, binding->name);
        }
        *binding = (spg_binding){channel, name, loose ? SPG_RULE_NUMBER : mapping.rule,
                                 property <= PROPERTY_Y && replaces ? set->origin[property] : 0};
    }
    return SPG_OK;
}

static bool binds_any(const spg_plan *plan) {
    bool found = false;
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        found |= plan->bindings[property].channel != NULL;
    }
    return found;
}

static spg_status add_target_parts(making *m, const spg_resolved *target) {
    const spg_track_desc *desc = m->desc;
    spg_plan plans[2]; // of the items, and of the target's own properties
    for (uint32_t i = 0; i < 2; i++) {
        memset(plans[i].bindings, 0, sizeof plans[i].bindings);
        plans[i].launches = i == !target->layer && launches(desc);
    }
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        SPG_TRY(bind(m, target, &desc->channels[i], plans));
    }
    if (m->flipbook) {
        SPG_TRY(bind(m, target, m->flipbook, plans));
    }
    if (binds_any(&plans[0]) || plans[0].launches || desc->transient) {
        SPG_TRY(add_part(m, &target->items, &plans[0]));
    }
    if (binds_any(&plans[1]) || plans[1].launches) {
        SPG_TRY(add_part(m, &target->own, &plans[1]));
        spg_part_at(m->world, m->tail)->transient = spg_part_at(m->world, m->tail)->frees_items =
            false;
    }
    return SPG_OK;
}

// A variable is an item whose x and y add up to its value, which keeps a double's keys exact.
static spg_status add_variable_part(making *m, const spg_channel *channel) {
    const char *name = name_of(channel, true);
    spg_set *set = NULL;
    if (spg_variable_bind(m->world, channel, &set) != SPG_OK) {
        spg_error_prefix(m->error, "%s.%s: ", field_of(channel), name);
        return channel->variable || channel->double_variable ? SPG_ERROR_MEMORY : SPG_ERROR_INVALID;
    }
    if (set->first_part && spg_part_at(m->world, set->first_part)->head == m->head) {
        return SPG_INVALID(m->error, "%s.%s: is animated twice", field_of(channel), name);
    }
    spg_plan plan = {0};
    plan.bindings[PROPERTY_X] = (spg_binding){channel, name};
    plan.bindings[PROPERTY_Y] = (spg_binding){
        channel, name, m->desc->mode == SPG_MODE_MULTIPLY ? SPG_RULE_NUMBER : SPG_RULE_REMAINDER};
    const spg_selection selection = spg_select_single(set);
    const spg_status status = add_part(m, &selection, &plan);
    spg_variable_sweep(m->world, set);
    return status;
}

static spg_status add_parts(making *m, spg_target target, spg_resolved *resolved) {
    const spg_track_desc *desc = m->desc;
    const bool on_variables = target.kind == SPG_TARGET_VARIABLES;
    SPG_TRY(check_channels(m, on_variables));
    if (!on_variables) {
        SPG_TRY(spg_target_resolve(m->world, target, resolved));
    }
    if (!resolved->layer &&
        (desc->transient || desc->animation || (on_variables && launches(desc)))) {
        return SPG_INVALID(m->error, "%s: is only for items",
                           desc->transient   ? "transient"
                           : desc->animation ? "animation"
                                             : "launch");
    }
    for (uint32_t i = 0; on_variables && i < desc->channel_count; i++) {
        SPG_TRY(add_variable_part(m, &desc->channels[i]));
    }
    if (on_variables) {
        return SPG_OK;
    }
    spg_channel flipbook = {SPG_FRAME};
    if (desc->animation) {
        const double length = desc->duration.kind == SPG_VALUE_CONSTANT ? desc->duration.a : 0;
        SPG_TRY(spg_flipbook_make_keys(resolved->layer->image, m->world->memory, desc->animation,
                                       length, &flipbook));
        m->natural = SPG_MAX(m->natural, flipbook.keys[flipbook.key_count - 1].time);
        m->flipbook = &flipbook;
    }
    const spg_status status = add_target_parts(m, resolved);
    m->flipbook = NULL;
    spg_memory_free(m->world->memory, (void *)flipbook.keys);
    return status;
}

// Whether the stage has something to do when the track begins or ends.
static bool has_duties(const spg_part *part, double now) {
    return part->frees_items || (part->set->is_variable && part->live && !part->group) ||
           (part->state & TRACK_TAKES_OVER && part->last_start > now);
}

static spg_status prepare_track(making *m, spg_target target, spg_resolved *resolved,
                                double *stop) {
    SPG_TRY(spg_time_read_constant(&m->desc->stop, -SPG_MAX_TIME, "stop", stop, m->error));
    SPG_TRY(add_parts(m, target, resolved));
    for (uint32_t index = m->head; index;
         index = spg_part_at(m->world, index)->links[SPG_LINK_TRACK].next) {
        if (has_duties(spg_part_at(m->world, index), m->now)) {
            return spg_watch_track(m->world, m->head);
        }
    }
    return SPG_OK;
}

spg_status spg_track_create(spg_stage *stage, spg_target target, const spg_track_desc *desc,
                            spg_track *track) {
    SPG_REQUIRE(stage, desc && (desc->channels || !desc->channel_count));
    spg_world *world = stage->world;
    spg_groups_follow(world);
    const spg_group *group = spg_group_find(world, desc->composition);
    if (!group) {
        return SPG_ERROR_STALE;
    }
    making m = {world, &stage->memory->error, desc, NULL, group->clock.local};
    spg_resolved resolved = {0};
    double stop = INFINITY;
    const spg_status status = prepare_track(&m, target, &resolved, &stop);
    if (status == SPG_OK && track) {
        track->id = (spg_handle){m.head, spg_part_at(world, m.head)->generation};
    }
    for (uint32_t index = m.head, next = 0; index; index = next) {
        spg_set *set = spg_part_at(world, index)->set;
        next = spg_part_at(world, index)->links[SPG_LINK_TRACK].next;
        if (status != SPG_OK) {
            spg_part_end(world, index);
            continue;
        }
        set->tracks_made++;
        const spg_selection selection =
            set == resolved.items.set ? resolved.items : spg_select_single(set);
        if (stop < INFINITY) {
            spg_part_stop(world, index, stop);
        }
        spg_part_commit(world, index, &selection);
    }
    return status;
}

static spg_status open_track(spg_stage *stage, spg_track track) {
    SPG_REQUIRE(stage, true);
    spg_groups_follow(stage->world);
    return spg_world_find(stage->world, &stage->world->parts, track.id, "track") ? SPG_OK
                                                                                 : SPG_ERROR_STALE;
}

spg_status spg_track_cancel(spg_stage *stage, spg_track track) {
    SPG_TRY(open_track(stage, track));
    spg_world *world = stage->world;
    SPG_TRY(spg_parts_prepare_cancel(world, track.id.index, SPG_LINK_TRACK));
    spg_parts_cancel_track(world, track.id.index);
    return spg_stage_report_ends(stage);
}

spg_status spg_track_stop(spg_stage *stage, spg_track track) {
    SPG_TRY(open_track(stage, track));
    spg_world *world = stage->world;
    for (uint32_t index = track.id.index; index;) {
        const spg_part *part = spg_part_at(world, index);
        if (part->set) {
            // A cycle that begins at this very moment has been shown, so it runs.
            spg_part_stop(world, index,
                          spg_group_at(world, part->group)->clock.local + 1 / SPG_TICKS_PER_MS);
        }
        index = part->links[SPG_LINK_TRACK].next;
    }
    return SPG_OK;
}

spg_status spg_track_listen(spg_stage *stage, spg_track track, spg_listener listener) {
    SPG_TRY(open_track(stage, track));
    SPG_TRY(spg_watch_track(stage->world, track.id.index));
    spg_watcher_listen(stage->world, spg_part_at(stage->world, track.id.index)->watcher, listener);
    return SPG_OK;
}
