/* Which of a maze's doors are shut. Sets of doors are bit masks, by place in maze_t.doors. */
#pragma once

#include "map/maze.h"

enum { DOOR_WARNING_FRAMES = 60, ALL_DOORS = (1 << DOORS_MAX) - 1 };

typedef struct {
    int32_t shut;
    int32_t closing; /* open, but about to shut, or waiting for someone to get out */
    int32_t flipped; /* by their switches, from how they started */
    int32_t trodden; /* whose switch a hero stood on in the last frame */
} doors_t;

static inline bool door_has_switch(const door_t *door)
{
    return door->open_seconds == 0;
}

/* For a maze that was made from `source`: adds those of its doors that are still on open tiles. */
void doors_copy(maze_t *maze, const maze_t *source, bool with_switches);

doors_t doors_at_start(const maze_t *maze);

/* Plays the frame of that number. A door never shuts while it is `occupied`. */
void doors_advance(const maze_t *maze, doors_t *doors, int32_t frame, int32_t occupied,
                   int32_t trodden);

/* The doors on that tile, and those whose switch is there. */
int32_t doors_on_tile(const maze_t *maze, tile_t tile);
int32_t doors_switched_at(const maze_t *maze, tile_t tile);

/* The doors that an actor in a corridor overlaps: on his tile, and those that he is off centre to.
 */
int32_t doors_under_actor(const maze_t *maze, pixel_t at);
