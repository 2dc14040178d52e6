#include "match/settings.h"

#include <criterion/criterion.h>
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
        cr_expect(got.level == 1 && !got.has_seed);
        cr_expect_eq(got.ghosts, mode_is_world(mode) ? GHOSTS_HUNTER : GHOSTS_ARCADE);
        cr_expect_str_eq(got.maze, mode == MODE_SWARM   ? "random"
                                   : mode == MODE_ARENA ? "forum"
                                                        : "classic");
    }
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
