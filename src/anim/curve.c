#include "anim/curve.h"

#include "anim/easing.h"
#include "kernel/layout.h"

#define TOLERANCE 4e-5    // of the distance between the keys
#define NARROWEST 1e-6    // a float cannot tell finer cells apart
#define MOST_CELLS 32768U // reached only by noise

typedef struct cell {
    float c0, c1, c2;
    uint32_t finer;
} cell;

typedef struct span {
    double start, width;
} span;

typedef struct fitting {
    spg_memory *memory;
    const spg_easing *easing;
    cell *cells;
    span *spans;
    uint32_t count;
    double overshoot;
} fitting;

static spg_status add_cells(fitting *fit, span whole, uint32_t count) {
    SPG_TRY(spg_memory_reserve(fit->memory, (void *)&fit->cells, fit->count + count, sizeof(cell)));
    SPG_TRY(spg_memory_reserve(fit->memory, (void *)&fit->spans, fit->count + count, sizeof(span)));
    for (uint32_t i = 0; i < count; i++) {
        fit->spans[fit->count++] =
            (span){whole.start + whole.width * i / count, whole.width / count};
    }
    return SPG_OK;
}

static bool misses(const spg_easing *easing, cell piece, span range, double t) {
    const double wanted = easing->at(easing, range.start + range.width * t);
    return !(fabs(piece.c0 + t * (piece.c1 + t * piece.c2) - wanted) < TOLERANCE);
}

// The stops of linear() are tried too, since a spike may be narrower than any even sampling.
static bool fits(const spg_easing *easing, cell piece, span range) {
    for (int i = 1; i < 8; i += 2) {
        if (misses(easing, piece, range, i / 8.0)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < easing->stop_count; i++) {
        const double t = (easing->stops[i].x - range.start) / range.width;
        if (t > 0 && t < 1 && misses(easing, piece, range, t)) {
            return false;
        }
    }
    return true;
}

// Coarse cells come first, so running out of cells leaves the error spread evenly.
static spg_status fit_cells(fitting *fit) {
    const spg_easing *easing = fit->easing;
    SPG_TRY(add_cells(fit, (span){0, 1}, CURVE_ROOT));
    for (uint32_t i = 0; i < fit->count; i++) {
        const span range = fit->spans[i];
        const double first = easing->at(easing, range.start);
        const double middle = easing->at(easing, range.start + range.width / 2);
        const double last = easing->at(easing, range.start + range.width * (1 - 1e-9));
        if (!(fabs(first) + fabs(middle) + fabs(last) < 1e9)) {
            return SPG_INVALID(&fit->memory->error, ": the ease gives no finite number near %g",
                               range.start);
        }
        cell piece = {(float)first, (float)(4 * middle - 3 * first - last),
                      (float)(2 * (first + last) - 4 * middle), 0};
        if (range.width > NARROWEST && fit->count < MOST_CELLS && !fits(easing, piece, range)) {
            piece.finer = fit->count;
            SPG_TRY(add_cells(fit, range, CURVE_FAN));
        }
        fit->cells[i] = piece;
        // A quadratic stays within a quarter of c2 of its chord.
        const double beyond = SPG_MAX(fabs(first - 0.5), fabs(last - 0.5)) + fabsf(piece.c2) / 4;
        fit->overshoot = SPG_MAX(fit->overshoot, piece.finer ? 0 : beyond - 0.5);
    }
    return SPG_OK;
}

static spg_status make_shaping(spg_records *records, const spg_ease *ease, spg_shaping *shaping) {
    spg_easing easing;
    SPG_TRY(spg_easing_read(ease, &easing, &records->memory->error));
    *shaping = (spg_shaping){0};
    if (easing.steps) {
        shaping->steps = easing.steps << 1 | easing.jumps_at_start;
        shaping->height = 1 / (float)easing.jumps;
    }
    if (!easing.at) {
        return SPG_OK;
    }
    fitting fit = {records->memory, &easing};
    spg_status status = fit_cells(&fit);
    if (status == SPG_OK) {
        status = spg_records_share(records, (const uint32_t *)fit.cells, fit.count, false,
                                   &shaping->curve);
    }
    shaping->overshoot = (float)fit.overshoot;
    spg_memory_free(fit.memory, fit.cells);
    spg_memory_free(fit.memory, fit.spans);
    return status;
}

spg_status spg_curve_acquire(spg_records *records, spg_curve_cache *cache, const spg_ease *ease,
                             spg_shaping *shaping) {
    if (ease->function) {
        return make_shaping(records, ease, shaping);
    }
    uint64_t hash = 1;
    for (const char *letter = ease->name; *letter; letter++) {
        hash = spg_map_hash(hash, (uint8_t)*letter);
    }
    uint32_t at = 0;
    while (at < SPG_COUNT_OF(cache->entries) && cache->entries[at].name_hash != hash) {
        at++;
    }
    if (at == SPG_COUNT_OF(cache->entries)) {
        SPG_TRY(make_shaping(records, ease, shaping));
        at = cache->next++ % SPG_COUNT_OF(cache->entries);
        if (cache->entries[at].shaping.curve) {
            spg_records_release(records, cache->entries[at].shaping.curve);
        }
        cache->entries[at].name_hash = hash;
        cache->entries[at].shaping = *shaping;
    }
    *shaping = cache->entries[at].shaping;
    if (shaping->curve) {
        spg_records_retain(records, shaping->curve);
    }
    return SPG_OK;
}
