// Values, in each of their forms, for the reader's subject.
#pragma once

#include "scene/form.h"

// Stands for the property of a value that is none: timing, a launch, a variable.
#define SPG_PLAIN SPG_PROPERTY_COUNT

// A number as it is, a colour as an spg_color, or a frame's name as its index.
double spg_scalar_read(spg_reader *reader, const spg_node *node, spg_property property);

// Leaves `value`, which must be zeroed, unset if the node is absent. Arrays in it last until the
// reader's scratch memory is released.
void spg_value_read(spg_reader *reader, const spg_node *node, spg_property property,
                    spg_value *value);

// Makes `value` an array, and returns its `count` numbers to be filled; NULL on failure.
double *spg_value_make_array(spg_reader *reader, uint32_t count, spg_value *value);

// Leaves an array with `count` of its elements, from `first`.
void spg_value_narrow(spg_value *value, uint32_t first, uint32_t count);

// The index of a frame, by number or name.
uint32_t spg_frame_read(spg_reader *reader, const spg_node *node, spg_image image);

// How many items `length` elements will serve: as many, unless they are resampled.
uint32_t spg_subject_count(spg_subject *subject, uint32_t length, bool resample);

// Makes a `count` field, if it is given, the subject's count.
void spg_count_read(spg_reader *reader, const spg_node *node, uint32_t limit, const char *things);

// Which of `length` elements an item takes when they are spread over `count` items.
static inline uint32_t spg_resample(uint32_t item, uint32_t count, uint32_t length) {
    return count == length ? item : (uint32_t)((2 * (uint64_t)item + 1) * length / count / 2);
}
