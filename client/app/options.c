#include "client/app/options.h"

#include "base/product.h"
#include "base/text.h"
#include "client/app/file_kind.h"
#include "client/native/sdl/window.h"
#include "platform/maze_files.h"

#include <stdlib.h>
#include <string.h>

#define PASSWORD_VARIABLE "PACBATTLE_PASSWORD"

const char OPTIONS_HELP[] =
    "Usage: " PRODUCT_SLUG " [ADDRESS | REPLAY] [OPTION]...\n"
    "\n"
    "Alone, it opens the menu. ADDRESS is host, host:port, [v6]:port or an invitation link.\n"
    "REPLAY is a replay's file, to watch.\n"
    "\n"
    "  --name NAME         your name (default: the saved one, or your login)\n"
    "  --second-name NAME  a second player at this window\n"
    "  --room ROOM         the room to join or host (default: " DEFAULT_ROOM ")\n"
    "  --password TEXT     the server's, if it has one (default: $" PASSWORD_VARIABLE ")\n"
    "  --code CODE         the host's one-time code, if your name is reserved\n"
    "  --second-code CODE  the same for the second player\n"
    "  --watch             watch instead of playing\n"
    "  --lobby             begin in the server's lobby\n"
    "  --quick             play whoever is waiting for a quick match there\n"
    "  --tv                follow its best live match, with no need for keys\n"
    "  --host              host a game for others to join\n"
    "  --port N            the port to host on; 0 picks a free one (default: 1980)\n"
    "  --listen ADDR       the address to host on (default: all of this computer's)\n"
    "  --bot LEVEL         play against bots at once; --bot-level lists the levels\n"
    "  --quiz FILE         play the quiz alone, with the questions of a CSV file\n"
    "  --size WxH          the window's size\n"
    "  --full-screen       fill the screen\n"
    "  --mute              start without sound\n"
    "  --tls, --plain      join with or without TLS (default: with)\n"
    "  --help, --version\n"
    "\n"
    "Match options, which apply when you make the room. Arcade, swarm and arena start at once.\n";

/* The words of the command line, before they are made into a set-up. */
typedef struct {
    const char *address, *room, *names[LOCAL_PLAYERS_MAX], *codes[LOCAL_PLAYERS_MAX], *size,
        *password;
    bool lobby, quick, tv, watch, host, help, version, has_port;
    int32_t bot;
} raw_args_t;

static bool take_flag(args_t *args, const char *name, bool *value)
{
    bool matched = args_flag(args, name);
    *value |= matched;
    return matched;
}

static bool take_word(args_t *args, raw_args_t *raw, app_options_t *options)
{
    match_setup_t *setup = &options->setup;
    if (args_int32(args, "--port", 0, UINT16_MAX, &setup->port)) {
        raw->has_port = true;
        return true;
    }
    if (args_flag(args, "--tls") || args_flag(args, "--plain")) {
        setup->transport = args_flag(args, "--tls") ? TRANSPORT_TLS : TRANSPORT_PLAIN;
        return true;
    }
    return take_flag(args, "--help", &raw->help) || take_flag(args, "-h", &raw->help) ||
           take_flag(args, "--version", &raw->version) ||
           take_flag(args, "--mute", &options->mute) ||
           take_flag(args, "--full-screen", &options->full_screen) ||
           take_flag(args, "--watch", &raw->watch) || take_flag(args, "--host", &raw->host) ||
           take_flag(args, "--lobby", &raw->lobby) || take_flag(args, "--quick", &raw->quick) ||
           take_flag(args, "--tv", &raw->tv) || args_text(args, "--name", &raw->names[0]) ||
           args_text(args, "--second-name", &raw->names[1]) ||
           args_text(args, "--code", &raw->codes[0]) ||
           args_text(args, "--second-code", &raw->codes[1]) ||
           args_text(args, "--room", &raw->room) || args_text(args, "--listen", &setup->listen) ||
           args_text(args, "--password", &raw->password) || args_text(args, "--size", &raw->size) ||
           args_text(args, "--quiz", &options->quiz) ||
           args_choice(args, "--bot", BOT_LEVEL_NAMES, BOT_LEVELS, &raw->bot) ||
           args_text(args, "--legend", &options->legend) ||
           settings_take_option(&setup->settings, args, &options->maze) ||
           args_operand(args, &raw->address);
}

static bool read_size(const char *text, app_options_t *options, error_text_t *error)
{
    char copy[32];
    text_copy(copy, sizeof copy, text);
    char *cross = strpbrk(copy, "xX");
    int64_t width = 0;
    int64_t height = 0;
    if (cross) {
        *cross = 0;
    }
    if (!cross || !text_to_integer(copy, WINDOW_WIDTH_MIN, WINDOW_SIDE_MAX, &width) ||
        !text_to_integer(cross + 1, WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX, &height)) {
        return FAIL(error, "--size takes WIDTHxHEIGHT, from %dx%d to %dx%d, not \"%s\"",
                    WINDOW_WIDTH_MIN, WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX, WINDOW_SIDE_MAX, text);
    }
    options->width = (int32_t)width;
    options->height = (int32_t)height;
    return true;
}

