/* Who beat whom in a finished match. These rules know no SQL. */
#pragma once

#include "protocol/scores.h"

/* Nobody won, since everyone forfeited. Each of them has a loss, and no rating moves. */
bool outcomes_all_forfeited(const result_t *result);

/* Whether a bot may have played on in the seat, so that its score is no personal best. */
bool outcomes_seat_was_assisted(const result_t *result, int32_t seat);

outcome_t outcome_against(const result_t *result, int32_t seat, int32_t other);

/* In the match as a whole, where only those who share the lead draw. */
outcome_t outcome_of(const result_t *result, int32_t seat);
