#include "scene/table.h"

#include "base/text.h"
#include "scene/index.h"
#include "scene/names.h"
#include "scene/value.h"
#include "stage/services.h"

#include <string.h>

typedef struct column {
    const spg_node *source; // the field that names it
    const char *name;       // as the table spells it
    const spg_node *cells;  // or NULL, for a table of rows
    uint32_t length;
} column;

// How cells become values. Without a `range` they are values already.
typedef struct mapping {
    spg_property property;
    double *range, *domain;
    uint32_t range_count, domain_count;
    bool by_category;
    spg_index categories; // each numbered from 1
} mapping;

static uint32_t count_rows(const spg_node *table) {
    if (table->type == SPG_NODE_LIST) {
        return table->count;
    }
    return table->count ? spg_node_length(table->children) : 0;
}

void spg_table_open(spg_reader *reader, const spg_node *data) {
    const spg_node *table = spg_reader_file(reader, data, SPG_FILE_TABLE);
    if (!data || !spg_reader_has_files(reader) || !table) {
        return;
    }
    const bool rows = table->type == SPG_NODE_LIST;
    bool valid = rows || table->type == SPG_NODE_OBJECT;
    for (uint32_t i = 0; valid && i < table->count; i++) {
        const spg_node *child = &table->children[i];
        valid = rows ? child->type == SPG_NODE_OBJECT
                     : child->type == SPG_NODE_LIST || spg_node_is_typed_array(child);
        valid = valid && (rows || child->count == table->children->count);
    }
    if (!valid) {
        SPG_REFUSE(reader, data, "expected a list of objects, or an object of lists of one length");
        return;
    }
    reader->subject.table = table;
    spg_subject_count(&reader->subject, count_rows(table), false);
}

// An exact match wins over a loose one.
static const spg_node *find_header(const spg_node *object, const char *name) {
    const spg_node *loose = NULL;
    for (uint32_t i = 0; i < object->count; i++) {
        const spg_node *member = &object->children[i];
        if (strcmp(member->name, name) == 0) {
            return member;
        }
        loose = !loose && spg_names_match(member->name, name) ? member : loose;
    }
    return loose;
}

static void refuse_twin(spg_reader *reader, const spg_node *source, const spg_node *object,
                        const spg_node *header) {
    for (const spg_node *other = header + 1; other < object->children + object->count; other++) {
        if (strcmp(other->name, header->name) == 0) {
            SPG_REFUSE(reader, source, "two columns are named \"%s\"", header->name);
        }
    }
}

static column find_column(spg_reader *reader, const spg_node *source) {
    const spg_node *table = reader->subject.table;
    column found = {.source = source, .name = source->text};
    if (!table) {
        SPG_REFUSE(reader, source, "needs data, in the same scene or call");
        return found;
    }
    const bool rows = table->type == SPG_NODE_LIST;
    const spg_node *headers = rows ? table->children : table;
    const uint32_t header_count = rows ? table->count : 1;
    for (uint32_t i = 0; i < header_count; i++) {
        const spg_node *header = find_header(&headers[i], source->text);
        if (header) {
            refuse_twin(reader, source, &headers[i], header);
            return (column){source, header->name, rows ? NULL : header, count_rows(table)};
        }
    }
    if (header_count) {
        spg_guess guess = {.word = source->text};
        for (uint32_t i = 0; i < headers->count; i++) {
            spg_guess_offer(&guess, headers->children[i].name);
        }
        guess.distance = UINT32_MAX; // so that the message lists them all
        spg_guess_refuse(reader, source, "column", &guess);
    }
    return found;
}

// A cell, with text that spells a number made one in `spare`. NULL if it is empty.
static const spg_node *read_cell(const spg_node *cell, spg_node *spare) {
    const char *text = spg_node_text(cell);
    if (text && spg_text_is_blank(text)) {
        return NULL;
    }
    const double spelled = text ? spg_node_spelled(cell, NAN) : NAN;
    if (isfinite(spelled)) {
        *spare = (spg_node){.type = SPG_NODE_NUMBER, .number = spelled};
        return spare;
    }
    if (spg_node_is(cell, SPG_NODE_BOOLEAN)) {
        *spare = (spg_node){.type = SPG_NODE_STRING, .text = cell->count ? "true" : "false"};
        return spare;
    }
    return spg_node_is(cell, SPG_NODE_NULL) || !isfinite(spg_node_number(cell, 0)) ? NULL : cell;
}

