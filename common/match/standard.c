#include "match/standard.h"

#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

static const char *const REASON_TEXTS[UNRATED_REASONS] = {
    [UNRATED_NONE] = "",
    [UNRATED_SETTINGS] = "not the standard settings",
    [UNRATED_OWN_MAZE] = "a player's own maze",
    [UNRATED_PRIVATE] = "a private room",
    [UNRATED_MODE] = "only battles are rated",
    [UNRATED_BY_CHOICE] = "by choice",
    [UNRATED_GUEST] = "a guest is playing",
    [UNRATED_SERVER_BOT] = "the server's bot is playing",
    [UNRATED_ONE_CONNECTION] = "both play on one computer",
    [UNRATED_PERSON_AND_PROGRAM] = "a person against a program",
    [UNRATED_OTHER_LADDER] = "a name is on the other ladder",
    [UNRATED_RESULT_LIMIT] = "too many results from one address",
    [UNRATED_PLAYING_ELSEWHERE] = "a name is in another rated match",
};

const char *unrated_reason_text(int32_t reason)
{
    return reason >= 0 && reason < UNRATED_REASONS ? REASON_TEXTS[reason] : "";
}

static void default_to(int32_t *value, int32_t fallback)
{
    *value = *value ? *value : fallback;
}

void standard_apply(settings_t *settings, const settings_t *house)
{
    if (house && settings->mode == MODE_BATTLE) {
        default_to(&settings->rules, house->rules);
        default_to(&settings->ghosts, house->ghosts);
        default_to(&settings->rounds, house->rounds);
        default_to(&settings->turn_seconds, house->turn_seconds);
        default_to(&settings->level, house->level);
        default_to(&settings->no_overflow_bug, house->no_overflow_bug);
        default_to(&settings->no_tunnels, house->no_tunnels);
    }
}

/* Keeps only the options that change how the game plays. */
static settings_t rules_of(const settings_t *settings)
{
    return (settings_t){
        .mode = settings->mode,
        .rules = settings->rules,
        .ghosts = settings->ghosts,
        .rounds = settings->rounds,
        .turn_seconds = settings->turn_seconds,
        .level = settings->level,
        .no_overflow_bug = settings->no_overflow_bug,
        .no_tunnels = settings->no_tunnels,
        .side = settings->side,
        .throng = settings->throng,
    };
}

unrated_reason_t standard_check(const settings_t *settings, bool is_own_maze,
                                const settings_t *house)
{
    error_text_t error;
    settings_t standard = {.mode = settings->mode};
    standard_apply(&standard, house);
    settings_complete(&standard, &error);
    standard = rules_of(&standard);
    settings_t played = rules_of(settings);
    if (is_own_maze) {
        return UNRATED_OWN_MAZE;
    }
    if (settings->has_seed || !settings_equal(&played, &standard)) {
        return UNRATED_SETTINGS;
    }
    return settings->is_private ? UNRATED_PRIVATE : UNRATED_NONE;
}

bool standard_parse(const char *options, settings_t *house, error_text_t *error)
{
    char text[STANDARD_TEXT_SIZE];
    char *words[STANDARD_TEXT_SIZE / 2 + 1] = {0};
    text_copy(text, sizeof text, options);
    char *at = text + strspn(text, " ");
    for (size_t i = 0; *at; i++) {
        words[i] = at;
        at += strcspn(at, " ");
        while (*at == ' ') {
            *at++ = 0;
        }
    }
    *house = (settings_t){0};
    args_t args = {.rest = words};
    while (args_next(&args)) {
        const char *option = args.word;
        const char *maze = NULL;
        if (!settings_take_option(house, &args, &maze)) {
            args_reject(&args);
        }
        settings_t kept = {0};
        standard_apply(&kept, house);
        if (!args.failed && (maze || house->bot_level || !settings_equal(&kept, house))) {
            ARGS_FAIL(&args,
                      "%s is no part of a standard, which takes --rules, --ghosts, --rounds, "
                      "--turn-seconds, --start-level, --no-overflow-bug and --no-tunnels",
                      option);
        }
    }
    return !args.failed || FAIL(error, "%s", args.error.text);
}
