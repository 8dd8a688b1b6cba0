#include "cleanup.h"

#include "base/thread.h"
#include "report.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static spg_monitor monitor = SPG_MONITOR_INIT;
static leftovers pending;
static sigset_t interrupts;

leftovers *cleanup_lock(void) {
    spg_monitor_lock(&monitor);
    return &pending;
}

void cleanup_unlock(void) {
    spg_monitor_unlock(&monitor);
}

// A thread of its own, unlike a handler, may take the lock, and acts even while a write is stuck.
static void await_interrupt(void *message) {
    int number = 0;
    sigwait(&interrupts, &number);
    const leftovers *left = cleanup_lock();
    if (left->child) {
        kill(left->child, SIGKILL);
        waitpid(left->child, NULL, 0);
    }
    if (left->file) {
        unlink(left->file);
    }
    if (message) {
        report("%s: %s", (const char *)message, strsignal(number));
    }
    // Dying of the signal tells a shell to stop its own loop too.
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    (void)raise(number);
    _exit(128 + number);
}

bool cleanup_start(const char *message) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { // as under nohup
        sigaddset(&interrupts, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    static spg_thread thread;
    return spg_thread_start(&thread, await_interrupt, (void *)message) ||
           FAIL("cannot start a thread");
}
