// The CPU renderer: its variants agree, and it keeps to the host's buffer.
#include "core/picture.h"

#include <pthread.h>
#include <string.h>

static spg_color wanted[AREA];
static spg_color got[AREA];

static void run_backwards(__attribute__((unused)) void *user, void (*job)(void *, uint32_t),
                          void *context, uint32_t count) {
    while (count--) {
        job(context, count);
    }
}

static void assert_every_variant_agrees(const char *name) {
    const spg_cpu_desc variants[] = {{2},
                                     {3},
                                     {17},
                                     {.pool = {run_backwards}},
                                     {1, .simd = SPG_SIMD_BASE},
                                     {1, .simd = SPG_SIMD_SSE4},
                                     {1, .simd = SPG_SIMD_AVX2},
                                     {1, .simd = SPG_SIMD_AVX512}};
    paint_with(&(spg_cpu_desc){1}, &(spg_pixels){wanted, WIDTH, HEIGHT});
    memset(got, 0, sizeof got);
    assert_true(count_differing(wanted, got, AREA, 30) > AREA / 50);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        spg_cpu *cpu = NULL;
        const spg_status status = spg_cpu_create(stage, &variants[i], &cpu);
        if (status != SPG_OK && variants[i].simd > SPG_SIMD_BASE) {
            assert_invalid(status, "lacks");
            continue;
        }
        spoil(got, AREA);
        assert_ok(spg_cpu_render(cpu, &(spg_pixels){got, WIDTH, HEIGHT}));
        spg_cpu_destroy(cpu);
        if (memcmp(got, wanted, sizeof got) != 0) {
            fail_msg("%s differs on variant %zu", name, i);
        }
    }
}

TEST(the_picture_is_the_same_for_every_thread_count_and_instruction_set) {
    for (sample which = 0; which < SAMPLE_COUNT; which++) {
        const char *name = build_sample(which);
        assert_every_variant_agrees(name);
    }
}

TEST(the_last_of_many_items_and_layers_is_on_top) {
    for (int i = 0; i < 300; i++) {
        add_layer(.count = i == 150 ? 300000 : 1,
                  .values = {SPREAD(20, 150), SPREAD(20, 20), .color = SPREAD(i, 0xff0000)});
    }
    paint_with(&(spg_cpu_desc){3}, &(spg_pixels){got, WIDTH, HEIGHT});
    assert_color(got[20 * WIDTH + 20], spg_color_pack(299, 1), 0);
    assert_color(got[20 * WIDTH + 149], rgba(255, 0, 0, 255), 1);
}

TEST(round_spots_match_the_general_path) {
    for (int i = 0; i < 6; i++) {
        reopen_stage();
        const spg_target layer =
            add_layer(.style = {(spg_shape)(i % 2), (spg_blend)(i / 2)}, .count = 150,
                      .values = {RANDOM(-5, WIDTH + 5), RANDOM(-5, HEIGHT + 5),
                                 PICK(0.6, 2, 3.3, 7, 8.5, 15, 40, 0.6, 2, 3.3, 7, 8.5, 15, 120),
                                 .alpha = RANDOM(0.2, 1), .color = RANDOM(0xff8000, 0x0080ff)});
        paint_on_cpu(wanted, WIDTH, HEIGHT);
        add_items(layer, 1, .x = N(-500), .scale_x = N(2));
        paint_on_cpu(got, WIDTH, HEIGHT);
        assert_alike(got, wanted, AREA, "stretched");
    }
}

// One item of another colour, out of sight, has each of the others painted on the band itself.
TEST(a_crowd_of_one_colour_matches_its_items_painted_one_by_one) {
    build_sample(SAMPLE_CROWDS);
    assert_ok(spg_stage_set_background(stage, &(spg_background){rgba(0, 90, 200, 150)}));
    const double mirror[] = {0.7, 0.7, 0.7, -0.7, 0, 0};
    assert_ok(spg_stage_set_transform(stage, mirror));
    const uint32_t height = 96; // whole bands, so that some items touch only the row past the last
    paint_on_cpu(got, WIDTH, height);
    for (uint32_t i = 0; i < 4; i++) {
        add_items(spg_target_layer(spg_layer_at(stage, i)), 1, .x = N(-500), .color = N(0x00ff00));
    }
    paint_on_cpu(wanted, WIDTH, height);
    const size_t area = (size_t)WIDTH * height;
    assert_int_equal(count_differing(got, wanted, area, 1), 0);
    assert_true(count_differing(got, wanted, area, 0) > 0); // or both took the same path
}

static spg_image add_noise(uint32_t width, uint32_t height) {
    spg_color texels[256];
    for (uint32_t i = 0; i < width * height; i++) {
        texels[i] = (i + width) * 2654435761U;
    }
    spg_image image;
    const spg_page page = {(const uint8_t *)texels, width, height};
    assert_ok(spg_image_create(stage, &(spg_image_desc){.pages = &page, .page_count = 1}, &image));
    return image;
}

