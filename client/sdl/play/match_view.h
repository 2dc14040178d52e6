/* A match as it is seen, whether live or replayed: the maze, the HUD and the ghosts' minds. */
#pragma once

#include "client/sdl/play/effects.h"
#include "client/sdl/play/layout.h"
#include "client/sdl/play/lookout.h"

typedef struct {
    match_layout_t layout;
    pen_t board_pen;
} match_view_t;

typedef struct {
    bool minds;
    bool notes;               /* on those minds */
    bool quiz;                /* leaves room for it, which the notes share */
    const lookout_t *lookout; /* needed off a board */
} match_extras_t;

/* Leaves the footer, the banner and the quiz to the caller. */
match_view_t match_view_draw(const pen_t *pen, page_t page, const scene_t *scene,
                             const effects_t *effects, match_extras_t extras);
