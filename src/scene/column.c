#include "scene/column.h"

#include "base/map.h"
#include "base/text.h"
#include "scene/cells.h"
#include "scene/date.h"
#include "scene/index.h"
#include "scene/keys.h"
#include "scene/names.h"
#include "scene/range.h"
#include "scene/value.h"

#include <string.h>

// In the order of SPG_SCALE_NAMES.
typedef enum scale {
    SCALE_LINEAR,
    SCALE_LOG,
    SCALE_SQRT,
    SCALE_CATEGORY,
} scale;

typedef struct mapping {
    spg_cells cells;
    spg_range range;
    const spg_node *domain;
    scale scale;
    double *values; // one for each row
    spg_known_labels *known;
} mapping;

// A logarithm of 0 or less is minus infinity.
static double apply_scale(scale kind, double number) {
    if (kind == SCALE_LOG) {
        return log10(number < 0 ? 0 : number);
    }
    return kind == SCALE_SQRT ? copysign(sqrt(fabs(number)), number) : number;
}

// The domain's numbers or dates, scaled; NULL unless they rise or fall.
static const double *read_domain(spg_reader *reader, const mapping *map) {
    const uint32_t count = map->domain->count;
    double *stops = spg_reader_take(reader, count, sizeof *stops);
    bool valid = stops && count >= 2 &&
                 (count == 2 || count == map->range.count || map->range.is_smooth_map);
    for (uint32_t i = 0; valid && i < count; i++) {
        const spg_node *stop = spg_reader_at(reader, map->domain, i);
        stops[i] = apply_scale(map->scale, spg_date_or_number(stop));
        const double onwards = i ? (stops[i] - stops[i - 1]) * (stops[1] - stops[0]) : 1;
        valid = onwards > 0 && isfinite(onwards);
    }
    return valid ? stops : NULL;
}

// How far through the domain's stops a number lies, from 0 to 1.
static double locate(const double *stops, uint32_t count, double number) {
    uint32_t low = 0;
    for (uint32_t high = count - 1; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *((number < stops[middle]) == (stops[0] < stops[1]) ? &high : &low) = middle;
    }
    const double width = stops[low + 1] - stops[low];
    return (low + SPG_UNIT(width != 0 ? (number - stops[low]) / width : 0.5)) / (count - 1);
}

static void map_numbers(spg_reader *reader, const mapping *map, const double *numbers) {
    const bool clamped = map->domain && map->range.count;
    double ends[] = {INFINITY, -INFINITY};
    uint32_t unscalable = 0;
    for (uint32_t row = 0; row < map->cells.length; row++) {
        const double scaled = apply_scale(map->scale, numbers[row]);
        const bool lost = isinf(scaled) && !clamped;
        map->values[row] = isfinite(numbers[row]) && !lost ? scaled : NAN;
        unscalable += lost && isfinite(numbers[row]);
        if (isfinite(scaled)) {
            ends[0] = SPG_MIN(scaled, ends[0]);
            ends[1] = SPG_MAX(scaled, ends[1]);
        }
    }
    if (unscalable) {
        SPG_WARN(reader, "column \"%s\": %u cells of 0 or less count as empty on a log scale",
                 map->cells.name, unscalable);
    }
    const double *stops = clamped ? read_domain(reader, map) : ends;
    if (!stops) {
        SPG_REFUSE(reader, map->domain,
                   "expected two numbers%s, or one for each of range, that rise or fall",
                   map->scale == SCALE_LOG ? " above 0" : "");
        return;
    }
    const uint32_t stop_count = clamped ? map->domain->count : 2;
    for (uint32_t row = 0; map->range.count && row < map->cells.length; row++) {
        if (!isnan(map->values[row])) {
            map->values[row] =
                spg_range_at(&map->range, locate(stops, stop_count, map->values[row]));
        }
    }
}

