#include "tracks/instance.h"

// Instance 0 is never used, so it takes the writes that would go to a missing neighbour.
void spg_instance_link(const spg_timeline *timeline, uint32_t index, spg_chain chain,
                       uint32_t *first) {
    spg_instance_at(timeline, index)->chains[chain] = (spg_chain_place){0, *first};
    spg_instance_at(timeline, *first)->chains[chain].previous = index;
    *first = index;
}

void spg_instance_unlink(const spg_timeline *timeline, uint32_t index, spg_chain chain,
                         uint32_t *first) {
    const spg_chain_place own = spg_instance_at(timeline, index)->chains[chain];
    SPG_ASSERT(own.previous || *first == index);
    *(own.previous ? &spg_instance_at(timeline, own.previous)->chains[chain].next : first) =
        own.next;
    spg_instance_at(timeline, own.next)->chains[chain].previous = own.previous;
}

spg_track_record *spg_instance_edit_record(spg_timeline *timeline, uint32_t index) {
    const uint32_t size = SPG_WORDS_OF(spg_track_record);
    return (spg_track_record *)spg_words_edit(&timeline->track_records, timeline->memory,
                                              index * size, size);
}

void spg_instance_publish(spg_timeline *timeline, uint32_t index) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_track_record *record = spg_instance_edit_record(timeline, index);
    record->motion = instance->motion;
    record->state = instance->composition << TRACK_CLOCK_SHIFT | instance->state;
    record->first_row = spg_instance_address(instance, 0, 0);
    record->stride = instance->stride;
}
