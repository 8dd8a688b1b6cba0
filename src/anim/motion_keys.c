#include "anim/motion_keys.h"

#include "base/assert.h"

// Key i is what segment i + 1 begins at. A short channel does not list keys that lie past the end
// of its cycle, which no item ever reaches.
bool spg_motion_key(const spg_records *records, uint32_t motion, uint32_t property, uint32_t index,
                    spg_compiled_key *key) {
    const spg_motion_record *header = (const void *)spg_records_at(records, motion);
    SPG_ASSERT(header->properties >> property & 1);
    const uint32_t before =
        (uint32_t)__builtin_popcount(header->properties & ((1U << property) - 1));
    const spg_channel_record *channel =
        (const void *)spg_records_at(records, motion + MOTION_TEXELS + before);
    if (channel->first & CHANNEL_LONG ? index + 1 >= channel->count
                                      : index > 2 || channel->begins[index] == PHASE_NEVER) {
        return false;
    }
    const bool detailed = header->flags & MOTION_DETAIL;
    const uint32_t first = motion + (channel->first & (CHANNEL_LONG - 1));
    const spg_segment_record *segment =
        (const void *)spg_records_at(records, first + ((index + 1) << detailed));
    const uint32_t kinds = detailed ? segment->kinds : KIND_CONSTANT;
    *key = (spg_compiled_key){.kind = kinds & ((1U << KIND_BITS) - 1),
                              .word = segment->from,
                              .precise = channel->first & CHANNEL_PRECISE,
                              .is_array = kinds & SEGMENT_FROM_ARRAY};
    if (key->precise) {
        key->remainder =
            ((const spg_remainder_record *)spg_records_at(records, first - 2 - index))->from;
    }
    return true;
}
