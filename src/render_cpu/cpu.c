// The CPU renderer. Items go through in waves that fit the cache: chunks of a wave are placed and
// binned in parallel, and then each band is painted by one thread, chunk after chunk.
#include "base/parallel.h"
#include "base/simd.h"
#include "render_cpu/chunk.h"
#include "stage/image.h"

SPG_SIMD_DECLARE(spg_painter, spg_painter);
SPG_SIMD_DECLARE(spg_sampler, spg_sampler);

enum {
    WAVE_ITEMS = 131072,
    WAVE_CHUNKS = 256,
    LEAST_BAND_SHIFT = 5,
};

struct spg_cpu {
    spg_stage *stage;
    spg_memory *memory;
    const spg_sampler *sampler;
    const spg_painter *painter;
    spg_workers *workers;
    spg_thread_pool pool;

    spg_pixels target;
    uint32_t *frame;
    uint32_t clear_color;
    bool is_clear; // but for the cells that were painted
    // A background image is painted once, and the frame is then cleared by copying from here.
    uint32_t *background;
    uint32_t background_image; // its generation; 0 while the frame is cleared to a colour
    uint32_t background_place[COLUMN_COUNT + VIEW_COUNT];
    uint32_t band_shift, band_count;
    spg_band bands[SPG_MAX_BANDS];

    spg_pass *passes;
    uint32_t *cores, *frames;
    uint16_t *lists;
    spg_chunk *chunks;
    uint32_t chunk_count;
    bool first_wave, last_wave;
};

