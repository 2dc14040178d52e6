/* The input log of a match: every change of a stick, every lure, and bonus points. With the seed
 * and settings, that is enough to run the match again, at about two bytes a change. The bytes are
 * part of a replay. */
#pragma once

#include "base/bytes.h"
#include "match/turn.h"

enum { INPUT_LOG_SIZE_MAX = 256 << 10 };

/* Starts zeroed. Turns are added in order, and so are the frames of a turn's sticks. */
typedef struct {
    bytes_t bytes;
    int32_t turn, frame; /* the latest that were added */
    bool lost; /* it passed the limit or got entries out of order: the match has no replay */
} input_log_t;

/* Adds every stick that this input changes, and its lures, which the turn must accept. Call just
 * before turn_step(). */
void input_log_add_input(input_log_t *log, const turn_t *turn, const turn_input_t *input);

/* Points that join the seat's score after the turn's last frame, also when a forfeit cuts the turn
 * short. Add them at any time before the next turn's first entry. */
void input_log_add_bonus(input_log_t *log, int32_t turn, int32_t seat, int32_t points);

/* Takes back the inputs of that turn's later frames. Its bonuses stay. */
void input_log_rewind(input_log_t *log, int32_t turn, int32_t frame);

/* Fills an empty log with the bytes of one that has reached that turn and frame. Trusts nothing. */
bool input_log_load(input_log_t *log, span_t bytes, const turn_t *turn);

void input_log_free(input_log_t *log);

typedef enum { ENTRY_STICK, ENTRY_BONUS, ENTRY_LURE, ENTRY_EARNED_LURE } log_entry_kind_t;

typedef struct {
    log_entry_kind_t kind;
    int32_t turn, frame;
    int32_t seat;
    dir_t stick;
    int32_t points;
    lure_order_t lure;
} log_entry_t;

/* Start with {.rest = the log's bytes}. It trusts nothing, and may be copied to keep a place. */
typedef struct {
    span_t rest;
    log_entry_t entry;
} log_reader_t;

/* False at the end, where `rest` is empty, and at a malformed entry, where it is not. */
bool log_reader_next(log_reader_t *reader);
