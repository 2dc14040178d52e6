/* What a line needs beyond one glyph after another: Hebrew and Arabic run from right to left, and
 * Arabic letters join. */
#pragma once

#include "base/bytes.h"

#include <stdbool.h>

enum { BIDI_LINE_MAX = 512 };

bool bidi_is_cursive(int32_t character);

/* Gives the glyphs of a line from left to right, and returns their count. */
int32_t bidi_arrange(span_t text, int32_t glyphs[BIDI_LINE_MAX]);
