// A host with its own pixels, allocator and threads.
#include "host.h"

#include <pthread.h>
#include <string.h>

typedef uint8_t picture[HOST_SIDE][HOST_SIDE][4];

static void draws_over_bgra_rows_of_any_stride(void **state) {
    (void)state;
    enum {
        STRIDE = HOST_SIDE * 4 + 7
    };
    static uint8_t rows[HOST_SIDE][STRIDE];
    static const uint8_t under[] = {200, 100, 50, 255};
    for (int i = 0; i < HOST_SIDE * STRIDE; i++) {
        rows[i / STRIDE][i % STRIDE] = under[i % STRIDE % 4];
    }
    host_heap heap = {0};
    spg_stage *stage = host_create_stage(&heap);
    spg_cpu *cpu = NULL;
    assert_ok(spg_cpu_create(stage, NULL, &cpu));
    assert_ok(spg_cpu_render(
        cpu, &(spg_pixels){rows, HOST_SIDE, HOST_SIDE, STRIDE, .bgra = true, .over = true}));
    host_assert_pixel(&rows[15][64], 80, 117, 173, 255); // 0.6 of the square and 0.4 of the rest
    assert_memory_equal(&rows[15][160], under, 4);
    for (int y = 0; y < HOST_SIDE; y++) {
        assert_memory_equal(&rows[y][STRIDE - 7], rows[0], 7);
    }
    spg_cpu_destroy(cpu);
    spg_stage_destroy(stage);
}

typedef struct run {
    spg_cpu_desc desc;
    host_heap heap;
    size_t steady_calls;
    bool drawn;
    picture pixels;
} run;

static void *draw_frames(void *context) {
    run *mine = context;
    spg_stage *stage = host_create_stage(&mine->heap);
    spg_cpu *cpu = NULL;
    mine->drawn = stage && spg_cpu_create(stage, &mine->desc, &cpu) == SPG_OK;
    for (int frame = 0; mine->drawn && frame < 40; frame++) {
        const size_t calls = mine->heap.calls;
        mine->drawn =
            spg_stage_advance(stage, 70) == SPG_OK &&
            spg_cpu_render(cpu, &(spg_pixels){mine->pixels, HOST_SIDE, HOST_SIDE}) == SPG_OK;
        mine->steady_calls += frame >= 2 ? mine->heap.calls - calls : 0;
    }
    spg_cpu_destroy(cpu);
    spg_stage_destroy(stage);
    return NULL;
}

static void a_steady_frame_allocates_nothing_and_all_is_returned(void **state) {
    (void)state;
    static run only = {.desc.threads = 3};
    draw_frames(&only);
    assert_true(only.drawn);
    host_assert_pixel(only.pixels[15][15], 255, 128, 0, 153);
    assert_true(only.heap.calls > 0);
    assert_int_equal(only.steady_calls, 0);
    assert_int_equal(only.heap.bytes, 0);
}

static void run_backwards(void *user, void (*job)(void *, uint32_t), void *context,
                          uint32_t count) {
    *(uint32_t *)user += count;
    while (count > 0) {
        job(context, --count);
    }
}

static void stages_on_several_threads_and_a_hosts_pool_draw_alike(void **state) {
    (void)state;
    static uint32_t jobs;
    static run runs[] = {{.desc.threads = 1},
                         {.desc.threads = 2},
                         {.desc = {.threads = 4, .pool = {run_backwards, &jobs}}}};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, draw_frames, &runs[i]), 0);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        assert_true(runs[i].drawn);
        assert_memory_equal(runs[i].pixels, runs[0].pixels, sizeof(picture));
    }
    assert_true(jobs > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_over_bgra_rows_of_any_stride),
        cmocka_unit_test(a_steady_frame_allocates_nothing_and_all_is_returned),
        cmocka_unit_test(stages_on_several_threads_and_a_hosts_pool_draw_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
