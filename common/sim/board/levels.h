/* The arcade's table of difficulty. */
#pragma once

#include <stdint.h>

enum { LEVEL_ROWS = 21, MODE_PHASES = 7 };

/* A speed is a mask that is read one bit a beat, from the top and round again; 1 means "step". */
typedef uint32_t speed_mask_t;

typedef struct {
    int32_t fruit; /* from 1, in order of worth */
    int32_t fruit_points;
    speed_mask_t hero_speed, ghost_speed, tunnel_speed;
    int32_t elroy1_dots;
    speed_mask_t elroy1_speed;
    int32_t elroy2_dots;
    speed_mask_t elroy2_speed;
    speed_mask_t fright_hero_speed, fright_ghost_speed;
    int32_t fright_seconds;
    int32_t phase_frames[MODE_PHASES]; /* scatter first; after the last, chase for good */
    int32_t house_dots[4];             /* by ghost */
    int32_t idle_seconds;
} level_t;

extern const level_t LEVELS[LEVEL_ROWS];

/* From 1. The last row serves all later levels. */
static inline const level_t *level_row(int32_t level)
{
    return &LEVELS[(level < LEVEL_ROWS ? level : LEVEL_ROWS) - 1];
}
