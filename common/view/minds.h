/* What the ghosts are thinking, for the overlay that explains them. */
#pragma once

#include "map/maze.h"

enum { MIND_ROUTE_MAX = 40, MIND_SHY_RADIUS_TILES = 8 };

/* The values are part of the protocol. */
typedef enum {
    AIM_WAITING,
    AIM_LEAVING,
    AIM_SCATTER, /* these three have a target and a route */
    AIM_CHASE,
    AIM_HOME,
    AIM_FLEEING,
    AIM_WANDERING,
    AIM_STEERED,
    AIM_PATROL, /* from here on, the running action of a hunter's behaviour tree */
    AIM_PURSUE,
    AIM_FLANK,
    AIM_SEARCH,
    AIM_SWEEP,
    AIM_KEEP_OFF,
    AIM_ESCAPE,
    AIM_RECOVER, /* the only one of them with no target */
    AIMS,
} aim_t;

typedef struct {
    int32_t aim;
    tile_t target; /* may lie outside the maze */
    tile_t from;   /* the tile that it reaches next */
    tile_t prey;   /* the tile of the hero it hunts: the centre of Clyde's circle */
    /* Its way on from there if the target stayed put. In a tunnel it runs on out of sight. */
    int32_t route_length;
    int32_t route[MIND_ROUTE_MAX]; /* directions */
    int32_t house_dots;            /* counted towards its release, and how many that takes */
    int32_t house_limit;

    /* A hunter's alone. Its `prey` is where it last knew a hero to be, while it remembers. */
    int32_t memory_frames;
    int32_t toll_count;
    int32_t tolls[MIND_ROUTE_MAX]; /* what each step of the route costs beyond the step itself */

    int32_t is_lured; /* its aim is then AIM_CHASE, and its target is the lure or the hero */
} mind_t;

typedef struct {
    int32_t turn, frame;
    int32_t chasing;       /* else scattering */
    int32_t mode_frames;   /* until that changes; 0 for never */
    int32_t fright_frames; /* left; the mode's timer stands meanwhile */
    int32_t elroy;         /* Blinky's stage, 0 to 2 */
    int32_t idle_frames;   /* until a ghost is let out for want of eating */
    int32_t shared_count;  /* the house counts with the one counter that a death starts */
    tile_t inky_pivot;     /* Inky's vector runs from Blinky's `from` through this, twice as far */
    int32_t ghosts;
    mind_t minds[GHOSTS_MAX];
    int32_t hunters; /* they neither scatter nor chase, and ignore MARK_NO_UP */
} minds_t;

static inline bool mind_has_target(const mind_t *mind)
{
    return (mind->aim >= AIM_SCATTER && mind->aim <= AIM_HOME) ||
           (mind->aim >= AIM_PATROL && mind->aim != AIM_RECOVER);
}
