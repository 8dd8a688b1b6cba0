// A track's `source`.
#pragma once

#include "scene/form.h"

void spg_source_read(spg_reader *reader, const spg_track_fields *fields, spg_track_source *source);
