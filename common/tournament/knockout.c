/* A bracket in which the best seeds get the byes, and meet as late as they can. Each tie has
 * KNOCKOUT_GAMES_MAX fixtures, so that playing a draw again renumbers nothing. */
#include "tournament/pairing.h"

enum { UNDECIDED = -2 };

void knockout_lay_out(tournament_t *tournament)
{
    tournament->rounds = pairing_halvings(tournament->plan.entrants);
    tournament->fixture_count = ((1 << tournament->rounds) - 1) * KNOCKOUT_GAMES_MAX;
}

/* For eight lines: seeds 0 7 3 4 1 6 2 5. */
static int32_t entrant_on_line(const tournament_t *tournament, int32_t line)
{
    int32_t seed = 0;
    for (int32_t depth = 1; depth <= tournament->rounds; depth++) {
        if (line >> (tournament->rounds - depth) & 1) {
            seed = (1 << depth) - 1 - seed;
        }
    }
    return seed < tournament->plan.entrants ? tournament->seeded[seed] : NOBODY;
}

/* Returns who goes on: an entrant, NOBODY or UNDECIDED. */
static int32_t run_tie(tournament_t *tournament, int32_t tie, int32_t round, int32_t one,
                       int32_t other)
{
    if (one == UNDECIDED || other == UNDECIDED) {
        return UNDECIDED;
    }
    for (int32_t game = 0; game < KNOCKOUT_GAMES_MAX; game++) {
        int32_t number = tie * KNOCKOUT_GAMES_MAX + game;
        pairing_set(tournament, number, round, game + 1, one, other);
        const fixture_t *fixture = &tournament->fixtures[number];
        if (one == NOBODY || other == NOBODY) {
            return one == NOBODY ? other : one;
        }
        if (fixture->state == FIXTURE_OPEN) {
            return UNDECIDED;
        }
        if (fixture->ruling.winner != NOBODY) {
            return fixture->sides[fixture->ruling.winner];
        }
        if (fixture->ruling.conduct[0] != CONDUCT_PLAYED) {
            return NOBODY;
        }
    }
    return tournament->seeds[one] < tournament->seeds[other] ? one : other;
}

void knockout_pair(tournament_t *tournament)
{
    int32_t lines[ENTRANTS_MAX] = {0};
    int32_t count = 1 << tournament->rounds;
    for (int32_t line = 0; line < count; line++) {
        lines[line] = entrant_on_line(tournament, line);
    }
    int32_t tie = 0;
    for (int32_t round = 1; count > 0; round++, count /= 2) {
        for (int32_t line = 0; line < count; line++) {
            if (lines[line] >= 0) {
                tournament->reached[lines[line]] = round;
            }
        }
        for (int32_t line = 0; line + 1 < count; line += 2) {
            lines[line / 2] = run_tie(tournament, tie++, round, lines[line], lines[line + 1]);
        }
    }
}
