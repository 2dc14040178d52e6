/* What a window remembers while it shows a swarm or an arena: whom it follows, its cameras, and
 * where the dots lie. */
#pragma once

#include "client/core/scene.h"
#include "client/render/match/camera.h"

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
