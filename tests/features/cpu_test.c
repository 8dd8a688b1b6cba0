// Sessions on the CPU renderer.
#include "features/session.h"

static spg_cpu *cpu;

static spg_status open_cpu(void) {
    return spg_cpu_create(stage, &(spg_cpu_desc){.threads = 2}, &cpu);
}

static spg_status draw_on_cpu(spg_color *pixels) {
    return spg_cpu_render(cpu, &(spg_pixels){pixels, WIDTH, HEIGHT});
}

static spg_frame_stats cpu_stats(void) {
    return spg_cpu_stats(cpu);
}

static void close_cpu(void) {
    spg_cpu_destroy(cpu);
}

int main(void) {
    const renderer tested = {open_cpu, draw_on_cpu, cpu_stats, close_cpu};
    return run_session_tests(&tested, NULL, NULL);
}
