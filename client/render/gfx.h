/* All that client/render asks of the system that it runs on.
 *
 * The renderer paints its own images, in the size in which they are shown. So a back end only has
 * to keep images, copy them without scaling, fill rectangles and draw thin lines. All positions are
 * whole pixels. A colour whose alpha is below 255 is blended with what is there already.
 *
 * The renderer has its own Latin letters. For other scripts it asks the back end, which is where a
 * system's fonts and its knowledge of Unicode are. A back end gives either glyphs, as
 * client/native/sdl/gfx.c does, or whole words, as client/web/module/picture.c does. */
#pragma once

#include "base/bytes.h"
#include "client/render/draw/shapes.h"

typedef struct {
    int32_t x, y;
} gfx_point_t;

typedef struct {
    int32_t x, y, w, h;
} gfx_rect_t;

/* The most characters in one line of text. */
enum { GFX_LINE_MAX = 512 };

/* A glyph on Unifont's grid. A capital covers the rows from UNIFONT_CAP_ROW to UNIFONT_BASE_ROW. */
enum { UNIFONT_SIDE = 16, UNIFONT_CAP_ROW = 4, UNIFONT_SMALL_ROW = 6, UNIFONT_BASE_ROW = 13 };

typedef struct {
    int32_t character;
    int8_t cell;                 /* 8 or 16 dots wide, or 0 for a mark on the character before */
    int8_t left, width;          /* of the part that has dots */
    uint16_t rows[UNIFONT_SIDE]; /* bit 0 is that part's first column */
} glyph_bitmap_t;

typedef struct {
    span_t text;
    int32_t height; /* of a capital */
    bool bold;
} gfx_words_t;

typedef struct {
    void *context;

    /* Copies the pixels. `opaque` promises that every alpha is 255. */
    void *(*create_image)(void *context, const colour_t *pixels, int32_t width, int32_t height,
                          bool opaque);
    void (*destroy_image)(void *context, void *image);
    void (*draw_image)(void *context, void *image, gfx_rect_t part, gfx_point_t corner,
                       uint8_t alpha);
    void (*fill_rect)(void *context, gfx_rect_t rect, colour_t colour);

    /* One pixel wide, with both ends. */
    void (*draw_line)(void *context, gfx_point_t from, gfx_point_t to, colour_t colour);

    /* Nothing is drawn outside this rectangle. NULL allows the whole picture again. */
    void (*set_clip)(void *context, const gfx_rect_t *rect);

    /* The glyph lasts until the next call. For NULL the renderer draws a small box. */
    const glyph_bitmap_t *(*find_glyph)(int32_t character);

    /* Puts a line's characters in the order in which they are drawn, from left to right, and gives
     * letters that join their joined forms. */
    void (*arrange_line)(int32_t *characters, int32_t count);

    /* In place of those two, or else NULL. The words are painted in white on a clear image, which
     * has that margin round their width and their height. A glow paints only their halo. */
    int32_t (*measure_words)(gfx_words_t words);
    void (*paint_words)(gfx_words_t words, int32_t margin, double glow, colour_t *pixels,
                        int32_t width, int32_t height);
} gfx_t;
