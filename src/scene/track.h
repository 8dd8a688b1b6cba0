// Tracks, for the reader's subject.
#pragma once

#include "scene/form.h"

// `desc` holds the composition and the default start, and is otherwise zeroed. Only a composition's
// child may name a target.
void spg_track_read(spg_reader *reader, const spg_node *node, spg_target_kind kind, bool child,
                    spg_track_desc *desc);

// Creates the track that was read from `node`, and tells the host of it.
void spg_track_make(spg_reader *reader, const spg_node *node, const spg_track_desc *desc,
                    spg_target target);

// The descriptors of a `tracks` field, which start at the stage's present time.
spg_track_desc *spg_tracks_read(spg_reader *reader, const spg_node *list, spg_target_kind kind);
void spg_tracks_create(spg_reader *reader, const spg_node *list, const spg_track_desc *descs,
                       spg_target target);

// Reads a time that may be a label of the composition. Leaves `value` alone if it is absent.
void spg_time_read(spg_reader *reader, const spg_node *node, spg_composition composition,
                   spg_value *value);

// The node may be absent.
spg_ease spg_ease_read(spg_reader *reader, const spg_node *node);

// The cycles of a `loop` field.
double spg_loop_read(const spg_node *node);

// Makes the target the reader's subject.
void spg_subject_open(spg_reader *reader, spg_target target);
