/* How a world's ghosts are finding their way, as marks for the overlay to draw around one hero. The
 * values are part of the protocol. */
#pragma once

#include "map/geometry.h"

enum {
    NAV_DEBUG_WIDTH = 56, /* in tiles: more than any camera shows */
    NAV_DEBUG_HEIGHT = 40,
    NAV_DEBUG_MARKS_MAX = 768,
    NAV_DEBUG_WORDS_MAX = 16,
    NAV_DEBUG_WORD_SIZE = 24,
    NAV_DEBUG_BANDS = 32,
};

typedef enum {
    NAV_DEBUG_CLUSTER,  /* a box of HPA*, from corner to corner */
    NAV_DEBUG_PORTAL,   /* a point at `from` */
    NAV_DEBUG_POLYGON,  /* a box of the navmesh */
    NAV_DEBUG_COST,     /* a box of ground that costs more to cross */
    NAV_DEBUG_PATH,     /* one leg of a route */
    NAV_DEBUG_VELOCITY, /* an arrow: where an agent will be in a moment */
    NAV_DEBUG_WISH,     /* and where it would be if nobody were in its way */
    NAV_DEBUG_GOAL,     /* a point at `from` */
    NAV_DEBUG_WORD,     /* the active node of the tree of the ghost at `from`: words[to.x] */
    NAV_DEBUG_MARK_KINDS,
} nav_debug_mark_kind_t;

enum { NAV_DEBUG_ANYONE = 4 };

typedef struct {
    int32_t kind;
    int32_t owner; /* a leader, from Blinky on, or NAV_DEBUG_ANYONE */
    pixel_t from, to;
} nav_debug_mark_t;

typedef struct {
    int32_t turn, frame;
    tile_t corner; /* the top left of the part of the maze that it covers */
    /* A flow field, row by row: 0 for none, else nav_debug_flow(). */
    uint8_t flow[NAV_DEBUG_WIDTH * NAV_DEBUG_HEIGHT];
    int32_t mark_count;
    nav_debug_mark_t marks[NAV_DEBUG_MARKS_MAX];
    int32_t word_count;
    char words[NAV_DEBUG_WORDS_MAX][NAV_DEBUG_WORD_SIZE];
} nav_debug_t;

/* `band` grows with the cost of the way from there, up to NAV_DEBUG_BANDS - 1. */
static inline uint8_t nav_debug_flow(dir_t next, int32_t band)
{
    return (uint8_t)(0x80 | band << 2 | (int32_t)next);
}

/* Passes over a mark that lies wholly outside the overlay, or finds it full. */
void nav_debug_add(nav_debug_t *nav_debug, nav_debug_mark_kind_t kind, int32_t owner, pixel_t from,
                   pixel_t to);
void nav_debug_add_word(nav_debug_t *nav_debug, int32_t owner, pixel_t at, const char *word);
