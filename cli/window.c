#include "window.h"

#include "headless/headless.h"
#include "report.h"

#include <spangle/stage.h>

#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl3.h>

#include <math.h>
#include <string.h>

#define GL(type, name) ((type)load_gl(#name))

static spg_gl_function load_gl(const char *name) {
    const void *symbol = SDL_GL_GetProcAddress(name);
    spg_gl_function function = NULL;
    memcpy((void *)&function, (const void *)&symbol, sizeof symbol);
    return function;
}

static bool create(window *view, SDL_Point size, Uint32 flags) {
    view->handle = SDL_CreateWindow(
        "Spangle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return view->handle != NULL;
}

static void destroy(window *view) {
    spg_cpu_destroy(view->cpu);
    spg_gl_destroy(view->gl);
    if (view->context) {
        SDL_GL_DeleteContext(view->context);
    }
    if (view->handle) {
        SDL_DestroyWindow(view->handle);
    }
    *view = (window){.stage = view->stage, .matte = view->matte};
}

static bool create_context(window *view, SDL_Point size, bool core) {
    destroy(view);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        core ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, core ? 3 : 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    view->context =
        create(view, size, SDL_WINDOW_OPENGL) ? SDL_GL_CreateContext(view->handle) : NULL;
    return view->context != NULL;
}

// Returns NULL, or why GL will not do.
static const char *open_gl(window *view, SDL_Point size, bool gpu_only) {
    if (gpu_only && !spg_headless_may_have_gpu()) {
        return "there is no GPU";
    }
    if (!create_context(view, size, true) && !create_context(view, size, false)) {
        return SDL_GetError();
    }
    if (gpu_only &&
        spg_gl_is_software((const char *)GL(PFNGLGETSTRINGPROC, glGetString)(GL_RENDERER))) {
        return "the driver is software";
    }
    view->synchronized = SDL_GL_SetSwapInterval(1) == 0;
    return spg_gl_create(view->stage, &(spg_gl_desc){.load = load_gl}, &view->gl) == SPG_OK
               ? NULL
               : spg_stage_error(view->stage);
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
    const spg_cpu_desc desc = {.threads = threads};
    return report_status(view->stage, spg_cpu_create(view->stage, &desc, &view->cpu));
}

static SDL_Point fit_to_screen(uint32_t width, uint32_t height) {
    SDL_Rect screen;
    const double scale = SDL_GetDisplayUsableBounds(0, &screen) == 0
                             ? fmin(1, fmin((double)screen.w / width, (double)screen.h / height))
                             : 1;
    return (SDL_Point){(int)fmax(1, round(width * scale)), (int)fmax(1, round(height * scale))};
}

static bool start_video(void) {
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
    *result = (window){.stage = stage, .matte = given->matte};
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
    if (!result->gl && !open_cpu(result, size, given->threads)) {
        return false;
    }
    SDL_ShowWindow(result->handle);
    return true;
}

void window_close(window *view) {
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

static void fill(const window *view, window_bar bar) {
    const SDL_Rect rect = to_pixels(view, bar.rect);
    const Uint8 r = (Uint8)(bar.tint >> 16);
    const Uint8 g = (Uint8)(bar.tint >> 8);
    const Uint8 b = (Uint8)bar.tint;
    if (view->cpu) {
        SDL_Surface *surface = SDL_GetWindowSurface(view->handle);
        SDL_FillRect(surface, &rect, SDL_MapRGB(surface->format, r, g, b));
        return;
    }
    const int bottom = window_pixel_size(view).y - rect.y - rect.h;
    GL(PFNGLENABLEPROC, glEnable)(GL_SCISSOR_TEST);
    GL(PFNGLSCISSORPROC, glScissor)(rect.x, bottom, rect.w, rect.h);
    GL(PFNGLCLEARCOLORPROC, glClearColor)((float)r / 255, (float)g / 255, (float)b / 255, 1);
    GL(PFNGLCLEARPROC, glClear)(GL_COLOR_BUFFER_BIT);
    GL(PFNGLDISABLEPROC, glDisable)(GL_SCISSOR_TEST);
}

static window_bar matte_bar(const window *view) {
    const SDL_Point size = window_size(view);
    return (window_bar){{0, 0, size.x, size.y}, spg_color_unpack(view->matte).tint};
}

static bool draw_gl(const window *view) {
    const SDL_Point size = window_pixel_size(view);
    fill(view, matte_bar(view));
    const spg_gl_target target = {
        .width = (uint32_t)size.x, .height = (uint32_t)size.y, .over = true};
    return report_status(view->stage, spg_gl_render(view->gl, &target));
}

static bool draw_cpu(const window *view) {
    const SDL_Surface *surface = SDL_GetWindowSurface(view->handle);
    if (!surface) {
        return FAIL("cannot draw in the window: %s", SDL_GetError());
    }
    if (surface->format->BytesPerPixel != 4 || surface->format->Gmask != 0xff00) {
        return FAIL("the CPU renderer needs a display with 8 bits a channel; try --backend gl");
    }
    // Premultiplied colour is already what shows over black.
    const bool over = matte_bar(view).tint != 0;
    if (over) {
        fill(view, matte_bar(view));
    }
    const spg_pixels pixels = {
        .data = surface->pixels,
        .width = (uint32_t)surface->w,
        .height = (uint32_t)surface->h,
        .stride = (size_t)surface->pitch,
        .bgra = surface->format->Bmask == 0xff,
        .premultiplied = true,
        .over = over,
        .retained = view->retained && !over,
    };
    return report_status(view->stage, spg_cpu_render(view->cpu, &pixels));
}

bool window_draw(window *view, const window_bar *bars, size_t bar_count) {
    if (!(view->cpu ? draw_cpu(view) : draw_gl(view))) {
        return false;
    }
    for (size_t i = 0; i < bar_count; i++) {
        fill(view, bars[i]);
    }
    view->retained = bar_count == 0;
    if (view->cpu) {
        SDL_UpdateWindowSurface(view->handle); // fails only in a resize, which draws again
    } else {
        SDL_GL_SwapWindow(view->handle);
    }
    return true;
}
