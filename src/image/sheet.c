#include "image/sheet.h"

#include "base/color.h"

#include <math.h>

#define MAX_SHEET_AREA 5e8 // texels, with mipmaps and gaps

typedef float Channels __attribute__((vector_size(16)));
typedef int32_t Wholes __attribute__((vector_size(16)));

enum {
    GAP = 2,    // clear texels around each level: one to fade into, and one that rounding may reach
    FAINT = 64, // an alpha
    PAIR = 0xff00ff, // of channels
};

// A trimmed side gets a clear texel back, so that it fades out as the untrimmed frame would.
typedef struct border {
    uint32_t left, top, width, height;
} border;

static border border_of(const spg_frame *frame) {
    const uint32_t left = frame->trim_x > 0;
    const uint32_t top = frame->trim_y > 0;
    const uint32_t right = frame->trim_x + frame->width < frame->source_width || !frame->width;
    const uint32_t bottom = frame->trim_y + frame->height < frame->source_height || !frame->height;
    return (border){left, top, left + frame->width + right, top + frame->height + bottom};
}

static uint32_t level_count(border size) {
    uint32_t count = 1;
    for (uint32_t side = SPG_MAX(size.width, size.height); side > 1; side = (side + 1) / 2) {
        count++;
    }
    return count;
}

// Colour above its alpha would overflow in blending.
static uint32_t cap_at_alpha(uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    uint32_t capped = alpha << 24;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        capped |= SPG_MIN(pixel >> shift & 0xff, alpha) << shift;
    }
    return capped;
}

static uint32_t *corner_of(const spg_sheet *sheet, const spg_level *place) {
    return sheet->pixels + (size_t)place->y * sheet->width + (size_t)place->x;
}

static void copy_frame(const spg_sheet *sheet, const spg_level *place, const spg_page *page,
                       const spg_frame *frame) {
    const border edge = border_of(frame);
    const size_t stride = page->stride ? page->stride : (size_t)page->width * 4;
    for (size_t y = 0; y < frame->height; y++) {
        uint32_t *row = corner_of(sheet, place) + (y + edge.top) * sheet->width + edge.left;
        // A frame stored turned clockwise has its rows as columns, the top one on the right.
        const uint8_t *from =
            page->pixels + (frame->rotated
                                ? frame->y * stride + (frame->x + frame->height - 1 - y) * 4
                                : (frame->y + y) * stride + (size_t)frame->x * 4);
        const size_t step = frame->rotated ? stride : 4;
        for (size_t x = 0; x < frame->width; x++) {
            uint32_t pixel = 0;
            memcpy(&pixel, from + x * step, sizeof pixel);
            row[x] = page->premultiplied ? cap_at_alpha(pixel) : spg_premultiply(pixel);
        }
    }
}

// How much of the source's texel `at` lies in the target's texel `into`, in target texels.
static float overlap(uint32_t at, uint32_t into, float ratio) {
    const float low = SPG_MAX((float)at * ratio, (float)into);
    const float high = SPG_MIN((float)(at + 1) * ratio, (float)(into + 1));
    return high - low;
}

// What shrink() gives where both sides are even, several times as fast.
static void halve(const spg_sheet *sheet, const spg_level *from, const spg_level *to) {
    const size_t width = (size_t)to->width;
    for (size_t y = 0; y < (size_t)to->height; y++) {
        const uint32_t *upper = corner_of(sheet, from) + 2 * y * sheet->width;
        const uint32_t *lower = upper + sheet->width;
        uint32_t *row = corner_of(sheet, to) + y * sheet->width;
        for (size_t x = 0; x < width; x++) {
            uint32_t mean = 0;
            for (uint32_t shift = 0; shift < 16; shift += 8) { // two channels at a time
                const uint32_t sum =
                    (upper[2 * x] >> shift & PAIR) + (upper[2 * x + 1] >> shift & PAIR) +
                    (lower[2 * x] >> shift & PAIR) + (lower[2 * x + 1] >> shift & PAIR);
                mean |= ((sum + 0x20002) >> 2 & PAIR) << shift;
            }
            row[x] = mean;
        }
    }
}

