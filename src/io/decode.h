// PNG, JPEG and WebP, each through its own library.
#pragma once

#include "base/memory.h"

#include <spangle/image.h>

// The pixels come from `memory`. On failure the page is empty.
spg_status spg_decode_image(spg_memory *memory, const uint8_t *bytes, size_t size, spg_page *page);
