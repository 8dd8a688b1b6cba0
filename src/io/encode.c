// Writing PNG. libdeflate compresses twice as fast as the zlib under the PNG libraries, and
// smaller, which is worth framing three chunks here.
#include <spangle/io.h>

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_START = 8, // its length and its type
    CHUNK_FRAME = CHUNK_START + 4,
    SIGNATURE_SIZE = 8,
    HEADER_SIZE = 13,
    FILTER_SUB = 1,
};

static void put_word(uint8_t *at, size_t word) {
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(word >> (24 - 8 * i));
    }
}

// Frames the data that lies at `chunk + CHUNK_START`, and returns where the next chunk begins.
static uint8_t *close_chunk(uint8_t *chunk, const char *type, size_t size) {
    put_word(chunk, size);
    memcpy(chunk + 4, type, 4);
    put_word(chunk + CHUNK_START + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + CHUNK_FRAME + size;
}

static void filter_row(uint8_t *restrict to, const uint8_t *restrict row, size_t size) {
    *to++ = FILTER_SUB;
    memcpy(to, row, 4);
    for (size_t i = 4; i < size; i++) {
        to[i] = (uint8_t)(row[i] - row[i - 4]);
    }
}

static bool is_valid(const spg_page *page) {
    return page && page->pixels && !page->premultiplied && page->width - 1 < SPG_MAX_OUTPUT_SIDE &&
           page->height - 1 < SPG_MAX_OUTPUT_SIDE &&
           (!page->stride || page->stride >= (size_t)page->width * 4);
}

spg_status spg_io_encode_png(const spg_page *page, void **bytes, size_t *size) {
    static const uint8_t signature[SIGNATURE_SIZE] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t rgba_8[] = {8, 6, 0, 0, 0};
    if (!is_valid(page) || !bytes || !size) {
        return SPG_ERROR_INVALID;
    }
    const size_t row_size = (size_t)page->width * 4;
    const size_t filtered_size = (row_size + 1) * page->height;
    const size_t bound = libdeflate_zlib_compress_bound(NULL, filtered_size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    uint8_t *filtered = malloc(filtered_size);
    uint8_t *png = compressor && filtered
                       ? malloc(SIGNATURE_SIZE + HEADER_SIZE + 3 * CHUNK_FRAME + bound)
                       : NULL;
    if (png) {
        for (size_t y = 0; y < page->height; y++) {
            filter_row(filtered + y * (row_size + 1),
                       page->pixels + y * (page->stride ? page->stride : row_size), row_size);
        }
        memcpy(png, signature, sizeof signature);
        uint8_t *chunk = png + sizeof signature;
        put_word(chunk + CHUNK_START, page->width);
        put_word(chunk + CHUNK_START + 4, page->height);
        memcpy(chunk + CHUNK_START + 8, rgba_8, sizeof rgba_8);
        chunk = close_chunk(chunk, "IHDR", HEADER_SIZE);
        chunk = close_chunk(chunk, "IDAT",
                            libdeflate_zlib_compress(compressor, filtered, filtered_size,
                                                     chunk + CHUNK_START, bound));
        *size = close_chunk(chunk, "IEND", 0) - png;
    }
    libdeflate_free_compressor(compressor);
    free(filtered);
    *bytes = png;
    return png ? SPG_OK : SPG_ERROR_MEMORY;
}

spg_status spg_io_write_png(const spg_page *page, FILE *file) {
    void *bytes = NULL;
    size_t size = 0;
    spg_status status = file ? spg_io_encode_png(page, &bytes, &size) : SPG_ERROR_INVALID;
    if (status == SPG_OK && fwrite(bytes, 1, size, file) != size) {
        status = SPG_ERROR_IO;
    }
    const int cause = errno;
    free(bytes);
    errno = cause;
    return status;
}