// Averages by area, so that a level of odd size still covers exactly its frame.
static void shrink(const spg_sheet *sheet, const spg_level *from, const spg_level *to) {
    if (from->width == 2 * to->width && from->height == 2 * to->height) {
        halve(sheet, from, to);
        return;
    }
    const uint32_t *source = corner_of(sheet, from);
    const uint32_t sizes[] = {(uint32_t)from->width, (uint32_t)from->height, (uint32_t)to->width,
                              (uint32_t)to->height};
    for (uint32_t y = 0; y < sizes[3]; y++) {
        uint32_t *row = corner_of(sheet, to) + (size_t)y * sheet->width;
        for (uint32_t x = 0; x < sizes[2]; x++) {
            Channels sum = {0.5F, 0.5F, 0.5F, 0.5F};
            for (uint32_t v = y * sizes[1] / sizes[3]; v * sizes[3] < (y + 1) * sizes[1]; v++) {
                const float down = overlap(v, y, to->height / from->height);
                for (uint32_t u = x * sizes[0] / sizes[2]; u * sizes[2] < (x + 1) * sizes[0]; u++) {
                    const uint8_t *texel = (const uint8_t *)(source + (size_t)v * sheet->width + u);
                    sum += __builtin_convertvector((Wholes){texel[0], texel[1], texel[2], texel[3]},
                                                   Channels) *
                           (down * overlap(u, x, to->width / from->width));
                }
            }
            const Wholes whole = __builtin_convertvector(sum, Wholes);
            row[x] = 0;
            for (uint32_t i = 0; i < 4; i++) {
                row[x] |= (uint32_t)SPG_MIN(whole[i], 255) << (8 * i);
            }
        }
    }
}

// Widens a box, from -1 to 1 across the level, to all that filtering can spread its ink to.
static void widen_to_ink(const spg_sheet *sheet, const spg_level *place, spg_rect *box) {
    const uint32_t width = (uint32_t)place->width;
    for (uint32_t y = 0; y < (uint32_t)place->height; y++) {
        const uint32_t *row = corner_of(sheet, place) + (size_t)y * sheet->width;
        uint32_t first = 0;
        uint32_t end = width;
        while (first < end && !row[first]) {
            first++;
        }
        while (first < end && !row[end - 1]) {
            end--;
        }
        if (first < end) {
            box->left = SPG_MIN(box->left, (2.0 * first - 1) / width - 1);
            box->right = SPG_MAX(box->right, (2.0 * end + 1) / width - 1);
            box->top = SPG_MIN(box->top, (2.0 * y - 1) / place->height - 1);
            box->bottom = SPG_MAX(box->bottom, (2.0 * y + 3) / place->height - 1);
        }
    }
}

// A level may be mixed with the next, so that one's ink counts too.
static spg_outline find_outline(const spg_sheet *sheet, const spg_level *place, bool has_next) {
    spg_rect box = {1, 1, -1, -1};
    for (uint32_t i = 0; i <= has_next; i++) {
        widen_to_ink(sheet, place + i, &box);
    }
    const double left = SPG_MAX(box.left, -1);
    const double top = SPG_MAX(box.top, -1);
    const double across = SPG_MAX(SPG_MIN(box.right, 1) - left, 0) / 2;
    const double down = SPG_MAX(SPG_MIN(box.bottom, 1) - top, 0) / 2;
    return (spg_outline){(float)(left + across), (float)(top + down), (float)across, (float)down};
}

