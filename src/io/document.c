#include "io/document.h"

#include <jansson.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define JSON_FLAGS (JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL)

static spg_status open_text(spg_memory *memory, const char **text, size_t *size) {
    if (*size >= 3 && memcmp(*text, BYTE_ORDER_MARK, 3) == 0) {
        *text += 3;
        *size -= 3;
    }
    if (memchr(*text, '\0', *size)) {
        return SPG_INVALID(&memory->error, "is not UTF-8 text; if it is text, save it as UTF-8");
    }
    return SPG_OK;
}

// NOLINTBEGIN(misc-no-recursion): Jansson limits the depth
static size_t count_nodes(json_t *json) {
    size_t count = 1;
    for (size_t i = 0; i < json_array_size(json); i++) {
        count += count_nodes(json_array_get(json, i));
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        count += count_nodes(json_object_iter_value(at));
    }
    return count;
}

// Takes room for the node's children from `*room`.
static void convert(json_t *json, spg_node *node, spg_node **room) {
    if (json_is_boolean(json)) {
        node->type = SPG_NODE_BOOLEAN;
        node->count = json_is_true(json);
    } else if (json_is_number(json)) {
        node->type = SPG_NODE_NUMBER;
        node->number = json_number_value(json);
    } else if (json_is_string(json)) {
        node->type = SPG_NODE_STRING;
        node->text = json_string_value(json);
    } else if (!json_is_null(json)) {
        spg_node *child = *room;
        node->type = json_is_array(json) ? SPG_NODE_LIST : SPG_NODE_OBJECT;
        node->count = (uint32_t)(json_array_size(json) + json_object_size(json));
        node->children = child;
        *room += node->count;
        for (size_t i = 0; i < json_array_size(json); i++) {
            convert(json_array_get(json, i), child++, room);
        }
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            child->name = json_object_iter_key(at);
            convert(json_object_iter_value(at), child++, room);
        }
    }
}
// NOLINTEND(misc-no-recursion)

spg_status spg_document_convert(spg_memory *memory, spg_document *document) {
    document->root = spg_memory_take(memory, count_nodes(document->json), sizeof(spg_node));
    if (!document->root) {
        return SPG_ERROR_MEMORY;
    }
    spg_node *room = document->root + 1;
    convert(document->json, document->root, &room);
    return SPG_OK;
}

spg_status spg_document_read_json(spg_memory *memory, const char *text, size_t size,
                                  spg_document *document) {
    const size_t flags = JSON_FLAGS | (document->unique_names ? JSON_REJECT_DUPLICATES : 0);
    json_error_t error;
    SPG_TRY(open_text(memory, &text, &size));
    document->json = json_loadb(text, size, flags, &error);
    if (!document->json) {
        return SPG_INVALID(&memory->error, "line %d, column %d: not valid JSON: %s", error.line,
                           error.column, error.text);
    }
    return spg_document_convert(memory, document);
}

spg_status spg_document_read_params(spg_memory *memory, const char *const *params, uint32_t count,
                                    spg_document *document) {
    document->json = json_object();
    for (uint32_t i = 0; i < count; i++) {
        const char *param = params && params[i] ? params[i] : "";
        const char *equals = strchr(param, '=');
        json_t *value = equals ? json_loads(equals + 1, JSON_FLAGS, NULL) : NULL;
        if (!equals || json_object_setn_new(document->json, param, equals - param,
                                            value ? value : json_string(equals + 1)) != 0) {
            return SPG_INVALID(&memory->error, "params: expected NAME=VALUE in UTF-8, not \"%s\"",
                               param);
        }
    }
    return spg_document_convert(memory, document);
}

void spg_document_free(spg_memory *memory, spg_document *document) {
    json_decref(document->json);
    spg_memory_free(memory, document->root);
    spg_memory_free(memory, document->cells);
    *document = (spg_document){0};
}
