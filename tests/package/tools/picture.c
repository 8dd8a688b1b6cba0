// Draws a little of everything with each instruction set that this processor has, and writes the
// pictures to the file that it is given. Every build of the core must write the same bytes.
#include <spangle/spangle.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 333,
    HEIGHT = 200,
    SIDE = 24,
};

static spg_stage *stage;

static void check(spg_status status) {
    if (status != SPG_OK) {
        (void)fprintf(stderr, "%s\n", spg_stage_error(stage));
        exit(EXIT_FAILURE);
    }
}

static spg_image add_image(void) {
    uint8_t texels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i] = (uint8_t)(i * i / 7);
    }
    const spg_page page = {.pixels = texels, .width = SIDE, .height = SIDE};
    spg_image image;
    check(spg_image_create(stage, &(spg_image_desc){.pages = &page, .page_count = 1}, &image));
    return image;
}

static void add_layer(spg_shape shape, spg_image image, spg_blend blend, const char *ease) {
    const double colors[] = {0xffd700, 0x4682b4, 0xff6347};
    const spg_layer_desc desc = {
        .image = image,
        .style = {.shape = shape, .blend = blend},
        .count = 300,
        .values = {.x = spg_value_random(0, WIDTH),
                   .y = spg_value_random(0, HEIGHT),
                   .size = spg_value_random(1, 14),
                   .color = spg_value_pick(colors, 3)},
    };
    const spg_track_desc tumble = {
        SPG_CHANNELS(SPG_CHANNEL(SPG_ALPHA, spg_key_at(0, 1), spg_key_at(900, 0.1)),
                     SPG_CHANNEL(SPG_ROTATION, spg_key_of(0, spg_value_constant(0), ease),
                                 spg_key_of(900, spg_value_random(-400, 400), NULL))),
        .launch = {.angle = spg_value_random(0, 360),
                   .speed = spg_value_random(0, 90),
                   .gravity = spg_value_constant(40),
                   .drag = spg_value_constant(1)},
        .start = spg_value_random(-900, 0),
        .loop = SPG_FOREVER,
    };
    spg_layer layer;
    check(spg_layer_create(stage, &desc, &layer));
    check(spg_track_create(stage, spg_target_layer(layer), &tumble, NULL));
}

int main(int count, char **arguments) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    const spg_image none = {.id.index = 0};
    const spg_track_desc turn = {SPG_TO(SPG_ROTATION, 20), .duration = spg_value_constant(800)};
    check(spg_stage_create(&(spg_stage_desc){.width = WIDTH, .height = HEIGHT}, &stage));
    add_layer(SPG_SHAPE_GLOW, none, SPG_BLEND_ADD, "sine-in");
    add_layer(SPG_SHAPE_CIRCLE, none, SPG_BLEND_NORMAL, "ease");
    add_layer(SPG_SHAPE_STAR, none, SPG_BLEND_SCREEN, "elastic-out");
    add_layer(SPG_SHAPE_SQUARE, add_image(), SPG_BLEND_NORMAL, "spring");
    check(spg_track_create(stage, spg_target_camera(), &turn, NULL));
    check(spg_stage_seek(stage, 512));

    FILE *file = count == 2 ? fopen(arguments[1], "wb") : NULL;
    bool written = file != NULL;
    spg_cpu *cpu = NULL;
    for (spg_simd simd = SPG_SIMD_BASE;
         written &&
         spg_cpu_create(stage, &(spg_cpu_desc){.threads = 3, .simd = simd}, &cpu) == SPG_OK;
         simd++) {
        check(spg_cpu_render(cpu, &(spg_pixels){.data = pixels, .width = WIDTH, .height = HEIGHT}));
        spg_cpu_destroy(cpu);
        written = fwrite(pixels, sizeof pixels, 1, file) == 1;
    }
    spg_stage_destroy(stage);
    return !file || fclose(file) != 0 || !written;
}
