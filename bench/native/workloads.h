// The workloads, through Spangle's public C interface.
#pragma once

#include "job.h"

void workload_open(spg_stage *stage, const bench_job *job);
void workload_build(spg_stage *stage, const bench_job *job);

// Brings the stage to a frame's time, and makes that frame's edits.
void workload_step(spg_stage *stage, const bench_job *job, uint32_t frame);

static inline void check(const spg_stage *stage, spg_status status) {
    if (status != SPG_OK) {
        fail(spg_status_text(status), stage ? spg_stage_error(stage) : "no stage");
    }
}
