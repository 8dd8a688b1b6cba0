// The public calls that make layers and items, which may be effects and their copies.
#include "stage/birthplaces.h"
#include "stage/items.h"
#include "stage/layer.h"
#include "stage/prepare.h"
#include "stage/sources.h"
#include "tracks/from_values.h"
#include "tracks/instance.h"

enum {
    VARIANT_ITEMS = 16384, // that the largest layer of an effect is filled up to with variants
    MOST_VARIANT_ITEMS = 1 << 20,
    MOST_OVERLAPS = 1024, // plays of one copy at once
    MOST_EFFECT_LAYERS = 1024,
};

static spg_status make_layer(spg_stage *stage, const spg_layer_desc *desc, spg_layer_data *within,
                             uint32_t variant_shift, spg_layer_data **made);

static spg_status give_life(spg_stage *stage, const spg_layer_data *layer, spg_target copies,
                            spg_value start) {
    const spg_effect_data *effect = layer->effect;
    const bool repeats = effect->repeat > 0;
    const double cycle = repeats ? SPG_MIN(effect->length, effect->repeat) : effect->cycle;
    const spg_track_desc life = {.start =
                                     start.kind || !layer->part.of ? start : spg_value_constant(0),
                                 .duration = spg_value_constant(cycle),
                                 .loop = repeats || effect->length == INFINITY ? SPG_FOREVER : 1,
                                 .rest = repeats ? effect->repeat - cycle : 0,
                                 .transient = true};
    spg_track track;
    SPG_TRY(spg_track_create(stage, copies, &life, &track));
    spg_instance_at(&stage->world->timeline, track.id.index)->plays_copies = true;
    return SPG_OK;
}

static uint32_t count_of(const spg_layer_desc *desc) {
    uint32_t count = desc->count;
    if (!count) {
        spg_values_length(&desc->values, &count);
    }
    return count;
}

// A source is remembered for each variant, so an effect that has one gets few.
static uint32_t choose_variants(const spg_effect *effect, bool has_sources) {
    uint64_t largest = 1;
    for (uint32_t i = 0; i < effect->layer_count; i++) {
        largest = SPG_MAX(largest, count_of(&effect->layers[i].desc));
    }
    uint32_t shift = 0;
    while (shift < (has_sources ? 4 : 10) &&
           largest << (shift + 1) <= (shift < 4 ? MOST_VARIANT_ITEMS : VARIANT_ITEMS)) {
        shift++;
    }
    return shift;
}

// The layer that has the effect places it.
static const char *misplaced_field(const spg_layer_desc *desc) {
    const spg_layer_style *style = &desc->style;
    const spg_values *values = &desc->values;
    const struct {
        bool given;
        const char *name;
    } fields[] = {{desc->density != 0, "density"},
                  {spg_rect_is_set(&style->view) || style->data_view.on, "view"},
                  {style->has_parallax, "parallax"},
                  {style->wrap != SPG_WRAP_NONE, "wrap"},
                  {style->push.radius > 0, "push"},
                  {style->links.distance > 0 || style->links.pointer > 0, "links"},
                  {values->offset_x.kind, "offsetX"},
                  {values->offset_y.kind, "offsetY"},
                  {values->zoom.kind, "zoom"},
                  {values->angle.kind, "angle"}};
    for (size_t i = 0; i < SPG_COUNT_OF(fields); i++) {
        if (fields[i].given) {
            return fields[i].name;
        }
    }
    return NULL;
}

static spg_status add_part_track(spg_stage *stage, spg_layer_data *layer, spg_track_desc track) {
    spg_error *error = &stage->memory->error;
    if (track.composition.id.generation) {
        return SPG_INVALID(error, "composition: an effect has only its own clock");
    }
    if (track.source.target.kind) {
        return SPG_INVALID(error, "source: in an effect, must name another of its layers");
    }
    track.start = track.start.kind ? track.start : spg_value_constant(0);
    SPG_TRY(spg_track_create(stage, spg_target_layer((spg_layer){layer->id}), &track, NULL));
    return layer->whole.first_instance
               ? SPG_INVALID(error, "keys: in an effect, animate items and not a layer as a whole")
               : SPG_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): add_effect() limits the depth
