// Animated WebP. libwebp encodes each frame and the container is written here, because its own
// animation encoder, which ffmpeg uses too, holds the whole file in memory and works on one core.
#include "report.h"
#include "sink.h"

#include <webp/encode.h>

#include <stdlib.h>
#include <string.h>

enum {
    RIFF_HEADER_SIZE = 12,
    VP8X_SIZE = 18,
    MACROBLOCK = 16,
    HAS_ANIMATION = 0x02,
    HAS_ALPHA = 0x10,
    NO_BLENDING = 0x02,
};

#define BYTES_3(number) (uint8_t)(number), (uint8_t)((number) >> 8), (uint8_t)((number) >> 16)
#define BYTES_4(number) BYTES_3(number), (uint8_t)((number) >> 24)

static bool write_header(sink *out, uint32_t file_size) {
    // clang-format off
    const uint8_t header[] = {
        'R', 'I', 'F', 'F', BYTES_4(file_size - 8), 'W', 'E', 'B', 'P',
        'V', 'P', '8', 'X', BYTES_4(10), BYTES_4(HAS_ANIMATION | HAS_ALPHA),
        BYTES_3(out->width - 1), BYTES_3(out->height - 1),
        'A', 'N', 'I', 'M', BYTES_4(6), BYTES_4(0), 0, 0, // a clear background, and no last loop
    };
    // clang-format on
    return output_write(&out->file, header, sizeof header);
}

static bool open_webp(sink *out) {
    if (out->width > WEBP_MAX_DIMENSION || out->height > WEBP_MAX_DIMENSION) {
        return FAIL("WebP has a limit of %d pixels a side", WEBP_MAX_DIMENSION);
    }
    return output_open(&out->file, out->name) &&
           (write_header(out, 0) || output_close(&out->file, false));
}

static int append(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    return packet_append(picture->custom_ptr, bytes, size);
}

static bool encode_still(const spg_page *page, uint32_t quality, packet *result) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, (float)quality) ||
        (quality == 100 && !WebPConfigLosslessPreset(&config, 1)) || !WebPPictureInit(&picture)) {
        return FAIL("this libwebp is not the version that spangle was built for");
    }
    if (!config.lossless) {
        config.method = 2; // twice as fast as the default, for up to a tenth more bytes
    }
    picture.use_argb = config.lossless;
    picture.width = (int)page->width;
    picture.height = (int)page->height;
    picture.writer = append;
    picture.custom_ptr = result;
    const bool encoded = WebPPictureImportRGBA(&picture, page->pixels, (int)page->stride) &&
                         WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return encoded || FAIL("libwebp cannot encode a frame: error %d", picture.error_code);
}

// An ANMF chunk wraps the chunks of a still, less its headers.
static bool wrap_still(packet still, spg_region region, uint32_t length, packet *result) {
    const bool extended = memcmp(still.bytes + RIFF_HEADER_SIZE, "VP8X", 4) == 0;
    const size_t skipped = RIFF_HEADER_SIZE + (extended ? VP8X_SIZE : 0);
    const size_t size = still.size - skipped;
    // clang-format off
    const uint8_t header[] = {
        'A', 'N', 'M', 'F', BYTES_4(16 + size), BYTES_3(region.x / 2), BYTES_3(region.y / 2),
        BYTES_3(region.width - 1), BYTES_3(region.height - 1), BYTES_3(length), NO_BLENDING,
    };
    // clang-format on
    return packet_append(result, header, sizeof header) &&
           packet_append(result, still.bytes + skipped, size);
}

static bool encode_webp(const sink *out, const frame *picture, packet *result) {
    // The corner must be even, and on the codec's own grid an unchanged part is coded as it was.
    const spg_region changed = frame_find_changes(picture);
    const spg_region region = {
        changed.x - changed.x % MACROBLOCK, changed.y - changed.y % MACROBLOCK,
        changed.width + changed.x % MACROBLOCK, changed.height + changed.y % MACROBLOCK};
    const spg_page page = frame_crop(picture, region);
    packet still = {0};
    const bool done =
        encode_still(&page, out->quality, &still) &&
        wrap_still(still, region, sink_frame_length(out, picture->index, 1000), result);
    free(still.bytes);
    return done;
}

static bool write_webp(sink *out, uint32_t index, packet encoded) {
    if ((uint64_t)ftello(out->file.file) + encoded.size >= UINT32_MAX) {
        return FAIL("cannot write %s: WebP has a limit of 4 GiB", out->name);
    }
    return sink_append(out, index, encoded);
}

static bool close_webp(sink *out, bool complete) {
    const uint32_t size = (uint32_t)ftello(out->file.file);
    complete = complete &&
               (fseeko(out->file.file, 0, SEEK_SET) == 0 || report_unwritable(out->name)) &&
               write_header(out, size);
    return output_close(&out->file, complete);
}

const writer webp_writer = {open_webp, encode_webp, write_webp, close_webp, .uses_previous = true};