TEST(unscaled_sprites_match_the_general_path) {
    for (int i = 0; i < 6; i++) {
        reopen_stage();
        const spg_target layer =
            add_layer(.image = add_noise(13, 9), .style = {.blend = (spg_blend)(i % 3)},
                      .count = 60,
                      .values = {RANDOM(-9, WIDTH + 9), RANDOM(-9, HEIGHT + 9),
                                 .alpha = RANDOM(0.5, 1), .color = RANDOM(0xff8000, 0x80ffff)});
        if (i >= 3) {
            set_values(layer, .scale_x = PICK(-1, 1), .scale_y = PICK(-1, 1),
                       .rotation = PICK(0, 90, 17, 133, 251));
        }
        paint_on_cpu(wanted, WIDTH, HEIGHT);
        set_values(layer, .size = N(13.0001));
        paint_on_cpu(got, WIDTH, HEIGHT);
        assert_alike(got, wanted, AREA, "scaled by a hair");
    }
}

// No thirtieth of the items is crowded, so each is blended straight onto those before it.
TEST(a_crowd_painted_from_the_front_matches_its_items_painted_in_order) {
    enum {
        COUNT = 1800
    };
    static double numbers[4][COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        numbers[0][i] = random_between(0, WIDTH);
        numbers[1][i] = random_between(0, HEIGHT);
        numbers[2][i] = i % 4 ? random_between(0, 360) : 0;
        numbers[3][i] = random_below(0x1000000);
    }
    for (int kind = 0; kind < 3; kind++) {
        for (uint32_t count = COUNT; count >= COUNT / 30; count /= 30) {
            reopen_stage();
            assert_ok(spg_stage_set_background(stage, &(spg_background){rgba(0, 90, 200, 150)}));
            const spg_image image = kind ? (spg_image){{0}} : add_noise(13, 9);
            for (uint32_t first = 0; first < COUNT; first += count) {
#define PART(row) spg_value_doubles(numbers[row] + first, count)
                add_layer(.image = image, .style.shape = SPG_SHAPE_SQUARE, .count = count,
                          .values = {PART(0), PART(1), N(13), .rotation = PART(2), .color = PART(3),
                                     .alpha = N(kind == 2 ? 0.006 : 1)});
#undef PART
            }
            paint_on_cpu(count == COUNT ? got : wanted, WIDTH, HEIGHT);
        }
        assert_int_equal(count_differing(got, wanted, AREA, 1), 0);
        assert_true(count_differing(got, wanted, AREA, 0) > 0); // or both took the same path
    }
}

// A margin that is all but clear is not skipped.
TEST(a_frame_with_clear_margins_matches_one_that_is_painted_whole) {
    for (int i = 0; i < 2; i++) {
        spg_color texels[24 * 24];
        for (uint32_t at = 0; at < COUNT_OF(texels); at++) {
            const bool inked = at % 24 >= 5 && at % 24 < 12 && at / 24 >= 9 && at / 24 < 20;
            texels[at] = inked ? at * 2654435761U | 0x80000000U : rgba(0, 0, 0, i);
        }
        const spg_page page = {(const uint8_t *)texels, 24, 24};
        spg_image image;
        reopen_stage();
        assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1}, &image));
        add_layer(.image = image,
                  .values = {SPREAD(12.3, 165), EACH(20.6, 70, 20, 70.2, 20, 80, 50),
                             EACH(24, 24, 24, 15, 9, 5, 70), .scale_x = EACH(1, -1, 1, 1, -1, 1, 1),
                             .scale_y = EACH(1, 1, 1, -1, 1, 1, -1),
                             .rotation = EACH(0, 0, 30, 0, 100, 45, 200)});
        paint_on_cpu(i ? wanted : got, WIDTH, HEIGHT);
    }
    assert_int_equal(count_differing(got, wanted, AREA, 2), 0);
}

// Bands share memory in a frame of few items, and each has its own in a frame of many.
TEST(a_kept_frame_matches_a_fresh_one_as_items_come_and_go) {
    const spg_target layer = add_layer(.values.size = N(3));
    const uint32_t counts[] = {5, 3, 150000, 4, 150000, 140000, 2, 6};
    spg_cpu *cpu = NULL;
    assert_ok(spg_cpu_create(stage, &(spg_cpu_desc){2}, &cpu));
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const double left = random_between(0, WIDTH - 50);
        assert_ok(spg_items_remove(stage, layer));
        add_items(layer, counts[i], .x = RANDOM(left, left + 50), .y = RANDOM(0, HEIGHT));
        assert_ok(spg_cpu_render(cpu, &(spg_pixels){got, WIDTH, HEIGHT, .retained = i > 0}));
        paint_with(NULL, &(spg_pixels){wanted, WIDTH, HEIGHT});
        assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
    }
    spg_cpu_destroy(cpu);
}

