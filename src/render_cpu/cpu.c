// The CPU renderer. Items go through in waves that fit the cache: chunks of a wave are placed and
// binned in parallel, and then each band is painted by one thread, chunk after chunk.
#include "base/parallel.h"
#include "base/simd.h"
#include "frame/lines.h"
#include "image/image.h"
#include "render_cpu/counts.h"
#include "render_cpu/wave.h"

#include <stdatomic.h>

SPG_SIMD_DECLARE(spg_painter, spg_painter);
SPG_SIMD_DECLARE(spg_evaluator, spg_evaluator);

enum {
    WAVE_SPOTS = 131072,
    WAVE_CHUNKS = 256,
    PROGRESS_STEPS = 1 << 30,
};

// All that the picture of a background depends on.
typedef struct background_key {
    uint32_t color, image;
    uint32_t constants[COLUMN_COUNT], view[VIEW_COUNT];
} background_key;

struct spg_cpu {
    spg_stage *stage;
    spg_memory *memory;
    const spg_evaluator *evaluator;
    spg_workers *workers;
    spg_thread_pool pool;

    spg_bands bands;
    atomic_uint next_band;
    // A background image is painted once, and the bands are then cleared from here.
    uint32_t *background;
    background_key background_key;

    uint32_t *scratch; // a strip for each job, if any pass needs it

    spg_counts *counts; // for each density layer, in order
    uint32_t counts_made;
    spg_counts *counting; // where waves go before the frame's own

    spg_pass *passes;
    uint32_t pass_count;
    spg_link_store links;
    uint32_t *cores, *frames, *alphas;
    uint16_t *lists;
    spg_wave wave;

    // A frame's work is its items times its bands. Progress is counted in PROGRESS_STEPS of that.
    double work;
    uint32_t band_steps; // that one band of this wave stands for
    atomic_uint progress;
};

spg_status spg_cpu_create(spg_stage *stage, const spg_cpu_desc *desc, spg_cpu **cpu) {
    static const spg_cpu_desc defaults;
    SPG_REQUIRE(stage, cpu);
    desc = desc ? desc : &defaults;
    *cpu = NULL;
    const spg_simd best = spg_simd_best();
    if ((unsigned)desc->simd > (unsigned)best) {
        return SPG_INVALID(&stage->memory->error,
                           "simd: this processor lacks that instruction set");
    }
    if (desc->threads > 256) {
        return SPG_FAIL(&stage->memory->error, SPG_ERROR_LIMIT,
                        "threads: %u are past the limit of 256", desc->threads);
    }
    spg_cpu *made = spg_memory_take(stage->memory, 1, sizeof *made);
    if (!made || (!desc->pool.run &&
                  spg_workers_create(stage->memory, desc->threads, &made->workers) != SPG_OK)) {
        spg_memory_free(stage->memory, made);
        return SPG_ERROR_MEMORY;
    }
    const spg_simd simd = desc->simd == SPG_SIMD_BEST ? best : desc->simd;
    made->stage = stage;
    made->memory = stage->memory;
    made->evaluator = SPG_SIMD_SELECT(simd, spg_evaluator);
    made->bands.painter = SPG_SIMD_SELECT(simd, spg_painter);
    made->pool = desc->pool.run ? desc->pool : (spg_thread_pool){spg_workers_run, made->workers};
    *cpu = made;
    return SPG_OK;
}

void spg_cpu_destroy(spg_cpu *cpu) {
    if (cpu) {
        spg_memory *memory = cpu->memory;
        spg_workers_destroy(cpu->workers, memory);
        spg_link_store_free(&cpu->links, memory);
        for (uint32_t i = 0; i < cpu->counts_made; i++) {
            spg_memory_free(memory, cpu->counts[i].plane);
        }
        void *blocks[] = {cpu->bands.strips, cpu->background, cpu->passes, cpu->cores,
                          cpu->frames,       cpu->alphas,     cpu->lists,  cpu->wave.chunks,
                          cpu->counts,       cpu->scratch,    cpu};
        for (size_t i = 0; i < SPG_COUNT_OF(blocks); i++) {
            spg_memory_free(memory, blocks[i]);
        }
    }
}

