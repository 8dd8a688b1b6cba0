#include "tracks/setup.h"

#include "base/simd.h"
#include "tracks/composition.h"
#include "tracks/instance.h"

SPG_SIMD_DECLARE(spg_evaluator, spg_evaluator);

spg_status spg_timeline_init(spg_timeline *timeline, spg_memory *memory) {
    timeline->memory = memory;
    timeline->evaluator = SPG_SIMD_SELECT(spg_simd_best(), spg_evaluator);
    timeline->compiler.records = &timeline->records;
    timeline->instances.size = sizeof(spg_instance);
    timeline->compositions.size = sizeof(spg_composition_data);
    timeline->host.rate = timeline->host.sense = timeline->host.pace = 1;
    SPG_TRY(spg_records_init(&timeline->records, memory));
    SPG_TRY(
        spg_words_reserve(&timeline->track_records, memory, 8 * SPG_WORDS_OF(spg_track_record)));
    SPG_TRY(spg_composition_reserve(timeline));
    spg_composition_init(spg_composition_at(timeline, 0));
    spg_composition_follow(timeline, 0);
    return SPG_OK;
}

void spg_timeline_free(spg_timeline *timeline) {
    spg_memory *memory = timeline->memory;
    for (uint32_t index = 0; index < timeline->compositions.count; index++) {
        spg_composition_data *composition = spg_composition_at(timeline, index);
        if (index == 0 || composition->generation) {
            SPG_ASSERT(!composition->first_instance);
            spg_composition_free(timeline, composition);
        }
    }
    spg_compiler_free(&timeline->compiler);
    spg_records_free(&timeline->records);
    spg_words_free(&timeline->track_records, memory);
    spg_words_free(&timeline->clock_records, memory);
    spg_words_free(&timeline->other_clocks, memory);
    spg_pool_free(&timeline->instances, memory);
    spg_pool_free(&timeline->compositions, memory);
    spg_memory_free(memory, timeline->watchers);
}