// Writes a frame's three texels and the sizes of its levels, and gives their number.
static uint32_t describe_frame(uint32_t *texels, spg_level *levels, uint32_t first_level,
                               const spg_frame *frame) {
    const border edge = border_of(frame);
    const double values[] = {(double)frame->trim_x - edge.left + edge.width / 2.0,
                             (double)frame->trim_y - edge.top + edge.height / 2.0,
                             edge.width / 2.0,
                             edge.height / 2.0,
                             frame->source_width,
                             frame->source_height,
                             frame->source_width * frame->pivot.x,
                             frame->source_height * frame->pivot.y};
    for (size_t i = 0; i < SPG_COUNT_OF(values); i++) {
        texels[i] = spg_float_bits((float)(values[i] / frame->scale));
    }
    const uint32_t count = level_count(edge);
    texels[8] = first_level;
    texels[9] = count - 1;
    texels[10] = spg_float_bits((float)frame->scale);
    for (uint32_t i = 0; i < count; i++) {
        levels[i] = (spg_level){0, 0, (float)(((edge.width - 1) >> i) + 1),
                                (float)(((edge.height - 1) >> i) + 1)};
    }
    return count;
}

static void measure_frame(spg_image_data *image, const spg_frame *frame) {
    const double width = frame->source_width / frame->scale;
    const double across = SPG_MAX(frame->source_width, frame->trim_x + frame->width + 1);
    const double down = SPG_MAX(frame->source_height, frame->trim_y + frame->height + 1);
    const double reach = (across + down - (frame->source_width + frame->source_height) / 2.0 +
                          frame->source_width * fabs(frame->pivot.x - 0.5) +
                          frame->source_height * fabs(frame->pivot.y - 0.5)) /
                         frame->scale;
    image->narrowest = (float)SPG_MIN(image->narrowest, width);
    image->widest = (float)SPG_MAX(image->widest, width);
    image->reach = (float)SPG_MAX(image->reach, reach);
    image->sparsest = (float)SPG_MIN(image->sparsest, frame->scale);
    image->densest = (float)SPG_MAX(image->densest, frame->scale);
}

// Looks at the ink of a frame's finest level, for what lets GL draw it in a simpler way.
static void measure_ink(spg_image_data *image, const spg_level *place) {
    const size_t width = (size_t)place->width;
    const size_t height = (size_t)place->height;
    const size_t stride = image->sheet.width;
    size_t inked = 0;
    size_t faint = 0;
    for (size_t y = 0; y < height; y++) {
        const uint32_t *texel = corner_of(&image->sheet, place) + y * stride;
        const uint32_t *first = texel;
        const size_t before = inked;
        for (; texel < first + width; texel++) {
            const uint32_t around =
                *texel | texel[-1] | texel[1] | *(texel - stride) | texel[stride];
            inked += *texel != 0;
            faint += *texel != 0 && around >> 24 < FAINT;
        }
        image->bordered &= y % SPG_MAX(height - 1, 1) ? !(*first | texel[-1]) : inked == before;
    }
    image->soft |= faint > inked / 16;
    image->shortest = SPG_MIN(image->shortest, SPG_MIN(place->width, place->height));
}

// Shelves, from tall levels to short ones, with clear texels all round each level. Vectors may read
// a row and a few texels further.
static double pack(spg_level *levels, uint32_t count, spg_sheet *sheet) {
    double area = 0;
    double width = 0;
    for (uint32_t i = 0; i < count; i++) {
        area +=
            levels[i].width > 0 ? (double)(levels[i].width + GAP) * (levels[i].height + GAP) : 0;
        width = SPG_MAX(width, levels[i].width + GAP);
    }
    // Where the widest levels make up most of it, whole numbers of them leave the least waste.
    width *= SPG_MAX(floor(sqrt(area * 1.1) / width + 0.5), 1);
    width += GAP;
    double x = GAP;
    double y = GAP;
    double bottom = GAP;
    for (uint32_t tallest = 2 * SPG_MAX_IMAGE_SIDE; tallest > 0; tallest = tallest * 3 / 4) {
        for (spg_level *place = levels; place < levels + count; place++) {
            if ((uint32_t)place->height > tallest || (uint32_t)place->height <= tallest * 3 / 4) {
                continue;
            }
            if (x + place->width + GAP > width) {
                x = GAP;
                y = bottom;
            }
            place->x = (float)x;
            place->y = (float)y;
            x += place->width + GAP;
            bottom = SPG_MAX(bottom, y + place->height + GAP);
        }
    }
    sheet->width = (uint32_t)width;
    sheet->height = (uint32_t)SPG_MIN(bottom, UINT32_MAX);
    return width * bottom;
}

