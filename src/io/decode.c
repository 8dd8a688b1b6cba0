#include "io/decode.h"

#include <libexif/exif-data.h>
#include <spng.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

static spg_status make_page(spg_memory *memory, uint32_t width, uint32_t height, spg_page *page) {
    if (width > SPG_MAX_IMAGE_SIDE || height > SPG_MAX_IMAGE_SIDE) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "%u by %u pixels is past the limit of %u a side", width, height,
                        SPG_MAX_IMAGE_SIDE);
    }
    *page = (spg_page){spg_memory_resize(memory, NULL, (size_t)width * height, 4), width, height};
    return page->pixels ? SPG_OK : SPG_ERROR_MEMORY;
}

static spg_status decode_png(spg_memory *memory, const uint8_t *bytes, size_t size,
                             spg_page *page) {
    spng_ctx *context = spng_ctx_new(0);
    struct spng_ihdr header;
    spg_status status = SPG_OK;
    int failure = context ? spng_set_png_buffer(context, bytes, size) : SPNG_EMEM;
    failure = failure ? failure : spng_get_ihdr(context, &header);
    if (!failure) {
        status = make_page(memory, header.width, header.height, page);
    }
    if (page->pixels) {
        failure = spng_decode_image(context, (void *)page->pixels, spg_memory_size(page->pixels),
                                    SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    }
    spng_ctx_free(context);
    return failure
               ? SPG_INVALID(&memory->error, "cannot decode this PNG: %s", spng_strerror(failure))
               : status;
}

static int read_orientation(const uint8_t *bytes, size_t size) {
    ExifData *exif = exif_data_new_from_data(bytes, (unsigned)size);
    const ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    const int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                                ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
                                : 1;
    exif_data_unref(exif);
    return orientation;
}

// EXIF's orientations 1 to 4 are: as stored, mirrored, both mirrored and upside down, upside down.
// 5 to 8 are the same after exchanging rows and columns.
static spg_status turn_upright(spg_memory *memory, int orientation, spg_page *page) {
    if (orientation < 2 || orientation > 8) {
        return SPG_OK;
    }
    const spg_page stored = *page;
    const bool exchanged = orientation >= 5;
    const bool mirrored = orientation % 4 >= 2;
    const bool upside_down = (orientation - 1) % 4 >= 2;
    const spg_status status = make_page(memory, exchanged ? stored.height : stored.width,
                                        exchanged ? stored.width : stored.height, page);
    uint8_t *to = (uint8_t *)page->pixels;
    for (size_t y = 0; to && y < page->height; y++) {
        const size_t down = upside_down ? page->height - 1 - y : y;
        for (size_t x = 0; x < page->width; x++, to += 4) {
            const size_t across = mirrored ? page->width - 1 - x : x;
            memcpy(to,
                   stored.pixels + 4 * (exchanged ? across * stored.width + down
                                                  : down * stored.width + across),
                   4);
        }
    }
    spg_memory_free(memory, (void *)stored.pixels);
    return status;
}

static spg_status decode_jpeg(spg_memory *memory, const uint8_t *bytes, size_t size,
                              spg_page *page) {
    tjhandle decoder = tjInitDecompress();
    int width = 0;
    int height = 0;
    int unused = 0;
    spg_status status = SPG_OK;
    bool failed = tjDecompressHeader3(decoder, bytes, size, &width, &height, &unused, &unused) != 0;
    if (!failed) {
        status = make_page(memory, width, height, page);
    }
    if (page->pixels) {
        failed = tjDecompress2(decoder, bytes, size, (uint8_t *)page->pixels, width, 0, height,
                               TJPF_RGBA, TJFLAG_LIMITSCANS) != 0;
    }
    if (failed) {
        status =
            SPG_INVALID(&memory->error, "cannot decode this JPEG: %s", tjGetErrorStr2(decoder));
    }
    tjDestroy(decoder);
    return status == SPG_OK ? turn_upright(memory, read_orientation(bytes, size), page) : status;
}

static spg_status decode_webp(spg_memory *memory, const uint8_t *bytes, size_t size,
                              spg_page *page) {
    WebPBitstreamFeatures features = {0};
    if (WebPGetFeatures(bytes, size, &features) == VP8_STATUS_OK && !features.has_animation) {
        SPG_TRY(make_page(memory, features.width, features.height, page));
        if (WebPDecodeRGBAInto(bytes, size, (uint8_t *)page->pixels, spg_memory_size(page->pixels),
                               features.width * 4)) {
            return SPG_OK;
        }
    }
    return SPG_INVALID(&memory->error, "cannot decode this WebP: it is %s",
                       features.has_animation ? "animated; export its frames as an atlas"
                                              : "damaged");
}

spg_status spg_decode_image(spg_memory *memory, const uint8_t *bytes, size_t size, spg_page *page) {
    spg_status status = SPG_OK;
    *page = (spg_page){0};
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) {
        status = decode_png(memory, bytes, size, page);
    } else if (size >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0) {
        status = decode_jpeg(memory, bytes, size, page);
    } else if (size >= 12 && memcmp(bytes + 8, "WEBP", 4) == 0) {
        status = decode_webp(memory, bytes, size, page);
    } else {
        status = SPG_INVALID(&memory->error, "is not a PNG, JPEG or WebP image");
    }
    if (status != SPG_OK) {
        spg_memory_free(memory, (void *)page->pixels);
        *page = (spg_page){0};
    }
    return status;
}