static spg_status add_part(spg_stage *stage, spg_layer_data *owner, const spg_effect_layer *given,
                           uint32_t variant_shift) {
    spg_effect_data *effect = owner->effect;
    spg_error *error = &stage->memory->error;
    const char *field = misplaced_field(&given->desc);
    if (field || (given->track_count && !given->tracks)) {
        return SPG_INVALID(error, "%s: %s", field ? field : "tracks",
                           field ? "is not for a layer within an effect" : "is NULL");
    }
    spg_layer_data *layer = NULL;
    SPG_TRY(make_layer(stage, &given->desc, owner, variant_shift, &layer));
    effect->layers[effect->layer_count++] = layer;
    effect->pass_count += spg_layer_pass_count(layer);
    if (effect->pass_count > MOST_EFFECT_LAYERS) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "effect: is past the limit of %u layers in all",
                        MOST_EFFECT_LAYERS);
    }
    for (uint32_t i = 0; i < given->track_count; i++) {
        const spg_status status = add_part_track(stage, layer, given->tracks[i]);
        if (status != SPG_OK) {
            spg_error_prefix(error, "tracks[%u].", i);
            return status;
        }
    }
    spg_from_values_update(&stage->world->timeline, &layer->items);
    return SPG_OK;
}

typedef struct lifespan {
    double start, end, cover;
} lifespan;

// Over the tracks of a set that have items.
static lifespan lifespan_of(const spg_timeline *timeline, const spg_set *set, bool transient_only) {
    lifespan all = {INFINITY};
    for (uint32_t index = set->first_instance; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        if (instance->start < INFINITY && (instance->transient || !transient_only)) {
            all.start = SPG_MIN(all.start, instance->start);
            all.end = SPG_MAX(all.end, spg_instance_finish(instance));
            all.cover = SPG_MAX(all.cover, instance->cover);
        }
        index = instance->chains[SPG_CHAIN_SET].next;
    }
    return all;
}

// An effect lasts until its last item has gone. A layer whose items stay holds it up to the end of
// its last track, and with no track at all it stays for ever.
static void measure(const spg_timeline *timeline, spg_effect_data *effect, double duration) {
    for (uint32_t i = 0; i < effect->layer_count; i++) {
        spg_layer_data *layer = effect->layers[i];
        const lifespan transient = lifespan_of(timeline, &layer->items, true);
        const bool goes = transient.start < INFINITY;
        const lifespan span = goes ? transient : lifespan_of(timeline, &layer->items, false);
        layer->part.first_age = goes ? span.start : 0;
        layer->part.last_age = goes ? span.end + layer->items.hindsight : INFINITY;
        effect->length = SPG_MAX(effect->length, span.end);
        effect->cycle = SPG_MAX(effect->cycle, span.cover);
    }
    const double natural = effect->length > 0 ? effect->length : INFINITY;
    effect->length = duration > 0 ? duration : natural;
    effect->cycle = effect->length < INFINITY ? effect->length : SPG_MAX(effect->cycle, 1);
    if (effect->length == INFINITY && effect->repeat > 0) {
        effect->length = effect->repeat;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it limits the depth
static spg_status add_effect(spg_stage *stage, spg_layer_data *layer, const spg_layer_desc *desc) {
    spg_memory *memory = stage->memory;
    const spg_effect *given = desc->effect;
    uint32_t depth = 1;
    for (const spg_layer_data *at = layer->part.of; at; at = at->part.of) {
        depth++;
    }
    if (depth > SPG_MAX_EFFECT_NESTING) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "effect: contains itself, or is past the limit of %u deep",
                        SPG_MAX_EFFECT_NESTING);
    }
    if (desc->image.id.generation || (given->layer_count && !given->layers)) {
        return SPG_INVALID(&memory->error, "effect: needs its layers, and no image beside it");
    }
    SPG_TRY(spg_time_check(desc->repeat, desc->repeat == 0 ? 0 : 0.01, "repeat", &memory->error));
    SPG_TRY(spg_time_check(given->duration, 0, "effect.duration", &memory->error));
    spg_effect_data *effect = layer->effect = spg_memory_take(memory, 1, sizeof *effect);
    if (!effect) {
        return SPG_ERROR_MEMORY;
    }
    SPG_TRY(
        spg_memory_reserve(memory, (void *)&effect->layers, given->layer_count, sizeof(void *)));
    effect->repeat = desc->repeat;
    for (const spg_effect_layer *at = given->layers; at && at < given->layers + given->layer_count;
         at++) {
        for (uint32_t i = 0; at->tracks && i < at->track_count; i++) {
            effect->has_sources |= spg_track_has_source(&at->tracks[i]);
        }
    }
    const uint32_t variant_shift = choose_variants(given, effect->has_sources);
    for (uint32_t i = 0; i < given->layer_count; i++) {
        const spg_status status = add_part(stage, layer, &given->layers[i], variant_shift);
        if (status != SPG_OK) {
            spg_error_prefix(&memory->error, "effect.layers[%u].", i);
            return status;
        }
    }
    measure(&stage->world->timeline, effect, given->duration);
    if (effect->has_sources && effect->length == INFINITY) {
        return SPG_INVALID(&memory->error, "effect: has a source and no end; give it a duration");
    }
    if (effect->repeat > 0 && effect->length > effect->repeat * MOST_OVERLAPS) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "repeat: is past the limit of %u plays of a copy at once", MOST_OVERLAPS);
    }
    effect->built = true;
    return SPG_OK;
}

