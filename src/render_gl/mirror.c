#include "render_gl/mirror.h"

enum {
    SIDE = 1 << DATA_SHIFT,
    MOST_PAGES = 256, // that every GPU allows
};

static const spg_format word_format = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4};
static const spg_format texel_format = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};

static void bind(spg_device *device, spg_mirror *mirror, uint32_t unit) {
    mirror->unit = unit;
    spg_device_bind(device, &mirror->texture, unit);
}

static spg_status allocate_data(spg_device *device, spg_mirror *mirror, const spg_format *as,
                                uint64_t count) {
    const uint64_t rows = (SPG_MAX(count, 1) + SIDE - 1) / SIDE;
    if (rows > (uint64_t)SIDE * MOST_PAGES) {
        return SPG_FAIL(&device->memory->error, SPG_ERROR_LIMIT,
                        "a layer is past the limit of 4 GB on a GPU");
    }
    mirror->owner = 0;
    return spg_device_allocate(
        device, &mirror->texture, mirror->unit, as, (uint32_t)SPG_MIN(SPG_MAX(count, 1), SIDE),
        (uint32_t)SPG_MIN(rows, SIDE), (uint32_t)((rows + SIDE - 1) / SIDE), NULL);
}

// A run of texels is part of a row, whole rows of each page, and part of a row.
static void upload(spg_device *device, const spg_format *as, uint32_t address, uint32_t count,
                   const char *data) {
    device->uploaded += (size_t)count * as->bytes;
    while (count) {
        const uint32_t x = address % SIDE;
        const uint32_t y = address / SIDE % SIDE;
        const uint32_t width = SPG_MIN(count, SIDE - x);
        const uint32_t height = width == SIDE ? SPG_MIN(count / SIDE, SIDE - y) : 1;
        GL(&device->api, TexSubImage3D)(GL_TEXTURE_2D_ARRAY, 0, (int32_t)x, (int32_t)y,
                                        (int32_t)(address / SIDE / SIDE), (int32_t)width,
                                        (int32_t)height, 1, as->layout, as->type, data);
        address += width * height;
        count -= width * height;
        data += (size_t)width * height * as->bytes;
    }
}

// From the epoch after the one last seen up to the present one, however often the count has
// wrapped.
static bool is_new(const spg_device *device, const spg_mirror *mirror, uint32_t stamp) {
    return !mirror->owner || stamp - mirror->seen - 1 < device->memory->epoch - mirror->seen;
}

// Uploads the first `used` words if the texture is new, and otherwise their edited blocks.
static void update(spg_device *device, const spg_mirror *mirror, const spg_format *as,
                   uint32_t address, const spg_words *words, uint32_t used) {
    if (!is_new(device, mirror, words->stamp)) {
        return;
    }
    GL(&device->api, ActiveTexture)(GL_TEXTURE0 + mirror->unit);
    const uint32_t step = 1U << SPG_BLOCK_SHIFT;
    const uint32_t size = as->bytes / 4;
    for (uint32_t first = 0; first < used; first += step) {
        uint32_t end = first;
        while (end < used && is_new(device, mirror, words->stamps[end / step])) {
            end += step;
        }
        upload(device, as, address + first / size, (SPG_MIN(end, used) - first) / size,
               (const char *)(words->data + first));
        first = end;
    }
}

static void finish(const spg_device *device, spg_mirror *mirror, uint32_t owner, uint32_t layout) {
    mirror->owner = owner;
    mirror->layout = layout;
    mirror->seen = device->memory->epoch++;
}

spg_status spg_mirror_texels(spg_device *device, spg_mirror *mirror, uint32_t unit, uint32_t owner,
                             const spg_words *texels, uint32_t used) {
    bind(device, mirror, unit);
    if (mirror->owner != owner || mirror->layout != texels->capacity) {
        SPG_TRY(allocate_data(device, mirror, &texel_format, texels->capacity / 4));
    }
    update(device, mirror, &texel_format, 0, texels, used * 4);
    finish(device, mirror, owner, texels->capacity);
    return SPG_OK;
}

spg_status spg_mirror_set(spg_device *device, spg_mirror *mirror, uint32_t owner,
                          const spg_set *set) {
    bind(device, mirror, UNIT_COLUMNS);
    if (mirror->owner != owner || mirror->layout != set->layout) {
        uint64_t count = set->slot_count;
        for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
            count += set->columns[column].words.data != NULL;
        }
        SPG_TRY(allocate_data(device, mirror, &word_format, count * set->capacity));
    }
    // Slots are mirrored whole, since a new item's are zero without an edit.
    for (uint32_t i = 0, address = 0; i < COLUMN_COUNT + set->slot_count; i++) {
        const spg_words *words =
            i < COLUMN_COUNT ? &set->columns[i].words : &set->slots[i - COLUMN_COUNT].tracks;
        if (words->data) {
            update(device, mirror, &word_format, address, words,
                   i < COLUMN_COUNT ? spg_set_turn_count(set) : set->capacity);
            address += set->capacity;
        }
    }
    finish(device, mirror, owner, set->layout);
    return SPG_OK;
}

void spg_mirror_free(spg_device *device, spg_mirror *mirror) {
    spg_device_free_texture(device, &mirror->texture);
    *mirror = (spg_mirror){0};
}
