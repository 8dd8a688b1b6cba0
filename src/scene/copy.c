#include "scene/copy.h"

#include <string.h>

// What lies deeper is no value, so it is copied as if it were empty.
enum {
    TABLE_DEPTH = 2, // its rows or columns, and their cells
    VALUE_DEPTH = 8,
};

// The tree is walked twice: with no `block` to measure it, and then to fill the block.
typedef struct copier {
    spg_reader *reader;
    char *block;
    uint64_t nodes_end, texts_end; // texts lie after all that needs aligning
    bool is_table;
} copier;

static const char *copy_text(copier *to, const char *text) {
    const size_t size = strlen(text) + 1;
    to->texts_end += size;
    return to->block ? memcpy(to->block + to->texts_end - size, text, size) : text;
}

static void *take(copier *to, uint64_t size) {
    void *room = to->block ? to->block + to->nodes_end : NULL;
    to->nodes_end += (size + 7) / 8 * 8;
    return room;
}

// A row mostly has the names of the row before, and then shares its strings.
static const char *copy_name(copier *to, const char *name, const spg_node *before, uint32_t index) {
    const bool same = before && before->type == SPG_NODE_OBJECT && index < before->count &&
                      strcmp(name, before->children[index].name) == 0;
    return same ? before->children[index].name : copy_text(to, name);
}

// `before` is the node before this one in a table, or its copy once there is one.
// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth`
static spg_node copy_node(copier *to, const spg_node *node, const spg_node *before, int depth) {
    static const uint8_t element_sizes[] = {8, 4, 4, 1};
    spg_node copy = *(to->is_table ? node : spg_reader_resolve(to->reader, node));
    if (copy.type == SPG_NODE_STRING) {
        copy.text = copy_text(to, copy.text);
    } else if (spg_node_is_typed_array(&copy)) {
        const size_t size = (size_t)copy.count * element_sizes[copy.type - SPG_NODE_DOUBLES];
        void *room = take(to, size);
        copy.data = room && size ? memcpy(room, copy.data, size) : room;
    }
    if (copy.type != SPG_NODE_LIST && copy.type != SPG_NODE_OBJECT) {
        return copy;
    }
    copy.count = depth ? copy.count : 0;
    spg_node *children = take(to, (uint64_t)copy.count * sizeof *children);
    const spg_node *siblings = children ? children : copy.children;
    for (uint32_t i = 0; i < copy.count; i++) {
        spg_node child = copy_node(to, &copy.children[i],
                                   i && to->is_table ? &siblings[i - 1] : NULL, depth - 1);
        child.name =
            copy.type == SPG_NODE_OBJECT ? copy_name(to, copy.children[i].name, before, i) : NULL;
        if (children) {
            children[i] = child;
        }
    }
    copy.children = children;
    return copy;
}

spg_node *spg_tree_copy(spg_reader *reader, const spg_node *tree, bool is_table) {
    const int depth = is_table ? TABLE_DEPTH : VALUE_DEPTH;
    copier measured = {reader, NULL, sizeof *tree, 0, is_table};
    if (reader->status != SPG_OK) {
        return NULL;
    }
    copy_node(&measured, tree, NULL, depth);
    const uint64_t size = SPG_MIN(measured.nodes_end + measured.texts_end, SIZE_MAX);
    spg_node *copy = spg_reader_take_lasting(reader, (size_t)size, 1);
    if (!copy) {
        return NULL;
    }
    copier filled = {reader, (char *)copy, sizeof *tree, measured.nodes_end, is_table};
    *copy = copy_node(&filled, tree, NULL, depth);
    copy->name = NULL;
    return copy;
}