static void place_chunk(void *context, uint32_t index) {
    const spg_cpu *cpu = context;
    spg_chunk_place(&cpu->wave.chunks[index], cpu->evaluator, cpu->bands.shift, cpu->bands.count);
}

static void count_band(void *context, uint32_t index) {
    spg_cpu *cpu = context;
    spg_counts *counts = cpu->counting;
    if (cpu->wave.first) {
        spg_band_clear(&counts->bands[index]);
    }
    spg_wave_paint(&cpu->wave, &cpu->bands, index, &counts->bands[index], NULL);
    cpu->progress += cpu->band_steps;
    if (cpu->wave.last) {
        counts->peaks[index] = cpu->bands.painter->find_peak(&counts->bands[index]);
    }
}

static void paint_band(spg_cpu *cpu, uint32_t index, uint32_t strip, uint32_t job) {
    spg_bands *bands = &cpu->bands;
    if (cpu->wave.first) {
        spg_bands_open(bands, index, strip);
    }
    spg_wave_paint(&cpu->wave, bands, index, &bands->all[index],
                   cpu->scratch ? spg_bands_strip(bands, cpu->scratch, job) : NULL);
    cpu->progress += cpu->band_steps;
    if (cpu->wave.last) {
        spg_bands_close(bands, index, strip);
    }
}

// In a frame of one wave, a job paints band after band in its own strip, which stays in the cache.
static void paint_bands(void *context, uint32_t job) {
    spg_cpu *cpu = context;
    const bool borrows = cpu->wave.first && cpu->wave.last;
    for (uint32_t index = cpu->next_band++; index < cpu->bands.count; index = cpu->next_band++) {
        paint_band(cpu, index, borrows ? job : index, job);
    }
}

// Of those that share out the bands. A pool may run any number of them at once.
static uint32_t job_count(const spg_cpu *cpu) {
    return cpu->pool.run == spg_workers_run && !cpu->workers ? 1 : cpu->bands.count;
}

static void run_wave(spg_cpu *cpu, bool last) {
    cpu->wave.last = last;
    cpu->next_band = 0;
    double items = 0;
    for (uint32_t i = 0; i < cpu->wave.count; i++) {
        items += cpu->wave.chunks[i].count;
    }
    cpu->band_steps = (uint32_t)(items / SPG_MAX(cpu->work, 1) * PROGRESS_STEPS);
    cpu->pool.run(cpu->pool.user, place_chunk, cpu, cpu->wave.count);
    if (cpu->counting) {
        cpu->pool.run(cpu->pool.user, count_band, cpu, cpu->bands.count);
    } else {
        cpu->pool.run(cpu->pool.user, paint_bands, cpu, job_count(cpu));
    }
    cpu->wave.first = false;
    cpu->wave.count = 0;
}

// The most spots in a wave that holds this pass. Larger waves go over the bands less often, and
// the spots of these kinds take less and less memory.
static size_t wave_limit(const spg_pass *pass) {
    if (!spg_pass_is_round(pass)) {
        return WAVE_SPOTS;
    }
    return (size_t)WAVE_SPOTS * (pass->tone && spg_pass_is_stamped(pass) ? 4 : 2);
}

