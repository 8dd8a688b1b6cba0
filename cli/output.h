// A file that appears under its name only when it is complete. One may be open at a time.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct output {
    const char *name;
    FILE *file;
    char path[PATH_MAX];      // `name`, or where it points if it is a link
    char temporary[PATH_MAX]; // in the same folder, so that renaming it is atomic
    bool replaces;
} output;

// Each reports its failure.
bool output_open(output *result, const char *name);
bool output_write(output *out, const void *bytes, size_t size);

// Gives the file its name if it is `complete`, and otherwise removes it and returns false.
bool output_close(output *out, bool complete);

// Writes a whole file in those three steps.
bool output_save(const char *name, const void *bytes, size_t size);
