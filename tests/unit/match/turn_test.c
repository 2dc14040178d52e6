#include "tests/unit/match/staging.h"

TestSuite(turn, .fini = stage_close);

static const tile_t LEFT_PELLET = {1, 3}, RIGHT_PELLET = {26, 3};

static actor_t actor(int32_t index)
{
    actor_t actors[ACTORS_MAX];
    turn_actors(&match->map, &TURN, actors);
    return actors[index];
}

static pixel_t start(void)
{
    return match->settings.rules == RULES_DUEL ? SIM.setup.start : match->maze->start;
}

Test(turn, battle_turn_is_three_seconds_of_countdown_and_twenty_of_play)
{
    for (int32_t rules = 0; rules < RULE_SETS; rules++) {
        stage_match((settings_t){.rules = rules}, 1);
        cr_expect_eq(stage_run_until(PHASE_PLAY), 180);
        cr_expect(pixel_equal(SIM.heroes[0].at, start()));
        cr_expect_eq(stage_run_until(PHASE_TIME_UP), 1200);
        stage_run(ENDING_FRAMES - 1);
        cr_expect(!turn_is_over(&TURN));
        stage_run(1);
        cr_expect(turn_is_over(&TURN));
        cr_expect_eq(SIM.frame, 1200);
    }
}

Test(turn, only_the_movers_stick_counts)
{
    stage_match((settings_t){0}, 1);
    int32_t mover = TURN.actor_seats[0];
    cr_expect_eq(turn_seat_actor(&TURN, 1 - mover), -1);
    TURN.sticks[1 - mover] = DIR_RIGHT;
    stage_run(180 + 30);
    cr_expect_eq(SIM.heroes[0].dir, DIR_LEFT);
    cr_expect(TURN.scores[mover] > 0 && TURN.scores[1 - mover] == 0);
    TURN.sticks[mover] = DIR_RIGHT;
    stage_run(3);
    cr_expect_eq(SIM.heroes[0].dir, DIR_RIGHT);
}

Test(turn, battle_fright_lasts_five_seconds_and_ghosts_double)
{
    for (int32_t rules = 0; rules < RULE_SETS; rules++) {
        stage_match((settings_t){.rules = rules}, 1);
        stage_visit(0, LEFT_PELLET);
        stage_run(299);
        cr_expect_eq(actor(FIRST_GHOST).look, LOOK_BLUE);
        stage_run(1);
        cr_expect_eq(actor(FIRST_GHOST).look, LOOK_NORMAL);
        stage_visit(0, (tile_t){1, 23});
        for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
            cr_expect_eq(stage_meet(0, ghost).items[0].points, 200 << ghost);
            cr_expect(actor(0).look == LOOK_HIDDEN &&
                      actor(FIRST_GHOST + ghost).look == LOOK_HIDDEN);
            stage_run(60);
            cr_expect_eq(actor(FIRST_GHOST + ghost).look, LOOK_EYES);
        }
    }
}

Test(turn, pellets_are_owned_in_a_battle_and_free_under_the_original_rules)
{
    stage_match((settings_t){0}, 1);
    for (int32_t place = 0; place < 2; place++) {
        cr_expect_eq(TURN.pellet_seats[place], TURN.actor_seats[0]);
        cr_expect_eq(stage_visit(0, place ? (tile_t){1, 23} : RIGHT_PELLET).count, 0);
        cr_expect_eq(stage_visit(0, place ? RIGHT_PELLET : LEFT_PELLET).items[0].points, 50);
        stage_next_turn();
    }
    stage_match((settings_t){.rules = RULES_ORIGINAL}, 1);
    cr_expect_eq(TURN.pellet_seats[0], NO_SEAT);
    stage_visit(0, LEFT_PELLET);
    stage_visit(0, RIGHT_PELLET);
    cr_expect_eq(TURN.scores[match->first], 100);
}

