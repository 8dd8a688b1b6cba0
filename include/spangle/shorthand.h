// Shorthands for keyframes, tracks and single pictures. They build the ordinary structs of the
// other headers, so you can mix them with descriptors that you write out.
#pragma once

#include <spangle/track.h>

// A keyframe whose value is one number, or one colour as 0xRRGGBB, for every item.
SPG_API spg_key spg_key_at(double time, double number);

// A keyframe with any value, and the ease from it to the next keyframe. `ease` may be NULL.
SPG_API spg_key spg_key_of(double time, spg_value value, const char *ease);

SPG_API spg_channel spg_channel_keys(spg_property property, const spg_key *keys, uint32_t count);
SPG_API spg_channel spg_channel_to(spg_property property, spg_value value);

#ifndef __cplusplus // which has no compound literals

// These macros count their arguments. The arrays that they make last until the end of the enclosing
// block.
#define SPG_LIST_(type, ...)                                                                       \
    (const type[]) {                                                                               \
        __VA_ARGS__                                                                                \
    }
#define SPG_COUNT_(type, ...) (uint32_t)(sizeof(SPG_LIST_(type, __VA_ARGS__)) / sizeof(type))

// A channel, from its property and its keyframes.
#define SPG_CHANNEL(property, ...)                                                                 \
    spg_channel_keys(property, SPG_LIST_(spg_key, __VA_ARGS__), SPG_COUNT_(spg_key, __VA_ARGS__))

// Put one of the next three in the initialiser of an spg_track_desc to set its channels:
//
//     spg_track_desc fade = {SPG_KEYS(SPG_ALPHA, spg_key_at(0, 1), spg_key_at(500, 0)), .loop = 2};
#define SPG_CHANNELS(...)                                                                          \
    .channels = SPG_LIST_(spg_channel, __VA_ARGS__),                                               \
    .channel_count = SPG_COUNT_(spg_channel, __VA_ARGS__)
#define SPG_KEYS(property, ...) SPG_CHANNELS(SPG_CHANNEL(property, __VA_ARGS__))
#define SPG_TO(property, number) SPG_CHANNELS(spg_channel_to(property, spg_value_constant(number)))

#endif

// Draws one picture on the CPU, into tight rows of RGBA with straight alpha. To draw many, use
// spg_cpu_create(), whose renderer reuses its threads and its memory.
SPG_API spg_status spg_stage_draw(spg_stage *stage, void *pixels, uint32_t width, uint32_t height);
