/* Doors and switches in the native format. They are drawn as T, D and S, or given in `door:` lines,
 * which override the drawing. */
#pragma once

#include "map/formats.h"

enum { DRAWN_DOOR_SECONDS = 4 };

/* A symbol of the drawing, and where in the file it stands. */
typedef struct {
    tile_t tile;
    int32_t symbol;
    int32_t line, column;
} door_mark_t;

/* Starts zeroed. */
typedef struct {
    door_mark_t doors[DOORS_MAX], switches[DOORS_MAX];
    int32_t door_count, switch_count;
} door_marks_t;

static inline bool is_door_symbol(int32_t symbol)
{
    return symbol == 'T' || symbol == 'D' || symbol == 'S';
}

bool native_doors_mark(door_marks_t *marks, door_mark_t mark, error_text_t *error);

/* Adds the doors of a line's value to a maze whose tiles are all there. */
bool native_doors_read(const lines_t *lines, span_t value, maze_t *maze, error_text_t *error);

/* After the last line: adds the doors that are only drawn, and puts all in reading order. */
bool native_doors_finish(const door_marks_t *marks, maze_t *maze, error_text_t *error);

void native_doors_write(const maze_t *maze, bytes_t *out);

/* How bare floor is drawn at that tile. */
char native_doors_symbol(const maze_t *maze, tile_t tile);
