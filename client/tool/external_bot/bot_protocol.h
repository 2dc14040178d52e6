/* What a program is told and may answer, as docs/reference/writing-a-bot.md describes it. Keys and
 * words may be added within a version; none may change its meaning. */
#pragma once

#include "base/bytes.h"
#include "bot/observation.h"
#include "view/view.h"

enum { BOT_PROTOCOL_VERSION = 1, QUOTE_SIZE_MAX = 60 };

/* Once a tick, while the stick matters. */
bool bot_protocol_is_due(const view_t *view, const observation_t *observation);

/* Appends one whole line. */
void bot_protocol_add_state(bytes_t *out, const maze_t *maze, const view_t *view,
                            const observation_t *observation, int32_t seats);

/* The error continues a sentence that begins with "it". */
bool bot_protocol_read_answer(span_t line, dir_t *stick, error_text_t *error);
