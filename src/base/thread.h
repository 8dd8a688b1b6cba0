// All that Spangle needs of the system's threads, on POSIX and on Windows. The browser build has
// none.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifndef __wasm__

// A monitor is a lock with one condition to wait for. Give it SPG_MONITOR_INIT before any use.
#ifdef _WIN32
// Windows' own types are a pointer each, so <windows.h> and its macros stay out of this header.
typedef struct spg_monitor {
    void *lock, *condition;
} spg_monitor;
#define SPG_MONITOR_INIT {0, 0}
typedef void *spg_thread_handle;
#else
#include <pthread.h>
typedef struct spg_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
} spg_monitor;
#define SPG_MONITOR_INIT {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}
typedef pthread_t spg_thread_handle;
#endif

void spg_monitor_destroy(spg_monitor *monitor);
void spg_monitor_lock(spg_monitor *monitor);
void spg_monitor_unlock(spg_monitor *monitor);

// Gives up the lock while it sleeps. It may wake for no reason.
void spg_monitor_wait(spg_monitor *monitor);
void spg_monitor_wake_all(spg_monitor *monitor);

typedef struct spg_thread {
    void (*run)(void *context);
    void *context;
    spg_thread_handle handle;
} spg_thread;

// `thread` must stay where it is until it is joined. False if the system refuses another thread.
bool spg_thread_start(spg_thread *thread, void (*run)(void *context), void *context);
void spg_thread_join(spg_thread *thread);

// Lets another thread have this core.
void spg_thread_yield(void);

// How many cores this process may use; at least 1.
uint32_t spg_thread_count_cores(void);

#endif
