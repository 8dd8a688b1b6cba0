#include "base/parallel.h"

static void run_here(void (*job)(void *context, uint32_t index), void *context, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        job(context, i);
    }
}

#ifdef __wasm__

spg_status spg_workers_create(spg_memory *memory, uint32_t threads, spg_workers **created) {
    (void)memory, (void)threads;
    *created = NULL;
    return SPG_OK;
}

void spg_workers_destroy(spg_workers *workers, spg_memory *memory) {
    (void)workers, (void)memory;
}

void spg_workers_run(void *user, void (*job)(void *context, uint32_t index), void *context,
                     uint32_t count) {
    (void)user;
    run_here(job, context, count);
}

#else

#include "base/thread.h"

#include <stdatomic.h>

// A frame's loops follow each other within microseconds, and waking a thread takes longer.
enum {
    YIELDS_BEFORE_SLEEP = 200
};

struct spg_workers {
    spg_monitor posted, drained;
    void (*job)(void *context, uint32_t index);
    void *context;
    uint32_t count;
    // A job is claimed by lowering `unclaimed`. The fields above change only while both are 0.
    atomic_uint unclaimed, unfinished;
    atomic_bool quitting;
    uint32_t thread_count;
    spg_thread threads[];
};

static void wake(spg_monitor *monitor) {
    spg_monitor_lock(monitor);
    spg_monitor_wake_all(monitor);
    spg_monitor_unlock(monitor);
}

static void take_jobs(spg_workers *workers) {
    unsigned left = atomic_load(&workers->unclaimed);
    while (left) {
        if (atomic_compare_exchange_weak(&workers->unclaimed, &left, left - 1)) {
            workers->job(workers->context, workers->count - left);
            if (atomic_fetch_sub(&workers->unfinished, 1) == 1) {
                wake(&workers->drained);
            }
            left = atomic_load(&workers->unclaimed);
        }
    }
}

static bool has_news(spg_workers *workers) {
    return atomic_load(&workers->unclaimed) || atomic_load(&workers->quitting);
}

static bool is_drained(spg_workers *workers) {
    return atomic_load(&workers->unfinished) == 0;
}

static void wait_until(spg_workers *workers, bool (*ready)(spg_workers *), spg_monitor *monitor) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (ready(workers)) {
            return;
        }
        spg_thread_yield();
    }
    spg_monitor_lock(monitor);
    while (!ready(workers)) {
        spg_monitor_wait(monitor);
    }
    spg_monitor_unlock(monitor);
}

static void work(void *user) {
    spg_workers *workers = user;
    while (!atomic_load(&workers->quitting)) {
        take_jobs(workers);
        wait_until(workers, has_news, &workers->posted);
    }
}

spg_status spg_workers_create(spg_memory *memory, uint32_t threads, spg_workers **created) {
    *created = NULL;
    if (threads == 0) {
        const uint32_t cores = spg_thread_count_cores();
        threads = SPG_MIN(cores, 32); // a frame has little more to share out
    }
    if (threads < 2) {
        return SPG_OK;
    }
    spg_workers *workers =
        spg_memory_take(memory, 1, sizeof *workers + threads * sizeof(spg_thread));
    if (!workers) {
        return SPG_ERROR_MEMORY;
    }
    workers->posted = (spg_monitor)SPG_MONITOR_INIT;
    workers->drained = (spg_monitor)SPG_MONITOR_INIT;
    while (workers->thread_count + 1 < threads &&
           spg_thread_start(&workers->threads[workers->thread_count], work, workers)) {
        workers->thread_count++;
    }
    *created = workers;
    return SPG_OK;
}

void spg_workers_destroy(spg_workers *workers, spg_memory *memory) {
    if (!workers) {
        return;
    }
    atomic_store(&workers->quitting, true);
    wake(&workers->posted);
    for (uint32_t i = 0; i < workers->thread_count; i++) {
        spg_thread_join(&workers->threads[i]);
    }
    spg_monitor_destroy(&workers->posted);
    spg_monitor_destroy(&workers->drained);
    spg_memory_free(memory, workers);
}

void spg_workers_run(void *user, void (*job)(void *context, uint32_t index), void *context,
                     uint32_t count) {
    spg_workers *workers = user;
    if (!workers || count < 2) {
        run_here(job, context, count);
        return;
    }
    workers->job = job;
    workers->context = context;
    workers->count = count;
    atomic_store(&workers->unfinished, count);
    atomic_store(&workers->unclaimed, count);
    wake(&workers->posted);
    take_jobs(workers);
    wait_until(workers, is_drained, &workers->drained);
}

#endif
