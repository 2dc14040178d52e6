/* Decides which of the interface's sounds go with what the person does and is shown. */
#pragma once

#include "client/sdl/app.h"
#include "client/sdl/sound/effect.h"

/* Starts zeroed. */
typedef struct {
    double toast_until;
    int32_t answered; /* in the quiz played alone */
    int32_t summonses;
    bool had_failure;
    bool heard[SOUND_EFFECTS]; /* since the caller last cleared them */
} soundtrack_t;

/* What the music and the match's effects follow, or NULL in the menus. */
const scene_t *soundtrack_scene(const app_t *app);

/* Call it before the app takes the input. */
void soundtrack_input(soundtrack_t *track, const app_t *app, input_t input);

/* Call it once for each frame. */
void soundtrack_update(soundtrack_t *track, const app_t *app);