spg_status spg_sheet_pack(spg_records *records, spg_image_data *image, const spg_page *pages,
                          const spg_frame *frames) {
    const uint32_t first_level = image->frame_count * 3;
    image->size = first_level;
    image->narrowest = image->shortest = image->sparsest = INFINITY;
    image->bordered = true;
    for (uint32_t i = 0; i < image->frame_count; i++) {
        measure_frame(image, &frames[i]);
        image->size += level_count(border_of(&frames[i]));
    }
    SPG_TRY(spg_records_take(records, image->size, &image->address));
    uint32_t *texels = spg_records_edit(records, image->address, image->size);
    spg_level *levels = (spg_level *)texels;
    for (uint32_t i = 0, next = first_level; i < image->frame_count; i++) {
        next += describe_frame(texels + (size_t)i * 12, levels + next, next, &frames[i]);
    }
    spg_sheet *sheet = &image->sheet;
    if (pack(levels + first_level, image->size - first_level, sheet) > MAX_SHEET_AREA) {
        return SPG_FAIL(&records->memory->error, SPG_ERROR_LIMIT,
                        "frames: together they are past the limit of 16384x16384 pixels");
    }
    sheet->pixels = spg_memory_take(records->memory,
                                    (size_t)sheet->width * (sheet->height + 1) + SPG_WORDS_SLACK,
                                    sizeof(uint32_t));
    image->outlines = spg_memory_take(records->memory, image->size, sizeof *image->outlines);
    if (!sheet->pixels || !image->outlines) {
        return SPG_ERROR_MEMORY;
    }
    for (size_t i = 0; i < image->frame_count; i++) {
        const spg_level *own = levels + texels[i * 12 + 8];
        copy_frame(sheet, own, &pages[frames[i].page], &frames[i]);
        measure_ink(image, own);
        const uint32_t last = texels[i * 12 + 9];
        for (uint32_t step = 0; step <= last; step++) {
            if (step < last) {
                shrink(sheet, own + step, own + step + 1);
            }
            image->outlines[own + step - levels] = find_outline(sheet, own + step, step < last);
        }
    }
    return SPG_OK;
}

// Levels with a side past `longest` get no size, which leaves them out of the packing.
static void keep_levels(spg_level *kept, const spg_level *levels, uint32_t count, float longest) {
    for (uint32_t i = 0; i < count; i++) {
        kept[i] =
            SPG_MAX(levels[i].width, levels[i].height) <= longest ? levels[i] : (spg_level){0};
    }
}

spg_status spg_sheet_shrink(spg_memory *memory, const spg_image_data *image, uint32_t side,
                            spg_level *levels, spg_sheet *shrunk) {
    const uint32_t count = image->size - image->frame_count * 3;
    spg_level *kept = spg_memory_take(memory, count, sizeof *kept);
    levels += (size_t)image->frame_count * 3;
    if (!kept) {
        return SPG_ERROR_MEMORY;
    }
    // It ends at the latest with a texel a frame, of which the most that are allowed fit any GPU.
    uint32_t longest = side;
    do {
        keep_levels(kept, levels, count, (float)longest);
        pack(kept, count, shrunk);
        longest = longest * 3 / 4;
    } while (SPG_MAX(shrunk->width, shrunk->height) > side);
    shrunk->pixels = spg_memory_take(memory, (size_t)shrunk->width * shrunk->height, 4);
    for (uint32_t i = count; shrunk->pixels && i-- > 0;) {
        for (size_t y = 0; y < (size_t)kept[i].height; y++) {
            memcpy(corner_of(shrunk, &kept[i]) + y * shrunk->width,
                   corner_of(&image->sheet, &levels[i]) + y * image->sheet.width,
                   (size_t)kept[i].width * 4);
        }
        levels[i] = kept[i].width > 0 ? kept[i] : levels[i + 1];
    }
    spg_memory_free(memory, kept);
    return shrunk->pixels ? SPG_OK : SPG_ERROR_MEMORY;
}
