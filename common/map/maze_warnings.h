/* Warnings about a maze file: what was chosen for it, and what was left out. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { MAZE_WARNINGS_MAX = 16 };

/* Starts zeroed. */
typedef struct {
    int32_t count;
    char texts[MAZE_WARNINGS_MAX][ERROR_TEXT_SIZE];
} maze_warnings_t;

/* The text is made safe to print. Does nothing if `warnings` is NULL or full. */
void maze_warn(maze_warnings_t *warnings, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
