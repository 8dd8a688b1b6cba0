#include "stage/track_desc.h"

#include "anim/motion.h"
#include "stage/sources.h"

enum {
    DEFAULT_TO_DURATION = 300
};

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

bool spg_track_launches(const spg_track_desc *desc) {
    return desc->launch.speed.kind || desc->launch.gravity.kind || spg_track_has_source(desc);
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

bool spg_track_has_formula_values(const spg_track_desc *desc) {
    const spg_launch *launch = &desc->launch;
    const spg_value *values[] = {&desc->start,    &desc->delay,     &desc->speed,
                                 &desc->duration, &desc->arc,       &launch->angle,
                                 &launch->speed,  &launch->gravity, &launch->drag};
    bool found = false;
    for (size_t i = 0; i < SPG_COUNT_OF(values); i++) {
        found |= values[i]->kind == SPG_VALUE_FORMULA;
    }
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        const spg_channel *channel = &desc->channels[i];
        found |= channel->to.kind == SPG_VALUE_FORMULA;
        for (uint32_t k = 0; k < channel->key_count; k++) {
            found |= channel->keys[k].value.kind == SPG_VALUE_FORMULA;
        }
    }
    return found;
}

bool spg_track_has_formulas(const spg_track_desc *desc) {
    bool found = false;
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        found |= desc->channels[i].formula.text != NULL;
    }
    return found;
}

spg_status spg_track_check(const spg_track_desc *desc, bool on_variables, double *natural,
                           spg_error *error) {
    if (spg_track_has_formulas(desc)) {
        *natural = SPG_DEFAULT_DURATION;
        return check_formulas(desc, error);
    }
    if (desc->let_count) {
        return SPG_INVALID(error, "let: is only for a track with a formula");
    }
    uint32_t to_count = 0;
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        const spg_channel *channel = &desc->channels[i];
        double last_time = DEFAULT_TO_DURATION;
        if (channel->to.kind == SPG_VALUE_UNSET || channel->key_count) {
            SPG_TRY(spg_channel_check(channel, spg_channel_name(channel, on_variables), &last_time,
                                      error));
        }
        to_count += channel->to.kind != SPG_VALUE_UNSET;
        if (to_count && (to_count != i + 1 || channel->key_count || desc->animation)) {
            return SPG_INVALID(error, "to: a track has either keys or to, not both");
        }
        *natural = SPG_MAX(*natural, last_time);
    }
    if ((unsigned)desc->mode > SPG_MODE_MULTIPLY || (to_count && desc->mode != SPG_MODE_REPLACE)) {
        return SPG_INVALID(error, "mode: expected replace, or with keys add or multiply");
    }
    if (to_count && desc->path) {
        return SPG_INVALID(error, "path: cannot be given together with to");
    }
    if (desc->channel_count || desc->animation || desc->path) {
        return SPG_OK;
    }
    if (!spg_track_launches(desc) && !desc->transient) {
        return SPG_INVALID(
            error,
            "keys: a track needs keys, to, an animation or a launch, or else a formula or a path");
    }
    return desc->duration.kind ? SPG_OK
                               : SPG_INVALID(error, "duration: a track with no keys needs one");
}
