#include "tournament/standings.h"

#include <stdlib.h>

static int32_t points_of(const ruling_t *ruling, int32_t side)
{
    bool drawn = ruling->winner == NOBODY && ruling->conduct[side] == CONDUCT_PLAYED;
    return ruling->winner == side ? WIN_POINTS : drawn ? DRAW_POINTS : 0;
}

static void count_ruling(placing_t *placing, const ruling_t *ruling, int32_t side)
{
    int32_t points = points_of(ruling, side);
    placing->points += points;
    placing->wins += points == WIN_POINTS;
    placing->draws += points == DRAW_POINTS;
    placing->losses += points == 0;
    placing->forfeits += ruling->conduct[side] == CONDUCT_FORFEITED;
    placing->absences += ruling->conduct[side] == CONDUCT_ABSENT;
    if (ruling->conduct[0] == CONDUCT_PLAYED && ruling->conduct[1] == CONDUCT_PLAYED) {
        placing->scored += ruling->scores[side];
        placing->conceded += ruling->scores[1 - side];
    }
}

static int higher_first(int64_t a, int64_t b)
{
    return (a < b) - (a > b);
}

static int compare_before_head_to_head(const placing_t *a, const placing_t *b)
{
    int order = higher_first(a->reached, b->reached);
    /* In a knockout points say only who had a bye or a draw. */
    order = order || a->reached ? order : higher_first(a->points, b->points);
    return order ? order : higher_first(a->opponents_points, b->opponents_points);
}

static int compare(const void *one, const void *other)
{
    const placing_t *a = one;
    const placing_t *b = other;
    int order = compare_before_head_to_head(a, b);
    order = order ? order : higher_first(a->head_to_head, b->head_to_head);
    order = order ? order : higher_first(b->forfeits + b->absences, a->forfeits + a->absences);
    order = order ? order : higher_first(a->scored - a->conceded, b->scored - b->conceded);
    order = order ? order : higher_first(a->scored, b->scored);
    return order ? order : a->seed - b->seed;
}

typedef enum { PASS_RESULTS, PASS_OPPONENTS, PASS_HEAD_TO_HEAD, PASSES } pass_t;

static void count_fixture(const fixture_t *fixture, pass_t pass, bool is_swiss, placing_t *placings)
{
    if (fixture->state == FIXTURE_BYE && pass == PASS_RESULTS) {
        placings[fixture->sides[0]].byes++;
        placings[fixture->sides[0]].points += is_swiss ? WIN_POINTS : 0;
    }
    for (int32_t side = 0; side < 2 && fixture->state == FIXTURE_DECIDED; side++) {
        placing_t *own = &placings[fixture->sides[side]];
        const placing_t *opponent = &placings[fixture->sides[1 - side]];
        if (pass == PASS_RESULTS) {
            count_ruling(own, &fixture->ruling, side);
        } else if (pass == PASS_OPPONENTS) {
            own->opponents_points += is_swiss ? opponent->points : 0;
        } else if (!own->reached && compare_before_head_to_head(own, opponent) == 0) {
            own->head_to_head += points_of(&fixture->ruling, side);
        }
    }
}

void tournament_standings(const tournament_t *tournament, placing_t placings[ENTRANTS_MAX])
{
    const tournament_plan_t *plan = &tournament->plan;
    for (int32_t entrant = 0; entrant < plan->entrants; entrant++) {
        placings[entrant] = (placing_t){
            .entrant = entrant,
            .seed = tournament->seeds[entrant],
            .reached = tournament->reached[entrant],
        };
    }
    for (pass_t pass = 0; pass < PASSES; pass++) {
        for (int32_t number = 0; number < tournament->fixture_count; number++) {
            count_fixture(&tournament->fixtures[number], pass, plan->format == FORMAT_SWISS,
                          placings);
        }
    }
    qsort(placings, (size_t)plan->entrants, sizeof *placings, compare);
}

int32_t tournament_winner(const tournament_t *tournament)
{
    if (!tournament_is_over(tournament)) {
        return NOBODY;
    }
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    bool vacant =
        tournament->plan.format == FORMAT_KNOCKOUT && placings[0].reached <= tournament->rounds;
    return vacant ? NOBODY : placings[0].entrant;
}