static const spg_node *cell_at(const spg_reader *reader, const column *from, uint32_t row,
                               spg_node *spare) {
    return read_cell(from->cells
                         ? spg_node_at(from->cells, row, spare)
                         : spg_node_member(&reader->subject.table->children[row], from->name),
                     spare);
}

static double *read_stops(spg_reader *reader, const spg_node *list, spg_property property) {
    double *stops = spg_reader_take(reader, list->count, sizeof *stops);
    for (uint32_t i = 0; stops && i < list->count; i++) {
        stops[i] = spg_scalar_read(reader, spg_reader_at(reader, list, i), property);
    }
    return stops;
}

// A column that is mostly text holds categories, where colours or frames are wanted. In any other
// a stray word is an error.
static void choose_domain(spg_reader *reader, const column *from, mapping *map) {
    spg_rect extent = {INFINITY, 0, -INFINITY, 0};
    int64_t texts_over_numbers = 0;
    for (uint32_t row = 0; row < from->length; row++) {
        spg_node spare;
        const spg_node *cell = cell_at(reader, from, row, &spare);
        spg_extent_widen(&extent, spg_node_number(cell, NAN), NAN);
        texts_over_numbers +=
            spg_node_is(cell, SPG_NODE_STRING) - spg_node_is(cell, SPG_NODE_NUMBER);
    }
    map->by_category =
        texts_over_numbers > 0 && (map->property == SPG_COLOR || map->property == SPG_FRAME);
    map->domain = spg_reader_take(reader, 2, sizeof *map->domain);
    map->domain_count = 2;
    if (map->domain) {
        map->domain[0] = extent.left;
        map->domain[1] = extent.right;
    }
}

static void read_domain(spg_reader *reader, const spg_node *domain, mapping *map) {
    map->by_category = domain->count && spg_node_text(spg_reader_at(reader, domain, 0));
    if (map->by_category) {
        for (uint32_t i = 0; i < domain->count; i++) {
            spg_node spare;
            const spg_node *text = read_cell(spg_reader_at(reader, domain, i), &spare);
            if (!spg_node_text(text) && !spg_node_is(text, SPG_NODE_NUMBER)) {
                spg_reader_expected(reader, &domain->children[i], "a text");
            }
            spg_index_enter(reader, &map->categories, text, i + 1);
        }
        return;
    }
    map->domain = read_stops(reader, domain, SPG_PLAIN);
    map->domain_count = domain->count;
    bool valid = map->domain && domain->count >= 2 &&
                 (domain->count == 2 || domain->count == map->range_count);
    for (uint32_t i = 1; valid && i < domain->count; i++) {
        const double onwards =
            (map->domain[i] - map->domain[i - 1]) * (map->domain[1] - map->domain[0]);
        valid = onwards > 0 && isfinite(onwards);
    }
    if (!valid) {
        SPG_REFUSE(reader, domain,
                   "expected two numbers, or one for each of range, that rise or fall");
    }
}

static double map_number(const mapping *map, double number) {
    const double *domain = map->domain;
    uint32_t low = 0;
    for (uint32_t high = map->domain_count - 1; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *((number < domain[middle]) == (domain[0] < domain[1]) ? &high : &low) = middle;
    }
    const double width = domain[low + 1] - domain[low];
    const double along = width != 0 ? (number - domain[low]) / width : 0.5;
    const uint32_t last = map->range_count - 1;
    const double place =
        (low + (along > 0 ? SPG_MIN(along, 1) : 0)) * last / (map->domain_count - 1);
    const uint32_t stop = (uint32_t)place;
    const double from = map->range[stop];
    const double to = map->range[SPG_MIN(stop + 1, last)];
    if (map->property == SPG_COLOR) {
        return spg_color_mix((spg_color)from, (spg_color)to, place - stop);
    }
    return from + (to - from) * (place - stop);
}

