#include "base/numbers.h"
#include "match/standard.h"

#include <criterion/criterion.h>
#include <string.h>

static unrated_reason_t check(settings_t settings, const settings_t *house)
{
    error_text_t error;
    standard_apply(&settings, house);
    cr_assert(settings_complete(&settings, &error), "%s", error.text);
    return standard_check(&settings, false, house);
}

Test(standard, it_is_the_defaults_of_any_mode_on_any_of_the_servers_mazes)
{
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        cr_expect_eq(check((settings_t){.mode = mode}, NULL), UNRATED_NONE);
    }
    static const settings_t alike[] = {
        {.rounds = 4, .turn_seconds = 20, .ghosts = GHOSTS_ARCADE, .level = 1},
        {.maze = "orbit"},
        {.maze = RANDOM_MAZE},
        {.no_quiz = true, .unrated = true},
        {.mode = MODE_COOP, .seats = 4, .bots = 1, .bot_level = BOT_EASY},
    };
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        cr_expect_eq(check(alike[i], NULL), UNRATED_NONE, "%zu", i);
    }
}

Test(standard, any_option_that_changes_the_game_leaves_it)
{
    static const settings_t others[] = {
        {.rules = RULES_ORIGINAL}, {.rounds = 1},      {.turn_seconds = 1},
        {.ghosts = GHOSTS_HUNTER}, {.level = 2},       {.no_tunnels = true},
        {.no_overflow_bug = true}, {.has_seed = true}, {MODE_SWARM, .throng = 1},
        {MODE_SWARM, .side = 32},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        cr_expect_eq(check(others[i], NULL), UNRATED_SETTINGS, "%zu", i);
    }
    cr_expect_eq(check((settings_t){.is_private = true}, NULL), UNRATED_PRIVATE);
}

Test(standard, a_hosts_own_takes_the_place_of_the_games_for_battles)
{
    settings_t house;
    error_text_t error;
    cr_assert(standard_parse(" --rounds 6  --ghosts=hunter ", &house, &error));
    cr_expect_eq(check((settings_t){0}, &house), UNRATED_NONE);
    cr_expect_eq(check((settings_t){.rounds = 6}, &house), UNRATED_NONE);
    cr_expect_eq(check((settings_t){.rounds = 4}, &house), UNRATED_SETTINGS);
    cr_expect_eq(check((settings_t){.mode = MODE_VERSUS}, &house), UNRATED_NONE);
    cr_expect_eq(check((settings_t){MODE_VERSUS, .rounds = 6}, &house), UNRATED_SETTINGS);
}

Test(standard, a_fault_in_a_hosts_own_is_named)
{
    static const char *const faults[][2] = {
        {"--rounds 0", "--rounds takes a whole number from 1 to 99"},
        {"--rounds", "--rounds needs a value"},
        {"rounds=6", "unexpected argument \"rounds=6\""},
        {"--rounds 2 --seed 1", "--seed is no part of a standard"},
        {"--maze orbit", "--maze is no part"},
        {"--mode swarm", "--mode is no part"},
        {"--private", "--private is no part"},
        {"--bot-level hard", "--bot-level is no part"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        error_text_t error = {0};
        cr_expect_not(standard_parse(faults[i][0], &(settings_t){0}, &error));
        cr_expect(strstr(error.text, faults[i][1]), "%s", error.text);
    }
}
