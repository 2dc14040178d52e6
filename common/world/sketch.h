/* How a world's ghosts are finding their way, as marks for the overlay to draw around one hero. The
 * values are part of the protocol. */
#pragma once

#include "map/geometry.h"

enum {
    SKETCH_WIDTH = 56, /* in tiles: more than any camera shows */
    SKETCH_HEIGHT = 40,
    SKETCH_MARKS_MAX = 768,
    SKETCH_WORDS_MAX = 16,
    SKETCH_WORD_SIZE = 24,
    SKETCH_BANDS = 32,
};

typedef enum {
    SKETCH_CLUSTER,  /* a box of HPA*, from corner to corner */
    SKETCH_PORTAL,   /* a point at `from` */
    SKETCH_POLYGON,  /* a box of the navmesh */
    SKETCH_COST,     /* a box of ground that costs more to cross */
    SKETCH_PATH,     /* one leg of a route */
    SKETCH_VELOCITY, /* an arrow: where an agent will be in a moment */
    SKETCH_WISH,     /* and where it would be if nobody were in its way */
    SKETCH_GOAL,     /* a point at `from` */
    SKETCH_WORD,     /* the active node of the tree of the ghost at `from`: words[to.x] */
    SKETCH_MARK_KINDS,
} sketch_mark_kind_t;

enum { SKETCH_ANYONE = 4 };

typedef struct {
    int32_t kind;
    int32_t owner; /* a leader, from Blinky on, or SKETCH_ANYONE */
    pixel_t from, to;
} sketch_mark_t;

typedef struct {
    int32_t turn, frame;
    tile_t corner; /* the top left of the part of the maze that it covers */
    /* A flow field, row by row: 0 for none, else sketch_flow(). */
    uint8_t flow[SKETCH_WIDTH * SKETCH_HEIGHT];
    int32_t mark_count;
    sketch_mark_t marks[SKETCH_MARKS_MAX];
    int32_t word_count;
    char words[SKETCH_WORDS_MAX][SKETCH_WORD_SIZE];
} sketch_t;

/* `band` grows with the cost of the way from there, up to SKETCH_BANDS - 1. */
static inline uint8_t sketch_flow(dir_t next, int32_t band)
{
    return (uint8_t)(0x80 | band << 2 | (int32_t)next);
}

/* Passes over a mark that lies wholly outside the sketch, or finds it full. */
void sketch_add(sketch_t *sketch, sketch_mark_kind_t kind, int32_t owner, pixel_t from, pixel_t to);
void sketch_add_word(sketch_t *sketch, int32_t owner, pixel_t at, const char *word);
