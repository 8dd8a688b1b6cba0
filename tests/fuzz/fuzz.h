// What the libFuzzer targets share. None touches a file.
#pragma once

#include "io/document.h"

#include <spangle/spangle.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Loads a scene, and if that works reads and draws it at a few times. Every atlas and table that it
// names is `content`, read as JSON or as CSV, and every image is the same small one. It aborts on a
// failure that has no message.
void fuzz_scene(const char *scene, size_t scene_size, const uint8_t *content, size_t content_size);
