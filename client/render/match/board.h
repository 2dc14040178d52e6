/* The maze and everyone in it. These take a canvas whose unit is a maze pixel. */
#pragma once

#include "client/core/scene.h"
#include "client/render/draw/wall_shape.h"
#include "client/render/match/effects.h"

/* Where a point is drawn. In corridors, the rules' centre of a tile is one pixel left of the true
 * one. */
static inline vec2f_t board_point(const scene_t *scene, point_t point)
{
    return (vec2f_t){point.x + (scene->maze->terrain == TERRAIN_OPEN ? 0.0 : 1.0), point.y};
}

static inline vec2f_t board_place(const scene_t *scene, int32_t actor)
{
    return board_point(scene, scene->points[actor]);
}

colour_t board_wall_colour(const scene_t *scene);

/* Ghosts fade away while the only hero dies. */
double board_ghost_opacity(const scene_t *scene);

/* The dots and the fruit. */
void board_draw_dots(const canvas_t *canvas, const scene_t *scene, extent_t tiles);
void board_draw_doors(const canvas_t *canvas, const scene_t *scene, const effects_t *effects);
void board_draw_actors(const canvas_t *canvas, const scene_t *scene);

/* Over those whom this window steers, in modes where several move at once. */
void board_draw_markers(const canvas_t *canvas, const scene_t *scene);
