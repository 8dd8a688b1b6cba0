// SDL2 as a contender: a plain loop fills one vertex array, and one SDL_RenderGeometry draws it.
#include "job.h"

#include <SDL.h>

static SDL_Renderer *renderer;
static SDL_Texture *texture;
static SDL_Vertex *vertices;
static int *indices;
static uint32_t quad_count;
static SDL_FPoint *origins; // of a morph's present flight

static void check(bool done) {
    if (!done) {
        fail("SDL", SDL_GetError());
    }
}

static SDL_Renderer *open_gles2(void) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengles2");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); // naming a driver turns it off
    check(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
    check(window);
    return SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
}

static void open_sdl(const bench_job *job) {
    if (job->workload > CHURN) {
        fail("SDL", "it does not run this workload");
    }
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    renderer = job->gl ? open_gles2()
                       : SDL_CreateSoftwareRenderer(SDL_CreateRGBSurfaceWithFormat(
                             0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888));
    check(renderer);
    const spg_page page = input_image(job->workload);
    const int side = (int)page.width;
    // The image is grey, so the order of its colours does not matter.
    texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, side, side);
    check(texture && SDL_UpdateTexture(texture, NULL, page.pixels, side * 4) == 0);
    check(SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) == 0);
}

static void build(const bench_job *job) {
    static const SDL_FPoint corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const int order[] = {0, 1, 2, 0, 2, 3};
    quad_count = job->workload == CHURN ? job->input.count / 2 : job->count;
    vertices = allocate(quad_count, 4 * sizeof *vertices);
    indices = allocate(quad_count, sizeof order);
    const spg_color common = spg_color_pack(job->workload == STREAM ? 0xffffff : STAR_COLOR, 1);
    for (size_t i = 0; i < quad_count; i++) {
        for (size_t k = 0; k < 4; k++) {
            vertices[i * 4 + k].tex_coord = corners[k];
            memcpy(&vertices[i * 4 + k].color,
                   job->workload == SPRITES ? &job->input.color[i] : &common, sizeof common);
        }
        for (size_t k = 0; k < 6; k++) {
            indices[i * 6 + k] = (int)i * 4 + order[k];
        }
    }
    if (job->workload == MORPH) {
        origins = allocate(quad_count, sizeof *origins);
        for (size_t i = 0; i < quad_count; i++) {
            origins[i] = (SDL_FPoint){job->input.x[i], job->input.y[i]};
        }
    }
}

// `c` and `s` are half the side, times the cosine and the sine of the rotation.
static void place(size_t index, float x, float y, float c, float s) {
    SDL_Vertex *quad = vertices + index * 4;
    quad[0].position = (SDL_FPoint){x - c + s, y - s - c};
    quad[1].position = (SDL_FPoint){x + c + s, y + s - c};
    quad[2].position = (SDL_FPoint){x + c - s, y + s + c};
    quad[3].position = (SDL_FPoint){x - c - s, y - s + c};
}

static void twinkle(const item_input *input, size_t first, float time) {
    for (size_t i = 0, item = first; i < quad_count; i++, item++) {
        item = item == input->count ? 0 : item;
        const float cycles = (time - input->start[item]) * (1.0f / PERIOD);
        const float at = (cycles - (float)(int32_t)cycles) * PERIOD;
        const float dip = input->dip_time[item];
        const float rise = (at - dip) / ((at < dip ? 500.0f : 1500.0f) - dip);
        const float low = input->dip_to[item];
        const uint8_t alpha = (uint8_t)(255 * (rise < 1 ? low + (1 - low) * rise : 1));
        place(i, input->x[item], input->y[item], input->size[item] / 2, 0);
        for (size_t k = 0; k < 4; k++) {
            vertices[i * 4 + k].color.a = alpha;
        }
    }
}

static void travel(const item_input *input, bool turning, float time) {
    for (size_t i = 0; i < quad_count; i++) {
        const float way = there_and_back(time - input->start[i]);
        const float angle = way * 2 * (float)M_PI;
        place(i, input->x[i] + (input->x2[i] - input->x[i]) * way,
              input->y[i] + (input->y2[i] - input->y[i]) * way, turning ? 8 * cosf(angle) : 4,
              turning ? 8 * sinf(angle) : 0);
    }
}

static void morph(const item_input *input, bool turns, float time) {
    static bool back;
    static float began;
    const float way = (time - began) / FLIGHT;
    const float *to_x = back ? input->x : input->x2;
    const float *to_y = back ? input->y : input->y2;
    for (size_t i = 0; i < quad_count; i++) {
        const SDL_FPoint at = {origins[i].x + (to_x[i] - origins[i].x) * way,
                               origins[i].y + (to_y[i] - origins[i].y) * way};
        place(i, at.x, at.y, 1, 0);
        if (turns) {
            origins[i] = at;
        }
    }
    if (turns) {
        back = !back;
        began = time;
    }
}

static void draw(const bench_job *job, uint32_t frame) {
    const float time = (float)frame_time(frame);
    if (job->workload == SPRITES || job->workload == STREAM) {
        travel(&job->input, job->workload == SPRITES, time);
    } else if (job->workload == MORPH) {
        morph(&job->input, morph_turns(frame), time);
    } else {
        const size_t gone = job->workload == CHURN ? (frame + 1) % (2 * CHURN_SHARE) : 0;
        twinkle(&job->input, gone * churn_batch(job->count), time);
    }
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 0);
    SDL_RenderClear(renderer);
    check(SDL_RenderGeometry(renderer, texture, vertices, (int)quad_count * 4, indices,
                             (int)quad_count * 6) == 0);
}

static void finish(void) {
    uint32_t pixel;
    const SDL_Rect corner = {0, 0, 1, 1};
    check(SDL_RenderReadPixels(renderer, &corner, SDL_PIXELFORMAT_RGBA32, &pixel, 4) == 0);
}

static void read_sdl(const bench_job *job, void *pixels) {
    (void)job;
    check(SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, WIDTH * 4) == 0);
}

static usage close_sdl(void) {
    SDL_RendererInfo info;
    check(SDL_GetRendererInfo(renderer, &info) == 0);
    const size_t quad =
        4 * sizeof *vertices + 6 * sizeof *indices + (origins ? sizeof *origins : 0);
    return (usage){.renderer = info.name, .bytes = quad * quad_count};
}

const contender sdl_contender = {open_sdl, build, draw, finish, read_sdl, close_sdl};
