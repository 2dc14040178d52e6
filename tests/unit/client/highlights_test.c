#include "client/core/highlights.h"

#include "match/settings.h"

#include <criterion/criterion.h>

static highlights_t highlights;
static close_calls_t calls;
static int32_t mode = MODE_BATTLE;

/* Seat 0 moves in a duel, far from the one ghost. */
static view_t view = {
    .turn = 1,
    .round = 1,
    .phase = PHASE_PLAY,
    .heroes = 1,
    .ghosts = 1,
    .lures = {.allowance = 2},
    .actors = {[0] = {.look = LOOK_NORMAL}, [FIRST_GHOST] = {.at = {100, 0}, .look = LOOK_NORMAL}}};

static void happen(int32_t kind, int32_t actor, int32_t points)
{
    view.frame++;
    highlights_add(&highlights, mode, &view, &(events_t){1, {{kind, actor, points}}});
}

static bool best_is(int32_t seat, moment_kind_t kind, int32_t count, int32_t round)
{
    moment_t best = highlights.best[seat];
    return best.kind == kind && best.count == count && best.round == round;
}

Test(highlights, without_a_feat_it_is_the_best_turn)
{
    for (int32_t turn = 1; turn <= 3; turn++) {
        view.turn = view.round = turn;
        happen(EVENT_DOT, 0, 10);
        view.scores[0] += turn == 2 ? 900 : 400;
        happen(EVENT_DOT, 0, 10);
    }
    cr_expect(best_is(0, MOMENT_TURN, 900, 2));
    cr_expect_eq(highlights.best[1].kind, MOMENT_NONE);
}

Test(highlights, the_longest_chain_stays_and_a_lures_catch_is_the_waiting_players)
{
    for (int32_t points = 200; points <= 800; points *= 2) {
        happen(EVENT_GHOST_EATEN, 0, points);
    }
    view.turn = view.round = 2;
    happen(EVENT_GHOST_EATEN, 0, 400);
    happen(EVENT_LURE_CATCH, FIRST_GHOST, 500);
    happen(EVENT_LURE_CATCH, FIRST_GHOST, 500);
    view.frame--;
    happen(EVENT_LURE_CATCH, FIRST_GHOST, 500); /* a frame that came twice */
    cr_expect(best_is(0, MOMENT_CHAIN, 1, 1));
    cr_expect(best_is(1, MOMENT_LURE_CATCH, 2, 2));
}

Test(highlights, a_swarms_chain_is_counted_by_the_view_and_not_by_its_points)
{
    mode = MODE_SWARM;
    view.goal.chains[0] = 23;
    happen(EVENT_GHOST_EATEN, 0, 1800);
    view.goal.chains[0] = 6;
    happen(EVENT_SMALL_GHOST_EATEN, 0, 60);
    cr_expect(best_is(0, MOMENT_FEAST, 23, 1));
}

static bool escapes_with_ghost_at(int32_t x)
{
    view.frame++;
    view.actors[FIRST_GHOST].at.x = x;
    return close_calls_follow(&calls, &view);
}

Test(close_calls, getting_clear_of_a_ghost_counts_once_in_a_while)
{
    cr_expect_not(escapes_with_ghost_at(10));
    cr_expect_not(escapes_with_ghost_at(18));
    cr_expect(escapes_with_ghost_at(30));
    escapes_with_ghost_at(10);
    cr_expect_not(escapes_with_ghost_at(30));
    for (int32_t frame = 0; frame < CLOSE_CALL_GAP_FRAMES; frame++) {
        escapes_with_ghost_at(10);
    }
    cr_expect(escapes_with_ghost_at(30));
}

Test(close_calls, a_ghost_behind_a_wall_a_blue_one_and_a_death_are_none)
{
    escapes_with_ghost_at(2 * TILE_PIXELS);
    cr_expect_not(escapes_with_ghost_at(30));

    view.actors[FIRST_GHOST].look = LOOK_BLUE;
    escapes_with_ghost_at(10);
    cr_expect_not(escapes_with_ghost_at(30));

    view.actors[FIRST_GHOST].look = LOOK_NORMAL;
    escapes_with_ghost_at(10);
    view.phase = PHASE_DYING;
    escapes_with_ghost_at(4);
    view.phase = PHASE_PLAY;
    cr_expect_not(escapes_with_ghost_at(100));
}
