#include "io/picture.h"

#include <spangle/io.h>

#include <string.h>

void spg_picture_free(spg_memory *memory, spg_picture *picture) {
    spg_memory_free(memory, (void *)picture->page.pixels);
    spg_memory_free(memory, picture->durations);
    *picture = (spg_picture){0};
}

spg_status spg_page_make(spg_memory *memory, double width, double height, spg_page *page) {
    if (!(width <= SPG_MAX_IMAGE_SIDE && height <= SPG_MAX_IMAGE_SIDE)) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "%.10g by %.10g pixels is past the limit of %u a side", width, height,
                        SPG_MAX_IMAGE_SIDE);
    }
    if (width < 1 || height < 1) {
        return SPG_INVALID(&memory->error, "has no area");
    }
    *page = (spg_page){.width = (uint32_t)width, .height = (uint32_t)height};
    page->pixels = spg_memory_take(memory, (size_t)page->width * page->height, 4);
    return page->pixels ? SPG_OK : SPG_ERROR_MEMORY;
}

spg_status spg_picture_add_frame(spg_memory *memory, spg_picture *picture, double duration,
                                 uint8_t **pixels) {
    const size_t size = (size_t)picture->page.width * picture->page.height * 4;
    const uint32_t index = picture->frame_count;
    if (index >= SPG_MAX_FRAMES || (index + 1.0) * (double)size > SPG_MAX_FILE_BYTES) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "its frames are past the limit of %u, or of %u bytes", SPG_MAX_FRAMES,
                        SPG_MAX_FILE_BYTES);
    }
    SPG_TRY(spg_memory_reserve(memory, (void *)&picture->page.pixels, index + 1, size));
    SPG_TRY(spg_memory_reserve(memory, (void *)&picture->durations, index + 1, sizeof duration));
    // Browsers play the shortest delays so, and files rely on that.
    picture->durations[picture->frame_count++] = duration > 10 ? duration : 100;
    *pixels = (uint8_t *)picture->page.pixels + index * size;
    return SPG_OK;
}

static void blend_over(uint8_t *under, const uint8_t *over) {
    if (over[3] == 255) {
        memcpy(under, over, 4);
        return;
    }
    const uint32_t kept = under[3] * (255U - over[3]);
    const uint32_t alpha = over[3] * 255U + kept;
    for (int i = 0; over[3] && i < 3; i++) {
        under[i] = (uint8_t)((over[i] * over[3] * 255U + under[i] * kept + alpha / 2) / alpha);
    }
    under[3] = (uint8_t)((alpha + 127) / 255);
}

spg_status spg_picture_add_patch(spg_memory *memory, spg_picture *picture, const spg_page *canvas,
                                 const spg_patch *patch) {
    uint8_t *frame = NULL;
    SPG_TRY(spg_picture_add_frame(memory, picture, patch->duration, &frame));
    memcpy(frame, canvas->pixels, (size_t)canvas->width * canvas->height * 4);
    const size_t width =
        SPG_MIN(patch->page.width, canvas->width - SPG_MIN(patch->x, canvas->width));
    for (size_t y = 0; width && y < patch->page.height && y + patch->y < canvas->height; y++) {
        const size_t at = ((y + patch->y) * canvas->width + patch->x) * 4;
        const uint8_t *from = patch->page.pixels + y * patch->page.width * 4;
        if (!patch->blends) {
            memcpy(frame + at, from, width * 4);
        }
        for (size_t x = 0; patch->blends && x < width; x++) {
            blend_over(frame + at + x * 4, from + x * 4);
        }
        if (patch->disposal == SPG_DISPOSE_KEEP) {
            memcpy((uint8_t *)canvas->pixels + at, frame + at, width * 4);
        } else if (patch->disposal == SPG_DISPOSE_CLEAR) {
            memset((uint8_t *)canvas->pixels + at, 0, width * 4);
        }
    }
    return SPG_OK;
}

void spg_picture_describe(const spg_picture *picture, spg_node nodes[SPG_PICTURE_NODES]) {
    const spg_page *page = &picture->page;
    const uint32_t frames = picture->frame_count;
    nodes[0] = (spg_node){NULL, SPG_NODE_OBJECT, SPG_PICTURE_NODES - 1, .children = nodes + 1};
    nodes[1] = (spg_node){"width", SPG_NODE_NUMBER, .number = page->width};
    nodes[2] = (spg_node){"height", SPG_NODE_NUMBER, .number = page->height};
    nodes[3] =
        (spg_node){"data", SPG_NODE_BYTES, page->width * page->height * 4 * SPG_MAX(frames, 1),
                   .data = page->pixels};
    nodes[4] = (spg_node){"durations", frames > 1 ? SPG_NODE_DOUBLES : SPG_NODE_NULL, frames,
                          .data = picture->durations};
    nodes[5] = (spg_node){"resolution", picture->resolution > 0 ? SPG_NODE_NUMBER : SPG_NODE_NULL,
                          .number = picture->resolution};
}
