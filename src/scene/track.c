#include "scene/track.h"

#include "scene/formula.h"
#include "scene/kept.h"
#include "scene/names.h"
#include "scene/series.h"
#include "scene/source.h"
#include "scene/table.h"
#include "scene/value.h"
#include "stage/services.h"

#define HOLD "step-end"

spg_ease spg_ease_read(spg_reader *reader, const spg_node *node) {
    if (spg_node_is(node, SPG_NODE_FUNCTION)) {
        return (spg_ease){.function = node->function, .user = (void *)node};
    }
    if (node && node->type != SPG_NODE_STRING && node->type != SPG_NODE_NULL) {
        spg_reader_expected(reader, node, "an ease");
    }
    return (spg_ease){.name = spg_node_text(node)};
}

static void read_keys(spg_reader *reader, const spg_node *list, spg_property property,
                      spg_channel *channel) {
    if (list->type != SPG_NODE_LIST || !list->count) {
        spg_reader_expected(reader, list, "a list of one or more keys");
        return;
    }
    spg_reader_limit(reader, list, list->count, SPG_MAX_KEYS, "keys");
    spg_key *keys = spg_reader_take(reader, list->count, sizeof *keys);
    channel->keys = keys;
    channel->key_count = list->count;
    for (uint32_t i = 0; reader->status == SPG_OK && i < list->count; i++) {
        const spg_node *key = spg_reader_at(reader, list, i);
        const uint32_t length = spg_node_length(key);
        if (length != 2 && length != 3) {
            spg_reader_expected(reader, key, "[time, value] or [time, value, ease]");
            return;
        }
        keys[i].time = spg_scalar_read(reader, spg_reader_at(reader, key, 0), SPG_PLAIN);
        spg_value_read(reader, spg_reader_at(reader, key, 1), property, &keys[i].value);
        if (length == 3) {
            keys[i].ease = spg_ease_read(reader, spg_reader_at(reader, key, 2));
        }
        if (reader->subject.named) {
            keys[i].ease = keys[i ? i - 1 : 0].ease = (spg_ease){.name = HOLD};
        }
    }
}

// Points the channel at the property or the variable that a member names.
static spg_property aim_channel(spg_reader *reader, const spg_node *member, spg_target_kind kind,
                                spg_channel *channel) {
    if (kind != SPG_TARGET_VARIABLES) {
        const int index =
            spg_form_find(reader, member, SPG_FORM_TARGET, SPG_TARGET_PART(SPG_PROPERTY_FIELDS));
        channel->property = (spg_property)SPG_MAX(index, 0);
        return channel->property;
    }
    const spg_scene_host *host = &reader->host;
    channel->name = member->name;
    channel->double_variable = host->variable ? host->variable(host->user, member->name) : NULL;
    if (!channel->double_variable) {
        SPG_REFUSE(reader, member, "the target has no such number");
    }
    return SPG_PLAIN;
}

static void read_channels(spg_reader *reader, const spg_track_fields *fields, spg_target_kind kind,
                          spg_series *series, spg_track_desc *desc) {
    const spg_node *object = fields->keys ? fields->keys : fields->to;
    object = object ? object : fields->formula;
    const uint32_t count = object ? object->count : 0;
    spg_channel *channels = spg_reader_take(reader, count, sizeof *channels);
    desc->channels = channels;
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        const spg_node *member = spg_reader_resolve(reader, &object->children[i]);
        if (member->type == SPG_NODE_NULL) {
            continue;
        }
        spg_channel *channel = &channels[desc->channel_count++];
        const spg_property property = aim_channel(reader, &object->children[i], kind, channel);
        if (series && member->type == SPG_NODE_OBJECT && property <= SPG_SCALE) {
            spg_series_read_keys(reader, series, member, channel);
            continue;
        }
        if (fields->keys) {
            read_keys(reader, member, property, channel);
            continue;
        }
        if (fields->formula) {
            spg_formula_read(reader, member, property, &channel->formula);
            continue;
        }
        spg_value_read(reader, member, property, &channel->to);
        if (property <= SPG_SCALE && !fields->data && spg_value_names_column(reader, member)) {
            reader->subject.given[property] = member;
        }
        // A `to` track has one ease, so a frame cannot hold while other properties glide.
        if (reader->subject.named && count > 1) {
            SPG_REFUSE(reader, member, "a frame's name needs a track of its own");
        }
        desc->ease = reader->subject.named ? (spg_ease){.name = HOLD} : desc->ease;
    }
}

static void read_launch(spg_reader *reader, const spg_node *node, spg_launch *launch) {
    spg_launch_fields fields;
    spg_form_read(reader, node, SPG_FORM_LAUNCH, fields.all);
    spg_value_read(reader, fields.angle, SPG_PLAIN, &launch->angle);
    spg_value_read(reader, fields.speed, SPG_PLAIN, &launch->speed);
    spg_value_read(reader, fields.gravity, SPG_PLAIN, &launch->gravity);
    spg_value_read(reader, fields.drag, SPG_PLAIN, &launch->drag);
}

void spg_time_read(spg_reader *reader, const spg_node *node, spg_composition composition,
                   spg_value *value) {
    const char *label = spg_node_text(node);
    if (label) {
        value->kind = SPG_VALUE_CONSTANT;
        (void)SPG_CALL(reader, node,
                       spg_composition_find_label(reader->stage, composition, label, &value->a));
    } else {
        spg_value_read(reader, node, SPG_PLAIN, value);
    }
}