// A hash that is the same for texts that differ only in letter case or width, or in spaces and full
// stops.
static double hash_look(const char *text) {
    uint64_t hash = 1;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        int letter = *at;
        if (letter == 0xef && (at[1] & 0xfe) == 0xbc && at[2]) { // full width
            letter = (at[1] & 1) * 64 + at[2] - 96;
            at += 2;
        }
        if (letter != ' ' && letter != '.') {
            hash = spg_map_hash(hash, (uint8_t)spg_text_lower((char)letter));
        }
    }
    return (double)(hash >> 11);
}

// Texts are categories as they are spelled, but two that look alike are mostly a slip. So is an
// accent that is a character of its own, among others that are not.
static void warn_of_twins(spg_reader *reader, const char *column, const spg_index *places) {
    spg_index looks = {0}; // to the place of an entry, plus 1
    const char *split = NULL;
    bool composed = false;
    for (uint32_t i = 0; places->count && i <= places->mask; i++) {
        const char *text = places->entries[i].value ? places->entries[i].text : NULL;
        const spg_node look = {.type = SPG_NODE_NUMBER, .number = text ? hash_look(text) : 0};
        const uint32_t first = text ? spg_index_enter(reader, &looks, &look, i + 1) : 0;
        if (first && first != i + 1) {
            SPG_WARN(reader, "column \"%s\": \"%.*s\" and \"%.*s\" are two categories", column, 100,
                     places->entries[first - 1].text, 100, text);
            return;
        }
        split = text && strchr(text, 0xcc) ? text : split;
        composed = composed || (text && strchr(text, 0xc3));
    }
    if (split && composed) {
        SPG_WARN(reader, "column \"%s\": \"%.*s\" spells its accent unlike other categories",
                 column, 100, split);
    }
}

// The place, from 1, of a label that is new among `met` others of this table.
static uint32_t place_label(spg_known_labels *known, const spg_node *label, uint32_t met) {
    if (!known) {
        return met + 1;
    }
    const uint64_t key = spg_key_of_label(label);
    for (uint32_t i = 0; met < SPG_MOST_KNOWN_LABELS && i < SPG_MOST_KNOWN_LABELS; i++) {
        if (i == known->count) {
            known->labels[known->count++] = key;
        }
        if (known->labels[i] == key) {
            return i + 1;
        }
    }
    return met + 1;
}

// Under a domain, a cell is read as the domain's own labels are, so that the two can be matched.
static const spg_node *read_label(spg_reader *reader, const mapping *map, uint32_t row,
                                  spg_node *spare) {
    const spg_node *label = spg_cells_label(reader, &map->cells, row, spare);
    return map->domain ? spg_cell_label(label, spare) : label;
}

// Categories are numbered as `domain` lists them, or else as they first appear.
static void map_categories(spg_reader *reader, const mapping *map) {
    spg_index places = {0}; // each from 1
    spg_node spare;
    const uint32_t listed = spg_node_length(map->domain);
    for (uint32_t i = 0; i < listed; i++) {
        const spg_cells domain = {.list = map->domain};
        const spg_node *label = spg_reader_resolve(reader, spg_cells_at(&domain, i, &spare));
        if (!spg_node_text(label) && !spg_node_is(label, SPG_NODE_NUMBER)) {
            spg_reader_expected(reader, spg_reader_at(reader, map->domain, i), "a text");
        }
        spg_index_enter(reader, &places, spg_cell_label(label, &spare), i + 1);
    }
    for (uint32_t row = 0; reader->status == SPG_OK && row < map->cells.length; row++) {
        const spg_node *label = read_label(reader, map, row, &spare);
        uint32_t place = label ? spg_index_enter(reader, &places, label, SPG_INDEX_FIND) : 0;
        if (label && !place && !map->domain) {
            place = spg_index_enter(reader, &places, label,
                                    place_label(map->known, label, places.count));
        }
        if (label && !place) {
            spg_reader_expected(reader, label, "one of domain");
        }
        spg_cells_blame(reader, &map->cells, row);
        map->values[row] = place ? place - 1.0 : NAN;
    }
    if (!map->domain) {
        warn_of_twins(reader, map->cells.name, &places);
    }
    const spg_range *range = &map->range;
    const uint32_t count = SPG_MAX(map->known ? map->known->count : listed, places.count);
    for (uint32_t row = 0; reader->status == SPG_OK && range->count && row < map->cells.length;
         row++) {
        double *value = &map->values[row];
        if (!isnan(*value)) {
            *value = range->is_smooth_map ? spg_range_at(range, (*value + 0.5) / count)
                                          : range->stops[(uint32_t)*value % range->count];
        }
    }
}

