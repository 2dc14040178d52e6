#include "client/sdl/options.h"

#include "base/product.h"
#include "base/text.h"
#include "client/sdl/file_kind.h"
#include "os/maze_files.h"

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
    "  --bot LEVEL         play against bots at once: easy, normal or hard\n"
    "  --quiz FILE         play the quiz alone, with the questions of a CSV file\n"
    "  --size WxH          the window's size\n"
    "  --full-screen       fill the screen\n"
    "  --mute              start without sound\n"
    "  --tls, --plain      join with or without TLS (default: with)\n"
    "  --help, --version\n"
    "\n"
    "Match options, which apply when you make the room. Arcade, swarm and arena start at once.\n";

/* What was said, before it is made into a plan. */
typedef struct {
    const char *address, *room, *names[LOCAL_PLAYERS_MAX], *codes[LOCAL_PLAYERS_MAX], *size,
        *password;
    bool lobby, quick, tv, watch, host, help, version, has_port;
    int32_t bot;
} said_t;

static bool take_flag(args_t *args, const char *name, bool *value)
{
    bool matched = args_flag(args, name);
    *value |= matched;
    return matched;
}

static bool take_word(args_t *args, said_t *said, options_t *options)
{
    plan_t *plan = &options->plan;
    if (args_int32(args, "--port", 0, UINT16_MAX, &plan->port)) {
        said->has_port = true;
        return true;
    }
    if (args_flag(args, "--tls") || args_flag(args, "--plain")) {
        plan->transport = args_flag(args, "--tls") ? TRANSPORT_TLS : TRANSPORT_PLAIN;
        return true;
    }
    return take_flag(args, "--help", &said->help) || take_flag(args, "-h", &said->help) ||
           take_flag(args, "--version", &said->version) ||
           take_flag(args, "--mute", &options->mute) ||
           take_flag(args, "--full-screen", &options->full_screen) ||
           take_flag(args, "--watch", &said->watch) || take_flag(args, "--host", &said->host) ||
           take_flag(args, "--lobby", &said->lobby) || take_flag(args, "--quick", &said->quick) ||
           take_flag(args, "--tv", &said->tv) || args_text(args, "--name", &said->names[0]) ||
           args_text(args, "--second-name", &said->names[1]) ||
           args_text(args, "--code", &said->codes[0]) ||
           args_text(args, "--second-code", &said->codes[1]) ||
           args_text(args, "--room", &said->room) || args_text(args, "--listen", &plan->listen) ||
           args_text(args, "--password", &said->password) ||
           args_text(args, "--size", &said->size) || args_text(args, "--quiz", &options->quiz) ||
           args_choice(args, "--bot", BOT_LEVEL_NAMES, BOT_RUSHER, &said->bot) ||
           settings_take_option(&plan->settings, args, &options->maze) ||
           args_operand(args, &said->address);
}

static bool read_size(const char *text, options_t *options, problem_t *problem)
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
        return FAIL(problem, "--size takes WIDTHxHEIGHT, from %dx%d to %dx%d, not \"%s\"",
                    WINDOW_WIDTH_MIN, WINDOW_HEIGHT_MIN, WINDOW_SIDE_MAX, WINDOW_SIDE_MAX, text);
    }
    options->width = (int32_t)width;
    options->height = (int32_t)height;
    return true;
}

static bool read_texts(const said_t *said, plan_t *plan, problem_t *problem)
{
    for (int32_t player = 0; player < LOCAL_PLAYERS_MAX; player++) {
        if (said->names[player]) {
            if (!player_name_check(said->names[player], problem)) {
                return false;
            }
            text_copy(plan->names[player], NAME_SIZE, said->names[player]);
        }
    }
    address_t address = {0};
    if ((said->address && !address_parse(said->address, &address, problem)) ||
        (said->room && !room_name_check(said->room, problem))) {
        return false;
    }
    if (said->room || address.room[0]) {
        text_copy(plan->room, sizeof plan->room, said->room ? said->room : address.room);
    }
    if (said->address) {
        address.room[0] = 0;
        address_format(&address, plan->address);
    }
    return true;
}

static bool read_password(const said_t *said, plan_t *plan, problem_t *problem)
{
    const char *password = said->password ? said->password : getenv(PASSWORD_VARIABLE);
    if (!said->address) {
        return !said->password || FAIL(problem, "--password needs a server's address");
    }
    if (password && strlen(password) >= PASSWORD_SIZE) {
        return FAIL(problem, "a password has at most %d bytes", PASSWORD_SIZE - 1);
    }
    text_copy(plan->password, PASSWORD_SIZE, password ? password : "");
    memcpy(plan->password_server, plan->address, sizeof plan->password_server);
    return true;
}

static bool read_codes(const said_t *said, plan_t *plan, problem_t *problem)
{
    for (int32_t player = 0; player < LOCAL_PLAYERS_MAX; player++) {
        const char *code = said->codes[player];
        if (code && (!said->address || player >= plan->players)) {
            return FAIL(problem, "a code needs a server's address, and a player to use it");
        }
        if (code && strlen(code) >= NAME_CODE_SIZE) {
            return FAIL(problem, "a code has at most %d bytes", NAME_CODE_SIZE - 1);
        }
        text_copy(plan->codes[player], NAME_CODE_SIZE, code ? code : "");
    }
    memcpy(plan->codes_server, plan->address, sizeof plan->codes_server);
    return true;
}

