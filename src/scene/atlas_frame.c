#include "scene/atlas_frame.h"

#include "scene/flipbook.h"

#include <string.h>

static uint32_t read_pixels(spg_reader *reader, const spg_node *box, const char *name) {
    const double pixels = spg_node_spelled(spg_node_member(box, name), -1);
    if (!(pixels >= 0 && pixels < UINT32_MAX && pixels == floor(pixels))) {
        SPG_REFUSE(reader, box, "needs %s as a whole number from 0", name);
        return 0;
    }
    return (uint32_t)pixels;
}

// The number at `index` of the list at `at` in a list of lists; NaN if there is none.
static double nested_number(const spg_node *lists, double at, uint32_t index) {
    spg_node spare;
    const spg_node *list =
        at >= 0 && at < spg_node_length(lists) ? spg_node_at(lists, (uint32_t)at, &spare) : NULL;
    return index < spg_node_length(list) ? spg_node_number(spg_node_at(list, index, &spare), NAN)
                                         : NAN;
}

// A triangle's corners, from the top left of the frame's rectangle as it lies on the page.
static bool read_triangle(const spg_node *node, const spg_frame *frame, uint32_t triangle,
                          spg_point corners[3]) {
    const spg_node *on_page = spg_node_member(node, "verticesUV");
    const spg_node *vertices = on_page ? on_page : spg_node_member(node, "vertices");
    double sum = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const double vertex = nested_number(spg_node_member(node, "triangles"), triangle, i);
        const double x = nested_number(vertices, vertex, 0) - (on_page ? frame->x : frame->trim_x);
        const double y = nested_number(vertices, vertex, 1) - (on_page ? frame->y : frame->trim_y);
        corners[i] =
            frame->rotated && !on_page ? (spg_point){frame->height - y, x} : (spg_point){x, y};
        sum += x + y;
    }
    return isfinite(sum);
}

// Copies the pixels whose centres lie in a triangle.
static void copy_triangle(const spg_point corners[3], const spg_page *from, const spg_page *to) {
    for (uint32_t row = 0; row < to->height; row++) {
        const double y = row + 0.5;
        double left = INFINITY;
        double right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            const spg_point a = corners[i];
            const spg_point b = corners[(i + 1) % 3];
            if ((a.y <= y) != (b.y <= y)) {
                const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                left = SPG_MIN(left, x);
                right = SPG_MAX(right, x);
            }
        }
        left = SPG_MAX(ceil(left - 0.5001), 0);
        right = SPG_MIN(floor(right + 0.5001), to->width);
        if (left < right) {
            memcpy((uint8_t *)to->pixels + 4 * ((size_t)row * to->width + (size_t)left),
                   from->pixels + 4 * ((size_t)row * from->width + (size_t)left),
                   4 * (size_t)(right - left));
        }
    }
}

// Packed as polygons, the rectangles of frames overlap. Each gets a page with only its own pixels.
static void cut_polygon(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                        spg_frame *frame) {
    const uint32_t count = spg_node_length(spg_node_member(node, "triangles"));
    if (!count || frame->page >= draft->page_count) {
        return;
    }
    spg_page from = draft->pages[frame->page];
    spg_page own = from;
    own.width = frame->rotated ? frame->height : frame->width;
    own.height = frame->rotated ? frame->width : frame->height;
    if ((double)frame->x + own.width > from.width || (double)frame->y + own.height > from.height) {
        return; // the stage refuses it
    }
    from.pixels += 4 * ((size_t)frame->y * from.width + frame->x);
    own.pixels = spg_reader_take(reader, (size_t)own.width * own.height, 4);
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        spg_point corners[3];
        if (read_triangle(node, frame, i, corners)) {
            copy_triangle(corners, &from, &own);
        } else {
            SPG_REFUSE(reader, node, "triangle %u is not three of its vertices", i);
        }
    }
    if (spg_draft_grow(reader, (void *)&draft->pages, draft->page_count, sizeof own)) {
        frame->x = frame->y = 0;
        frame->page = draft->page_count;
        draft->pages[draft->page_count++] = own;
    }
}

