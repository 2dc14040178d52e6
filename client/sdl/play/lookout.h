/* What a window remembers while it shows a swarm or an arena: whom it follows, its cameras, and
 * where the dots lie. */
#pragma once

#include "client/core/scene.h"
#include "client/sdl/play/camera.h"

/* The minds of a world's ghosts are too many marks for one picture. */
enum { SKETCH_PAGES = 2 };

/* Starts zeroed. */
typedef struct {
    int32_t heroes[LOCAL_PLAYERS_MAX]; /* whom each pane follows */
    camera_t cameras[LOCAL_PLAYERS_MAX];
    int32_t sketch_page;

    uint64_t maze_key;
    tile_t dot_tiles[MAZE_PLAY_TILES_MAX]; /* by dot_index() */
} lookout_t;

/* Call it with every scene. A player's pane stays on their own hero until he has fallen for good.
 */
void lookout_update(lookout_t *lookout, const scene_t *scene, double seconds);

/* Whether there is a pane that is free to follow anyone, and more than one hero for it. */
bool lookout_may_choose(const scene_t *scene);

/* These change the free panes, and pass over fallen heroes. */
void lookout_step(lookout_t *lookout, const scene_t *scene, int32_t step);
void lookout_choose_seat(lookout_t *lookout, const scene_t *scene, int32_t seat);

/* Takes the minds key. Returns whether they show after it: it turns the pages, and then shuts. */
bool lookout_turn_page(lookout_t *lookout, const scene_t *scene, bool showing);

/* False if none is left. */
bool lookout_nearest_dot(const lookout_t *lookout, const scene_t *scene, vec_t from, vec_t *dot);
