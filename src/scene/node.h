// Reading a node that may be absent (NULL). None of these follows a `param` or fails.
#pragma once

#include <spangle/scene.h>

bool spg_node_is(const spg_node *node, spg_node_type type);
bool spg_node_is_typed_array(const spg_node *node);

// The elements of a list or a typed array; 0 for anything else.
uint32_t spg_node_length(const spg_node *node);

// An element, made in `spare` if the list is a typed array.
const spg_node *spg_node_at(const spg_node *list, uint32_t index, spg_node *spare);

// All elements of a typed array.
void spg_node_widen(const spg_node *array, double *numbers);

// NULL if it is missing or null, or `object` is none.
const spg_node *spg_node_member(const spg_node *object, const char *name);

bool spg_node_flag(const spg_node *node);
const char *spg_node_text(const spg_node *node);
double spg_node_number(const spg_node *node, double otherwise);

// A number outside 0 to UINT32_MAX gives UINT32_MAX, which is past every limit.
uint32_t spg_node_whole(const spg_node *node, uint32_t otherwise);

// A number, or a string that spells one, as exporters write some.
double spg_node_spelled(const spg_node *node, double otherwise);
