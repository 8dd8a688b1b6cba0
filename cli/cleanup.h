// What an interrupt must not leave behind.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct leftovers {
    const char *file; // to remove, or NULL
    pid_t child;      // to kill, or 0
} leftovers;

// From now on SIGINT, SIGTERM and SIGHUP clear the leftovers and end the program, and a closed pipe
// or a file size limit fails the write that meets it. Call it before any other thread starts.
// `message`, unless it is NULL, says what the interrupt cut short.
bool cleanup_start(const char *message);

// Interrupts wait between these two, so that making a thing and noting it are one step.
leftovers *cleanup_lock(void);
void cleanup_unlock(void);
