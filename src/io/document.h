// JSON and CSV text as trees.
#pragma once

#include "base/memory.h"

#include <spangle/scene.h>

typedef struct spg_document {
    bool unique_names; // refuse a repeated name: a slip in a scene, but exporters do write them
    spg_node *root;
    struct json_t *json; // one of these two holds the tree's strings
    char *cells;
    spg_error warning; // about a table; empty if there is none
} spg_document;

// Free the document even after a failure. JSON is UTF-8, with or without a byte-order mark.
spg_status spg_document_read_json(spg_memory *memory, const char *text, size_t size,
                                  spg_document *document);

// A table in CSV, JSON or NDJSON, as its file's name or else its first letters say. It may also be
// UTF-16 with a byte-order mark, or Windows-1252.
spg_status spg_document_read_table(spg_memory *memory, const char *name, const char *bytes,
                                   size_t size, spg_document *document);

// Starling's XML, as scene/atlas.c takes it.
spg_status spg_document_read_xml_atlas(spg_memory *memory, const char *text, size_t size,
                                       spg_document *document);

// Makes the tree of `json`.
spg_status spg_document_convert(spg_memory *memory, spg_document *document);

// An object of params, each given as "NAME=VALUE".
spg_status spg_document_read_params(spg_memory *memory, const char *const *params, uint32_t count,
                                    spg_document *document);

void spg_document_free(spg_memory *memory, spg_document *document);
