#include "client/tool/bot_spec.h"

#include "base/lines.h"
#include "base/text.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_installed(const char *word)
{
    for (const char *rest = getenv("PATH"); rest; rest = strchr(rest, ':')) {
        rest += *rest == ':';
        char path[PATH_SIZE];
        int size = snprintf(path, sizeof path, "%.*s/%s", (int)strcspn(rest, ":"), rest, word);
        if (size < PATH_SIZE && access(path, X_OK) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_command(const char *command, error_text_t *error)
{
    if (strlen(command) > COMMAND_SIZE_MAX) {
        return FAIL(error, "a bot's command has at most %d bytes", COMMAND_SIZE_MAX);
    }
    if (strpbrk(command, " \t/$;|&<>'\"") || (command[0] && is_installed(command))) {
        return true;
    }
    if (access(command, F_OK) == 0) {
        return FAIL(error, "to run the file %s as a bot, write ./%s, or its interpreter first",
                    command, command);
    }
    return FAIL(error, "a bot is a level such as easy, normal or hard, or a command, not \"%s\"",
                command);
}

bool bot_spec_read(span_t text, bot_spec_t *bot_spec, error_text_t *error)
{
    text = span_trim(text);
    bytes_t copy = {0};
    bytes_add(&copy, text.data, text.size);
    int32_t level = text_find(bytes_text(&copy), BOT_LEVEL_NAMES, BOT_LEVELS);
    bool known = level > 0 || check_command(bytes_text(&copy), error);
    if (known) {
        *bot_spec = (bot_spec_t){
            .level = level > 0 ? level : BOT_NONE,
            .text = strdup(level > 0 ? BOT_LEVEL_NAMES[level] : bytes_text(&copy)),
        };
    }
    bytes_free(&copy);
    return known;
}

void bot_spec_free(bot_spec_t *bot_spec)
{
    free(bot_spec->text);
    free(bot_spec->fault);
    free(bot_spec->digest);
    string_list_free(&bot_spec->files);
}
