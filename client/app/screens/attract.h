/* A match between bots, which plays while nobody touches the menu. */
#pragma once

#include "client/core/replay_player.h"
#include "client/render/match/effects.h"

typedef struct app app_t;

#define ATTRACT_IDLE_SECONDS 20.0

/* Starts zeroed. */
typedef struct {
    replay_player_t *player; /* NULL while it is not playing */
    scene_t scene;
    effects_t effects;
    double idle_since; /* on the clock of ui.seconds */
    vec2f_t pointer;   /* these two as they were then */
    int32_t presses;
} attract_t;

/* `on_menu` is whether the title menu shows, or would without this. */
void attract_update(app_t *app, bool on_menu);

/* Stops it, and starts the idle time afresh. */
void attract_end(app_t *app);
