#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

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

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

// A frame's loops follow each other within microseconds, and waking a thread takes longer.
enum {
    YIELDS_BEFORE_SLEEP = 200
};

struct spg_workers {
    pthread_mutex_t lock;
    pthread_cond_t posted, drained;
    void (*job)(void *context, uint32_t index);
    void *context;
    uint32_t count;
    // A job is claimed by lowering `unclaimed`. The fields above change only while both are 0.
    atomic_uint unclaimed, unfinished;
    atomic_bool quitting;
    uint32_t thread_count;
    pthread_t threads[];
};

static void wake(spg_workers *workers, pthread_cond_t *condition) {
    pthread_mutex_lock(&workers->lock);
    pthread_cond_broadcast(condition);
    pthread_mutex_unlock(&workers->lock);
}

static void take_jobs(spg_workers *workers) {
    unsigned left = atomic_load(&workers->unclaimed);
    while (left) {
        if (atomic_compare_exchange_weak(&workers->unclaimed, &left, left - 1)) {
            workers->job(workers->context, workers->count - left);
            if (atomic_fetch_sub(&workers->unfinished, 1) == 1) {
                wake(workers, &workers->drained);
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

static void wait_until(spg_workers *workers, bool (*ready)(spg_workers *),
                       pthread_cond_t *condition) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (ready(workers)) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&workers->lock);
    while (!ready(workers)) {
        pthread_cond_wait(condition, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
}

static void *work(void *user) {
    spg_workers *workers = user;
    while (!atomic_load(&workers->quitting)) {
        take_jobs(workers);
        wait_until(workers, has_news, &workers->posted);
    }
    return NULL;
}

static uint32_t count_cores(void) {
#ifdef __linux__
    cpu_set_t allowed; // a container may allow fewer than are online
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

spg_status spg_workers_create(spg_memory *memory, uint32_t threads, spg_workers **created) {
    *created = NULL;
    if (threads == 0) {
        const uint32_t cores = count_cores();
        threads = SPG_MIN(cores, 32); // a frame has little more to share out
    }
    if (threads < 2) {
        return SPG_OK;
    }
    spg_workers *workers =
        spg_memory_take(memory, 1, sizeof *workers + threads * sizeof(pthread_t));
    if (!workers) {
        return SPG_ERROR_MEMORY;
    }
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->posted, NULL);
    pthread_cond_init(&workers->drained, NULL);
    while (workers->thread_count + 1 < threads &&
           pthread_create(&workers->threads[workers->thread_count], NULL, work, workers) == 0) {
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
    wake(workers, &workers->posted);
    for (uint32_t i = 0; i < workers->thread_count; i++) {
        pthread_join(workers->threads[i], NULL);
    }
    pthread_cond_destroy(&workers->posted);
    pthread_cond_destroy(&workers->drained);
    pthread_mutex_destroy(&workers->lock);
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
    wake(workers, &workers->posted);
    take_jobs(workers);
    wait_until(workers, is_drained, &workers->drained);
}

#endif
