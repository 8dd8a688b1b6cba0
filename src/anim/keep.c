#include "anim/keep.h"

#include <string.h>

// Memory that is handed out in order. With no `base` it is only measured.
typedef struct arena {
    char *base;
    size_t used;
} arena;

static void *put(arena *into, const void *data, size_t size) {
    void *copy = into->base && data ? memcpy(into->base + into->used, data, size) : NULL;
    into->used += data ? (size + 7) / 8 * 8 : 0;
    return copy;
}

static const char *put_text(arena *into, const char *text) {
    return put(into, text, strlen(text) + 1);
}

static void put_contents(arena *into, spg_value *value);

// NOLINTBEGIN(misc-no-recursion): bounded by SPG_MAX_FORMULA_LETS
static const spg_formula *put_formula(arena *into, const spg_formula *formula) {
    spg_formula copy = *formula;
    spg_let *lets = put(into, formula->lets, formula->let_count * sizeof *lets);
    copy.lets = lets;
    copy.text = put_text(into, formula->text);
    copy.range = put(into, formula->range, formula->range_count * sizeof *copy.range);
    copy.colors = put(into, formula->colors, formula->range_count * sizeof *copy.colors);
    for (uint32_t i = 0; i < formula->let_count; i++) {
        spg_let spare = formula->lets[i];
        spg_let *let = lets ? &lets[i] : &spare;
        let->name = put_text(into, let->name);
        put_contents(into, &let->value);
    }
    return put(into, &copy, sizeof copy);
}

// Points a value at a copy of its formula or of its choices.
static void put_contents(arena *into, spg_value *value) {
    if (value->kind == SPG_VALUE_FORMULA) {
        value->data = put_formula(into, value->data);
    } else if (value->kind == SPG_VALUE_PICK) {
        const void *choices = into->base ? into->base + into->used : NULL;
        for (uint32_t i = 0; i < value->count; i++) {
            const double choice = spg_value_part(value, i);
            put(into, &choice, sizeof choice);
        }
        value->data = choices;
        value->element = SPG_ELEMENT_DOUBLE;
        value->stride = 0;
    }
}
// NOLINTEND(misc-no-recursion)

static void put_values(arena *into, spg_feed *feeds, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (feeds[i].value) {
            spg_value value = *feeds[i].value;
            put_contents(into, &value);
            const spg_value *copy = put(into, &value, sizeof value);
            feeds[i].value = copy ? copy : feeds[i].value;
        }
    }
}

spg_status spg_feeds_keep(spg_feed *feeds, uint32_t count, spg_memory *memory, void **block) {
    arena measured = {0};
    put_values(&measured, feeds, count);
    *block = measured.used ? spg_memory_take(memory, measured.used, 1) : NULL;
    put_values(&(arena){*block}, feeds, count);
    return *block || !measured.used ? SPG_OK : SPG_ERROR_MEMORY;
}
