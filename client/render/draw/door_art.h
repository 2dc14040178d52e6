/* Doors and their switches. A switch and its doors bear the same letter, and a timed door none.
 * These take a canvas whose unit is one maze pixel. */
#pragma once

#include "client/render/draw/canvas.h"
#include "map/doors.h"

typedef struct {
    double shut; /* from 0 to 1, as its leaves slide */
    bool closing;
    double warning; /* from 0 to 1: how brightly a closing door blinks just now */
} door_look_t;

/* From 0, in the order in which the switches first appear. -1 for a timed door. */
int32_t door_art_switch_number(const maze_t *maze, int32_t door);
colour_t door_art_colour(const maze_t *maze, int32_t door);

void door_art_draw(const canvas_t *canvas, const maze_t *maze, int32_t door, door_look_t look);

/* Does nothing unless this is the first door of a switch. */
void door_art_switch(const canvas_t *canvas, const maze_t *maze, int32_t door);
