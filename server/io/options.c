#include "server/io/options.h"

#include "server/io/config_file.h"
#include "server/io/saved_settings.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static const char USAGE[] =
    "Usage: " SERVER_PROGRAM " [OPTIONS]\n"
    "       " SERVER_PROGRAM " [OPTIONS] admin COMMAND\n"
    "\n"
    "Hosts " PRODUCT_NAME " matches in any number of rooms. SIGHUP reloads the settings, mazes,\n"
    "questions and certificate. SIGTERM and SIGINT store the running matches, which go on at\n"
    "the next start. `admin --help` lists the commands for a running server.\n"
    "\n"
    "  --config FILE        settings, as INI; the other options go over them\n"
    "  --check-config       check the settings and the files that they name, and exit\n"
    "  --listen ADDR        the address to listen on (default: all, IPv6 and IPv4)\n"
    "  --port N             default: 1980; 0 picks a free one\n"
    "  --data DIR           holds the scores, the certificate, and mazes to offer in DIR/mazes\n"
    "                       (default: ~/.local/share/" PRODUCT_SLUG
    "); a backup brings its settings\n"
    "  --quiz FILE          your own questions, as CSV\n"
    "  --set SECTION.KEY=VALUE\n"
    "                       any setting below\n"
    "  --exit-with-stdin    stop at once when the pipe on standard input closes, or on SIGTERM\n"
    "  --offline            with that: leave the tournaments of earlier runs alone, and keep none\n"
    "  --help, --version\n"
    "\n"
    "Settings and their defaults (* takes a restart to change):\n";

void options_describe(bytes_t *out)
{
    bytes_add_text(out, USAGE);
    configuration_describe(out);
}

static void override(args_t *args, server_options_t *options, const char *name, const char *value)
{
    configuration_t trial;
    const setting_t *setting = setting_find(name, &args->error);
    if (setting && setting_parse(setting, value, &trial, &args->error)) {
        options->overrides[setting - SETTINGS] = value;
    } else {
        args->failed = true;
    }
}

static bool take_setting(args_t *args, server_options_t *options)
{
    const char *pair = NULL;
    if (!args_text(args, "--set", &pair)) {
        return false;
    }
    if (args->failed) {
        return true;
    }
    char name[ERROR_TEXT_SIZE];
    int length = (int)strcspn(pair, "=");
    snprintf(name, sizeof name, "%.*s", length, pair);
    if (pair[length]) {
        override(args, options, name, pair + length + 1);
    } else {
        ARGS_FAIL(args, "--set takes SECTION.KEY=VALUE, not \"%s\"", pair);
    }
    return true;
}

static bool take_shorthand(args_t *args, server_options_t *options)
{
    static const char *const shorthands[][2] = {{"--listen", "server.listen"},
                                                {"--port", "server.port"},
                                                {"--data", "server.data"},
                                                {"--quiz", "quiz.file"}};
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        const char *value = NULL;
        if (!args_text(args, shorthands[i][0], &value)) {
            continue;
        }
        if (!args->failed) {
            override(args, options, shorthands[i][1], value);
            if (args->failed) {
                ARGS_FAIL(args, "%s: %s", shorthands[i][0], args->error.text);
            }
        }
        return true;
    }
    return false;
}

static void check_stdin(args_t *args)
{
    uv_handle_type type = uv_guess_handle(0);
    if (type != UV_NAMED_PIPE && type != UV_TCP && type != UV_TTY) {
        ARGS_FAIL(args, "--exit-with-stdin needs a pipe on standard input");
    }
}

static void add_admin_word(args_t *args, server_options_t *options)
{
    size_t count = 0;
    while (options->admin_words[count]) {
        count++;
    }
    if (count == ADMIN_WORDS_MAX) {
        ARGS_FAIL(args, "a command can have at most %d words; put a text in quotes",
                  ADMIN_WORDS_MAX);
    } else {
        options->admin_words[count] = args->word;
    }
}

static void take_word(args_t *args, server_options_t *options)
{
    if (args_flag(args, "--help") || args_flag(args, "-h")) {
        options->wants_help = true;
    } else if (args_flag(args, "--version")) {
        options->wants_version = true;
    } else if (args_flag(args, "--check-config")) {
        options->wants_check = true;
    } else if (args_flag(args, "--exit-with-stdin")) {
        options->exit_with_stdin = true;
        check_stdin(args);
    } else if (args_flag(args, "--offline")) {
        options->is_offline = true;
    } else if (args_text(args, "--config", &options->config_file) ||
               take_shorthand(args, options) || take_setting(args, options)) {
        return;
    } else if (options->wants_admin && args_flag(args, "--")) {
        while (args_next(args)) {
            add_admin_word(args, options);
        }
    } else if (options->wants_admin) {
        add_admin_word(args, options);
    } else if (strcmp(args->word, "admin") == 0) {
        options->wants_admin = true;
    } else {
        args_reject(args);
    }
}

