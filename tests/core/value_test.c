// The forms of a value, colours, and editing items.
#include "core/support.h"

// Saved scenes depend on the hash, so it is restated here in full.
static uint32_t scrambled(uint32_t x) {
    x ^= x >> 16;
    x *= 0x7feb352dU;
    x ^= x >> 15;
    x *= 0x846ca68bU;
    return x ^ x >> 16;
}

static uint32_t mixed(uint32_t salt, uint32_t more) {
    return scrambled(salt + 0x9e3779b9U + scrambled(more));
}

static double drawn(uint32_t salt, uint32_t number, uint32_t cycle) {
    return ldexp(scrambled(scrambled(number ^ salt) + salt + cycle * 0x9e3779b9U) >> 8, -24);
}

TEST(random_values_are_frozen) {
    spg_value shared = RANDOM(0, 1);
    shared.id = 5;
    const spg_target named =
        add_layer("foobar", .count = 50,
                  .values = {.x = RANDOM(0, 1), .y = shared, .size = PICK(0, 1, 2, 3, 4, 5, 6)});
    const spg_target second = add_layer(.count = 50, .values.rotation = RANDOM(0, 1));
    animate(second, CHANNELS(KEYS(SPG_X, {0, N(0)}, {0, RANDOM(0, 1)})), .duration = N(10),
            .loop = SPG_FOREVER, .fresh = true);
    animate(second, RAMP(SPG_Y, 0, 100, 100), .start = RANDOM(0, -10));
    seek(35);
    const uint32_t by_name = mixed(SEED, 0xbf9cf968); // FNV-1a's published vector for "foobar"
    const uint32_t by_index = mixed(SEED, 1);
    const uint32_t key_salt = mixed(by_index, mixed(mixed(0, 16), 32));
    for (uint32_t i = 0; i < 50; i++) {
        assert_near(state_of(named, i).x, drawn(mixed(by_name, 0), i, 0), 0);
        assert_near(state_of(named, i).y, drawn(mixed(~by_name, 5), i, 0), 0);
        assert_near(state_of(named, i).size, floor(drawn(mixed(by_name, 2), i, 0) * 7), 0);
        assert_near(state_of(second, i).rotation, drawn(mixed(by_index, 5), i, 0), 0);
        assert_near(state_of(second, i).x, drawn(key_salt, i, 3), 0);
        assert_close(state_of(second, i).y, 35 + 10 * drawn(mixed(by_index, ~mixed(1, 16)), i, 0));
    }
}

TEST(random_positions_fill_the_plane_evenly) {
    static spg_item_state states[25600];
    const spg_target layer =
        add_layer(.count = COUNT_OF(states), .values = {.x = RANDOM(0, 16), .y = RANDOM(0, 16)});
    assert_ok(spg_items_get(stage, layer, 0, states, COUNT_OF(states), NULL));
    int cells[256] = {0};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        cells[(int)states[i].x * 16 + (int)states[i].y]++;
    }
    double chi_squared = 0;
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        chi_squared += pow(cells[i] - 100, 2) / 100;
    }
    assert_near(chi_squared, 255, 4 * sqrt(2 * 255));
}

TEST(a_random_value_follows_the_items_number_through_removals) {
    const spg_target whole = add_layer("a", .count = 400, .values.x = RANDOM(0, 1));
    const spg_target pieces = add_layer("a", .values.x = RANDOM(0, 1));
    assert_ok(spg_items_remove(stage, add_items(pieces, 300, 0)));
    add_items(pieces, 100, 0);
    assert_int_equal(state_of(pieces, 7).number, 307);
    assert_near(state_of(pieces, 7).x, state_of(whole, 307).x, 0);
}

TEST(a_spread_runs_over_the_items_present) {
    const spg_target layer = add_layer(.count = 4);
    assert_ok(spg_items_remove(stage, item_of(layer, 1)));
    set_values(layer, .x = SPREAD(10, 20), .color = SPREAD(0, 0x0000c8));
    assert_close(state_of(layer, 1).x, 15);
    assert_close(state_of(layer, 2).x, 20);
    assert_color(state_of(layer, 1).color, rgba(0, 0, 100, 255), 0);
    assert_close(x_of(add_items(layer, 1, .x = SPREAD(3, 9))), 3);
}

