#include "io/places.h"

#include <stdlib.h>

typedef struct spg_noted_track {
    const spg_node *description;
    spg_made_track track;
} spg_noted_track;

typedef struct walk {
    const spg_places *places;
    const spg_load_desc *desc;
    char place[1024];
} walk;

spg_status spg_places_note(spg_memory *memory, spg_places *places, const spg_node *description,
                           const spg_made_track *track) {
    SPG_TRY(spg_memory_reserve(memory, (void *)&places->tracks, places->count + 1,
                               sizeof *places->tracks));
    places->tracks[places->count++] = (spg_noted_track){description, *track};
    return SPG_OK;
}

static int compare(const void *a, const void *b) {
    const uintptr_t first = (uintptr_t)((const spg_noted_track *)a)->description;
    const uintptr_t second = (uintptr_t)((const spg_noted_track *)b)->description;
    return (first > second) - (first < second);
}

// NOLINTNEXTLINE(misc-no-recursion): each step lengthens the place, which is bounded
static void visit(walk *state, const spg_node *node, size_t length) {
    const spg_noted_track wanted = {node};
    const spg_noted_track *found =
        bsearch(&wanted, state->places->tracks, state->places->count, sizeof wanted, compare);
    if (found) {
        state->desc->made_track(state->desc->user, state->place, &found->track);
        return;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const spg_node *child = &node->children[i];
        if (child->type != SPG_NODE_OBJECT && child->type != SPG_NODE_LIST) {
            continue;
        }
        char *end = state->place + length;
        const size_t room = sizeof state->place - length;
        const int added = node->type == SPG_NODE_LIST
                              ? snprintf(end, room, "[%u]", i)
                              : snprintf(end, room, "%s%s", length ? "." : "", child->name);
        if (added > 0 && (size_t)added < room) {
            visit(state, child, length + added);
        }
    }
}

void spg_places_tell(spg_places *places, const spg_node *root, const spg_load_desc *desc) {
    if (places->count) {
        qsort(places->tracks, places->count, sizeof *places->tracks, compare);
        visit(&(walk){places, desc}, root, 0);
    }
}

void spg_places_free(spg_memory *memory, spg_places *places) {
    spg_memory_free(memory, places->tracks);
}
