// Every public call refuses what it cannot use, in release builds too.
#include "core/picture.h"

#define assert_refused(call) assert_int_equal(call, SPG_ERROR_INVALID)
#define assert_past_limit(call) assert_status(call, SPG_ERROR_LIMIT, "limit")

typedef struct handles {
    spg_image image;
    spg_target layer, dot;
    spg_track track;
    spg_composition group;
} handles;

static handles make_handles(void) {
    handles made = {add_atlas(), add_layer(0), .group = compose(0)};
    made.dot = add_items(made.layer, 1, 0);
    made.track = animate(made.dot, TO(SPG_X, 1));
    return made;
}

static void assert_every_call_gives(spg_status wanted, spg_stage *on, handles h) {
    const spg_layer layer = h.layer.items.layer;
    const spg_status statuses[] = {
        spg_image_remove(on, h.image),
        spg_image_view_frame(on, h.image, 0, &(spg_frame_view){0}),
        spg_stage_set_background(on, &(spg_background){.image = h.image}),
        spg_layer_create(on, &(spg_layer_desc){.image = h.image}, NULL),
        spg_layer_remove(on, layer),
        spg_layer_move(on, layer, 0),
        spg_layer_set_style(on, layer, &(spg_layer_style){0}),
        spg_layer_describe(on, layer, &(spg_layer_info){0}),
        spg_layer_add(on, layer, 1, NULL, NULL),
        spg_layer_item(on, layer, 0, &(spg_items){0}),
        spg_layer_from_stage(on, layer, &(spg_point){0}),
        spg_layer_to_stage(on, layer, &(spg_point){0}),
        spg_items_remove(on, h.dot),
        spg_items_bring_to_front(on, h.dot.items),
        spg_items_get(on, h.dot, 0, NULL, 0, NULL),
        spg_target_set(on, h.dot, &(spg_values){0}),
        spg_target_get(on, h.layer, SPG_ZOOM, &(double){0}),
        spg_track_create(on, h.dot, &(spg_track_desc){TO(SPG_X, 1)}, NULL),
        spg_track_create(on, spg_target_camera(),
                         &(spg_track_desc){TO(SPG_X, 1), .composition = h.group}, NULL),
        spg_track_cancel(on, h.track),
        spg_track_stop(on, h.track),
        spg_track_listen(on, h.track, (spg_listener){0}),
        spg_composition_create(on, &(spg_composition_desc){.parent = h.group},
                               &(spg_composition){0}),
        spg_composition_cancel(on, h.group),
        spg_composition_play(on, h.group),
        spg_composition_pause(on, h.group),
        spg_composition_seek(on, h.group, 0),
        spg_composition_reverse(on, h.group),
        spg_composition_set_speed(on, h.group, 1),
        spg_composition_set_label(on, h.group, (spg_label){"a"}),
        spg_composition_find_label(on, h.group, "a", &(double){0}),
        spg_composition_describe(on, h.group, &(spg_composition_info){0}),
        spg_composition_listen(on, h.group, (spg_listener){0})};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i] != wanted) {
            fail_msg("call %zu gave %s", i, spg_status_text(statuses[i]));
        }
    }
    assert_int_equal(spg_image_frame_count(on, h.image), 0);
    assert_int_equal(spg_image_find_frame(on, h.image, "a"), -1);
    assert_null(spg_image_frame_name(on, h.image, 0));
    assert_null(spg_image_animation_name(on, h.image, 0));
}

TEST(handles_are_stale_once_their_places_are_reused) {
    const handles old = make_handles();
    assert_ok(spg_layer_remove(stage, old.layer.items.layer));
    assert_ok(spg_image_remove(stage, old.image));
    assert_ok(spg_composition_cancel(stage, old.group));
    const handles next = make_handles();
    assert_every_call_gives(SPG_ERROR_STALE, stage, old);
    spg_stage *draft = NULL;
    assert_ok(spg_stage_draft(stage, NULL, &draft));
    assert_ok(spg_stage_commit(stage, draft));
    make_handles();
    assert_every_call_gives(SPG_ERROR_STALE, stage, next);
}