static double map_cell(spg_reader *reader, mapping *map, const spg_node *cell) {
    if (!map->range) {
        return spg_scalar_read(reader, cell, map->property);
    }
    if (!map->by_category) {
        return map_number(map, spg_scalar_read(reader, cell, SPG_PLAIN));
    }
    const uint32_t next = map->domain ? map->categories.count + 1 : SPG_INDEX_FIND;
    const uint32_t category = spg_index_enter(reader, &map->categories, cell, next);
    if (!category) {
        spg_reader_expected(reader, cell, "one of domain");
    }
    return map->range[(category - 1) % map->range_count];
}

// Marks the item, and returns a value that the stage accepts in place of its empty cell.
static double stand_in(spg_reader *reader, spg_property property, uint32_t item) {
    spg_subject *subject = &reader->subject;
    const bool unseen = property <= SPG_SCALE && property != SPG_ROTATION && property != SPG_FRAME;
    if (!subject->empty) {
        subject->empty = spg_reader_take(reader, subject->count, 1);
    }
    if (subject->empty && item < subject->count) {
        subject->empty[item] =
            SPG_MAX(subject->empty[item], unseen ? SPG_EMPTY_UNSEEN : SPG_EMPTY_SEEN);
    }
    if (property <= SPG_Y) {
        return NAN;
    }
    return property == SPG_PLAIN; // a speed must be above 0
}

static void read_mapping(spg_reader *reader, const spg_column_fields *fields, const column *from,
                         mapping *map) {
    map->range_count = spg_node_length(fields->range);
    if (!map->range_count) {
        if (fields->range) {
            SPG_REFUSE(reader, fields->range, "needs values in range");
        }
        return;
    }
    map->range = read_stops(reader, fields->range, map->property);
    if (fields->domain) {
        read_domain(reader, fields->domain, map);
    } else {
        choose_domain(reader, from, map);
    }
}

void spg_column_read(spg_reader *reader, const spg_column_fields *fields, spg_property property,
                     spg_value *value) {
    const column from = find_column(reader, fields->head);
    mapping map = {.property = property};
    read_mapping(reader, fields, &from, &map);
    const uint32_t count =
        spg_subject_count(&reader->subject, from.length, spg_node_flag(fields->resample));
    double *numbers = spg_value_make_array(reader, count, value);
    uint32_t empty = 0;
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        spg_node spare;
        const uint32_t row = spg_resample(i, count, from.length);
        const spg_node *cell = cell_at(reader, &from, row, &spare);
        numbers[i] = cell ? map_cell(reader, &map, cell) : stand_in(reader, property, i);
        empty += !cell;
        if (reader->status == SPG_ERROR_INVALID) {
            spg_error_prefix(&reader->memory->error, "data row %u of \"%s\": ", row + 1, from.name);
            reader->culprit = from.source;
        }
    }
    if (empty && reader->host.warn && reader->status == SPG_OK) {
        spg_error warning;
        spg_error_set(&warning, "column \"%s\": %u of %u items are hidden because of empty cells",
                      from.name, empty, count);
        reader->host.warn(reader->host.user, warning.text);
    }
}

void spg_table_prepare_hiding(spg_reader *reader, spg_target target) {
    if (reader->subject.empty && target.items.layer.id.generation) {
        (void)SPG_CALL(reader, NULL,
                       spg_layer_reserve_positions(reader->stage, target.items.layer));
    }
}

void spg_table_hide(spg_reader *reader, spg_target target, spg_emptiness least) {
    const spg_subject *subject = &reader->subject;
    if (!subject->empty) {
        return;
    }
    spg_values nowhere = {0};
    nowhere.x = nowhere.y = spg_value_constant(NAN);
    for (uint32_t i = 0; reader->status == SPG_OK && i < subject->count; i++) {
        spg_items item = spg_items_at(target.items, i);
        if (subject->empty[i] < least ||
            (target.kind == SPG_TARGET_LAYER &&
             spg_layer_item(reader->stage, target.items.layer, i, &item) != SPG_OK)) {
            continue;
        }
        const spg_status status = spg_target_set(reader->stage, spg_target_items(item), &nowhere);
        spg_reader_note(reader, NULL, status == SPG_ERROR_STALE ? SPG_OK : status);
    }
}
