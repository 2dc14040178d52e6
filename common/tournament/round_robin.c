/* The circle method: the best seed stands still, and the others move one place each round. */
#include "tournament/pairing.h"

void round_robin_lay_out(tournament_t *tournament)
{
    int32_t tables = pairing_tables(tournament->plan.entrants);
    tournament->rounds = 2 * tables - 1;
    tournament->fixture_count = tournament->rounds * tables;
}

/* The two best seeds meet in the last round. */
static int32_t entrant_at(const tournament_t *tournament, int32_t round, int32_t place)
{
    int32_t circle = tournament->rounds;
    int32_t seed = place == 0 ? 0 : 1 + (place - 1 + circle - round) % circle;
    return seed < tournament->plan.entrants ? tournament->seeded[seed] : NOBODY;
}

void round_robin_pair(tournament_t *tournament)
{
    int32_t tables = pairing_tables(tournament->plan.entrants);
    for (int32_t number = 0; number < tournament->fixture_count && !tournament->decided; number++) {
        int32_t round = number / tables;
        int32_t table = number % tables;
        pairing_set(tournament, number, round + 1, 1, entrant_at(tournament, round, table),
                    entrant_at(tournament, round, 2 * tables - 1 - table));
    }
}
