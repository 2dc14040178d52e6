/* The hero, the ghosts, and the small signs that go with them. `size` is a figure's width. */
#pragma once

#include "client/render/draw/canvas.h"
#include "map/geometry.h"

typedef struct {
    vec2f_t at;
    double size;
    dir_t dir;
    colour_t colour;
    double cycle; /* each whole one is a bite, or a ripple of the skirt */
} pose_t;

/* A small figure before a name. It takes its place off the left of the row. */
pose_t pose_before_name(box_t *row, colour_t colour, double cycle);

void sprite_hero(const canvas_t *canvas, pose_t pose);

/* One whom a rival can eat is blue like a ghost, and keeps an outline of his own colour. */
void sprite_blue_hero(const canvas_t *canvas, pose_t pose, bool flashing);

/* `progress` runs from 0 to 1. */
void sprite_dying_hero(const canvas_t *canvas, pose_t pose, double progress);

/* The spiked ring round a hero who can eat rivals. */
void sprite_aura(const canvas_t *canvas, pose_t pose);

void sprite_ghost(const canvas_t *canvas, pose_t pose);
void sprite_blue_ghost(const canvas_t *canvas, pose_t pose, bool flashing);
void sprite_ghost_outline(const canvas_t *canvas, pose_t pose);
void sprite_eyes(const canvas_t *canvas, pose_t pose);

/* A seat's own shape, or for NO_SEAT a round pellet. */
void sprite_token(const canvas_t *canvas, int32_t seat, vec2f_t at, double size, colour_t colour);
void sprite_arrow(const canvas_t *canvas, dir_t dir, vec2f_t at, double size, colour_t colour);
void sprite_pointer(const canvas_t *canvas, double angle, vec2f_t at, double size, colour_t colour);
void sprite_target(const canvas_t *canvas, vec2f_t at, double size, colour_t colour);
void sprite_no_entry(const canvas_t *canvas, vec2f_t at, double size, colour_t colour);