Test(turn, death_costs_two_seconds_and_play_goes_on_from_the_starts)
{
    for (int32_t rules = 0; rules < RULE_SETS; rules++) {
        stage_match((settings_t){.rules = rules}, 1);
        stage_visit(0, (tile_t){1, 1});
        for (int32_t death = 1; death <= 5; death++) {
            stage_meet(0, BLINKY);
            cr_expect_eq(actor(0).look, LOOK_DYING);
            cr_expect_eq(stage_run_until(PHASE_PLAY), 120);
            cr_expect(pixel_equal(SIM.heroes[0].at, start()));
            cr_expect(pixel_equal(SIM.ghosts[BLINKY].at, match->maze->house_exit));
            cr_expect_eq(TURN.deaths[match->first], death);
        }
        cr_expect(SIM.dots_left == 243 && TURN.scores[match->first] == 10);
        cr_expect_eq(stage_run_until(PHASE_TIME_UP), 1200 - 1 - 5 * 121);
    }
}

Test(turn, time_runs_out_during_a_death_too)
{
    stage_match((settings_t){.turn_seconds = 1}, 1);
    stage_meet(0, BLINKY);
    cr_expect_eq(stage_run_until(PHASE_TIME_UP), 59);
}

Test(turn, battle_has_no_fruit_and_no_extra_life)
{
    stage_match((settings_t){0}, 1);
    TURN.scores[match->first] = EXTRA_LIFE_POINTS;
    stage_clear_board();
    cr_expect_eq(SIM.dots_left, 2, "the other side's pellets do not keep the turn going");
    cr_expect(SIM.fruits_shown == 0 && TURN.spare_lives == 0);
}

Test(turn, arcade_has_three_lives)
{
    stage_match((settings_t){.mode = MODE_ARCADE}, 1);
    for (int32_t life = 0; life < 3; life++) {
        stage_meet(0, BLINKY);
    }
    cr_expect_eq(stage_run_until(PHASE_GAME_OVER), DEATH_FRAMES);
    cr_expect(!stage_next_turn());
}

Test(turn, extra_life_comes_once_at_ten_thousand)
{
    stage_match((settings_t){.mode = MODE_ARCADE}, 1);
    TURN.scores[0] = 9980;
    cr_expect_eq(stage_visit(0, (tile_t){1, 1}).count, 1);
    events_t events = stage_visit(0, (tile_t){2, 1});
    cr_expect(events.count == 2 && events.items[1].kind == EVENT_EXTRA_LIFE);
    cr_expect_eq(TURN.spare_lives, 3);
    TURN.scores[0] = 19990;
    stage_clear_board();
    stage_next_turn();
    stage_visit(0, (tile_t){1, 1});
    cr_expect_eq(TURN.spare_lives, 3);
}

Test(turn, level_ends_after_an_hour)
{
    stage_match((settings_t){.mode = MODE_ARCADE}, 1);
    cr_expect_eq(stage_run_until(PHASE_TIME_UP), 3600 * 60);
    cr_expect(!stage_next_turn());
}

Test(turn, coop_death_stops_nobody_and_the_hero_returns_shielded)
{
    stage_match((settings_t){.mode = MODE_COOP}, 1);
    stage_meet(1, BLINKY);
    stage_run(119);
    cr_expect(SIM.frame == 120 && SIM.heroes[1].dead && TURN.spare_lives == 3);
    stage_run(1);
    cr_expect(actor(1).look == LOOK_FADED && TURN.spare_lives == 2);
    cr_expect(pixel_equal(SIM.heroes[1].at, match->maze->team_starts[1]));
    cr_expect_eq(stage_meet(1, BLINKY).count, 0);
    stage_run(SHIELD_FRAMES - 1);
    cr_expect_eq(stage_meet(1, BLINKY).count, 1);
}