/* Each was checked as it was read. */
static void apply_overrides(const server_options_t *options, configuration_t *configuration)
{
    error_text_t error;
    for (size_t i = 0; SETTINGS[i].name; i++) {
        if (options->overrides[i]) {
            setting_parse(&SETTINGS[i], options->overrides[i], configuration, &error);
        }
    }
}

const char *options_flag(const server_options_t *options, const char *setting)
{
    error_text_t error;
    return options->overrides[setting_find(setting, &error) - SETTINGS];
}

bool options_borrow_data(const server_options_t *options)
{
    return options->exit_with_stdin && !options->config_file &&
           !options_flag(options, "server.data");
}

server_options_t options_read(args_t *args)
{
    server_options_t options = {0};
    while (args_next(args)) {
        take_word(args, &options);
    }
    if (!args->failed && !options.config_file) {
        configuration_t configuration;
        char folder[PATH_SIZE];
        options_locate(&options, &configuration);
        data_folder(&configuration, folder);
        args->failed =
            !backup_settings_exist(folder) && !configuration_check(&configuration, &args->error);
    } else if (!args->failed && strcmp(options.config_file, "-") == 0) {
        ARGS_FAIL(args, "--config needs a file that can be read again on a reload");
    }
    return options;
}

static bool read_given(const server_options_t *options, configuration_t *given, error_text_t *error)
{
    *given = configuration_defaults();
    if (options->exit_with_stdin) {
        given->limits.idle_seconds = IDLE_SECONDS_MAX; /* a game may be paused overnight */
    }
    if (options->config_file && !config_file_read(options->config_file, given, error)) {
        return false;
    }
    apply_overrides(options, given);
    return true;
}

bool options_locate(const server_options_t *options, configuration_t *places)
{
    error_text_t error;
    if (read_given(options, places, &error)) {
        return true;
    }
    config_file_salvage(options->config_file, places);
    apply_overrides(options, places);
    return false;
}

/* A line that gives the default does not override a saved value. The shipped file lists every key
 * with its default, and would otherwise remove the password from a restored backup. */
static void fill_in(const server_options_t *options, const configuration_t *saved,
                    configuration_t *given, bytes_t *names)
{
    configuration_t defaults = configuration_defaults();
    bool has_certificate = given->certificate[0] || options_flag(options, "tls.certificate");
    for (const setting_t *setting = SETTINGS; setting->name; setting++) {
        bool is_given = options->overrides[setting - SETTINGS] ||
                        !setting_is_equal(setting, given, &defaults) ||
                        (has_certificate && setting->offset == offsetof(configuration_t, key));
        if (is_given || setting_is_equal(setting, saved, &defaults)) {
            continue;
        }
        memcpy((char *)given + setting->offset, (const char *)saved + setting->offset,
               setting->size);
        if (names) {
            bytes_printf(names, "%s%s", names->size ? ", " : "", setting->name);
        }
    }
}

/* The settings of the last run, if they are wanted and there are any, replace those of a backup. */
static bool configure(const server_options_t *options, bool wants_last_run,
                      configuration_t *configuration, bytes_t *restored, error_text_t *error)
{
    if (!read_given(options, configuration, error)) {
        return false;
    }
    char folder[PATH_SIZE];
    data_folder(configuration, folder);
    bool has_last_run = wants_last_run && last_run_exists(folder);
    if (has_last_run || (!options_borrow_data(options) && backup_settings_exist(folder))) {
        configuration_t saved = configuration_defaults();
        if (!(has_last_run ? last_run_read : backup_settings_read)(folder, &saved, error)) {
            return false;
        }
        fill_in(options, &saved, configuration, restored);
    }
    return configuration_check(configuration, error);
}

bool options_configure(const server_options_t *options, configuration_t *configuration,
                       bytes_t *restored, error_text_t *error)
{
    return configure(options, false, configuration, restored, error);
}

bool options_recall(const server_options_t *options, configuration_t *configuration,
                    error_text_t *error)
{
    return configure(options, true, configuration, NULL, error);
}

void data_folder(const configuration_t *configuration, char path[PATH_SIZE])
{
    data_path(configuration, "", path);
    if (path[0]) {
        path[strlen(path) - 1] = 0;
    }
}

void data_path(const configuration_t *configuration, const char *name, char path[PATH_SIZE])
{
    if (configuration->data[0]) {
        snprintf(path, PATH_SIZE, "%s/%s", configuration->data, name);
    } else if (!user_path(FOLDER_DATA, name, path)) {
        path[0] = 0;
    }
}
