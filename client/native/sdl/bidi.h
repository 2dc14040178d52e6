/* Hebrew and Arabic run from right to left, and Arabic letters join. FriBidi does both. */
#pragma once

#include <stdint.h>

/* See arrange_line in client/render/gfx.h. The line as a whole reads from left to right. */
void bidi_arrange(int32_t *characters, int32_t count);
