// The public calls on tracks.
#include "stage/birthplaces.h"
#include "stage/cancel.h"
#include "stage/data_view.h"
#include "stage/prepare.h"
#include "stage/settle.h"
#include "stage/track_plan.h"
#include "tracks/fold.h"
#include "tracks/formulas.h"
#include "tracks/lifecycle.h"
#include "tracks/watcher.h"

// A track that the stage must act on as it begins or ends is watched.
static spg_status watch_duties(spg_timeline *timeline, uint32_t head) {
    for (uint32_t index = head; index; index = spg_instance_at(timeline, index)->next_in_track) {
        if (spg_instance_has_duties(timeline, index)) {
            return spg_watcher_add(timeline, head, false);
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
        const spg_selection single = spg_select_single(set);
        const spg_selection *selection = set == items->set ? items : &single;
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
        spg_instance_commit(timeline, index, selection);
        spg_fold_finished(timeline, selection);
    }
}

// Whether it moves all of a layer's items from one place to another, once and from now on.
static bool moves_layer(spg_target target, const spg_track_desc *desc) {
    bool moves = false;
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        moves |= desc->channels[i].to.kind && desc->channels[i].property <= SPG_Y;
    }
    return moves && target.kind == SPG_TARGET_LAYER && !desc->start.kind &&
           !desc->composition.id.generation && (desc->loop == 0 || desc->loop == 1) &&
           !desc->transient;
}

spg_status spg_track_create(spg_stage *stage, spg_target target, const spg_track_desc *desc,
                            spg_track *track) {
    SPG_REQUIRE(stage, desc && (desc->channels || !desc->channel_count));
    spg_world *world = spg_stage_open(stage);
    const spg_composition_data *composition = spg_world_composition(world, desc->composition);
    if (!composition) {
        return SPG_ERROR_STALE;
    }
    double stop = INFINITY;
    SPG_TRY(
        spg_time_read_constant(&desc->stop, -SPG_MAX_TIME, "stop", &stop, &stage->memory->error));
    spg_glide glide = {0};
    spg_resolved resolved = {0};
    uint32_t head = 0;
    spg_status status = moves_layer(target, desc)
                            ? spg_glide_prepare(stage, target.items.layer, &desc->ease, &glide)
                            : SPG_OK;
    if (status == SPG_OK) {
        status = spg_track_prepare(stage, target, desc, composition->clock.local, &resolved, &head);
    }
    status = status == SPG_OK ? watch_duties(&world->timeline, head) : status;
    if (status != SPG_OK) {
        abandon_track(world, head);
        spg_glide_abandon(stage, &glide);
        spg_birthplaces_sweep(world);
        return status;
    }
    const spg_track made = {{head, spg_instance_at(&world->timeline, head)->generation}};
    if (track) {
        *track = made;
    }
    if (resolved.items.numbers && !resolved.items.total) {
        abandon_track(world, head); // as any track goes with its last item
    } else {
        commit_track(&world->timeline, head, &resolved.items, stop);
        world->changed = true;
    }
    spg_glide_start(stage, target.items.layer, &glide, made);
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

void spg_track_insist(spg_stage *stage, spg_track track) {
    if (track.id.generation) {
        spg_instance_at(&stage->world->timeline, track.id.index)->insists = true;
    }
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
