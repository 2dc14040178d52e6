/* The look of a swarm's or an arena's level. Each level has the next theme, so that getting further
 * is seen at a glance. Only the ground changes: what can be eaten or can kill keeps its colours. */
#pragma once

#include "client/render/draw/shapes.h"

typedef enum { WALLS_NEON, WALLS_SOLID, WALLS_DOUBLE, WALLS_STRIPED } wall_style_t;

typedef struct {
    const char *name;
    colour_t colour;
    wall_style_t walls;
    int32_t grid_tiles; /* between the lines on an open floor */
} world_theme_t;

enum { WORLD_THEMES = 8 };

/* Takes any level, since a view can come from anywhere. After the last theme comes the first. */
const world_theme_t *world_theme(int32_t terrain, int32_t level);
