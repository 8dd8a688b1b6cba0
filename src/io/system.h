// All that spangle_io needs of the operating system, on POSIX and on Windows. Paths are UTF-8, and
// a call that fails leaves the cause in errno.
#pragma once

#include "base/error.h"

#include <stdio.h>

// Room for a path and the zero that ends it.
#define SPG_PATH_SIZE 4096

// Opens a file, or a pipe, to read its bytes. `*size` is 0 where that is not known.
FILE *spg_system_open(const char *path, uint64_t *size);

// Gives the absolute path, with every link followed, and whether it is that of a regular file.
bool spg_system_resolve(const char *path, char real_path[SPG_PATH_SIZE], bool *is_regular);

// Puts errno's cause in `error`, and returns SPG_ERROR_IO.
spg_status spg_system_fail(spg_error *error);

typedef enum spg_encoding {
    SPG_UTF_8,
    SPG_UTF_16_LITTLE,
    SPG_UTF_16_BIG,
    SPG_WINDOWS_1252,
} spg_encoding;

// Turns `*size` bytes into UTF-8 in `text`, which has room for three times as many, and sets
// `*size` to its length. If they are not all valid it returns false, and leaves `*size` alone.
bool spg_system_transcode(spg_encoding encoding, const char *bytes, size_t *size, char *text);

bool spg_path_is_separator(char letter);
bool spg_path_is_absolute(const char *path);

// Whether merely looking the path up may reach another machine, as \\host\share does on Windows.
bool spg_path_is_remote(const char *path);

// What follows the path's folder.
const char *spg_path_last_part(const char *path);
