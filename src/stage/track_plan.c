#include "stage/track_plan.h"

#include "anim/formula_value.h"
#include "anim/path.h"
#include "image/flipbook.h"
#include "items/precision.h"
#include "stage/prepare.h"
#include "stage/sources.h"
#include "stage/track_desc.h"
#include "tracks/lifecycle.h"

typedef struct making {
    spg_world *world;
    spg_error *error;
    const spg_track_desc *desc;
    double now;
    spg_track_summary summary;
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
    SPG_TRY(spg_timing_read(&plan->timing, m->desc, m->summary.natural, m->now, plan->total,
                            plan->seed, ~plan->salt, m->error));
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

// `plans` are those of the target's items and of its own set. Gives NULL after a failure, and else
// the binding of the channel's last column.
static spg_binding *bind(making *m, const spg_resolved *target, const spg_channel *channel,
                         spg_plan *plans) {
    if (spg_target_check(target->kind, channel->property, m->error) != SPG_OK) {
        spg_error_prefix(m->error, "%s.", spg_channel_field(channel));
        return NULL;
    }
    const spg_property_info *info = spg_property_describe(channel->property);
    const bool own = spg_target_owns(target->kind, channel->property);
    const spg_set *set = own ? target->own.set : target->items.set;
    spg_plan *plan = &plans[own];
    // A key may overshoot what a base value is held to, and an addition may be negative.
    const bool loose = info->rule == SPG_RULE_UNIT ||
                       (info->rule == SPG_RULE_NOT_NEGATIVE && m->desc->mode != SPG_MODE_REPLACE);
    for (uint32_t property = info->first; property <= info->last; property++) {
        if (spg_plan_channel(plan, property)) {
            spg_error_set(m->error, "%s.%s: is already animated by %s", spg_channel_field(channel),
                          info->name, plan->bindings[property].name);
            return NULL;
        }
        plan->bound |= 1U << property;
        plan->bindings[property] = (spg_binding){
            channel,
            info->name,
            loose ? SPG_RULE_NUMBER : spg_property_rule(info, !own),
            info->salt,
            .precise = property <= PROPERTY_Y &&
                       needs_remainders(set, channel, spg_world_side(m->world, property)),
            .spans = channel->to.kind};
    }
    return &plan->bindings[info->last];
}

// An arc bends both x and y, so a `to` that has only one of them gets the other, and comes back.
static spg_status bind_arc(making *m, const spg_resolved *target, spg_plan *plans) {
    static const spg_channel axes[] = {{SPG_X, .to = {SPG_VALUE_CONSTANT}},
                                       {SPG_Y, .to = {SPG_VALUE_CONSTANT}}};
    spg_plan *plan = &plans[!target->layer];
    const uint32_t given = plan->bound & 1U << PROPERTY_X ? PROPERTY_X : PROPERTY_Y;
    const spg_channel *channel = spg_plan_channel(plan, given);
    if (!channel || !channel->to.kind) {
        return SPG_INVALID(m->error, "arc: needs a to of x or y");
    }
    if (!spg_plan_channel(plan, !given)) {
        bind(m, target, &axes[!given], plans)->stays = true; // what has one axis has both
    }
    plan->bends = true;
    return SPG_OK;
}

// The channels that a path and an animation become. Those in use have keys, which are freed by
// freeing those of x and of the frame.
typedef struct derived {
    spg_channel path[2], flipbook;
} derived;

static spg_status derive_path(making *m, spg_channel *axes) {
    const spg_value *duration = &m->desc->duration;
    spg_memory *memory = m->world->memory;
    m->summary.natural = m->summary.natural > 0 ? m->summary.natural : SPG_DEFAULT_DURATION;
    double length = m->summary.natural;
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
    axes[0] = (spg_channel){SPG_X, keys, path.count};
    axes[1] = (spg_channel){SPG_Y, keys ? keys + path.count : NULL, path.count};
    return keys ? SPG_OK : SPG_ERROR_MEMORY;
}

static spg_status derive_flipbook(making *m, const spg_layer_data *layer, spg_channel *flipbook) {
    const spg_value *duration = &m->desc->duration;
    *flipbook = (spg_channel){SPG_FRAME};
    SPG_TRY(spg_flipbook_make_keys(layer->image, m->world->memory, m->desc->animation,
                                   duration->kind == SPG_VALUE_CONSTANT ? duration->a : 0,
                                   flipbook));
    m->summary.natural = SPG_MAX(m->summary.natural, flipbook->keys[flipbook->key_count - 1].time);
    return SPG_OK;
}

static spg_status bind_all(making *m, const spg_resolved *target, derived *made, spg_plan *plans) {
    const spg_track_desc *desc = m->desc;
    SPG_TRY(desc->animation ? derive_flipbook(m, target->layer, &made->flipbook) : SPG_OK);
    SPG_TRY(desc->path ? derive_path(m, made->path) : SPG_OK);
    for (uint32_t axis = 0; desc->path && axis < 2; axis++) {
        spg_binding *binding = bind(m, target, &made->path[axis], plans); // all targets have both
        binding->name = "path";
        binding->spans = binding->eases_whole = true;
    }
    for (uint32_t i = 0; i < desc->channel_count + (desc->animation != NULL); i++) {
        const bool given = i < desc->channel_count;
        spg_binding *binding = bind(m, target, given ? &desc->channels[i] : &made->flipbook, plans);
        if (!binding) {
            return SPG_ERROR_INVALID;
        }
        binding->spans |= !given;
    }
    return desc->arc.kind ? bind_arc(m, target, plans) : SPG_OK;
}

static spg_status add_target_instances(making *m, const spg_resolved *target, derived *made) {
    const spg_track_desc *desc = m->desc;
    spg_timeline *timeline = &m->world->timeline;
    spg_birthplaces *table = NULL;
    SPG_TRY(spg_track_has_source(desc) ? spg_source_open(m->world, &desc->source, target, &table)
                                       : SPG_OK);
    spg_plan plans[2];
    plans[0].bound = plans[1].bound = 0;
    plans[0].bends = plans[1].bends = false;
    SPG_TRY(bind_all(m, target, made, plans));
    for (uint32_t own = 0; own < 2; own++) {
        spg_plan *plan = &plans[own];
        spg_vocabulary vocabulary;
        plan->launches = own == !target->layer && m->summary.launches;
        if (!plan->bound && !plan->launches && (own || !desc->transient)) {
            continue;
        }
        plan->birthplaces = table ? table->header : 0;
        plan->vocabulary = m->summary.has_formulas && plan->bound ? &vocabulary : NULL;
        if (plan->vocabulary) {
            spg_vocabulary_of(&vocabulary, target->kind, !own);
        }
        SPG_TRY(add_instance(m, own ? &target->own : &target->items, plan));
        spg_instance *instance = spg_instance_at(timeline, m->tail);
        instance->transient &= !own;
        instance->frees_items = instance->transient && !m->world->is_draft &&
                                !instance->set->in_effect &&
                                !spg_composition_at(timeline, instance->composition)->repeats;
        if (table && !own) {
            spg_source_attach(m->world, table, m->tail);
        }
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
        for (uint32_t i = 0; m->summary.has_formulas && i < m->desc->channel_count; i++) {
            spg_vocabulary_add(&vocabulary, spg_channel_name(&m->desc->channels[i], true),
                               SPG_OUT_OF_REACH);
        }
        spg_plan plan = {.bound = 1U << PROPERTY_X,
                         .bindings[PROPERTY_X] = {channel, name, .precise = true,
                                                  .spans = channel->to.kind != SPG_VALUE_UNSET},
                         .vocabulary = m->summary.has_formulas ? &vocabulary : NULL};
        const spg_selection selection = spg_select_single(set);
        status = add_instance(m, &selection, &plan);
    }
    if (set) {
        spg_variable_sweep(&world->variables, &world->timeline, set);
    }
    return status;
}

static spg_status add_instances(making *m, spg_stage *stage, spg_target target,
                                spg_resolved *resolved) {
    const spg_track_desc *desc = m->desc;
    spg_world *world = m->world;
    SPG_TRY(spg_track_check(desc, target.kind, &m->summary, m->error));
    world->timeline.has_formulas |= m->summary.has_formulas || m->summary.reads_items;
    if (m->summary.reads_items) {
        spg_stage_prepare(stage);
    }
    const bool on_variables = target.kind == SPG_TARGET_VARIABLES;
    SPG_TRY(on_variables ? SPG_OK : spg_target_resolve(world, target, resolved));
    if (m->summary.reads_items) {
        spg_world_tell_values(world, resolved->layer);
    }
    if (on_variables) {
        for (uint32_t i = 0; i < desc->channel_count; i++) {
            SPG_TRY(add_variable_instance(m, &desc->channels[i]));
        }
        return SPG_OK;
    }
    derived made;
    made.path[0].keys = made.flipbook.keys = NULL;
    const spg_status status = add_target_instances(m, resolved, &made);
    spg_memory_free(world->memory, (void *)made.path[0].keys);
    spg_memory_free(world->memory, (void *)made.flipbook.keys);
    return status;
}

spg_status spg_track_prepare(spg_stage *stage, spg_target target, const spg_track_desc *desc,
                             double now, spg_resolved *resolved, uint32_t *head) {
    making m = {stage->world, &stage->memory->error, desc, now};
    const spg_status status = add_instances(&m, stage, target, resolved);
    *head = m.head;
    return status;
}
