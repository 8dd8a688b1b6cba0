#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t table[] = "a,b\n1,x\n,y\n";
    fuzz_scene((const char *)data, size, table, sizeof table - 1);
    return 0;
}
