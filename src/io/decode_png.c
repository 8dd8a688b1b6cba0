// PNG through libspng. It knows nothing of APNG, so each frame is handed to it as a file of its
// own.
#include "io/decode.h"

#include <spng.h>
#include <string.h>

enum {
    SIGNATURE = 8,
    CHUNK_WRAPPING = 12, // its length and type before it, and its checksum after
    HEADER_END = SIGNATURE + CHUNK_WRAPPING + 13,
    FRAME_CONTROL = 26,
};

static spg_status refuse(spg_memory *memory, int failure) {
    return SPG_INVALID(&memory->error, "cannot decode this PNG: %s", spng_strerror(failure));
}

static spg_status decode_still(spg_memory *memory, spng_ctx *context, spg_bytes file,
                               spg_page *page) {
    struct spng_ihdr header;
    int failure = context ? spng_set_png_buffer(context, file.data, file.size) : SPNG_EMEM;
    failure = failure ? failure : spng_get_ihdr(context, &header);
    if (!failure) {
        SPG_TRY(spg_page_make(memory, header.width, header.height, page));
        failure = spng_decode_image(context, (void *)page->pixels, spg_memory_size(page->pixels),
                                    SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    }
    return failure ? refuse(memory, failure) : SPG_OK;
}

static uint32_t read_word(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static bool is_chunk(const uint8_t *chunk, const char *type) {
    return memcmp(chunk + 4, type, 4) == 0;
}

// The chunk at an offset, or NULL unless all of it is there.
static const uint8_t *chunk_at(spg_bytes file, size_t at) {
    return at + CHUNK_WRAPPING <= file.size &&
                   read_word(file.data + at) <= file.size - at - CHUNK_WRAPPING
               ? file.data + at
               : NULL;
}

// The file of one frame, as it is put together.
typedef struct frame_file {
    uint8_t *bytes;
    size_t shared, size; // the chunks that all frames have come first
    const uint8_t *control;
} frame_file;

// Its checksum is left as it lies, and is not looked at.
static void append_chunk(frame_file *to, const char *type, const uint8_t *data, uint32_t size) {
    uint8_t *chunk = to->bytes + to->size;
    for (int i = 0; i < 4; i++) {
        chunk[i] = (uint8_t)(size >> (24 - 8 * i));
        chunk[4 + i] = (uint8_t)type[i];
    }
    memcpy(chunk + 8, data, size);
    to->size += size + CHUNK_WRAPPING;
}

static spg_status add_frame(spg_memory *memory, frame_file *frame, const spg_page *canvas,
                            spg_picture *picture) {
    const uint8_t *control = frame->control;
    const double parts = control[22] << 8 | control[23];
    spg_patch patch = {.x = read_word(control + 12),
                       .y = read_word(control + 16),
                       .blends = control[25],
                       .disposal = (spg_disposal)SPG_MIN(control[24], SPG_DISPOSE_RESTORE),
                       .duration = 1000 * (control[20] << 8 | control[21]) / (parts ? parts : 100)};
    if (read_word(control + 4) > canvas->width || read_word(control + 8) > canvas->height) {
        return refuse(memory, SPNG_EWIDTH);
    }
    memcpy(frame->bytes + SIGNATURE + 8, control + 4, 8); // the header's width and height
    append_chunk(frame, "IEND", control, 0);
    spng_ctx *context = spng_ctx_new(0);
    spng_set_crc_action(context, SPNG_CRC_USE, SPNG_CRC_USE);
    spg_status status =
        decode_still(memory, context, (spg_bytes){frame->bytes, frame->size}, &patch.page);
    spng_ctx_free(context);
    status = status == SPG_OK ? spg_picture_add_patch(memory, picture, canvas, &patch) : status;
    spg_memory_free(memory, (void *)patch.page.pixels);
    return status;
}

// `frame->bytes` has room for the whole file, which no frame's outgrows.
static spg_status add_frames(spg_memory *memory, spg_bytes file, frame_file *frame,
                             const spg_page *canvas, spg_picture *picture) {
    memcpy(frame->bytes, file.data, HEADER_END);
    frame->shared = frame->size = HEADER_END;
    const uint8_t *chunk = NULL;
    for (size_t at = HEADER_END; (chunk = chunk_at(file, at));) {
        const uint32_t size = read_word(chunk);
        const bool controls = is_chunk(chunk, "fcTL") && size == FRAME_CONTROL;
        if ((controls || is_chunk(chunk, "IEND")) && frame->control) {
            SPG_TRY(add_frame(memory, frame, canvas, picture));
            frame->size = frame->shared;
        }
        if (is_chunk(chunk, "IEND")) {
            return SPG_OK;
        }
        frame->control = controls ? chunk + 8 : frame->control;
        if ((is_chunk(chunk, "PLTE") || is_chunk(chunk, "tRNS")) && frame->size == frame->shared) {
            append_chunk(frame, (const char *)chunk + 4, chunk + 8, size);
            frame->shared = frame->size;
        } else if (frame->control && is_chunk(chunk, "IDAT")) {
            append_chunk(frame, "IDAT", chunk + 8, size);
        } else if (frame->control && is_chunk(chunk, "fdAT") && size >= 4) {
            append_chunk(frame, "IDAT", chunk + 12, size - 4);
        }
        at += size + CHUNK_WRAPPING;
    }
    return refuse(memory, SPNG_IO_EOF);
}

static bool is_animated(spg_bytes file) {
    const uint8_t *chunk = chunk_at(file, SIGNATURE);
    while (chunk && !is_chunk(chunk, "acTL") && !is_chunk(chunk, "IDAT")) {
        chunk = chunk_at(file, chunk - file.data + read_word(chunk) + CHUNK_WRAPPING);
    }
    return chunk && is_chunk(chunk, "acTL");
}

spg_status spg_decode_png(spg_memory *memory, spg_bytes file, spg_picture *picture) {
    spng_ctx *context = spng_ctx_new(0);
    spg_status status = decode_still(memory, context, file, &picture->page);
    if (status == SPG_OK && is_animated(file)) {
        spg_page canvas = {0};
        frame_file frame = {spg_memory_take(memory, file.size, 1)};
        status = frame.bytes
                     ? spg_page_make(memory, picture->page.width, picture->page.height, &canvas)
                     : SPG_ERROR_MEMORY;
        status = status == SPG_OK ? add_frames(memory, file, &frame, &canvas, picture) : status;
        spg_memory_free(memory, frame.bytes);
        spg_memory_free(memory, (void *)canvas.pixels);
    }
    struct spng_iccp profile;
    if (status == SPG_OK && spng_get_iccp(context, &profile) == 0) {
        spg_picture_apply_profile(
            picture, (spg_bytes){(const uint8_t *)profile.profile, profile.profile_len}, false);
    }
    spng_ctx_free(context);
    return status;
}
