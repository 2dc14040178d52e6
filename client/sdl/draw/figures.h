/* The cast, and the small signs that go with it. `size` is a figure's width. */
#pragma once

#include "client/sdl/draw/pen.h"
#include "map/geometry.h"

typedef struct {
    vec_t at;
    double size;
    dir_t dir;
    colour_t colour;
    double cycle; /* each whole one is a bite, or a ripple of the skirt */
} pose_t;

void figure_hero(const pen_t *pen, pose_t pose);

/* `progress` runs from 0 to 1. */
void figure_dying_hero(const pen_t *pen, pose_t pose, double progress);

/* The spiked ring round a hero who can eat rivals. */
void figure_aura(const pen_t *pen, pose_t pose);

void figure_ghost(const pen_t *pen, pose_t pose);
void figure_blue_ghost(const pen_t *pen, pose_t pose, bool flashing);
void figure_ghost_outline(const pen_t *pen, pose_t pose);
void figure_eyes(const pen_t *pen, pose_t pose);

/* A seat's own shape, or for NO_SEAT a round pellet. */
void figure_token(const pen_t *pen, int32_t seat, vec_t at, double size, colour_t colour);
void figure_arrow(const pen_t *pen, dir_t dir, vec_t at, double size, colour_t colour);
void figure_pointer(const pen_t *pen, double angle, vec_t at, double size, colour_t colour);
void figure_target(const pen_t *pen, vec_t at, double size, colour_t colour);
void figure_no_entry(const pen_t *pen, vec_t at, double size, colour_t colour);