// Sets up the passes, and room for the largest wave that they can make.
static spg_status prepare_passes(spg_cpu *cpu, const spg_canvas *canvas, bool over) {
    spg_memory *memory = cpu->memory;
    size_t all = 0; // spots so far
    size_t cores = 0;
    size_t listed = 0;
    size_t frames = 0;
    size_t chunks = 0;
    bool direct = true;
    cpu->work = 0;
    cpu->pass_count = 0;
    for (spg_pass_walk walk = {canvas, &cpu->links, true}; spg_pass_walk_has_more(&walk);) {
        const uint32_t i = cpu->pass_count++;
        SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->passes, i + 1, sizeof(spg_pass)));
        spg_pass *pass = &cpu->passes[i];
        SPG_TRY(spg_pass_walk_next(&walk, pass));
        pass->count = i == SPG_BACKGROUND_COLOR && !over ? 0 : pass->count;
        if (!pass->count) {
            continue;
        }
        const uint32_t parts = (pass->count + spg_chunk_size(pass) - 1) / spg_chunk_size(pass);
        all =
            SPG_MIN(all + pass->count + (size_t)parts * spg_chunk_room(1), (size_t)WAVE_SPOTS * 4);
        const size_t end = SPG_MIN(all, wave_limit(pass)); // past its last spot in any wave
        cores = SPG_MAX(cores, end);
        listed = spg_pass_is_stamped(pass) ? listed : SPG_MAX(listed, end);
        frames = spg_pass_is_round(pass) ? frames : end;
        chunks = SPG_MIN(chunks + parts, WAVE_CHUNKS);
        cpu->work += (double)pass->count * cpu->bands.count;
        direct &= spg_method_of(pass) == SPG_METHOD_DIRECT;
    }
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->wave.chunks, chunks + 1, sizeof(spg_chunk)));
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->scratch,
                               spg_bands_strips_size(&cpu->bands, direct ? 0 : job_count(cpu)),
                               sizeof(uint32_t)));
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->cores, cores, 16));
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->alphas, listed, 4));
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->frames, frames, 16));
    return spg_memory_reserve(memory, (void *)&cpu->lists, listed * (cpu->bands.count + 1),
                              sizeof(uint16_t));
}

// Runs each wave that fills up, and leaves the last for the caller.
static void queue_passes(spg_cpu *cpu, const spg_pass *passes, uint32_t pass_count) {
    const spg_counts *counts = cpu->counts;
    spg_wave *wave = &cpu->wave;
    size_t offset = 0;
    wave->first = true;
    for (const spg_pass *pass = passes; pass < passes + pass_count; pass++) {
        const bool counted = pass->tone && !cpu->counting;
        const uint32_t size = counted ? pass->count : spg_chunk_size(pass);
        for (uint32_t first = 0; first < pass->count; first += size) {
            const uint32_t count = counted ? 0 : SPG_MIN(pass->count - first, size);
            if (offset + spg_chunk_room(count) > wave_limit(pass) || wave->count == WAVE_CHUNKS) {
                run_wave(cpu, false);
                offset = 0;
            }
            spg_chunk *chunk = &wave->chunks[wave->count++];
            *chunk = (spg_chunk){pass,
                                 first,
                                 count,
                                 spg_method_of(pass),
                                 counted ? counts++ : NULL,
                                 {cpu->cores + offset * 4}};
            if (!spg_pass_is_stamped(pass)) {
                chunk->spots.frames = spg_pass_is_round(pass) ? NULL : cpu->frames + offset * 4;
                chunk->spots.alphas = cpu->alphas + offset;
                chunk->lists = cpu->lists + offset * (cpu->bands.count + 1);
            }
            offset += spg_chunk_room(count);
        }
    }
}

static spg_status count_densities(spg_cpu *cpu, uint32_t pass_count) {
    uint32_t used = 0;
    for (const spg_pass *pass = cpu->passes; pass < cpu->passes + pass_count; pass++) {
        if (!pass->tone || !pass->count) {
            continue;
        }
        SPG_TRY(
            spg_memory_reserve(cpu->memory, (void *)&cpu->counts, used + 1, sizeof(spg_counts)));
        spg_counts *counts = &cpu->counts[used++];
        if (used > cpu->counts_made) {
            cpu->counts_made = used;
            counts->plane = NULL;
        }
        SPG_TRY(spg_counts_lay_out(counts, cpu->memory, &cpu->bands));
        cpu->counting = counts;
        queue_passes(cpu, pass, 1);
        run_wave(cpu, true);
        cpu->counting = NULL;
        spg_counts_settle(counts, pass, cpu->bands.count);
    }
    return SPG_OK;
}

static void paint_background(spg_cpu *cpu) {
    queue_passes(cpu, cpu->passes, SPG_BACKGROUND_PASSES);
    run_wave(cpu, true);
}

