/* What each format does. `lay_out` sets the rounds and the count of fixtures, and `pair` fills in
 * every fixture whose sides have become known. */
#pragma once

#include "tournament/tournament.h"

void round_robin_lay_out(tournament_t *tournament);
void round_robin_pair(tournament_t *tournament);
void knockout_lay_out(tournament_t *tournament);
void knockout_pair(tournament_t *tournament);
void swiss_lay_out(tournament_t *tournament);
void swiss_pair(tournament_t *tournament);
int32_t swiss_expected_matches(const tournament_t *tournament);
void drop_in_lay_out(tournament_t *tournament);
void drop_in_pair(tournament_t *tournament);

static inline const pairing_t *pairing_given(const tournament_t *tournament, int32_t *count)
{
    *count = (int32_t)(tournament->given_pairings.size / sizeof(pairing_t));
    return (const pairing_t *)tournament->given_pairings.data;
}

/* With one side NOBODY it is a bye. Nothing changes if both are, or if it is paired already. */
void pairing_set(tournament_t *tournament, int32_t fixture, int32_t round, int32_t game,
                 int32_t one, int32_t other);

/* In a round where everyone has a match or a bye. */
static inline int32_t pairing_tables(int32_t entrants)
{
    return (entrants + 1) / 2;
}

static inline int32_t pairing_halvings(int32_t entrants)
{
    int32_t halvings = 1;
    while (1 << halvings < entrants) {
        halvings++;
    }
    return halvings;
}
