#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "base/thread.h"

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(SRWLOCK) == sizeof(void *) && sizeof(CONDITION_VARIABLE) == sizeof(void *),
               "spg_monitor holds these as pointers");

void spg_monitor_destroy(spg_monitor *monitor) {
    (void)monitor;
}

void spg_monitor_lock(spg_monitor *monitor) {
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void spg_monitor_unlock(spg_monitor *monitor) {
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void spg_monitor_wait(spg_monitor *monitor) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->condition, (SRWLOCK *)&monitor->lock,
                              INFINITE, 0);
}

void spg_monitor_wake_all(spg_monitor *monitor) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->condition);
}

static unsigned __stdcall enter_thread(void *user) {
    const spg_thread *thread = user;
    thread->run(thread->context);
    return 0;
}

bool spg_thread_start(spg_thread *thread, void (*run)(void *context), void *context) {
    *thread = (spg_thread){run, context};
    const uintptr_t handle = _beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    thread->handle = (HANDLE)handle;
    return handle != 0;
}

void spg_thread_join(spg_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void spg_thread_yield(void) {
    SwitchToThread();
}

uint32_t spg_thread_count_cores(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed) {
        return (uint32_t)__builtin_popcountll(allowed);
    }
    SYSTEM_INFO system; // the mask is empty in a process that spans several groups of 64 cores
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

#elif !defined(__wasm__)

#include <sched.h>
#include <unistd.h>

void spg_monitor_destroy(spg_monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
}

void spg_monitor_lock(spg_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void spg_monitor_unlock(spg_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void spg_monitor_wait(spg_monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void spg_monitor_wake_all(spg_monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}

static void *enter_thread(void *user) {
    const spg_thread *thread = user;
    thread->run(thread->context);
    return NULL;
}

bool spg_thread_start(spg_thread *thread, void (*run)(void *context), void *context) {
    *thread = (spg_thread){run, context};
    return pthread_create(&thread->handle, NULL, enter_thread, thread) == 0;
}

void spg_thread_join(spg_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void spg_thread_yield(void) {
    sched_yield();
}

uint32_t spg_thread_count_cores(void) {
#ifdef __linux__
    cpu_set_t allowed; // a container may allow fewer than are online
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

#endif
