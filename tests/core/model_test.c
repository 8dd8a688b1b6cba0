// Seeded properties: random edits agree with a naive model, and a picture has no history.
#include "core/model.h"
#include "core/picture.h"
#include "support/valid.h"

TEST(random_edits_agree_with_a_naive_model) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        reopen_stage();
        seed_random(seed);
        model_begin(seed % 2 ? 0 : 1.7e12 + 0.1, seed % 4 < 2);
        for (int step = 0; step < (seed <= 4 ? 1500 : 80); step++) {
            model_step();
            require_valid(stage);
            if (random_below(3) == 0) {
                model_check();
            }
        }
    }
}

static void assert_retained_is_fresh(spg_cpu *cpu) {
    static spg_color retained[AREA];
    static spg_color shown[AREA]; // gets only the regions that the renderer reports
    static spg_color fresh[AREA];
    const bool first = spg_cpu_stats(cpu).bytes_held == 0;
    assert_ok(spg_cpu_render(
        cpu, &(spg_pixels){retained, WIDTH, HEIGHT, .premultiplied = true, .retained = !first}));
    spg_region region;
    for (uint32_t cursor = 0; spg_cpu_next_region(cpu, &cursor, &region);) {
        for (uint32_t i = 0; i < region.width * region.height; i++) {
            const uint32_t at = (region.y + i / region.width) * WIDTH + region.x + i % region.width;
            shown[at] = retained[at];
        }
    }
    paint_on_cpu(fresh, WIDTH, HEIGHT);
    assert_int_equal(count_differing(retained, fresh, AREA, 0), 0);
    assert_int_equal(count_differing(shown, fresh, AREA, 0), 0);
}

TEST(a_retained_target_matches_a_fresh_one_through_any_edits) {
    for (int round = 0; round < 4; round++) {
        reopen_stage();
        spg_cpu *cpu = NULL;
        assert_ok(spg_cpu_create(stage, &(spg_cpu_desc){.threads = 2}, &cpu));
        caller c = open_caller(false);
        if (round == 0) {
            model_begin(0, false);
        }
        for (int step = 0; step < 300; step++) {
            if (round == 0) {
                model_step();
            } else {
                (void)make_call(&c);
            }
            if (step % 4 == 0) {
                assert_retained_is_fresh(cpu);
            }
        }
        spg_cpu_destroy(cpu);
    }
}

// Everything has a start, as in a loaded scene.
static void build_timeline(uint64_t seed) {
    reopen_stage();
    seed_random(seed);
    const spg_target layer = add_layer(.count = 6, .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT),
                                                              N(15), .alpha = N(0.8)});
    spg_composition clocks[4] = {STAGE};
    for (uint32_t i = 1; i < COUNT_OF(clocks); i++) {
        spg_composition_desc desc = {NULL, clocks[random_below(i)], .yoyo = i % 2};
        desc.start = N(random_below(4) * 100);
        desc.loop = 0.5 + random_below(6) * 0.5;
        desc.speed = 0.5 + random_below(4) * 0.5;
        clocks[i] = make_composition(&desc);
    }
    for (int i = 0; i < 14; i++) {
        const spg_channel channels[] = {{(spg_property)(i % 2), .to = RANDOM(0, HEIGHT)},
                                        KEYS((spg_property)(i % 2), {0, N(1)},
                                             {250, RANDOM(0, 50), {"steps(2)"}}, {500, N(2)})};
        spg_track_desc desc = {&channels[i % 3 == 0], 1, .delay = SPREAD(0, 500), .fresh = true,
                               .mode = i == 6 ? SPG_MODE_ADD : SPG_MODE_REPLACE};
        desc.composition = clocks[random_below(COUNT_OF(clocks))];
        desc.start = N(random_below(8) * 100);
        desc.loop = random_below(3);
        make_track(random_below(2) ? layer : item_of(layer, (uint32_t)i % 6), &desc);
    }
}

TEST(a_picture_does_not_depend_on_the_way_to_its_time) {
    static spg_color direct[AREA];
    static spg_color wandered[AREA];
    int sought = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        const double time = (double)(seed % 20 + 1) * 100;
        build_timeline(seed);
        seek(time);
        paint_on_cpu(direct, WIDTH, HEIGHT);
        build_timeline(seed);
        for (int step = 0; step < 12; step++) {
            assert_ok(step % 3 ? spg_stage_advance(stage, random_between(0, 900))
                               : spg_stage_seek(stage, random_between(-100, 4000)));
            assert_ok(random_below(3) ? SPG_OK : spg_composition_reverse(stage, STAGE));
            (void)x_of(spg_target_layer(spg_layer_at(stage, 0)));
        }
        assert_ok(spg_composition_set_speed(stage, STAGE, 1));
        const double gap = time - clock_of(STAGE).time;
        assert_ok(spg_composition_set_speed(stage, STAGE, gap < 0 ? -1 : 1));
        const uint32_t frames = 1 + random_below(144);
        const double left = fabs(time - clock_of(STAGE).time);
        for (uint32_t frame = 0; frame < frames; frame++) {
            advance(left / frames);
        }
        if (fabs(clock_of(STAGE).time - time) > 1) { // reversing began from an earlier end
            seek(time);
            sought++;
        }
        paint_on_cpu(wandered, WIDTH, HEIGHT);
        assert_int_equal(count_differing(direct, wandered, AREA, 0), 0);
    }
    assert_in_range(sought, 0, 30); // the others got there by playing
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(random_edits_agree_with_a_naive_model),
        STAGE_TEST(a_retained_target_matches_a_fresh_one_through_any_edits),
        STAGE_TEST(a_picture_does_not_depend_on_the_way_to_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
