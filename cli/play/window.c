#include "window.h"

#include "banner.h"
#include "framing.h"
#include "offscreen.h"
#include "report.h"

#include <spangle/stage.h>

#include <SDL_opengl.h>

#include <math.h>
#include <string.h>

// Nothing links to GL, so each call looks its function up.
#define GL(name) (__extension__(__typeof__(&(name))) SDL_GL_GetProcAddress(#name))

static bool create(window *view, SDL_Point size, Uint32 flags) {
    view->handle = SDL_CreateWindow(
        "Spangle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return view->handle != NULL;
}

static spg_status open_renderer(pane *part, bool gl, uint32_t threads) {
    const spg_gl_desc desc = {.load = SPG_GL_LOADER(SDL_GL_GetProcAddress)};
    return gl ? spg_gl_create(part->stage, &desc, &part->gl)
              : spg_cpu_create(part->stage, &(spg_cpu_desc){.threads = threads}, &part->cpu);
}

static void close_renderer(pane *part) {
    spg_cpu_destroy(part->cpu);
    spg_gl_destroy(part->gl);
    *part = (pane){part->stage};
}

static void destroy(window *view) {
    close_renderer(&view->scene);
    if (view->context) {
        SDL_GL_DeleteContext(view->context);
    }
    if (view->handle) {
        SDL_DestroyWindow(view->handle);
    }
    *view = (window){.scene = view->scene, .matte = view->matte};
}

static bool create_context(window *view, SDL_Point size, bool core) {
    destroy(view);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        core ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, core ? 3 : 0);
    // macOS gives a core context only with this flag.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, core ? SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    view->context =
        create(view, size, SDL_WINDOW_OPENGL) ? SDL_GL_CreateContext(view->handle) : NULL;
    return view->context != NULL;
}

// Returns NULL, or why GL will not do.
static const char *open_gl(window *view, SDL_Point size, bool gpu_only) {
    if (gpu_only && !offscreen_may_have_gpu()) {
        return "there is no GPU";
    }
    if (!create_context(view, size, true) && !create_context(view, size, false)) {
        return SDL_GetError();
    }
    if (gpu_only && spg_gl_is_software((const char *)GL(glGetString)(GL_RENDERER))) {
        return "the driver is software";
    }
    view->synchronized = SDL_GL_SetSwapInterval(1) == 0;
    return open_renderer(&view->scene, true, 0) == SPG_OK ? NULL
                                                          : spg_stage_error(view->scene.stage);
}

static bool open_cpu(window *view, SDL_Point size, uint32_t threads) {
    destroy(view);
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        // SDL would otherwise copy each frame through software GL.
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    if (!create(view, size, 0)) {
        return FAIL("cannot open a window: %s", SDL_GetError());
    }
    return report_status(view->scene.stage, open_renderer(&view->scene, false, threads));
}

static SDL_Point fit_to_screen(uint32_t width, uint32_t height) {
    SDL_Rect screen;
    const double scale = SDL_GetDisplayUsableBounds(0, &screen) == 0
                             ? fmin(1, fmin((double)screen.w / width, (double)screen.h / height))
                             : 1;
    return (SDL_Point){(int)fmax(1, round(width * scale)), (int)fmax(1, round(height * scale))};
}

static bool start_video(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // they would wait for a frame to be drawn
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return FAIL("cannot open a window: %s", SDL_GetError());
    }
    // With no display, SDL falls back on a window that nobody can see.
    return strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0 ||
           FAIL("cannot open a window: there is no display; `spangle render` needs none");
}

bool window_open(window *result, spg_stage *stage, const options *given, uint32_t width,
                 uint32_t height) {
    *result = (window){.scene.stage = stage, .matte = given->matte};
    if (!start_video()) {
        return false;
    }
    const SDL_Point size = fit_to_screen(width, height);
    if (given->backend != BACKEND_CPU) {
        const char *cause = open_gl(result, size, given->backend == BACKEND_AUTO);
        if (cause && given->backend == BACKEND_GL) {
            return FAIL("--backend gl: %s", cause);
        }
    }
    if (!result->scene.gl && !open_cpu(result, size, given->threads)) {
        return false;
    }
    SDL_ShowWindow(result->handle);
    return true;
}

void window_close(window *view) {
    close_renderer(&view->banner);
    spg_stage_destroy(view->banner.stage);
    // SDL wakes itself through a second connection to an X server, and ends the program with an
    // error if the window goes before the last such message is read. The server cleans up anyway.
    const char *driver = SDL_GetCurrentVideoDriver();
    if (driver && strcmp(driver, "x11") == 0) {
        close_renderer(&view->scene);
        return;
    }
    destroy(view);
    SDL_Quit();
}

SDL_Point window_size(const window *view) {
    SDL_Point size = {0};
    SDL_GetWindowSize(view->handle, &size.x, &size.y);
    return size;
}

SDL_Point window_pixel_size(const window *view) {
    SDL_Point size = {0};
    SDL_GetWindowSizeInPixels(view->handle, &size.x, &size.y);
    return size;
}

static spg_region find_pixel_area(const window *view) {
    const SDL_Point size = window_pixel_size(view);
    return framing_find_area(view->scene.stage, view->contained, (uint32_t)size.x,
                             (uint32_t)size.y);
}

spg_point window_to_stage(const window *view, int x, int y) {
    const spg_stage_info stage = spg_stage_describe(view->scene.stage);
    const SDL_Point size = window_size(view);
    const double across = size.x / stage.width;
    const double down = size.y / stage.height;
    const double scale = view->contained ? fmin(across, down) : fmax(across, down);
    return (spg_point){(x - size.x / 2.0) / scale + stage.width / 2,
                       (y - size.y / 2.0) / scale + stage.height / 2};
}