// Aseprite's inner padding widens the rectangle on the page, and not the part that it states.
static void remove_padding(const spg_node *trim, spg_frame *frame) {
    const double extra = frame->width - spg_node_number(spg_node_member(trim, "w"), NAN);
    if (extra >= 2 && extra < frame->width && extra == 2 * floor(extra / 2) &&
        extra == frame->height - spg_node_number(spg_node_member(trim, "h"), NAN) &&
        extra < frame->height) {
        const uint32_t padding = (uint32_t)extra / 2;
        frame->x += padding;
        frame->y += padding;
        frame->width -= 2 * padding;
        frame->height -= 2 * padding;
    }
}

void spg_atlas_read_json_frame(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                               spg_frame frame) {
    const spg_node *box = spg_node_member(node, "frame");
    const spg_node *trim = spg_node_member(node, "spriteSourceSize");
    const spg_node *source = spg_node_member(node, "sourceSize");
    const spg_node *trimmed = spg_node_member(node, "trimmed");
    const spg_node *pivot = spg_node_member(node, "pivot");
    const spg_node *duration = spg_node_member(node, "duration");
    if (!box) {
        SPG_REFUSE(reader, node, "needs a frame");
    }
    frame.name = frame.name ? frame.name : spg_node_text(spg_node_member(node, "filename"));
    frame.x = read_pixels(reader, box, "x");
    frame.y = read_pixels(reader, box, "y");
    frame.width = read_pixels(reader, box, "w");
    frame.height = read_pixels(reader, box, "h");
    frame.rotated = spg_node_flag(spg_node_member(node, "rotated"));
    if (trim && source && (!trimmed || spg_node_flag(trimmed))) {
        frame.trim_x = read_pixels(reader, trim, "x");
        frame.trim_y = read_pixels(reader, trim, "y");
        frame.source_width = read_pixels(reader, source, "w");
        frame.source_height = read_pixels(reader, source, "h");
    }
    remove_padding(trim, &frame);
    cut_polygon(reader, draft, node, &frame);
    pivot = pivot ? pivot : spg_node_member(node, "anchor");
    frame.has_pivot = pivot;
    frame.pivot.x = spg_node_number(spg_node_member(pivot, "x"), 0.5);
    frame.pivot.y = spg_node_number(spg_node_member(pivot, "y"), 0.5);
    spg_draft_add_frame(reader, draft, node, frame, spg_node_number(duration, SPG_FRAME_DURATION));
}

static double attribute(const spg_node *node, const char *name) {
    return spg_node_spelled(spg_node_member(node, name), NAN);
}

// The size is as it lies on the page, and frameX and frameY are the negative of the trim.
void spg_atlas_read_xml_frame(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                              spg_frame frame) {
    const char *rotated = spg_node_text(spg_node_member(node, "rotated"));
    frame.name = spg_node_text(spg_node_member(node, "name"));
    frame.rotated = rotated && (*rotated == 't' || *rotated == 'T' || *rotated == '1');
    frame.x = read_pixels(reader, node, "x");
    frame.y = read_pixels(reader, node, "y");
    frame.width = read_pixels(reader, node, frame.rotated ? "height" : "width");
    frame.height = read_pixels(reader, node, frame.rotated ? "width" : "height");
    if (attribute(node, "frameWidth") > 0) {
        frame.source_width = read_pixels(reader, node, "frameWidth");
        frame.source_height = read_pixels(reader, node, "frameHeight");
        frame.trim_x = (uint32_t)(SPG_MIN(SPG_MAX(-attribute(node, "frameX"), 0), INT32_MAX));
        frame.trim_y = (uint32_t)(SPG_MIN(SPG_MAX(-attribute(node, "frameY"), 0), INT32_MAX));
    }
    const spg_point pivot = {attribute(node, "pivotX"), attribute(node, "pivotY")};
    if (isfinite(pivot.x + pivot.y)) {
        spg_frame_set_pivot(&frame, pivot);
    }
    spg_draft_add_frame(reader, draft, node, frame, SPG_FRAME_DURATION);
}

void spg_frame_set_pivot(spg_frame *frame, spg_point pixels) {
    frame->has_pivot = true;
    frame->pivot.x = pixels.x / (frame->source_width ? frame->source_width : frame->width);
    frame->pivot.y = pixels.y / (frame->source_height ? frame->source_height : frame->height);
}
