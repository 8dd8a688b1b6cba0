// Memory stays flat under churn, and running out of it changes nothing.
#include "core/picture.h"

static uint64_t fold(uint64_t hash, double number) {
    return hash * 1099511628211U +
           (isfinite(number) ? (uint64_t)llround(fmod(number, 1e9) * 4096) : 1);
}

// Of all that can be read from the stage.
static uint64_t fingerprint(const caller *c) {
    static spg_item_state states[4096];
    const spg_stage_info info = spg_stage_describe(stage);
    uint64_t hash = fold(fold(fold(info.layer_count, info.width), info.time), info.duration);
    hash = fold(fold(hash, c->floats[0] + c->floats[1]), c->doubles[0] + c->doubles[1]);
    for (uint32_t layer = 0; layer < info.layer_count; layer++) {
        uint32_t count = 0;
        assert_ok(spg_items_get(stage, spg_target_layer(spg_layer_at(stage, layer)), 0, states,
                                COUNT_OF(states), &count));
        for (const spg_item_state *item = states; item < states + count; item++) {
            hash = fold(fold(fold(hash + item->number, item->x), item->y), item->size);
            hash = fold(hash + item->color + item->frame + item->visible,
                        item->scale_x + item->scale_y + item->rotation + item->alpha);
        }
    }
    spg_items order[64];
    uint32_t count = 0;
    assert_ok(spg_stage_pick_rect(stage, (spg_rect){0, 0, WIDTH, HEIGHT}, order, 64, &count));
    for (uint32_t i = 0; i < count && i < 64; i++) {
        hash = fold(hash, (double)order[i].first);
    }
    return hash + count;
}

TEST(each_allocation_of_an_edit_may_fail) {
    long failures = 0;
    for (int round = 0; round < 6; round++) {
        reopen_stage();
        for (caller c = open_caller(false); c.left;) {
            const caller before = c;
            const uint64_t wanted = fingerprint(&c);
            for (long fatal = 1;; fatal++, failures++) {
                heap.countdown = fatal;
                const spg_status status = make_call(&c);
                heap.countdown = 0;
                if (status != SPG_OK) {
                    assert_int_equal(fingerprint(&c), wanted);
                }
                if (status != SPG_ERROR_MEMORY) {
                    break;
                }
                assert_status(status, SPG_ERROR_MEMORY, "out of memory");
                c = before;
            }
        }
    }
    assert_true(failures > 500);
}

TEST(each_allocation_of_a_stage_may_fail) {
    spg_stage *draft = NULL;
    const size_t bytes = heap.bytes;
    long fatal = 1;
    for (heap.countdown = fatal; spg_stage_draft(stage, NULL, &draft) != SPG_OK;) {
        assert_null(draft);
        assert_int_equal(heap.bytes, bytes);
        heap.countdown = ++fatal;
    }
    spg_stage_destroy(draft);
    assert_true(fatal > 5);
}

TEST(each_allocation_of_a_render_may_fail) {
    static spg_color wanted[AREA];
    static spg_color got[AREA];
    build_sample(SAMPLE_SPRITES);
    paint_with(NULL, &(spg_pixels){wanted, WIDTH, HEIGHT});
    long fatal = 1;
    for (; heap.countdown <= 0; fatal++) {
        heap.countdown = fatal;
        spg_cpu *cpu = NULL;
        spg_status status = spg_cpu_create(stage, &(spg_cpu_desc){2}, &cpu);
        status = cpu ? spg_cpu_render(cpu, &(spg_pixels){got, WIDTH, HEIGHT}) : status;
        assert_int_equal(status, heap.countdown > 0 ? SPG_OK : SPG_ERROR_MEMORY);
        if (cpu) {
            spoil(got, AREA);
            assert_ok(spg_cpu_render(cpu, &(spg_pixels){got, WIDTH, HEIGHT}));
            assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
        }
        spg_cpu_destroy(cpu);
    }
    assert_true(fatal > 5);
}

// Memory may settle during the first fifth of the frames, and then grows no more.
static void assert_flat(void (*frame)(spg_target layer, int index), spg_target layer, int count) {
    size_t settled = 0;
    for (int i = 0; i < count; i++) {
        frame(layer, i);
        advance(16);
        if (i < count / 5) {
            settled = heap.bytes > settled ? heap.bytes : settled;
        }
        assert_in_range(heap.bytes, 0, settled + settled / 10);
    }
    assert_int_equal(spg_stage_describe(stage).bytes_held, heap.bytes);
}

static void churn(spg_target layer, int index) {
    const spg_target added = add_items(layer, 500, .x = RANDOM(0, WIDTH));
    animate(added, CHANNELS({SPG_Y, .to = RANDOM(0, index)}));
    assert_ok(spg_items_bring_to_front(stage, item_of(layer, 7).items));
    spg_target oldest = item_of(layer, 0);
    oldest.items.count = 500;
    animate(oldest, TO(SPG_Y, index));
    assert_ok(spg_items_remove(stage, oldest));
}

TEST(a_million_adds_retargets_and_removes_keep_memory_flat) {
    assert_flat(churn, add_layer(.count = 5000), 2000);
}

static void ignore(__attribute__((unused)) spg_event event, __attribute__((unused)) void *user) {
}

static void follow_pointer(spg_target layer, int index) {
    static float number;
    const spg_property property = (spg_property)(index % 2);
    const spg_track track = animate(layer, TO(property, index), .ease = {"quad-out"});
    assert_ok(spg_track_listen(stage, track, (spg_listener){ignore}));
    if (index % 7 == 0) {
        assert_ok(spg_track_cancel(stage, track));
    }
    animate(item_of(layer, (uint32_t)index % 9), TO(SPG_SIZE, index), .delay = N(index % 50));
    animate(layer, RAMP(SPG_ROTATION, 0, index, 100));
    animate(layer, RAMP(SPG_SCALE, 2, 1, 90), .mode = SPG_MODE_MULTIPLY);
    animate(spg_target_camera(), TO(SPG_X, index));
    animate(spg_target_variables(), CHANNELS({.to = N(index), .variable = &number}));
}

TEST(retargeting_on_every_frame_accumulates_nothing) {
    assert_flat(follow_pointer, add_layer(.count = 9), 2000);
}

static void burst(spg_target layer, int index) {
    animate(add_items(layer, 50, 0), .launch = {RANDOM(0, 360), N(index)}, .transient = true,
            .duration = N(300));
    const spg_composition group = compose("name");
    animate(layer, RAMP(SPG_SIZE, 1, index, 100), .composition = group);
    assert_ok(spg_composition_cancel(stage, group));
}

TEST(bursts_and_compositions_leave_nothing_behind) {
    assert_flat(burst, add_layer(0), 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(each_allocation_of_an_edit_may_fail),
        STAGE_TEST(each_allocation_of_a_stage_may_fail),
        STAGE_TEST(each_allocation_of_a_render_may_fail),
        STAGE_TEST(a_million_adds_retargets_and_removes_keep_memory_flat),
        STAGE_TEST(retargeting_on_every_frame_accumulates_nothing),
        STAGE_TEST(bursts_and_compositions_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
