/* Turns a Unifont bitmap into strokes like our own letters', by joining its dots. That keeps it
 * sharp at any size. Everything here is in pixels. */
#pragma once

#include "client/render/draw/raster.h"
#include "client/render/gfx.h"

/* How our own letters are drawn at this size. */
typedef struct {
    int32_t height, stem, gap;
    double thickness;
} nib_t;

int32_t glyph_vectorise_advance(nib_t nib, const glyph_bitmap_t *bitmap);

/* Adds the shape, with a capital's top left corner at the raster's origin. */
void glyph_vectorise_paint(raster_t *raster, nib_t nib, const glyph_bitmap_t *bitmap);
