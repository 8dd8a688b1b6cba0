// SVG path data as a line through points, each with its distance along the path.
#pragma once

#include <spangle/track.h>

#include "base/memory.h"

typedef struct spg_path_point {
    double x, y;
    double distance; // a move to another subpath adds none
} spg_path_point;

typedef struct spg_path {
    spg_path_point *points;
    uint32_t count; // from 1 to SPG_MAX_KEYS
} spg_path;

// Free `points` even if it fails. The message begins with ", column N: " or ": ".
spg_status spg_path_read(spg_path *path, spg_memory *memory, const char *text);

// Makes the keys of x and then those of y, `path->count` of each, which pass along it at a steady
// pace over `duration`. The caller frees them; NULL if memory runs out.
spg_key *spg_path_make_keys(const spg_path *path, spg_memory *memory, double duration);
