// The window's loop: draw, sleep until something is due, and reload a saved scene.
#include "cleanup.h"
#include "commands.h"
#include "player.h"
#include "progress.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>

// Looking at the files, unlike asking to be told, also works on network and container mounts.
#define WATCH_MS 250
#define BAR_HEIGHT 6

static void reload(player *state) {
    const bool ended = !state->paused && player_has_ended(state);
    const bool loaded = source_reload(&state->scene);
    (void)snprintf(state->error, sizeof state->error, "%s",
                   loaded ? "" : spg_stage_error(state->scene.stage));
    if (loaded) {
        report("reloaded %s", state->scene.given->operand);
        state->time = ended ? 0 : state->time;
        state->view.retained = false; // the margins may have moved
    }
    state->stale = true;
}

static void set_title(const player *state) {
    char title[1024];
    const char *name = state->scene.given->operand;
    if (*state->error) {
        (void)snprintf(title, sizeof title, "Error: %s - Spangle", state->error);
    } else if (state->paused) {
        (void)snprintf(title, sizeof title, "%s, paused at %.0f ms - Spangle", name, state->time);
    } else {
        (void)snprintf(title, sizeof title, "%s - Spangle", name);
    }
    SDL_SetWindowTitle(state->view.handle, title);
}

static size_t lay_out_bars(player *state, window_bar bars[3]) {
    const SDL_Point size = window_size(&state->view);
    const double duration = spg_stage_describe(state->scene.stage).duration;
    size_t count = 0;
    if (*state->error) {
        bars[count++] = (window_bar){{0, 0, size.x, BAR_HEIGHT}, 0xe5484d};
    }
    if (duration > 0 && (state->paused || state->near_bar || state->scrubbing)) {
        // An endless scene runs on past its duration, and the bar goes round again.
        const double cycles = fmax(0, state->time / duration);
        const double share = cycles == 1 || player_has_ended(state) ? 1 : fmod(cycles, 1);
        const int top = size.y - BAR_HEIGHT;
        bars[count++] = (window_bar){{0, top, size.x, BAR_HEIGHT}, 0x3a4152};
        bars[count++] = (window_bar){{0, top, (int)lround(share * size.x), BAR_HEIGHT}, 0xdeebff};
    }
    return count;
}

// The scene meets the window's shape as it does that of --size.
static spg_status prepare_stage(player *state) {
    spg_stage *stage = state->scene.stage;
    const spg_stage_info info = spg_stage_describe(stage);
    const SDL_Point size = window_size(&state->view);
    const double width = info.height * size.x / size.y;
    state->view.contained = state->scene.fit == FIT_CONTAIN;
    if (state->scene.fit == FIT_REFLOW && width != info.width) {
        SPG_TRY(spg_stage_resize(stage, width, info.height));
    }
    return spg_stage_seek(stage, state->time);
}

static bool draw(player *state) {
    if (!report_status(state->scene.stage, prepare_stage(state))) {
        return false;
    }
    if (state->stale) {
        window_set_banner(&state->view, state->error);
    }
    window_bar bars[3];
    const size_t count = lay_out_bars(state, bars);
    const bool drawn = window_draw(&state->view, bars, count);
    set_title(state);
    state->stale = false;
    return drawn;
}

static bool is_running(const player *state) {
    return !state->paused && !state->scrubbing;
}

// How long after the last frame the next is due.
static double time_to_next_frame(player *state) {
    if (SDL_GetWindowFlags(state->view.handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) {
        return INFINITY;
    }
    if (!state->stale && !is_running(state)) {
        return INFINITY;
    }
    const bool bar_moves = state->near_bar && !player_has_ended(state);
    const double idle = state->stale || bar_moves ? 0 : spg_stage_idle_time(state->scene.stage);
    return fmax(idle, window_frame_period(&state->view));
}

static bool run(player *state) {
    double now = progress_clock();
    double drawn = -INFINITY;
    double watched = now;
    double due = now;
    while (!state->quit) {
        if (now >= due) {
            drawn = now;
            if (!draw(state)) {
                return false;
            }
            due = drawn + time_to_next_frame(state);
        }
        const double wait = fmin(due, watched + WATCH_MS) - progress_clock();
        SDL_Event event;
        bool more = SDL_WaitEventTimeout(&event, (int)fmax(0, ceil(wait)));
        const double before = now;
        now = progress_clock();
        state->time += is_running(state) ? now - before : 0;
        for (; more; more = SDL_PollEvent(&event)) {
            player_handle(state, &event);
        }
        if (now >= watched + WATCH_MS) {
            watched = now;
            if (source_has_changed(&state->scene)) {
                reload(state);
            }
        }
        if (state->stale) {
            due = drawn + time_to_next_frame(state);
        }
    }
    return true;
}

int command_play(const options *given) {
    player state = {.time = given->time, .paused = given->given & OPTION_TIME};
    uint32_t width = 0;
    uint32_t height = 0;
    const bool played = cleanup_start(NULL) && source_open(&state.scene, given) &&
                        source_size(&state.scene, &width, &height) &&
                        window_open(&state.view, state.scene.stage, given, width, height) &&
                        run(&state);
    window_close(&state.view);
    source_close(&state.scene);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
