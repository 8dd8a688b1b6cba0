#include "sink.h"

#include "base/memory.h"
#include "report.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// ffmpeg converts with BT.601 unless told, whatever the tags say.
#define BT709(pixel_format)                                                                        \
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"    \
    "format=" pixel_format ","                                                                     \
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709 "                   \
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709 "

static const format formats[] = {
    {".png", "PNG", &png_writer},
    {".webp", "WebP", &webp_writer, .quality = 100, .loops = true},
    {".apng", "APNG", &apng_writer, .loops = true},
    // Browsers play a delay under 20 ms as 100 ms.
    {".gif", "GIF", &gif_writer, .quality = 100, .loops = true, .highest_fps = 50},
    {".mp4", "MP4", &ffmpeg_writer, .quality = 75, .opaque = true, .even = true,
     .ffmpeg = {BT709("yuv420p") "-movflags +faststart -f mp4 -c:v libx264 -crf", 51, 6}},
    {".webm", "WebM", &ffmpeg_writer, .quality = 75, .subsampled = true,
     .ffmpeg = {BT709("yuva420p") "-f webm -c:v libvpx-vp9 -b:v 0 -cpu-used 4 -row-mt 1 "
                                  "-auto-alt-ref 0 -crf",
                63, 3}},
    {".mov", "ProRes", &ffmpeg_writer, .quality = 75,
     .ffmpeg = {BT709("yuva444p10le") "-f mov -c:v prores_ks -profile:v 4444 -vendor apl0 "
                                      "-qscale:v",
                13, 1}},
};

const format *format_find(const char *name) {
    static const format raw = {"-", "raw RGBA", &raw_writer};
    if (strcmp(name, "-") == 0) {
        return &raw;
    }
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < SPG_COUNT_OF(formats); i++) {
        if (strcasecmp(ending, formats[i].ending) == 0) {
            return &formats[i];
        }
    }
    report("-o %s: the name must end in .png, .webp, .apng, .gif, .mp4, .webm or .mov, or be - for "
           "raw frames",
           name);
    return NULL;
}

uint32_t sink_frame_length(const sink *out, uint32_t index, uint32_t ticks) {
    return (uint32_t)(round(rate_time(out->fps, index + 1) * ticks / 1000) -
                      round(rate_time(out->fps, index) * ticks / 1000));
}

bool sink_append(sink *out, uint32_t index, packet encoded) {
    (void)index;
    return output_write(&out->file, encoded.bytes, encoded.size);
}

// A packet's memory is the least power of two that holds it.
static size_t room_for(size_t size) {
    size_t room = size > 0;
    while (room < size) {
        room *= 2;
    }
    return room;
}

bool packet_append(packet *result, const void *bytes, size_t size) {
    if (size == 0) {
        return true;
    }
    const size_t room = room_for(result->size + size);
    uint8_t *longer = room > room_for(result->size) ? realloc(result->bytes, room) : result->bytes;
    if (!longer) {
        return FAIL("out of memory");
    }
    memcpy(longer + result->size, bytes, size);
    *result = (packet){longer, result->size + size};
    return true;
}

bool packet_send(packet encoded, int file) {
    for (size_t sent = 0; sent < encoded.size;) {
        const ssize_t count = write(file, encoded.bytes + sent, encoded.size - sent);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        sent += count < 0 ? 0 : (size_t)count;
    }
    return true;
}
