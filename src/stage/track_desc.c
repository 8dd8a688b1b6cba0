#include "stage/track_desc.h"

#include "anim/timing.h"
#include "stage/sources.h"

enum {
    DEFAULT_TO_DURATION = 300
};

static spg_status check_key(const spg_key *key, double previous, spg_error *error) {
    SPG_TRY(spg_time_check(key->time, 0, ": time", error));
    if (key->time < previous) {
        return SPG_INVALID(error, ": time %.10g is before %.10g", key->time, previous);
    }
    return key->value.kind == SPG_VALUE_UNSET ? SPG_INVALID(error, ": has no value") : SPG_OK;
}

static spg_status check_keys(const spg_channel *channel, const char *name,
                             spg_track_summary *summary, spg_error *error) {
    if (!channel->keys || channel->key_count == 0) {
        return SPG_INVALID(error, "keys.%s: has no keys", name);
    }
    if (channel->key_count > SPG_MAX_KEYS) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "keys.%s: %u keys are past the limit of %u", name,
                        channel->key_count, SPG_MAX_KEYS);
    }
    double last_time = 0;
    for (uint32_t i = 0; i < channel->key_count; i++) {
        if (check_key(&channel->keys[i], last_time, error) != SPG_OK) {
            spg_error_prefix(error, "keys.%s[%u]", name, i);
            return SPG_ERROR_INVALID;
        }
        last_time = channel->keys[i].time;
        summary->reads_items |= channel->keys[i].value.kind == SPG_VALUE_FORMULA;
    }
    summary->natural = SPG_MAX(summary->natural, last_time);
    return SPG_OK;
}

const char *spg_channel_name(const spg_channel *channel, bool on_variables) {
    const char *name = on_variables ? channel->name : spg_property_name(channel->property);
    return name ? name : "value";
}

const char *spg_channel_field(const spg_channel *channel) {
    if (channel->formula.text) {
        return "formula";
    }
    return channel->to.kind == SPG_VALUE_UNSET ? "keys" : "to";
}

static spg_status check_formulas(const spg_track_desc *desc, spg_error *error) {
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        const spg_channel *channel = &desc->channels[i];
        if (!channel->formula.text || channel->key_count || channel->to.kind || desc->animation ||
            desc->path) {
            return SPG_INVALID(
                error, "formula: cannot share a track with keys, to, an animation or a path");
        }
    }
    return (unsigned)desc->mode > SPG_MODE_MULTIPLY
               ? SPG_INVALID(error, "mode: expected replace, add or multiply")
               : SPG_OK;
}

static spg_status check_channels(const spg_track_desc *desc, bool on_variables,
                                 spg_track_summary *summary, spg_error *error) {
    if (desc->let_count) {
        return SPG_INVALID(error, "let: is only for a track with a formula");
    }
    uint32_t to_count = 0;
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        const spg_channel *channel = &desc->channels[i];
        if (channel->to.kind == SPG_VALUE_UNSET || channel->key_count) {
            SPG_TRY(check_keys(channel, spg_channel_name(channel, on_variables), summary, error));
        }
        to_count += channel->to.kind != SPG_VALUE_UNSET;
        if (to_count && (to_count != i + 1 || channel->key_count || desc->animation)) {
            return SPG_INVALID(error, "to: a track has either keys or to, not both");
        }
        summary->reads_items |= channel->to.kind == SPG_VALUE_FORMULA;
    }
    summary->natural = to_count ? DEFAULT_TO_DURATION : summary->natural;
    if ((unsigned)desc->mode > SPG_MODE_MULTIPLY || (to_count && desc->mode != SPG_MODE_REPLACE)) {
        return SPG_INVALID(error, "mode: expected replace, or with keys add or multiply");
    }
    if (to_count && desc->path) {
        return SPG_INVALID(error, "path: cannot be given together with to");
    }
    if (desc->channel_count || desc->animation || desc->path) {
        return SPG_OK;
    }
    if (!summary->launches && !desc->transient) {
        return SPG_INVALID(
            error,
            "keys: a track needs keys, to, an animation or a launch, or else a formula or a path");
    }
    return desc->duration.kind ? SPG_OK
                               : SPG_INVALID(error, "duration: a track with no keys needs one");
}

// The first of its fields that a target with no items cannot have, or NULL.
static const char *field_for_items(const spg_track_desc *desc, bool on_variables, bool launches) {
    if (spg_track_has_source(desc)) {
        return "source";
    }
    if (desc->transient || desc->animation) {
        return desc->transient ? "transient" : "animation";
    }
    return on_variables && launches ? "launch" : NULL;
}

static spg_status check_target(const spg_track_desc *desc, spg_target_kind kind, bool launches,
                               spg_error *error) {
    const bool on_variables = kind == SPG_TARGET_VARIABLES;
    const char *field =
        kind > SPG_TARGET_LAYER ? field_for_items(desc, on_variables, launches) : NULL;
    if (field) {
        return SPG_INVALID(error, "%s: is only for items", field);
    }
    if (on_variables && (desc->path || desc->arc.kind)) {
        return SPG_INVALID(error, "%s: is only for items, the camera and the pointer",
                           desc->path ? "path" : "arc");
    }
    return SPG_OK;
}

spg_status spg_track_check(const spg_track_desc *desc, spg_target_kind kind,
                           spg_track_summary *summary, spg_error *error) {
    const spg_launch *launch = &desc->launch;
    const spg_value *values[] = {&desc->start,    &desc->delay,     &desc->speed,
                                 &desc->duration, &desc->arc,       &launch->angle,
                                 &launch->speed,  &launch->gravity, &launch->drag};
    for (size_t i = 0; i < SPG_COUNT_OF(values); i++) {
        summary->reads_items |= values[i]->kind == SPG_VALUE_FORMULA;
    }
    summary->launches = launch->speed.kind || launch->gravity.kind || spg_track_has_source(desc);
    for (uint32_t i = 0; i < desc->channel_count && !summary->has_formulas; i++) {
        summary->has_formulas = desc->channels[i].formula.text != NULL;
    }
    summary->natural = summary->has_formulas ? SPG_DEFAULT_DURATION : 0;
    SPG_TRY(summary->has_formulas
                ? check_formulas(desc, error)
                : check_channels(desc, kind == SPG_TARGET_VARIABLES, summary, error));
    if (!spg_track_has_source(desc) &&
        (desc->source.inherit != 0 || desc->source.full_speed != 0)) {
        return SPG_INVALID(error, "source: inherit and fullSpeed need one");
    }
    return check_target(desc, kind, summary->launches, error);
}
