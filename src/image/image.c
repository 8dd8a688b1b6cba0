#include "image/image.h"

#include "base/text.h"
#include "image/sheet.h"

#include <math.h>

void spg_image_data_free(spg_records *records, spg_image_data *data) {
    spg_memory *memory = records->memory;
    for (uint32_t i = 0; data->frame_names && i < data->frame_count; i++) {
        spg_memory_free(memory, data->frame_names[i]);
    }
    for (uint32_t i = 0; i < data->animation_count; i++) {
        spg_memory_free(memory, (void *)data->animations[i].name);
        spg_memory_free(memory, (void *)data->animations[i].durations);
    }
    if (data->address) {
        spg_records_give(records, data->address, data->size);
    }
    spg_memory_free(memory, (void *)data->frame_names);
    spg_memory_free(memory, data->frames_by_name.entries);
    spg_memory_free(memory, data->animations);
    spg_memory_free(memory, data->sheet.pixels);
    spg_memory_free(memory, data->outlines);
    spg_memory_free(memory, data->name);
    spg_memory_free(memory, data);
}

static spg_status check_page(const spg_page *page, spg_error *error) {
    if (page->width > SPG_MAX_IMAGE_SIDE || page->height > SPG_MAX_IMAGE_SIDE) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT,
                        "an image of %ux%u is past the limit of %u pixels a side", page->width,
                        page->height, SPG_MAX_IMAGE_SIDE);
    }
    return page->pixels && page->width && page->height &&
                   (!page->stride || page->stride >= (size_t)page->width * 4)
               ? SPG_OK
               : SPG_INVALID(
                     error,
                     "an image needs pixels, a width, a height and a stride that holds a row");
}

// Fills in a frame's defaults, and gives what is wrong with it, or NULL.
static const char *complete_frame(const spg_image_desc *desc, spg_frame *frame) {
    if (frame->page >= desc->page_count) {
        return "is on a page that is not there";
    }
    const spg_page *page = &desc->pages[frame->page];
    const uint64_t across = frame->rotated ? frame->height : frame->width;
    const uint64_t down = frame->rotated ? frame->width : frame->height;
    if (frame->x + across > page->width || frame->y + down > page->height) {
        return "lies outside its image";
    }
    frame->source_width = frame->source_width ? frame->source_width : frame->trim_x + frame->width;
    frame->source_height =
        frame->source_height ? frame->source_height : frame->trim_y + frame->height;
    frame->scale = frame->scale == 0 ? 1 : frame->scale;
    frame->pivot = frame->has_pivot ? frame->pivot : (spg_point){0.5, 0.5};
    if (frame->source_width - 1 >= 1U << 20 || frame->source_height - 1 >= 1U << 20 ||
        SPG_MAX(frame->trim_x, frame->trim_y) >= 1U << 20) {
        return "has no size, or one past a million pixels";
    }
    return frame->scale > 1e-6 && frame->scale + fabs(frame->pivot.x) + fabs(frame->pivot.y) < 1e6
               ? NULL
               : "needs a scale above 0 and a finite pivot";
}

static spg_status read_frames(spg_memory *memory, const spg_image_desc *desc, spg_image_data *data,
                              spg_frame *frames) {
    for (uint32_t i = 0; i < data->frame_count; i++) {
        spg_frame *frame = &frames[i];
        *frame = desc->frame_count ? desc->frames[i]
                                   : (spg_frame){.page = i,
                                                 .width = desc->pages[i].width,
                                                 .height = desc->pages[i].height};
        const char *name = frame->name ? frame->name : "";
        const char *fault = complete_frame(desc, frame);
        if (fault) {
            return SPG_INVALID(&memory->error, "frames[%u]: \"%s\" %s", i, name, fault);
        }
        if (!frame->name) {
            continue;
        }
        data->frame_names[i] = spg_memory_copy_text(memory, name);
        if (!data->frame_names[i]) {
            return SPG_ERROR_MEMORY;
        }
        if (spg_image_data_find_frame(data, name) >= 0) {
            continue;
        }
        uint64_t key = spg_text_hash(name);
        while (spg_map_get(&data->frames_by_name, key)) {
            key += (uint64_t)1 << 32; // names with one hash follow each other
        }
        SPG_TRY(spg_map_put(&data->frames_by_name, memory, key, i + 1));
    }
    return SPG_OK;
}

