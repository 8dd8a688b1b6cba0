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

FUNCTION Word load_some(const uint8_t *host, size_t count) {
    Word pixels = word(0);
    if (count >= LANES) {
        return load_words(host);
    }
    memcpy(&pixels, host, count * 4);
    return pixels;
}

FUNCTION void store_some(uint8_t *host, Word pixels, size_t count) {
    if (count >= LANES) {
        store_words(host, pixels);
    } else {
        const Word last = pixels; // so that only this case goes through memory
        memcpy(host, &last, count * 4);
    }
}

FUNCTION Split load_span(spg_span span, size_t at) {
    return (Split){(Halves)load_words(span.even + at), (Halves)load_words(span.odd + at)};
}

FUNCTION void store_span(spg_span span, size_t at, Split pixels) {
    store_words(span.even + at, (Word)pixels.even);
    store_words(span.odd + at, (Word)pixels.odd);
}

// How many of its pixels lie in whole runs of 16, which any vector divides.
FUNCTION size_t whole_runs(spg_span span) {
    return (size_t)span.count / 16 * 16;
}

static void fill_pixels(spg_span span, uint32_t color) {
    const Split pixels = widen(word(color));
    for (size_t first = 0; first < span.count; first += 16) { // cells are multiples of this
        _Pragma("GCC unroll 4") for (size_t i = 0; i < 16; i += LANES) {
            store_span(span, first + i, pixels);
        }
    }
}

static void read_pixels(spg_span span, const uint8_t *host, const spg_pixels *given) {
    const spg_pixels format = *given;
    size_t i = 0;
    for (const size_t end = format.premultiplied && !format.bgra ? whole_runs(span) : 0; i < end;
         i += LANES) {
        store_span(span, i, widen(load_words(host + i * 4)));
    }
    for (; i < span.count; i += LANES) {
        store_span(span, i, widen(from_host(load_some(host + i * 4, span.count - i), &format)));
    }
}

// Opaque pixels are the same with straight alpha, and come in runs long enough to branch on.
FUNCTION Word narrow_to_host(Split pixels, const spg_pixels *format) {
    const bool converts = format->bgra || any_lane(below((Word)pixels.odd, word(OPAQUE << 16)));
    return converts ? to_host(narrow(pixels), format) : narrow(pixels);
}

static void write_pixels(spg_span span, uint8_t *host, const spg_pixels *given) {
    const spg_pixels format = *given;
    size_t i = 0;
    for (const size_t end = format.over || format.bgra ? 0 : whole_runs(span); i < end;
         i += LANES) {
        store_words(host + i * 4,
                    narrow_to_host(load_span(span, i),
                                   &(spg_pixels){.premultiplied = format.premultiplied}));
    }
    for (; i < span.count; i += LANES) {
        const Split own = load_span(span, i);
        Word pixels = narrow_to_host(own, &format);
        // Premultiplying loses bits, so what was not painted must not go through it.
        if (format.over) {
            const Word old = load_some(host + i * 4, span.count - i);
            pixels = choose_word(from_host(old, &format) == narrow(own), old, pixels);
        }
        store_some(host + i * 4, pixels, span.count - i);
    }
}

FUNCTION void flush_listed(spg_span span, uint8_t *host, const spg_pixels *format, Split clear,
                           const size_t *at, const size_t *end) {
    for (; at < end; at++) {
        const size_t i = *at;
        const Split own = load_span(span, i);
        store_span(span, i, clear);
        store_words(host + i * 4, narrow_to_host(own, format));
    }
}

// Which vectors of pixels have been touched is too random to branch on, so those are listed first.
static void flush_pixels(spg_span span, uint8_t *host, const spg_pixels *given, uint32_t color) {
    enum {
        RUN = 256 // pixels
    };
    const spg_pixels format = *given;
    const Split clear = widen(word(color));
    const Word host_clear = to_host(word(color), &format);
    const size_t done = whole_runs(span);
    for (size_t first = 0; first < done; first += RUN) {
        size_t touched[RUN / LANES];
        size_t *last = touched;
        for (size_t at = first, end = SPG_MIN(first + RUN, done); at < end; at += 16) {
            _Pragma("GCC unroll 4") for (size_t i = at; i < at + 16; i += LANES) {
                const Split own = load_span(span, i);
                store_words(host + i * 4, host_clear);
                *last = i;
                last += any_bit((Word)((own.even ^ clear.even) | (own.odd ^ clear.odd)));
            }
        }
        if (format.premultiplied || format.bgra) {
            flush_listed(span, host, &format, clear, touched, last);
        } else {
            flush_listed(span, host, &(spg_pixels){0}, clear, touched, last);
        }
    }
    if (done < span.count) {
        const spg_span rest = {span.even + done, span.odd + done, span.count - (uint32_t)done};
        write_pixels(rest, host + done * 4, given);
        fill_pixels(rest, color);
    }
}

static void unpremultiply_pixels(uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        store_some(pixels + i * 4, unpremultiply(load_some(pixels + i * 4, count - i)), count - i);
    }
}
