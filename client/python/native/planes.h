/* The maze as planes of 0 and 1, a byte for each tile. Walls, dots and pellets are kept drawn, with
 * a margin, so a window on them is a few short copies. Only the dots that differ from the last
 * call's are drawn again, which works whichever game in this maze that call was for. */
#pragma once

#include "client/python/native/sight.h"

/* pacbattle.Plane has the same order. */
typedef enum {
    PLANE_WALL,
    PLANE_DOT,
    PLANE_PELLET,
    PLANE_FRUIT,
    PLANE_THREAT,
    PLANE_PREY,
    PLANE_BYSTANDER,
    PLANE_LURE,
    PLANES,
} plane_t;

enum { WINDOW_RADIUS = 10, WINDOW_SIDE = 2 * WINDOW_RADIUS + 1 };

typedef struct planes planes_t;

/* planes_destroy() takes NULL too. */
planes_t *planes_create(const maze_t *maze);
void planes_destroy(planes_t *planes);

/* Each fills PLANES planes: of WINDOW_SIDE squared around the player, or of the maze's size. */
void planes_draw_window(planes_t *planes, const sight_t *sight, uint8_t *out);
void planes_draw_maze(planes_t *planes, const sight_t *sight, uint8_t *out);
