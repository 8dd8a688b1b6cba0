#include "scene/sample.h"

#include "scene/image.h"
#include "scene/value.h"
#include "stage/services.h"

static const uint8_t *pixel_at(const spg_page *page, uint32_t x, uint32_t y) {
    return page->pixels + y * (page->stride ? page->stride : (size_t)page->width * 4) +
           (size_t)x * 4;
}

static spg_color straighten(const uint8_t *pixel) {
    uint32_t tint = 0;
    for (int i = 0; i < 3; i++) {
        tint = tint << 8 | SPG_MIN((pixel[i] * 255U + pixel[3] / 2) / pixel[3], 255);
    }
    return spg_color_pack(tint, pixel[3] / 255.0);
}

// Every second bit of a number.
static uint32_t even_bits(uint32_t bits) {
    bits &= 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333;
    bits = (bits | bits >> 2) & 0x0f0f0f0f;
    bits = (bits | bits >> 4) & 0x00ff00ff;
    return (bits | bits >> 8) & 0xffff;
}

// Moves `*code` on to the next opaque pixel in Z order, and returns false if none is left. Every
// nth pixel of that order lies evenly in both directions, where every nth of the rows makes
// stripes.
static bool find_opaque(const spg_page *page, uint32_t *code) {
    const uint32_t side = SPG_MAX(page->width, page->height);
    for (;;) {
        const uint32_t x = even_bits(*code);
        const uint32_t y = even_bits(*code >> 1);
        if (x >= side && y >= side) {
            return false;
        }
        if (x >= page->width || y >= page->height) {
            *code += *code & -*code; // the whole block that begins here lies outside
        } else if (pixel_at(page, x, y)[3] < 128) {
            ++*code;
        } else {
            return true;
        }
    }
}

// The fraction of index × step. With an irrational step these fill 0..1 evenly.
static double scatter(uint32_t index, double step) {
    const double place = 0.5 + index * step;
    return place - floor(place);
}

static void place_samples(const spg_frame_view *view, uint32_t opaque, const spg_samples *samples) {
    const spg_page *page = &view->page;
    const uint32_t count = samples->count;
    uint32_t code = 0;
    find_opaque(page, &code);
    for (uint32_t i = 0, rank = 0; i < count; i++) {
        for (const uint32_t wanted = spg_resample(i, count, opaque); rank < wanted; rank++) {
            code++;
            find_opaque(page, &code);
        }
        // Points that share a pixel are spread within it, by the plastic number's powers.
        const double x = even_bits(code) + (count > opaque ? scatter(i, 0.7548776662) : 0.5);
        const double y = even_bits(code >> 1) + (count > opaque ? scatter(i, 0.5698402910) : 0.5);
        const spg_rect rect = view->rect;
        if (samples->x) {
            samples->x[i] = (float)(rect.left + x * (rect.right - rect.left) / page->width);
        }
        if (samples->y) {
            samples->y[i] = (float)(rect.top + y * (rect.bottom - rect.top) / page->height);
        }
        if (samples->colors) {
            samples->colors[i] = straighten(pixel_at(page, even_bits(code), even_bits(code >> 1)));
        }
    }
}

spg_status spg_image_sample(spg_stage *stage, spg_image image, uint32_t frame,
                            spg_samples *samples) {
    spg_frame_view view;
    SPG_TRY(spg_image_view_frame(stage, image, frame, &view));
    spg_error *error = &spg_stage_memory(stage)->error;
    if (!samples) {
        return SPG_INVALID(error, "samples: is NULL");
    }
    uint32_t opaque = 0;
    for (uint32_t y = 0; y < view.page.height; y++) {
        for (uint32_t x = 0; x < view.page.width; x++) {
            opaque += pixel_at(&view.page, x, y)[3] >= 128;
        }
    }
    if (samples->count == 0) {
        samples->count = opaque;
    } else if (opaque == 0) {
        return SPG_INVALID(error, "the image has no opaque pixels");
    } else {
        place_samples(&view, opaque, samples);
    }
    return SPG_OK;
}

// Moves coordinates that run from 0 to `size` as `range` or `center` asks.
static void move_samples(spg_reader *reader, const spg_sample_fields *fields, double size,
                         const float *from, spg_value *value) {
    const double left = spg_node_number(fields->center, size / 2) - size / 2;
    double range[2] = {left, left + size};
    spg_form_either(reader, fields->range, fields->center, "range");
    if (fields->range) {
        spg_form_numbers(reader, fields->range, 2, range);
    }
    double *numbers = spg_value_make_array(reader, value->count, value);
    for (uint32_t i = 0; i < value->count; i++) {
        numbers[i] = range[0] + from[i] * (range[1] - range[0]) / size;
    }
}

void spg_sample_read(spg_reader *reader, const spg_sample_fields *fields, spg_property property,
                     spg_value *value) {
    const spg_node *node = fields->head;
    if (property > SPG_Y && property != SPG_COLOR) {
        SPG_REFUSE(reader, node, "gives only x, y and color");
    }
    const spg_image image = spg_image_read_name(reader, node);
    const uint32_t frame = spg_frame_read(reader, fields->frame, image);
    spg_frame_view view = {0};
    spg_samples samples = {0};
    if (!SPG_CALL(reader, node, spg_image_view_frame(reader->stage, image, frame, &view)) ||
        (!reader->subject.counted &&
         !SPG_CALL(reader, node, spg_image_sample(reader->stage, image, frame, &samples)))) {
        return;
    }
    spg_subject_count(&reader->subject, samples.count, true);
    samples.count = reader->subject.count;
    spg_reader_limit(reader, node, samples.count, SPG_MAX_ITEMS, "items");
    void *elements = spg_reader_take(reader, samples.count, 4);
    *value = spg_value_colors(elements, samples.count);
    if (property == SPG_COLOR) {
        samples.colors = elements;
    } else {
        *(property == SPG_X ? &samples.x : &samples.y) = elements;
    }
    if (SPG_CALL(reader, node, spg_image_sample(reader->stage, image, frame, &samples)) &&
        property != SPG_COLOR) {
        *value = (spg_value){.count = value->count};
        move_samples(reader, fields, property == SPG_X ? view.width : view.height, elements, value);
    }
}
