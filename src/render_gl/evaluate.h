// The evaluate step: a pass's data as textures and uniforms, and the spots that come of them.
#pragma once

#include "frame/pass.h"
#include "render_gl/mirror.h"
#include "render_gl/program.h"

// The textures that the kernel reads.
typedef struct spg_sources {
    spg_mirror records, tracks, clocks, links;
    spg_mirror *sets; // by the index of their layer in its pool; 0 is for the background
    uint32_t set_count;
} spg_sources;

// Spots are written to a buffer, which is then copied to a texture, where any program can read
// them by their index. See bindings.h for their layout.
typedef struct spg_spot_store {
    spg_storage buffer, texture;
    uint32_t capacity;
} spg_spot_store;

// Makes room for every layer, and frees the textures of those that are gone.
spg_status spg_sources_match(spg_sources *sources, spg_device *device, const spg_world *world);

// Brings the textures that a pass reads up to date, and binds them.
spg_status spg_sources_bind(spg_sources *sources, spg_device *device, const spg_world *world,
                            const spg_pass *pass);

// The same for a pass of links that were found, which the program in use draws from `first` on.
spg_status spg_sources_bind_links(spg_sources *sources, spg_device *device,
                                  const spg_program *program, const spg_pass *pass, uint32_t first);
void spg_sources_free(spg_sources *sources, spg_device *device);

// Runs the program in use on `count` items of a pass, from the turn `first`, at the time in its
// scope. Its sources are bound. A program for points draws them.
void spg_evaluate_items(spg_device *device, const spg_program *program, const spg_pass *pass,
                        uint32_t first, uint32_t count);

// Growing loses the spots that it holds.
spg_status spg_spot_store_reserve(spg_spot_store *store, spg_device *device, uint32_t count);

// Between these two, evaluated items become the spots from the index `first` on.
void spg_spot_store_begin(const spg_spot_store *store, spg_device *device, uint32_t first,
                          uint32_t count);
void spg_spot_store_end(spg_device *device);

// Makes the first `count` spots readable, and leaves their texture bound.
void spg_spot_store_publish(spg_spot_store *store, spg_device *device, uint32_t count);
void spg_spot_store_free(spg_spot_store *store, spg_device *device);
