/* Who is where, and what each means to the player: the observations have this much in common. */
#pragma once

#include "bot/observation.h"

typedef enum { ROLE_THREAT, ROLE_PREY, ROLE_BYSTANDER, ROLE_BLOCKER } role_t;

typedef struct {
    tile_t tile;
    dir_t heading; /* of a ghost, who cannot turn back; else DIR_NONE */
    role_t role;
} sighting_t;

typedef struct {
    const maze_t *maze;
    observation_t observation; /* from the hero's place, if the player has no actor */
    tile_t here;
    int32_t count;
    sighting_t others[ACTORS_MAX + THRONG_MAX];
} sight_t;

/* Every tile is within the maze: someone in a tunnel's unseen part is put at its mouth. */
void sight_of_turn(sight_t *sight, const sim_map_t *map, const turn_t *turn, int32_t mode,
                   int32_t seat);

/* Whether the pellets of that side, 0 or 1, are a rival's. */
static inline bool sight_is_rivals_side(const sight_t *sight, int32_t side)
{
    int32_t owner = sight->observation.pellet_seats[side];
    return owner != NO_SEAT && owner != observation_self(&sight->observation)->seat;
}
