/* The characters that our own font lacks come from the system's Unifont. fontconfig finds it when
 * the first such character is drawn, in the folder that PACBATTLE_FONTS names if that is set. */
#pragma once

#include "client/render/gfx.h"

/* The glyph lasts until the next call. NULL if there is no such character, or no Unifont. */
const glyph_bitmap_t *unifont_find(int32_t character);

/* True once, after the first character that could not be drawn because the font is missing. */
bool unifont_take_complaint(void);

void unifont_close(void);
