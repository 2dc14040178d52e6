/* Watching a replay. It lies over whichever screen it was opened from, and that goes on beneath. */
#pragma once

#include "client/core/replay_player.h"
#include "client/render/match/effects.h"
#include "client/render/match/world_camera.h"

typedef struct app app_t;

/* Starts zeroed. */
typedef struct {
    replay_player_t *player; /* NULL while the screen is shut */
    scene_t scene;
    effects_t effects;
    world_camera_t world_camera;
    box_t timeline; /* as last drawn */
    bool dragging;
    double updated, last_playing; /* on the clock of ui.seconds */
    double clock;                 /* the player's own, which stands during a drag */
} replay_screen_t;

/* The file need not outlive the call. If it cannot be played, a toast says why. */
void replay_screen_open(app_t *app, span_t file);
bool replay_screen_try(app_t *app, span_t file, error_text_t *error);

void replay_screen_update(app_t *app);
void replay_screen_close(replay_screen_t *screen);
