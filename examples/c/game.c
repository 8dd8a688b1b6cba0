// Steer with the mouse, and ram the rocks. SDL_Renderer draws the ship and the rocks between two
// ranges of Spangle's layers: stars and exhaust below, explosions above. Spangle draws in SDL's own
// GL context, or with --cpu into a texture.
//
//     cc game.c $(pkg-config --cflags --libs spangle_io sdl2) -lm
#include <spangle/io.h>
#include <spangle/spangle.h>

#include <SDL.h>
#include <stdlib.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
    ROCKS = 7,
    LAYERS_BELOW = 3,
};

typedef struct body {
    double x, y, angle, radius;
} body;

static spg_stage *stage;
static spg_gl *gl;
static spg_cpu *cpu;
static SDL_Renderer *renderer;
static SDL_Texture *texture;

static spg_items nozzle;
static spg_layer explosions;
static body ship = {WIDTH / 2.0, HEIGHT / 2.0, 0, 20};
static body rocks[ROCKS];

static void check(spg_status status) {
    if (status != SPG_OK) {
        (void)fprintf(stderr, "%s\n", stage ? spg_stage_error(stage) : spg_status_text(status));
        exit(EXIT_FAILURE);
    }
}

// The exhaust is born where the nozzle was, which is an unseen item that the game moves.
static void add_layers(void) {
    spg_layer layer;
    check(spg_stage_set_background(stage, &(spg_background){spg_color_pack(0x070914, 1)}));
    const spg_values stars = {.x = spg_value_random(0, WIDTH),
                              .y = spg_value_random(0, HEIGHT),
                              .size = spg_value_random(0.5, 2.5)};
    check(spg_layer_create(stage, &(spg_layer_desc){.count = 300, .values = stars}, NULL));
    check(spg_layer_create(stage, &(spg_layer_desc){.style.hidden = true}, &layer));
    check(spg_layer_add(stage, layer, 1, NULL, &nozzle));

    const spg_layer_desc exhaust = {.style = {.shape = SPG_SHAPE_GLOW, .blend = SPG_BLEND_ADD},
                                    .count = 500};
    const spg_track_desc burn = {
        SPG_CHANNELS(SPG_CHANNEL(SPG_SIZE, spg_key_at(0, 12), spg_key_at(700, 30)),
                     SPG_CHANNEL(SPG_COLOR, spg_key_at(0, 0x8fd8ff), spg_key_at(300, 0x3040ff)),
                     SPG_CHANNEL(SPG_ALPHA, spg_key_at(0, 0.3), spg_key_at(700, 0))),
        .source = {.target = spg_target_items(nozzle), .inherit = -0.3},
        .launch = {.angle = spg_value_random(0, 360), .speed = spg_value_random(0, 40)},
        .delay = spg_value_spread(0, 700),
        .loop = SPG_FOREVER,
        .fresh = true,
        .transient = true};
    check(spg_layer_create(stage, &exhaust, &layer));
    check(spg_track_create(stage, spg_target_layer(layer), &burn, NULL));

    char path[4096];
    char *folder = SDL_GetBasePath();
    (void)SDL_snprintf(path, sizeof path, "%sexplosion.json", folder ? folder : "");
    SDL_free(folder);
    check(spg_io_load_effect(stage, path, NULL, &explosions));
}

static body new_rock(int number) {
    const double share = fmod(number * 0.618, 1);
    return (body){60 + share * (WIDTH - 120), -40, number, 18 + fmod(number * 7.0, 20)};
}

// The clock moves first, since a position that is set counts for the present. Gives the hits.
static int play(double elapsed, SDL_Point mouse) {
    static int rocks_made = ROCKS;
    const double pull = 1 - exp(-elapsed / 250);
    if (hypot(mouse.x - ship.x, mouse.y - ship.y) > 2) {
        ship.angle = atan2(mouse.y - ship.y, mouse.x - ship.x);
    }
    ship.x += (mouse.x - ship.x) * pull;
    ship.y += (mouse.y - ship.y) * pull;
    check(spg_stage_advance(stage, elapsed));
    const spg_values stern = {.x = spg_value_constant(ship.x - 14 * cos(ship.angle)),
                              .y = spg_value_constant(ship.y - 14 * sin(ship.angle))};
    check(spg_target_set(stage, spg_target_items(nozzle), &stern));

    int hits = 0;
    for (body *rock = rocks; rock < rocks + ROCKS; rock++) {
        rock->y += elapsed * 3 / rock->radius;
        rock->angle += elapsed / 900;
        const bool hit = hypot(rock->x - ship.x, rock->y - ship.y) < rock->radius + ship.radius;
        if (hit) {
            const spg_values at = {.x = spg_value_constant(rock->x),
                                   .y = spg_value_constant(rock->y),
                                   .scale = spg_value_constant(rock->radius / 26)};
            check(spg_layer_add(stage, explosions, 1, &at, NULL));
            hits++;
        }
        if (hit || rock->y > HEIGHT + 40) {
            *rock = new_rock(rocks_made++);
        }
    }
    return hits;
}

