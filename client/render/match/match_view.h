/* A match as it is seen, whether live or replayed: the maze, the HUD and the ghosts' minds. */
#pragma once

#include "client/render/match/effects.h"
#include "client/render/match/layout.h"
#include "client/render/match/world_camera.h"

typedef struct {
    match_layout_t layout;
    canvas_t board_canvas;
} match_view_t;

typedef struct {
    bool minds;
    bool notes;                         /* on those minds */
    bool quiz;                          /* leaves room for it, which the notes share */
    bool quiz_gives_way;                /* to the board, where there is no room for both */
    const world_camera_t *world_camera; /* needed off a board */
} match_extras_t;

/* Leaves the footer, the banner and the quiz to the caller. */
match_view_t match_view_draw(const canvas_t *canvas, page_t page, const scene_t *scene,
                             const effects_t *effects, match_extras_t extras);
