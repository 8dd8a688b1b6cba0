// The public calls on tracks.
#include "image/flipbook.h"
#include "items/precision.h"
#include "stage/cancel.h"
#include "stage/data_view.h"
#include "stage/prepare.h"
#include "stage/settle.h"
#include "stage/target.h"
#include "tracks/fold.h"
#include "tracks/lifecycle.h"
#include "tracks/watcher.h"

enum {
    DEFAULT_TO_DURATION = 300
};

// A track while it is being made: its instances are prepared one by one, then committed together.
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

static spg_status add_instance(making *m, const spg_selection *selection, spg_plan *plan) {
    spg_timeline *timeline = &m->world->timeline;
    const spg_set *set = selection->set;
    plan->desc = m->desc;
    plan->total = selection->total;
    plan->seed = set->seed;
    plan->salt = spg_salt_mix(set->tracks_made, SPG_SALT_TRACK);
    plan->fixed_ids = &set->ids.fixed;
    SPG_TRY(spg_timing_read(&plan->timing, m->desc, m->natural, m->now, plan->total, plan->seed,
                            ~plan->salt, m->error));
    uint32_t index = 0;
    const spg_status status = spg_instance_prepare(timeline, selection, plan, &index);
    if (index) {
        m->head = m->head ? m->head : index;
        spg_instance_at(timeline, index)->head = m->head;
        spg_instance_at(timeline, m->tail)->next_in_track = m->tail ? index : 0;
        m->tail = index;
    }
    return status;
}

// A `to` track also needs them if what it sets out from may have them.
static bool needs_remainders(const spg_set *set, const spg_channel *channel, double side) {
    bool needs = channel->to.kind &&
                 (set->has_remainders || spg_key_needs_remainder(set, &channel->to, side));
    for (uint32_t i = 0; !needs && i < channel->key_count; i++) {
        needs = spg_key_needs_remainder(set, &channel->keys[i].value, side);
    }
    return needs;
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
        *binding =
            (spg_binding){channel, name, loose ? SPG_RULE_NUMBER : mapping.rule, mapping.salt,
                          property <= PROPERTY_Y &&
                              needs_remainders(set, channel, spg_world_side(m->world, property))};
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

static spg_status add_target_instances(making *m, const spg_resolved *target) {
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
        SPG_TRY(add_instance(m, &target->items, &plans[0]));
        spg_instance *instance = spg_instance_at(&m->world->timeline, m->tail);
        instance->frees_items =
            desc->transient && !m->world->is_draft &&
            !spg_composition_at(&m->world->timeline, instance->composition)->repeats;
    }
    if (binds_any(&plans[1]) || plans[1].launches) {
        SPG_TRY(add_instance(m, &target->own, &plans[1]));
        spg_instance_at(&m->world->timeline, m->tail)->transient = false;
    }
    return SPG_OK;
}

static spg_status add_variable_instance(making *m, const spg_channel *channel) {
    spg_world *world = m->world;
    const char *name = name_of(channel, true);
    spg_set *set = NULL;
    spg_status status = spg_variable_bind(&world->variables, &world->timeline, channel, &set);
    if (status != SPG_OK) {
        spg_error_prefix(m->error, "%s.%s: ", field_of(channel), name);
    } else if (set->first_instance &&
               spg_instance_at(&world->timeline, set->first_instance)->head == m->head) {
        status = SPG_INVALID(m->error, "%s.%s: is animated twice", field_of(channel), name);
    } else {
        spg_plan plan = {.bindings[PROPERTY_X] = {channel, name, .precise = true}};
        const spg_selection selection = spg_select_single(set);
        status = add_instance(m, &selection, &plan);
    }
    if (set) {
        spg_variable_sweep(&world->variables, &world->timeline, set);
    }
    return status;
}

static spg_status add_instances(making *m, spg_target target, spg_resolved *resolved) {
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
        SPG_TRY(add_variable_instance(m, &desc->channels[i]));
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
    const spg_status status = add_target_instances(m, resolved);
    m->flipbook = NULL;
    spg_memory_free(m->world->memory, (void *)flipbook.keys);
    return status;
}

static spg_status prepare_track(making *m, spg_target target, spg_resolved *resolved,
                                double *stop) {
    spg_timeline *timeline = &m->world->timeline;
    SPG_TRY(spg_time_read_constant(&m->desc->stop, -SPG_MAX_TIME, "stop", stop, m->error));
    SPG_TRY(add_instances(m, target, resolved));
    for (uint32_t index = m->head; index; index = spg_instance_at(timeline, index)->next_in_track) {
        if (spg_instance_has_duties(timeline, index)) {
            return spg_watcher_add(timeline, m->head, false);
        }
    }
    return SPG_OK;
}