spg_status spg_cpu_create(spg_stage *stage, const spg_cpu_desc *desc, spg_cpu **cpu) {
    static const spg_cpu_desc defaults;
    SPG_REQUIRE(stage, cpu);
    desc = desc ? desc : &defaults;
    *cpu = NULL;
    const spg_simd best = spg_simd_best();
    if ((unsigned)desc->simd > best) {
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
    made->sampler = SPG_SIMD_SELECT(simd, spg_sampler);
    made->painter = SPG_SIMD_SELECT(simd, spg_painter);
    made->pool = desc->pool.run ? desc->pool : (spg_thread_pool){spg_workers_run, made->workers};
    *cpu = made;
    return SPG_OK;
}

void spg_cpu_destroy(spg_cpu *cpu) {
    if (cpu) {
        spg_memory *memory = cpu->memory;
        spg_workers_destroy(cpu->workers, memory);
        void *blocks[] = {cpu->frame,  cpu->background, cpu->passes, cpu->cores,
                          cpu->frames, cpu->lists,      cpu->chunks, cpu};
        for (size_t i = 0; i < SPG_COUNT_OF(blocks); i++) {
            spg_memory_free(memory, blocks[i]);
        }
    }
}

static void place_chunk(void *context, uint32_t index) {
    const spg_cpu *cpu = context;
    spg_chunk_place(&cpu->chunks[index], cpu->sampler, cpu->band_shift, cpu->band_count);
}

// Takes the first run of cells off a mask, as columns.
static bool next_run(const spg_band *band, uint64_t *cells, uint32_t *first, uint32_t *count) {
    if (!*cells) {
        return false;
    }
    const uint64_t carried = *cells + (*cells & -*cells);
    const uint32_t end =
        carried ? (uint32_t)__builtin_ctzll(carried) << band->cell_shift : band->width;
    *first = (uint32_t)__builtin_ctzll(*cells) << band->cell_shift;
    *count = SPG_MIN(end, band->width) - *first;
    *cells &= carried;
    return *first < band->width;
}

static uint8_t *host_pixel(const spg_cpu *cpu, uint32_t x, uint32_t y) {
    return (uint8_t *)cpu->target.data + y * cpu->target.stride + (size_t)x * 4;
}

static void fill_row(uint32_t *row, uint32_t count, uint32_t color) {
    typedef uint32_t four __attribute__((vector_size(16), aligned(4)));
    for (uint32_t i = 0; i < count; i += 4) { // cells are multiples of four, or end in the overhang
        *(four *)(row + i) = (four){color, color, color, color};
    }
}

static void transfer(const spg_cpu *cpu, const spg_band *band, uint64_t cells, bool out) {
    for (uint32_t x = 0, count = 0; next_run(band, &cells, &x, &count);) {
        uint32_t *row = band->pixels + x;
        for (uint32_t y = band->top; y < band->bottom; y++, row += band->stride) {
            if (out) {
                cpu->painter->write(host_pixel(cpu, x, y), row, count, &cpu->target);
            } else if (cpu->target.over) {
                cpu->painter->read(row, host_pixel(cpu, x, y), count, &cpu->target);
            } else if (cpu->background_image) {
                memcpy(row, cpu->background + (row - cpu->frame), count * sizeof *row);
            } else {
                fill_row(row, count, cpu->clear_color);
            }
        }
    }
}

static void paint_band(void *context, uint32_t index) {
    spg_cpu *cpu = context;
    spg_band *band = &cpu->bands[index];
    if (cpu->first_wave) {
        const uint64_t stale = cpu->is_clear ? band->painted : UINT64_MAX;
        transfer(cpu, band, stale, false);
        const uint64_t outdated = cpu->target.retained ? stale : UINT64_MAX;
        band->written = cpu->target.over ? 0 : outdated;
        band->painted = 0;
    }
    for (const spg_chunk *part = cpu->chunks; part < cpu->chunks + cpu->chunk_count; part++) {
        if (part->listed[index]) {
            cpu->painter->paint(part->pass, &part->spots, spg_chunk_list(part, index),
                                part->listed[index], band);
        }
    }
    if (cpu->last_wave) {
        band->written |= band->painted;
        transfer(cpu, band, band->written, true);
    }
}

static void run_wave(spg_cpu *cpu, bool last) {
    cpu->last_wave = last;
    cpu->pool.run(cpu->pool.user, place_chunk, cpu, cpu->chunk_count);
    cpu->pool.run(cpu->pool.user, paint_band, cpu, cpu->band_count);
    cpu->first_wave = false;
    cpu->chunk_count = 0;
}

static spg_status lay_out_bands(spg_cpu *cpu, uint32_t width, uint32_t height) {
    if (cpu->band_count && width == cpu->bands[0].width &&
        height == cpu->bands[cpu->band_count - 1].bottom) {
        return SPG_OK;
    }
    uint32_t shift = LEAST_BAND_SHIFT;
    uint32_t cell_shift = 4;
    while ((height - 1) >> shift >= SPG_MAX_BANDS) {
        shift++;
    }
    while ((width - 1) >> cell_shift >= 64) {
        cell_shift++;
    }
    const uint32_t count = ((height - 1) >> shift) + 1;
    const uint32_t stride = (width + 15) / 16 * 16 + SPG_BAND_OVERHANG;
    const size_t band_size = (size_t)stride * ((1U << shift) + 1);
    uint32_t *frame = spg_memory_take(cpu->memory, band_size * count, sizeof *frame);
    if (!frame) {
        return SPG_ERROR_MEMORY;
    }
    spg_memory_free(cpu->memory, cpu->frame);
    cpu->frame = frame;
    cpu->band_shift = shift;
    cpu->band_count = count;
    cpu->is_clear = false;
    cpu->background_image = 0;
    for (uint32_t i = 0; i < count; i++) {
        cpu->bands[i] = (spg_band){frame + band_size * i,
                                   stride,
                                   width,
                                   i << shift,
                                   SPG_MIN((i + 1) << shift, height),
                                   cell_shift};
    }
    return SPG_OK;
}

// Sets up the passes, and room for the largest wave that they can make.
static spg_status prepare_passes(spg_cpu *cpu, const spg_canvas *canvas, bool over) {
    spg_memory *memory = cpu->memory;
    const uint32_t count = spg_canvas_pass_count(canvas);
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->passes, count, sizeof(spg_pass)));
    size_t room = 0;
    size_t chunks = 0;
    bool round = true;
    for (uint32_t i = 0; i < count; i++) {
        spg_pass *pass = &cpu->passes[i];
        spg_pass_at(pass, canvas, i);
        pass->count = i == SPG_BACKGROUND_COLOR && !over ? 0 : pass->count;
        const uint32_t parts = (pass->count + spg_chunk_size(pass) - 1) / spg_chunk_size(pass);
        room = SPG_MIN(room + pass->count + (size_t)parts * spg_chunk_room(1), WAVE_ITEMS);
        chunks = SPG_MIN(chunks + parts, WAVE_CHUNKS);
        round &= !pass->count || pass->scope.round;
    }
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->chunks, chunks + 1, sizeof(spg_chunk)));
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->cores, room, 16));
    SPG_TRY(spg_memory_reserve(memory, (void *)&cpu->frames, round ? 0 : room, 16));
    return spg_memory_reserve(memory, (void *)&cpu->lists, room * (cpu->band_count + 1),
                              sizeof(uint16_t));
}

// Runs each wave that fills up, and leaves the last for the caller.
static void queue_passes(spg_cpu *cpu, uint32_t pass_count) {
    size_t offset = 0;
    cpu->first_wave = true;
    for (const spg_pass *pass = cpu->passes; pass < cpu->passes + pass_count; pass++) {
        for (uint32_t first = 0; first < pass->count; first += spg_chunk_size(pass)) {
            const uint32_t count = SPG_MIN(pass->count - first, spg_chunk_size(pass));
            if (offset + spg_chunk_room(count) > WAVE_ITEMS || cpu->chunk_count == WAVE_CHUNKS) {
                run_wave(cpu, false);
                offset = 0;
            }
            cpu->chunks[cpu->chunk_count++] = (spg_chunk){
                pass,
                first,
                count,
                {cpu->cores + offset * 4, pass->scope.round ? NULL : cpu->frames + offset * 4},
                cpu->lists + offset * (cpu->band_count + 1)};
            offset += spg_chunk_room(count);
        }
    }
}

