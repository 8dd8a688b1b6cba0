#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char scene[] = "{\"layers\": [{\"image\": \"a.json\", \"x\": 9, \"y\": 9,"
                                "\"tracks\": [{\"animation\": \"all\", \"loop\": true}]}]}";
    fuzz_scene(scene, sizeof scene - 1, data, size);
    return 0;
}