TEST(arrays_may_be_strided_and_skip_removed_items) {
    const struct {
        float x;
        spg_color color;
    } bodies[] = {{1, 0x80000000}, {2, 0xff0000ff}, {3, 0x01020304}};
    spg_values values = {.x = spg_value_floats(&bodies->x, 3),
                         .color = spg_value_colors(&bodies->color, 3)};
    values.x.stride = values.color.stride = sizeof *bodies;
    const spg_target items = add_items(add_layer(0), 3, 0);
    assert_ok(spg_items_remove(stage, item_of(items, 1)));
    assert_ok(spg_target_set(stage, items, &values));
    assert_close(state_of(items, 1).x, 3);
    assert_int_equal(state_of(items, 0).color, 0x80000000);
    assert_int_equal(state_of(items, 1).color, 0x01020304);
}

TEST(items_have_defaults_and_take_the_layers) {
    const spg_target layer = add_layer(.count = 1);
    const spg_item_state plain = state_of(layer, 0);
    assert_true(plain.x == 0 && plain.size == 4 && plain.scale_y == 1 && plain.alpha == 1);
    assert_int_equal(plain.color, 0xffffffff);
    set_values(layer, .scale = N(2), .scale_y = N(3), .alpha = N(7));
    const spg_target later = add_items(layer, 1, 0);
    animate(later, HOLD(SPG_ALPHA, 0.5), .mode = SPG_MODE_MULTIPLY);
    assert_close(state_of(later, 0).scale_x, 2);
    assert_close(state_of(later, 0).scale_y, 3);
    assert_close(state_of(later, 0).alpha, 0.5);
}

TEST(an_item_without_a_position_is_hidden_until_a_track_gives_it_one) {
    const spg_target layer = add_layer(.values.x = EACH(1, NAN, INFINITY));
    animate(layer, HOLD(SPG_Y, 5));
    assert_true(state_of(layer, 0).visible);
    assert_false(state_of(layer, 1).visible);
    assert_false(state_of(layer, 2).visible);
    animate(layer, HOLD(SPG_X, 5));
    assert_true(state_of(layer, 1).visible);
    assert_close(state_of(layer, 2).x, 5);
}

TEST(colours_pack_as_bytes_in_memory) {
    assert_int_equal(spg_color_pack(0x00ff00, 1), 0xff00ff00);
    assert_int_equal(spg_color_pack(0x112233, 9), 0xff332211);
    assert_int_equal(spg_color_pack(0xab112233, NAN), 0x00332211);
    for (uint32_t alpha = 0; alpha < 256; alpha++) {
        const spg_tint tint = spg_color_unpack(alpha << 24 | 0x030201);
        assert_int_equal(tint.tint, 0x010203);
        assert_int_equal(spg_color_pack(0, tint.alpha), alpha << 24);
    }
    assert_color(spg_color_mix(rgba(200, 0, 0, 255), rgba(0, 0, 200, 85), 0.5),
                 rgba(150, 0, 50, 170), 0);
}

TEST(layers_are_found_moved_and_removed) {
    const spg_layer back = add_layer("back").items.layer;
    const spg_layer front = add_layer("front").items.layer;
    assert_ok(spg_layer_move(stage, front, 0));
    assert_int_equal(spg_layer_at(stage, 1).id.generation, back.id.generation);
    assert_int_equal(spg_layer_find(stage, "front").id.generation, front.id.generation);
    assert_ok(spg_layer_remove(stage, front));
    add_layer("other");
    assert_stale(spg_layer_remove(stage, front));
    assert_int_equal(spg_layer_at(stage, 0).id.generation, back.id.generation);
    assert_int_equal(spg_layer_find(stage, "front").id.generation, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(random_values_are_frozen),
        STAGE_TEST(random_positions_fill_the_plane_evenly),
        STAGE_TEST(a_random_value_follows_the_items_number_through_removals),
        STAGE_TEST(a_spread_runs_over_the_items_present),
        STAGE_TEST(arrays_may_be_strided_and_skip_removed_items),
        STAGE_TEST(items_have_defaults_and_take_the_layers),
        STAGE_TEST(an_item_without_a_position_is_hidden_until_a_track_gives_it_one),
        STAGE_TEST(colours_pack_as_bytes_in_memory),
        STAGE_TEST(layers_are_found_moved_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