double spg_loop_read(const spg_node *node) {
    return spg_node_flag(node) ? SPG_FOREVER : spg_node_number(node, 1);
}

void spg_track_read(spg_reader *reader, const spg_node *node, spg_target_kind kind, bool child,
                    spg_track_desc *desc) {
    const spg_table table = reader->subject.table;
    spg_track_fields fields;
    spg_form_read_part(reader, node, SPG_FORM_TRACK, SPG_EVERY_FIELD - !child, fields.all);
    spg_form_either(reader, fields.keys, fields.to, "keys");
    spg_form_either(reader, fields.keys, fields.formula, "keys");
    spg_form_either(reader, fields.to, fields.formula, "to");
    spg_table_open(reader, fields.data);
    desc->ease = spg_ease_read(reader, fields.ease);
    desc->mode = (spg_mode)spg_names_choose(reader, fields.mode, SPG_MODE_NAMES, SPG_MODE_REPLACE);
    desc->lets = spg_lets_read(reader, fields.let, &desc->let_count);
    spg_form_either(reader, fields.to ? fields.to : fields.formula, fields.time, "to or formula");
    read_channels(reader, &fields, kind, spg_series_read(reader, node, fields.time), desc);
    desc->path = spg_node_text(fields.path);
    reader->subject.positioned |= desc->path != NULL;
    spg_value_read(reader, fields.arc, SPG_PLAIN, &desc->arc);
    if (fields.launch) {
        read_launch(reader, fields.launch, &desc->launch);
    }
    spg_source_read(reader, &fields, &desc->source);
    spg_time_read(reader, fields.start, desc->composition, &desc->start);
    spg_time_read(reader, fields.stop, desc->composition, &desc->stop);
    spg_value_read(reader, fields.delay, SPG_PLAIN, &desc->delay);
    spg_value_read(reader, fields.speed, SPG_PLAIN, &desc->speed);
    spg_value_read(reader, fields.duration, SPG_PLAIN, &desc->duration);
    desc->animation = spg_node_text(fields.animation);
    desc->loop = spg_loop_read(fields.loop);
    desc->rest = spg_node_number(fields.rest, 0);
    desc->yoyo = spg_node_flag(fields.yoyo);
    desc->transient = spg_node_flag(fields.transient);
    desc->fresh = spg_node_flag(fields.fresh);
    desc->prewarm = spg_node_flag(fields.prewarm);
    if (fields.data) {
        reader->subject.table = table;
    }
}

spg_track_desc *spg_tracks_read(spg_reader *reader, const spg_node *list, spg_target_kind kind) {
    const uint32_t count = spg_node_length(list);
    spg_track_desc *descs = spg_reader_take(reader, count, sizeof *descs);
    spg_composition_info clock = {0};
    if (count && !reader->layers) {
        (void)SPG_CALL(reader, list,
                       spg_composition_describe(reader->stage, (spg_composition){0}, &clock));
    }
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        descs[i].start = spg_value_constant(clock.time);
        spg_track_read(reader, &list->children[i], kind, false, &descs[i]);
    }
    return descs;
}

static spg_track create(spg_reader *reader, const spg_node *node, const spg_track_desc *desc,
                        spg_target target) {
    const spg_series *uneven = spg_series_find_uneven(reader, node);
    spg_track track = {0};
    if (uneven) {
        return spg_series_create(reader, uneven, target, desc);
    }
    (void)SPG_CALL(reader, node, spg_track_create(reader->stage, target, desc, &track));
    return track;
}

void spg_track_make(spg_reader *reader, const spg_node *node, const spg_track_desc *desc,
                    spg_target target) {
    spg_made_track made = {.target = target, .track = create(reader, node, desc, target)};
    if (reader->host.made_track) {
        made.transient = desc->transient;
        (void)SPG_CALL(reader, node, reader->host.made_track(reader->host.user, node, &made));
    }
}

void spg_tracks_create(spg_reader *reader, const spg_node *list, const spg_track_desc *descs,
                       spg_target target) {
    for (uint32_t i = 0; i < spg_node_length(list); i++) {
        spg_track_make(reader, &list->children[i], &descs[i], target);
    }
}

void spg_subject_open(spg_reader *reader, spg_target target) {
    spg_subject *subject = &reader->subject;
    subject->counted = true;
    subject->count = 1;
    if ((target.kind == SPG_TARGET_ITEMS || target.kind == SPG_TARGET_LAYER) &&
        SPG_CALL(
            reader, NULL,
            spg_layer_peek(reader->stage, target.items.layer, &subject->image, &subject->count))) {
        subject->target = target;
        spg_kept_open(reader, target.items.layer);
        subject->count = target.kind == SPG_TARGET_ITEMS ? target.items.count : subject->count;
    }
}

spg_status spg_scene_animate(spg_stage *stage, const spg_scene_host *host,
                             spg_composition composition, spg_target target, const spg_node *track,
                             spg_track *result) {
    spg_reader state;
    spg_reader *reader = &state;
    spg_track_desc desc = {.composition = composition};
    if (!spg_reader_begin(reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    spg_subject_open(reader, target);
    spg_track_read(reader, track, target.kind, false, &desc);
    spg_keeping keeping = {0};
    if (target.kind == SPG_TARGET_LAYER) {
        spg_keeping_note_values(reader, &keeping);
    }
    const spg_track made = create(reader, track, &desc, target);
    spg_keeping_finish(reader, &keeping, target.items.layer, 0);
    if (result && reader->status == SPG_OK) {
        *result = made;
    }
    return spg_reader_end(reader, track);
}
