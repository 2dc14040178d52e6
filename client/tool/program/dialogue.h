/* What a program is told and may answer, as docs/writing-a-bot.md describes it. Keys and words may
 * be added within a version; none may change its meaning. */
#pragma once

#include "base/bytes.h"
#include "match/sight.h"
#include "view/view.h"

enum { DIALOGUE_VERSION = 1, QUOTE_SIZE_MAX = 60 };

/* Once a tick, while the stick matters. */
bool dialogue_is_due(const view_t *view, const sight_t *sight);

/* Appends one whole line. */
void dialogue_add_state(bytes_t *out, const maze_t *maze, const view_t *view, const sight_t *sight,
                        int32_t seats);

/* The problem continues a sentence that begins with "it". */
bool dialogue_read_answer(span_t line, dir_t *stick, problem_t *problem);