TEST(forged_handles_are_stale) {
    const handles real = make_handles();
    const spg_handle forgeries[] = {{0, 1}, {1, UINT32_MAX}, {2, 1}, {UINT32_MAX, 3}};
    for (size_t i = 0; i < COUNT_OF(forgeries); i++) {
        const spg_handle id = forgeries[i];
        assert_every_call_gives(SPG_ERROR_STALE, stage,
                                (handles){{id},
                                          spg_target_layer((spg_layer){id}),
                                          spg_target_items((spg_items){{id}, 0, 1}),
                                          {id},
                                          {id}});
    }
    const spg_layer layer = real.layer.items.layer;
    assert_stale(spg_items_bring_to_front(stage, (spg_items){layer, 0, 2}));
    assert_stale(spg_items_bring_to_front(stage, (spg_items){layer, UINT64_MAX, 2}));
    assert_stale(spg_items_bring_to_front(stage, spg_items_at(real.dot.items, 1)));
}

TEST(a_null_stage_is_refused) {
    assert_every_call_gives(SPG_ERROR_INVALID, NULL, make_handles());
    assert_refused(spg_stage_draft(NULL, NULL, &(spg_stage *){0}));
    assert_refused(spg_stage_commit(NULL, stage));
    assert_refused(spg_stage_resize(NULL, 1, 1));
    assert_refused(spg_stage_set_transform(NULL, NULL));
    assert_refused(spg_stage_set_duration(NULL, 1));
    assert_refused(spg_stage_advance(NULL, 1));
    assert_refused(spg_stage_seek(NULL, 1));
    assert_refused(spg_stage_pick(NULL, (spg_point){0}, &(spg_items){0}));
    assert_refused(spg_stage_pick_rect(NULL, (spg_rect){0}, NULL, 0, &(uint32_t){0}));
    assert_refused(spg_image_create(NULL, &(spg_image_desc){0}, NULL));
    assert_refused(spg_cpu_create(NULL, NULL, &(spg_cpu *){0}));
    assert_refused(spg_gl_create(NULL, NULL, &(spg_gl *){0}));
    assert_refused(spg_cpu_render(NULL, &(spg_pixels){0}));
    assert_refused(spg_gl_render(NULL, &(spg_gl_target){0}));
    assert_false(spg_cpu_next_region(NULL, NULL, NULL) || spg_gl_is_software(NULL));
    assert_int_equal(spg_stage_describe(NULL).layer_count + spg_layer_at(NULL, 0).id.generation +
                         spg_layer_find(NULL, "").id.generation +
                         spg_image_find(NULL, "").id.generation +
                         spg_composition_find(NULL, "").id.generation +
                         spg_cpu_stats(NULL).bytes_held + spg_gl_stats(NULL).bytes_held,
                     0);
    assert_close(spg_stage_idle_time(NULL), INFINITY);
    assert_non_null(spg_stage_error(NULL));
    spg_stage_destroy(NULL);
    spg_cpu_destroy(NULL);
    spg_gl_destroy(NULL);
}

