/* How a rated match moves two ratings. These rules know no SQL.
 *
 * A name costs nothing, so beating a new one proves nothing. A name is *established* once it has
 * played a few rated matches and not lost them all. From then on, only matches against other
 * established names move its rating. A forfeit takes only seconds, so it moves a rating but does
 * not make it any more certain: only matches that are played out settle one. */
#pragma once

#include "protocol/scores.h"
#include "server/store/glicko.h"

enum { ESTABLISHED_MATCHES = 3 };

/* Each match is stored with the edition of the rules that counted it, and a recount follows that.
 * In the first, every rated match moved both ratings, and any match could set a best score. */
typedef enum { SCORING_FIRST = 1, SCORING_STANDARD_ONLY } scoring_t;

typedef struct {
    glicko_t glicko;  /* as of `rated_at` */
    int64_t rated_at; /* seconds since 1970 */
    int32_t matches;
    int32_t unbeaten; /* those of the matches that were won or drawn */
} rating_t;

#define RATING_START ((rating_t){.glicko = GLICKO_START})

glicko_t rating_at(const rating_t *rating, int64_t now);

/* Whether a match against this opponent leaves the rating as it is. */
bool rating_is_held(const rating_t *rating, const rating_t *opponent);

typedef struct {
    outcome_t outcome; /* for the first of the pair */
    ending_t ending;
    int64_t ended_at;
    scoring_t scoring;
} rated_match_t;

void rating_count_match(rating_t pair[2], rated_match_t match);

/* When idling will make it provisional again, or 0 if it is provisional already. */
int64_t rating_settled_until(const rating_t *rating);

int32_t rating_rounded(const rating_t *rating);
