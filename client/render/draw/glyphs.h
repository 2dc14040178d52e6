/* The shapes of the letters: bent tubes, like the walls.
 *
 * A shape is strokes with spaces between them. A stroke is a run of points, each an x and a y digit
 * in base 36, and a ~ before a point rounds the corner there. Capitals stand between y = 0 and 14,
 * small letters start at 4, and tails end at 18. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GLYPH_CAP_HEIGHT = 14 };

typedef struct {
    const char *strokes;
    const char *accent; /* more strokes, 6 wide, to centre on the letter; may be empty */
    int32_t accent_y;   /* where the accent's y = 0 lies */
} glyph_t;

bool glyph_exists(int32_t character);

/* A small box stands in for a character that has no shape. */
glyph_t glyph_of(int32_t character);
