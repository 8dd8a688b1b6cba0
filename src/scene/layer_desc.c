#include "scene/layer_desc.h"

#include "scene/image.h"
#include "scene/names.h"
#include "scene/style.h"
#include "scene/table.h"
#include "scene/track.h"
#include "scene/value.h"

#include <string.h>

enum {
    MOST_EFFECTS_READ = 4096 // for one layer, however often they name each other
};

// An effect that is being read, within those that are being read around it.
typedef struct spg_effect_reading {
    const struct spg_effect_reading *outer;
    const spg_node *node, *effects;
    const char *path; // if it is a file
    uint32_t depth;
    uint32_t *count;
} reading;

void spg_values_read(spg_reader *reader, const spg_target_fields *fields, spg_values *values) {
    spg_count_read(reader, fields->count, SPG_MAX_ITEMS, "items");
    spg_table_open(reader, fields->data);
    for (spg_property property = 0; property < SPG_PROPERTY_COUNT; property++) {
        if (fields->all[property]) {
            spg_value_read(reader, fields->all[property], property,
                           spg_values_member(values, property));
        }
    }
    memcpy((void *)reader->subject.given, (const void *)fields->all, sizeof reader->subject.given);
}

// What a name stands for, in the nearest `effects` that has it. Any other text is a file.
static const spg_node *find_effect(spg_reader *reader, const spg_node *node) {
    const char *name = spg_node_text(node);
    if (!name) {
        return node;
    }
    const reading *at = reader->effect;
    while (at && !spg_node_member(at->effects, name)) {
        at = at->outer;
    }
    const spg_node *effects = at ? at->effects : reader->effects;
    if (!spg_node_member(effects, name) && spg_names_is_file(name)) {
        return node;
    }
    return spg_reader_resolve(reader, spg_names_find(reader, node, "effect", effects, name));
}

static void check_nesting(spg_reader *reader, const spg_node *node, const reading *own) {
    for (const reading *at = own->outer; at; at = at->outer) {
        if (at->node == own->node || (at->path && own->path && strcmp(at->path, own->path) == 0)) {
            SPG_REFUSE(reader, node, "the effect contains itself");
        }
    }
    spg_reader_limit(reader, node, own->depth, SPG_MAX_EFFECT_NESTING, "effects within each other");
    spg_reader_limit(reader, node, ++*own->count, MOST_EFFECTS_READ, "effects");
}

// NOLINTNEXTLINE(misc-no-recursion): check_nesting() limits the depth
static void read_layers(spg_reader *reader, const spg_effect_fields *fields, spg_effect *effect) {
    reader->layers = fields->layers;
    if (fields->params) {
        reader->params = fields->params; // which a call's own params still override
    }
    for (uint32_t i = 0; fields->images && i < fields->images->count; i++) {
        spg_image_read_member(reader, &fields->images->children[i]);
    }
    spg_reader_has_files(reader);
    effect->duration = spg_node_number(fields->duration, 0);
    effect->layer_count = spg_node_length(fields->layers);
    spg_effect_layer *layers = spg_reader_take(reader, effect->layer_count, sizeof *layers);
    effect->layers = layers;
    for (uint32_t i = 0; reader->status == SPG_OK && i < effect->layer_count; i++) {
        spg_target_fields own;
        reader->subject = (spg_subject){0};
        spg_layer_describe_from(reader, &fields->layers->children[i], &own, &layers[i]);
        if (spg_node_member(own.links, "from")) {
            SPG_REFUSE(reader, own.links, "within an effect, links go only by distance");
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): check_nesting() limits the depth
static const spg_effect *read_effect(spg_reader *reader, const spg_node *node) {
    const reading *outer = reader->effect;
    const spg_node *given = find_effect(reader, node);
    const char *file = spg_node_text(given);
    uint32_t count = 0;
    reading own = {outer, spg_reader_file(reader, given, SPG_FILE_EFFECT),
                   .path = file ? spg_reader_path(reader, file) : NULL,
                   .depth = outer ? outer->depth + 1 : 1, .count = outer ? outer->count : &count};
    spg_effect *effect = spg_reader_take(reader, 1, sizeof *effect);
    if (spg_reader_has_files(reader)) {
        check_nesting(reader, node, &own);
    }
    if (reader->status != SPG_OK) {
        return NULL;
    }
    const spg_node *saved[] = {reader->layers, reader->params};
    const char *folder = reader->folder;
    spg_effect_fields fields;
    if (spg_form_read(reader, own.node, SPG_FORM_EFFECT, fields.all)) {
        own.effects = fields.effects;
        reader->effect = &own;
        reader->folder = file ? own.path : folder;
        read_layers(reader, &fields, effect);
    }
    reader->effect = outer;
    reader->folder = folder;
    reader->layers = saved[0];
    reader->params = saved[1];
    reader->subject = (spg_subject){0};
    if (file) {
        spg_reader_locate_in_file(reader, own.node, file, given);
    }
    return effect;
}

// NOLINTNEXTLINE(misc-no-recursion): check_nesting() limits the depth
void spg_layer_describe_from(spg_reader *reader, const spg_node *node, spg_target_fields *fields,
                             spg_effect_layer *layer) {
    spg_subject *subject = &reader->subject;
    spg_layer_desc *desc = &layer->desc;
    spg_form_read_part(reader, node, SPG_FORM_TARGET, SPG_TARGET_PART(SPG_LAYER_FIELDS),
                       fields->all);
    spg_form_either(reader, fields->image, fields->shape, "image");
    spg_form_either(reader, fields->effect, fields->image ? fields->image : fields->shape,
                    "effect");
    desc->effect = fields->effect ? read_effect(reader, fields->effect) : NULL;
    desc->repeat = spg_node_number(fields->repeat, 0);
    spg_form_either(reader, fields->count, fields->density, "count");
    spg_style_read(reader, fields, &desc->style);
    desc->name = subject->name = spg_node_text(fields->name);
    desc->density = spg_node_number(fields->density, 0);
    desc->image = subject->image = spg_image_read_name(reader, fields->image);
    spg_form_either(reader, fields->count ? fields->count : fields->density, fields->key,
                    "count or density");
    subject->key = fields->key;
    // A layer with a key may get its first rows from an update.
    static const spg_node no_rows = {.type = SPG_NODE_LIST};
    fields->data = fields->key && !fields->data ? &no_rows : fields->data;
    spg_values_read(reader, fields, &desc->values);
    spg_time_read(reader, fields->start, (spg_composition){0}, &desc->start);
    if (fields->effect && !fields->start && reader->layers) {
        desc->start = spg_value_constant(0);
    }

    // Tracks are read before the layer is made, since they can decide its count.
    layer->track_count = spg_node_length(fields->tracks);
    layer->tracks = spg_tracks_read(reader, fields->tracks, SPG_TARGET_LAYER);
    if (!fields->density) {
        desc->count = subject->counted ? subject->count
                                       : subject->positioned || reader->effect || fields->start;
    }
}
