/* The rules of a duel: its turns, and what a lure does. */
#include "bot/offline_match.h"
#include "match/resimulate.h"
#include "match/turn_state.h"
#include "tests/support/script.h"
#include "tests/unit/match/staging.h"

TestSuite(duel, .fini = stage_close);

static const settings_t DUEL = {.rules = RULES_DUEL};
static const tile_t CORNER = {1, 1}, FAR_CORNER = {26, 29};

#define LURE (SIM.lures.items[0])

static void put_hero(tile_t tile)
{
    SIM.heroes[0].at = tile_centre(tile);
    SIM.heroes[0].dir = DIR_DOWN;
}

static events_t step(lure_order_t lure, bool skip_hits)
{
    turn_input_t input = turn_held_input(&TURN);
    input.lure = lure;
    input.skip_hits = skip_hits;
    events_t events;
    turn_step(&match->map, &TURN, &input, &events);
    return events;
}

/* The hero stands far from the corner, and the lure there has just taken effect. */
static void stage_lure(settings_t settings)
{
    stage_match(settings, 1);
    stage_run_until(PHASE_PLAY);
    put_hero(FAR_CORNER);
    step((lure_order_t){TURN.frame, CORNER}, true);
    stage_run(LURE_DELAY_FRAMES - 2);
    cr_assert_eq(LURE.stage, LURE_PENDING);
    stage_run(1);
    cr_assert_eq(LURE.stage, LURE_ACTIVE);
}

static int32_t ghost_tiles_from_lure(void)
{
    return tiles_apart(pixel_tile(SIM.ghosts[LURE.ghost].at), LURE.tile);
}

Test(duel, a_ghost_of_any_kind_rushes_to_a_lure_guards_it_and_then_leaves)
{
    for (int32_t ghosts = GHOSTS_ARCADE; ghosts < GHOST_CHOICES; ghosts++) {
        stage_lure((settings_t){.rules = RULES_DUEL, .ghosts = ghosts});
        stage_run(LURE_ACTIVE_FRAMES - 60);
        while (LURE.stage == LURE_ACTIVE) {
            cr_assert_leq(ghost_tiles_from_lure(), 1, "ghosts %d", ghosts);
            stage_run(1);
        }
        cr_expect_eq(TURN.frame, lure_end(&LURE));
        stage_run(45);
        cr_expect_gt(ghost_tiles_from_lure(), 2, "ghosts %d", ghosts);
    }
}

Test(duel, a_hero_who_enters_the_ring_is_caught_and_the_rival_gets_the_points)
{
    for (int32_t outside = 0; outside < 2; outside++) {
        stage_lure(DUEL);
        stage_run(LURE_ACTIVE_FRAMES - 70);
        int32_t waiting = turn_lure_seat(&TURN);
        put_hero((tile_t){outside ? 6 : 1, 5});
        SIM.heroes[0].pause_beats = 2 * 60;
        for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
            SIM.ghosts[ghost].state = ghost == LURE.ghost ? GHOST_OUTSIDE : GHOST_WAITING;
        }
        for (int32_t frame = 0; frame < 50; frame++) {
            step((lure_order_t){0}, false);
        }
        cr_expect_eq(TURN.deaths[1 - waiting], !outside);
        cr_expect_eq(TURN.scores[waiting], outside ? 0 : LURE_CATCH_POINTS);
        cr_expect_eq(LURE.stage, outside ? LURE_ACTIVE : LURE_GONE);
    }
}

Test(duel, a_catch_far_from_the_lured_ghost_is_not_credited)
{
    stage_lure(DUEL);
    stage_run(LURE_ACTIVE_FRAMES / 2);
    stage_meet(0, LURE.ghost == BLINKY ? PINKY : BLINKY);
    cr_expect_eq(TURN.deaths[TURN.actor_seats[0]], 1);
    cr_expect_eq(TURN.scores[turn_lure_seat(&TURN)], 0);
}

Test(duel, it_makes_no_difference_when_a_lure_arrives)
{
    uint64_t hashes[2];
    for (int32_t late = 0; late < 2; late++) {
        stage_match(DUEL, 2);
        stage_run_until(PHASE_PLAY);
        lure_order_t order = {TURN.frame, CORNER};
        stage_run(late * LURE_LATE_FRAMES);
        cr_expect_eq(step(order, true).items[0].kind, EVENT_LURE_PLACED);
        stage_run(order.frame + 2 * LURE_DELAY_FRAMES - TURN.frame);
        hashes[late] = turn_hash(&match->map, &TURN);
    }
    cr_expect_eq(hashes[0], hashes[1]);
}

