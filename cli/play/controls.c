#include "player.h"

#include <math.h>

// The bar shows, and can be dragged, within this distance of the window's bottom.
#define BAR_REACH 40

static double duration_of(const player *state) {
    return spg_stage_describe(state->scene.stage).duration;
}

bool player_has_ended(player *state) {
    return state->time >= duration_of(state) &&
           spg_stage_seek(state->scene.stage, state->time) == SPG_OK &&
           isinf(spg_stage_idle_time(state->scene.stage));
}

// Pauses on the frame that `spangle render` would draw, `frames` from the one that shows.
static void step(player *state, double frames) {
    const double fps = rate_value(state->scene.given->fps);
    const double from = player_has_ended(state) ? duration_of(state) : state->time;
    state->time = fmax(0, round(from * fps / 1000) + frames) * 1000 / fps;
    state->paused = true;
}

static void press_key(player *state, SDL_Keysym key) {
    const double stride = key.mod & KMOD_SHIFT ? ceil(rate_value(state->scene.given->fps)) : 1;
    const bool full = SDL_GetWindowFlags(state->view.handle) & SDL_WINDOW_FULLSCREEN;
    switch (key.sym) {
    case SDLK_SPACE:
        if (duration_of(state) > 0 && player_has_ended(state)) {
            state->time = 0;
            state->paused = false;
        } else {
            state->paused = !state->paused;
        }
        break;
    case SDLK_LEFT:
        step(state, -stride);
        break;
    case SDLK_RIGHT:
        step(state, stride);
        break;
    case SDLK_HOME:
        state->time = 0;
        break;
    case SDLK_END:
        state->time = duration_of(state);
        break;
    case SDLK_f:
    case SDLK_F11:
        SDL_SetWindowFullscreen(state->view.handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        break;
    case SDLK_s:
        player_save_screenshot(state);
        break;
    case SDLK_ESCAPE:
        SDL_SetWindowFullscreen(state->view.handle, 0);
        state->quit = !full;
        break;
    case SDLK_q:
        state->quit = true;
        break;
    default:
        break;
    }
}

static void set_pointer(const player *state, const spg_values *values) {
    spg_target_set(state->scene.stage, spg_target_pointer(), values);
}

static bool is_near_bar(const player *state, int y) {
    return y >= window_size(&state->view).y - BAR_REACH;
}

static void move_mouse(player *state, int x, int y) {
    const SDL_Point size = window_size(&state->view);
    const spg_point point = window_to_stage(&state->view, x, y);
    set_pointer(state, &(spg_values){.x = spg_value_constant(point.x),
                                     .y = spg_value_constant(point.y),
                                     .strength = spg_value_constant(1)});
    state->near_bar = is_near_bar(state, y);
    if (state->scrubbing) {
        state->time = fmin(1, fmax(0, (double)x / size.x)) * duration_of(state);
    }
}

void player_handle(player *state, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        state->quit = true;
        break;
    case SDL_KEYDOWN:
        if (!event->key.repeat || event->key.keysym.sym == SDLK_LEFT ||
            event->key.keysym.sym == SDLK_RIGHT) {
            press_key(state, event->key.keysym);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
        state->scrubbing =
            is_near_bar(state, event->button.y) && event->button.button == SDL_BUTTON_LEFT;
        move_mouse(state, event->button.x, event->button.y);
        break;
    case SDL_MOUSEBUTTONUP:
        state->scrubbing = false;
        break;
    case SDL_MOUSEMOTION:
        move_mouse(state, event->motion.x, event->motion.y);
        break;
    case SDL_WINDOWEVENT:
        state->view.retained = false;
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
            state->near_bar = false;
            set_pointer(state, &(spg_values){.strength = spg_value_constant(0)});
        }
        break;
    default:
        return;
    }
    state->stale = true;
}
