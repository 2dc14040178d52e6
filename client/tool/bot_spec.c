#include "client/tool/bot_spec.h"

#include "base/lines.h"
#include "base/text.h"
#include "platform/files.h"

#include <ctype.h>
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

/* Takes the last part off a path. */
static span_t take_file_name(span_t *path)
{
    size_t start = path->size;
    while (start > 0 && path->data[start - 1] != '/') {
        start--;
    }
    span_t name = span_skip(*path, start);
    path->size = start > 0 ? start - 1 : 0;
    return name;
}

static bool is_text(span_t span, const char *text)
{
    return span.size == strlen(text) && memcmp(span.data, text, span.size) == 0;
}

/* "bot.py" has one, and "python3.11" has none. */
static bool has_extension(span_t name)
{
    const uint8_t *dot = memchr(name.data, '.', name.size);
    return dot && dot + 1 < name.data + name.size && isalpha(name.data[name.size - 1]);
}

/* The first word that has an extension or starts with "./". Failing that, the first path. */
static span_t find_program(const char *command)
{
    static const char BETWEEN_WORDS[] = " \t\n'\";|&<>";
    span_t first_path = span_of_text("");
    for (const char *at = command; *at; at += strspn(at, BETWEEN_WORDS)) {
        span_t word = {(const uint8_t *)at, strcspn(at, BETWEEN_WORDS)}, folder = word;
        if (has_extension(take_file_name(&folder)) || strncmp(at, "./", 2) == 0) {
            return word;
        }
        first_path = first_path.size == 0 && folder.size > 0 ? word : first_path;
        at += word.size;
    }
    return first_path;
}

span_t bot_spec_short_name(const bot_spec_t *bot_spec)
{
    if (bot_spec->level != BOT_NONE) {
        return span_of_text(bot_spec->text);
    }
    span_t path = find_program(bot_spec->text);
    span_t file = take_file_name(&path);
    span_t folder = take_file_name(&path);
    bool is_plain = is_text(file, "bot") || is_text(file, "bot.py");
    return is_plain && folder.size > 0 && folder.data[0] != '.' ? folder : file;
}

void bot_spec_free(bot_spec_t *bot_spec)
{
    free(bot_spec->text);
    free(bot_spec->fault);
    free(bot_spec->digest);
    string_list_free(&bot_spec->files);
}
