// Where rendered frames go: the formats, and the writers behind them.
#pragma once

#include "output.h"
#include "rate.h"

#include <spangle/image.h>

#include <sys/types.h>

typedef struct sink sink;

typedef struct packet {
    void *bytes;
    size_t size;
} packet;

// Each step reports its failure, and any but `write` may be NULL.
typedef struct writer {
    bool (*open)(sink *out);
    // Runs on several threads at once. `bytes` is for free(). Without it the packet is the pixels.
    bool (*encode)(const spg_page *page, packet *result);
    // Gets the frames one at a time and in order, counted from 0.
    bool (*write)(sink *out, uint32_t index, packet frame);
    // Follows every `open` that succeeded, and returns whether the output is complete.
    bool (*close)(sink *out, bool complete);
} writer;

extern const writer png_writer, webp_writer, ffmpeg_writer, raw_writer;

typedef struct format {
    const char *ending, *title;
    const writer *writer;
    const char *ffmpeg_arguments; // separated by spaces
    bool opaque;                  // it has no alpha
    bool even;                    // it needs an even width and height
    bool centiseconds;            // its frames last whole hundredths of a second, at least two
} format;

// The format for an output's name. It reports if there is none.
const format *format_find(const char *name);

struct sink {
    const char *name;
    const format *format;
    uint32_t width, height;
    rate fps;
    uint32_t first_frame, frame_count;
    // The writer's own.
    output file;
    pid_t child;
    int to_child, from_child;
    bool child_refused;
};

// How long a frame shows in a format that counts whole `ticks` a second. Rounding each frame's
// start, and not its length, keeps the total exact.
uint32_t sink_frame_length(const sink *out, uint32_t index, uint32_t ticks);

// Writes all of a packet to a file descriptor, or leaves the cause in errno.
bool packet_send(packet frame, int file);
