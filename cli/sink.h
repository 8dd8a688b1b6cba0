// Where rendered frames go: the formats, and the writers behind them.
#pragma once

#include "frame.h"
#include "output.h"
#include "rate.h"

#include <sys/types.h>

typedef struct sink sink;

typedef struct packet {
    uint8_t *bytes; // from malloc()
    size_t size;
} packet;

// Each step reports its failure, and any but `write` may be NULL.
typedef struct writer {
    bool (*open)(sink *out);
    // Runs on several threads at once. If it leaves `result` empty, the packet is the pixels.
    bool (*encode)(const sink *out, const frame *picture, packet *result);
    // Gets the frames one at a time and in order, counted from 0.
    bool (*write)(sink *out, uint32_t index, packet encoded);
    // Follows every `open` that succeeded, and returns whether the output is complete.
    bool (*close)(sink *out, bool complete);
    bool uses_previous; // `encode` reads the frame before, and changes neither
} writer;

extern const writer png_writer, apng_writer, gif_writer, webp_writer, ffmpeg_writer, raw_writer;

typedef struct format {
    const char *ending, *title;
    const writer *writer;
    uint32_t quality; // its default, or 0 if it is always lossless
    bool loops;
    bool opaque;          // it has no alpha
    bool even;            // it needs an even width and height
    bool subsampled;      // neighbouring pixels share their colour, whatever their alpha
    uint32_t highest_fps; // or 0
    struct {
        // Separated by spaces. They end in the option that takes the level.
        const char *arguments;
        int worst_level, best_level; // at qualities 0 and 100
    } ffmpeg;
} format;

// The format for an output's name. It reports if there is none.
const format *format_find(const char *name);

struct sink {
    const char *name;
    const format *format;
    uint32_t width, height;
    rate fps;
    uint32_t first_frame, frame_count;
    uint32_t quality; // 0 to 100
    bool opaque;      // every pixel of every frame will be
    // The writer's own.
    output file;
    pid_t child;
    int to_child, from_child;
    bool child_refused;
};

// How long a frame shows in a format that counts whole `ticks` a second. Rounding each frame's
// start, and not its length, keeps the total exact.
uint32_t sink_frame_length(const sink *out, uint32_t index, uint32_t ticks);

// A writer's `write` that adds the packet to `out->file`.
bool sink_append(sink *out, uint32_t index, packet encoded);

// Adds bytes to a packet, and reports if there is no memory for them.
bool packet_append(packet *result, const void *bytes, size_t size);

// Writes all of a packet to a file descriptor, or leaves the cause in errno.
bool packet_send(packet encoded, int file);
