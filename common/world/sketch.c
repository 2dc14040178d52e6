#include "world/sketch.h"

#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

static bool overlaps(int32_t a, int32_t b, int32_t first_tile, int32_t tiles)
{
    return max_i32(a, b) >= first_tile * TILE_PIXELS &&
           min_i32(a, b) < (first_tile + tiles) * TILE_PIXELS;
}

static bool takes(const sketch_t *sketch, pixel_t from, pixel_t to)
{
    return sketch->mark_count < SKETCH_MARKS_MAX &&
           overlaps(from.x, to.x, sketch->corner.x, SKETCH_WIDTH) &&
           overlaps(from.y, to.y, sketch->corner.y, SKETCH_HEIGHT);
}

void sketch_add(sketch_t *sketch, sketch_mark_kind_t kind, int32_t owner, pixel_t from, pixel_t to)
{
    if (takes(sketch, from, to)) {
        sketch->marks[sketch->mark_count++] = (sketch_mark_t){kind, owner, from, to};
    }
}

void sketch_add_word(sketch_t *sketch, int32_t owner, pixel_t at, const char *word)
{
    int32_t index = 0;
    while (index < sketch->word_count && strcmp(sketch->words[index], word) != 0) {
        index++;
    }
    if (index == SKETCH_WORDS_MAX || !takes(sketch, at, at)) {
        return;
    }
    text_copy(sketch->words[index], SKETCH_WORD_SIZE, word);
    sketch->word_count = max_i32(sketch->word_count, index + 1);
    sketch->marks[sketch->mark_count++] = (sketch_mark_t){SKETCH_WORD, owner, at, {index, 0}};
}
