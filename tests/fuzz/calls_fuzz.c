// Sequences of calls on a stage, with absurd numbers, forged handles and calls from listeners.
#include "core/calls.h"
#include "fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint32_t pixels[61 * 37];
    caller c = {NULL, data, size, true};
    spg_cpu *cpu = NULL;
    if (spg_stage_create(&(spg_stage_desc){200, 100}, &c.stage) != SPG_OK ||
        spg_cpu_create(c.stage, &(spg_cpu_desc){1}, &cpu) != SPG_OK) {
        abort();
    }
    for (int step = 1; c.left; step++) {
        if (!call_works_or_says_why(&c) || !(spg_stage_idle_time(c.stage) >= 0) ||
            ((step % 16 == 0 || !c.left) &&
             spg_cpu_render(cpu, &(spg_pixels){pixels, 61, 37}) != SPG_OK)) {
            abort();
        }
    }
    spg_cpu_destroy(cpu);
    spg_stage_destroy(c.stage);
    return 0;
}
