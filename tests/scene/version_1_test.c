// Every release must open the scenes in version-1/ and give these values. Add to them; change none.
#include "scene/support.h"

static void open_frozen(const char *name) {
    assert_ok(
        spg_io_load_scene(stage, format(SOURCE_DIR "/tests/scene/version-1/%s.json", name), NULL));
}

TEST(keys) {
    open_frozen("keys");
    assert_near(spg_stage_describe(stage).duration, 2500, 1e-6);
    assert_near(item_when(0, 0, 250).alpha, 1, 1e-3);
    assert_near(item_when(0, 0, 2600).alpha, 1 - 100.0 / 500, 1e-3);
    assert_near(item_when(0, 1, 2600).alpha, 1 - 350.0 / 500, 1e-3);
    assert_near(item_at(0, 1).size, 7, 1e-6);
    assert_near(item_when(0, 0, 300).rotation, 100 * 0.3 * 0.3, 0.1);
    assert_near(item_when(0, 0, 1600).rotation, 100 + 100 * floor(0.6 * 4) / 4, 0.1);
    assert_int_equal(item_when(0, 0, 1200).color, rgba(160, 80, 0, 255));
    assert_int_equal(item_when(0, 0, 9000).color, rgba(100, 50, 0, 255));
    assert_near(item_when(0, 1, 150).y, 200 + 40 * (150 - 100) * 2 / 400.0, 1e-2);
    assert_near(item_when(0, 0, 225).scale_y, 1 + 2 * 25 / 100.0, 1e-3);
}

TEST(compositions) {
    open_frozen("compositions");
    assert_near(spg_stage_describe(stage).duration, 1000 + 2 * 1000 / 2.0, 1e-6);
    assert_near(item_when(0, 0, 1100).x, 100 * 200 / 1000.0, 1e-2);
    assert_near(item_when(0, 0, 1100).y, 5, 1e-2);
    assert_near(item_when(0, 0, 1600).x, 100 * 800 / 1000.0, 1e-2);
    assert_near(item_when(0, 0, 1600).y, 5 + 50 * 300 / 500.0, 1e-2);
}

TEST(particles) {
    open_frozen("particles");
    assert_near(item_when(0, 0, 1500).x, 10 + 100 * 0.5 * 1.5, 0.1);
    assert_near(item_at(0, 0).y, 20 - 100 * sqrt(0.75) * 1.5 + 200 * 1.5 * 1.5 / 2, 0.1);
    assert_near(item_at(1, 0).x, 100 * (1 - exp(-2 * 1.5)) / 2, 0.1);
    assert_false(item_when(0, 0, 2100).visible);
    assert_near(item_when(2, 1, 700).size, 4 + 10 * (700 - 200) / 1000.0, 1e-2);
}

TEST(sprites) {
    open_frozen("sprites");
    assert_near(item_at(0, 0).size, 1 / 0.25, 0);
    assert_int_equal(item_when(0, 0, 500 + 399).frame, 1);
    assert_int_equal(item_when(0, 0, 500 + 401).frame, 2);
    assert_int_equal(item_when(1, 0, 99).frame, 0);
    assert_int_equal(item_when(1, 0, 100).frame, 2);
    assert_int_equal(item_when(2, 0, 99).frame, 1);
    assert_int_equal(item_when(3, 0, 299).frame, 0);
    assert_int_equal(item_when(3, 0, 300).frame, 2);
    assert_int_equal(item_at(4, 1).frame, 1);
    assert_near(item_at(4, 1).size, 4.5, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(keys), STAGE_TEST(compositions),
                                       STAGE_TEST(particles), STAGE_TEST(sprites)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
