#include "render_gl/evaluate.h"

#include "base/assert.h"

enum {
    SPOT_BYTES = SPOT_TEXELS * 16
};

spg_status spg_sources_match(spg_sources *sources, spg_device *device, const spg_world *world) {
    const uint32_t count = SPG_MAX(world->layers.count, 1);
    SPG_TRY(spg_memory_reserve(device->memory, (void *)&sources->sets, count, sizeof(spg_mirror)));
    while (sources->set_count < count) {
        sources->sets[sources->set_count++] = (spg_mirror){0};
    }
    for (uint32_t index = 1; index < sources->set_count; index++) {
        if (!spg_pool_find(&world->layers, (spg_handle){index, sources->sets[index].owner})) {
            spg_mirror_free(device, &sources->sets[index]);
        }
    }
    return SPG_OK;
}

spg_status spg_sources_bind(spg_sources *sources, spg_device *device, const spg_world *world,
                            const spg_pass *pass) {
    SPG_TRY(spg_mirror_texels(device, &sources->records, UNIT_RECORDS, world->serial,
                              &world->timeline.records.words, world->timeline.records.top));
    SPG_TRY(spg_mirror_texels(device, &sources->tracks, UNIT_TRACKS, world->serial,
                              &world->timeline.track_records,
                              SPG_MAX(world->timeline.instances.count, 1) * 2));
    SPG_TRY(spg_mirror_texels(device, &sources->clocks, UNIT_CLOCKS, world->serial,
                              &world->timeline.clock_records,
                              world->timeline.compositions.count * 2));
    return spg_mirror_set(device, &sources->sets[pass->layer.index],
                          pass->layer.index ? pass->layer.generation : UINT32_MAX, pass->set);
}

spg_status spg_sources_bind_links(spg_sources *sources, spg_device *device,
                                  const spg_program *program, const spg_pass *pass,
                                  uint32_t first) {
    const spg_scope *scope = &pass->scope;
    const uint32_t words[4] = {
        [WORD_FIRST] = scope->first_link + first, [WORD_ENDS] = (uint32_t)scope->first_end};
    GL(&device->api, Uniform4uiv)(program->words, 1, words);
    // They are the renderer's own, and so have one owner whatever the world.
    return spg_mirror_texels(device, &sources->links, UNIT_LINKS, 1, &scope->link_arrays->found,
                             scope->link_arrays->found_count);
}

void spg_sources_free(spg_sources *sources, spg_device *device) {
    for (uint32_t index = 0; index < sources->set_count; index++) {
        spg_mirror_free(device, &sources->sets[index]);
    }
    spg_mirror_free(device, &sources->records);
    spg_mirror_free(device, &sources->tracks);
    spg_mirror_free(device, &sources->clocks);
    spg_mirror_free(device, &sources->links);
    spg_memory_free(device->memory, sources->sets);
}

static void describe_pass(const spg_pass *pass, uint32_t *words) {
    const spg_scope *scope = &pass->scope;
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        words[WORD_COLUMNS + column] =
            scope->columns[column] ? words[WORD_SLOTS] : scope->constants[column];
        if (scope->columns[column]) {
            words[WORD_STORED + column] = 1;
            words[WORD_SLOTS] += pass->set->capacity;
        }
    }
    words[WORD_CAPACITY] = pass->set->capacity;
    words[WORD_IMAGE] = scope->image_address;
    words[WORD_NOW] = scope->now[0];
    words[WORD_NOW + 1] = scope->now[1];
    words[WORD_SHARED_COUNT] = scope->shared_count;
    words[WORD_SLOT_COUNT] = scope->slot_count;
}

