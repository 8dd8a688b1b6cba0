// A table's file as a tree. web/src/csv.ts and web/src/files.ts take the same steps in a browser.
#include "base/text.h"
#include "io/csv.h"
#include "io/document.h"
#include "io/system.h"

#include <csv.h>
#include <jansson.h>
#include <string.h>

// `text` has room for three times the bytes.
static spg_status decode(spg_error *error, const char *bytes, size_t *size, char *text) {
    const bool little = *size >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0;
    const bool big = *size >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0;
    const bool decoded =
        little || big
            ? spg_system_transcode(little ? SPG_UTF_16_LITTLE : SPG_UTF_16_BIG, bytes, size, text)
            : spg_system_transcode(SPG_UTF_8, bytes, size, text) ||
                  spg_system_transcode(SPG_WINDOWS_1252, bytes, size, text);
    return decoded && !memchr(text, '\0', *size)
               ? SPG_OK
               : SPG_INVALID(error, "is not UTF-8 text; if it is text, save it as UTF-8");
}

typedef struct splitting {
    char *end; // of the cells so far
    bool after_return;
    size_t rows;
} splitting;

static void add_cell(void *text, size_t size, void *user) {
    splitting *split = user;
    if (size) {
        memcpy(split->end, text, size);
    }
    split->end[size] = '\0';
    split->end += size + 1;
    split->after_return = false;
}

static void end_row(int letter, void *user) {
    splitting *split = user;
    if (letter != '\n' || !split->after_return) {
        *split->end++ = SPG_CSV_ROW_END;
        split->rows++;
    }
    split->after_return = letter == '\r';
}

static spg_status split_cells(spg_error *error, struct csv_parser *parser, const char *text,
                              size_t size, splitting *split) {
    const unsigned char strict = CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI;
    for (size_t at = 0; at < size; at++) {
        csv_set_opts(parser, strict);
        at += csv_parse(parser, text + at, size - at, add_cell, end_row, split);
        if (at < size && csv_error(parser) != CSV_EPARSE) {
            return SPG_FAIL(error, SPG_ERROR_MEMORY, "out of memory");
        }
        if (strncmp(text + at, "\u00a0", 2) == 0) { // a no-break space after a closing quote
            at++;
            continue;
        }
        if (at < size && parser->quoted) {
            return SPG_INVALID(error, "row %zu has text after a closing quote", split->rows + 1);
        }
        // Within a cell that has no quotes around it, as in 5" disc, a quote is only a letter.
        csv_set_opts(parser, CSV_REPALL_NL);
        csv_parse(parser, text + at, at < size, add_cell, end_row, split);
    }
    csv_set_opts(parser, strict);
    return csv_fini(parser, add_cell, end_row, split) == 0
               ? SPG_OK
               : SPG_INVALID(error, "row %zu has a quote that is never closed", split->rows + 1);
}

static spg_status read_csv(spg_memory *memory, const char *text, size_t size,
                           spg_document *document) {
    // At worst every byte ends both a cell and a row.
    document->cells = spg_memory_resize(memory, NULL, size + 2, 2);
    if (!document->cells) {
        return SPG_ERROR_MEMORY;
    }
    const char separator = spg_csv_separator(text, size);
    splitting split = {.end = document->cells};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, size / 16 + 128); // it grows a long cell by this much at a time
    spg_status status = split_cells(&memory->error, &parser, text, size, &split);
    csv_free(&parser);
    SPG_TRY(status);
    spg_csv_table table;
    status = spg_csv_read(memory, document->cells, split.end - document->cells, separator, &table);
    document->root = table.root;
    document->warning = table.warning;
    return status;
}

static spg_status read_lines(spg_memory *memory, const char *text, spg_document *document) {
    document->json = json_array();
    for (uint32_t line = 1; *text; line++) {
        const size_t length = strcspn(text, "\n");
        json_error_t error;
        if (strspn(text, " \t\r") < length &&
            json_array_append_new(document->json,
                                  json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &error)) != 0) {
            return SPG_INVALID(&memory->error, "line %u: not valid JSON: %s", line, error.text);
        }
        text += length + (text[length] != '\0');
    }
    return spg_document_convert(memory, document);
}

static bool has_ending(const char *name, const char *wanted) {
    const char *ending = strrchr(name, '.');
    return ending && spg_text_skip(&ending, wanted) && !*ending;
}

// In JSON, one object never follows another on the next line with no comma between them.
static bool has_object_lines(const char *text) {
    const char *next = strchr(text, '\n');
    const char *last = next;
    while (last && last > text && strchr(" \t\r\n", *last)) {
        last--;
    }
    return *text == '{' && last && *last == '}' && spg_text_skip(&next, "{");
}

static spg_status read_text(spg_memory *memory, const char *name, const char *text, size_t size,
                            spg_document *document) {
    const char *start = text;
    spg_text_skip(&start, "");
    if (has_ending(name, ".ndjson") || has_ending(name, ".jsonl") || has_object_lines(start)) {
        return read_lines(memory, text, document);
    }
    spg_text_skip(&start, "[");
    return has_ending(name, ".json") || spg_text_skip(&start, "{")
               ? spg_document_read_json(memory, text, size, document)
               : read_csv(memory, text, size, document);
}

spg_status spg_document_read_table(spg_memory *memory, const char *name, const char *bytes,
                                   size_t size, spg_document *document) {
    char *text = spg_memory_resize(memory, NULL, size + 1, 3);
    spg_status status = text ? decode(&memory->error, bytes, &size, text) : SPG_ERROR_MEMORY;
    if (status == SPG_OK) {
        text[size] = '\0';
        const size_t mark = strncmp(text, "\ufeff", 3) == 0 ? 3 : 0;
        status = read_text(memory, name, text + mark, size - mark, document);
    }
    spg_memory_free(memory, text);
    return status;
}
