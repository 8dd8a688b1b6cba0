// Lines on the CPU, and all about them that no renderer affects.
#include "core/picture.h"
#include "support/valid.h"

static spg_color wanted[AREA];
static spg_color got[AREA];

#define try_links(layer, ...)                                                                      \
    spg_layer_set_links(stage, (layer).items.layer, &(spg_links_desc){__VA_ARGS__})

static uint32_t link_count(spg_target layer) {
    spg_layer_info info;
    assert_ok(spg_layer_describe(stage, layer.items.layer, &info));
    return info.link_count;
}

TEST(formulas_for_links_see_the_stage_and_take_the_count_of_their_arrays) {
    const spg_target layer = add_layer(.count = 3);
    assert_ok(spg_stage_resize(stage, 300, 200));
    assert_invalid(try_links(layer, N(0), FORMULA_VALUE("width + height")), "there is no item 500");
    assert_ok(try_links(layer, N(0), FORMULA_VALUE("k + 1", LETS({"k", EACH(0, 1)}))));
    assert_int_equal(link_count(layer), 2);
}

TEST(bad_links_are_refused_by_their_place_and_change_nothing) {
    const spg_target layer = add_layer(.count = 3);
    assert_ok(try_links(layer, N(0), EACH(1, 2)));
    assert_invalid(try_links(layer, N(0), EACH(1, 3)),
                   "links.to[1]: there is no item 3 in a layer of 3");
    assert_invalid(try_links(layer, EACH(0, -1), N(1)), "links.from[1]: there is no item -1");
    assert_invalid(try_links(layer, EACH(0.5), N(1)), "links.from[0]: 0.5 is not a whole number");
    assert_invalid(try_links(layer, EACH(0, 1), EACH(1, 2, 0)), "links.to: has 3 values for 2");
    assert_invalid(try_links(layer, N(0), N(1), N(-1)), "links.width");
    assert_invalid(try_links(layer, N(0)), "needs both from and to");
    assert_status(try_links(layer, N(0), N(1), .count = SPG_MAX_LINKS + 1), SPG_ERROR_LIMIT,
                  "links");
    assert_int_equal(link_count(layer), 2);
}

TEST(bad_styles_are_refused) {
    const spg_layer layer = add_dot().items.layer;
#define try_style(...) spg_layer_set_style(stage, layer, &(spg_layer_style){__VA_ARGS__})
    assert_invalid(try_style(.trail = {SPG_MAX_TRAIL + 1}), "trail.duration");
    assert_invalid(try_style(.trail = {1, NAN}), "trail.width");
    assert_invalid(try_style(.links = {INFINITY}), "links");
    assert_invalid(try_style(.stroke = {-1}), "stroke.width");
    assert_invalid(
        spg_layer_create(stage, &(spg_layer_desc){.image = add_atlas(), .style.stroke = {1}}, NULL),
        "stroke: is for shapes");
}

TEST(a_missing_index_leaves_its_line_out) {
    const spg_target layer = add_layer(.count = 3);
    spg_value gappy = EACH(1, NAN, 2);
    gappy.has_gaps = true;
    assert_ok(try_links(layer, N(0), gappy));
    assert_ok(try_links(layer, gappy, N(0)));
    assert_int_equal(link_count(layer), 2);
}

// All pairs would be 50 million links, of 16 bytes each.
TEST(ten_thousand_items_on_one_spot_take_bounded_memory) {
    add_layer(.style.links = {50}, .count = 10000, .values = {N(100), N(50)});
    heap.largest = 0;
    paint_on_cpu(got, WIDTH, HEIGHT);
    assert_in_range(heap.largest, 10000 * SPG_LINKS_PER_ITEM * 15, 10000 * SPG_LINKS_PER_ITEM * 32);
}

TEST(a_frame_depends_on_neither_the_order_of_seeks_nor_the_frame_rate) {
    spg_cpu *cpu = NULL;
    const spg_pixels pixels = {got, WIDTH, HEIGHT, .premultiplied = true};
    for (sample which = SAMPLE_LINES; which <= SAMPLE_NEIGHBOURS; which++) {
        build_sample(which);
        seek(2000);
        paint_on_cpu(wanted, WIDTH, HEIGHT);
        assert_ok(spg_cpu_create(stage, NULL, &cpu));
        for (int frames = 1; frames <= 64; frames *= 4) {
            seek(random_between(0, 9000));
            assert_ok(spg_cpu_render(cpu, &pixels));
            seek(1500);
            for (int i = 0; i < frames; i++) {
                advance(500.0 / frames);
                assert_ok(spg_cpu_render(cpu, &pixels));
            }
            assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
        }
        spg_cpu_destroy(cpu);
    }
}

TEST(each_allocation_of_links_may_fail) {
    const spg_target layer = add_layer(.style.links = {30}, .count = 90,
                                       .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT)});
    assert_ok(try_links(layer, N(0), N(1)));
    long failures = 0;
    for (heap.countdown = 1;
         try_links(layer, RANDOM(0, 90), RANDOM(0, 90), N(0.01), .count = 900) != SPG_OK;) {
        assert_int_equal(link_count(layer), 1);
        heap.countdown = ++failures + 1;
    }
    heap.countdown = 0;
    assert_int_equal(link_count(layer), 900);
    paint_on_cpu(wanted, WIDTH, HEIGHT);
    const spg_pixels pixels = {got, WIDTH, HEIGHT, .premultiplied = true};
    for (long fatal = 1; heap.countdown <= 0; fatal++, failures++) {
        spg_cpu *cpu = NULL;
        assert_ok(spg_cpu_create(stage, &(spg_cpu_desc){1}, &cpu));
        heap.countdown = fatal;
        const spg_status status = spg_cpu_render(cpu, &pixels);
        assert_int_equal(status, heap.countdown > 0 ? SPG_OK : SPG_ERROR_MEMORY);
        assert_ok(spg_cpu_render(cpu, &pixels));
        assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
        spg_cpu_destroy(cpu);
    }
    heap.countdown = 0;
    assert_true(failures > 12);
}

TEST(tweens_that_a_trail_no_longer_shows_are_freed) {
    const spg_target layer = add_layer(.style.trail = {200}, .count = 20);
    size_t settled = 0;
    for (int frame = 0; frame < 2000; frame++) {
        const spg_track track =
            animate(frame % 3 ? layer : item_of(layer, frame % 20), TO(SPG_X, frame % 90));
        advance(16);
        if (frame % 7 == 0) {
            assert_ok(spg_track_cancel(stage, track));
        }
        require_valid(stage);
        settled = frame < 400 ? heap.bytes : settled;
        assert_in_range(heap.bytes, 0, settled + settled / 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(formulas_for_links_see_the_stage_and_take_the_count_of_their_arrays),
        STAGE_TEST(bad_links_are_refused_by_their_place_and_change_nothing),
        STAGE_TEST(bad_styles_are_refused),
        STAGE_TEST(a_missing_index_leaves_its_line_out),
        STAGE_TEST(ten_thousand_items_on_one_spot_take_bounded_memory),
        STAGE_TEST(a_frame_depends_on_neither_the_order_of_seeks_nor_the_frame_rate),
        STAGE_TEST(each_allocation_of_links_may_fail),
        STAGE_TEST(tweens_that_a_trail_no_longer_shows_are_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + run_line_tests(paint_on_cpu, NULL, NULL);
}
