/* The cameras of a swarm or an arena: which part of a large maze is in sight and how large it is
 * drawn, whom each pane follows, and where the dots lie. */
#pragma once

#include "client/core/scene.h"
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

/* The navigation overlay has too many marks for one picture, so it has pages. */
enum { NAV_DEBUG_PAGES = 2 };

/* Starts zeroed. */
typedef struct {
    int32_t heroes[LOCAL_PLAYERS_MAX]; /* whom each pane follows */
    camera_t cameras[LOCAL_PLAYERS_MAX];
    int32_t nav_debug_page;

    uint64_t maze_key;
    tile_t dot_tiles[MAZE_PLAY_TILES_MAX]; /* by dot_index() */
} world_camera_t;

/* Call it with every scene. A player's pane stays on their own hero until he has fallen for good.
 */
void world_camera_update(world_camera_t *world_camera, const scene_t *scene, double seconds);

/* Whether there is a pane that is free to follow anyone, and more than one hero for it. */
bool world_camera_may_choose(const scene_t *scene);

/* These change the free panes, and pass over fallen heroes. */
void world_camera_step(world_camera_t *world_camera, const scene_t *scene, int32_t step);
void world_camera_choose_seat(world_camera_t *world_camera, const scene_t *scene, int32_t seat);

/* For a press of the minds key, which opens the overlay, turns its pages and then shuts it. Returns
 * whether it shows afterwards. */
bool world_camera_turn_page(world_camera_t *world_camera, const scene_t *scene, bool showing);

/* False if none is left. */
bool world_camera_nearest_dot(const world_camera_t *world_camera, const scene_t *scene,
                              vec2f_t from, vec2f_t *dot);
