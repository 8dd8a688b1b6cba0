// Between a band's pixels and the host's format.
#pragma once

#include "render_cpu/blend_lanes.h"

// Each channel is scaled where it lies. Adding 2^23 times its place leaves it rounded in the low
// byte.
FUNCTION Word scale_channel(Word pixels, uint32_t place, Real gain) {
    const Real value = lesser(to_real(pixels & 255U * place) * gain, real(255.0F * (float)place));
    return bits_of(value + 8388608.0F * (float)place);
}

FUNCTION Word scale_colors(Word pixels, Real gain) {
    return (pixels & 0xff000000U) | (scale_channel(pixels, 1, gain) & 255U) |
           scale_channel(pixels, 1U << 8, gain) << 8 | scale_channel(pixels, 1U << 16, gain) << 16;
}

FUNCTION Word unpremultiply(Word pixels) {
    return scale_colors(pixels, 255.0F / greater(to_real(pixels >> 24), real(1)));
}

FUNCTION Word swap_red_and_blue(Word pixels) {
    return (pixels & 0xff00ff00U) | (pixels >> 16 & 0xffU) | (pixels & 0xffU) << 16;
}

FUNCTION Word from_host(Word pixels, const spg_pixels *format) {
    pixels = format->bgra ? swap_red_and_blue(pixels) : pixels;
    if (format->premultiplied) {
        return pixels;
    }
    const Real alpha = channel_of(pixels, 3) * (1.0F / 255);
    return scale_colors(pixels, alpha);
}

FUNCTION Word to_host(Word pixels, const spg_pixels *format) {
    pixels = format->premultiplied ? pixels : unpremultiply(pixels);
    return format->bgra ? swap_red_and_blue(pixels) : pixels;
}

FUNCTION Word load_some(const uint8_t *host, uint32_t count) {
    Word pixels = word(0);
    if (count >= LANES) {
        return load_words(host);
    }
    memcpy(&pixels, host, (size_t)count * 4);
    return pixels;
}

static void read_pixels(uint32_t *own, const uint8_t *host, uint32_t count,
                        const spg_pixels *format) {
    for (uint32_t i = 0; i < count; i += LANES) {
        store_words(own + i, from_host(load_some(host + (size_t)i * 4, count - i), format));
    }
}

// Straight RGBA, which pages and files take, has a loop of its own. It looks at four vectors at a
// time, since most runs are wholly clear or wholly opaque. Gives how many pixels it wrote.
FUNCTION uint32_t write_straight(uint8_t *host, const uint32_t *own, uint32_t count) {
    enum {
        RUN = 4
    };
    uint32_t done = 0;
    for (; done + RUN * LANES <= count; done += RUN * LANES) {
        Word raised = word(0);
        _Pragma("GCC unroll 4") for (size_t i = 0; i < RUN; i++) {
            const Word pixels = load_words(own + done + i * LANES);
            raised |= pixels + 0x1000000U;
            store_words(host + (done + i * LANES) * 4, pixels);
        }
        if (any_lane(raised >> 25 != 0U)) { // some alpha is neither 0 nor 255
            for (size_t i = done; i < done + RUN * LANES; i += LANES) {
                store_words(host + i * 4, unpremultiply(load_words(own + i)));
            }
        }
    }
    return done;
}

static void write_pixels(uint8_t *host, const uint32_t *own, uint32_t count,
                         const spg_pixels *given) {
    const spg_pixels format = *given;
    const uint32_t done =
        format.premultiplied || format.over || format.bgra ? 0 : write_straight(host, own, count);
    host += (size_t)done * 4;
    for (uint32_t i = done; i < count; i += LANES, host += sizeof(Word)) {
        const Word painted = load_words(own + i);
        Word pixels = to_host(painted, &format);
        // Premultiplying loses bits, so what was not painted must not go through it.
        if (format.over) {
            const Word old = load_some(host, count - i);
            pixels = choose_word(from_host(old, &format) == painted, old, pixels);
        }
        if (count - i >= LANES) {
            store_words(host, pixels);
        } else {
            const Word last = pixels;
            memcpy(host, &last, (size_t)(count - i) * 4);
        }
    }
}
