#include "render_gl/mirror.h"

enum {
    SIDE = 1 << DATA_SHIFT,
    MOST_PAGES = 256, // that every GPU allows
};

typedef struct format {
    int32_t internal;
    uint32_t layout, type;
    uint32_t bytes;
} format;

static const format word_format = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4};
static const format texel_format = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
static const format pixel_format = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};

static void activate(const spg_uploader *uploader, const spg_mirror *mirror) {
    GL(uploader->api, ActiveTexture)(GL_TEXTURE0 + mirror->unit);
}

static void bind(spg_uploader *uploader, spg_mirror *mirror, uint32_t unit) {
    if (!mirror->texture) {
        GL(uploader->api, GenTextures)(1, &mirror->texture);
        mirror->unit = unit;
        uploader->bound[unit] = 0; // a deleted texture may have had the same name
    }
    if (uploader->bound[unit] != mirror->texture) {
        activate(uploader, mirror);
        GL(uploader->api, BindTexture)(GL_TEXTURE_2D_ARRAY, mirror->texture);
        uploader->bound[unit] = mirror->texture;
    }
}

static spg_status allocate(spg_uploader *uploader, spg_mirror *mirror, const format *as,
                           uint32_t width, uint32_t height, uint32_t pages, const void *pixels) {
    const spg_gl_api *api = uploader->api;
    activate(uploader, mirror);
    for (uint32_t i = 0; i < 2; i++) {
        GL(api, TexParameteri)(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER + i,
                               pixels ? GL_LINEAR : GL_NEAREST);
        GL(api, TexParameteri)(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S + i, GL_CLAMP_TO_EDGE);
    }
    GL(api, TexImage3D)(GL_TEXTURE_2D_ARRAY, 0, as->internal, (int32_t)width, (int32_t)height,
                        (int32_t)pages, 0, as->layout, as->type, pixels);
    const size_t bytes = (size_t)width * height * pages * as->bytes;
    uploader->held += bytes - mirror->bytes;
    mirror->bytes = bytes;
    mirror->owner = 0;
    // Asking waits for the GPU, so it is kept for sizes that might not fit.
    return bytes > 16 << 20 && GL(api, GetError)() == GL_OUT_OF_MEMORY
               ? SPG_FAIL(&uploader->memory->error, SPG_ERROR_MEMORY, "the GPU is out of memory")
               : SPG_OK;
}

static spg_status allocate_data(spg_uploader *uploader, spg_mirror *mirror, const format *as,
                                uint64_t count) {
    const uint64_t rows = (SPG_MAX(count, 1) + SIDE - 1) / SIDE;
    if (rows > (uint64_t)SIDE * MOST_PAGES) {
        return SPG_FAIL(&uploader->memory->error, SPG_ERROR_LIMIT,
                        "a layer is past the limit of 4 GB on a GPU");
    }
    return allocate(uploader, mirror, as, (uint32_t)SPG_MIN(SPG_MAX(count, 1), SIDE),
                    (uint32_t)SPG_MIN(rows, SIDE), (uint32_t)((rows + SIDE - 1) / SIDE), NULL);
}

// A run of texels is part of a row, whole rows of each page, and part of a row.
static void upload(spg_uploader *uploader, const format *as, uint32_t address, uint32_t count,
                   const char *data) {
    uploader->uploaded += (size_t)count * as->bytes;
    while (count) {
        const uint32_t x = address % SIDE;
        const uint32_t y = address / SIDE % SIDE;
        const uint32_t width = SPG_MIN(count, SIDE - x);
        const uint32_t height = width == SIDE ? SPG_MIN(count / SIDE, SIDE - y) : 1;
        GL(uploader->api, TexSubImage3D)(GL_TEXTURE_2D_ARRAY, 0, (int32_t)x, (int32_t)y,
                                         (int32_t)(address / SIDE / SIDE), (int32_t)width,
                                         (int32_t)height, 1, as->layout, as->type, data);
        address += width * height;
        count -= width * height;
        data += (size_t)width * height * as->bytes;
    }
}

// From the epoch after the one last seen up to the present one, however often the count has
// wrapped.
static bool is_new(const spg_uploader *uploader, const spg_mirror *mirror, uint32_t stamp) {
    return !mirror->owner || stamp - mirror->seen - 1 < uploader->memory->epoch - mirror->seen;
}

