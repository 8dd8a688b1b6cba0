#include "sink.h"

#include "base/memory.h"
#include "report.h"

#include <errno.h>
#include <math.h>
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
    {".webp", "WebP", &webp_writer},
    {".apng", "APNG", &ffmpeg_writer, "-c:v apng -pred sub -plays 0 -f apng"},
    // A palette for each frame: one for all would hold every frame in memory until the last.
    {".gif", "GIF", &ffmpeg_writer,
     "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none "
     "-gifflags 0 -loop 0 -f gif",
     .centiseconds = true},
    {".mp4", "MP4", &ffmpeg_writer,
     BT709("yuv420p") "-c:v libx264 -crf 17 -movflags +faststart -f mp4", .opaque = true,
     .even = true},
    {".webm", "WebM", &ffmpeg_writer,
     BT709("yuva420p") "-c:v libvpx-vp9 -crf 18 -b:v 0 -cpu-used 4 -row-mt 1 -auto-alt-ref 0 "
                       "-f webm"},
    {".mov", "ProRes", &ffmpeg_writer,
     BT709("yuva444p10le") "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0 -f mov"},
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

bool packet_send(packet frame, int file) {
    for (size_t sent = 0; sent < frame.size;) {
        const ssize_t count = write(file, (const char *)frame.bytes + sent, frame.size - sent);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        sent += count < 0 ? 0 : (size_t)count;
    }
    return true;
}
