// Click to add a twinkling star to a night sky. The CPU renderer draws in an SDL2 window.
//
//     cc stars.c $(pkg-config --cflags --libs spangle sdl2)
#include <spangle/spangle.h>

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SKY_WIDTH = 960,
    SKY_HEIGHT = 540
};

static spg_stage *stage;

static void check(spg_status status) {
    if (status != SPG_OK) {
        (void)fprintf(stderr, "%s\n", stage ? spg_stage_error(stage) : spg_status_text(status));
        exit(EXIT_FAILURE);
    }
}

// How much of a pixel lies below a range of hills whose ridge is about `level`.
static double hills(int x, int y, double level, double wave) {
    const double ridge = level + 22 * sin(x / wave + level) + 7 * sin(x * 2.7 / wave);
    return fmin(1, fmax(0, y - ridge));
}

static void set_sky(void) {
    static spg_color pixels[SKY_HEIGHT][SKY_WIDTH];
    for (int y = 0; y < SKY_HEIGHT; y++) {
        for (int x = 0; x < SKY_WIDTH; x++) {
            const double afterglow = exp(-hypot((x - 760) / 420.0, (y - 470) / 130.0));
            spg_color color = spg_color_mix(spg_color_pack(0x040818, 1),
                                            spg_color_pack(0x1d3263, 1), (double)y / SKY_HEIGHT);
            color = spg_color_mix(color, spg_color_pack(0xe58f7a, 1), 0.8 * afterglow);
            color = spg_color_mix(color, spg_color_pack(0x111a36, 1), hills(x, y, 455, 130));
            pixels[y][x] = spg_color_mix(color, spg_color_pack(0x050813, 1), hills(x, y, 495, 190));
        }
    }
    const spg_page page = {
        .pixels = (const uint8_t *)pixels, .width = SKY_WIDTH, .height = SKY_HEIGHT};
    // As `background: url(...) right bottom / cover` in CSS.
    spg_background sky = {.fit = SPG_FIT_COVER, .x.fraction = 1, .y.fraction = 1};
    check(spg_image_create(stage, &(spg_image_desc){.pages = &page, .page_count = 1}, &sky.image));
    check(spg_stage_set_background(stage, &sky));
}

// A track with no `start` begins now, so each star twinkles from its own click.
static void add_star(spg_layer stars, double x, double y) {
    const spg_values values = {
        .x = spg_value_constant(x), .y = spg_value_constant(y), .size = spg_value_random(2, 7)};
    spg_items star;
    check(spg_layer_add(stage, stars, 1, &values, &star));

    const spg_track_desc twinkle = {
        SPG_KEYS(SPG_ALPHA, spg_key_at(500, 1), spg_key_at(1000, 0), spg_key_at(1500, 1)),
        .duration = spg_value_constant(2000), .loop = SPG_FOREVER};
    check(spg_track_create(stage, spg_target_items(star), &twinkle, NULL));
}

static bool draw(SDL_Window *window, spg_cpu *cpu) {
    const SDL_Surface *surface = SDL_GetWindowSurface(window);
    if (!surface || surface->format->BytesPerPixel != 4) {
        return false;
    }
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    check(spg_stage_resize(stage, width, height));
    check(spg_cpu_render(cpu, &(spg_pixels){.data = surface->pixels,
                                            .width = (uint32_t)surface->w,
                                            .height = (uint32_t)surface->h,
                                            .stride = (size_t)surface->pitch,
                                            .bgra = surface->format->Bmask == 0xff}));
    SDL_UpdateWindowSurface(window);
    return true;
}

int main(void) {
    check(spg_stage_create(NULL, &stage));
    set_sky();
    spg_layer stars;
    const spg_value starlight = spg_value_constant(0xdeebff); // 0.87, 0.92, 1
    check(spg_layer_create(stage, &(spg_layer_desc){.values.color = starlight}, &stars));
    spg_cpu *cpu = NULL;
    check(spg_cpu_create(stage, NULL, &cpu));

    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window =
        SDL_CreateWindow("Click for stars", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         SKY_WIDTH, SKY_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    bool quit = false;
    for (Uint64 then = SDL_GetTicks64(); !quit && window && draw(window, cpu);) {
        // Sleep until the picture changes or the user acts.
        SDL_WaitEventTimeout(NULL, (int)fmin(60000, fmax(16, spg_stage_idle_time(stage))));
        const Uint64 now = SDL_GetTicks64();
        check(spg_stage_advance(stage, (double)(now - then)));
        then = now;
        for (SDL_Event event; SDL_PollEvent(&event);) {
            quit |= event.type == SDL_QUIT;
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                add_star(stars, event.button.x + 0.5, event.button.y + 0.5);
            }
        }
    }
    if (!quit) {
        (void)fprintf(stderr, "Cannot draw in a window: %s\n", SDL_GetError());
    }
    spg_cpu_destroy(cpu);
    spg_stage_destroy(stage);
    SDL_Quit();
    return quit ? EXIT_SUCCESS : EXIT_FAILURE;
}
