// Draws a spiral galaxy into memory, with no window and no GL, and prints it as a PAM image.
//
//     cc frame.c $(pkg-config --cflags --libs spangle) && ./a.out > galaxy.pam
#include <spangle/spangle.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 512,
    STARS = 60000
};

static spg_status add_galaxy(spg_stage *stage) {
    static float x[STARS];
    static float y[STARS];
    static spg_color colors[STARS];
    for (int i = 0; i < STARS; i++) {
        const double out = -log(1 - 0.96 * i / STARS) / 3.2;
        const double scatter = atanh(fmod(sin(i) * 1e4, 1)); // mostly near 0
        const double angle = (i % 2) * acos(-1) + 7 * out + 0.45 * scatter;
        x[i] = (float)(out * cos(angle));
        y[i] = (float)(out * sin(angle) * 0.6 - x[i] * 0.25);
        colors[i] =
            spg_color_mix(spg_color_pack(0xffb070, 0.2), spg_color_pack(0x4070ff, 0.3), out);
    }
    const spg_layer_desc galaxy = {
        .style = {.blend = SPG_BLEND_ADD, .view = {-1.05, -1.05, 1.05, 1.05}},
        .values = {.x = spg_value_floats(x, STARS),
                   .y = spg_value_floats(y, STARS),
                   .color = spg_value_colors(colors, STARS),
                   .size = spg_value_random(0.5, 2.5)}};
    spg_layer layer;
    return spg_layer_create(stage, &galaxy, &layer);
}

int main(void) {
    spg_stage *stage = NULL;
    if (spg_stage_create(&(spg_stage_desc){.width = SIDE, .height = SIDE}, &stage) != SPG_OK) {
        return EXIT_FAILURE;
    }
    static uint8_t pixels[SIDE][SIDE][4];
    const spg_background space = {.color = spg_color_pack(0x03040c, 1)};
    bool done = spg_stage_set_background(stage, &space) == SPG_OK && add_galaxy(stage) == SPG_OK &&
                spg_stage_draw(stage, pixels, SIDE, SIDE) == SPG_OK;
    if (done) {
        printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", SIDE,
               SIDE);
        done = fwrite(pixels, sizeof pixels, 1, stdout) == 1;
    } else {
        (void)fprintf(stderr, "%s\n", spg_stage_error(stage));
    }
    spg_stage_destroy(stage);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
