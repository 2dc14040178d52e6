#include "tests/unit/match/staging.h"

#include "tests/support/mazes.h"

TestSuite(match, .fini = stage_close);

/* The heroes' seats in all turns, as letters, with A for the seat that moved first. */
static const char *order_of_play(void)
{
    static char order[32];
    size_t turns = 0;
    do {
        int32_t seats = match->settings.seats;
        order[turns++] = (char)('A' + (TURN.actor_seats[0] - match->first + seats) % seats);
    } while (stage_next_turn() && turns < sizeof order - 1);
    order[turns] = 0;
    return order;
}

static result_t result(void)
{
    result_t ended;
    match_result(match, &ended);
    return ended;
}

Test(match, order_follows_the_rule_set)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        stage_match((settings_t){0}, seed);
        cr_expect_str_eq(order_of_play(), "ABBAABBA");
        stage_match((settings_t){.rules = RULES_ORIGINAL}, seed);
        cr_expect_str_eq(order_of_play(), "ABABABABABAB");
    }
    stage_match((settings_t){.rounds = 1}, 0);
    cr_expect_str_eq(order_of_play(), "AB");
}

Test(match, fair_coin_picks_who_starts)
{
    maze_t *maze = maze_of_text("#####\n#P.G#\n#####\n");
    int32_t ones = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        stage_match_in((settings_t){0}, maze, seed);
        ones += TURN.actor_seats[0];
    }
    cr_expect(ones > 920 && ones < 1080, "%d", ones);
    maze_destroy(maze);
}

Test(match, board_is_fresh_each_round_or_shared_throughout)
{
    for (int32_t rules = RULES_ORIGINAL; rules <= RULES_BATTLE; rules++) {
        stage_match((settings_t){.rules = rules}, 1);
        int32_t turn = 0;
        do {
            cr_expect_eq(SIM.dots_left, 244 - (rules == RULES_BATTLE ? turn % 2 : turn));
            stage_visit(0, (tile_t){++turn, 1});
        } while (stage_next_turn());
        cr_expect(TURN.scores[0] == 5 * turn && TURN.scores[1] == 5 * turn);
    }
}

Test(match, each_turn_starts_as_the_level_does_with_a_seed_of_its_own)
{
    stage_match((settings_t){.rules = RULES_BATTLE}, 1);
    sim_t first = SIM;
    stage_visit(0, (tile_t){1, 1});
    stage_meet(0, BLINKY);
    stage_next_turn();
    cr_expect(SIM.setup.level == 1 && !SIM.shared_count_on && SIM.mode_phase == 0);
    cr_expect_arr_eq(SIM.heroes, first.heroes, sizeof first.heroes);
    cr_expect_arr_eq(SIM.ghosts, first.ghosts, sizeof first.ghosts);
    cr_expect_neq(SIM.setup.seed, first.setup.seed);
}

Test(match, each_player_owns_each_half_of_the_pellets_equally_often)
{
    stage_match((settings_t){0}, 1);
    int32_t turns[2][2] = {{0}};
    do {
        turns[TURN.actor_seats[0]][SIM.setup.pellet_side]++;
    } while (stage_next_turn());
    cr_expect(turns[0][0] == 2 && turns[0][1] == 2 && turns[1][0] == 2 && turns[1][1] == 2);
}

Test(match, options_reach_the_rules)
{
    stage_match((settings_t){0}, 1);
    cr_expect(SIM.setup.brain == BRAIN_ARCADE && SIM.setup.overflow_bug && !match->maze->sealed);
    stage_match((settings_t){.rules = RULES_ORIGINAL}, 1);
    cr_expect_eq(SIM.setup.brain, BRAIN_RANDOM);
    stage_match((settings_t){.level = 5, .no_overflow_bug = true, .no_tunnels = true}, 1);
    cr_expect(SIM.setup.level == 5 && SIM.setup.fright_seconds == 2);
    cr_expect(!SIM.setup.overflow_bug && !maze_row_wraps(match->maze, 14));
}

Test(match, empty_board_ends_an_original_match_but_only_a_battles_turn)
{
    stage_match((settings_t){.rules = RULES_ORIGINAL}, 1);
    stage_clear_board();
    cr_expect(!stage_next_turn());
    cr_expect_eq(result().standings[match->first].score, 2600);

    stage_match((settings_t){0}, 1);
    stage_clear_board();
    cr_expect(stage_next_turn());
    cr_expect(TURN.number == 2 && SIM.edible_left == 2);
}

Test(match, turn_with_nothing_to_eat_is_skipped)
{
    maze_t *maze = maze_of_text("#######\n#P...G#\n#######\n");
    stage_match_in((settings_t){0}, maze, 1);
    for (int32_t round = 1; round <= 4; round++) {
        cr_expect_eq(TURN.number, 2 * round - 1);
        stage_clear_board();
        cr_expect_eq(stage_next_turn(), round < 4);
    }
    cr_expect_eq(result().ending, ENDED_IN_DRAW);
    maze_destroy(maze);
}

Test(match, random_maze_is_new_with_each_fresh_board)
{
    for (int32_t rules = RULES_ORIGINAL; rules <= RULES_BATTLE; rules++) {
        stage_match_in((settings_t){.rules = rules, .turn_seconds = 1}, NULL, 1);
        maze_t *first = maze_clone(match->maze);
        do {
            bool same = rules == RULES_ORIGINAL || TURN.round == 1;
            cr_expect_eq(maze_equal(match->maze, first), same);
            cr_expect_eq(match->maze_serial, same ? 1 : TURN.round);
        } while (stage_next_turn());
        maze_destroy(first);
    }
}

