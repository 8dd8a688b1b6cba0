// URLs that hold their own content, as exporters embed an atlas's page.
#pragma once

#include "base/memory.h"

bool spg_is_data_url(const char *name);

// `*bytes` is from `memory`, and is to be freed even after a failure.
spg_status spg_data_url_read(spg_memory *memory, const char *url, char **bytes, size_t *size);
