/* The rules of keeping score: who beat whom, which matches are rated, how ratings move, which
 * ladder a name is on, and what counts as a best score. There is no SQL here. The rest of the store
 * reads rows, applies these functions and writes the rows back. So saving a match and taking one
 * back follow the same rules.
 *
 * One rule is elsewhere. The order of the leaderboard is a generated column in schema.c, and is
 * part of the file's format. */
#pragma once

#include "server/core/store.h"
#include "server/store/glicko.h"

/* Outcomes */

/* Whether a bot may have played on in the seat after its player left. */
bool seat_was_assisted(const result_t *result, int32_t seat);

outcome_t outcome_against(const result_t *result, int32_t seat, int32_t other);

/* In the match as a whole, where only those who share the lead draw. */
outcome_t outcome_of(const result_t *result, int32_t seat);

/* Ratings
 *
 * Anyone can make a new name, so beating a new name proves nothing. A name is *established* once it
 * has played a few rated matches and not lost them all. From then on, only matches against other
 * established names move its rating. A forfeit takes only seconds, so it moves a rating but does
 * not make it more certain. */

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

int32_t rating_rounded(const rating_t *rating);

/* Seats */

/* Whose history shows a seat. The values are stored. */
typedef enum { LISTED_FOR_ALL, LISTED_FOR_OWNER, LISTED_FOR_NOBODY } seat_listing_t;

seat_listing_t seat_listing(player_kind_t kind, bool is_private);

/* Whether a match was custom. A player keeps a high score in each class.
 * The values are stored. */
typedef enum {
    GAME_STANDARD,
    GAME_CUSTOM,
    GAME_FORMER_STANDARD, /* under rules that have since changed or been replaced */
} game_class_t;

/* One player's part in a finished match. */
typedef struct {
    int64_t id; /* a later seat has a higher one */
    int32_t mode;
    const char *maze;
    int32_t score;
    scoring_t scoring;
    game_class_t game;
    bool was_assisted, is_private, is_own_maze;
} played_seat_t;

/* Whether its score may be in the list of high scores for its mode and maze. */
bool seat_is_high_score(const played_seat_t *seat);

/* That list is sorted by this, lowest first. The values are stored. */
int64_t seat_high_score_place(const played_seat_t *seat);

/* Players */

typedef struct {
    char name[NAME_SIZE];
    player_kind_t kind;
    rating_t rating;
    int64_t settled_until; /* when idling makes the rating provisional; 0 if it is provisional */
    bool is_program;
    bool has_ladder; /* a rated match has fixed `is_program` */
    int32_t matches, wins, draws, losses;
    int32_t best_score;
    int64_t last_seat;
} player_record_t;

/* LADDER_ANY until the name's first rated match. */
ladder_t record_ladder(const player_record_t *record);

/* `records` are those of the match's seats, and the first two must be different players. */
bool records_can_be_rated(const player_record_t *records, const store_save_t *save);

void record_set_rating(player_record_t *record, rating_t rating, bool has_ladder, bool is_program);

/* A name without a rating is listed as whatever it last played as. */
void record_note_played_as(player_record_t *record, bool is_program);

/* Adds a match to the totals, or with a sign of -1 takes it out. */
void record_count_outcome(player_record_t *record, outcome_t outcome, int32_t sign);

/* Updates the best score and the last seat. */
void record_count_seat(player_record_t *record, const played_seat_t *seat);

/* What the lists show at `now`, in seconds since 1970. It has no rank. */
scores_player_t record_line(const player_record_t *record, int64_t now);