// Uploads the first `used` words if the texture is new, and otherwise their edited blocks.
static void update(spg_uploader *uploader, const spg_mirror *mirror, const format *as,
                   uint32_t address, const spg_words *words, uint32_t used) {
    if (!is_new(uploader, mirror, words->stamp)) {
        return;
    }
    activate(uploader, mirror);
    const uint32_t step = 1U << SPG_BLOCK_SHIFT;
    const uint32_t size = as->bytes / 4;
    for (uint32_t first = 0; first < used; first += step) {
        uint32_t end = first;
        while (end < used && is_new(uploader, mirror, words->stamps[end / step])) {
            end += step;
        }
        upload(uploader, as, address + first / size, (SPG_MIN(end, used) - first) / size,
               (const char *)(words->data + first));
        first = end;
    }
}

static void finish(const spg_uploader *uploader, spg_mirror *mirror, uint32_t owner,
                   uint32_t layout) {
    mirror->owner = owner;
    mirror->layout = layout;
    mirror->seen = uploader->memory->epoch++;
}

spg_status spg_mirror_texels(spg_uploader *uploader, spg_mirror *mirror, uint32_t unit,
                             uint32_t owner, const spg_words *texels, uint32_t used) {
    bind(uploader, mirror, unit);
    if (mirror->owner != owner || mirror->layout != texels->capacity) {
        SPG_TRY(allocate_data(uploader, mirror, &texel_format, texels->capacity / 4));
    }
    update(uploader, mirror, &texel_format, 0, texels, used * 4);
    finish(uploader, mirror, owner, texels->capacity);
    return SPG_OK;
}

spg_status spg_mirror_set(spg_uploader *uploader, spg_mirror *mirror, uint32_t owner,
                          const spg_set *set) {
    bind(uploader, mirror, UNIT_COLUMNS);
    if (mirror->owner != owner || mirror->layout != set->layout) {
        uint64_t count = set->slot_count;
        for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
            count += set->columns[column].words.data != NULL;
        }
        SPG_TRY(allocate_data(uploader, mirror, &word_format, count * set->capacity));
    }
    // Slots are mirrored whole, since a new item's are zero without an edit.
    for (uint32_t i = 0, address = 0; i < COLUMN_COUNT + set->slot_count; i++) {
        const spg_words *words =
            i < COLUMN_COUNT ? &set->columns[i].words : &set->slots[i - COLUMN_COUNT].parts;
        if (words->data) {
            update(uploader, mirror, &word_format, address, words,
                   i < COLUMN_COUNT ? spg_set_turn_count(set) : set->capacity);
            address += set->capacity;
        }
    }
    finish(uploader, mirror, owner, set->layout);
    return SPG_OK;
}

spg_status spg_mirror_sheet(spg_uploader *uploader, spg_mirror *mirror,
                            const spg_image_data *image) {
    uint32_t blank = 0;
    const spg_sheet sheet = image ? image->sheet : (spg_sheet){&blank, 1, 1};
    const uint32_t owner = image ? image->id.generation : UINT32_MAX;
    bind(uploader, mirror, UNIT_SHEET);
    if (mirror->owner == owner) {
        return SPG_OK;
    }
    if (SPG_MAX(sheet.width, sheet.height) > uploader->largest_side) {
        return SPG_FAIL(
            &uploader->memory->error, SPG_ERROR_LIMIT,
            "an image takes %ux%u with its mipmaps, past this GPU's limit of %u; use a smaller "
            "one or the CPU renderer",
            sheet.width, sheet.height, uploader->largest_side);
    }
    SPG_TRY(allocate(uploader, mirror, &pixel_format, sheet.width, sheet.height, 1, sheet.pixels));
    uploader->uploaded += mirror->bytes;
    mirror->owner = owner;
    return SPG_OK;
}

void spg_mirror_free(spg_uploader *uploader, spg_mirror *mirror) {
    if (mirror->texture) {
        GL(uploader->api, DeleteTextures)(1, &mirror->texture);
        uploader->held -= mirror->bytes;
        *mirror = (spg_mirror){0};
    }
}
