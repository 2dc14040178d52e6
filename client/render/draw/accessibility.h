/* The two settings that change how everything is drawn. There is one window, so they are kept once
 * and not handed to every figure. */
#pragma once

#include "client/core/scene.h"

typedef struct {
    bool colour_blind; /* other colours, and a shape for each */
    bool reduced_flash;
} accessibility_t;

void accessibility_choose(accessibility_t settings);
accessibility_t accessibility_now(void);

/* pulse(), which stands half way when flashes are reduced. */
double accessibility_pulse(double cycles);

/* Whether blue ghosts show that the fright is ending. With reduced flashes that stays true from the
 * first flash on. Ask in every frame that shows a blue ghost. */
bool accessibility_fright_warning(const scene_t *scene);
