#include "tournament/drop_in.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "tournament/pairing.h"

#include <assert.h>
#include <stdlib.h>

/* The gap in points that a player accepts at once, and how it grows while they wait. */
enum { NEAR_POINTS = 2 * WIN_POINTS, NEAR_POINTS_PER_SECOND = WIN_POINTS };

/* More than any gap in points, so that a rematch is always the last choice. */
enum { REMATCH_COST = 2 * WIN_POINTS * PAIRINGS_MAX + 1 };

typedef struct {
    int32_t entrant, waited_ms, points;
    int32_t last_opponent; /* or NOBODY */
    int32_t first_seats;   /* matches in the first seat, less those in the second */
    int32_t partner;       /* a place in the pool, or NOBODY */
} seeker_t;

typedef struct {
    int32_t count;
    seeker_t seekers[ENTRANTS_MAX]; /* the longest wait first */
} pool_t;

void drop_in_lay_out(tournament_t *tournament)
{
    tournament->rounds = 1;
    pairing_given(tournament, &tournament->fixture_count);
}

void drop_in_pair(tournament_t *tournament)
{
    int32_t count = 0;
    const pairing_t *given = pairing_given(tournament, &count);
    for (int32_t number = 0; number < count && !tournament->decided; number++) {
        pairing_set(tournament, number, 1, 1, given[number].sides[0], given[number].sides[1]);
    }
}

void drop_in_add_entrant(tournament_t *tournament)
{
    assert(tournament->plan.format == FORMAT_DROP_IN && tournament->plan.entrants < ENTRANTS_MAX);
    int32_t entrant = tournament->plan.entrants++;
    tournament->seeded[entrant] = tournament->seeds[entrant] = entrant;
}

void drop_in_close(tournament_t *tournament)
{
    tournament->plan.is_closed = true;
}

static int longest_wait_first(const void *a, const void *b)
{
    const seeker_t *one = a;
    const seeker_t *other = b;
    if (one->waited_ms != other->waited_ms) {
        return one->waited_ms > other->waited_ms ? -1 : 1;
    }
    return one->points != other->points ? other->points - one->points
                                        : one->entrant - other->entrant;
}

static void fill_pool(pool_t *pool, const tournament_t *tournament, const free_player_t *players,
                      int32_t count)
{
    placing_t placings[ENTRANTS_MAX];
    seeker_t all[ENTRANTS_MAX] = {0};
    tournament_standings(tournament, placings);
    for (int32_t i = 0; i < tournament->plan.entrants; i++) {
        all[placings[i].entrant] = (seeker_t){.entrant = placings[i].entrant,
                                              .points = placings[i].points,
                                              .last_opponent = NOBODY,
                                              .partner = NOBODY};
    }
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        for (int32_t side = 0; side < 2 && !ruling_is_no_show(&fixture->ruling); side++) {
            all[fixture->sides[side]].last_opponent = fixture->sides[1 - side];
            all[fixture->sides[side]].first_seats += side == 0 ? 1 : -1;
        }
    }
    pool->count = count;
    for (int32_t i = 0; i < count; i++) {
        pool->seekers[i] = all[players[i].entrant];
        pool->seekers[i].waited_ms = players[i].waited_ms;
    }
    qsort(pool->seekers, (size_t)count, sizeof(seeker_t), longest_wait_first);
}

static int32_t cost_of(const pool_t *pool, int32_t one, int32_t other)
{
    const seeker_t *a = &pool->seekers[one];
    const seeker_t *b = &pool->seekers[other];
    bool is_rematch = a->last_opponent == b->entrant || b->last_opponent == a->entrant;
    return abs(a->points - b->points) + (is_rematch ? REMATCH_COST : 0);
}

static void join(pool_t *pool, int32_t one, int32_t other)
{
    pool->seekers[one].partner = other;
    pool->seekers[other].partner = one;
}

/* NOBODY if all the others have a partner. */
static int32_t nearest_to(const pool_t *pool, int32_t one)
{
    int32_t best = NOBODY;
    for (int32_t other = 0; other < pool->count; other++) {
        if (other != one && pool->seekers[other].partner == NOBODY &&
            (best == NOBODY || cost_of(pool, one, other) < cost_of(pool, one, best))) {
            best = other;
        }
    }
    return best;
}

/* Two who have just met each take one player of a pair that was made a moment ago. */
static bool swap_partners(pool_t *pool, int32_t one, int32_t other)
{
    int32_t best = NOBODY;
    int32_t least = REMATCH_COST;
    for (int32_t taken = 0; taken < pool->count; taken++) {
        int32_t partner = pool->seekers[taken].partner;
        int32_t cost = partner == NOBODY
                           ? REMATCH_COST
                           : max_i32(cost_of(pool, one, taken), cost_of(pool, other, partner));
        if (cost < least) {
            least = cost;
            best = taken;
        }
    }
    if (best != NOBODY) {
        join(pool, other, pool->seekers[best].partner);
        join(pool, one, best);
    }
    return best != NOBODY;
}

static void choose_partners(pool_t *pool, bool more_may_come)
{
    for (int32_t one = 0; one < pool->count; one++) {
        int32_t other = pool->seekers[one].partner == NOBODY ? nearest_to(pool, one) : NOBODY;
        if (other == NOBODY) {
            continue;
        }
        int32_t cost = cost_of(pool, one, other);
        int32_t waited_ms = pool->seekers[one].waited_ms;
        if (cost >= REMATCH_COST && swap_partners(pool, one, other)) {
            continue;
        }
        if (!more_may_come || waited_ms >= DROP_IN_PATIENCE_MS ||
            cost <= NEAR_POINTS + NEAR_POINTS_PER_SECOND * waited_ms / 1000) {
            join(pool, one, other);
        }
    }
}

static void add_fixture(tournament_t *tournament, const seeker_t *one, const seeker_t *other)
{
    int32_t number = tournament->fixture_count++;
    tournament->fixtures =
        alloc_resize(tournament->fixtures, (size_t)tournament->fixture_count, sizeof(fixture_t));
    tournament->fixtures[number] = (fixture_t){0};
    bool swaps = one->first_seats > other->first_seats;
    pairing_set(tournament, number, 1, 1, (swaps ? other : one)->entrant,
                (swaps ? one : other)->entrant);
}

int32_t drop_in_pair_free(tournament_t *tournament, const free_player_t *players, int32_t count,
                          bool more_may_come)
{
    assert(tournament->plan.format == FORMAT_DROP_IN && !tournament->plan.is_closed);
    if (count < 2) {
        return 0;
    }
    pool_t pool;
    fill_pool(&pool, tournament, players, count);
    choose_partners(&pool, more_may_come);
    int32_t before = tournament->fixture_count;
    for (int32_t one = 0; one < count && tournament->fixture_count < PAIRINGS_MAX; one++) {
        int32_t other = pool.seekers[one].partner;
        if (other > one) {
            add_fixture(tournament, &pool.seekers[one], &pool.seekers[other]);
        }
    }
    return tournament->fixture_count - before;
}