// Drawing over clear pixels paints the background image like any sprite, and keeps no copy of it.
TEST(a_kept_background_image_follows_every_change) {
    const spg_image images[] = {add_noise(13, 9), add_noise(7, 20)};
    const spg_background backgrounds[] = {
        {0, images[0], SPG_FIT_CONTAIN},
        {0, images[0], SPG_FIT_CONTAIN, .x = {9, 1}},
        {0, images[1], SPG_FIT_CONTAIN, .x = {9, 1}},
        {rgba(0, 90, 0, 255), images[1], SPG_FIT_CONTAIN, .x = {9, 1}},
        {rgba(0, 90, 0, 255)},
        {0, images[0], SPG_FIT_COVER}};
    const spg_target dot = add_layer(.count = 1, .values = {.y = N(40), .size = N(12)});
    spg_cpu *cpu = NULL;
    assert_ok(spg_cpu_create(stage, NULL, &cpu));
    for (size_t i = 0; i < COUNT_OF(backgrounds) * 4; i++) {
        const uint32_t width = i % 12 == 10 ? WIDTH / 2 : WIDTH;
        assert_ok(spg_stage_set_background(stage, &backgrounds[i / 4]));
        assert_ok(spg_target_set(stage, dot, &(spg_values){N((double)(i % 4) * 40)}));
        assert_ok(spg_cpu_render(
            cpu, &(spg_pixels){got, width, HEIGHT, .premultiplied = true, .retained = true}));
        memset(wanted, 0, sizeof wanted);
        paint_with(NULL, &(spg_pixels){wanted, width, HEIGHT, .premultiplied = true, .over = true});
        assert_int_equal(count_differing(got, wanted, (size_t)width * HEIGHT, 0), 0);
    }
    spg_cpu_destroy(cpu);
}

TEST(the_regions_of_a_frame_drawn_over_pixels_include_its_background_image) {
    const spg_background backgrounds[] = {{0, add_noise(13, 9), SPG_FIT_COVER}, {0}};
    spg_cpu *cpu = NULL;
    assert_ok(spg_cpu_create(stage, NULL, &cpu));
    for (size_t i = 0; i < COUNT_OF(backgrounds); i++) {
        assert_ok(spg_stage_set_background(stage, &backgrounds[i]));
        assert_ok(spg_cpu_render(cpu, &(spg_pixels){got, WIDTH, HEIGHT, .over = true}));
        uint32_t area = 0;
        spg_region region;
        for (uint32_t cursor = 0; spg_cpu_next_region(cpu, &cursor, &region);) {
            area += region.width * region.height;
        }
        assert_int_equal(area, i == 0 ? WIDTH * HEIGHT : 0);
    }
    spg_cpu_destroy(cpu);
}

TEST(a_frame_that_fails_leaves_the_pixels_under_it) {
    const spg_background background = {0, add_noise(13, 9), SPG_FIT_COVER};
    assert_ok(spg_stage_set_background(stage, &background));
    add_layer(.count = 1, .style.blend = SPG_BLEND_DENSITY);
    memset(wanted, 0, sizeof wanted);
    memset(got, 0, sizeof got);
    spg_status status = SPG_ERROR_MEMORY;
    for (long fatal = 1; status != SPG_OK; fatal++) {
        assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
        spg_cpu *cpu = NULL;
        assert_ok(spg_cpu_create(stage, &(spg_cpu_desc){1}, &cpu));
        heap.countdown = fatal;
        status = spg_cpu_render(cpu, &(spg_pixels){got, WIDTH, HEIGHT, .over = true});
        assert_int_equal(status, heap.countdown > 0 ? SPG_OK : SPG_ERROR_MEMORY);
        heap.countdown = 0;
        spg_cpu_destroy(cpu);
    }
}

TEST(straight_alpha_keeps_the_colour) {
    add_layer(.count = 1, .values = {N(5), N(5), N(8), .alpha = N(0.5)});
    paint_with(NULL, &(spg_pixels){got, WIDTH, HEIGHT});
    assert_color(got[5 * WIDTH + 5], rgba(255, 255, 255, 128), 0);
    for (uint32_t alpha = 1; alpha < 256; alpha++) {
        for (uint32_t red = 0; red <= alpha; red++) {
            got[red] = alpha << 24 | red;
        }
        spg_pixels_unpremultiply(got, alpha + 1);
        for (uint32_t red = 0; red <= alpha; red++) {
            assert_near(got[red] - (alpha << 24), red * 255.0 / alpha, 0.501);
        }
    }
}