// Settles what the frame is cleared to, which takes the place of the background image's pass.
static spg_status prepare_background(spg_cpu *cpu, uint32_t color) {
    spg_pass *pass = &cpu->passes[SPG_BACKGROUND_IMAGE];
    const uint32_t image = pass->count && !cpu->target.over ? pass->image->id.generation : 0;
    uint32_t place[SPG_COUNT_OF(cpu->background_place)] = {0};
    if (image) {
        memcpy(place, pass->scope.constants, sizeof pass->scope.constants);
        memcpy(place + COLUMN_COUNT, pass->scope.view, sizeof pass->scope.view);
    }
    if (color != cpu->clear_color || image != cpu->background_image || cpu->target.over ||
        memcmp(place, cpu->background_place, sizeof place) != 0) {
        const size_t bytes = image ? spg_memory_size(cpu->frame) : 0;
        SPG_TRY(spg_memory_reserve(cpu->memory, (void *)&cpu->background, bytes, 1));
        cpu->is_clear = false;
        cpu->clear_color = color;
        cpu->background_image = 0;
        if (image) {
            queue_passes(cpu, SPG_BACKGROUND_PASSES);
            run_wave(cpu, false);
            memcpy(cpu->background, cpu->frame, bytes);
        }
        cpu->background_image = image;
        memcpy(cpu->background_place, place, sizeof place);
    }
    pass->count = image ? 0 : pass->count;
    return SPG_OK;
}

spg_status spg_cpu_render(spg_cpu *cpu, const spg_pixels *pixels) {
    spg_stage *stage = cpu ? cpu->stage : NULL;
    SPG_REQUIRE(stage, pixels && pixels->data &&
                           (!pixels->stride || pixels->stride >= (size_t)pixels->width * 4));
    SPG_TRY(spg_canvas_check(stage, pixels->width, pixels->height));
    SPG_TRY(lay_out_bands(cpu, pixels->width, pixels->height));
    spg_canvas canvas;
    spg_canvas_begin(&canvas, stage, pixels->width, pixels->height);
    SPG_TRY(prepare_passes(cpu, &canvas, pixels->over));
    cpu->target = *pixels;
    cpu->target.stride = pixels->stride ? pixels->stride : (size_t)pixels->width * 4;
    SPG_TRY(prepare_background(cpu, spg_canvas_clear_color(&canvas)));
    queue_passes(cpu, spg_canvas_pass_count(&canvas));
    run_wave(cpu, true);
    cpu->is_clear = !pixels->over;
    return SPG_OK;
}

// The cursor is a band, and a cell in it. Bands written from edge to edge make one region.
bool spg_cpu_next_region(const spg_cpu *cpu, uint32_t *cursor, spg_region *region) {
    for (; cpu && cursor && region && *cursor / 64 < cpu->band_count;
         *cursor = *cursor / 64 * 64 + 64) {
        const spg_band *band = &cpu->bands[*cursor / 64];
        uint64_t cells = band->written & UINT64_MAX << *cursor % 64;
        if (!next_run(band, &cells, &region->x, &region->width)) {
            continue;
        }
        region->y = band->top;
        while (region->width == band->width && band + 1 < cpu->bands + cpu->band_count &&
               (band[1].written | ~band->written) == UINT64_MAX) {
            band++;
        }
        region->height = band->bottom - region->y;
        *cursor =
            (uint32_t)(band - cpu->bands) * 64 + (cells ? (uint32_t)__builtin_ctzll(cells) : 64);
        return true;
    }
    return false;
}

spg_frame_stats spg_cpu_stats(const spg_cpu *cpu) {
    spg_frame_stats stats = {0};
    if (cpu) {
        stats.bytes_held = spg_memory_size(cpu->frame) + spg_memory_size(cpu->background) +
                           spg_memory_size(cpu->cores) + spg_memory_size(cpu->frames) +
                           spg_memory_size(cpu->lists);
    }
    return stats;
}

void spg_pixels_unpremultiply(void *data, size_t pixel_count) {
    const spg_painter *painter = SPG_SIMD_SELECT(spg_simd_best(), spg_painter);
    uint32_t own[1024] = {0};
    for (size_t done = 0; data && done < pixel_count; done += SPG_COUNT_OF(own)) {
        const size_t count = SPG_MIN(pixel_count - done, SPG_COUNT_OF(own));
        memcpy(own, (uint8_t *)data + done * 4, count * 4);
        painter->write((uint8_t *)data + done * 4, own, (uint32_t)count, &(spg_pixels){0});
    }
}
