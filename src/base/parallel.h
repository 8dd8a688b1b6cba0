// A parallel for loop on threads of its own. The browser build has none.
#pragma once

#include "base/memory.h"

typedef struct spg_workers spg_workers;

// `threads` counts the caller's, and 0 means one for each core. Gives NULL workers for one thread,
// and makes do with fewer if the system refuses more.
spg_status spg_workers_create(spg_memory *memory, uint32_t threads, spg_workers **created);
void spg_workers_destroy(spg_workers *workers, spg_memory *memory);

// An spg_thread_pool's `run`, with the workers (or NULL) as its user.
void spg_workers_run(void *user, void (*job)(void *context, uint32_t index), void *context,
                     uint32_t count);
