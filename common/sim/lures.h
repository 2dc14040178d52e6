/* The lures of a duel. The player who waits puts one on a tile. It lies there for all to see, and
 * after a delay the nearest ghost rushes to it and guards it for a while. If the hero comes
 * within the lure's ring meanwhile, that ghost goes straight for him.
 *
 * Every time here is a frame of the turn, and follows from the frame that the player had seen when
 * they placed the lure. So it makes no difference to the play when the lure reached the server.
 * This is plain data that the rules, the view and the bots share. */
#pragma once

#include "map/maze.h"

#include <stddef.h>

enum {
    LURES_AT_ONCE = 4,
    LURES_LEFT_MAX = 127,
    LURE_LATE_FRAMES = 72,   /* the most that a lure may take to reach the server */
    LURE_NOTICE_FRAMES = 60, /* the least that is then left for it to reach the mover */
    LURE_DELAY_FRAMES = LURE_LATE_FRAMES + LURE_NOTICE_FRAMES,
    LURE_ACTIVE_FRAMES = 240,
    LURE_GAP_FRAMES = 24, /* between two lures, so that a double tap spends only one */
    LURE_RING_TILES = 5,  /* the radius, between the centres of tiles */
    LURE_CATCH_POINTS = 800,
    NO_GHOST = -1,
};

/* The values are part of the protocol. */
typedef enum { LURE_GONE, LURE_PENDING, LURE_ACTIVE, LURE_STAGES } lure_stage_t;

typedef struct {
    int32_t stage;
    tile_t tile;
    /* When it takes effect, or 0 in a place that has had no lure. It waits beyond that frame while
     * play stands still or no ghost is free, but always ends at lure_end(). */
    int32_t due;
    /* From Blinky on: the ghost that follows it. In a view, a pending lure has the ghost that would
     * follow it now, or NO_GHOST. */
    int32_t ghost;
} lure_t;

/* All zero outside a duel. */
typedef struct {
    int32_t allowance; /* for this turn, with any that the quiz has earned */
    int32_t placed;
    lure_t items[LURES_AT_ONCE]; /* used in turn, round and round */
} lures_t;

/* A player's wish to place one. */
typedef struct {
    int32_t frame; /* the latest that they had been sent; 0 for no lure */
    tile_t tile;
} lure_order_t;

/* An accepted order as one number, for logs and syncs. `frame` is the one that placed the lure. */
enum { LURE_CODES = 128 * MAZE_PLAY_TILES_MAX };

static inline int32_t lure_code(lure_order_t order, int32_t frame)
{
    return ((frame - order.frame) * MAZE_PLAY_SIDE_MAX + order.tile.y) * MAZE_PLAY_SIDE_MAX +
           order.tile.x;
}

static inline lure_order_t lure_of_code(int32_t code, int32_t frame)
{
    return (lure_order_t){
        frame - code / MAZE_PLAY_TILES_MAX,
        {code % MAZE_PLAY_SIDE_MAX, code / MAZE_PLAY_SIDE_MAX % MAZE_PLAY_SIDE_MAX}};
}

static inline int32_t lure_end(const lure_t *lure)
{
    return lure->due + LURE_ACTIVE_FRAMES;
}

static inline bool lure_ring_has(tile_t centre, tile_t tile)
{
    return tile_distance_squared(centre, tile) <= LURE_RING_TILES * LURE_RING_TILES;
}

static inline int32_t lures_left(const lures_t *lures)
{
    return lures->allowance - lures->placed;
}

/* The frame of the latest order. Before the first, a frame that is long past. */
static inline int32_t lures_last_frame(const lures_t *lures)
{
    return lures->items[(lures->placed + LURES_AT_ONCE - 1) % LURES_AT_ONCE].due -
           LURE_DELAY_FRAMES;
}

/* Whether an order of that frame has a lure to spend, a free place, and time to take effect. */
static inline bool lures_may_place(const lures_t *lures, int32_t frame, int32_t clock_end)
{
    const lure_t *place = &lures->items[lures->placed % LURES_AT_ONCE];
    return frame > 0 && lures_left(lures) > 0 && frame + LURE_DELAY_FRAMES < clock_end &&
           frame >= lures_last_frame(lures) + LURE_GAP_FRAMES &&
           (place->due == 0 || frame >= lure_end(place));
}

/* Returns its place in `items`. */
static inline int32_t lures_add(lures_t *lures, lure_order_t order)
{
    int32_t place = lures->placed++ % LURES_AT_ONCE;
    lures->items[place] =
        (lure_t){LURE_PENDING, order.tile, order.frame + LURE_DELAY_FRAMES, NO_GHOST};
    return place;
}

/* The lure that a ghost follows, or NULL. */
static inline const lure_t *lures_followed_by(const lures_t *lures, int32_t ghost)
{
    for (int32_t i = 0; lures->placed > 0 && i < LURES_AT_ONCE; i++) {
        if (lures->items[i].stage == LURE_ACTIVE && lures->items[i].ghost == ghost) {
            return &lures->items[i];
        }
    }
    return NULL;
}