// The copies that a density adds later get their lives from the layer.
// NOLINTNEXTLINE(misc-no-recursion): add_effect() limits the depth
static spg_status make_layer(spg_stage *stage, const spg_layer_desc *desc, spg_layer_data *within,
                             uint32_t variant_shift, spg_layer_data **made) {
    if (!desc->effect && (desc->start.kind || desc->repeat != 0)) {
        return SPG_INVALID(&stage->memory->error, "%s: is only for a layer with an effect",
                           desc->start.kind ? "start" : "repeat");
    }
    SPG_TRY(spg_layer_make(stage, desc, within, variant_shift, made));
    spg_layer_data *layer = *made;
    const spg_items copies = {{layer->id}, 0, layer->items.live};
    spg_status status = desc->effect ? add_effect(stage, layer, desc) : SPG_OK;
    if (status == SPG_OK && desc->effect && (copies.count || layer->density > 0)) {
        status = give_life(stage, layer,
                           within || layer->density > 0 ? spg_target_layer(copies.layer)
                                                        : spg_target_items(copies),
                           desc->start);
    }
    if (status != SPG_OK) {
        spg_layer_free(stage->world, layer);
        spg_birthplaces_sweep(stage->world);
    }
    return status;
}

spg_status spg_layer_create(spg_stage *stage, const spg_layer_desc *desc, spg_layer *layer) {
    static const spg_layer_desc defaults;
    SPG_REQUIRE(stage, true);
    spg_world *world = spg_stage_open(stage);
    spg_layer_data *made = NULL;
    SPG_TRY(spg_memory_reserve(stage->memory, (void *)&world->stack, world->layer_count + 1,
                               sizeof(void *)));
    SPG_TRY(make_layer(stage, desc ? desc : &defaults, NULL, 0, &made));
    world->stack[world->layer_count++] = made;
    world->layers_made++;
    world->changed = world->timeline.sets_stale = true;
    if (layer) {
        layer->id = made->id;
    }
    return SPG_OK;
}

spg_status spg_layer_add_copies(spg_stage *stage, spg_layer layer, uint32_t count,
                                const spg_values *values, spg_value start, spg_items *items) {
    spg_layer_data *data = NULL;
    SPG_TRY(spg_layer_open(stage, layer, &data));
    spg_world *world = spg_stage_open(stage);
    const bool needs_life = data->effect && data->density == 0;
    if (start.kind && !needs_life) {
        return SPG_INVALID(&stage->memory->error,
                           "start: is only for a layer with an effect and no density");
    }
    if (count == 0 && !spg_values_length(values, &count)) {
        count = start.kind == SPG_VALUE_ARRAY ? start.count : 1;
    }
    spg_items added;
    SPG_TRY(needs_life ? spg_set_store(&data->items, stage->memory, COLUMN_DEAD) : SPG_OK);
    SPG_TRY(spg_items_add(world, data, count, values, &added));
    const spg_status status =
        needs_life && count ? give_life(stage, data, spg_target_items(added), start) : SPG_OK;
    if (status != SPG_OK) {
        const spg_error message = stage->memory->error;
        (void)spg_items_remove(stage, spg_target_items(added)); // it has the column for that
        stage->memory->error = message;
    } else if (items) {
        *items = added;
    }
    return status;
}

spg_status spg_layer_add(spg_stage *stage, spg_layer layer, uint32_t count,
                         const spg_values *values, spg_items *items) {
    return spg_layer_add_copies(stage, layer, count, values, (spg_value){0}, items);
}
