/* Draws in units of its own, and puts every edge on a whole pixel. Screens use a pen whose unit
 * grows with the window; the board uses one whose unit is a maze pixel. */
#pragma once

#include "client/sdl/draw/raster.h"
#include "client/sdl/draw/stamps.h"

typedef struct {
    stamps_t *stamps;
    vec_t origin; /* in pixels */
    double unit;  /* likewise */
    double opacity;
} pen_t;

/* Paints one variant of a figure between -1 and 1. It may reach out to FIGURE_REACH. */
typedef void painter_t(raster_t *raster, int32_t variant);
#define FIGURE_REACH 1.4

pen_t pen_faded(const pen_t *pen, double opacity);
SDL_Point pen_pixel(const pen_t *pen, vec_t point);

/* At least 1. */
int32_t pen_pixels(const pen_t *pen, double length);

/* NULL lifts the clip. */
void pen_clip(const pen_t *pen, const box_t *box);

void pen_fill(const pen_t *pen, box_t box, colour_t colour);
void pen_round_box(const pen_t *pen, box_t box, double radius, colour_t colour);
void pen_outline(const pen_t *pen, box_t box, double radius, double thickness, colour_t colour);
void pen_panel(const pen_t *pen, box_t box, colour_t fill, colour_t edge);
void pen_disc(const pen_t *pen, vec_t centre, double size, colour_t colour);

/* A square of the same size in pixels wherever it falls. */
void pen_speck(const pen_t *pen, vec_t centre, double size, colour_t colour);

/* Lines that lie on the edges, so that boxes which touch share them. */
void pen_frame(const pen_t *pen, box_t box, double thickness, colour_t colour);
void pen_line(const pen_t *pen, vec_t from, vec_t to, double thickness, colour_t colour);
void pen_dotted_line(const pen_t *pen, vec_t from, vec_t to, double size, double spacing,
                     colour_t colour);

/* `size` is the distance from -1 to 1. The figure's colours are multiplied by the tint. */
void pen_figure(const pen_t *pen, painter_t *painter, int32_t variant, vec_t centre, double size,
                colour_t tint);

/* The stamp has its colour already, so only the opacity of the tint counts. */
void pen_stamp(const pen_t *pen, const stamp_t *stamp, SDL_Point corner, colour_t tint);
