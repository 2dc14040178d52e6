/* Files that embed.c has built into the program. */
#pragma once

#include "base/bytes.h"
#include "map/maze.h"

typedef struct {
    const char *name; /* without folder or extension */
    span_t content;
} embedded_file_t;

typedef struct {
    const embedded_file_t *files;
    int32_t count;
} embedded_t;

extern const embedded_t EMBEDDED_MAZES;
extern const embedded_t EMBEDDED_QUESTIONS;

const char *embedded_maze_name(const embedded_t *set, int32_t index);

/* By name in any case, or NULL. Release with maze_destroy(). */
maze_t *embedded_maze(const embedded_t *set, const char *name);
