// The public calls on tracks.
#include "anim/formula_value.h"
#include "anim/path.h"
#include "image/flipbook.h"
#include "items/precision.h"
#include "stage/birthplaces.h"
#include "stage/cancel.h"
#include "stage/data_view.h"
#include "stage/prepare.h"
#include "stage/settle.h"
#include "stage/sources.h"
#include "stage/target.h"
#include "stage/track_desc.h"
#include "tracks/fold.h"
#include "tracks/formulas.h"
#include "tracks/lifecycle.h"
#include "tracks/watcher.h"

// A track while it is being made: its instances are prepared one by one, then committed together.
typedef struct making {
    spg_stage *stage;
    spg_world *world;
    spg_error *error;
    const spg_track_desc *desc;
    const spg_channel *flipbook;
    spg_channel path[2]; // for x and y, if it has one
    bool has_formulas;   // as its channels
    double now, natural;
    uint32_t head, tail;
} making;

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
        spg_error_prefix(m->error, "%s.", spg_channel_field(channel));
        return SPG_ERROR_INVALID;
    }
    const spg_set *set = mapping.own ? target->own.set : target->items.set;
    const bool replaces = m->desc->mode == SPG_MODE_REPLACE;
    const char *name = spg_channel_name(channel, false);
    // A key may overshoot what a base value is held to, and an addition may be negative.
    const bool loose =
        mapping.rule == SPG_RULE_UNIT || (mapping.rule == SPG_RULE_NOT_NEGATIVE && !replaces);
    for (uint32_t property = mapping.first; property <= mapping.last; property++) {
        spg_binding *binding = &plans[mapping.own].bindings[property];
        if (binding->channel) {
            return SPG_INVALID(m->error, "%s.%s: is already animated by %s",
                               spg_channel_field(channel), name, binding->name);
        }
        *binding =
            (spg_binding){channel, name, loose ? SPG_RULE_NUMBER : mapping.rule, mapping.salt,
                          property <= PROPERTY_Y &&
                              needs_remainders(set, channel, spg_world_side(m->world, property))};
        binding->eases_whole = channel == &m->path[0] || channel == &m->path[1];
        binding->spans = binding->eases_whole || channel == m->flipbook || channel->to.kind;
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

// An arc bends both x and y, so a `to` that has only one of them gets the other, and comes back.
static spg_status bind_arc(making *m, const spg_resolved *target, spg_plan *plans) {
    static const spg_channel axes[] = {{SPG_X, .to = {SPG_VALUE_CONSTANT}},
                                       {SPG_Y, .to = {SPG_VALUE_CONSTANT}}};
    spg_binding *bindings = plans[!target->layer].bindings;
    const spg_channel *given =
        bindings[bindings[PROPERTY_X].channel ? PROPERTY_X : PROPERTY_Y].channel;
    if (!given || !given->to.kind) {
        return SPG_INVALID(m->error, "arc: needs a to of x or y");
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (!bindings[axis].channel) {
            SPG_TRY(bind(m, target, &axes[axis], plans));
            bindings[axis].stays = true;
        }
    }
    return SPG_OK;
}

// A path becomes keys of x and y, which are freed by freeing those of x.
static spg_status read_path(making *m) {
    const spg_value *duration = &m->desc->duration;
    spg_memory *memory = m->world->memory;
    m->natural = m->natural > 0 ? m->natural : SPG_DEFAULT_DURATION;
    double length = m->natural;
    SPG_TRY(spg_value_varies(duration)
                ? SPG_OK
                : spg_time_read_constant(duration, 0, "duration", &length, m->error));
    spg_path path;
    const spg_status status = spg_path_read(&path, memory, m->desc->path);
    const spg_key *keys = status == SPG_OK ? spg_path_make_keys(&path, memory, length) : NULL;
    spg_memory_free(memory, path.points);
    if (status != SPG_OK && status != SPG_ERROR_MEMORY) {
        spg_error_prefix(m->error, "path");
        return status;
    }
    m->path[0] = (spg_channel){SPG_X, keys, path.count};
    m->path[1] = (spg_channel){SPG_Y, keys ? keys + path.count : NULL, path.count};
    return keys ? SPG_OK : SPG_ERROR_MEMORY;
}

static spg_status add_target_instances(making *m, const spg_resolved *target) {
    const spg_track_desc *desc = m->desc;
    spg_birthplaces *table = NULL;
    SPG_TRY(spg_track_has_source(desc) ? spg_source_open(m->world, &desc->source, target, &table)
                                       : SPG_OK);
    spg_plan plans[2]; // of the items, and of the target's own properties
    for (uint32_t i = 0; i < 2; i++) {
        memset(plans[i].bindings, 0, sizeof plans[i].bindings);
        plans[i].launches = i == !target->layer && spg_track_launches(desc);
        plans[i].birthplaces = table ? table->header : 0;
    }
    for (uint32_t axis = 0; desc->path && axis < 2; axis++) {
        SPG_TRY(bind(m, target, &m->path[axis], plans));
        plans[!target->layer].bindings[axis].name = "path";
    }
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        SPG_TRY(bind(m, target, &desc->channels[i], plans));
    }
    if (m->flipbook) {
        SPG_TRY(bind(m, target, m->flipbook, plans));
    }
    SPG_TRY(desc->arc.kind ? bind_arc(m, target, plans) : SPG_OK);
    spg_vocabulary vocabularies[2];
    for (uint32_t i = 0; i < 2; i++) {
        plans[i].bends = desc->arc.kind && i == !target->layer;
        plans[i].vocabulary = m->has_formulas && binds_any(&plans[i]) ? &vocabularies[i] : NULL;
        if (plans[i].vocabulary) {
            spg_vocabulary_of(&vocabularies[i], target->kind, i == 0);
        }
    }
    if (binds_any(&plans[0]) || plans[0].launches || desc->transient) {
        SPG_TRY(add_instance(m, &target->items, &plans[0]));
        if (table) {
            spg_source_attach(m->world, table, m->tail);
        }
        spg_instance *instance = spg_instance_at(&m->world->timeline, m->tail);
        instance->frees_items =
            desc->transient && !m->world->is_draft && !instance->set->in_effect &&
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
    const char *name = spg_channel_name(channel, true);
    spg_set *set = NULL;
    spg_status status = spg_variable_bind(&world->variables, &world->timeline, channel, &set);
    if (status != SPG_OK) {
        spg_error_prefix(m->error, "%s.%s: ", spg_channel_field(channel), name);
    } else if (set->first_instance &&
               spg_instance_at(&world->timeline, set->first_instance)->head == m->head) {
        status =
            SPG_INVALID(m->error, "%s.%s: is animated twice", spg_channel_field(channel), name);
    } else {
        spg_vocabulary vocabulary = {{{name, PROPERTY_X}}, 1, true};
        for (uint32_t i = 0; m->has_formulas && i < m->desc->channel_count; i++) {
            spg_vocabulary_add(&vocabulary, spg_channel_name(&m->desc->channels[i], true),
                               SPG_OUT_OF_REACH);
        }
        spg_plan plan = {.bindings[PROPERTY_X] = {channel, name, .precise = true,
                                                  .spans = channel->to.kind != SPG_VALUE_UNSET},
                         .vocabulary = m->has_formulas ? &vocabulary : NULL};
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
    SPG_TRY(spg_track_check(desc, on_variables, &m->natural, m->error));
    if (spg_track_has_source(desc) ? on_variables
                                   : desc->source.inherit != 0 || desc->source.full_speed != 0) {
        return SPG_INVALID(m->error, "%s",
                           on_variables ? "source: is only for items"
                                        : "source: inherit and fullSpeed need one");
    }
    const bool reads_items = spg_track_has_formula_values(desc);
    m->world->timeline.has_formulas |= m->has_formulas || reads_items;
    if (reads_items) {
        spg_stage_prepare(m->stage);
    }
    if (!on_variables) {
        SPG_TRY(spg_target_resolve(m->world, target, resolved));
    }
    if (reads_items) {
        spg_world_tell_values(m->world, resolved->layer);
    }
    if (!resolved->layer &&
        (desc->transient || desc->animation || (on_variables && spg_track_launches(desc)))) {
        return SPG_INVALID(m->error, "%s: is only for items",
                           desc->transient   ? "transient"
                           : desc->animation ? "animation"
                                             : "launch");
    }
    if (on_variables && (desc->path || desc->arc.kind)) {
        return SPG_INVALID(m->error, "%s: is only for items, the camera and the pointer",
                           desc->path ? "path" : "arc");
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
    spg_status status = desc->path ? read_path(m) : SPG_OK;
    status = status == SPG_OK ? add_target_instances(m, resolved) : status;
    spg_memory_free(m->world->memory, (void *)m->path[0].keys);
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
        const bool places = instance->mode == SPG_MODE_REPLACE &&
                            instance->properties & (1U << PROPERTY_X | 1U << PROPERTY_Y);
        if ((places || instance->has_formula) && set == items->set) {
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
    making m = {stage, world, &stage->memory->error, desc, .now = composition->clock.local};
    m.has_formulas = spg_track_has_formulas(desc);
    spg_resolved resolved = {0};
    double stop = INFINITY;
    const spg_status status = prepare_track(&m, target, &resolved, &stop);
    if (status != SPG_OK) {
        abandon_track(world, m.head);
        spg_birthplaces_sweep(world);
        return status;
    }
    if (track) {
        track->id = (spg_handle){m.head, spg_instance_at(&world->timeline, m.head)->generation};
    }
    if (resolved.items.numbers && !resolved.items.total) {
        abandon_track(world, m.head); // as any track goes with its last item
    } else {
        commit_track(&world->timeline, m.head, &resolved.items, stop);
        world->changed = true;
    }
    return SPG_OK;
}

spg_status spg_track_extend(spg_stage *stage, spg_target items, const spg_track_desc *desc,
                            spg_track *track) {
    spg_track made;
    SPG_ASSERT(items.kind == SPG_TARGET_ITEMS && items.items.count);
    SPG_TRY(spg_track_create(stage, items, desc, &made));
    if (!track->id.generation) {
        *track = made;
        return SPG_OK;
    }
    spg_timeline *timeline = &stage->world->timeline;
    spg_instance *head = spg_instance_at(timeline, track->id.index);
    spg_instance *added = spg_instance_at(timeline, made.id.index);
    spg_watcher_end(timeline, added->watcher, 0); // the head has the same duties
    added->head = track->id.index;
    added->next_in_track = head->next_in_track;
    head->next_in_track = made.id.index;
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

spg_status spg_track_set(spg_stage *stage, spg_track track, const spg_let *constants,
                         uint32_t count) {
    spg_timeline *timeline = NULL;
    SPG_REQUIRE(stage, constants || !count);
    SPG_TRY(open_track(stage, track, &timeline));
    SPG_TRY(spg_formulas_set(timeline, track.id.index, constants, count));
    for (uint32_t index = track.id.index; index;
         index = spg_instance_at(timeline, index)->next_in_track) {
        spg_set *set = spg_instance_at(timeline, index)->set;
        if (set && set->is_variable) {
            spg_variable_write(timeline, set);
        }
    }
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
