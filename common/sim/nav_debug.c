#include "sim/nav_debug.h"

#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

static bool overlaps(int32_t a, int32_t b, int32_t first_tile, int32_t tiles)
{
    return max_i32(a, b) >= first_tile * TILE_PIXELS &&
           min_i32(a, b) < (first_tile + tiles) * TILE_PIXELS;
}

static bool takes(const nav_debug_t *nav_debug, pixel_t from, pixel_t to)
{
    return nav_debug->mark_count < NAV_DEBUG_MARKS_MAX &&
           overlaps(from.x, to.x, nav_debug->corner.x, NAV_DEBUG_WIDTH) &&
           overlaps(from.y, to.y, nav_debug->corner.y, NAV_DEBUG_HEIGHT);
}

void nav_debug_add(nav_debug_t *nav_debug, nav_debug_mark_kind_t kind, int32_t owner, pixel_t from,
                   pixel_t to)
{
    if (takes(nav_debug, from, to)) {
        nav_debug->marks[nav_debug->mark_count++] = (nav_debug_mark_t){kind, owner, from, to};
    }
}

void nav_debug_add_word(nav_debug_t *nav_debug, int32_t owner, pixel_t at, const char *word)
{
    int32_t index = 0;
    while (index < nav_debug->word_count && strcmp(nav_debug->words[index], word) != 0) {
        index++;
    }
    if (index == NAV_DEBUG_WORDS_MAX || !takes(nav_debug, at, at)) {
        return;
    }
    text_copy(nav_debug->words[index], NAV_DEBUG_WORD_SIZE, word);
    nav_debug->word_count = max_i32(nav_debug->word_count, index + 1);
    nav_debug->marks[nav_debug->mark_count++] =
        (nav_debug_mark_t){NAV_DEBUG_WORD, owner, at, {index, 0}};
}