// Settles what the frame is cleared to, which takes the place of the background image's pass.
static spg_status prepare_background(spg_cpu *cpu, uint32_t color) {
    spg_bands *bands = &cpu->bands;
    const spg_pixels target = bands->target;
    spg_pass *pass = &cpu->passes[SPG_BACKGROUND_IMAGE];
    background_key key = {color};
    if (pass->count && !target.over) {
        key.image = pass->image->id.generation;
        memcpy(key.constants, pass->scope.constants, sizeof key.constants);
        memcpy(key.view, pass->scope.view, sizeof key.view);
    }
    if (memcmp(&key, &cpu->background_key, sizeof key) != 0 || (key.image && !bands->clear_image)) {
        SPG_TRY(spg_memory_reserve(cpu->memory, (void *)&cpu->background,
                                   key.image ? (size_t)target.width * target.height : 0,
                                   sizeof(uint32_t)));
        cpu->background_key = key;
        bands->clear_color = color;
        bands->clear_image = NULL;
        spg_bands_invalidate(bands);
        if (key.image) {
            bands->target = (spg_pixels){cpu->background, target.width, target.height,
                                         (size_t)target.width * 4, .premultiplied = true};
            paint_background(cpu);
            bands->target = target;
            bands->clear_image = cpu->background;
            spg_bands_invalidate(bands);
        }
    }
    if (pass->count && target.over) { // so that it is rounded to bytes, as the kept one is
        paint_background(cpu);
        cpu->passes[SPG_BACKGROUND_COLOR].count = 0;
    }
    pass->count = 0;
    return SPG_OK;
}

spg_status spg_cpu_render(spg_cpu *cpu, const spg_pixels *pixels) {
    spg_stage *stage = cpu ? cpu->stage : NULL;
    SPG_REQUIRE(stage, pixels && pixels->data &&
                           (!pixels->stride || pixels->stride >= (size_t)pixels->width * 4));
    SPG_TRY(spg_canvas_check(stage, pixels->width, pixels->height));
    cpu->progress = 0;
    SPG_TRY(spg_bands_lay_out(&cpu->bands, cpu->memory, pixels));
    spg_canvas canvas;
    spg_canvas_begin(&canvas, stage, pixels->width, pixels->height);
    canvas.layers = pixels->layers;
    SPG_TRY(prepare_passes(cpu, &canvas, pixels->over));
    SPG_TRY(count_densities(cpu, cpu->pass_count));
    // This may paint on the target, so nothing that can fail comes after it.
    SPG_TRY(prepare_background(cpu, spg_canvas_clear_color(&canvas)));
    queue_passes(cpu, cpu->passes, cpu->pass_count);
    run_wave(cpu, true);
    cpu->progress = PROGRESS_STEPS;
    return SPG_OK;
}

double spg_cpu_progress(const spg_cpu *cpu) {
    return cpu ? (double)cpu->progress / PROGRESS_STEPS : 0;
}

bool spg_cpu_next_region(const spg_cpu *cpu, uint32_t *cursor, spg_region *region) {
    return cpu && cursor && region && spg_bands_next_region(&cpu->bands, cursor, region);
}

spg_frame_stats spg_cpu_stats(const spg_cpu *cpu) {
    spg_frame_stats stats = {0};
    if (cpu) {
        stats.bytes_held = spg_memory_size(cpu->bands.strips) + spg_memory_size(cpu->background) +
                           spg_memory_size(cpu->cores) + spg_memory_size(cpu->frames) +
                           spg_memory_size(cpu->alphas) + spg_memory_size(cpu->scratch) +
                           spg_memory_size(cpu->lists);
        for (uint32_t i = 0; i < cpu->counts_made; i++) {
            stats.bytes_held += spg_memory_size(cpu->counts[i].plane);
        }
    }
    return stats;
}

void spg_pixels_unpremultiply(void *data, size_t pixel_count) {
    if (data) {
        SPG_SIMD_SELECT(spg_simd_best(), spg_painter)->unpremultiply(data, pixel_count);
    }
}
