#include "fuzz.h"

#include "support/valid.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 32,
    LARGEST_BLOCK = 1 << 20 // a scene that asks for millions of items tests the failure instead
};

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return new_size > LARGEST_BLOCK ? NULL : realloc(block, new_size);
}

static spg_status read_file(void *user, spg_file_kind kind, const char *path, spg_file *file) {
    static uint8_t bytes[SIDE * SIDE * 4];
    static const spg_node members[] = {{"width", SPG_NODE_NUMBER, .number = SIDE},
                                       {"height", SPG_NODE_NUMBER, .number = SIDE},
                                       {"data", SPG_NODE_BYTES, sizeof bytes, .data = bytes}};
    static const spg_node pixels = {NULL, SPG_NODE_OBJECT, 3, .children = members};
    memset(bytes, 200, sizeof bytes);
    file->content = kind == SPG_FILE_IMAGE || kind == SPG_FILE_TEXT ? &pixels : user;
    // A name that begins with a question mark stands for a missing file.
    return file->content && *path != '?' ? SPG_OK : SPG_ERROR_IO;
}

static void exercise(spg_stage *stage) {
    static const double times[] = {0, 130, 2.6e9};
    static uint32_t picture[SIDE * SIDE];
    spg_cpu *cpu = NULL;
    spg_cpu_create(stage, &(spg_cpu_desc){.threads = 1}, &cpu);
    for (size_t i = 0; cpu && i < SPG_COUNT_OF(times); i++) {
        spg_item_state items[4];
        spg_items picked;
        spg_stage_seek(stage, times[i]);
        require_valid(stage);
        spg_items_get(stage, spg_target_layer(spg_layer_at(stage, 0)), 0, items, 4, NULL);
        spg_stage_pick(stage, (spg_point){1, 1}, &picked);
        spg_cpu_render(cpu, &(spg_pixels){picture, SIDE, SIDE});
    }
    spg_cpu_destroy(cpu);
}

void fuzz_scene(const char *scene, size_t scene_size, const uint8_t *content, size_t content_size) {
    spg_memory memory = {0};
    spg_document description = {0};
    spg_document file = {0};
    spg_stage *stage = NULL;
    if (content) {
        spg_document_read_table(&memory, "", (const char *)content, content_size, &file);
    }
    if (spg_document_read_json(&memory, scene, scene_size, &description) == SPG_OK &&
        spg_stage_create(&(spg_stage_desc){.allocator = {resize}}, &stage) == SPG_OK) {
        const spg_scene_host host = {.read = read_file, .user = file.root};
        if (spg_scene_load(stage, &host, description.root, NULL) == SPG_OK) {
            exercise(stage);
        } else if (!*spg_stage_error(stage)) {
            abort();
        }
    }
    spg_stage_destroy(stage);
    spg_document_free(&memory, &description);
    spg_document_free(&memory, &file);
}
