// JSON and CSV text as trees.
#pragma once

#include "base/memory.h"

#include <spangle/scene.h>

typedef struct spg_document {
    bool unique_names; // refuse a repeated name: a slip in a scene, but exporters do write them
    spg_node *root;
    struct json_t *json; // one of these two holds the tree's strings
    char *cells;
} spg_document;

// Each takes UTF-8, with or without a byte-order mark. Free the document even after a failure.
spg_status spg_document_read_json(spg_memory *memory, const char *text, size_t size,
                                  spg_document *document);
spg_status spg_document_read_csv(spg_memory *memory, const char *text, size_t size,
                                 spg_document *document);

// An object of params, each given as "NAME=VALUE".
spg_status spg_document_read_params(spg_memory *memory, const char *const *params, uint32_t count,
                                    spg_document *document);

void spg_document_free(spg_memory *memory, spg_document *document);
