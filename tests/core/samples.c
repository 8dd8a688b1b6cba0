#include "core/picture.h"

#define SCATTERED                                                                                  \
    .x = RANDOM(-10, WIDTH + 10), .y = RANDOM(-10, HEIGHT + 10),                                   \
    .color = PICK(0xff4020, 0x30ff80, 0x4060ff, 0xffffff), .alpha = RANDOM(0.3, 1)
#define TURNED .scale_x = RANDOM(-2, 2), .scale_y = RANDOM(0.3, 1.5), .rotation = RANDOM(0, 360)

static void stars(void) {
    animate(add_layer(.count = 900, .values = {SCATTERED, .size = RANDOM(0.2, 7)}),
            CHANNELS(KEYS(SPG_ALPHA, {500, N(1)}, {1000, N(0)}, {1500, N(1)})), .duration = N(2000),
            .loop = SPG_FOREVER, .start = RANDOM(-2000, 0));
}

static void large_discs_and_glows(void) {
    add_layer(.count = 25, .values = {SCATTERED, .size = RANDOM(8, 120)});
    add_layer(.style = {SPG_SHAPE_GLOW, SPG_BLEND_ADD}, .count = 60,
              .values = {SCATTERED, .size = RANDOM(1, 25)});
    add_layer(.style = {SPG_SHAPE_GLOW, SPG_BLEND_DENSITY}, .count = 30,
              .values = {SCATTERED, .size = RANDOM(5, 25)});
    add_layer(.style = {SPG_SHAPE_GLOW, SPG_BLEND_SCREEN}, .count = 5,
              .values = {SCATTERED, .size = RANDOM(40, 300)});
}

static void turned_shapes(void) {
    for (int shape = SPG_SHAPE_CIRCLE; shape <= SPG_SHAPE_TRIANGLE; shape++) {
        add_layer(.style = {(spg_shape)shape, (spg_blend)(shape % 4), .has_anchor = shape % 2},
                  .count = 40, .values = {SCATTERED, TURNED, .size = RANDOM(0.5, 30)});
    }
}

static void sprites(void) {
    const spg_image atlas = add_atlas();
    add_layer(.image = atlas, .count = 30, .values = {SCATTERED, .frame = RANDOM(0, 3)});
    add_layer(.image = atlas, .count = 80,
              .values = {SCATTERED, TURNED, .size = RANDOM(1, 30), .frame = RANDOM(0, 3)});
    animate(
        add_layer(.image = atlas, .style.blend = SPG_BLEND_ADD, .count = 30, .values = {SCATTERED}),
        .animation = "spin", .loop = SPG_FOREVER, .speed = RANDOM(0.5, 2));
}

static void nearest_sprites_on_a_background(void) {
    const spg_image atlas = add_atlas();
    assert_ok(spg_stage_set_background(
        stage, &(spg_background){rgba(90, 20, 0, 200), atlas, SPG_FIT_CONTAIN, .x.fraction = 1}));
    add_layer(.image = atlas, .style = {.blend = SPG_BLEND_SCREEN, .filter = SPG_FILTER_NEAREST},
              .count = 20, .values = {SCATTERED, .scale = PICK(1, 2, 3), .frame = RANDOM(0, 3)});
}

static void eased_keys(void) {
    const spg_target layer = add_layer(.count = 200, .values = {SCATTERED});
    animate(layer,
            CHANNELS(KEYS(SPG_X, {0, RANDOM(0, WIDTH), {"bounce-out"}}, {200, N(50), {"steps(3)"}},
                          {300, RANDOM(0, WIDTH)}, {350, N(180)}, {500, RANDOM(0, WIDTH)}),
                     KEYS(SPG_COLOR, {0, RANDOM(0xff0000, 0x00ffff)}, {400, N(0xffff00)})),
            .ease = {"ease-in-out"}, .loop = 3.5, .yoyo = true, .rest = 40, .speed = RANDOM(0.2, 2),
            .delay = SPREAD(0, 900));
    animate(layer, RAMP(SPG_Y, -9, 9, 330), .mode = SPG_MODE_ADD, .loop = SPG_FOREVER,
            .composition = compose(.speed = 0.7, .duration = 500, .loop = 9, .yoyo = true));
    animate(layer, RAMP(SPG_SIZE, 1, 3, 900), .mode = SPG_MODE_MULTIPLY);
}

