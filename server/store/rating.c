#include "server/store/rating.h"

#include <math.h>

glicko_t rating_at(const rating_t *rating, int64_t now)
{
    return glicko_after_idling(rating->glicko, now - rating->rated_at);
}

static bool is_established(const rating_t *rating)
{
    return rating->matches >= ESTABLISHED_MATCHES && rating->unbeaten > 0;
}

bool rating_is_held(const rating_t *rating, const rating_t *opponent)
{
    return is_established(rating) && !is_established(opponent);
}

void rating_count_match(rating_t pair[2], outcome_t outcome, int64_t now, scoring_t scoring)
{
    static const double first_scores[OUTCOMES] = {[OUTCOME_WIN] = 1, [OUTCOME_DRAW] = 0.5};
    const rating_t before[2] = {pair[0], pair[1]};
    for (int32_t seat = 0; seat < 2; seat++) {
        const rating_t *opponent = &before[1 - seat];
        double score = seat == 0 ? first_scores[outcome] : 1 - first_scores[outcome];
        if (scoring == SCORING_FIRST || !rating_is_held(&before[seat], opponent)) {
            glicko_game_t game = {rating_at(opponent, now), score};
            pair[seat].glicko = glicko_after_games(rating_at(&before[seat], now), &game, 1);
            pair[seat].rated_at = now;
        }
        pair[seat].matches++;
        pair[seat].unbeaten += score > 0;
    }
}

int64_t rating_settled_until(const rating_t *rating)
{
    return glicko_is_provisional(rating->glicko)
               ? 0
               : rating->rated_at + glicko_seconds_settled(rating->glicko);
}

int32_t rating_rounded(const rating_t *rating)
{
    return (int32_t)lround(rating->glicko.rating);
}
