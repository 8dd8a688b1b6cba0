// JPEG through libjpeg, turned as libexif says.
#include "io/decode.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>
#include <libexif/exif-data.h>

enum {
    MOST_SCANS = 500 // a file of many more can take hours
};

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
    page->pixels = NULL;
    const spg_status status = spg_page_make(memory, exchanged ? stored.height : stored.width,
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

typedef struct decoding {
    struct jpeg_decompress_struct jpeg; // first, so that callbacks can find the rest
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    spg_error *error;
    JOCTET *profile;
} decoding;

static void give_up(j_common_ptr jpeg) {
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    spg_error_set(((decoding *)jpeg)->error, "cannot decode this JPEG: %s", cause);
    longjmp(((decoding *)jpeg)->escape, 1);
}

// Stray bytes and odd markers cost nothing. These warnings mean that pixels are lost.
static void judge_warning(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
        give_up(jpeg);
    }
}

static void limit_scans(j_common_ptr jpeg) {
    decoding *state = (decoding *)jpeg;
    if (state->jpeg.input_scan_number > MOST_SCANS) {
        spg_error_set(state->error, "cannot decode this JPEG: it has over %d scans", MOST_SCANS);
        longjmp(state->escape, 1);
    }
}

// With no profile, each ink takes its share of what black leaves, as in browsers.
static void finish_inks(const spg_page *page, bool converted) {
    uint8_t *pixel = (uint8_t *)page->pixels;
    for (size_t i = 0; i < (size_t)page->width * page->height; i++, pixel += 4) {
        for (int channel = 0; !converted && channel < 3; channel++) {
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
        }
        pixel[3] = 255;
    }
}

static spg_status read_rows(spg_memory *memory, decoding *state, spg_bytes file,
                            spg_picture *picture) {
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    if (setjmp(state->escape)) {
        return SPG_ERROR_INVALID;
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = &state->progress;
    jpeg_mem_src(jpeg, file.data, (unsigned long)file.size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    SPG_TRY(spg_page_make(memory, jpeg->image_width, jpeg->image_height, &picture->page));
    unsigned profile_size = 0;
    jpeg_read_icc_profile(jpeg, &state->profile, &profile_size);
    const bool inks = jpeg->num_components == 4;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (uint8_t *)picture->page.pixels +
                       (size_t)jpeg->output_scanline * jpeg->output_width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    const bool converted =
        spg_picture_apply_profile(picture, (spg_bytes){state->profile, profile_size}, inks);
    if (inks) {
        finish_inks(&picture->page, converted);
    }
    return SPG_OK;
}

spg_status spg_decode_jpeg(spg_memory *memory, spg_bytes file, spg_picture *picture) {
    decoding state = {.progress = {limit_scans}, .error = &memory->error};
    state.jpeg.err = jpeg_std_error(&state.errors);
    state.errors.error_exit = give_up;
    state.errors.emit_message = judge_warning;
    const spg_status status = read_rows(memory, &state, file, picture);
    jpeg_destroy_decompress(&state.jpeg);
    free(state.profile);
    return status == SPG_OK
               ? turn_upright(memory, read_orientation(file.data, file.size), &picture->page)
               : status;
}
