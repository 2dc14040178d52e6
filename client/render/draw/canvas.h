/* A canvas is a coordinate system and an opacity over the gfx.h back end. It puts every edge on a
 * whole pixel. Screens use a canvas whose unit grows with the window; the board uses one whose unit
 * is a maze pixel. */
#pragma once

#include "client/render/draw/sprite_cache.h"

typedef struct {
    sprite_cache_t *sprite_cache;
    vec2f_t origin; /* in pixels */
    double unit;    /* likewise */
    double opacity;
} canvas_t;

/* Paints one variant of a figure between -1 and 1. It may reach out to FIGURE_REACH. A shape that
 * it leaves unfilled is filled in white. */
typedef void painter_t(raster_t *raster, int32_t variant);
#define FIGURE_REACH 1.4

static inline const gfx_t *canvas_gfx(const canvas_t *canvas)
{
    return &canvas->sprite_cache->gfx;
}

canvas_t canvas_faded(const canvas_t *canvas, double opacity);
gfx_point_t canvas_pixel(const canvas_t *canvas, vec2f_t point);

/* At least 1. */
int32_t canvas_pixels(const canvas_t *canvas, double length);

/* NULL lifts the clip. */
void canvas_clip(const canvas_t *canvas, const box_t *box);

void canvas_fill(const canvas_t *canvas, box_t box, colour_t colour);
void canvas_round_box(const canvas_t *canvas, box_t box, double radius, colour_t colour);
void canvas_outline(const canvas_t *canvas, box_t box, double radius, double thickness,
                    colour_t colour);
void canvas_panel(const canvas_t *canvas, box_t box, colour_t fill, colour_t edge);
void canvas_disc(const canvas_t *canvas, vec2f_t centre, double size, colour_t colour);

/* A square of the same size in pixels wherever it falls. */
void canvas_speck(const canvas_t *canvas, vec2f_t centre, double size, colour_t colour);

/* Lines that lie on the edges, so that boxes which touch share them. */
void canvas_frame(const canvas_t *canvas, box_t box, double thickness, colour_t colour);
void canvas_line(const canvas_t *canvas, vec2f_t from, vec2f_t to, double thickness,
                 colour_t colour);

/* A level or upright line with square ends, so that two of them make a full corner. */
void canvas_bar(const canvas_t *canvas, vec2f_t from, vec2f_t to, double thickness,
                colour_t colour);
void canvas_dotted_line(const canvas_t *canvas, vec2f_t from, vec2f_t to, double size,
                        double spacing, colour_t colour);

/* `size` is the distance from -1 to 1. The figure's colours are multiplied by the tint. */
void canvas_figure(const canvas_t *canvas, painter_t *painter, int32_t variant, vec2f_t centre,
                   double size, colour_t tint);

/* The sprite has its colour already, so only the opacity of the tint counts. */
void canvas_sprite(const canvas_t *canvas, const cached_sprite_t *sprite, gfx_point_t corner,
                   colour_t tint);
