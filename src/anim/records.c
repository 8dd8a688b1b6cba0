#include "anim/records.h"

#include "kernel/layout.h"

// Word addresses then fit a signed 32-bit index.
#define MAX_TEXELS (1U << 29)

// The texel before a shared block. No kernel reads it, so its changes are not uploaded.
typedef struct header {
    uint64_t hash;
    uint32_t size : 31;
    uint32_t holds : 1; // it ends with the addresses of blocks that it holds, and then their count
    uint32_t users;
} header;

spg_status spg_records_init(spg_records *records, spg_memory *memory) {
    *records = (spg_records){.memory = memory, .top = NULL_TEXELS};
    return spg_words_reserve(&records->words, memory, 1024);
}

void spg_records_free(spg_records *records) {
    spg_words_free(&records->words, records->memory);
    spg_memory_free(records->memory, records->shared.entries);
}

// Rounds a size up to one of eight in each doubling, so that freed blocks fit later requests.
static uint32_t class_of(uint32_t *size) {
    uint32_t shift = 0;
    while ((*size - 1) >> shift >= 16) {
        shift++;
    }
    const uint32_t steps = (*size - 1) >> shift;
    *size = (steps + 1) << shift;
    return shift * 8 + steps;
}

spg_status spg_records_take(spg_records *records, uint64_t size, uint32_t *address) {
    uint32_t rounded = (uint32_t)SPG_MIN(SPG_MAX(size, 1), MAX_TEXELS);
    uint32_t *list = &records->free_blocks[class_of(&rounded)];
    if (*list) {
        *address = *list;
        *list = *spg_records_at(records, *list);
        return SPG_OK;
    }
    if (rounded >= MAX_TEXELS - records->top) {
        return SPG_FAIL(&records->memory->error, SPG_ERROR_LIMIT,
                        "keys: a stage's tracks are past the limit of 8 GB");
    }
    SPG_TRY(spg_words_grow(&records->words, records->memory, (records->top + rounded) * 4));
    *address = records->top;
    records->top += rounded;
    return SPG_OK;
}

void spg_records_give(spg_records *records, uint32_t address, uint32_t size) {
    size = SPG_MAX(size, 1);
    uint32_t *list = &records->free_blocks[class_of(&size)];
    if (address + size == records->top) {
        records->top = address;
    } else {
        *spg_records_at(records, address) = *list;
        *list = address;
    }
}

uint32_t *spg_records_edit(spg_records *records, uint32_t address, uint32_t size) {
    return spg_words_edit(&records->words, records->memory, address * 4, size * 4);
}

void spg_records_update(spg_records *records, uint32_t address, const void *content,
                        uint32_t size) {
    if (memcmp(spg_records_at(records, address), content, (size_t)size * 16) != 0) {
        memcpy(spg_records_edit(records, address, size), content, (size_t)size * 16);
    }
}

static header *header_of(const spg_records *records, uint32_t address) {
    return (header *)spg_records_at(records, address - 1);
}

static void visit_held(spg_records *records, uint32_t address,
                       void (*visit)(spg_records *records, uint32_t address)) {
    const header *block = header_of(records, address);
    const uint32_t *count = spg_records_at(records, address + block->size) - 1;
    for (uint32_t i = block->holds ? *count : 0; i > 0; i--) {
        visit(records, *(count - i));
    }
}

spg_status spg_records_share(spg_records *records, const uint32_t *content, uint32_t size,
                             bool holds, uint32_t *address) {
    const size_t bytes = (size_t)size * 16;
    uint64_t hash = size;
    for (size_t i = 0; i < (size_t)size * 4; i += 2) {
        hash = spg_map_hash(hash, content[i] | (uint64_t)content[i + 1] << 32);
    }
    for (uint32_t found = 0; (found = spg_map_get(&records->shared, hash)) != 0; hash++) {
        if (header_of(records, found)->size == size && header_of(records, found)->holds == holds &&
            memcmp(spg_records_at(records, found), content, bytes) == 0) {
            spg_records_retain(records, found);
            *address = found;
            return SPG_OK;
        }
    }
    uint32_t block = 0;
    SPG_TRY(spg_records_take(records, size + 1, &block));
    if (spg_map_put(&records->shared, records->memory, hash, block + 1) != SPG_OK) {
        spg_records_give(records, block, size + 1);
        return SPG_ERROR_MEMORY;
    }
    *address = block + 1;
    *header_of(records, *address) = (header){hash, size, holds, 1};
    memcpy(spg_records_edit(records, *address, size), content, bytes);
    visit_held(records, *address, spg_records_retain);
    return SPG_OK;
}

uint32_t spg_records_users(const spg_records *records, uint32_t address) {
    return header_of(records, address)->users;
}

void spg_records_retain(spg_records *records, uint32_t address) {
    header_of(records, address)->users++;
}

void spg_records_release(spg_records *records, uint32_t address) {
    header *block = header_of(records, address);
    if (--block->users == 0) {
        visit_held(records, address, spg_records_release);
        spg_map_erase(&records->shared, block->hash);
        spg_records_give(records, address - 1, block->size + 1);
    }
}
