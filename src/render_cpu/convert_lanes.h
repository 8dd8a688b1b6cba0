// Between a band's pixels and the host's format.
#pragma once

#include "render_cpu/blend_lanes.h"

FUNCTION Word scale_colors(Word pixels, Real gain) {
    Word scaled = pixels & 0xff000000U;
    for (int i = 0; i < 3; i++) {
        scaled |= round_to_word(lesser(channel_of(pixels, i) * gain, real(255))) << (8 * i);
    }
    return scaled;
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
    if (!format->premultiplied && any_lane((pixels + 0x1000000U) >> 25 != 0U)) { // not 0 or 255
        pixels = scale_colors(pixels, 255.0F / greater(channel_of(pixels, 3), real(1)));
    }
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

static void write_pixels(uint8_t *host, const uint32_t *own, uint32_t count,
                         const spg_pixels *given) {
    const spg_pixels format = *given;
    for (uint32_t i = 0; i < count; i += LANES, host += sizeof(Word)) {
        const Word painted = load_words(own + i);
        Word pixels = to_host(painted, &format);
        if (format.over) { // premultiplying loses bits, so what was not painted must not go through
                           // it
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