Test(match, levels_rise_without_end_and_lives_carry_over)
{
    for (int32_t mode = MODE_ARCADE; mode <= MODE_COOP; mode++) {
        stage_match((settings_t){.mode = mode}, 1);
        cr_expect_eq(SIM.setup.fright_seconds, 6);
        int32_t lives = TURN.spare_lives;
        for (int32_t level = 1; level <= 25; level++) {
            cr_expect(SIM.setup.level == level && SIM.dots_left == 244);
            stage_clear_board();
            cr_expect_eq(SIM.fruits_shown, 2);
            cr_assert(stage_next_turn());
        }
        cr_expect(TURN.scores[0] == 25 * 2600 && TURN.spare_lives == lives + 1);
    }
}

Test(match, rounds_limit_the_levels_and_nobody_wins)
{
    stage_match((settings_t){.mode = MODE_COOP, .level = 7, .rounds = 2}, 1);
    stage_clear_board();
    cr_expect(stage_next_turn());
    stage_clear_board();
    cr_expect(!stage_next_turn());
    result_t ended = result();
    cr_expect(ended.level == 8 && ended.ending == ENDED_TOGETHER && ended.winner == NO_SEAT);
}

Test(match, versus_gives_everyone_each_of_the_same_starts)
{
    for (int32_t seats = 2; seats <= SEATS_MAX; seats++) {
        stage_match(
            (settings_t){.mode = MODE_VERSUS, .seats = seats, .rounds = seats, .turn_seconds = 1},
            1);
        uint32_t taken = 0;
        do {
            for (int32_t i = 0; i < seats * seats; i++) {
                pixel_t start = match->maze->team_starts[i % seats];
                taken |= (uint32_t)pixel_equal(SIM.heroes[i / seats].at, start) << i;
            }
        } while (stage_next_turn());
        cr_expect_eq(taken, (1U << (seats * seats)) - 1, "%d seats", seats);
    }
}

Test(match, ghosts_mode_rotates_the_roles)
{
    stage_match((settings_t){.mode = MODE_GHOSTS, .seats = 3, .turn_seconds = 1}, 1);
    for (int32_t place = 0; place < 3; place++) {
        cr_expect_eq(turn_seat_actor(&TURN, (match->first + place) % 3),
                     place ? FIRST_GHOST + place - 1 : 0);
    }
    cr_expect_eq(TURN.sim.setup.fright_seconds, 3);
    cr_expect_str_eq(order_of_play(), "ABCABC");
}

typedef struct {
    int32_t mode, rules, seats;
    int32_t scores[SEATS_MAX], deaths[SEATS_MAX];
    bool forfeited[SEATS_MAX];
    int32_t winner, ending;
} ending_case_t;

Test(match, winner_goes_by_forfeit_then_points_then_deaths)
{
    static const ending_case_t verdicts[] = {
        {MODE_BATTLE, RULES_BATTLE, 2, {10, 20}, {0, 5}, {0}, 1, ENDED_ON_POINTS},
        {MODE_BATTLE, RULES_BATTLE, 2, {20, 20}, {1, 2}, {0}, 0, ENDED_ON_DEATHS},
        {MODE_BATTLE, RULES_BATTLE, 2, {20, 20}, {2, 2}, {0}, NO_SEAT, ENDED_IN_DRAW},
        {MODE_BATTLE, RULES_ORIGINAL, 2, {20, 20}, {1, 2}, {0}, NO_SEAT, ENDED_IN_DRAW},
        {MODE_BATTLE, RULES_ORIGINAL, 2, {30, 20}, {2, 1}, {0}, 0, ENDED_ON_POINTS},
        {MODE_BATTLE, RULES_BATTLE, 2, {90, 20}, {0}, {1, 0}, 1, ENDED_BY_FORFEIT},
        {MODE_BATTLE, RULES_BATTLE, 2, {90, 20}, {0}, {1, 1}, NO_SEAT, ENDED_BY_FORFEIT},
        {MODE_VERSUS, RULES_BATTLE, 4, {10, 20, 40, 30}, {0}, {0}, 2, ENDED_ON_POINTS},
        {MODE_VERSUS, RULES_BATTLE, 4, {10, 40, 20, 40}, {0}, {0}, NO_SEAT, ENDED_IN_DRAW},
        {MODE_VERSUS, RULES_BATTLE, 4, {10, 10, 20, 20}, {0, 0, 2, 1}, {0}, 3, ENDED_ON_DEATHS},
        {MODE_GHOSTS, RULES_BATTLE, 3, {90, 10, 20}, {0}, {1, 0, 0}, 2, ENDED_ON_POINTS},
        {MODE_GHOSTS, RULES_BATTLE, 3, {90, 10, 20}, {0}, {1, 0, 1}, 1, ENDED_BY_FORFEIT},
    };
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        const ending_case_t *row = &verdicts[i];
        stage_match((settings_t){.mode = row->mode, .rules = row->rules, .seats = row->seats}, 1);
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            TURN.scores[seat] = row->scores[seat];
            TURN.deaths[seat] = row->deaths[seat];
            match->forfeited[seat] = row->forfeited[seat];
        }
        result_t ended = result();
        cr_expect(ended.winner == row->winner && ended.ending == row->ending, "row %zu", i);
        cr_expect_eq(ended.standings[0].forfeited, row->forfeited[0]);
    }
}
