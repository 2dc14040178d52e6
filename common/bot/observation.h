/* What a player can see of a frame, which is all that a bot may go by. */
#pragma once

#include "match/settings.h"
#include "match/turn.h"

/* A player counts the flashes, and so knows when a fright has no more than this to run. */
enum { LAST_FLASHES_FRAMES = 60 };

typedef struct {
    int32_t mode;
    int32_t level;
    int32_t frame;
    int32_t phase;
    int32_t clock_end; /* 0 without a clock */
    int32_t self;      /* the actor to steer: a hero or a ghost; -1 for a duel's waiting player */
    dir_t stick;       /* as it is held now */
    int32_t pellet_seats[2];
    bool flash; /* a fright is about to end */
    bool fruit;
    actor_t actors[ACTORS_MAX];
    const dots_t *dots;
    int32_t shut_doors, closing_doors;
    lures_t lures;   /* how soon a pending one is seen depends on the links; nothing else does */
    throng_t throng; /* past its count, which is 0 on a board, it is not even cleared */
    uint64_t seed;   /* a seed for the bot's own chance, the same all through a turn */
    /* What it was taken from, or NULL for a client that does not predict. These hold more than a
     * player can see, and are only for protocol/snapshot, which leaves that out. */
    const sim_map_t *map;
    const turn_t *turn;
} observation_t;

/* For a seat that steers or places lures in this turn. The observation borrows the turn's dots. */
void observation_of_turn(observation_t *observation, const sim_map_t *map, const turn_t *turn,
                         int32_t mode, int32_t seat);

static inline const actor_t *observation_self(const observation_t *observation)
{
    return &observation->actors[observation->self];
}
