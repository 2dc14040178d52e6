/* The computing of a match: making it, running a batch of frames with its bots, and changing the
 * turn. Each of these works on values of its own and touches no room, so it may run on any thread.
 * The match runner fills them in, and takes up the outcome. */
#pragma once

#include "bot/bot.h"
#include "match/match.h"
#include "protocol/throng_stream.h"
#include "server/core/memory_account.h"
#include "server/core/room/lure_queue.h"
#include "view/view.h"

/* Starts zeroed, and owns all that it points to. */
typedef struct {
    settings_t settings;
    maze_t *maze; /* NULL for generated ones */
    uint64_t seed;
    memory_account_t *memory; /* has the match's map and world, and later its bot */

    match_t *match; /* NULL if memory ran out, and then `error` says so */
    error_text_t error;
    bytes_t maze_message; /* of a generated world; else empty */
} opening_t;

void opening_run(opening_t *opening);
void opening_free(opening_t *opening);

/* For a match that was made inside a try of this account. The match's struct and its maze are read
 * and freed on the loop, so they must not be among the account's blocks. */
void match_hand_out(memory_account_t *memory, const match_t *match);

enum { STICK_HELD = -1 };

/* This is large, and a cheap room fills one in at every tick, so it is not zeroed. */
typedef struct {
    /* Copies of the room's, which the run takes further. The match's map and world, the bot and the
     * throng are only pointed at. */
    match_t match;
    bot_t *bot; /* made when first needed */
    view_t view;
    throng_sample_t *throng; /* NULL on a board */
    lure_queue_t lures;
    memory_account_t *memory;
    size_t runner_size; /* what the match takes outside its account, less its maze */

    /* What to do: change the turn, or else run up to `count` frames. */
    bool changes_turn;
    int32_t count;
    int8_t sticks[SYNC_FRAMES_MAX][SEATS_MAX]; /* a dir_t, or STICK_HELD */
    bool is_steered_by_bot[SEATS_MAX], is_lured_by_bot;
    bool has_won_lure;
    bool wants_minds[HEROES_MAX]; /* of each hero in a world; a board's are the first */
    bool keeps_views;

    /* What came of it. `count` is now the number of frames that ran. */
    turn_input_t inputs[SYNC_FRAMES_MAX];
    sync_t sync; /* without its hash */
    bytes_t deltas, minds[HEROES_MAX];
    bytes_t views;
    bool goes_on;         /* there was another turn to change to */
    bytes_t maze_message; /* of a new world; else empty */
} frames_t;

/* A nav_debug_t is a few kilobytes, so a world's minds are sent only once in this many ticks. */
enum { NAV_DEBUG_TICKS = 3 };

/* If memory runs out, the account has failed, and nothing comes of it. The map, the world and the
 * bot are then broken. */
void frames_run(frames_t *frames);

/* Frees what came of a run. */
void frames_free(frames_t *frames);