double window_frame_period(const window *view) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(view->handle), &mode);
    // The display sets the pace, unless its driver only claims to wait.
    return (view->synchronized ? 500.0 : 1000.0) / (mode.refresh_rate ? mode.refresh_rate : 60);
}

static SDL_Rect to_pixels(const window *view, SDL_Rect rect) {
    const double ratio = (double)window_pixel_size(view).y / window_size(view).y;
    return (SDL_Rect){(int)lround(rect.x * ratio), (int)lround(rect.y * ratio),
                      (int)lround(rect.w * ratio), (int)lround(rect.h * ratio)};
}

static void fill(const window *view, SDL_Rect rect, uint32_t tint) {
    const Uint8 r = (Uint8)(tint >> 16);
    const Uint8 g = (Uint8)(tint >> 8);
    const Uint8 b = (Uint8)tint;
    if (view->scene.cpu) {
        SDL_Surface *surface = SDL_GetWindowSurface(view->handle);
        SDL_FillRect(surface, &rect, SDL_MapRGB(surface->format, r, g, b));
        return;
    }
    const int bottom = window_pixel_size(view).y - rect.y - rect.h;
    GL(glEnable)(GL_SCISSOR_TEST);
    GL(glScissor)(rect.x, bottom, rect.w, rect.h);
    GL(glClearColor)((float)r / 255, (float)g / 255, (float)b / 255, 1);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
    GL(glDisable)(GL_SCISSOR_TEST);
}

static void fill_region(const window *view, spg_region region, spg_color color) {
    fill(view, (SDL_Rect){(int)region.x, (int)region.y, (int)region.width, (int)region.height},
         spg_color_unpack(color).tint);
}

static void fill_margins(const window *view) {
    const SDL_Point size = window_pixel_size(view);
    const spg_color background = framing_margin_color(view->scene.stage, false);
    const spg_color color =
        spg_color_mix(view->matte, background | 0xff000000, spg_color_unpack(background).alpha);
    spg_region margins[2];
    framing_find_margins(find_pixel_area(view), (uint32_t)size.x, (uint32_t)size.y, margins);
    fill_region(view, margins[0], color);
    fill_region(view, margins[1], color);
}

static bool draw_gl(const window *view, const pane *part, spg_region area) {
    fill_region(view, area, view->matte);
    const spg_gl_target target = {.x = (int32_t)area.x,
                                  .y = window_pixel_size(view).y - (int32_t)(area.y + area.height),
                                  .width = area.width,
                                  .height = area.height,
                                  .over = true};
    return report_status(part->stage, spg_gl_render(part->gl, &target));
}

static bool draw_cpu(const window *view, const pane *part, spg_region area) {
    const SDL_Surface *surface = SDL_GetWindowSurface(view->handle);
    if (!surface) {
        return FAIL("cannot draw in the window: %s", SDL_GetError());
    }
    if (surface->format->BytesPerPixel != 4 || surface->format->Gmask != 0xff00) {
        return FAIL("the CPU renderer needs a display with 8 bits a channel; try --backend gl");
    }
    if (area.x + area.width > (uint32_t)surface->w || area.y + area.height > (uint32_t)surface->h) {
        return true; // the window has just shrunk, and that draws it again
    }
    // Premultiplied colour is already what shows over black.
    const bool over = spg_color_unpack(view->matte).tint != 0;
    if (over) {
        fill_region(view, area, view->matte);
    }
    const spg_pixels pixels = {
        .data = (uint8_t *)surface->pixels + area.y * (size_t)surface->pitch + (size_t)area.x * 4,
        .width = area.width,
        .height = area.height,
        .stride = (size_t)surface->pitch,
        .bgra = surface->format->Bmask == 0xff,
        .premultiplied = true,
        .over = over,
        .retained = view->retained && !over && !view->has_banner,
    };
    return report_status(part->stage, spg_cpu_render(part->cpu, &pixels));
}

static bool draw_pane(const window *view, const pane *part, spg_region area) {
    return part->cpu ? draw_cpu(view, part, area) : draw_gl(view, part, area);
}

// Where it cannot be drawn, the title and the terminal still hold the message.
void window_set_banner(window *view, const char *message) {
    const SDL_Point size = window_pixel_size(view);
    pane *part = &view->banner;
    view->has_banner =
        *message && (part->stage || spg_stage_create(NULL, &part->stage) == SPG_OK) &&
        (part->cpu || part->gl || open_renderer(part, view->scene.gl != NULL, 1) == SPG_OK) &&
        banner_set(part->stage, message, (uint32_t)size.x, (double)size.y / window_size(view).y) ==
            SPG_OK;
}

// In a window that is too low for it, it shrinks.
static bool draw_banner(const window *view) {
    const SDL_Point size = window_pixel_size(view);
    spg_stage *stage = view->banner.stage;
    const uint32_t height = (uint32_t)fmin(spg_stage_describe(stage).height, size.y);
    return draw_pane(view, &view->banner, framing_find_area(stage, true, (uint32_t)size.x, height));
}

bool window_draw(window *view, const window_bar *bars, size_t bar_count) {
    if (!draw_pane(view, &view->scene, find_pixel_area(view))) {
        return false;
    }
    fill_margins(view);
    if (view->has_banner && !draw_banner(view)) {
        return false;
    }
    for (size_t i = 0; i < bar_count; i++) {
        fill(view, to_pixels(view, bars[i].rect), bars[i].tint);
    }
    view->retained = bar_count == 0 && !view->has_banner;
    if (view->scene.cpu) {
        SDL_UpdateWindowSurface(view->handle); // fails only in a resize, which draws again
    } else {
        SDL_GL_SwapWindow(view->handle);
    }
    return true;
}
