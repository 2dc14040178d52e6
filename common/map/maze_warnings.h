/* Warnings about a maze file: what was chosen for it, and what was left out. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { MAZE_WARNINGS_MAX = 16 };

/* Starts zeroed. */
typedef struct {
    int32_t count;
    int32_t about_reading; /* so many come first, and say how the file was understood */
    error_text_t items[MAZE_WARNINGS_MAX];
} maze_warnings_t;

/* Takes what error_set() takes. Does nothing if `warnings` is NULL or full. */
#define MAZE_WARN(warnings, ...)                                                                   \
    ((warnings) && (warnings)->count < MAZE_WARNINGS_MAX                                           \
         ? error_set(&(warnings)->items[(warnings)->count++], __VA_ARGS__)                         \
         : (void)0)
