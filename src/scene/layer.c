#include "scene/layer.h"

#include "scene/kept.h"
#include "scene/layer_desc.h"
#include "scene/lines.h"
#include "scene/style.h"
#include "scene/table.h"
#include "scene/track.h"
#include "scene/value.h"
#include "stage/services.h"

spg_layer spg_layer_read(spg_reader *reader, const spg_node *node) {
    spg_layer layer = {0};
    spg_target_fields fields;
    spg_effect_layer read = {0};
    spg_layer_describe_from(reader, node, &fields, &read);
    const spg_links_desc *links = spg_links_read(reader, fields.links);
    spg_keeping keeping = {0};
    spg_keeping_note_table(reader, &keeping);
    spg_keeping_note_values(reader, &keeping);
    const bool made = SPG_CALL(reader, node, spg_layer_create(reader->stage, &read.desc, &layer));
    if (links) {
        (void)SPG_CALL(reader, node, spg_layer_set_links(reader->stage, layer, links));
    }
    spg_tracks_create(reader, made ? fields.tracks : NULL, read.tracks, spg_target_layer(layer));
    spg_keeping_finish(reader, &keeping, layer, 0);
    if (made && reader->status != SPG_OK) {
        spg_layer_abandon(reader->stage, layer);
    }
    return layer;
}

void spg_fixture_read(spg_reader *reader, const spg_node *node, spg_target target) {
    spg_values values = {0};
    spg_target_fields fields;
    if (!node) {
        return;
    }
    spg_form_read_part(reader, node, SPG_FORM_TARGET,
                       target.kind == SPG_TARGET_CAMERA ? SPG_TARGET_PART(SPG_CAMERA_FIELDS)
                                                        : SPG_TARGET_PART(SPG_POINTER_FIELDS),
                       fields.all);
    spg_values_read(reader, &fields, &values);
    (void)SPG_CALL(reader, node, spg_target_set(reader->stage, target, &values));
    spg_tracks_create(reader, fields.tracks, spg_tracks_read(reader, fields.tracks, target.kind),
                      target);
    spg_reader_release(reader);
}

spg_status spg_scene_add_layer(spg_stage *stage, const spg_scene_host *host, const spg_node *layer,
                               spg_layer *result) {
    spg_reader reader;
    if (!spg_reader_begin(&reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    const spg_layer made = spg_layer_read(&reader, layer);
    if (result && reader.status == SPG_OK) {
        *result = made;
    }
    return spg_reader_end(&reader, layer);
}

static bool gives_columns(spg_reader *reader) {
    bool found = false;
    for (size_t i = 0; i < SPG_COUNT_OF(reader->subject.given); i++) {
        found = found || spg_value_names_column(reader, reader->subject.given[i]);
    }
    return found;
}

spg_status spg_scene_add_items(spg_stage *stage, const spg_scene_host *host, spg_layer layer,
                               const spg_node *values, spg_items *result) {
    spg_reader state;
    spg_reader *reader = &state;
    spg_values read = {0};
    spg_items items = {.layer = layer};
    spg_keeping keeping = {0};
    spg_target_fields fields;
    if (!spg_reader_begin(reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    spg_subject_open(reader, spg_target_layer(layer));
    spg_subject *subject = &reader->subject;
    const bool was_empty = subject->count == 0;
    subject->counted = false;
    subject->target = (spg_target){0};
    spg_form_read_part(reader, values, SPG_FORM_TARGET, SPG_TARGET_PART(SPG_ITEMS_FIELDS),
                       fields.all);
    if (!was_empty && subject->key && fields.data) {
        SPG_REFUSE(reader, fields.data, "a layer with a key takes more rows through update");
    }
    spg_values_read(reader, &fields, &read);
    spg_value start = {0};
    spg_time_read(reader, fields.start, (spg_composition){0}, &start);
    const uint32_t count = spg_subject_count(subject, 1, true);
    // The rows of a layer's first items become its table.
    if (was_empty && (fields.data || gives_columns(reader))) {
        spg_keeping_note_table(reader, &keeping);
        spg_keeping_note_values(reader, &keeping);
    }
    if (count) {
        (void)SPG_CALL(reader, values,
                       spg_layer_add_copies(stage, layer, count, &read, start, &items));
    }
    spg_keeping_finish(reader, &keeping, layer, items.first);
    if (result && reader->status == SPG_OK) {
        *result = items;
    }
    return spg_reader_end(reader, values);
}

static spg_field_set changeable_fields(spg_target_kind kind) {
    switch (kind) {
    case SPG_TARGET_LAYER:
        return SPG_TARGET_PART(SPG_LAYER_CHANGE_FIELDS);
    case SPG_TARGET_CAMERA:
        return SPG_TARGET_PART(SPG_CAMERA_CHANGE_FIELDS);
    case SPG_TARGET_POINTER:
        return SPG_TARGET_PART(SPG_POINTER_CHANGE_FIELDS);
    default:
        return SPG_TARGET_PART(SPG_ITEM_CHANGE_FIELDS);
    }
}

spg_status spg_scene_set(spg_stage *stage, const spg_scene_host *host, spg_target target,
                         const spg_node *values) {
    spg_reader state;
    spg_reader *reader = &state;
    spg_values read = {0};
    spg_target_fields fields;
    if (!spg_reader_begin(reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    spg_subject_open(reader, target);
    spg_form_read_part(reader, values, SPG_FORM_TARGET, changeable_fields(target.kind), fields.all);
    spg_values_read(reader, &fields, &read);
    spg_keeping keeping = {0};
    if (target.kind == SPG_TARGET_LAYER) {
        if (fields.data) {
            spg_keeping_note_table(reader, &keeping);
        }
        spg_keeping_note_values(reader, &keeping);
    }

    // The style goes first because it can be put back, which values cannot.
    const spg_layer layer = target.items.layer;
    spg_layer_info info;
    bool styled = false;
    for (size_t i = 0; i < SPG_COUNT_OF(fields.all); i++) {
        styled = styled || (fields.all[i] && SPG_TARGET_PART(SPG_STYLE_FIELDS) >> i & 1);
    }
    const spg_links_desc *links_desc = spg_links_read(reader, fields.links);
    spg_links links = {0};
    if (links_desc) {
        (void)SPG_CALL(reader, values, spg_layer_prepare_links(stage, layer, links_desc, &links));
    }
    styled = styled && SPG_CALL(reader, values, spg_layer_describe(stage, layer, &info));
    if (styled) {
        spg_layer_style style = info.style;
        spg_style_read(reader, &fields, &style);
        styled = SPG_CALL(reader, values, spg_layer_set_style(stage, layer, &style));
    }
    if (!SPG_CALL(reader, values, spg_target_set(stage, target, &read)) && styled) {
        spg_layer_set_style(stage, layer, &info.style);
    }
    if (fields.links) {
        spg_layer_settle_links(stage, layer, &links, reader->status == SPG_OK);
    }
    spg_keeping_finish(reader, &keeping, layer, 0);
    return spg_reader_end(reader, values);
}