// The copy keeps its frames in the block of its durations.
static spg_status copy_animation(spg_memory *memory, const spg_animation *given,
                                 uint32_t frame_count, spg_animation *copy) {
    if (!given->name || !given->frames || given->frame_count - 1 >= SPG_MAX_KEYS - 1) {
        return SPG_INVALID(&memory->error, "animations: each needs a name and 1 to %u frames",
                           SPG_MAX_KEYS - 1);
    }
    double *durations =
        spg_memory_take(memory, given->frame_count, sizeof(double) + sizeof(uint32_t));
    *copy = (spg_animation){spg_memory_copy_text(memory, given->name), NULL, durations,
                            given->frame_count};
    if (!durations || !copy->name) {
        return SPG_ERROR_MEMORY;
    }
    copy->frames = memcpy(durations + given->frame_count, given->frames,
                          given->frame_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < given->frame_count; i++) {
        durations[i] = given->durations ? given->durations[i] : 100;
        if (given->frames[i] >= frame_count || !(durations[i] >= 0 && durations[i] < 1e8)) {
            return SPG_INVALID(&memory->error,
                               "animations.%s[%u]: no such frame, or a bad duration", given->name,
                               i);
        }
    }
    return SPG_OK;
}

static spg_status fill_image(spg_records *records, const spg_image_desc *desc,
                             spg_image_data *data) {
    spg_memory *memory = records->memory;
    data->frame_names = (char **)spg_memory_take(memory, data->frame_count, sizeof(char *));
    data->animations = spg_memory_take(memory, desc->animation_count, sizeof(spg_animation));
    data->name = desc->name ? spg_memory_copy_text(memory, desc->name) : NULL;
    if (!data->frame_names || !data->animations || (desc->name && !data->name)) {
        return SPG_ERROR_MEMORY;
    }
    while (data->animation_count < desc->animation_count) {
        const uint32_t i = data->animation_count++;
        SPG_TRY(
            copy_animation(memory, &desc->animations[i], data->frame_count, &data->animations[i]));
    }
    spg_frame *frames = spg_memory_take(memory, data->frame_count, sizeof *frames);
    spg_status status = frames ? read_frames(memory, desc, data, frames) : SPG_ERROR_MEMORY;
    if (status == SPG_OK) {
        status = spg_sheet_pack(records, data, desc->pages, frames);
    }
    spg_memory_free(memory, frames);
    return status;
}

spg_point spg_image_data_frame_size(const spg_image_data *data, const spg_records *records,
                                    uint32_t frame) {
    const uint32_t *source = spg_records_at(records, data->address + frame * 3 + 1);
    return (spg_point){spg_bits_float(source[0]), spg_bits_float(source[1])};
}

spg_status spg_image_data_create(spg_records *records, const spg_image_desc *desc,
                                 spg_image_data **made) {
    spg_error *error = &records->memory->error;
    const uint32_t frame_count = desc->frame_count ? desc->frame_count : desc->page_count;
    if (frame_count > SPG_MAX_FRAMES) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "frames: %u are past the limit of %u", frame_count,
                        SPG_MAX_FRAMES);
    }
    for (uint32_t i = 0; i < desc->page_count; i++) {
        SPG_TRY(check_page(&desc->pages[i], error));
    }
    spg_image_data *data = spg_memory_take(records->memory, 1, sizeof *data);
    if (!data) {
        return SPG_ERROR_MEMORY;
    }
    data->frame_count = frame_count;
    const spg_status status = fill_image(records, desc, data);
    if (status != SPG_OK) {
        spg_image_data_free(records, data);
        return status;
    }
    *made = data;
    return SPG_OK;
}

int32_t spg_image_data_find_frame(const spg_image_data *data, const char *name) {
    for (uint64_t key = spg_text_hash(name);; key += (uint64_t)1 << 32) {
        const uint32_t found = spg_map_get(&data->frames_by_name, key);
        if (!found || strcmp(data->frame_names[found - 1], name) == 0) {
            return (int32_t)found - 1;
        }
    }
}

spg_frame_view spg_image_data_view_frame(const spg_image_data *data, const spg_records *records,
                                         uint32_t index) {
    const uint32_t *frame = spg_records_at(records, data->address + index * 3);
    float stored[4];
    float level[4];
    memcpy(stored, frame, sizeof stored);
    memcpy(level, spg_records_at(records, data->address + frame[8]), sizeof level);
    const spg_sheet *sheet = &data->sheet;
    const spg_point size = spg_image_data_frame_size(data, records, index);
    return (spg_frame_view){
        {(const uint8_t *)(sheet->pixels + (size_t)level[1] * sheet->width + (size_t)level[0]),
         (uint32_t)level[2], (uint32_t)level[3], (size_t)sheet->width * 4, true},
        {stored[0] - stored[2], stored[1] - stored[3], stored[0] + stored[2],
         stored[1] + stored[3]},
        size.x,
        size.y};
}
