/* One tournament's standings and fixtures, gathered from the server's pages into whole lists. */
#pragma once

#include "protocol/tournaments.h"

enum {
    SHEET_FIXTURES_MAX = ENTRANTS_MAX / 2 * KNOCKOUT_GAMES_MAX, /* the largest round */
    SHEET_ALL_ROUNDS_MAX = 64, /* matches; of a larger tournament it holds one round */
};

typedef struct {
    tournament_query_t query; /* the page that it needs next; the id is 0 for no tournament */
    int32_t chosen_round;     /* 0 for all, or for the current one if they are too many */
    bool is_whole;            /* every page has come at least once */
    double rests_until;       /* between two readings of several pages */
    int32_t fixtures_read;

    char error[PROBLEM_SIZE];
    tournament_summary_t summary;
    int32_t row_count, fixture_count;
    tournament_row_t rows[ENTRANTS_MAX];
    tournament_fixture_t fixtures[SHEET_FIXTURES_MAX];
} sheet_t;

void sheet_open(sheet_t *sheet, int32_t id);

/* Ignores any page but the one that it asked for. */
void sheet_take(sheet_t *sheet, const tournament_page_t *page, double seconds);

/* What to follow now, or NULL. */
const tournament_query_t *sheet_query(const sheet_t *sheet, double seconds);

void sheet_step_round(sheet_t *sheet, int32_t step);

/* NULL if nobody has that name. */
const tournament_row_t *sheet_row(const sheet_t *sheet, const char *name);

/* One of a player's from a round on: the last decided, or else the one called, or the first. */
const tournament_fixture_t *sheet_fixture(const sheet_t *sheet, const tournament_row_t *own,
                                          fixture_state_t state, int32_t round);
const char *fixture_opponent(const tournament_fixture_t *fixture, const tournament_row_t *own);

/* Whether the player has no match left to play. */
bool sheet_is_done_with(const sheet_t *sheet, const tournament_row_t *own);
