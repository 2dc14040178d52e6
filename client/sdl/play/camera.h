/* Which part of a large maze is in sight, and how large it is drawn. */
#pragma once

#include "client/sdl/draw/pen.h"
#include "client/sdl/draw/wall_shape.h"

/* Starts zeroed. */
typedef struct {
    bool placed;
    vec_t centre;   /* in maze pixels */
    double seconds; /* when it last moved */
} camera_t;

/* Glides after a point, or cuts to it if it is out of sight. */
void camera_follow(camera_t *camera, vec_t target, double seconds);

typedef struct {
    box_t box;      /* on the page */
    pen_t pen;      /* whose unit is a maze pixel */
    box_t sight;    /* in maze pixels; it stops at the walls, unless the maze is the smaller */
    extent_t tiles; /* those of its walls and floor that the sight touches */
} shot_t;

/* Whether the maze is small enough to be shown without scrolling. */
bool camera_shows_whole(box_t box, const maze_t *maze);

/* Never takes in more than SKETCH_WIDTH x SKETCH_HEIGHT tiles. */
shot_t camera_shoot(const pen_t *pen, box_t box, const maze_t *maze, vec_t centre);

/* Where a line from the middle of a box to a point outside it crosses the edge. */
vec_t camera_edge_toward(box_t box, vec_t point);
