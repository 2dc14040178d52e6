/* A lure looks like a magnet, in the colour of whoever placed it. */
#pragma once

#include "client/render/draw/canvas.h"

void lure_art_magnet(const canvas_t *canvas, vec2f_t at, double size, colour_t colour);

typedef struct {
    colour_t colour;
    bool is_active;
    double time; /* from 0 to 1: how much of the dial round the magnet is lit */
} lure_look_t;

/* These take a canvas whose unit is one maze pixel. The ring is dashed until the lure is active. */
void lure_art_ring(const canvas_t *canvas, vec2f_t at, lure_look_t look);
void lure_art_draw(const canvas_t *canvas, vec2f_t at, lure_look_t look);

/* Ties a ghost to the lure that draws it. `flow` moves the beads along, one place for each whole.
 */
void lure_art_pull(const canvas_t *canvas, vec2f_t ghost, vec2f_t lure, colour_t colour,
                   double flow);
