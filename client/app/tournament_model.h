/* One tournament's standings and fixtures, gathered from the server's pages into whole lists. */
#pragma once

#include "protocol/tournaments.h"

enum {
    TOURNAMENT_MODEL_FIXTURES_MAX = ENTRANTS_MAX / 2 * KNOCKOUT_GAMES_MAX, /* the largest round */
    TOURNAMENT_MODEL_ALL_ROUNDS_MAX = 64, /* matches; of a larger tournament it holds one round */
    TOURNAMENT_MODEL_RESULTS_MAX = 16,    /* of a drop-in, besides the matches under way */
};

typedef struct {
    tournament_query_t query; /* the page that it needs next; the id is 0 for no tournament */
    int32_t chosen_round;     /* 0 for all, or for the current one if they are too many */
    bool is_whole;            /* every page has come at least once */
    bool looks_far_back;      /* for as many of a drop-in's results as it can hold */
    double rests_until;       /* between two readings of several pages */
    int32_t fixtures_read;

    char error[ERROR_TEXT_SIZE];
    tournament_summary_t summary;
    int32_t row_count, fixture_count;
    tournament_row_t rows[ENTRANTS_MAX];
    tournament_fixture_t fixtures[TOURNAMENT_MODEL_FIXTURES_MAX];
} tournament_model_t;

void tournament_model_open(tournament_model_t *model, int32_t id);

/* Ignores any page but the one that it asked for. */
void tournament_model_take(tournament_model_t *model, const tournament_page_t *page,
                           double seconds);

/* What to follow now, or NULL. */
const tournament_query_t *tournament_model_query(const tournament_model_t *model, double seconds);

static inline bool tournament_model_is_drop_in(const tournament_model_t *model)
{
    return model->summary.terms.format == FORMAT_DROP_IN;
}

/* The fixture in this place of the list on show, which for a drop-in begins with the newest. */
const tournament_fixture_t *tournament_model_listed(const tournament_model_t *model, int32_t place);

void tournament_model_look_far_back(tournament_model_t *model, bool is_wanted);
void tournament_model_step_round(tournament_model_t *model, int32_t step);

/* NULL if nobody has that name. */
const tournament_row_t *tournament_model_row(const tournament_model_t *model, const char *name);

/* One of a player's from a round on: the last decided, or else the one called, or the first. */
const tournament_fixture_t *tournament_model_fixture(const tournament_model_t *model,
                                                     const tournament_row_t *own,
                                                     fixture_state_t state, int32_t round);
const char *fixture_opponent(const tournament_fixture_t *fixture, const tournament_row_t *own);

/* Whether the player has no match left to play. */
bool tournament_model_is_done_with(const tournament_model_t *model, const tournament_row_t *own);
