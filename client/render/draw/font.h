/* Measures and paints the glyphs at one size. Latin letters are our own, from glyphs.h. Other
 * scripts come from the back end as bitmaps, which are redrawn with the same strokes, or as whole
 * words. Everything here is in pixels. */
#pragma once

#include "base/bytes.h"
#include "client/render/draw/raster.h"
#include "client/render/gfx.h"

typedef struct {
    int32_t height; /* of a capital */
    bool bold;
    const gfx_t *gfx; /* for the scripts that we have no glyphs for */
} font_t;

typedef struct {
    span_t text;
    bool is_foreign; /* the back end measures and paints it as a whole */
} text_run_t;

/* Takes a run off the front of a text. Where the back end gives whole words, those that have a
 * character of another script are a run, and so is what lies between them. */
text_run_t font_take_run(font_t font, span_t *text);

/* Gives the characters of a line as they are drawn, from left to right, and returns their count. */
int32_t font_arrange(font_t font, span_t text, int32_t glyphs[GFX_LINE_MAX]);

/* From the start of a character to the start of the next. All digits are equally wide. */
int32_t font_advance(font_t font, int32_t character);
int32_t font_width(font_t font, span_t text);

/* How many bytes of the text fit a width, in whole characters. */
size_t font_fit(font_t font, span_t text, int32_t width);

/* Takes a line off the front of a text, breaking at a space where it can. */
span_t font_take_line(font_t font, span_t *text, int32_t width);

/* A white image of a character, or of its halo. A capital's top left corner is at its origin. */
raster_t font_paint(font_t font, int32_t character, bool halo);
int32_t font_margin(font_t font, int32_t character, bool halo);

/* The same for a foreign run. Its margin is the font's height. */
raster_t font_paint_run(font_t font, span_t text, bool halo);
