/* Each round pairs those with equal points, the upper half against the lower, and never a pair that
 * has met. With an odd number the bye is one more player, whom nobody meets twice either.
 *
 * There are at most half as many rounds as players, so each has yet to meet half of the field. Two
 * who are left over therefore always find a pair that they can split between them, by counting, and
 * nothing has to be searched. */
#include "base/alloc.h"
#include "tournament/pairing.h"
#include "tournament/standings.h"

#include <assert.h>
#include <stdlib.h>

/* Players are known here by rank, and the bye comes last. */
typedef struct {
    int32_t count;
    int32_t entrants[ENTRANTS_MAX];
    int32_t points[ENTRANTS_MAX];
    int32_t partners[ENTRANTS_MAX];
    bool met[ENTRANTS_MAX][ENTRANTS_MAX];
} field_t;

void swiss_lay_out(tournament_t *tournament)
{
    const tournament_plan_t *plan = &tournament->plan;
    tournament->rounds = plan->swiss_rounds ? plan->swiss_rounds : pairing_halvings(plan->entrants);
    tournament->fixture_count = tournament->rounds * pairing_tables(plan->entrants);
}

static field_t *field_create(const tournament_t *tournament, int32_t paired_fixtures)
{
    field_t *field = alloc_zeroed(1, sizeof *field);
    int32_t entrants = tournament->plan.entrants;
    field->count = 2 * pairing_tables(entrants);
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    int32_t ranks[ENTRANTS_MAX] = {0};
    for (int32_t rank = 0; rank < field->count; rank++) {
        field->partners[rank] = field->entrants[rank] = NOBODY;
        if (rank < entrants) {
            field->entrants[rank] = placings[rank].entrant;
            field->points[rank] = placings[rank].points;
            ranks[placings[rank].entrant] = rank;
        }
    }
    for (int32_t number = 0; number < paired_fixtures; number++) {
        const int32_t *sides = tournament->fixtures[number].sides;
        int32_t one = ranks[sides[0]];
        int32_t other = sides[1] == NOBODY ? entrants : ranks[sides[1]];
        field->met[one][other] = field->met[other][one] = true;
    }
    return field;
}

static void join(field_t *field, int32_t one, int32_t other)
{
    field->partners[one] = other;
    field->partners[other] = one;
}

static void give_bye(field_t *field)
{
    int32_t bye = field->count - 1;
    for (int32_t rank = bye - 1; rank >= 0 && field->partners[bye] == NOBODY; rank--) {
        if (!field->met[rank][bye]) {
            join(field, rank, bye);
        }
    }
}

/* The one who is nearest in points, and then nearest to the top of the lower half. */
static void find_partner(field_t *field, int32_t player)
{
    int32_t waiting[ENTRANTS_MAX];
    int32_t count = 0;
    int32_t level = 1;
    for (int32_t rank = player + 1; rank < field->count; rank++) {
        if (field->partners[rank] == NOBODY) {
            waiting[count++] = rank;
            level += field->points[rank] == field->points[player];
        }
    }
    int32_t best = NOBODY;
    int32_t best_cost = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        int32_t gap = field->points[player] - field->points[waiting[i]];
        int32_t cost = gap * ENTRANTS_MAX + abs(i + 1 - level / 2);
        if (!field->met[player][waiting[i]] && cost < best_cost) {
            best = waiting[i];
            best_cost = cost;
        }
    }
    if (best != NOBODY) {
        join(field, player, best);
    }
}

static void split_a_pair(field_t *field, int32_t one, int32_t other)
{
    int32_t best = NOBODY;
    int32_t best_cost = INT32_MAX;
    for (int32_t rank = 0; rank < field->count; rank++) {
        int32_t partner = field->partners[rank];
        int32_t cost = abs(rank - one) + abs(partner - other);
        if (partner != NOBODY && !field->met[one][rank] && !field->met[other][partner] &&
            cost < best_cost) {
            best = rank;
            best_cost = cost;
        }
    }
    assert(best != NOBODY);
    join(field, other, field->partners[best]);
    join(field, one, best);
}

static void pair_field(field_t *field)
{
    if (field->entrants[field->count - 1] == NOBODY) {
        give_bye(field);
    }
    for (int32_t rank = 0; rank < field->count; rank++) {
        if (field->partners[rank] == NOBODY) {
            find_partner(field, rank);
        }
    }
    int32_t left_over = NOBODY;
    for (int32_t rank = 0; rank < field->count; rank++) {
        if (field->partners[rank] == NOBODY && left_over == NOBODY) {
            left_over = rank;
        } else if (field->partners[rank] == NOBODY) {
            split_a_pair(field, left_over, rank);
            left_over = NOBODY;
        }
    }
}

void swiss_pair(tournament_t *tournament)
{
    int32_t played_rounds = tournament->decided / (tournament->plan.entrants / 2);
    if (tournament->open > 0 || played_rounds == tournament->rounds) {
        return;
    }
    int32_t number = played_rounds * pairing_tables(tournament->plan.entrants);
    field_t *field = field_create(tournament, number);
    pair_field(field);
    for (int32_t rank = 0; rank < field->count; rank++) {
        int32_t partner = field->partners[rank];
        if (partner > rank) {
            pairing_set(tournament, number++, played_rounds + 1, 1, field->entrants[rank],
                        field->entrants[partner]);
        }
    }
    free(field);
}
