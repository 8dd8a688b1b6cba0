#include "render_gl/sheets.h"

#include "image/sheet.h"

typedef struct level_texels {
    spg_level place;
    spg_outline outline;
} level_texels;

// `texels` has room for whole rows of their texture.
static spg_status upload(spg_sheet_mirror *mirror, spg_device *device, const spg_image_data *image,
                         const spg_sheet *sheet, const spg_level *levels, level_texels *texels) {
    const uint32_t count = image->size;
    const float across = 1 / (float)sheet->width;
    const float down = 1 / (float)sheet->height;
    for (uint32_t i = 0; i < count; i++) {
        const spg_level *level = &levels[i];
        texels[i] = (level_texels){{(level->x + level->width / 2) * across,
                                    (level->y + level->height / 2) * down,
                                    level->width / 2 * across, level->height / 2 * down},
                                   image->outlines[i]};
    }
    mirror->width = sheet->width;
    mirror->height = sheet->height;
    SPG_TRY(spg_device_allocate(device, &mirror->pixels, UNIT_SHEET, &spg_format_bytes,
                                sheet->width, sheet->height, 1, sheet->pixels));
    return spg_device_allocate(device, &mirror->levels, UNIT_LEVELS, &spg_format_floats,
                               SPG_MIN(count, LEVELS_ACROSS) * LEVEL_TEXELS,
                               (count - 1) / LEVELS_ACROSS + 1, 1, texels);
}

spg_status spg_sheet_mirror_bind(spg_sheet_mirror *mirror, spg_device *device,
                                 const spg_image_data *image, const uint32_t *records) {
    spg_device_bind(device, &mirror->pixels, UNIT_SHEET);
    spg_device_bind(device, &mirror->levels, UNIT_LEVELS);
    if (mirror->owner == image->id.generation) {
        return SPG_OK;
    }
    // A copy of the image's records, and then what is made of them.
    spg_level *levels = spg_memory_take(device->memory, image->size + (size_t)LEVELS_ACROSS,
                                        sizeof(spg_level) + sizeof(level_texels));
    if (!levels) {
        return SPG_ERROR_MEMORY;
    }
    memcpy(levels, records + (size_t)image->address * 4, image->size * sizeof *levels);
    spg_sheet shrunk = {0};
    spg_status status =
        spg_sheet_fits(image, device)
            ? SPG_OK
            : spg_sheet_shrink(device->memory, image, device->largest_side, levels, &shrunk);
    if (status == SPG_OK) {
        status = upload(mirror, device, image, shrunk.pixels ? &shrunk : &image->sheet, levels,
                        (level_texels *)(levels + image->size));
    }
    spg_memory_free(device->memory, shrunk.pixels);
    spg_memory_free(device->memory, levels);
    mirror->owner = status == SPG_OK ? image->id.generation : 0;
    return status;
}

void spg_sheet_mirror_free(spg_sheet_mirror *mirror, spg_device *device) {
    spg_device_free_texture(device, &mirror->pixels);
    spg_device_free_texture(device, &mirror->levels);
    mirror->owner = 0;
}
