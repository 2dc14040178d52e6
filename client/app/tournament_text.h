/* How a tournament, its fixtures and one's own place in it are described. */
#pragma once

#include "client/app/tournament_model.h"
#include "client/render/match/match_text.h"

extern const char *const FORMAT_TITLES[FORMATS];

phrase_t describe_tournament_title(int32_t id, const char *title);

/* The format, and how far it has come. */
phrase_t describe_tournament_state(const tournament_summary_t *summary);
phrase_t describe_tournament_terms(const tournament_terms_t *terms);
phrase_t describe_standing_name(const tournament_row_t *row);

/* A score, or else what became of it. */
phrase_t describe_fixture(const tournament_fixture_t *fixture);

/* The side that has won, or NOBODY. */
int32_t describe_fixture_winner(const tournament_fixture_t *fixture);

/* Where the reader stands, and what comes next. `own` is NULL for one who has not entered. */
phrase_t describe_prospect(const tournament_model_t *model, const tournament_row_t *own);

/* Minutes and seconds, rounded up. */
phrase_t describe_time_left(int32_t ms);
