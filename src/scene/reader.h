// The state of one call that reads a description.
//
// The first failure sticks: from then on readers return empty results, no call reaches the stage,
// and later failures are dropped. Only the node at fault is noted. Its place is found at the end by
// searching the tree, so a call that succeeds pays nothing for its messages.
#pragma once

#include "base/memory.h"
#include "scene/node.h"

typedef struct spg_table {
    const spg_node *root; // a list of rows or an object of columns; NULL if there is no table
    uint32_t row_count;
    bool is_kept; // it is the layer's own, and did not come with this call
    // These are worked out when they are first needed: see scene/keys.h and scene/kept.h.
    const struct spg_grouping *grouping;
    const uint32_t *rows;
} spg_table;

// The items whose values are being read.
typedef struct spg_subject {
    spg_image image;
    const char *name; // of a layer that is yet to be made
    uint32_t count;
    bool counted;      // otherwise the first array sets `count`
    bool positioned;   // x or y has been given
    bool named;        // the last value read held a frame's name
    spg_target target; // of kind SPG_TARGET_NONE for items that are yet to be made

    spg_table table;
    const spg_node *key; // the name of the layer's key column
    void **kept;         // the layer's blocks: see scene/kept.h
    const struct spg_member *members;
    struct spg_known_labels *labels;
    const struct spg_series *series;      // the last that was read
    const spg_node *given[SPG_SCALE + 1]; // for each property of items, the value last read for it
} spg_subject;

typedef struct spg_reader {
    spg_stage *stage;
    spg_memory *memory;
    spg_scene_host host;
    spg_status status;
    const spg_node *culprit;
    bool placed;  // the message begins with a place below the culprit
    bool waiting; // for a file

    const spg_node *layers, *images; // of the scene, if one is loading
    const spg_node *params, *overrides;
    struct spg_table_cache *tables;          // if a scene is loading
    const spg_node *effects;                 // of the scene
    const struct spg_effect_reading *effect; // the innermost that is being read
    const char *folder;  // that file names are relative to, as a name of a file in it; or NULL
    spg_image implied;   // the image last made for a file that a field named directly
    spg_drawing drawing; // for the image that is being read
    spg_subject subject;
    uint32_t let_count; // names in the `let` being read, and in those within it

    spg_node spare;         // the last element read from a typed array,
    const spg_node *origin; // and that array

    void *blocks; // scratch memory beyond `room`, each block linked to the one before
    size_t used;

    // These two are not cleared when a call begins.
    double room[512];
    spg_error dropped; // a warning, or a failure after the first
} spg_reader;

// Returns false for a NULL stage.
bool spg_reader_begin(spg_reader *reader, spg_stage *stage, const spg_scene_host *host);

// Frees the scratch memory, and puts the culprit's place under `root` before the message.
spg_status spg_reader_end(spg_reader *reader, const spg_node *root);

// If the culprit lies under `root`, puts its place before the message and returns true.
bool spg_reader_locate(spg_reader *reader, const spg_node *root);

// The same for the content of the file that `source` names, which is then the culprit.
void spg_reader_locate_in_file(spg_reader *reader, const spg_node *content, const char *path,
                               const spg_node *source);

// Notes a failure, and returns where to write its message.
spg_error *spg_reader_fail(spg_reader *reader, const spg_node *node, spg_status status);
#define SPG_REFUSE(reader, node, ...)                                                              \
    spg_error_set(spg_reader_fail(reader, node, SPG_ERROR_INVALID), __VA_ARGS__)

// Tells the host's user of something that stops nothing, unless reading has failed.
#define SPG_WARN(reader, ...)                                                                      \
    (spg_error_set(&(reader)->dropped, __VA_ARGS__), spg_reader_warn(reader))
void spg_reader_warn(spg_reader *reader);

// Refuses with "expected `what`, not" and the node's content.
void spg_reader_expected(spg_reader *reader, const spg_node *node, const char *what);

// Refuses a count above `limit`. Returns whether all is still well.
bool spg_reader_limit(spg_reader *reader, const spg_node *node, double count, uint32_t limit,
                      const char *things);

// Makes a call of the public interface unless reading has failed, and gives whether it succeeded.
#define SPG_CALL(reader, node, call)                                                               \
    ((reader)->status == SPG_OK && spg_reader_note(reader, node, call))
bool spg_reader_note(spg_reader *reader, const spg_node *node, spg_status status);

// Zeroed scratch memory; NULL once reading has failed.
void *spg_reader_take(spg_reader *reader, size_t count, size_t size);

// The same, but not zeroed, for a large array that is about to be filled.
void *spg_reader_take_unset(spg_reader *reader, size_t count, size_t size);

// Not zeroed either, and a block of the stage's memory, which the caller frees or hands on.
void *spg_reader_take_lasting(spg_reader *reader, size_t count, size_t size);

// Frees the scratch memory and forgets the subject.
void spg_reader_release(spg_reader *reader);

// What a `{ param }` stands for, or else the node itself.
const spg_node *spg_reader_resolve(spg_reader *reader, const spg_node *node);

// An element, resolved. One from a typed array lasts until the next call.
const spg_node *spg_reader_at(spg_reader *reader, const spg_node *list, uint32_t index);

// A file's name as the host gets it, which within an effect's file begins with that one's folder.
const char *spg_reader_path(spg_reader *reader, const char *name);

// The content of the file that a string names, or else the node itself. NULL if the host has yet to
// fetch it.
const spg_node *spg_reader_file(spg_reader *reader, const spg_node *node, spg_file_kind kind);

// Fails if a file is awaited. Returns whether all is still well.
bool spg_reader_has_files(spg_reader *reader);
