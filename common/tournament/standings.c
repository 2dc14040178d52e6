#include "tournament/standings.h"

#include "base/numbers.h"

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
    placing->played += ruling->conduct[side] == CONDUCT_PLAYED && !ruling_is_no_show(ruling);
    if (ruling->conduct[0] == CONDUCT_PLAYED && ruling->conduct[1] == CONDUCT_PLAYED) {
        placing->scored += ruling->scores[side];
        placing->conceded += ruling->scores[1 - side];
    }
}

static void count_drop_in_ruling(placing_t *placing, const ruling_t *ruling, int32_t side)
{
    if (ruling_is_no_show(ruling)) {
        placing->absences += ruling->conduct[side] == CONDUCT_ABSENT;
        return;
    }
    count_ruling(placing, ruling, side);
    placing->points += placing->streak >= STREAK_WINS ? points_of(ruling, side) : 0;
    placing->streak = ruling->winner == side ? placing->streak + 1 : 0;
    placing->best_streak = max_i32(placing->best_streak, placing->streak);
}

static int higher_first(int64_t a, int64_t b)
{
    return (a < b) - (a > b);
}

static int compare_before_head_to_head(const placing_t *a, const placing_t *b)
{
    int order = higher_first(a->reached, b->reached);
    /* A knockout is not ranked by points, since they show only who had a bye or a draw. */
    order = order || a->reached ? order : higher_first(a->points, b->points);
    order = order || a->reached ? order : higher_first(a->is_contender, b->is_contender);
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

static void count_results(const tournament_t *tournament, placing_t *placings)
{
    const tournament_plan_t *plan = &tournament->plan;
    for (int32_t entrant = 0; entrant < plan->entrants; entrant++) {
        placings[entrant] = (placing_t){
            .entrant = entrant,
            .seed = tournament->seeds[entrant],
            .reached = tournament->reached[entrant],
            .is_contender = true,
        };
    }
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state == FIXTURE_BYE) {
            placings[fixture->sides[0]].byes++;
            placings[fixture->sides[0]].points += plan->format == FORMAT_SWISS ? WIN_POINTS : 0;
        }
        for (int32_t side = 0; side < 2 && fixture->state == FIXTURE_DECIDED; side++) {
            (plan->format == FORMAT_DROP_IN ? count_drop_in_ruling : count_ruling)(
                &placings[fixture->sides[side]], &fixture->ruling, side);
        }
    }
}

static void count_paired_opponents(const tournament_t *tournament, placing_t *placings)
{
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        for (int32_t side = 0; side < 2 && fixture->state == FIXTURE_DECIDED; side++) {
            placings[fixture->sides[side]].opponents_points +=
                placings[fixture->sides[1 - side]].points;
        }
    }
}

/* What each entrant is worth to their opponents. A round that they skipped counts as a draw if they
 * never came back after it, so that those who met them lose nothing by the withdrawal. */
static void adjust_points(const tournament_t *tournament, const placing_t *placings,
                          int32_t adjusted[ENTRANTS_MAX])
{
    int32_t last_present[ENTRANTS_MAX] = {0};
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        for (int32_t side = 0; side < 2 && fixture->state != FIXTURE_UNPAIRED; side++) {
            if (fixture->sides[side] != NOBODY && fixture->ruling.conduct[side] != CONDUCT_ABSENT) {
                last_present[fixture->sides[side]] = fixture->round;
            }
        }
    }
    for (int32_t entrant = 0; entrant < tournament->plan.entrants; entrant++) {
        adjusted[entrant] = placings[entrant].points;
        for (int32_t round = tournament->paired_rounds; round > last_present[entrant]; round--) {
            bool skipped = rounds_include(tournament->plan.skipped_rounds[entrant], round);
            adjusted[entrant] += skipped ? DRAW_POINTS : 0;
        }
    }
}

/* The Buchholz score, with unplayed rounds as in article 16 of FIDE's tie-break rules (C.07, March
 * 2026). An unplayed round counts as an opponent with the entrant's own points. After a no-show
 * that is at most the real opponent's worth, and else at most a draw in every round. */
static void count_buchholz(const tournament_t *tournament, placing_t *placings)
{
    int32_t adjusted[ENTRANTS_MAX] = {0};
    adjust_points(tournament, placings, adjusted);
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        for (int32_t side = 0; side < 2 && fixture->state == FIXTURE_DECIDED; side++) {
            placing_t *own = &placings[fixture->sides[side]];
            int32_t worth = adjusted[fixture->sides[1 - side]];
            own->opponents_points +=
                ruling_is_no_show(&fixture->ruling) ? min_i32(own->points, worth) : worth;
        }
    }
    for (int32_t entrant = 0; entrant < tournament->plan.entrants; entrant++) {
        placing_t *own = &placings[entrant];
        int32_t unpaired = own->byes;
        for (int32_t round = 1; round <= tournament->paired_rounds; round++) {
            unpaired += rounds_include(tournament->plan.skipped_rounds[entrant], round);
        }
        own->opponents_points +=
            unpaired * min_i32(own->points, DRAW_POINTS * tournament->paired_rounds);
    }
}

static void count_head_to_head(const tournament_t *tournament, bool with_no_shows,
                               placing_t *placings)
{
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        bool counts = fixture->state == FIXTURE_DECIDED &&
                      (with_no_shows || !ruling_is_no_show(&fixture->ruling));
        for (int32_t side = 0; side < 2 && counts; side++) {
            placing_t *own = &placings[fixture->sides[side]];
            const placing_t *opponent = &placings[fixture->sides[1 - side]];
            if (!own->reached && compare_before_head_to_head(own, opponent) == 0) {
                own->head_to_head += points_of(&fixture->ruling, side);
            }
        }
    }
}

void tournament_pairing_order(const tournament_t *tournament, placing_t placings[ENTRANTS_MAX])
{
    count_results(tournament, placings);
    if (tournament->plan.format == FORMAT_SWISS) {
        count_paired_opponents(tournament, placings);
    }
    count_head_to_head(tournament, true, placings);
    qsort(placings, (size_t)tournament->plan.entrants, sizeof *placings, compare);
}

void tournament_standings(const tournament_t *tournament, placing_t placings[ENTRANTS_MAX])
{
    const tournament_plan_t *plan = &tournament->plan;
    if (plan->version == 1) {
        tournament_pairing_order(tournament, placings);
        return;
    }
    count_results(tournament, placings);
    for (int32_t entrant = 0; entrant < plan->entrants && tournament_is_over(tournament);
         entrant++) {
        placings[entrant].is_contender = placings[entrant].played > 0;
    }
    if (plan->format == FORMAT_SWISS) {
        count_buchholz(tournament, placings);
    }
    count_head_to_head(tournament, plan->format != FORMAT_SWISS && plan->format != FORMAT_DROP_IN,
                       placings);
    qsort(placings, (size_t)plan->entrants, sizeof *placings, compare);
}

int32_t tournament_winner(const tournament_t *tournament)
{
    if (!tournament_is_over(tournament) || tournament->plan.entrants == 0) {
        return NOBODY;
    }
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    bool vacant =
        tournament->plan.format == FORMAT_KNOCKOUT && placings[0].reached <= tournament->rounds;
    return vacant || !placings[0].is_contender ? NOBODY : placings[0].entrant;
}
