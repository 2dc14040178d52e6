/* Makes the maze that a room is set up with: reads it if a player brought it, fits it to the mode,
 * and packs it for sending. That can be slow, so it needs nothing of the room and may run on any
 * thread. */
#pragma once

#include "base/bytes.h"
#include "map/maze.h"
#include "match/settings.h"
#include "server/core/memory_account.h"

/* What is counted with a maze for the room itself. */
enum { LAYOUT_ROOM_SIZE = 8 << 10 };

/* Starts zeroed, and owns all that it points to. */
typedef struct {
    /* What is wanted. With neither a source nor a text, the maze is generated. */
    settings_t settings;
    maze_t *source;
    bytes_t text;
    size_t kept_text_size; /* of the room's own text, if the source is the maze made from that */
    bool is_brought;       /* by a player, now or earlier */
    bool changes_seats;    /* it is for new settings, and not just for another maze */
    uint64_t seed;
    memory_account_t *memory; /* counts what comes of it; see layout_charge() */

    /* What came of it. Without a preview, `error` says why. */
    maze_t *chosen, *preview;
    bytes_t message; /* the preview's; empty for a board, which is quick to pack */
    error_text_t error;
} layout_t;

/* Whether layout_make() is sure to take next to no time. */
bool layout_is_quick(const layout_t *layout);

/* Says whose memory it takes. Call it once, before layout_make(). */
void layout_charge(layout_t *layout, memory_share_t *payer);

/* If memory runs out, there is no preview, and the account has failed. */
void layout_make(layout_t *layout);

/* If `made` answers the same wish, moves what came of it to `wanted`. */
bool layout_reuse(layout_t *wanted, layout_t *made);

void layout_free(layout_t *layout);
