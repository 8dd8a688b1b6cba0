#include "scene/aseprite.h"

#include "base/spelling.h"
#include "scene/atlas_frame.h"
#include "scene/flipbook.h"

static double number_at(const spg_node *object, const char *name) {
    return spg_node_number(spg_node_member(object, name), 0);
}

static uint32_t list_length(const spg_node *node) {
    return spg_node_is(node, SPG_NODE_LIST) ? node->count : 0;
}

// The last digits in a name such as "hero 12.aseprite"; -1 if it has none.
static double number_in_name(const char *name) {
    double number = -1;
    for (bool within = false; name && *name; name++) {
        const bool digit = spg_spelling_count_digits(name);
        number = digit ? (within ? number * 10 : 0) + (*name - '0') : number;
        within = digit;
    }
    return number;
}

// Where each frame stands on the timeline. "Ignore Empty" drops frames and leaves the tags as they
// were. The names then rise with gaps, or the tags reach past the frames that are left.
static const double *find_places(spg_reader *reader, const spg_frame *frames, uint32_t count,
                                 const spg_node *tags) {
    double *places = spg_reader_take(reader, count, sizeof *places);
    bool rising = true;
    bool dropped = false;
    for (uint32_t i = 0; places && i < count; i++) {
        places[i] = number_in_name(frames[i].name);
        rising = rising && places[i] > (i ? places[i - 1] : -1);
        dropped = dropped || places[i] != places[0] + i;
    }
    for (uint32_t i = 0; i < list_length(tags); i++) {
        dropped = dropped || number_at(&tags->children[i], "to") >= count;
    }
    for (uint32_t i = 0; places && !(rising && dropped) && i < count; i++) {
        places[i] = i;
    }
    return places;
}

// How many of the places lie before a number.
static uint32_t count_before(const double *places, uint32_t count, double number) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = (low + count) / 2;
        low = places[middle] < number ? middle + 1 : low;
        count = places[middle] < number ? count : middle;
    }
    return low;
}

// The first slice that has a pivot gives it. Each of its keys holds until the next.
static void read_pivots(spg_frame *frames, const double *places, uint32_t count,
                        const spg_node *slices) {
    for (uint32_t i = 0; i < list_length(slices); i++) {
        const spg_node *keys = spg_node_member(&slices->children[i], "keys");
        if (!list_length(keys) || !spg_node_member(keys->children, "pivot")) {
            continue;
        }
        const spg_node *key = keys->children;
        for (uint32_t frame = 0; frame < count; frame++) {
            while (key + 1 < keys->children + keys->count &&
                   number_at(key + 1, "frame") <= places[frame]) {
                key++;
            }
            const spg_node *bounds = spg_node_member(key, "bounds");
            const spg_node *pivot = spg_node_member(key, "pivot");
            spg_frame_set_pivot(&frames[frame],
                                (spg_point){number_at(bounds, "x") + number_at(pivot, "x"),
                                            number_at(bounds, "y") + number_at(pivot, "y")});
        }
        return;
    }
}

void spg_aseprite_read(spg_reader *reader, spg_image_draft *draft, const spg_node *meta,
                       uint32_t first, uint32_t count) {
    const spg_node *tags = spg_node_member(meta, "frameTags");
    const double *places = count ? find_places(reader, draft->frames + first, count, tags) : NULL;
    if (!places) {
        return;
    }
    read_pivots(draft->frames + first, places, count, spg_node_member(meta, "slices"));
    for (uint32_t i = 0; reader->status == SPG_OK && i < list_length(tags); i++) {
        const spg_node *tag = &tags->children[i];
        const double from = number_at(tag, "from");
        const double to = number_at(tag, "to");
        const uint32_t begin = count_before(places, count, from);
        const uint32_t end = count_before(places, count, to + 1);
        // Only names can tell that a tag's last frames were the empty ones.
        const bool named =
            number_in_name(draft->frames[first + count - 1].name) == places[count - 1];
        if (begin >= end || (to >= count && !named)) {
            SPG_REFUSE(
                reader, tag,
                "frames %g to %g are not among the %u there are; if \"Ignore Empty\" dropped "
                "some, other tags may be wrong too",
                from, to, count);
        }
        spg_flipbook_from_tag(reader, draft, tag, first + begin, end - begin);
    }
}
