/* How far the user has come with the lesson and the ladder of bots. The file has a row for each
 * thing achieved: "lesson", or the level of a bot that was beaten. */
#pragma once

#include "client/core/bot_ladder.h"

typedef struct {
    bool had_lesson; /* whether it was finished or skipped */
    int32_t climbed; /* all steps up to the highest that was beaten */
} ladder_progress_t;

/* On failure the progress is a newcomer's. */
bool ladder_progress_load(ladder_progress_t *progress, error_text_t *error);

/* The level of the user's next opponent. If the file cannot be read it is the lowest, and the
 * ladder's own screen says why. */
bot_level_t ladder_progress_next_level(void);

bool ladder_progress_note_lesson(error_text_t *error);
bool ladder_progress_note_win(int32_t step, error_text_t *error);