static void a_fountain(void) {
    animate(add_layer(.style.shape = SPG_SHAPE_SQUARE, .count = 300, .values = {N(100), N(90)}),
            CHANNELS(KEYS(SPG_COLOR, {0, PICK(0xff0000, 0x00ff00, 0x0000ff)}),
                     KEYS(SPG_ROTATION, {0, N(0)}, {900, RANDOM(-400, 400)})),
            .launch = {RANDOM(-140, -40), RANDOM(80, 220), N(200), RANDOM(0, 3)},
            .delay = SPREAD(0, 900), .loop = SPG_FOREVER, .fresh = true, .transient = true,
            .prewarm = true, .stop = N(900));
}

static void edits(void) {
    const spg_target layer = add_layer(.values = {SCATTERED, .size = N(9)});
    for (uint32_t i = 0; i < 300; i++) {
        const spg_target item = add_items(layer, 1, 0);
        animate(item, RAMP(SPG_X, i, 200.0 - i, 900 + i));
        const spg_track track = animate(item, TO(SPG_Y, i % 90), .duration = N(2000));
        advance(1);
        if (i % 5 == 0) {
            assert_ok(spg_track_cancel(stage, track));
        }
        assert_ok(i % 3 ? spg_items_bring_to_front(stage, item_of(layer, i / 4).items)
                        : spg_items_remove(stage, item));
    }
}

static void a_moving_camera(void) {
    add_layer(.style = {.view = {1e7, 1, 1e7 + 4, -1}, .wrap = SPG_WRAP_EDGES, .push = {60, 25}},
              .count = 300, .values = {RANDOM(1e7, 1e7 + 4), RANDOM(-1, 1), .opacity = N(0.7)});
    add_layer(.style = {SPG_SHAPE_STAR, .has_parallax = true, .parallax = 0.4}, .count = 40,
              .values = {SCATTERED, .size = N(14), .angle = N(20), .zoom = N(0.8)});
    set_values(spg_target_pointer(), .x = N(80), .y = N(40), .strength = N(1));
    animate(spg_target_camera(),
            CHANNELS({SPG_X, .to = N(70)}, {SPG_ZOOM, .to = N(1.4)}, {SPG_ROTATION, .to = N(30)}),
            .duration = N(2000));
    assert_ok(spg_stage_set_transform(stage, (double[]){0.9, 0.1, -0.1, 0.9, 9, -4}));
}

static void smoke_behind_ships(void) {
    const spg_target ships = add_layer(.count = 3, .values = {SCATTERED, .size = N(9)});
    animate(ships, CHANNELS({SPG_X, .to = RANDOM(0, WIDTH)}, {SPG_Y, .to = RANDOM(0, HEIGHT)}),
            .duration = N(700), .ease = {"sine-in-out"}, .loop = SPG_FOREVER);
    animate(add_layer(.count = 500, .values.color = RANDOM(0xff8000, 0x0080ff)),
            .source = {ships, .inherit = 0.3, .full_speed = 90},
            .launch = {RANDOM(0, 360), N(30), .drag = N(1)}, .duration = RANDOM(500, 900),
            .delay = SPREAD(0, 900), .loop = SPG_FOREVER, .transient = true);
}

static void trails_links_and_strokes(void) {
    const spg_target layer =
        add_layer(.style = {SPG_SHAPE_STAR, .trail = {700}, .stroke = {1.5, 0xc000ffff}},
                  .count = 12, .values = {SCATTERED, .size = RANDOM(1, 14)});
    animate(layer, RAMP(SPG_Y, 10, 90, 800), .ease = {"ease-in-out"}, .loop = SPG_FOREVER,
            .yoyo = true, .start = RANDOM(-900, 0));
    animate(layer, RAMP(SPG_X, 0, 60, 900), .mode = SPG_MODE_ADD, .loop = SPG_FOREVER,
            .start = N(0));
    assert_ok(spg_layer_set_links(
        stage, layer.items.layer,
        &(spg_links_desc){RANDOM(0, 12), RANDOM(0, 12), RANDOM(0.1, 4), .count = 9}));
}