Test(turn, coop_ends_when_the_shared_lives_and_all_heroes_are_gone)
{
    stage_match((settings_t){.mode = MODE_COOP}, 1);
    for (int32_t life = 0; life < 4; life++) {
        stage_meet(1, BLINKY);
        stage_run(DEATH_COST_FRAMES + SHIELD_FRAMES);
    }
    cr_expect(TURN.phase == PHASE_PLAY && actor(1).look == LOOK_HIDDEN);
    stage_meet(0, BLINKY);
    cr_expect_eq(stage_run_until(PHASE_GAME_OVER), DEATH_COST_FRAMES);
    cr_expect(TURN.deaths[0] == 1 && TURN.deaths[1] == 4);
}

Test(turn, coop_shares_pellets_and_the_extra_life_and_never_freezes)
{
    stage_match((settings_t){.mode = MODE_COOP}, 1);
    TURN.scores[0] = TURN.scores[1] = 4900;
    stage_visit(0, LEFT_PELLET);
    stage_meet(1, BLINKY);
    cr_expect(TURN.scores[1] == 5100 && TURN.spare_lives == 4);
    cr_expect(actor(FIRST_GHOST).look == LOOK_EYES && SIM.freeze_beats == 0);
}

Test(turn, versus_pellet_powers_only_its_eater_who_can_eat_rivals)
{
    stage_match((settings_t){.mode = MODE_VERSUS, .seats = 3}, 1);
    SIM.heroes[1].at = SIM.heroes[0].at;
    cr_expect_eq(stage_hits().count, 0, "rivals without power pass each other");
    stage_visit(0, LEFT_PELLET);
    cr_expect(actor(0).look == LOOK_POWERED && actor(1).look == LOOK_NORMAL);
    cr_expect_eq(stage_meet(1, BLINKY).count, 0, "to the others a blue ghost is only harmless");
    cr_expect_eq(stage_meet(0, PINKY).items[0].points, 200);
    SIM.heroes[1].at = SIM.heroes[0].at = tile_centre((tile_t){9, 17});
    stage_hits();
    cr_expect(TURN.scores[0] == 50 + 200 + 400 && TURN.deaths[1] == 1);
    stage_visit(2, RIGHT_PELLET);
    SIM.heroes[2].at = SIM.heroes[0].at;
    cr_expect_eq(stage_hits().count, 0, "two with power are even");
    stage_run(DEATH_COST_FRAMES);
    SIM.heroes[1].at = SIM.heroes[0].at = tile_centre((tile_t){1, 1});
    stage_hits();
    cr_expect_eq(actor(1).look, LOOK_FADED, "one who is just back is safe");
}

Test(turn, versus_contested_dot_goes_by_start_and_not_by_seat)
{
    stage_match((settings_t){.mode = MODE_VERSUS, .rounds = 2, .turn_seconds = 1}, 1);
    do {
        stage_run_until(PHASE_PLAY);
        SIM.heroes[0].at = tile_centre((tile_t){1, 1});
        SIM.heroes[1] = SIM.heroes[0];
        stage_run(2);
    } while (stage_next_turn());
    cr_expect(TURN.scores[0] == 10 && TURN.scores[1] == 10);
}

Test(turn, steered_ghosts_leave_at_once_and_score_for_a_catch)
{
    stage_match((settings_t){.mode = MODE_GHOSTS, .seats = 4}, 1);
    stage_run(181);
    cr_expect(SIM.ghosts[INKY].state == GHOST_LEAVING && SIM.ghosts[CLYDE].state == GHOST_WAITING);
    stage_meet(0, INKY);
    cr_expect_eq(TURN.scores[actor(FIRST_GHOST + INKY).seat], 500);
    cr_expect_eq(stage_meet(0, CLYDE).count, 1, "nobody steers Clyde");
    cr_expect_eq(TURN.deaths[actor(0).seat], 2);
}

Test(turn, mode_switch_does_not_reverse_a_steered_ghost)
{
    stage_match((settings_t){.mode = MODE_GHOSTS}, 1);
    stage_run(180 + 420);
    cr_expect(!SIM.ghosts[BLINKY].must_reverse && SIM.ghosts[PINKY].must_reverse);
}
