/* What bots wrote on a match: marked tiles and a note, which a replay shows under each bot's name.
 * They change nothing in the match, and no message carries them, so no opponent can see them live.
 *
 * An annotation holds from its frame until the same seat's next one, or the end of its turn. */
#pragma once

#include "base/bytes.h"
#include "match/phase.h"

#include <stdbool.h>

enum {
    TILE_MARKS_MAX = 128,
    BOT_NOTE_SIZE = 120 + 1,
    ANNOTATIONS_SIZE_MAX = 1 << 20, /* for one seat in one match */
};

/* The values are part of the file. */
typedef enum { INK_SEAT, INK_RED, INK_GREEN, INK_BLUE, INK_YELLOW, INK_WHITE, INKS } ink_t;

typedef struct {
    int16_t x, y; /* below MAZE_SIDE_MAX, but perhaps outside this maze */
    int16_t ink;
} tile_mark_t;

typedef struct {
    int32_t mark_count;
    tile_mark_t marks[TILE_MARKS_MAX];
    char note[BOT_NOTE_SIZE]; /* printable */
} annotation_t;

/* One seat's annotations, as the file has them. Starts zeroed, and its owner frees `bytes`. */
typedef struct {
    bytes_t bytes;
    size_t last_start;
    bool is_full;
} annotation_log_t;

/* Leaves out one that changes nothing, or that is not later than the last. The one that would pass
 * the limit becomes a note that says so, and ends the log. */
void annotation_log_add(annotation_log_t *log, int32_t seat, int32_t turn, int32_t frame,
                        const annotation_t *annotation);

/* Starts zeroed. It borrows the bytes that it was read from. */
typedef struct {
    span_t all;
    bytes_t starts[SEATS_MAX]; /* a uint32_t for each of that seat's annotations */
} annotation_index_t;

/* Reads logs that stand one after the other, and trusts nothing. Free the index whatever happens.
 */
bool annotation_index_read(annotation_index_t *index, span_t logs, int32_t seats);
void annotation_index_free(annotation_index_t *index);

static inline bool annotation_index_has(const annotation_index_t *index, int32_t seat)
{
    return index->starts[seat].size > 0;
}

/* The one that holds at that frame, or an empty one. */
void annotation_index_find(const annotation_index_t *index, int32_t seat, int32_t turn,
                           int32_t frame, annotation_t *found);
