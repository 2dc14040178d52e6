/* Runs a match again from its log. */
#pragma once

#include "match/input_log.h"
#include "match/match.h"

/* A place in a log. Plain data: a copy of it and of the turn can be run on later. */
typedef struct {
    log_reader_t reader;
    bool has_entry; /* the reader's entry is still to be applied */
    int32_t bonuses[SEATS_MAX];
    uint64_t trail; /* a hash of the turn at every change, so that even an idle one leaves a mark */
} log_feed_t;

/* turn_step() with the log's inputs. */
void log_feed_step(log_feed_t *feed, const sim_map_t *map, turn_t *turn, events_t *events);

typedef struct {
    match_t *match;
    log_feed_t feed;
    int32_t stop_turn, stop_frame;
    events_t events; /* of the latest frame */
} resimulation_t;

/* Stands at frame 0 of the first turn. Takes what match_create() takes, and borrows the log. */
resimulation_t resimulation_begin(const settings_t *settings, const maze_t *chosen, uint64_t seed,
                                  span_t log, int32_t stop_turn, int32_t stop_frame);

/* Moves to the next frame, or to frame 0 of the next turn. False at the stop or the match's end. */
bool resimulation_next(resimulation_t *run);

/* After the last frame: whether the run has used the whole log, stopped where it should, and come
 * to this result. The forfeits are taken from the result, since the rules do not decide them. */
bool resimulation_gave(resimulation_t *run, const result_t *result);

void resimulation_free(resimulation_t *run);
