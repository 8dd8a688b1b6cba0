#include "cleanup.h"

#include "report.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static leftovers pending;
static sigset_t interrupts;

leftovers *cleanup_lock(void) {
    pthread_mutex_lock(&mutex);
    return &pending;
}

void cleanup_unlock(void) {
    pthread_mutex_unlock(&mutex);
}

// A thread of its own, unlike a handler, may take the lock, and acts even while a write is stuck.
static void *await_interrupt(void *unused) {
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
    report("stopped before the output was complete: %s", strsignal(number));
    // Dying of the signal tells a shell to stop its own loop too.
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    (void)raise(number);
    _exit(128 + number);
    return unused;
}

bool cleanup_start(void) {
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
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, await_interrupt, NULL);
    if (error) {
        return FAIL("cannot start a thread: %s", strerror(error));
    }
    pthread_detach(thread);
    return true;
}
