// Values from an image's opaque pixels.
#pragma once

#include "scene/form.h"

void spg_sample_read(spg_reader *reader, const spg_sample_fields *fields, spg_property property,
                     spg_value *value);
