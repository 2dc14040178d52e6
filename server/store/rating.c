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

void rating_count_match(rating_t pair[2], rated_match_t match)
{
    static const double first_scores[OUTCOMES] = {[OUTCOME_WIN] = 1, [OUTCOME_DRAW] = 0.5};
    const rating_t before[2] = {pair[0], pair[1]};
    bool is_guarded = match.scoring != SCORING_FIRST;
    for (int32_t seat = 0; seat < 2; seat++) {
        const rating_t *opponent = &before[1 - seat];
        double score = seat == 0 ? first_scores[match.outcome] : 1 - first_scores[match.outcome];
        if (!is_guarded || !rating_is_held(&before[seat], opponent)) {
            glicko_t own = rating_at(&before[seat], match.ended_at);
            glicko_game_t game = {rating_at(opponent, match.ended_at), score};
            pair[seat].glicko = glicko_after_games(own, &game, 1);
            pair[seat].rated_at = match.ended_at;
            if (is_guarded && match.ending == ENDED_BY_FORFEIT) {
                pair[seat].glicko.deviation = fmax(pair[seat].glicko.deviation, own.deviation);
            }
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