TEST(null_arguments_are_refused) {
    const handles h = make_handles();
    const spg_layer layer = h.layer.items.layer;
    assert_refused(spg_stage_create(NULL, NULL));
    assert_refused(spg_stage_draft(stage, NULL, NULL));
    assert_refused(spg_stage_commit(stage, NULL));
    assert_refused(spg_stage_commit(stage, stage));
    assert_refused(spg_stage_set_background(stage, NULL));
    assert_refused(spg_stage_pick(stage, (spg_point){0}, NULL));
    assert_refused(spg_stage_pick_rect(stage, (spg_rect){0}, NULL, 1, &(uint32_t){0}));
    assert_refused(spg_image_create(stage, NULL, NULL));
    assert_refused(spg_image_create(stage, &(spg_image_desc){NULL, &(spg_page){0}, 1}, NULL));
    assert_refused(spg_image_view_frame(stage, h.image, 0, NULL));
    assert_refused(spg_layer_set_style(stage, layer, NULL));
    assert_refused(spg_layer_describe(stage, layer, NULL));
    assert_refused(spg_layer_item(stage, layer, 0, NULL));
    assert_refused(spg_layer_to_stage(stage, layer, NULL));
    assert_refused(spg_layer_add(stage, layer, 0, &(spg_values){spg_value_floats(NULL, 3)}, NULL));
    assert_refused(spg_items_get(stage, h.dot, 0, NULL, 1, NULL));
    assert_refused(spg_target_set(stage, h.dot, NULL));
    assert_refused(spg_target_get(stage, h.layer, SPG_ZOOM, NULL));
    assert_refused(spg_track_create(stage, h.dot, NULL, NULL));
    assert_refused(try_animate(h.dot, .channel_count = 1));
    assert_refused(try_animate(h.dot, TO(SPG_X, 1), .start = spg_value_pick(NULL, 2)));
    assert_refused(spg_composition_create(stage, NULL, NULL));
    assert_refused(spg_composition_set_label(stage, h.group, (spg_label){0}));
    assert_refused(spg_composition_find_label(stage, h.group, NULL, NULL));
    assert_refused(spg_composition_describe(stage, h.group, NULL));
    assert_refused(spg_cpu_create(stage, NULL, NULL));
    assert_refused(spg_gl_create(stage, NULL, &(spg_gl *){0}));
    assert_int_equal(spg_layer_find(stage, NULL).id.generation, 0);
    assert_int_equal(spg_image_find_frame(stage, h.image, NULL), -1);
}

static void assert_number_is_refused(const handles *h, double bad) {
    spg_composition group;
    assert_refused(spg_stage_create(&(spg_stage_desc){bad, 1}, &(spg_stage *){0}));
    assert_refused(spg_stage_resize(stage, 1, bad));
    assert_refused(spg_stage_set_background(stage, &(spg_background){.x = {bad}}));
    assert_refused(spg_stage_set_transform(stage, (double[]){1, 0, 0, 1, 0, bad}));
    assert_refused(spg_stage_set_duration(stage, bad));
    assert_refused(spg_stage_advance(stage, bad));
    assert_refused(spg_stage_seek(stage, bad));
    assert_refused(spg_composition_set_speed(stage, h->group, bad));
    assert_refused(spg_composition_set_label(stage, h->group, (spg_label){"a", bad}));
    assert_refused(spg_target_set(stage, spg_target_camera(), &(spg_values){N(bad)}));
    for (int property = SPG_SIZE; property < SPG_STRENGTH; property++) {
        spg_values values = {0};
        *spg_values_member(&values, (spg_property)property) = RANDOM(0, bad);
        assert_invalid(spg_target_set(stage, h->layer, &values),
                       spg_property_name((spg_property)property));
    }
    const spg_layer_desc layers[] = {{.density = bad},           {.style.anchor.x = bad},
                                     {.style.view.right = bad},  {.style.parallax = bad},
                                     {.style.push.radius = bad}, {.style.push.distance = bad}};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        assert_refused(spg_layer_create(stage, &layers[i], NULL));
    }
    const spg_track_desc tracks[] = {{TO(SPG_X, bad)},
                                     {TO(SPG_X, 1), .start = N(bad)},
                                     {TO(SPG_X, 1), .delay = EACH(bad)},
                                     {TO(SPG_X, 1), .speed = N(bad)},
                                     {TO(SPG_X, 1), .duration = N(bad)},
                                     {TO(SPG_X, 1), .rest = bad},
                                     {TO(SPG_X, 1), .stop = N(bad)},
                                     {TO(SPG_X, 1), .launch.gravity = N(bad)}};
    for (size_t i = 0; i < COUNT_OF(tracks); i++) {
        assert_refused(spg_track_create(stage, h->dot, &tracks[i], NULL));
    }
    const spg_composition_desc groups[] = {{.start = N(bad)}, {.duration = bad}, {.speed = bad}};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        assert_refused(spg_composition_create(stage, &groups[i], &group));
    }
}