static bool check_conflicts(const said_t *said, const plan_t *plan, problem_t *problem)
{
    if (said->address && (said->host || said->has_port || plan->listen)) {
        return FAIL(problem, "--host, --port and --listen are for hosting, so they take no "
                             "address; to join on another port, write host:port");
    }
    int32_t entrances = said->lobby + said->quick + said->tv;
    if (entrances > 0 && entrances + said->watch + (said->room != NULL) > 1) {
        return FAIL(problem,
                    "--lobby, --quick and --tv cannot go with each other, --room or --watch");
    }
    if (entrances > 0 && !said->address && !said->host) {
        return FAIL(problem, "--lobby, --quick and --tv need a server's address, or --host");
    }
    if (said->watch && (said->host || said->bot || said->names[1])) {
        return FAIL(problem, "--watch cannot go with --host, --bot or --second-name");
    }
    return true;
}

static void choose_purpose(const said_t *said, options_t *options)
{
    plan_t *plan = &options->plan;
    bool world = mode_is_world(plan->settings.mode);
    bool alone = !said->bot && !plan->settings.bots && plan->settings.seats < 2;
    bool solo = plan->settings.mode == MODE_ARCADE || (world && alone);
    plan->players = said->watch ? 0 : said->names[1] ? 2 : 1;
    plan->purpose = said->watch      ? PURPOSE_WATCH
                    : said->address  ? PURPOSE_JOIN
                    : said->host     ? PURPOSE_HOST
                    : said->names[1] ? PURPOSE_PAIR
                    : solo           ? PURPOSE_SOLO
                                     : PURPOSE_BOT;
    plan->entrance = said->lobby   ? JOIN_BROWSE
                     : said->quick ? JOIN_QUICK
                     : said->tv    ? JOIN_TV
                                   : JOIN_ROOM;
    plan->via_lobby = said->lobby || said->quick;
    plan->is_named = said->names[0];
    if (said->bot) {
        plan->settings.bot_level = said->bot;
        plan->bots_fill = !plan->settings.bots;
    }
    bool at_once = said->address || said->host || said->bot || said->names[1] || solo || world ||
                   plan->settings.bots;
    options->opening = said->watch && !said->address ? OPEN_FORM : at_once ? OPEN_MATCH : OPEN_MENU;
}

/* File managers name a file so. Any other word is returned as it is. */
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

/* No address starts as these paths do, so a file that is missing or no replay is told as such. */
static void find_file(said_t *said, options_t *options)
{
    const char *word = path_of_url(said->address, options->path);
    file_kind_t kind = word ? file_kind_of(word) : FILE_OTHER;
    if (kind == FILE_QUIZ && !options->quiz) {
        options->quiz = word;
        said->address = NULL;
    } else if (word && (kind == FILE_REPLAY || word[0] == '/' || word[0] == '.')) {
        options->replay = word;
        said->address = NULL;
    }
}

bool options_parse(char **words, const char *login, options_t *options, problem_t *problem)
{
    *options = (options_t){.plan = plan_default(login)};
    said_t said = {0};
    options->plan.settings.mode = MODES;
    args_t args = {.rest = words};
    while (args_next(&args)) {
        if (!take_word(&args, &said, options)) {
            args_reject(&args);
        }
    }
    options->has_mode = options->plan.settings.mode != MODES;
    options->plan.settings.mode = options->has_mode ? options->plan.settings.mode : MODE_BATTLE;
    if (said.help || said.version) {
        options->opening = said.help ? OPEN_HELP : OPEN_VERSION;
        return true;
    }
    if (args.failed) {
        *problem = args.problem;
        return false;
    }
    options->named[0] = said.names[0];
    options->named[1] = said.names[1];
    find_file(&said, options);
    choose_purpose(&said, options);
    if ((options->replay || options->quiz) && options->opening != OPEN_MENU) {
        return FAIL(problem, "a replay or a quiz opens by itself, without a game to play or watch");
    }
    settings_t complete;
    return check_conflicts(&said, &options->plan, problem) &&
           read_texts(&said, &options->plan, problem) &&
           read_password(&said, &options->plan, problem) &&
           read_codes(&said, &options->plan, problem) &&
           plan_check_names(&options->plan, problem) &&
           (!said.size || read_size(said.size, options, problem)) &&
           plan_settings(&options->plan, &complete, problem);
}

bool options_find_maze(options_t *options, shelf_t *shelf, maze_notes_t *notes, problem_t *problem)
{
    plan_t *plan = &options->plan;
    const char *maze = options->maze;
    int32_t mode = plan->settings.mode;
    if (!maze) {
        plan->maze = shelf_default(shelf, mode);
        return true;
    }
    bool is_file = strpbrk(maze, "/.") || maze_is_local_file(maze);
    plan->maze = is_file ? NOT_SHELVED : shelf_find(shelf, maze);
    if (plan->maze == NOT_SHELVED && !is_file && !plan_has_own_server(plan)) {
        text_copy(plan->settings.maze, MAZE_NAME_SIZE, maze); /* it may be one of the host's */
        return true;
    }
    if (plan->maze == NOT_SHELVED) {
        plan->maze = shelf_add_file(shelf, maze, mode, notes, problem);
    }
    int32_t shelved = shelf_find(shelf, maze);
    if (plan->maze == NOT_SHELVED && shelved >= 0 &&
        shelf->items[shelved].origin == ORIGIN_FOLDER) {
        plan->maze = shelved; /* too large to bring, but our own server has it */
    }
    if (plan->maze == NOT_SHELVED) {
        return false;
    }
    plan_set_maze(plan, shelf, plan->maze);
    return !options->has_mode || plan->settings.mode == mode ||
           FAIL(problem, "%s is not for %s mode; play it with --mode arena", maze,
                MODE_NAMES[mode]);
}
