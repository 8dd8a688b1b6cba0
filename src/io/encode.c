// Writing PNG.
#include <spangle/io.h>

#include <errno.h>
#include <spng.h>

enum {
    RUNS_ONLY = 3 // zlib's Z_RLE
};

static spg_status encode(spng_ctx *context, const spg_page *page) {
    if (!page || !page->pixels || page->premultiplied ||
        (page->stride && page->stride < (size_t)page->width * 4)) {
        return SPG_ERROR_INVALID;
    }
    if (!context) {
        return SPG_ERROR_MEMORY;
    }
    struct spng_ihdr header = {.width = page->width,
                               .height = page->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    if (spng_set_ihdr(context, &header) != 0) {
        return SPG_ERROR_INVALID;
    }
    spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_option(context, SPNG_IMG_COMPRESSION_STRATEGY, RUNS_ONLY);
    spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB);
    const size_t row_size = (size_t)page->width * 4;
    int failure = spng_encode_image(context, NULL, 0, SPNG_FMT_PNG,
                                    SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (const uint8_t *row = page->pixels; !failure;
         row += page->stride ? page->stride : row_size) {
        failure = spng_encode_row(context, row, row_size);
    }
    if (failure == SPNG_EOI) {
        return SPG_OK;
    }
    return failure < 0 ? SPG_ERROR_IO : SPG_ERROR_MEMORY;
}

spg_status spg_io_write_png(const spg_page *page, FILE *file) {
    if (!file) {
        return SPG_ERROR_INVALID;
    }
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_file(context, file);
    const spg_status status = encode(context, page);
    const int cause = errno;
    spng_ctx_free(context);
    errno = cause;
    return status;
}

spg_status spg_io_encode_png(const spg_page *page, void **bytes, size_t *size) {
    if (!bytes || !size) {
        return SPG_ERROR_INVALID;
    }
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    int failure = 0;
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    const spg_status status = encode(context, page);
    *bytes = status == SPG_OK ? spng_get_png_buffer(context, size, &failure) : NULL;
    spng_ctx_free(context);
    return failure ? SPG_ERROR_MEMORY : status;
}
