/* All that a swarm remembers from frame to frame. */
#pragma once

#include "sim/rules.h"

enum {
    PACK_GHOSTS = 10,
    PACKS_MAX = SWARM_GHOSTS_MAX / PACK_GHOSTS,
    /* Small ghosts go from one tile to the next in step, and in whole ticks, which keeps them cheap
     * on the wire. Blue ones take two strides to a tile. */
    STRIDE_FRAMES = 2 * FRAMES_PER_TICK,
    SMALL_TIMER_MAX = 15,
    LEADER_ROUTE_WORDS = 6,
    LEADER_WORD_STEPS = 15,
    LEADER_ROUTE_STEPS = LEADER_ROUTE_WORDS * LEADER_WORD_STEPS,
};

/* A small ghost, which the state keeps packed into one number. */
typedef struct {
    tile_t tile; /* whose centre it left last */
    dir_t dir;
    figure_kind_t kind; /* never FIGURE_BLUE: in a fright, all are */
    bool moving;
    bool near;     /* a hero may touch it before its next move */
    int32_t timer; /* moves until it has emerged, or its eyes are gone */
} small_t;

enum { SMALL_DIR_BIT = 16, SMALL_KIND_BIT = 18, SMALL_MOVING_BIT = 21, SMALL_NEAR_BIT = 22 };
enum { SMALL_TIMER_BIT = 23 };

static inline int32_t small_pack(small_t small)
{
    return small.tile.x | small.tile.y << 8 | (int32_t)small.dir << SMALL_DIR_BIT |
           (int32_t)small.kind << SMALL_KIND_BIT | small.moving << SMALL_MOVING_BIT |
           small.near << SMALL_NEAR_BIT | small.timer << SMALL_TIMER_BIT;
}

static inline small_t small_unpack(int32_t number)
{
    uint32_t bits = (uint32_t)number;
    return (small_t){
        .tile = {(int32_t)(bits & 255), (int32_t)(bits >> 8 & 255)},
        .dir = (dir_t)(bits >> SMALL_DIR_BIT & 3),
        .kind = (figure_kind_t)(bits >> SMALL_KIND_BIT & 7),
        .moving = bits >> SMALL_MOVING_BIT & 1,
        .near = bits >> SMALL_NEAR_BIT & 1,
        .timer = (int32_t)(bits >> SMALL_TIMER_BIT & SMALL_TIMER_MAX),
    };
}

/* All that a flow field depends on. */
typedef struct {
    tile_t goals[HEROES_MAX]; /* outside the maze for a hero who is not in play */
    int32_t shut_doors;
} flow_order_t;

typedef enum { FLOW_NEAR, FLOW_FAR, FLOW_FIELDS } flow_kind_t;

typedef struct {
    flow_order_t in_use, coming;
} flow_t;

typedef enum {
    LEADER_WAIT,
    LEADER_GO_HOME,
    LEADER_FLEE,
    LEADER_RECOVER,
    LEADER_REST,
    LEADER_CHASE,
    LEADER_CUT_OFF,
    LEADER_GUARD,
    LEADER_ACTIONS,
} leader_action_t;

typedef struct {
    tile_t ahead; /* the tile whose centre it reaches next */
    int32_t dir;
    int32_t pixels_left; /* to there */
    int32_t pixel_part;  /* in hundredths */
    int32_t kind;
    int32_t timer_frames; /* while it emerges, or is eyes */
    int32_t action;
    tile_t goal;         /* of its route */
    int32_t setbacks;    /* routes that were blocked, since it last got anywhere */
    int32_t stray_tiles; /* still to go at random, to get unstuck */
    int32_t route_steps, route_taken;
    int32_t route[LEADER_ROUTE_WORDS]; /* two bits for each step on from `ahead` */
} swarm_leader_t;

typedef struct {
    int32_t asked_ghosts; /* or 0 */
    int32_t wave;
    int32_t count;      /* of the small ghosts' places that are in use */
    int32_t next_pack;  /* that this wave has yet to call up */
    int32_t slow;       /* this move takes two strides */
    int32_t halfway;    /* and this is the second */
    int32_t held_doors; /* by small ghosts, during this move */
    flow_t flow_fields[FLOW_FIELDS];
    swarm_leader_t leaders[GHOSTS_MAX];
    int32_t smalls[SWARM_GHOSTS_MAX];
} swarm_state_t;