// Reads a colour that is six hexadecimal digits with no # before them.
static bool read_bare_hex(const spg_node *cell, spg_color *color) {
    const char *text = spg_node_text(cell);
    char marked[8] = "#";
    return text && strlen(text) == 6 && memcpy(marked + 1, text, 6) &&
           spg_color_parse(marked, color);
}

// Cells that are colours or frames already.
static void map_names(spg_reader *reader, const mapping *map, spg_property property) {
    spg_node spare;
    spg_color color = 0;
    bool bare_hex = property == SPG_COLOR;
    for (uint32_t row = 0; bare_hex && row < map->cells.length; row++) {
        const spg_node *cell = spg_cells_at(&map->cells, row, &spare);
        bare_hex = !cell || read_bare_hex(cell, &color);
    }
    for (uint32_t row = 0; reader->status == SPG_OK && row < map->cells.length; row++) {
        const spg_node *cell = spg_cells_at(&map->cells, row, &spare);
        const double spelled = spg_node_spelled(cell, NAN);
        if (!cell) {
            map->values[row] = NAN;
        } else if (bare_hex && read_bare_hex(cell, &color)) {
            map->values[row] = color;
        } else {
            const spg_node number = {.type = SPG_NODE_NUMBER, .number = spelled};
            map->values[row] =
                spg_scalar_read(reader, isfinite(spelled) ? &number : cell, property);
        }
        spg_cells_blame(reader, &map->cells, row);
    }
}

const double *spg_column_map(spg_reader *reader, const spg_column_fields *fields,
                             spg_property property, uint32_t *count) {
    mapping map = {.cells = spg_cells_find(reader, fields), .domain = fields->domain};
    map.range = spg_range_read(reader, fields->range, property);
    // A domain of dates is a scale, and one of other texts lists categories.
    const bool lists_texts = map.range.count && spg_node_length(map.domain) &&
                             spg_node_text(spg_reader_at(reader, map.domain, 0)) &&
                             !read_domain(reader, &map);
    const bool labelled = lists_texts || map.range.is_category_map;
    map.scale = (scale)spg_names_choose(reader, fields->scale, SPG_SCALE_NAMES,
                                        labelled ? SCALE_CATEGORY : SCALE_LINEAR);
    *count = map.cells.length;
    if (reader->subject.labels && (property == SPG_COLOR || property == SPG_FRAME) && !map.domain) {
        spg_known_labels *known = &reader->subject.labels[property == SPG_FRAME];
        map.known = known->column == spg_text_hash(fields->head->text) ? known : NULL;
    }

    const bool takes_names = (property == SPG_COLOR || property == SPG_FRAME) && !fields->scale;
    const bool named = takes_names && !map.range.count;
    if (property == SPG_COLOR && fields->scale && !fields->range) {
        SPG_REFUSE(reader, fields->scale, "needs a range of colours");
    }
    const double *numbers = named || map.scale == SCALE_CATEGORY
                                ? NULL
                                : spg_cells_numbers(reader, &map.cells, takes_names && !map.domain);
    if (numbers && !map.range.count && map.scale == SCALE_LINEAR) {
        return numbers;
    }
    map.values = spg_reader_take_unset(reader, map.cells.length, sizeof *map.values);
    if (!map.values) {
        return NULL;
    }
    if (named) {
        map_names(reader, &map, property);
    } else if (numbers) {
        map_numbers(reader, &map, numbers);
    } else {
        map_categories(reader, &map);
    }
    return reader->status == SPG_OK ? map.values : NULL;
}
