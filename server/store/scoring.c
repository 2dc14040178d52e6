#include "server/store/scoring.h"

#include "base/numbers.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Puts the standard high scores first, then those of a former standard, and then the custom ones.
 */
static const int64_t CLASS_PLACES[] = {[GAME_STANDARD] = 0,
                                       [GAME_FORMER_STANDARD] = (int64_t)1 << 31,
                                       [GAME_CUSTOM] = (int64_t)1 << 32};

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

/* Then each player has a loss, and no rating moves. */
static bool all_forfeited(const result_t *result)
{
    return result->ending == ENDED_BY_FORFEIT && result->winner == NO_SEAT;
}

bool seat_was_assisted(const result_t *result, int32_t seat)
{
    return result->standings[seat].forfeited && result->seats > 1 &&
           mode_is_real_time(result->mode);
}

outcome_t outcome_against(const result_t *result, int32_t seat, int32_t other)
{
    if (all_forfeited(result)) {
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

int32_t rating_rounded(const rating_t *rating)
{
    return (int32_t)lround(rating->glicko.rating);
}

/* Anyone can use a guest's name, so nobody is shown a guest's private matches. */
seat_listing_t seat_listing(player_kind_t kind, bool is_private)
{
    if (!is_private) {
        return LISTED_FOR_ALL;
    }
    return kind == PLAYER_CLAIMED ? LISTED_FOR_OWNER : LISTED_FOR_NOBODY;
}

bool seat_is_high_score(const played_seat_t *seat)
{
    return !seat->was_assisted && !seat->is_private && !seat->is_own_maze;
}

int64_t seat_high_score_place(const played_seat_t *seat)
{
    return CLASS_PLACES[seat->game] - seat->score;
}

ladder_t record_ladder(const player_record_t *record)
{
    return record->has_ladder ? ladder_of(record->is_program) : LADDER_ANY;
}

/* Another of the name's connections may have put it on a ladder since this match began. */
static bool can_be_rated_as(const player_record_t *record, bool is_program)
{
    return record->kind == PLAYER_CLAIMED &&
           (!record->has_ladder || record->is_program == is_program);
}

bool records_can_be_rated(const player_record_t *records, const store_save_t *save)
{
    const result_t *result = &save->result;
    bool is_program = save->is_program[0];
    return save->rated && result->seats == 2 && result->ending != ENDED_TOGETHER &&
           !all_forfeited(result) && save->is_program[1] == is_program &&
           can_be_rated_as(&records[0], is_program) && can_be_rated_as(&records[1], is_program);
}

void record_set_rating(player_record_t *record, rating_t rating, bool has_ladder, bool is_program)
{
    record->rating = rating;
    record->settled_until = glicko_is_provisional(rating.glicko)
                                ? 0
                                : rating.rated_at + glicko_seconds_settled(rating.glicko);
    record->has_ladder = has_ladder;
    /* A rating from before there were two ladders is listed with the people's. */
    record->is_program = is_program && (has_ladder || rating.matches == 0);
}

void record_note_played_as(player_record_t *record, bool is_program)
{
    if (record->rating.matches == 0) {
        record->is_program = is_program;
    }
}

void record_count_outcome(player_record_t *record, outcome_t outcome, int32_t sign)
{
    assert(sign == 1 || (sign == -1 && record->matches > 0));
    record->matches += sign;
    record->wins += sign * (outcome == OUTCOME_WIN);
    record->draws += sign * (outcome == OUTCOME_DRAW);
    record->losses += sign * (outcome == OUTCOME_LOSS);
}

void record_count_seat(player_record_t *record, const played_seat_t *seat)
{
    if (!seat->was_assisted && (seat->game == GAME_STANDARD || seat->scoring == SCORING_FIRST)) {
        record->best_score = max_i32(record->best_score, seat->score);
    }
    record->last_seat = seat->id;
}

scores_player_t record_line(const player_record_t *record, int64_t now)
{
    glicko_t rating = rating_at(&record->rating, now);
    scores_player_t line = {
        .rating = (int32_t)lround(rating.rating),
        .deviation = (int32_t)lround(rating.deviation),
        .provisional = glicko_is_provisional(rating),
        .kind = record->kind,
        .rated_matches = record->rating.matches,
        .matches = record->matches,
        .wins = record->wins,
        .draws = record->draws,
        .losses = record->losses,
        .best_score = record->best_score,
        .is_program = record->is_program,
    };
    memcpy(line.name, record->name, sizeof line.name);
    return line;
}