TEST(bgra_and_a_stride_move_only_bytes) {
    enum {
        STRIDE = WIDTH * 4 + 7
    };
    static uint8_t bytes[1 + STRIDE * HEIGHT];
    build_sample(SAMPLE_SPRITES);
    for (uint32_t width = WIDTH - 17; width <= WIDTH; width += 17) {
        memset(bytes, 0xa5, sizeof bytes);
        paint_with(NULL, &(spg_pixels){wanted, width, HEIGHT});
        paint_with(NULL, &(spg_pixels){bytes + 1, width, HEIGHT, STRIDE, .bgra = true});
        for (size_t i = 0; i < sizeof bytes - 1; i++) {
            const size_t x = i % STRIDE / 4;
            const int shifts[] = {16, 8, 0, 24};
            assert_int_equal(
                bytes[i + 1],
                x < width ? wanted[i / STRIDE * width + x] >> shifts[i % STRIDE % 4] & 255 : 0xa5);
        }
    }
}

TEST(drawing_over_pixels_is_like_drawing_over_a_background) {
    const spg_color page = rgba(200, 30, 90, 255);
    for (int i = 0; i < 2; i++) {
        build_sample(SAMPLE_SHAPES);
        for (size_t at = 0; at < AREA; at++) {
            got[at] = page;
        }
        paint_with(NULL, &(spg_pixels){got, WIDTH, HEIGHT, .premultiplied = i, .over = true});
        assert_ok(spg_stage_set_background(stage, &(spg_background){page}));
        paint_on_cpu(wanted, WIDTH, HEIGHT);
        assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
    }
}

TEST(a_steady_frame_allocates_nothing) {
    for (sample which = 0; which < SAMPLE_COUNT; which++) {
        build_sample(which);
        spg_cpu *cpu = NULL;
        assert_ok(spg_cpu_create(stage, &(spg_cpu_desc){2}, &cpu));
        for (int frame = 0; frame < 4; frame++) {
            heap.calls = 0;
            advance(16);
            assert_ok(spg_cpu_render(cpu, &(spg_pixels){got, WIDTH, HEIGHT}));
            assert_true(frame == 0 || heap.calls == 0);
        }
        spg_cpu_destroy(cpu);
    }
}

static void *play_alone(void *job) {
    caller *c = job;
    spg_color *pixels = (spg_color *)(c + 1);
    spg_cpu *cpu = NULL;
    if (spg_stage_create(&(spg_stage_desc){WIDTH, HEIGHT}, &c->stage) == SPG_OK &&
        spg_cpu_create(c->stage, &(spg_cpu_desc){2}, &cpu) == SPG_OK) {
        while (c->left) {
            (void)make_call(c);
            if (c->left % 16 == 0) {
                (void)spg_cpu_render(cpu, &(spg_pixels){pixels, WIDTH, HEIGHT, .over = true});
            }
        }
    }
    spg_cpu_destroy(cpu);
    spg_stage_destroy(c->stage);
    return NULL;
}

TEST(stages_on_different_threads_share_nothing) {
    static struct {
        caller c;
        spg_color pixels[AREA];
    } jobs[3];
    pthread_t threads[COUNT_OF(jobs)];
    const caller script = open_caller(false);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        jobs[i].c = script;
        assert_int_equal(pthread_create(&threads[i], NULL, play_alone, &jobs[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(count_differing(jobs[i].pixels, jobs[0].pixels, AREA, 0), 0);
    }
    memset(got, 0, sizeof got);
    assert_true(count_differing(jobs[0].pixels, got, AREA, 0) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_picture_is_the_same_for_every_thread_count_and_instruction_set),
        STAGE_TEST(the_last_of_many_items_and_layers_is_on_top),
        STAGE_TEST(round_spots_match_the_general_path),
        STAGE_TEST(a_crowd_of_one_colour_matches_its_items_painted_one_by_one),
        STAGE_TEST(unscaled_sprites_match_the_general_path),
        STAGE_TEST(a_crowd_painted_from_the_front_matches_its_items_painted_in_order),
        STAGE_TEST(a_frame_with_clear_margins_matches_one_that_is_painted_whole),
        STAGE_TEST(a_kept_frame_matches_a_fresh_one_as_items_come_and_go),
        STAGE_TEST(a_kept_background_image_follows_every_change),
        STAGE_TEST(the_regions_of_a_frame_drawn_over_pixels_include_its_background_image),
        STAGE_TEST(a_frame_that_fails_leaves_the_pixels_under_it),
        STAGE_TEST(straight_alpha_keeps_the_colour),
        STAGE_TEST(bgra_and_a_stride_move_only_bytes),
        STAGE_TEST(drawing_over_pixels_is_like_drawing_over_a_background),
        STAGE_TEST(a_steady_frame_allocates_nothing),
        STAGE_TEST(stages_on_different_threads_share_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
