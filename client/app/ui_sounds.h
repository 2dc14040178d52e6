/* Decides which of the interface's sounds go with what the person does and is shown. */
#pragma once

#include "client/app/app.h"
#include "client/render/sound/effect.h"

/* Starts zeroed. */
typedef struct {
    double toast_until;
    int32_t answered; /* in the quiz played alone */
    int32_t summonses;
    bool had_failure;
    bool heard[SOUND_EFFECTS]; /* since the caller last cleared them */
} ui_sounds_t;

/* What the music and the match's effects follow, or NULL in the menus. */
const scene_t *ui_sounds_scene(const app_t *app);

/* Call it before the app takes the input. */
void ui_sounds_input(ui_sounds_t *track, const app_t *app, ui_input_t input);

/* Call it once for each frame. */
void ui_sounds_update(ui_sounds_t *track, const app_t *app);
