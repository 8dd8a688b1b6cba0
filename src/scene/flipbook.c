#include "scene/flipbook.h"

#include "base/text.h"
#include "scene/form.h"
#include "scene/names.h"
#include "scene/sort.h"

#include <string.h>

enum {
    BACKWARDS = 1, // these two are the bits of a place in SPG_DIRECTION_NAMES
    TO_AND_FRO = 2,
    MOST_STEPS = 16 * SPG_MAX_FRAMES
};

// Frames in their forward order, and how they are played.
typedef struct run {
    const char *name;
    uint32_t *frames; // or NULL for `first` onwards
    uint32_t first, count;
    const spg_node *direction;
    double passes;   // Aseprite's repeat; 0 for one cycle of an endless loop
    double duration; // of each frame; 0 for their own
} run;

// To and fro, each direction is a pass, and the frame at a turn shows once.
static double count_steps(const run *played, uint32_t direction) {
    if (direction & TO_AND_FRO && played->count > 1) {
        return played->passes > 0 ? played->passes * (played->count - 1) + 1
                                  : 2.0 * (played->count - 1);
    }
    return SPG_MAX(played->passes, 1) * played->count;
}

static void add_run(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                    const run *played) {
    const uint32_t direction = spg_names_choose(reader, played->direction, SPG_DIRECTION_NAMES, 0);
    const double steps = count_steps(played, direction);
    if (played->count == 0) {
        SPG_REFUSE(reader, node, "has no frames");
        return;
    }
    if (!spg_reader_limit(reader, node, draft->step_count + steps, MOST_STEPS,
                          "frames of animations")) {
        return;
    }
    const uint32_t count = (uint32_t)steps;
    const uint32_t last = played->count - 1;
    const uint32_t period = direction & TO_AND_FRO && last ? 2 * last : played->count;
    uint32_t *frames = spg_reader_take(reader, count, sizeof *frames);
    double *durations = spg_reader_take(reader, count, sizeof *durations);
    if (!spg_draft_grow(reader, (void *)&draft->animations, draft->animation_count,
                        sizeof *draft->animations)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t along = SPG_MIN(i % period, 2 * last - i % period);
        const uint32_t place = direction & BACKWARDS ? last - along : along;
        frames[i] = played->frames ? played->frames[place] : played->first + place;
        durations[i] = played->duration > 0 ? played->duration : draft->durations[frames[i]];
    }
    draft->animations[draft->animation_count++] =
        (spg_animation){played->name, frames, durations, count};
    draft->step_count += count;
}

static void read_span(spg_reader *reader, const spg_image_draft *draft, const spg_node *node,
                      double from, double to, run *played) {
    if (from >= 0 && from <= to && to < draft->frame_count) {
        played->first = (uint32_t)from;
        played->count = (uint32_t)to - played->first + 1;
    } else {
        SPG_REFUSE(reader, node, "frames %g to %g are not among the %u there are", from, to,
                   draft->frame_count);
    }
}

static void read_list(spg_reader *reader, spg_image_draft *draft, const spg_node *list,
                      run *played) {
    played->count = spg_node_length(list);
    played->frames = spg_reader_take(reader, played->count, sizeof *played->frames);
    for (uint32_t i = 0; reader->status == SPG_OK && i < played->count; i++) {
        const spg_node *frame = spg_reader_at(reader, list, i);
        played->frames[i] =
            spg_node_text(frame)
                ? spg_index_enter(reader, &draft->frame_names, frame, SPG_INDEX_FIND) - 1
                : spg_node_whole(frame, UINT32_MAX);
        if (played->frames[i] >= draft->frame_count) {
            spg_reader_expected(reader, frame, "one of the image's frames");
        }
    }
}

static void read_prefix(spg_reader *reader, const spg_image_draft *draft, const char *prefix,
                        run *played) {
    const size_t length = strlen(prefix);
    double *numbers = spg_reader_take(reader, draft->frame_count, sizeof *numbers);
    uint32_t *frames = spg_reader_take(reader, draft->frame_count, sizeof *frames);
    uint32_t count = 0;
    for (uint32_t i = 0; frames && i < draft->frame_count; i++) {
        const char *name = draft->frames[i].name;
        if (name && strncmp(name, prefix, length) == 0) {
            for (name += length; *name && (*name < '0' || *name > '9');) {
                name++;
            }
            spg_text_number(&name, &numbers[i]);
            frames[count++] = i;
        }
    }
    spg_sort_by(reader, frames, count, numbers);
    played->frames = frames;
    played->count = count;
}

// An atlas is still of use without one of its own animations, so a mistake there is a warning.
static void forgive(spg_reader *reader, const char *name) {
    if (reader->status == SPG_ERROR_INVALID) {
        reader->status = SPG_OK;
        reader->culprit = NULL;
        SPG_WARN(reader, "the atlas's animation \"%.*s\" is left out: %s", 100, name,
                 reader->memory->error.text);
    }
}

void spg_flipbook_from_list(spg_reader *reader, spg_image_draft *draft, const spg_node *list) {
    run played = {.name = list->name};
    read_list(reader, draft, list, &played);
    add_run(reader, draft, list, &played);
    forgive(reader, played.name);
}

void spg_flipbook_from_tag(spg_reader *reader, spg_image_draft *draft, const spg_node *tag,
                           uint32_t first, uint32_t count) {
    const char *name = spg_node_text(spg_node_member(tag, "name"));
    run played = {name ? name : "", NULL, first, count, spg_node_member(tag, "direction")};
    played.passes = floor(spg_node_spelled(spg_node_member(tag, "repeat"), 0));
    add_run(reader, draft, tag, &played);
    forgive(reader, played.name);
}

void spg_flipbooks_read(spg_reader *reader, spg_image_draft *draft, const spg_node *animations) {
    const uint32_t own = draft->animation_count;
    for (uint32_t i = 0; animations && i < animations->count; i++) {
        const spg_node *node = &animations->children[i];
        spg_flipbook_fields fields;
        spg_form_read(reader, node, SPG_FORM_FLIPBOOK, fields.all);
        spg_form_either(reader, fields.frames, fields.prefix, "frames");
        run played = {.name = node->name,
                      .direction = fields.direction,
                      .duration = 1000 / spg_node_number(fields.fps, INFINITY)};
        if (fields.frames) {
            read_list(reader, draft, fields.frames, &played);
        } else if (fields.prefix) {
            read_prefix(reader, draft, fields.prefix->text, &played);
        } else {
            read_span(reader, draft, node, spg_node_number(fields.from, 0),
                      spg_node_number(fields.to, draft->frame_count - 1), &played);
        }
        add_run(reader, draft, node, &played);
    }
    // The description's animations replace the atlas's of the same name.
    uint32_t kept = 0;
    bool has_all = false;
    for (uint32_t i = 0; i < draft->animation_count; i++) {
        const spg_animation animation = draft->animations[i];
        has_all = has_all || strcmp(animation.name, "all") == 0;
        if (i >= own || !spg_node_member(animations, animation.name)) {
            draft->animations[kept++] = animation;
        }
    }
    draft->animation_count = kept;
    if (!has_all) {
        add_run(reader, draft, animations, &(run){.name = "all", .count = draft->frame_count});
    }
}
