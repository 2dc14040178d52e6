/* What the tool remembers of one bot between its lines, offline and on a server alike: what the bot
 * has asked for, the events that it has not been told yet, and its marks and notes. */
#pragma once

#include "client/core/scene.h"
#include "client/tool/external_bot/bot_protocol.h"

enum { UNTOLD_EVENTS_MAX = 1024 }; /* of more, the oldest are lost */

/* Starts zeroed. */
typedef struct {
    int32_t seats;
    bool wants_lures, wants_snapshots;
    bytes_t events; /* each a scene_event_t */

    json_t *state; /* the latest; NULL before the first. The next four are of that state. */
    bytes_t line;
    int32_t seat, turn, frame;

    annotation_t annotation;
    annotation_log_t log;
} dialogue_t;

void dialogue_add_event(dialogue_t *dialogue, const scene_event_t *event);

/* Makes `line` the next state. */
void dialogue_ask(dialogue_t *dialogue, const maze_t *maze, const view_t *view,
                  const observation_t *observation);
void dialogue_take_answer(dialogue_t *dialogue, const program_answer_t *answer);

/* Appends the last state, or nothing for a bot that was never asked. It repeats the state before
 * it, so that a bot which does not look for a result finds all that it expects. */
void dialogue_add_last_state(dialogue_t *dialogue, const result_t *result, bytes_t *out);

void dialogue_free(dialogue_t *dialogue);
