// The one array that holds motions, curves, frames and tracks' columns, so that any lane or shader
// reaches them all by an address. Addresses and sizes are in texels of four words.
#pragma once

#include "base/map.h"
#include "base/words.h"

enum {
    SPG_RECORD_CLASSES = 232
};

typedef struct spg_records {
    spg_memory *memory;
    spg_words words;
    uint32_t top;
    uint32_t free_blocks[SPG_RECORD_CLASSES]; // a list for each size, linked through the blocks
    spg_map shared;                           // from the hash of a block's content
} spg_records;

spg_status spg_records_init(spg_records *records, spg_memory *memory);
void spg_records_free(spg_records *records);

// Taking may move the array.
spg_status spg_records_take(spg_records *records, uint64_t size, uint32_t *address);
void spg_records_give(spg_records *records, uint32_t address, uint32_t size);

static inline uint32_t *spg_records_at(const spg_records *records, uint32_t address) {
    return records->words.data + (size_t)address * 4;
}

// Stamps texels as edited, and gives their words.
uint32_t *spg_records_edit(spg_records *records, uint32_t address, uint32_t size);

// Writes texels only if they differ, so that a frame does not upload them for nothing.
void spg_records_update(spg_records *records, uint32_t address, const void *content, uint32_t size);

// An immutable block with this content, counted once more. Equal content is stored once. With
// `holds`, it ends with the addresses of other such blocks and then their count, and keeps those
// for as long as it lasts.
spg_status spg_records_share(spg_records *records, const uint32_t *content, uint32_t size,
                             bool holds, uint32_t *address);
uint32_t spg_records_users(const spg_records *records, uint32_t address);
void spg_records_retain(spg_records *records, uint32_t address);
void spg_records_release(spg_records *records, uint32_t address);
