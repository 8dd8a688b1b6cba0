// Restores a module that web/build/pack.js has packed. It is a module of its own, since JavaScript
// that runs only once would take four times as long.
#include "web.h"

#include <string.h>
#include <wasm_simd128.h>

// These are as in web/build/pack.js.
enum {
    TOKENS = 256,
    OPCODE_BYTES = 12,
    STREAMS = 64,
};

// What follows a token's opcode.
enum {
    BYTES,  // `argument` bytes from its stream
    NUMBER, // a number, whose first byte is in its stream and the others in the next
    RUN,    // bytes from the next stream, as many as its own says
    LOCAL,  // a local, whose rank among the recently used is in its stream
    RECENT, // the local whose rank is `argument`
    BEGIN,  // room for the size of the function that begins here
    END,    // nothing, but that size is now known
    STOP,
};

typedef struct token {
    uint8_t action, argument, stream, length;
    uint8_t opcode[OPCODE_BYTES];
} token;

struct spg_web_packed {
    union {
        uint32_t size;
        const uint8_t *next;
    } streams[STREAMS];
    token tokens[TOKENS];
    uint8_t bytes[]; // of each stream in turn; the first holds the numbers of the tokens
};

// Copies sixteen bytes, and counts `length` of them.
static uint8_t *put_few(uint8_t *to, const uint8_t *from, uint32_t length) {
    wasm_v128_store(to, wasm_v128_load(from));
    return to + length;
}

// Moves the local of a rank to the front of `recent`, and writes it as a number.
static uint8_t *put_local(uint8_t *to, uint8_t *recent, uint32_t rank) {
    const uint8_t local = recent[rank];
    for (; rank; rank--) {
        recent[rank] = recent[rank - 1];
    }
    to[0] = recent[0] = local;
    to[1] = 1;
    return to + 1 + (local >> 7);
}

void spg_web_unpack(spg_web_packed *packed, uint8_t *to) {
    static uint8_t recent[256];
    const uint8_t *start = packed->bytes;
    for (int i = 0; i < STREAMS; i++) {
        const uint32_t size = packed->streams[i].size;
        packed->streams[i].next = start;
        start += size;
    }
    uint8_t *body = to;
    for (const uint8_t *numbers = packed->bytes;; numbers++) {
        const token *token = &packed->tokens[*numbers];
        const uint8_t **first = &packed->streams[token->stream].next;
        const uint8_t **rest = &packed->streams[token->stream + 1].next;
        to = put_few(to, token->opcode, token->length);
        switch (token->action) {
        case BYTES:
            to = put_few(to, *first, token->argument);
            *first += token->argument;
            break;
        case NUMBER:
            for (*to = *(*first)++; *to++ > 127;) {
                *to = *(*rest)++;
            }
            break;
        case RUN:
            memcpy(to, *rest, **first);
            to += **first;
            *rest += *(*first)++;
            break;
        case LOCAL:
        case RECENT:
            to = put_local(to, recent, token->action == LOCAL ? *(*first)++ : token->argument);
            break;
        case BEGIN:
            body = to += 3;
            for (int i = 0; i < 256; i++) {
                recent[i] = (uint8_t)i;
            }
            break;
        case END:
            body[-3] = (uint8_t)((to - body) | 128);
            body[-2] = (uint8_t)((to - body) >> 7 | 128);
            body[-1] = (uint8_t)((to - body) >> 14);
            break;
        default:
            return;
        }
    }
}
