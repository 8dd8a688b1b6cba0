// Sorting an object's members into the fields of its form, as fields.h lists them.
#pragma once

#include "scene/fields.h"
#include "scene/reader.h"

#define SPG_FORM_CONSTANT(constant, name, fields) SPG_FORM_##constant,
typedef enum spg_form {
    SPG_FORMS(SPG_FORM_CONSTANT) SPG_FORM_COUNT
} spg_form;

// spg_track_fields and so on: each field's node, or NULL if it is absent or null.
#define SPG_FORM_MEMBER(member, ...) const spg_node *member;
#define SPG_FORM_STRUCT(constant, name, fields)                                                    \
    typedef union spg_##name##_fields {                                                            \
        struct {                                                                                   \
            fields(SPG_FORM_MEMBER)                                                                \
        };                                                                                         \
        const spg_node *all[sizeof(struct {fields(SPG_FORM_MEMBER)}) / sizeof(spg_node *)];        \
    } spg_##name##_fields;
SPG_FORMS(SPG_FORM_STRUCT)

// A bit for each field of a form. SPG_TARGET_PART(SPG_CAMERA_FIELDS) is those of the camera.
typedef uint64_t spg_field_set;
#define SPG_EVERY_FIELD UINT64_MAX
#define SPG_TARGET_BIT(member, ...)                                                                \
    | (spg_field_set)1 << offsetof(spg_target_fields, member) /                                    \
                              sizeof(spg_node *) // NOLINT(*-macro-parentheses)
#define SPG_TARGET_PART(fields) (0 fields(SPG_TARGET_BIT))

// Fills `found`, resolving params. It refuses members that are unknown, not `allowed` or of the
// wrong type, and leaves them out. `object` may be NULL. Returns whether all is still well.
bool spg_form_read_part(spg_reader *reader, const spg_node *object, spg_form form,
                        spg_field_set allowed, const spg_node **found);
bool spg_form_read(spg_reader *reader, const spg_node *object, spg_form form,
                   const spg_node **found);

// The index of the allowed field that a member names; -1 after refusing it.
int spg_form_find(spg_reader *reader, const spg_node *member, spg_form form, spg_field_set allowed);

// The form of an object that is a value; SPG_FORM_COUNT after refusing it.
spg_form spg_form_of_value(spg_reader *reader, const spg_node *object);

// Reads a list of exactly `count` finite numbers. The four of a rectangle may be dates.
void spg_form_numbers(spg_reader *reader, const spg_node *list, uint32_t count, double *numbers);

// Refuses `second` if both are given.
void spg_form_either(spg_reader *reader, const spg_node *first, const spg_node *second,
                     const char *first_name);