// As a fan of triangles, with its first corner at the body's angle.
static void draw_body(const body *at, int corners, double turn, SDL_Color color) {
    for (int i = 0; i < corners; i++) {
        SDL_Vertex triangle[3] = {{.position = {(float)at->x, (float)at->y}, .color = color}};
        for (int end = 0; end < 2; end++) {
            const double angle = at->angle + (i + end - corners / 2.0) * turn;
            triangle[end + 1].position = (SDL_FPoint){(float)(at->x + at->radius * cos(angle)),
                                                      (float)(at->y + at->radius * sin(angle))};
            triangle[end + 1].color = color;
        }
        SDL_RenderGeometry(renderer, NULL, triangle, 3, NULL, 0);
    }
}

static void draw_layers(spg_layer_range layers) {
    if (gl) {
        SDL_RenderFlush(renderer); // SDL holds its own drawing back until it is told
        const spg_gl_target target = {
            .width = WIDTH, .height = HEIGHT, .over = layers.first > 0, .layers = layers};
        check(spg_gl_render(gl, &target));
        return;
    }
    spg_pixels pixels = {.width = WIDTH, .height = HEIGHT, .layers = layers};
    int stride = 0;
    if (SDL_LockTexture(texture, NULL, &pixels.data, &stride) == 0) {
        pixels.stride = (size_t)stride;
        check(spg_cpu_render(cpu, &pixels));
        SDL_UnlockTexture(texture);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
    }
}

static void draw(void) {
    draw_layers((spg_layer_range){.count = LAYERS_BELOW});
    for (const body *rock = rocks; rock < rocks + ROCKS; rock++) {
        draw_body(rock, 7, 6.2832 / 7, (SDL_Color){120, 112, 104, 255});
    }
    draw_body(&ship, 2, 2.5, (SDL_Color){240, 244, 255, 255});
    draw_layers((spg_layer_range){.first = LAYERS_BELOW});
    SDL_RenderPresent(renderer);
}

// Where SDL has no GL context that is new enough, the CPU draws.
static void open_renderer(bool wants_gl) {
    const spg_gl_desc desc = {.load = SPG_GL_LOADER(SDL_GL_GetProcAddress)};
    if (!wants_gl || !SDL_GL_GetCurrentContext() || spg_gl_create(stage, &desc, &gl) != SPG_OK) {
        check(spg_cpu_create(stage, NULL, &cpu));
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                    WIDTH, HEIGHT);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
}

int main(int count, char **arguments) {
    const bool wants_gl = count < 2 || SDL_strcmp(arguments[1], "--cpu") != 0;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, wants_gl ? "opengles2" : "software");
    SDL_Window *window =
        SDL_CreateWindow("Rocks", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0);
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) {
        (void)fprintf(stderr, "Cannot draw in a window: %s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    check(spg_stage_create(&(spg_stage_desc){.width = WIDTH, .height = HEIGHT}, &stage));
    add_layers();
    open_renderer(wants_gl);
    for (int i = 0; i < ROCKS; i++) {
        rocks[i] = new_rock(i);
        rocks[i].y += i * 45;
    }

    SDL_Point mouse = {WIDTH / 2, HEIGHT / 2};
    int score = 0;
    bool quit = false;
    for (Uint64 then = SDL_GetTicks64(); !quit;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            quit |= event.type == SDL_QUIT;
            mouse =
                event.type == SDL_MOUSEMOTION ? (SDL_Point){event.motion.x, event.motion.y} : mouse;
        }
        const Uint64 now = SDL_GetTicks64();
        score += play(fmin((double)(now - then), 100), mouse);
        then = now;
        char title[64];
        (void)SDL_snprintf(title, sizeof title, "Rocks on %s: %d", gl ? "GL" : "the CPU", score);
        SDL_SetWindowTitle(window, title);
        draw();
    }
    spg_gl_destroy(gl);
    spg_cpu_destroy(cpu);
    spg_stage_destroy(stage);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return EXIT_SUCCESS;
}
