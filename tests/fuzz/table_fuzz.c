#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char scene[] =
        "{\"layers\": [{\"data\": \"t\", \"view\": \"data\", \"x\": {\"column\": \"x\"},"
        "\"y\": {\"column\": \"y\", \"range\": [0, 9, 1]},"
        "\"color\": {\"column\": \"kind\", \"range\": [\"red\", \"blue\"]}}]}";
    fuzz_scene(scene, sizeof scene - 1, data, size);
    return 0;
}
