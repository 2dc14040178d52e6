#include "server/store/outcomes.h"

static bool finished_ahead(const result_t *result, int32_t seat, int32_t other)
{
    if (result->winner == seat || result->winner == other || result->seats == 2) {
        return result->winner == seat;
    }
    const standing_t *ours = &result->standings[seat];
    const standing_t *theirs = &result->standings[other];
    if (ours->forfeited || theirs->forfeited) {
        return !ours->forfeited;
    }
    return ours->score != theirs->score ? ours->score > theirs->score
                                        : ours->deaths < theirs->deaths;
}

bool outcomes_all_forfeited(const result_t *result)
{
    return result->ending == ENDED_BY_FORFEIT && result->winner == NO_SEAT;
}

bool outcomes_seat_was_assisted(const result_t *result, int32_t seat)
{
    return result->standings[seat].forfeited && result->seats > 1 &&
           mode_is_real_time(result->mode);
}

outcome_t outcome_against(const result_t *result, int32_t seat, int32_t other)
{
    if (outcomes_all_forfeited(result)) {
        return OUTCOME_LOSS;
    }
    return finished_ahead(result, seat, other)   ? OUTCOME_WIN
           : finished_ahead(result, other, seat) ? OUTCOME_LOSS
                                                 : OUTCOME_DRAW;
}

outcome_t outcome_of(const result_t *result, int32_t seat)
{
    if (result->ending == ENDED_TOGETHER) {
        return OUTCOME_PLAYED;
    }
    for (int32_t other = 0; other < result->seats; other++) {
        if (other != seat && outcome_against(result, seat, other) == OUTCOME_LOSS) {
            return OUTCOME_LOSS;
        }
    }
    return result->winner == seat ? OUTCOME_WIN : OUTCOME_DRAW;
}
