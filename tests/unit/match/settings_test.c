#include "match/settings.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    settings_t settings;
    const char *maze;
    error_text_t error;
    bool sound;
} parsed_settings_t;

static parsed_settings_t parse(char **words)
{
    parsed_settings_t parsed = {0};
    args_t args = {.rest = words};
    while (args_next(&args)) {
        if (!settings_take_option(&parsed.settings, &args, &parsed.maze)) {
            args_reject(&args);
        }
    }
    parsed.error = args.error;
    parsed.sound = !args.failed && settings_complete(&parsed.settings, &parsed.error);
    return parsed;
}

#define PARSE(...) parse((char *[]){__VA_ARGS__, NULL})

static void expect_refusal(parsed_settings_t parsed, const char *words)
{
    cr_expect(!parsed.sound && strstr(parsed.error.text, words), "%s", parsed.error.text);
}

Test(settings, each_mode_has_its_defaults)
{
    static const int32_t defaults[MODE_COUNT][3] = {{2, 4, 20}, {1, 0, 0}, {2, 0, 0}, {2, 3, 45},
                                                    {2, 2, 45}, {1, 0, 0}, {1, 0, 0}};
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        settings_t got = PARSE("--mode", (char *)MODE_NAMES[mode]).settings;
        cr_expect(got.mode == mode && got.seats == defaults[mode][0]);
        cr_expect(got.rounds == defaults[mode][1] && got.turn_seconds == defaults[mode][2]);
        cr_expect_eq(got.rules, mode == MODE_BATTLE ? RULES_DUEL : RULES_DEFAULT);
        cr_expect(got.level == 1 && !got.has_seed);
        cr_expect_eq(got.ghosts, mode_is_world(mode) ? GHOSTS_HUNTER : GHOSTS_ARCADE);
        cr_expect_str_eq(got.maze, mode == MODE_SWARM || mode == MODE_BATTLE ? "random"
                                   : mode == MODE_ARENA                      ? "forum"
                                                                             : "classic");
    }
    cr_expect_str_eq(PARSE("--rules", "battle").settings.maze, "classic");
    settings_t original = PARSE("--rules", "original").settings;
    cr_expect(original.rounds == 6 && original.ghosts == GHOSTS_RANDOM);
}

Test(settings, every_option_is_taken_and_completing_twice_changes_nothing)
{
    parsed_settings_t parsed =
        PARSE("--mode=versus", "--ghosts=random", "--maze=a.lay", "--rounds=7", "--turn-seconds=9",
              "--start-level=21", "--no-overflow-bug", "--no-tunnels", "--seats=4", "--bots=2",
              "--bot-level=hard", "--seed=0");
    settings_t got = parsed.settings;
    cr_assert(parsed.sound, "%s", parsed.error.text);
    cr_expect_str_eq(parsed.maze, "a.lay");
    cr_expect(got.ghosts == GHOSTS_RANDOM && got.rounds == 7 && got.turn_seconds == 9);
    cr_expect(got.level == 21 && got.no_overflow_bug && got.no_tunnels && got.has_seed);
    cr_expect(got.seats == 4 && got.bots == 2 && got.bot_level == BOT_HARD);
    cr_expect(settings_complete(&got, &parsed.error));
    cr_expect_arr_eq(&got, &parsed.settings, offsetof(settings_t, maze));
}

Test(settings, seats_grow_to_fit_the_bots_and_lives_replace_the_clock)
{
    settings_t got = PARSE("--mode=coop", "--bots=3", "--turn-seconds=5").settings;
    cr_expect(got.seats == 4 && got.turn_seconds == 0);
}

Test(settings, refusals_name_the_cause)
{
    expect_refusal(PARSE("--mode=coop", "--rules=original"), "not for coop");
    expect_refusal(PARSE("--seats=3"), "battle mode seats 2, not 3");
    expect_refusal(PARSE("--mode=versus", "--seats=1"), "seats 2 to 4, not 1");
    expect_refusal(PARSE("--mode=arcade", "--bots=1"), "no seat");
    expect_refusal(PARSE("--rounds=0"), "--rounds");
    expect_refusal(PARSE("--turn-seconds=601"), "600");
    expect_refusal(PARSE("--ghosts=clever"), "clever");
}

Test(settings, every_option_is_parsed_compared_and_explained)
{
    bytes_t help = {0};
    settings_help(&help);
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        cr_assert(option->flag && option->help, "option %d has no row", (int)(option - OPTIONS));
        cr_expect(strstr(bytes_text(&help), option->flag), "%s", option->flag);
        if (option->kind > TAKES_WORD) {
            continue;
        }
        char value[32];
        snprintf(value, sizeof value, "%d", option->high);
        if (option->kind == TAKES_WORD) {
            snprintf(value, sizeof value, "%s", option->words[option->high]);
        }
        const settings_t before = {.bots = 1}; /* without bots, their level does not count */
        settings_t after = before;
        args_t args = {.word = option->flag, .rest = (char *[]){value, NULL}};
        const char *maze = NULL;
        cr_assert(settings_take_option(&after, &args, &maze) && !args.failed, "%s", option->flag);
        cr_expect_eq(option_get(option, &after), option->high, "%s", option->flag);
        cr_expect_not(settings_equal(&before, &after), "%s", option->flag);
        cr_expect_eq(settings_same_game(&before, &after), !option->changes_game, "%s",
                     option->flag);
    }
    bytes_free(&help);
}

Test(settings, every_mode_has_a_row_that_a_match_can_play)
{
    for (int32_t id = 0; id < MODE_COUNT; id++) {
        const mode_info_t *mode = &MODES[id];
        cr_assert(MODE_NAMES[id] && mode->default_maze, "mode %d has no row", id);
        cr_expect(mode->seats_min >= 1 && mode->seats_max <= SEATS_MAX, "%s", MODE_NAMES[id]);
        cr_expect_eq(mode->cooperative, mode->turn_seconds == 0, "%s", MODE_NAMES[id]);
        cr_expect_eq(mode->hero_rotates, mode->has_rule_sets || mode->steered_ghosts, "%s",
                     MODE_NAMES[id]);
        cr_expect(mode->has_rule_sets || !mode->quiz, "%s has no waiting player", MODE_NAMES[id]);
        cr_expect(mode->seats_max == 2 || !(mode->has_rule_sets || mode->rated), "%s",
                  MODE_NAMES[id]);
    }
}
