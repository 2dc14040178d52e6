/* Paints smooth shapes into an image. Strokes and polygons gather into one shape, kept as each
 * pixel's distance from its edge, until a fill paints it and starts the next. */
#pragma once

#include "client/render/draw/shapes.h"

#include <stddef.h>

typedef struct {
    int32_t width, height;
    colour_t *pixels;
    double *distances; /* in pixels; negative inside */
    vec2f_t origin;    /* the pixel at which the shapes' (0,0) lies */
    double scale;      /* pixels to one of the shapes' units */
    double glow;       /* how many pixels raster_glow() reaches; set it before the shape */
    bool cutting;      /* what is added now is taken out of the shape instead */
} raster_t;

raster_t raster_create(int32_t width, int32_t height, vec2f_t origin, double scale);
void raster_free(raster_t *raster);

void raster_disc(raster_t *raster, vec2f_t centre, double radius);
void raster_line(raster_t *raster, vec2f_t from, vec2f_t to, double radius);
void raster_taper(raster_t *raster, vec2f_t from, double from_radius, vec2f_t to, double to_radius);

/* Grown by `rounding` all round. */
void raster_polygon(raster_t *raster, const vec2f_t *points, size_t count, double rounding);

/* Leaves only a band of the shape, just inside its edge. */
void raster_hollow(raster_t *raster, double thickness);

/* Paints a halo, and keeps the shape. */
void raster_glow(raster_t *raster, colour_t colour);
void raster_fill(raster_t *raster, colour_t colour);
