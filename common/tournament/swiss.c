/* Each round pairs those with equal points, the upper half against the lower, and never a pair that
 * has met. The bye is chosen first, from the bottom, and then the opponents, from the top. Each
 * choice is the best one that still lets everyone else be paired. */
#include "tournament/swiss.h"

#include "base/alloc.h"
#include "tournament/pairing.h"
#include "tournament/standings.h"

#include <assert.h>
#include <stdlib.h>

void swiss_lay_out(tournament_t *tournament)
{
    const tournament_plan_t *plan = &tournament->plan;
    tournament->rounds = plan->swiss_rounds ? plan->swiss_rounds : pairing_halvings(plan->entrants);
    tournament->fixture_count = tournament->rounds * pairing_tables(plan->entrants);
}

static int32_t add_player(swiss_field_t *field, int32_t entrant, int32_t points)
{
    int32_t rank = field->pairs.count++;
    field->pairs.partners[rank] = NOBODY;
    field->entrants[rank] = entrant;
    field->points[rank] = points;
    return rank;
}

static swiss_field_t *field_create(const tournament_t *tournament, int32_t round)
{
    swiss_field_t *field = alloc_zeroed(1, sizeof *field);
    placing_t placings[ENTRANTS_MAX];
    tournament_pairing_order(tournament, placings);
    int32_t ranks[ENTRANTS_MAX] = {0};
    for (int32_t i = 0; i < tournament->plan.entrants; i++) {
        int32_t entrant = placings[i].entrant;
        bool skips = rounds_include(tournament->plan.skipped_rounds[entrant], round);
        ranks[entrant] = skips ? NOBODY : add_player(field, entrant, placings[i].points);
    }
    int32_t bye = field->pairs.count % 2 ? add_player(field, NOBODY, 0) : NOBODY;
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        int32_t one = fixture->state == FIXTURE_UNPAIRED ? NOBODY : ranks[fixture->sides[0]];
        int32_t other = fixture->state == FIXTURE_BYE ? bye : ranks[fixture->sides[1]];
        if (one != NOBODY && other != NOBODY) {
            field->pairs.met[one][other] = field->pairs.met[other][one] = true;
        }
    }
    return field;
}

static void give_bye(matching_t *pairs)
{
    int32_t bye = pairs->count - 1;
    for (int32_t rank = bye - 1; !matching_fix_pair(pairs, rank, bye); rank--) {
        assert(rank > 0); /* the bye's present partner is always possible */
    }
}

/* The one who is nearest in points, and then nearest to the top of the lower half. */
static void choose_opponent(swiss_field_t *field, int32_t player)
{
    int32_t waiting[ENTRANTS_MAX];
    int32_t count = 0;
    int32_t level = 1;
    for (int32_t rank = player + 1; rank < field->pairs.count; rank++) {
        if (!field->pairs.is_fixed[rank]) {
            waiting[count++] = rank;
            level += field->points[rank] == field->points[player];
        }
    }
    bool was_tried[ENTRANTS_MAX] = {0};
    while (!field->pairs.is_fixed[player]) {
        int32_t best = NOBODY;
        int32_t best_cost = INT32_MAX;
        for (int32_t i = 0; i < count; i++) {
            int32_t gap = field->points[player] - field->points[waiting[i]];
            int32_t cost = gap * ENTRANTS_MAX + abs(i + 1 - level / 2);
            if (!was_tried[i] && cost < best_cost) {
                best = i;
                best_cost = cost;
            }
        }
        assert(best != NOBODY); /* the player's present partner is always possible */
        was_tried[best] = true;
        matching_fix_pair(&field->pairs, player, waiting[best]);
    }
}

/* False if so many have withdrawn that the rest cannot be paired. */
static bool pair_field(swiss_field_t *field)
{
    int32_t count = field->pairs.count;
    bool has_bye = count > 0 && field->entrants[count - 1] == NOBODY;
    if (count - has_bye < 2 || !matching_complete(&field->pairs)) {
        return false;
    }
    if (has_bye) {
        give_bye(&field->pairs);
    }
    for (int32_t rank = 0; rank < count; rank++) {
        if (!field->pairs.is_fixed[rank]) {
            choose_opponent(field, rank);
        }
    }
    return true;
}

/* False if no pairings were given for this round. */
static bool pair_as_given(tournament_t *tournament, int32_t round)
{
    int32_t count = 0;
    const pairing_t *given = pairing_given(tournament, &count);
    int32_t number = (round - 1) * pairing_tables(tournament->plan.entrants);
    for (int32_t i = 0; i < count; i++) {
        const uint8_t *sides = given[i].sides;
        if (given[i].round == round) {
            pairing_set(tournament, number++, round, 1, sides[0],
                        sides[1] == sides[0] ? NOBODY : sides[1]);
            tournament->paired_rounds = round;
        }
    }
    return tournament->paired_rounds == round;
}

void swiss_pair(tournament_t *tournament)
{
    if (tournament->open > 0 || tournament->paired_rounds == tournament->rounds) {
        return;
    }
    int32_t round = tournament->paired_rounds + 1;
    if (pair_as_given(tournament, round)) {
        return;
    }
    swiss_field_t *field = field_create(tournament, round);
    if (tournament->plan.version == 1) {
        swiss_pair_version_1(field);
    } else if (!pair_field(field)) {
        free(field);
        return;
    }
    int32_t number = tournament->paired_rounds++ * pairing_tables(tournament->plan.entrants);
    for (int32_t rank = 0; rank < field->pairs.count; rank++) {
        int32_t partner = field->pairs.partners[rank];
        if (partner > rank) {
            pairing_set(tournament, number++, round, 1, field->entrants[rank],
                        field->entrants[partner]);
        }
    }
    free(field);
}

int32_t swiss_expected_matches(const tournament_t *tournament)
{
    int32_t matches = tournament->decided + tournament->open;
    int32_t last = tournament_is_over(tournament) ? 0 : tournament->rounds;
    for (int32_t round = tournament->paired_rounds + 1; round <= last; round++) {
        int32_t players = 0;
        for (int32_t entrant = 0; entrant < tournament->plan.entrants; entrant++) {
            players += !rounds_include(tournament->plan.skipped_rounds[entrant], round);
        }
        matches += players / 2;
    }
    return matches;
}
