/* The goal and the chains, which the swarm and the arena share. */
#include "bot/offline_match.h"
#include "match/turn_state.h"
#include "sim/team.h"
#include "view/capture.h"

#include <criterion/criterion.h>
#include <string.h>

static const int32_t WORLD_MODES[] = {MODE_SWARM, MODE_ARENA};

static match_t *match;
static sim_t *sim;
static events_t events;

static void finish(void)
{
    match_destroy(match);
    match = NULL;
}

TestSuite(goal, .fini = finish);

static void step(void)
{
    turn_input_t input = turn_held_input(&match->turn);
    input.skip_hits = true;
    turn_step(&match->map, &match->turn, &input, &events);
}

static void begin(int32_t mode, int32_t seats)
{
    finish();
    match = match_create(&(settings_t){.mode = mode, .seats = seats, .level = 2}, NULL, 5);
    sim = &match->turn.sim;
    while (match->turn.phase != PHASE_PLAY) {
        step();
    }
}

/* As if the first hero had been there. Returns how many of them began a fright. */
static int32_t eat(tile_kind_t kind, int32_t count)
{
    int32_t frights = 0;
    for (int32_t i = 0; count > 0 && i < match->maze->width * match->maze->height; i++) {
        tile_t tile = maze_tile_at(match->maze, i);
        if (maze_kind(match->maze, tile) == kind && dots_at(&sim->dots, match->maze, tile) &&
            !tile_equal(tile, pixel_tile(match->maze->fruit))) {
            events.count = 0;
            frights += team_eat(match->maze, sim, 0, tile, &events);
            count--;
        }
    }
    cr_assert_eq(count, 0);
    return frights;
}

static int32_t eat_ghost(int32_t hero, bool leader)
{
    events.count = 0;
    cr_assert(team_meet_ghost(sim, hero, true, leader, &events));
    return events.items[0].points;
}

static int32_t fruit_on_show(void)
{
    view_t view;
    view_capture(&match->map, &match->turn, &view);
    return view.fruit;
}

Test(goal, its_dots_bring_a_fright_and_the_fruit_and_the_fruit_ends_the_level)
{
    for (size_t i = 0; i < COUNT_OF(WORLD_MODES); i++) {
        begin(WORLD_MODES[i], 1);
        tile_t spot = pixel_tile(match->maze->fruit);
        cr_assert_eq(sim->goal.dots + sim->goal.spare_dots, sim->dots_left);
        cr_expect_geq(sim->goal.spare_dots, sim->dots_left / 4, "it ends in a hunt");
        team_eat(match->maze, sim, 0, spot, &events);
        cr_expect_eq(eat(TILE_DOT, sim->dots_left - sim->goal.spare_dots - 1), 0);
        cr_expect(fruit_on_show() == FRUIT_NONE && sim->edible_left > 0);
        cr_expect_eq(eat(TILE_DOT, 1), 1);
        cr_expect_eq(fruit_on_show(), FRUIT_STRAWBERRY);
        cr_expect_eq(eat(TILE_DOT, 1), 0, "it frightens them only once");

        events.count = 0;
        team_eat(match->maze, sim, 0, spot, &events);
        cr_expect(events.items[0].kind == EVENT_FRUIT && events.items[0].points == 1000);
        step();
        cr_expect(match->turn.phase == PHASE_CLEARED && fruit_on_show() == FRUIT_NONE);
    }
}

Test(goal, the_fruit_waits_and_a_player_who_ignores_it_can_still_eat_every_dot)
{
    begin(MODE_SWARM, 1);
    team_eat(match->maze, sim, 0, pixel_tile(match->maze->fruit), &events);
    eat(TILE_DOT, sim->goal.dots);
    for (int32_t frame = 0; frame < 2 * FRUIT_FRAMES; frame++) {
        sim->heroes[0].at = match->maze->homes[0];
        step();
    }
    cr_assert_neq(fruit_on_show(), FRUIT_NONE);
    for (int32_t i = 0; i < match->maze->width * match->maze->height; i++) {
        tile_t tile = maze_tile_at(match->maze, i);
        if (dots_at(&sim->dots, match->maze, tile)) {
            team_eat(match->maze, sim, 0, tile, &events);
        }
    }
    step();
    cr_expect_eq(match->turn.phase, PHASE_CLEARED);
}

Test(goal, each_heros_chain_grows_through_pellets_and_ends_with_the_fright)
{
    begin(MODE_SWARM, 2);
    eat(TILE_PELLET, 1);
    cr_expect_eq(eat_ghost(0, false), 20);
    cr_expect_eq(eat_ghost(0, false), 40);
    cr_expect_eq(eat_ghost(1, false), 20);
    cr_expect_eq(eat_ghost(0, true), 60 + 200);
    eat(TILE_PELLET, 1);
    cr_expect_eq(eat_ghost(0, false), 80);
    cr_assert(team_meet_ghost(sim, 0, true, false, &events));
    cr_expect(events.count == 1 && events.items[0].points == 80 + 100, "one frame is one event");
    while (sim->fright_beats > 0) {
        team_count_down(sim);
    }
    eat(TILE_PELLET, 1);
    cr_expect_eq(eat_ghost(0, false), 20);
}

Test(goal, a_chain_keeps_the_ghosts_blue_but_not_for_ever)
{
    begin(MODE_SWARM, 1);
    eat(TILE_PELLET, 1);
    int32_t seconds = 0, points = 0;
    for (; sim->fright_beats > 0 && seconds < 100; seconds++) {
        points = eat_ghost(0, false);
        for (int32_t frame = 0; frame < FRAMES_PER_SECOND; frame++) {
            team_count_down(sim);
        }
    }
    cr_expect_eq(seconds, 52);
    cr_expect_eq(points, 1000);
}

Test(goal, is_saved_and_loaded_with_the_turn)
{
    begin(MODE_ARENA, 4);
    eat(TILE_DOT, sim->goal.dots);
    for (int32_t link = 0; link < 10; link++) {
        eat_ghost(link % HEROES_MAX, link % 2);
    }
    int32_t numbers[TURN_NUMBERS_MAX];
    turn_t loaded;
    cr_assert(
        turn_load(&match->map, &loaded, numbers, turn_save(&match->map, &match->turn, numbers)));
    cr_expect_arr_eq(&loaded.sim, sim, sizeof *sim);
}

Test(goal, a_bot_fetches_the_fruit_and_leaves_the_other_dots)
{
    for (size_t i = 0; i < COUNT_OF(WORLD_MODES); i++) {
        begin(WORLD_MODES[i], 1);
        match->settings.rounds = 1;
        eat(TILE_DOT, sim->goal.dots - 30);
        offline_play(match, (bot_level_t[SEATS_MAX]){BOT_NORMAL}, NULL);
        cr_expect_eq(match->turn.phase, PHASE_CLEARED);
        cr_expect_gt(sim->dots_left, sim->goal.spare_dots / 2);
    }
}