static void abandon_track(spg_world *world, uint32_t head) {
    for (uint32_t index = head, next = 0; index; index = next) {
        spg_set *set = spg_instance_at(&world->timeline, index)->set;
        next = spg_instance_at(&world->timeline, index)->next_in_track;
        spg_instance_end(&world->timeline, index);
        if (set->is_variable) {
            spg_variable_sweep(&world->variables, &world->timeline, set);
        }
    }
}

static void commit_track(spg_timeline *timeline, uint32_t head, const spg_selection *items,
                         double stop) {
    for (uint32_t index = head, next = 0; index; index = next) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        spg_set *set = instance->set;
        const spg_selection selection = set == items->set ? *items : spg_select_single(set);
        next = instance->next_in_track;
        set->tracks_made++;
        if (instance->mode == SPG_MODE_REPLACE &&
            instance->properties & (1U << PROPERTY_X | 1U << PROPERTY_Y) && set == items->set) {
            spg_data_view_invalidate(timeline, set);
        }
        if (stop < INFINITY) {
            spg_instance_stop(timeline, index, stop);
        }
        spg_instance_commit(timeline, index, &selection);
        spg_fold_finished(timeline, &selection);
    }
}

spg_status spg_track_create(spg_stage *stage, spg_target target, const spg_track_desc *desc,
                            spg_track *track) {
    SPG_REQUIRE(stage, desc && (desc->channels || !desc->channel_count));
    spg_world *world = spg_stage_open(stage);
    const spg_composition_data *composition = spg_world_composition(world, desc->composition);
    if (!composition) {
        return SPG_ERROR_STALE;
    }
    making m = {world, &stage->memory->error, desc, NULL, composition->clock.local};
    spg_resolved resolved = {0};
    double stop = INFINITY;
    const spg_status status = prepare_track(&m, target, &resolved, &stop);
    if (status != SPG_OK) {
        abandon_track(world, m.head);
        return status;
    }
    if (track) {
        track->id = (spg_handle){m.head, spg_instance_at(&world->timeline, m.head)->generation};
    }
    commit_track(&world->timeline, m.head, &resolved.items, stop);
    return SPG_OK;
}

static spg_status open_track(spg_stage *stage, spg_track track, spg_timeline **timeline) {
    SPG_REQUIRE(stage, true);
    *timeline = &spg_stage_open(stage)->timeline;
    const spg_instance *head =
        spg_world_find(stage->world, &(*timeline)->instances, track.id, "track");
    if (head &&
        (head->head != track.id.index || head->state & TRACK_CANCELLED)) { // a forged handle
        return SPG_FAIL(&stage->memory->error, SPG_ERROR_STALE,
                        "the track has been removed, or never existed");
    }
    return head ? SPG_OK : SPG_ERROR_STALE;
}

spg_status spg_track_cancel(spg_stage *stage, spg_track track) {
    spg_timeline *timeline = NULL;
    SPG_TRY(open_track(stage, track, &timeline));
    for (uint32_t index = track.id.index; index;
         index = spg_instance_at(timeline, index)->next_in_track) {
        SPG_TRY(spg_cancel_reserve(stage->world, index));
    }
    spg_cancel_track(stage->world, track.id.index);
    spg_stage_report(stage);
    return SPG_OK;
}

spg_status spg_track_stop(spg_stage *stage, spg_track track) {
    spg_timeline *timeline = NULL;
    SPG_TRY(open_track(stage, track, &timeline));
    for (uint32_t index = track.id.index; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        if (instance->set) {
            // A cycle that begins at this very moment has been shown, so it runs.
            spg_instance_stop(timeline, index,
                              spg_composition_now(timeline, instance->composition) +
                                  1 / SPG_TICKS_PER_MS);
        }
        index = instance->next_in_track;
    }
    return SPG_OK;
}

spg_status spg_track_listen(spg_stage *stage, spg_track track, spg_listener listener) {
    spg_timeline *timeline = NULL;
    SPG_TRY(open_track(stage, track, &timeline));
    SPG_TRY(spg_watcher_add(timeline, track.id.index, false));
    spg_watcher_listen(timeline, spg_instance_at(timeline, track.id.index)->watcher, listener);
    return SPG_OK;
}