static void linked_neighbours(void) {
    for (int blend = SPG_BLEND_NORMAL; blend <= SPG_BLEND_ADD; blend++) {
        animate(add_layer(.style = {.blend = (spg_blend)blend, .links = {25, 40}}, .count = 70,
                          .values = {SCATTERED}),
                CHANNELS(KEYS(SPG_X, {0, N(0)}, {9000, RANDOM(-20, 20)})), .mode = SPG_MODE_ADD);
    }
    set_values(spg_target_pointer(), .x = N(80), .y = N(40), .strength = N(0.7));
}

static void crowds_of_one_colour(void) {
    static const double sizes[] = {29.9, 7, 3, 2};
    spg_target layer;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        layer = add_layer(.style.trail = {i == 2 ? 300 : 0}, .count = 400,
                          .values = {RANDOM(-10, WIDTH + 10), RANDOM(-10, HEIGHT + 10),
                                     RANDOM(0.5, sizes[i]), .alpha = RANDOM(0.1, 0.7),
                                     .color = N(0xff4020 >> 3 * i)});
        animate(layer,
                CHANNELS(KEYS(SPG_X, {0, N(0)}, {2000, RANDOM(-50, 50)}),
                         KEYS(SPG_Y, {0, N(0)}, {2000, RANDOM(-50, 50)})),
                .mode = SPG_MODE_ADD, .start = N(0));
    }
    assert_ok(spg_layer_set_links(
        stage, layer.items.layer,
        &(spg_links_desc){RANDOM(0, 400), RANDOM(0, 400), RANDOM(0.1, 2), .count = 330}));
}

static void crowds_that_hide_their_own(void) {
    add_layer(.image = add_atlas(), .count = 300,
              .values = {SCATTERED, .size = RANDOM(4, 30), .rotation = PICK(0, 0, 20, 200),
                         .frame = RANDOM(0, 3)});
    add_layer(.style = {SPG_SHAPE_STAR, .stroke = {1, 0xff00ffff}}, .count = 120,
              .values = {RANDOM(0, 60), RANDOM(0, HEIGHT), N(30), .rotation = RANDOM(0, 360),
                         .alpha = PICK(1, 1, 0.5, 0.004), .color = RANDOM(0xff0000, 0x0000ff)});
}

static void copies_of_an_effect(void) {
    const spg_track_desc burst = {RAMP(SPG_ALPHA, 1, 0.3, 1500), .transient = true,
                                  .launch = {RANDOM(0, 360), RANDOM(10, 40), N(20)}};
    const spg_effect_layer layers[] = {
        {{.image = add_atlas(), .count = 1}},
        {{.count = 37, .values = {.size = RANDOM(2, 6), .color = RANDOM(0xffff00, 0xff00ff)}},
         &burst,
         1},
        {{.style = {SPG_SHAPE_SQUARE, .stretch = 200}, .count = 5}, &burst, 1}};
    add_layer(.effect = &(spg_effect){layers, COUNT_OF(layers)}, .count = 8,
              .start = SPREAD(0, 1050), .values = {SCATTERED, TURNED});
}

const char *build_sample(sample which) {
#define SAMPLE(function) {#function, function}
    static const struct {
        const char *name;
        void (*build)(void);
    } samples[SAMPLE_COUNT] = {[SAMPLE_STARS] = SAMPLE(stars),
                               [SAMPLE_GLOWS] = SAMPLE(large_discs_and_glows),
                               [SAMPLE_SHAPES] = SAMPLE(turned_shapes),
                               [SAMPLE_SPRITES] = SAMPLE(sprites),
                               [SAMPLE_BACKGROUND] = SAMPLE(nearest_sprites_on_a_background),
                               [SAMPLE_KEYS] = SAMPLE(eased_keys),
                               [SAMPLE_FOUNTAIN] = SAMPLE(a_fountain),
                               [SAMPLE_EDITS] = SAMPLE(edits),
                               [SAMPLE_SOURCES] = SAMPLE(smoke_behind_ships),
                               [SAMPLE_LINES] = SAMPLE(trails_links_and_strokes),
                               [SAMPLE_NEIGHBOURS] = SAMPLE(linked_neighbours),
                               [SAMPLE_EFFECTS] = SAMPLE(copies_of_an_effect),
                               [SAMPLE_CROWDS] = SAMPLE(crowds_of_one_colour),
                               [SAMPLE_PILES] = SAMPLE(crowds_that_hide_their_own),
                               [SAMPLE_CAMERA] = SAMPLE(a_moving_camera)};
    reopen_stage();
    samples[which].build();
    seek(1234.5);
    return samples[which].name;
}