static bool read_texts(const raw_args_t *raw, match_setup_t *setup, error_text_t *error)
{
    for (int32_t player = 0; player < LOCAL_PLAYERS_MAX; player++) {
        if (raw->names[player]) {
            if (!player_name_check(raw->names[player], error)) {
                return false;
            }
            text_copy(setup->names[player], NAME_SIZE, raw->names[player]);
        }
    }
    address_t address = {0};
    if ((raw->address && !address_parse(raw->address, &address, error)) ||
        (raw->room && !room_name_check(raw->room, error))) {
        return false;
    }
    if (raw->room || address.room[0]) {
        text_copy(setup->room, sizeof setup->room, raw->room ? raw->room : address.room);
    }
    if (raw->address) {
        address.room[0] = 0;
        address_format(&address, setup->address);
    }
    return true;
}

static bool read_password(const raw_args_t *raw, match_setup_t *setup, error_text_t *error)
{
    const char *password = raw->password ? raw->password : getenv(PASSWORD_VARIABLE);
    if (!raw->address) {
        return !raw->password || FAIL(error, "--password needs a server's address");
    }
    if (password && strlen(password) >= PASSWORD_SIZE) {
        return FAIL(error, "a password has at most %d bytes", PASSWORD_SIZE - 1);
    }
    text_copy(setup->password, PASSWORD_SIZE, password ? password : "");
    memcpy(setup->password_server, setup->address, sizeof setup->password_server);
    return true;
}

static bool read_codes(const raw_args_t *raw, match_setup_t *setup, error_text_t *error)
{
    for (int32_t player = 0; player < LOCAL_PLAYERS_MAX; player++) {
        const char *code = raw->codes[player];
        if (code && (!raw->address || player >= setup->players)) {
            return FAIL(error, "a code needs a server's address, and a player to use it");
        }
        if (code && strlen(code) >= NAME_CODE_SIZE) {
            return FAIL(error, "a code has at most %d bytes", NAME_CODE_SIZE - 1);
        }
        text_copy(setup->codes[player], NAME_CODE_SIZE, code ? code : "");
    }
    memcpy(setup->codes_server, setup->address, sizeof setup->codes_server);
    return true;
}

static bool check_conflicts(const raw_args_t *raw, const match_setup_t *setup, error_text_t *error)
{
    if (raw->address && (raw->host || raw->has_port || setup->listen)) {
        return FAIL(error, "--host, --port and --listen are for hosting, so they take no "
                           "address; to join on another port, write host:port");
    }
    int32_t entrances = raw->lobby + raw->quick + raw->tv;
    if (entrances > 0 && entrances + raw->watch + (raw->room != NULL) > 1) {
        return FAIL(error,
                    "--lobby, --quick and --tv cannot go with each other, --room or --watch");
    }
    if (entrances > 0 && !raw->address && !raw->host) {
        return FAIL(error, "--lobby, --quick and --tv need a server's address, or --host");
    }
    if (raw->watch && (raw->host || raw->bot || raw->names[1])) {
        return FAIL(error, "--watch cannot go with --host, --bot or --second-name");
    }
    return true;
}

static void choose_purpose(const raw_args_t *raw, app_options_t *options)
{
    match_setup_t *setup = &options->setup;
    bool world = mode_is_world(setup->settings.mode);
    bool alone = !raw->bot && !setup->settings.bots && setup->settings.seats < 2;
    bool solo = MODES[setup->settings.mode].seats_max == 1 || (world && alone);
    setup->players = raw->watch ? 0 : raw->names[1] ? 2 : 1;
    setup->purpose = raw->watch      ? PURPOSE_WATCH
                     : raw->address  ? PURPOSE_JOIN
                     : raw->host     ? PURPOSE_HOST
                     : raw->names[1] ? PURPOSE_PAIR
                     : solo          ? PURPOSE_SOLO
                                     : PURPOSE_BOT;
    setup->entrance = raw->lobby   ? JOIN_BROWSE
                      : raw->quick ? JOIN_QUICK
                      : raw->tv    ? JOIN_TV
                                   : JOIN_ROOM;
    setup->via_lobby = raw->lobby || raw->quick;
    setup->is_named = raw->names[0];
    if (raw->bot) {
        setup->settings.bot_level = raw->bot;
        setup->bots_fill = !setup->settings.bots;
    }
    bool at_once = raw->address || raw->host || raw->bot || raw->names[1] || solo || world ||
                   setup->settings.bots;
    options->opening = raw->watch && !raw->address ? OPEN_FORM : at_once ? OPEN_MATCH : OPEN_MENU;
}

