/* What a program is told and may answer, as docs/reference/writing-a-bot.md describes it. Keys and
 * words may be added within a version; none may change its meaning. */
#pragma once

#include "base/bytes.h"
#include "bot/observation.h"
#include "client/core/scene.h"
#include "view/view.h"

#include <jansson.h>

enum { BOT_PROTOCOL_VERSION = 1, QUOTE_SIZE_MAX = 60 };

typedef struct {
    dir_t stick;
    bool wants_lures;     /* from now on, it is to be asked for them */
    bool wants_snapshots; /* from now on, its states are to have them */
    bool has_lure;
    tile_t lure;              /* not yet checked against the maze */
    bool has_marks, has_note; /* each replaces what the bot had before */
    annotation_t annotation;
} program_answer_t;

extern const char *const EVENT_NAMES[EVENT_KINDS];

/* Once a tick, while the stick matters, or while a waiting player that wants lures could place one.
 * A program says that it wants them in an answer, so one that waits first in a duel is also given a
 * rehearsal: an ordinary state, whose move does not count. */
bool bot_protocol_is_due(const view_t *view, const observation_t *observation, bool wants_lures);

/* These two give a new reference. A state lacks its events, which dialogue.h adds. */
json_t *bot_protocol_state(const maze_t *maze, const view_t *view, const observation_t *observation,
                           int32_t seats, bool with_snapshot);
json_t *bot_protocol_event(const scene_event_t *event);

/* The error continues a sentence that begins with "it". */
bool bot_protocol_read_answer(span_t line, program_answer_t *answer, error_text_t *error);