Test(duel, no_more_than_four_lures_are_on_the_board)
{
    stage_match((settings_t){.rules = RULES_DUEL, .turn_seconds = 100}, 1);
    cr_assert_eq(SIM.lures.allowance, 10);
    while (TURN.frame < LURE_DELAY_FRAMES + LURE_ACTIVE_FRAMES + 1) {
        step((lure_order_t){TURN.frame, CORNER}, true);
    }
    cr_expect_eq(SIM.lures.placed, LURES_AT_ONCE);
    step((lure_order_t){TURN.frame, CORNER}, true);
    cr_expect_eq(SIM.lures.placed, LURES_AT_ONCE + 1);
}

Test(duel, both_players_are_dealt_the_same_and_the_pressure_rises)
{
    enum { TURNS = 8 };
    static const int32_t levels[] = {1, 1, 2, 2}, lures[] = {2, 3, 3, 4};
    int32_t repeats = 0;
    pixel_t last_start = {0};
    for (uint64_t seed = 0; seed < 20; seed++) {
        stage_close();
        match = script_match(DUEL, NULL, seed);
        repeats += pixel_equal(last_start, SIM.heroes[0].at);
        last_start = SIM.heroes[0].at;
        turn_t turns[TURNS];
        for (int32_t i = 0; i < TURNS; i++) {
            turns[i] = TURN;
            cr_expect_eq(match->maze_serial, 1 + i / 4);
            cr_expect(SIM.setup.level == levels[i / 2] && SIM.lures.allowance == lures[i / 2]);
            if (i / 2 % 2 == 1) {
                cr_expect(pixel_equal(SIM.heroes[0].at, turns[i - 2].sim.heroes[0].at));
                cr_expect_neq(TURN.actor_seats[0], turns[i - 2].actor_seats[0]);
            }
            cr_assert_eq(stage_next_turn(), i + 1 < TURNS);
        }
    }
    cr_expect_leq(repeats, 2);
}

static int32_t count_lures(const input_log_t *log)
{
    int32_t count = 0;
    for (log_reader_t reader = {.rest = bytes_span(&log->bytes)}; log_reader_next(&reader);) {
        count += reader.entry.kind == ENTRY_LURE;
    }
    return count;
}

Test(duel, a_passive_bot_steers_as_its_level_does_and_places_no_lures)
{
    static const bot_level_t levels[][2] = {{BOT_EASY, BOT_EASY_PASSIVE},
                                            {BOT_NORMAL, BOT_NORMAL_PASSIVE},
                                            {BOT_HARD, BOT_HARD_PASSIVE}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        int32_t scores[2];
        for (int32_t passive = 0; passive < 2; passive++) {
            stage_match((settings_t){.rules = RULES_DUEL, .rounds = 1}, 3);
            bot_level_t seats[SEATS_MAX] = {0};
            seats[match->first] = levels[i][passive];
            input_log_t log = {0};
            offline_play(match, seats, &log);
            cr_expect_eq(count_lures(&log) == 0, passive);
            input_log_free(&log);
            stage_match((settings_t){.rules = RULES_BATTLE, .rounds = 1}, 3);
            offline_play(match, seats, NULL);
            scores[passive] = TURN.scores[match->first];
        }
        cr_expect(scores[0] > 0 && scores[0] == scores[1]);
    }
}

Test(duel, its_log_runs_again_to_the_same_state_also_after_a_take_back)
{
    stage_match(DUEL, 4);
    input_log_t log = {0};
    script_t script = {.rng.seed = 4, .style = SCRIPT_KEEN};
    turn_t kept = TURN;
    while (TURN.frame < 900) {
        turn_input_t input = script_input(&script, match);
        input.earns_lure = TURN.frame == 10;
        input_log_add_input(&log, &TURN, &input);
        events_t events;
        turn_step(&match->map, &TURN, &input, &events);
        kept = SIM.lures.placed < 2 ? TURN : kept;
    }
    cr_assert(kept.sim.lures.placed == 1 && count_lures(&log) == 3);
    input_log_rewind(&log, 1, kept.frame);
    cr_expect_eq(count_lures(&log), 1);
    resimulation_t run =
        resimulation_begin(&match->settings, match->maze, 4, bytes_span(&log.bytes), 1, kept.frame);
    while (resimulation_next(&run)) {
    }
    cr_expect_eq(turn_hash(&match->map, &run.match->turn), turn_hash(&match->map, &kept));
    resimulation_free(&run);
    input_log_free(&log);
}
