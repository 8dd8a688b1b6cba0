#include "scene/node.h"

#include "base/text.h"

#include <string.h>

bool spg_node_is(const spg_node *node, spg_node_type type) {
    return node && node->type == type;
}

bool spg_node_is_typed_array(const spg_node *node) {
    return node && node->type >= SPG_NODE_DOUBLES && node->type <= SPG_NODE_BYTES;
}

uint32_t spg_node_length(const spg_node *node) {
    return spg_node_is(node, SPG_NODE_LIST) || spg_node_is_typed_array(node) ? node->count : 0;
}

const spg_node *spg_node_at(const spg_node *list, uint32_t index, spg_node *spare) {
    switch (list->type) {
    case SPG_NODE_DOUBLES:
        spare->number = ((const double *)list->data)[index];
        break;
    case SPG_NODE_FLOATS:
        spare->number = ((const float *)list->data)[index];
        break;
    case SPG_NODE_UINT32S:
        spare->number = ((const uint32_t *)list->data)[index];
        break;
    case SPG_NODE_BYTES:
        spare->number = ((const uint8_t *)list->data)[index];
        break;
    default:
        return &list->children[index];
    }
    spare->type = SPG_NODE_NUMBER;
    return spare;
}

void spg_node_widen(const spg_node *array, double *numbers) {
    const bool are_floats = array->type == SPG_NODE_FLOATS;
    const float *floats = array->data;
    for (uint32_t i = 0, count = array->count; i < count; i++) {
        spg_node spare;
        numbers[i] = are_floats ? floats[i] : spg_node_at(array, i, &spare)->number;
    }
}

const spg_node *spg_node_member(const spg_node *object, const char *name) {
    for (uint32_t i = 0; spg_node_is(object, SPG_NODE_OBJECT) && i < object->count; i++) {
        const spg_node *member = &object->children[i];
        if (member->type != SPG_NODE_NULL && strcmp(member->name, name) == 0) {
            return member;
        }
    }
    return NULL;
}

bool spg_node_flag(const spg_node *node) {
    return spg_node_is(node, SPG_NODE_BOOLEAN) && node->count;
}

const char *spg_node_text(const spg_node *node) {
    return spg_node_is(node, SPG_NODE_STRING) ? node->text : NULL;
}

double spg_node_number(const spg_node *node, double otherwise) {
    return spg_node_is(node, SPG_NODE_NUMBER) ? node->number : otherwise;
}

uint32_t spg_node_whole(const spg_node *node, uint32_t otherwise) {
    const double number = spg_node_number(node, otherwise);
    return number >= 0 && number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

double spg_node_spelled(const spg_node *node, double otherwise) {
    const char *text = spg_node_text(node);
    double number = 0;
    if (text && spg_text_number(&text, &number) && spg_text_is_blank(text)) {
        return number;
    }
    return spg_node_number(node, otherwise);
}
