#include "io/data_url.h"

#include "base/text.h"

#include <string.h>

bool spg_is_data_url(const char *name) {
    return spg_text_skip(&name, "data:") && strchr(name, ',');
}

static int place_among(const char *digits, int letter) {
    const char *found = letter ? strchr(digits, letter) : NULL;
    return found ? (int)(found - digits) : -1;
}

static size_t undo_escapes(const char *from, char *to) {
    size_t size = 0;
    for (; *from; from++) {
        const int high =
            *from == '%' ? place_among("0123456789abcdef", spg_text_lower(from[1])) : -1;
        const int low = high < 0 ? -1 : place_among("0123456789abcdef", spg_text_lower(from[2]));
        to[size++] = (char)(low < 0 ? *from : high * 16 + low);
        from += low < 0 ? 0 : 2;
    }
    return size;
}

static bool undo_base64(char *bytes, size_t *size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *end = bytes + *size;
    uint32_t bits = 0;
    int held = 0;
    *size = 0;
    for (const char *from = bytes; from < end && *from != '='; from++) {
        const int digit = place_among(digits, *from);
        if (digit < 0 && (uint8_t)*from > ' ') {
            return false;
        }
        bits = digit < 0 ? bits : bits << 6 | (uint32_t)digit;
        held += digit < 0 ? 0 : 6;
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (char)(bits >> held);
        }
    }
    return true;
}

spg_status spg_data_url_read(spg_memory *memory, const char *url, char **bytes, size_t *size) {
    const char *comma = strchr(url, ',');
    const char *last_option = comma - SPG_MIN(comma - url, 7);
    *bytes = spg_memory_take(memory, strlen(comma), 1);
    if (!*bytes) {
        return SPG_ERROR_MEMORY;
    }
    *size = undo_escapes(comma + 1, *bytes);
    return !spg_text_skip(&last_option, ";base64") || undo_base64(*bytes, size)
               ? SPG_OK
               : SPG_INVALID(&memory->error, "is not valid base 64");
}
