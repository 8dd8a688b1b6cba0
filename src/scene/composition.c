#include "scene/composition.h"

#include "scene/names.h"
#include "scene/track.h"
#include "scene/value.h"

#include <string.h>

void spg_labels_read(spg_reader *reader, const spg_node *labels, spg_composition composition) {
    for (uint32_t i = 0; labels && i < labels->count; i++) {
        const spg_node *member = &labels->children[i];
        const spg_label label = {
            member->name, spg_scalar_read(reader, spg_reader_resolve(reader, member), SPG_PLAIN)};
        (void)SPG_CALL(reader, member,
                       spg_composition_set_label(reader->stage, composition, label));
    }
}

static spg_target find_target(spg_reader *reader, const spg_node *child) {
    const spg_node *node = spg_reader_resolve(reader, spg_node_member(child, "target"));
    const char *name = spg_node_text(node);
    if (!name) {
        SPG_REFUSE(reader, child, "needs a target: a layer's name, camera or pointer");
        return (spg_target){0};
    }
    if (strcmp(name, "camera") == 0) {
        return spg_target_camera();
    }
    const spg_layer layer = spg_layer_find(reader->stage, name);
    if (layer.id.generation) {
        return spg_target_layer(layer);
    }
    if (strcmp(name, "pointer") == 0) {
        return spg_target_pointer();
    }
    spg_guess guess = {.word = name};
    spg_layer_info info;
    spg_guess_offer(&guess, "camera");
    for (uint32_t i = 0;
         reader->status == SPG_OK && i < spg_stage_describe(reader->stage).layer_count; i++) {
        if (SPG_CALL(reader, node,
                     spg_layer_describe(reader->stage, spg_layer_at(reader->stage, i), &info))) {
            spg_guess_offer(&guess, info.name ? info.name : "");
        }
    }
    spg_guess_refuse(reader, node, "target", &guess);
    return (spg_target){0};
}

// In a scene such a track counts as one of its layer's own: it can decide the count of a layer that
// has no items.
static void read_child_track(spg_reader *reader, const spg_node *node, spg_composition parent) {
    spg_subject *subject = &reader->subject;
    const spg_target target = find_target(reader, node);
    spg_track_desc desc = {.composition = parent, .start = spg_value_constant(0)};
    spg_layer_info info = {0};
    bool undecided = false;
    spg_subject_open(reader, target);
    if (target.kind == SPG_TARGET_LAYER) {
        (void)SPG_CALL(reader, node, spg_layer_describe(reader->stage, target.items.layer, &info));
    }
    if (target.kind == SPG_TARGET_LAYER && info.index < spg_node_length(reader->layers)) {
        const spg_node *layer = &reader->layers->children[info.index];
        undecided = !subject->table.root && !info.count && !spg_node_member(layer, "count") &&
                    !spg_node_member(layer, "density");
        subject->counted = !undecided;
    }
    spg_track_read(reader, node, target.kind, true, &desc);
    const uint32_t count = subject->counted ? subject->count : subject->positioned;
    if (undecided && count) {
        (void)SPG_CALL(reader, node,
                       spg_layer_add(reader->stage, target.items.layer, count, NULL, NULL));
    }
    spg_track_make(reader, node, &desc, target);
    spg_reader_release(reader);
}

static bool is_track(const spg_node *node) {
    static const char *const marks[] = {"target", "keys",      "to",     "formula",
                                        "path",   "animation", "launch", "source"};
    bool found = false;
    for (size_t i = 0; i < SPG_COUNT_OF(marks); i++) {
        found = found || spg_node_member(node, marks[i]);
    }
    return found;
}

// NOLINTNEXTLINE(misc-no-recursion): the stage refuses more than SPG_MAX_NESTING levels
spg_composition spg_composition_read(spg_reader *reader, const spg_node *node,
                                     spg_composition_desc desc) {
    spg_composition composition = {0};
    spg_composition_fields fields;
    spg_form_read(reader, node, SPG_FORM_COMPOSITION, fields.all);
    spg_time_read(reader, fields.start, desc.parent, &desc.start);
    desc.name = spg_node_text(fields.name);
    desc.duration = spg_node_number(fields.duration, 0);
    desc.loop = spg_loop_read(fields.loop);
    desc.speed = spg_node_number(fields.speed, 1);
    desc.yoyo = spg_node_flag(fields.yoyo);
    desc.paused = spg_node_flag(fields.paused);
    if (!SPG_CALL(reader, node, spg_composition_create(reader->stage, &desc, &composition))) {
        return composition;
    }
    spg_labels_read(reader, fields.labels, composition);
    for (uint32_t i = 0; reader->status == SPG_OK && i < spg_node_length(fields.children); i++) {
        const spg_node *child = &fields.children->children[i];
        if (is_track(child)) {
            read_child_track(reader, child, composition);
        } else {
            spg_composition_read(
                reader, child,
                (spg_composition_desc){.parent = composition, .start = spg_value_constant(0)});
        }
    }
    if (reader->status != SPG_OK) {
        spg_composition_cancel(reader->stage, composition);
    }
    return composition;
}

spg_status spg_scene_compose(spg_stage *stage, const spg_scene_host *host, spg_composition parent,
                             const spg_node *composition, spg_composition *result) {
    spg_reader reader;
    if (!spg_reader_begin(&reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    const spg_composition made =
        spg_composition_read(&reader, composition, (spg_composition_desc){.parent = parent});
    if (result && reader.status == SPG_OK) {
        *result = made;
    }
    return spg_reader_end(&reader, composition);
}
