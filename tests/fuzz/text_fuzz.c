// Strings with a grammar of their own: colours, dates, cells, eases, and a background's size and
// position.
#include "fuzz.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const places[][2] = {
        {"{\"background\": \"", "\"}"},
        {"{\"background\": {\"image\": \"a.png\", \"fit\": \"", "\"}}"},
        {"{\"background\": {\"image\": \"a.png\", \"position\": \"", "\"}}"},
        {"{\"layers\": [{\"x\": {\"column\": \"d\"}, \"data\": {\"d\": [\"", "\"]}}]}"},
        {"{\"layers\": [{\"x\": {\"column\": \"d\", \"scale\": \"category\"}, \"data\": {\"d\": "
         "[\"",
         "\"]}}]}"},
        {"{\"layers\": [{\"view\": [0, 0, 1, \"", "\"]}]}"},
        {"{\"layers\": [{\"tracks\": [{\"to\": {\"x\": 9}, \"ease\": \"", "\"}]}]}"},
    };
    for (size_t i = 0; size < 400 && i < SPG_COUNT_OF(places); i++) {
        char scene[512];
        const int length = snprintf(scene, sizeof scene, "%s%.*s%s", places[i][0], (int)size,
                                    (const char *)data, places[i][1]);
        fuzz_scene(scene, length, NULL, 0);
    }
    return 0;
}
