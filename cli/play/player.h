// The state of `spangle play`, which its loop and its controls share.
#pragma once

#include "source.h"
#include "window.h"

typedef struct player {
    source scene;
    window view;
    double time;
    bool paused;
    bool near_bar, scrubbing;
    bool stale; // the window needs drawing even if the scene stands still
    bool quit;
    char error[512]; // of the last reload; empty if it worked
} player;

// Acts on a key, the mouse or a change of the window.
void player_handle(player *state, const SDL_Event *event);

// Whether the scene has played to its end and will not move again.
bool player_has_ended(player *state);

// Saves the picture, without the bars, under a new name in the current folder.
void player_save_screenshot(const player *state);
