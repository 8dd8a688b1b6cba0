#include "scene/reader.h"

#include "scene/names.h"
#include "stage/services.h"

#include <string.h>

enum {
    BLOCK_HEADER = 16,
    DEEPEST_PLACE = 2 * SPG_MAX_NESTING + 16
};

bool spg_reader_begin(spg_reader *reader, spg_stage *stage, const spg_scene_host *host) {
    memset(reader, 0, offsetof(spg_reader, room));
    if (!stage) {
        return false;
    }
    reader->stage = stage;
    reader->memory = spg_stage_memory(stage);
    if (host) {
        reader->host = *host;
        reader->params = reader->overrides = host->params;
    }
    return true;
}

// Puts one step of a place in front of the message: a member's name, or else an index.
static void prefix_step(spg_reader *reader, const char *name, uint32_t index) {
    spg_error *error = &reader->memory->error;
    const char *joint = error->text[0] == '[' ? "" : ".";
    spg_error_prefix(error, "%s", reader->placed ? joint : ": ");
    if (name) {
        spg_error_prefix(error, "%.*s", 100, name);
    } else {
        spg_error_prefix(error, "[%u]", index);
    }
    reader->placed = true;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth`
static bool locate(spg_reader *reader, const spg_node *node, int depth) {
    const bool object = spg_node_is(node, SPG_NODE_OBJECT);
    const bool parent = depth < DEEPEST_PLACE && (object || spg_node_is(node, SPG_NODE_LIST));
    for (uint32_t i = 0; parent && node != reader->culprit && i < node->count; i++) {
        if (locate(reader, &node->children[i], depth + 1)) {
            prefix_step(reader, object ? node->children[i].name : NULL, i);
            return true;
        }
    }
    return node && node == reader->culprit;
}

bool spg_reader_locate(spg_reader *reader, const spg_node *root) {
    return reader->culprit && locate(reader, root, 0);
}

void spg_reader_locate_in_file(spg_reader *reader, const spg_node *content, const char *path,
                               const spg_node *source) {
    if (spg_reader_locate(reader, content)) {
        spg_error_prefix(&reader->memory->error, "\"%.*s\": ", 200, path);
        reader->culprit = source;
        reader->placed = false;
    }
}

spg_status spg_reader_end(spg_reader *reader, const spg_node *root) {
    spg_reader_release(reader);
    if (reader->status == SPG_OK) {
        return SPG_OK;
    }
    if (reader->implied.id.generation) {
        const spg_error message = reader->memory->error;
        spg_image_remove(reader->stage, reader->implied);
        reader->memory->error = message;
    }
    if (!spg_reader_locate(reader, root) && spg_reader_locate(reader, reader->overrides)) {
        prefix_step(reader, "params", 0);
    }
    return reader->status;
}

spg_error *spg_reader_fail(spg_reader *reader, const spg_node *node, spg_status status) {
    if (reader->status != SPG_OK) {
        return &reader->dropped;
    }
    reader->status = status;
    reader->culprit = node == &reader->spare ? reader->origin : node;
    return &reader->memory->error;
}

void spg_reader_warn(spg_reader *reader) {
    if (reader->status == SPG_OK && reader->host.warn) {
        reader->host.warn(reader->host.user, reader->dropped.text);
    }
}

void spg_reader_expected(spg_reader *reader, const spg_node *node, const char *what) {
    spg_error *error = spg_reader_fail(reader, node, SPG_ERROR_INVALID);
    switch (node ? node->type : SPG_NODE_NULL) {
    case SPG_NODE_NULL:
        spg_error_set(error, "null");
        break;
    case SPG_NODE_BOOLEAN:
        spg_error_set(error, "%s", node->count ? "true" : "false");
        break;
    case SPG_NODE_NUMBER:
        spg_error_set(error, "%.10g", node->number);
        break;
    case SPG_NODE_STRING:
        spg_error_set(error, "\"%.*s\"", 100, node->text);
        break;
    case SPG_NODE_OBJECT:
        spg_error_set(error, "an object");
        break;
    case SPG_NODE_FUNCTION:
        spg_error_set(error, "a function");
        break;
    case SPG_NODE_TARGET:
        spg_error_set(error, "a part of a stage");
        break;
    default:
        spg_error_set(error, "a list of %u", node->count);
    }
    spg_error_prefix(error, "expected %s, not ", what);
}

bool spg_reader_limit(spg_reader *reader, const spg_node *node, double count, uint32_t limit,
                      const char *things) {
    if (count > limit) {
        spg_error_set(spg_reader_fail(reader, node, SPG_ERROR_LIMIT),
                      "%.10g %s are past the limit of %u", count, things, limit);
    }
    return reader->status == SPG_OK;
}

bool spg_reader_note(spg_reader *reader, const spg_node *node, spg_status status) {
    if (status != SPG_OK) {
        // The stage's messages may begin with a place of their own, as in "keys.x[2]: ...".
        const char *space = strchr(spg_reader_fail(reader, node, status)->text, ' ');
        reader->placed = space && space > reader->memory->error.text &&
                         (space[-1] == ':' || strncmp(space - 1, ", column ", 9) == 0);
    }
    return status == SPG_OK;
}

void *spg_reader_take(spg_reader *reader, size_t count, size_t size) {
    void *room = spg_reader_take_unset(reader, count, size);
    return room ? memset(room, 0, count * size) : NULL;
}

void *spg_reader_take_unset(spg_reader *reader, size_t count, size_t size) {
    const uint64_t words = ((uint64_t)count * size + sizeof(double) - 1) / sizeof(double);
    if (reader->status != SPG_OK) {
        return NULL;
    }
    if (words <= SPG_COUNT_OF(reader->room) - reader->used) {
        reader->used += words;
        return reader->room + reader->used - words;
    }
    void **block = (void **)spg_reader_take_lasting(
        reader, SPG_MIN(words + BLOCK_HEADER / sizeof(double), SIZE_MAX), sizeof(double));
    if (!block) {
        return NULL;
    }
    *block = reader->blocks;
    reader->blocks = (void *)block;
    return (char *)block + BLOCK_HEADER;
}

void *spg_reader_take_lasting(spg_reader *reader, size_t count, size_t size) {
    void *block =
        reader->status == SPG_OK ? spg_memory_resize(reader->memory, NULL, count, size) : NULL;
    reader->status = block || reader->status != SPG_OK ? reader->status : SPG_ERROR_MEMORY;
    return block;
}

void spg_reader_release(spg_reader *reader) {
    while (reader->blocks) {
        void *block = reader->blocks;
        reader->blocks = *(void **)block;
        spg_memory_free(reader->memory, block);
    }
    reader->used = 0;
    reader->subject = (spg_subject){0};
}

const spg_node *spg_reader_resolve(spg_reader *reader, const spg_node *node) {
    if (!spg_node_is(node, SPG_NODE_OBJECT) || node->count != 1 ||
        node->children->type != SPG_NODE_STRING || strcmp(node->children->name, "param") != 0) {
        return node;
    }
    const char *name = node->children->text;
    const spg_node *declared = spg_names_find(reader, node, "param", reader->params, name);
    const spg_node *given = spg_node_member(reader->overrides, name);
    if (given) {
        return given;
    }
    return declared ? declared : node;
}

const spg_node *spg_reader_at(spg_reader *reader, const spg_node *list, uint32_t index) {
    reader->origin = list;
    return spg_reader_resolve(reader, spg_node_at(list, index, &reader->spare));
}

const char *spg_reader_path(spg_reader *reader, const char *name) {
    size_t length = 0;
    for (size_t i = 0; reader->folder && reader->folder[i] && reader->folder[i] != '?'; i++) {
        length = reader->folder[i] == '/' ? i + 1 : length;
    }
    const size_t size = strlen(name) + 1;
    char *path = length && *name != '/' && !strchr(name, ':')
                     ? spg_reader_take(reader, length + size, 1)
                     : NULL;
    if (!path) {
        return name;
    }
    memcpy(path, reader->folder, length);
    memcpy(path + length, name, size);
    return path;
}

const spg_node *spg_reader_file(spg_reader *reader, const spg_node *node, spg_file_kind kind) {
    const char *path = spg_node_text(node);
    if (!path || reader->status != SPG_OK) {
        return path ? NULL : node;
    }
    spg_file file = {.drawing = reader->drawing};
    path = kind == SPG_FILE_TEXT ? path : spg_reader_path(reader, path);
    const spg_status status =
        reader->host.read ? reader->host.read(reader->host.user, kind, path, &file) : SPG_ERROR_IO;
    if (status != SPG_OK) {
        spg_error_set(spg_reader_fail(reader, node, status), "\"%.*s\": %s", 200, path,
                      file.error ? file.error : spg_status_text(status));
        return NULL;
    }
    reader->waiting |= !file.content;
    return file.content;
}

bool spg_reader_has_files(spg_reader *reader) {
    if (reader->waiting) {
        spg_error_set(spg_reader_fail(reader, NULL, SPG_ERROR_IO), "a file is not loaded yet");
    }
    return reader->status == SPG_OK;
}