/* File managers pass a file as a file:// URL. Any other word is returned as it is. */
static const char *path_of_url(const char *word, char path[PATH_SIZE])
{
    static const char *const prefixes[] = {"file:///", "file://localhost/"};
    for (size_t i = 0; word && i < COUNT_OF(prefixes); i++) {
        if (strncmp(word, prefixes[i], strlen(prefixes[i])) == 0) {
            const char *from = word + strlen(prefixes[i]) - 1;
            size_t length = 0;
            for (; *from && length < PATH_SIZE - 1; length++) {
                bool escaped = from[0] == '%' && strspn(from + 1, "0123456789abcdefABCDEF") >= 2;
                path[length] = *from;
                if (escaped) {
                    path[length] = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
                }
                from += escaped ? 3 : 1;
            }
            path[length] = 0;
            return path;
        }
    }
    return word;
}

/* No address starts with '/' or '.', so such a word is taken as a replay. The error is then about
 * the file, even if it is missing. */
static void find_file(raw_args_t *raw, app_options_t *options)
{
    const char *word = path_of_url(raw->address, options->path);
    file_kind_t kind = word ? file_kind_of(word) : FILE_OTHER;
    if (kind == FILE_QUIZ && !options->quiz) {
        options->quiz = word;
        raw->address = NULL;
    } else if (kind == FILE_MAZE && !options->maze) {
        options->maze = word;
        raw->address = NULL;
    } else if (word && (kind == FILE_REPLAY || word[0] == '/' || word[0] == '.')) {
        options->replay = word;
        raw->address = NULL;
    }
}

bool options_parse(char **words, const char *login, app_options_t *options, error_text_t *error)
{
    *options = (app_options_t){.setup = match_setup_default(login)};
    raw_args_t raw = {0};
    options->setup.settings.mode = MODE_COUNT;
    args_t args = {.rest = words};
    while (args_next(&args)) {
        if (!take_word(&args, &raw, options)) {
            args_reject(&args);
        }
    }
    options->has_mode = options->setup.settings.mode < MODE_COUNT;
    options->setup.settings.mode = options->has_mode ? options->setup.settings.mode : MODE_BATTLE;
    if (raw.help || raw.version) {
        options->opening = raw.help ? OPEN_HELP : OPEN_VERSION;
        return true;
    }
    if (args.failed) {
        *error = args.error;
        return false;
    }
    options->named[0] = raw.names[0];
    options->named[1] = raw.names[1];
    find_file(&raw, options);
    choose_purpose(&raw, options);
    if ((options->replay || options->quiz) && options->opening != OPEN_MENU) {
        return FAIL(error, "a replay or a quiz opens by itself, without a game to play or watch");
    }
    settings_t complete;
    return check_conflicts(&raw, &options->setup, error) &&
           read_texts(&raw, &options->setup, error) &&
           read_password(&raw, &options->setup, error) &&
           read_codes(&raw, &options->setup, error) &&
           match_setup_check_names(&options->setup, error) &&
           (!raw.size || read_size(raw.size, options, error)) &&
           match_setup_settings(&options->setup, &complete, error);
}

bool options_find_maze(app_options_t *options, maze_list_t *maze_list, maze_warnings_t *warnings,
                       error_text_t *error)
{
    match_setup_t *setup = &options->setup;
    const char *maze = options->maze;
    int32_t mode = setup->settings.mode;
    if (!maze) {
        setup->maze = maze_list_default(maze_list, &setup->settings);
        return true;
    }
    bool is_file = strpbrk(maze, "/.") || maze_is_local_file(maze);
    setup->maze = is_file ? MAZE_NOT_LISTED : maze_list_find(maze_list, maze);
    if (setup->maze == MAZE_NOT_LISTED && !is_file && !match_setup_has_own_server(setup)) {
        text_copy(setup->settings.maze, MAZE_NAME_SIZE, maze); /* it may be one of the host's */
        return true;
    }
    if (setup->maze == MAZE_NOT_LISTED) {
        legend_t legend = {.given = options->legend};
        setup->maze = maze_list_add_file(maze_list, maze, &legend, mode, warnings, error);
    }
    int32_t listed = maze_list_find(maze_list, maze);
    if (setup->maze == MAZE_NOT_LISTED && listed >= 0 &&
        maze_list->items[listed].origin == ORIGIN_FOLDER) {
        setup->maze = listed; /* too large to bring, but our own server has it */
    }
    if (setup->maze == MAZE_NOT_LISTED) {
        return false;
    }
    match_setup_set_maze(setup, maze_list, setup->maze);
    return !options->has_mode || setup->settings.mode == mode ||
           FAIL(error, "%s is not for %s mode; play it with --mode arena", maze, MODE_NAMES[mode]);
}