TEST(numbers_that_are_not_finite_or_are_huge_are_refused) {
    const handles h = make_handles();
    const double numbers[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        assert_number_is_refused(&h, numbers[i]);
    }
    assert_refused(spg_stage_pick(stage, (spg_point){NAN}, &(spg_items){0}));
    assert_refused(spg_stage_advance(stage, -1));
    assert_invalid(spg_target_set(stage, h.dot, &(spg_values){.size = N(-1)}), "size: -1");
    assert_close(x_at(h.dot, 150), 0.5);
}

TEST(limits_are_refused_before_anything_large_is_allocated) {
    const handles h = make_handles();
    spg_cpu *cpu = NULL;
    assert_ok(spg_cpu_create(stage, &(spg_cpu_desc){1}, &cpu));
    spg_composition nested = STAGE;
    for (uint32_t i = 0; i < SPG_MAX_NESTING; i++) {
        nested = compose(.parent = nested);
    }
    uint8_t byte = 0;
    heap.largest = 0;
    assert_past_limit(
        spg_composition_create(stage, &(spg_composition_desc){NULL, nested}, &nested));
    assert_past_limit(spg_layer_add(stage, h.layer.items.layer, SPG_MAX_ITEMS,
                                    &(spg_values){RANDOM(0, 1)}, NULL));
    assert_past_limit(spg_layer_create(stage, &(spg_layer_desc){.count = UINT32_MAX}, NULL));
    assert_past_limit(spg_layer_create(stage, &(spg_layer_desc){.density = 9e11}, NULL));
    assert_past_limit(try_animate(h.dot, CHANNELS({SPG_X, &(spg_key){0}, SPG_MAX_KEYS + 1})));
    assert_past_limit(spg_image_create(
        stage, &(spg_image_desc){NULL, &(spg_page){&byte, SPG_MAX_IMAGE_SIDE + 1, 1}, 1}, NULL));
    assert_past_limit(
        spg_image_create(stage, &(spg_image_desc){NULL, &(spg_page){0}, SPG_MAX_FRAMES + 1}, NULL));
    assert_past_limit(spg_cpu_render(cpu, &(spg_pixels){&byte, 1, SPG_MAX_OUTPUT_SIDE + 1}));
    assert_past_limit(spg_cpu_create(stage, &(spg_cpu_desc){257}, &(spg_cpu *){0}));
    assert_in_range(heap.largest, 0, 16384);
    spg_cpu_destroy(cpu);
}

// The sanitizers judge this too.
TEST(absurd_calls_fail_with_a_message_or_draw_a_valid_picture) {
    static spg_color pixels[61 * 37];
    for (int round = 0; round < 40; round++) {
        reopen_stage();
        caller c = open_caller(true);
        for (int step = 1; c.left; step++) {
            assert_true(call_works_or_says_why(&c));
            assert_true(spg_stage_idle_time(stage) >= 0);
            if (step % 50) {
                continue;
            }
            paint_on_cpu(pixels, 61, 37);
            for (size_t i = 0; i < COUNT_OF(pixels) * 3; i++) {
                assert_in_range(pixels[i / 3] >> i % 3 * 8 & 255, 0, pixels[i / 3] >> 24);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(handles_are_stale_once_their_places_are_reused),
        STAGE_TEST(forged_handles_are_stale),
        STAGE_TEST(a_null_stage_is_refused),
        STAGE_TEST(null_arguments_are_refused),
        STAGE_TEST(numbers_that_are_not_finite_or_are_huge_are_refused),
        STAGE_TEST(limits_are_refused_before_anything_large_is_allocated),
        STAGE_TEST(absurd_calls_fail_with_a_message_or_draw_a_valid_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
