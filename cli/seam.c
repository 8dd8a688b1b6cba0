#include "seam.h"

#include "base/memory.h"
#include "painter.h"
#include "report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PICTURE_SIDE = 480,
    UNSEEN = 8, // a difference in a premultiplied channel
    BATCH = 256,
    MOST_NAMED = 3,
};

typedef struct seam {
    spg_stage *stage;
    double times[2];
} seam;

// What shows that a target differs across the seam: one of its items, or else the target as a
// whole.
typedef struct witness {
    spg_target target;
    bool is_item;
    uint32_t index;
} witness;

// Of so many layers from the back, or with 0 of all.
static bool pictures_differ(const seam *join, uint32_t layer_count) {
    const spg_stage_info info = spg_stage_describe(join->stage);
    const double scale = fmin(1, PICTURE_SIDE / fmax(info.width, info.height));
    painter paint = {join->stage, (uint32_t)ceil(info.width * scale),
                     (uint32_t)ceil(info.height * scale), .layer_count = layer_count};
    const size_t size = (size_t)paint.width * paint.height * 4;
    uint8_t *first = malloc(2 * size);
    const bool drawn = first && painter_open(&paint, BACKEND_CPU, 0) &&
                       painter_draw(&paint, join->times[0], first) &&
                       painter_draw(&paint, join->times[1], first + size);
    bool differ = false;
    for (size_t i = 0; drawn && i < size; i++) {
        const uint8_t *second = first + size;
        const bool is_alpha = i % 4 == 3;
        differ |= abs(first[i] * (is_alpha ? 255 : first[i | 3]) -
                      second[i] * (is_alpha ? 255 : second[i | 3])) > UNSEEN * 255;
    }
    painter_close(&paint);
    free(first);
    return differ;
}

// `period` is 0 for a number that does not come round.
static bool numbers_differ(double a, double b, double period) {
    return fabs(period != 0 ? remainder(a - b, period) : a - b) > 1e-4 + 1e-5 * fabs(a);
}

static bool items_differ(const spg_item_state *a, const spg_item_state *b, spg_point wrap) {
    const bool a_shows = a->visible && a->alpha > 0 && a->size != 0;
    const bool b_shows = b->visible && b->alpha > 0 && b->size != 0;
    if (!a_shows || !b_shows) {
        return a_shows != b_shows;
    }
    return numbers_differ(a->x, b->x, wrap.x) || numbers_differ(a->y, b->y, wrap.y) ||
           numbers_differ(a->size, b->size, 0) || numbers_differ(a->scale_x, b->scale_x, 0) ||
           numbers_differ(a->scale_y, b->scale_y, 0) || numbers_differ(a->alpha, b->alpha, 0) ||
           numbers_differ(a->rotation, b->rotation, 360) || a->color != b->color ||
           a->frame != b->frame;
}

// Looks at up to `most` items from the witness's on, and moves it to the first that differs.
static bool find_item(const seam *join, witness *found, uint32_t most) {
    spg_layer_info layer;
    if (spg_layer_describe(join->stage, found->target.items.layer, &layer) != SPG_OK) {
        return false;
    }
    const spg_rect *rect = &layer.style.wrap_rect;
    const spg_point wrap = layer.style.wrap == SPG_WRAP_RECT
                               ? (spg_point){rect->right - rect->left, rect->bottom - rect->top}
                               : (spg_point){0};
    const uint32_t end = (uint32_t)SPG_MIN((uint64_t)found->index + most, layer.count);
    for (uint32_t first = found->index; first < end; first += BATCH) {
        spg_item_state states[2][BATCH] = {0};
        const uint32_t count = SPG_MIN(end - first, BATCH);
        for (int side = 0; side < 2; side++) {
            spg_stage_seek(join->stage, join->times[side]);
            spg_items_get(join->stage, found->target, first, states[side], count, NULL);
        }
        for (uint32_t i = 0; i < count; i++) {
            if (items_differ(&states[0][i], &states[1][i], wrap)) {
                found->index = first + i;
                return true;
            }
        }
    }
    return false;
}

// The properties that a target lacks are left at 0.
static bool whole_differs(const seam *join, spg_target target) {
    double values[2][SPG_PROPERTY_COUNT] = {0};
    for (int side = 0; side < 2; side++) {
        spg_stage_seek(join->stage, join->times[side]);
        for (int i = 0; i < SPG_PROPERTY_COUNT; i++) {
            spg_target_get(join->stage, target, (spg_property)i, &values[side][i]);
        }
    }
    bool differs = false;
    for (int i = 0; i < SPG_PROPERTY_COUNT; i++) {
        const bool is_angle = i == SPG_ROTATION || i == SPG_ANGLE;
        differs |= numbers_differ(values[0][i], values[1][i], is_angle ? 360 : 0);
    }
    return differs;
}

static bool is_same_target(spg_target a, spg_target b) {
    return a.kind == b.kind && a.items.layer.id.index == b.items.layer.id.index;
}

// Cancels the target's tracks, the last one first, and gives the one whose loss closes the seam.
// Transient ones come after the others, since they take their items with them.
static const source_track *blame(const source *scene, const seam *join, spg_target target) {
    witness found = {target, .is_item = !whole_differs(join, target)};
    if (found.is_item && !find_item(join, &found, UINT32_MAX)) {
        return NULL;
    }
    for (int transient = 0; transient < 2; transient++) {
        for (size_t i = scene->track_count; i-- > 0;) {
            const source_track *track = &scene->tracks[i];
            if (track->made.transient == transient && is_same_target(track->made.target, target) &&
                spg_track_cancel(join->stage, track->made.track) == SPG_OK &&
                !(found.is_item ? find_item(join, &found, 1) : whole_differs(join, target))) {
                return track;
            }
        }
    }
    return NULL;
}

// Where no track of a layer's own is to blame, as with an effect's copies: a layer that opens the
// seam when it is put over those below it.
static uint32_t blame_layer(const seam *join) {
    uint32_t closed = 0;
    for (uint32_t open = spg_stage_describe(join->stage).layer_count; closed + 1 < open;) {
        const uint32_t middle = (closed + open) / 2;
        *(pictures_differ(join, middle) ? &open : &closed) = middle;
    }
    return closed;
}

void seam_check(const source *scene, double start, double end, const char *format_title) {
    const seam join = {scene->stage, {start, end}};
    if (!pictures_differ(&join, 0)) {
        return;
    }
    char culprits[1024];
    size_t length = 0;
    int count = 0;
    const uint32_t layer_count = spg_stage_describe(scene->stage).layer_count;
    for (uint32_t i = 0; i < 2 + layer_count && count < MOST_NAMED; i++) {
        const spg_target fixture = i == 0 ? spg_target_camera() : spg_target_pointer();
        const source_track *track = blame(
            scene, &join, i < 2 ? fixture : spg_target_layer(spg_layer_at(scene->stage, i - 2)));
        if (track) {
            length += snprintf(culprits + length, sizeof culprits - length, "%s%.300s",
                               count++ ? ", " : "", track->place);
        }
    }
    if (count == 0) {
        (void)snprintf(culprits, sizeof culprits, "layers[%u]", blame_layer(&join));
    }
    report("warning: this %s will jump each time that it loops: %s %s not the same at %.10g ms as "
           "at %.10g ms",
           format_title, culprits, count > 1 ? "are" : "is", end, start);
}
