#include "match/standard.h"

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
    [UNRATED_RESTART] = "a player was lost in a restart",
};

const char *unrated_reason_text(int32_t reason)
{
    return reason >= 0 && reason < UNRATED_REASONS ? REASON_TEXTS[reason] : "";
}

/* A host's standard is for battles, and may set whatever changes their game. */
static bool is_in_standard(const option_t *option)
{
    return option->changes_game && option_applies(option, MODE_BATTLE) &&
           option != &OPTIONS[OPTION_MODE];
}

void standard_apply(settings_t *settings, const settings_t *host_standard)
{
    if (!host_standard || !MODES[settings->mode].has_rule_sets) {
        return;
    }
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (is_in_standard(option) && !option_get(option, settings)) {
            option_set(option, settings, option_get(option, host_standard));
        }
    }
}

unrated_reason_t standard_check(const settings_t *settings, bool is_own_maze,
                                const settings_t *host_standard)
{
    error_text_t error;
    settings_t standard = {.mode = settings->mode};
    standard_apply(&standard, host_standard);
    settings_complete(&standard, &error);
    if (is_own_maze) {
        return UNRATED_OWN_MAZE;
    }
    if (settings->has_seed || !settings_same_game(settings, &standard)) {
        return UNRATED_SETTINGS;
    }
    return settings->is_private ? UNRATED_PRIVATE : UNRATED_NONE;
}

static void refuse(args_t *args, const char *word)
{
    bytes_t list = {0};
    const char *last = NULL;
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (is_in_standard(option)) {
            bytes_printf(&list, "%s%s", list.size ? ", " : "", last ? last : "");
            last = option->flag;
        }
    }
    ARGS_FAIL(args, "%s is no part of a standard, which takes %s and %s", word, bytes_text(&list),
              last);
    bytes_free(&list);
}

bool standard_parse(const char *options, settings_t *host_standard, error_text_t *error)
{
    char text[STANDARD_TEXT_SIZE];
    char *words[STANDARD_TEXT_SIZE / 2 + 1] = {0};
    text_copy(text, sizeof text, options);
    char *rest = NULL;
    words[0] = strtok_r(text, " ", &rest);
    for (size_t i = 0; words[i]; i++) {
        words[i + 1] = strtok_r(NULL, " ", &rest);
    }
    *host_standard = (settings_t){0};
    args_t args = {.rest = words};
    while (args_next(&args)) {
        const char *option = args.word;
        const char *maze = NULL;
        if (!settings_take_option(host_standard, &args, &maze)) {
            args_reject(&args);
        }
        settings_t kept = {0};
        standard_apply(&kept, host_standard);
        if (!args.failed &&
            (maze || host_standard->bot_level || !settings_equal(&kept, host_standard))) {
            refuse(&args, option);
        }
    }
    return !args.failed || FAIL(error, "%s", args.error.text);
}