// Gives how many words it has written.
static uint32_t describe_tracks(const spg_scope *scope, bool whole, uint32_t *words) {
    enum {
        HEADER = 8, // the words of a track, and of the header of a motion
        MOTIONS = MOST_UNIFORM_TRACKS * HEADER
    };
    for (size_t i = 0; i < scope->shared_count; i++) {
        const uint32_t *track = scope->tracks + (size_t)scope->shared[i] * HEADER;
        if (whole) {
            memcpy(words + i * HEADER, track, HEADER * sizeof *words);
            memcpy(words + MOTIONS + i * HEADER, scope->records + (size_t)track[0] * 4,
                   HEADER * sizeof *words);
        } else {
            words[i] = scope->shared[i];
        }
    }
    return whole ? MOTIONS + scope->shared_count * HEADER : scope->shared_count;
}

void spg_evaluate_items(spg_device *device, const spg_program *program, const spg_pass *pass,
                        uint32_t first, uint32_t count) {
    SPG_ASSERT(device->state.program == program->name && first + count <= pass->count);
    uint32_t words[WORD_COUNT] = {[WORD_FIRST] = first + pass->scope.first_link};
    describe_pass(pass, words);
    const uint32_t used =
        WORD_SHARED +
        describe_tracks(&pass->scope, program->key.needs & NEEDS_SHARED, words + WORD_SHARED);
    // A zero follows the list, for a program that always takes a turn.
    GL(&device->api, Uniform4uiv)(program->words, (int32_t)SPG_MIN(used + 4, WORD_COUNT) / 4,
                                  words);
    spg_device_draw_points(device, count);
}

spg_status spg_spot_store_reserve(spg_spot_store *store, spg_device *device, uint32_t count) {
    if (count <= store->capacity) {
        return SPG_OK;
    }
    uint32_t rows = 1;
    while (rows * SPOTS_ACROSS < count) {
        rows *= 2;
    }
    store->capacity = 0;
    SPG_TRY(spg_device_allocate(device, &store->texture, UNIT_SPOTS, &spg_format_floats,
                                SPOTS_ACROSS * SPOT_TEXELS, rows, 1, NULL));
    store->capacity = rows * SPOTS_ACROSS;
    spg_device_fill_buffer(device, &store->buffer, GL_TRANSFORM_FEEDBACK_BUFFER,
                           (size_t)store->capacity * SPOT_BYTES, NULL);
    return SPG_OK;
}

void spg_spot_store_begin(const spg_spot_store *store, spg_device *device, uint32_t first,
                          uint32_t count) {
    SPG_ASSERT(count && first + count <= store->capacity);
    GL(&device->api, BindBufferRange)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, store->buffer.name,
                                      (intptr_t)first * SPOT_BYTES, (intptr_t)count * SPOT_BYTES);
    GL(&device->api, Enable)(GL_RASTERIZER_DISCARD);
    GL(&device->api, BeginTransformFeedback)(GL_POINTS);
}

void spg_spot_store_end(spg_device *device) {
    GL(&device->api, EndTransformFeedback)();
    GL(&device->api, Disable)(GL_RASTERIZER_DISCARD);
    // WebGL lets nothing read a buffer while it is bound for writing.
    GL(&device->api, BindBufferBase)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

void spg_spot_store_publish(spg_spot_store *store, spg_device *device, uint32_t count) {
    const spg_gl_api *api = &device->api;
    spg_device_bind(device, &store->texture, UNIT_SPOTS);
    GL(api, ActiveTexture)(GL_TEXTURE0 + UNIT_SPOTS);
    GL(api, BindBuffer)(GL_PIXEL_UNPACK_BUFFER, store->buffer.name);
    GL(api, TexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0,
                           (int32_t)SPG_MIN(count, SPOTS_ACROSS) * SPOT_TEXELS,
                           (int32_t)(count - 1) / SPOTS_ACROSS + 1, GL_RGBA, GL_FLOAT, NULL);
    GL(api, BindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
}

void spg_spot_store_free(spg_spot_store *store, spg_device *device) {
    spg_device_free_buffer(device, &store->buffer);
    spg_device_free_texture(device, &store->texture);
}
