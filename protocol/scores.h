/* Questions to the score store, and its answers. The values are part of the protocol. */
#pragma once

#include "match/result.h"
#include "match/standard.h"

/* What lists show in place of these players' names. Nobody can play under them. */
#define ERASED_NAME "(erased)"
#define BANNED_NAME "(banned)"

enum { SCORES_ROWS_MAX = 20, SCORES_CURSOR_SIZE = 64 };

/* Finding a rank means counting those above, so a summary's rank is 0 further down than this. */
enum { SCORES_OWN_RANK_MAX = 1000 };

/* Each kind, with the fields of the query that it reads and the parts of a row that it fills. */
typedef enum {
    /* Everyone who has finished a match, best first: those of `ladder`, or else the people and
     * then the programs, each ranked from 1. Rows: `player`. With a `name`, the page's summary is
     * that player's line, if they have one. */
    SCORES_LEADERBOARD,
    /* Each player's best in `mode` on `maze` (empty for the default), with custom matches after
     * all standard ones. Rows: `match`, and the rank, name and kind in `player`. */
    SCORES_HIGH,
    /* The matches of `name`, newest first, and their summary. Rows: `match`. */
    SCORES_HISTORY,
    /* The record of `name` against `other`, or against each opponent, most played first, and the
     * summary. Rows: `player` is the opponent, with the matches, wins, draws and losses that
     * `name` had against them. */
    SCORES_HEAD_TO_HEAD,
    /* The first attempts at the challenge of `day`, best first, and the page's `daily`. Rows: as in
     * the high scores, but a match has no id while its replay is kept back. */
    SCORES_DAILY,
    SCORES_KINDS,
} scores_kind_t;

/* People and programs are ranked apart. A name stays on the ladder of its first rated match. */
typedef enum { LADDER_ANY, LADDER_PEOPLE, LADDER_PROGRAMS, LADDERS } ladder_t;

static inline ladder_t ladder_of(bool is_program)
{
    return is_program ? LADDER_PROGRAMS : LADDER_PEOPLE;
}

typedef struct {
    int32_t kind;
    int32_t mode;
    char name[NAME_SIZE];
    char other[NAME_SIZE];
    char maze[MAZE_NAME_SIZE];
    char cursor[SCORES_CURSOR_SIZE]; /* empty for the first page, or an earlier page's `next` */
    int32_t ladder;
    int32_t day; /* 0 for today */
} scores_query_t;

typedef enum { PLAYER_GUEST, PLAYER_CLAIMED, PLAYER_BOT, PLAYER_KINDS } player_kind_t;

typedef struct {
    int32_t rank; /* from 1, in the leaderboard and the high scores; 0 elsewhere */
    char name[NAME_SIZE];
    int32_t kind;
    int32_t rated_matches; /* with none, the rating is only where everyone starts */
    int32_t rating;
    int32_t deviation;
    int32_t provisional;
    int32_t matches; /* arcade and coop count here, but as no win, draw or loss */
    int32_t wins;
    int32_t draws;
    int32_t losses;
    int32_t best_score; /* in a standard game */
    int32_t is_program;
} scores_player_t;

typedef enum { OUTCOME_PLAYED, OUTCOME_WIN, OUTCOME_DRAW, OUTCOME_LOSS, OUTCOMES } outcome_t;

typedef struct {
    char name[NAME_SIZE];
    int32_t score;
} scores_opponent_t;

/* A match as one of its players had it. */
typedef struct {
    char id[MATCH_ID_SIZE];
    int64_t ended_at; /* seconds since 1970, UTC */
    int32_t mode;
    char maze[MAZE_NAME_SIZE];
    int32_t custom; /* not played by the mode's standard settings */
    int32_t score;
    int32_t outcome;
    int32_t rated;
    int32_t rating; /* after the match, if it was rated */
    int32_t rating_change;
    int32_t opponent_count; /* partners, in coop */
    scores_opponent_t opponents[SEATS_MAX - 1];
    int32_t older_rules; /* it was standard, under rules that have since been replaced */
} scores_match_t;

typedef struct {
    scores_player_t player;
    scores_match_t match;
} scores_row_t;

/* A day's challenge, and how the query's `name` stands in it. */
typedef struct {
    int32_t day, today;
    int32_t earlier_day, later_day; /* the nearest that has a table or is today; or 0 */
    int32_t seconds_left;           /* of today */
    int32_t entrants;
    int32_t shows_replays; /* the day is over, or the asker has played */

    int32_t has_played;
    int32_t score, rank; /* the rank is 0 unless the attempt is in the table */
    int32_t streak;      /* up to today */
    int32_t best;        /* first attempt, of any day */
} daily_summary_t;

typedef struct {
    scores_query_t query;
    char error[ERROR_TEXT_SIZE];   /* empty when all is well */
    char next[SCORES_CURSOR_SIZE]; /* empty on the last page */
    scores_player_t summary;
    int32_t row_count;
    scores_row_t rows[SCORES_ROWS_MAX];
    daily_summary_t daily;
} scores_page_t;
