/* Which part of a large maze is in sight, and how large it is drawn. */
#pragma once

#include "client/render/draw/canvas.h"
#include "client/render/draw/wall_shape.h"

/* Starts zeroed. */
typedef struct {
    bool placed;
    vec2f_t centre; /* in maze pixels */
    double seconds; /* when it last moved */
} camera_t;

/* Glides after a point, or cuts to it if it is out of sight. */
void camera_follow(camera_t *camera, vec2f_t target, double seconds);

typedef struct {
    box_t box;       /* on the page */
    canvas_t canvas; /* whose unit is a maze pixel */
    box_t sight;     /* in maze pixels; it stops at the walls, unless the maze is the smaller */
    extent_t tiles;  /* those of its walls and floor that the sight touches */
} viewport_t;

/* Whether the maze is small enough to be shown without scrolling. */
bool camera_shows_whole(box_t box, const maze_t *maze);

/* Never takes in more than NAV_DEBUG_WIDTH x NAV_DEBUG_HEIGHT tiles. */
viewport_t camera_viewport(const canvas_t *canvas, box_t box, const maze_t *maze, vec2f_t centre);

/* Where a line from the middle of a box to a point outside it crosses the edge. */
vec2f_t camera_edge_toward(box_t box, vec2f_t point);
