#include "server/io/admin_commands.h"

#include "base/text.h"
#include "platform/fingerprint.h"
#include "platform/system.h"
#include "protocol/messages.h"
#include "server/core/admin/admin.h"
#include "server/io/backup.h"
#include "server/io/ban_file.h"
#include "server/io/ip_text.h"
#include "server/io/log.h"
#include "server/io/service.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    service_t *service;
    admin_t *admin;
    admin_call_t *call;
    const char *const *operands; /* end with NULL */
    bytes_t output;
    error_text_t error; /* if the command returns false */
    bool answers_later;
} admin_request_t;

typedef struct {
    const char *name, *operands;
    int32_t operands_min, operands_max;
    bool (*run)(admin_request_t *request); /* NULL for one that the caller carries out itself */
    const char *help;
} admin_command_t;

static void add_line(void *context, const connection_facts_t *facts)
{
    bytes_t *out = context;
    char address[NETWORK_TEXT_SIZE];
    network_format(network_of(facts->ip, IP_BITS), address);
    bytes_printf(out, "%s\t%s\t%s\t%s\t%d", facts->room[0] ? facts->room : "-",
                 facts->state[0] ? facts->state : "-", facts->role, address,
                 (int)(facts->connected_for / SECONDS(1)));
    for (int32_t i = 0; i < facts->people_count; i++) {
        bytes_printf(out, "\t%s", facts->people[i].name);
    }
    bytes_add_byte(out, '\n');
}

static bool list(admin_request_t *request)
{
    bytes_add_text(&request->output, "room\tstate\trole\taddress\tseconds\tnames\n");
    admin_list(request->admin, add_line, &request->output, system_now());
    return true;
}

static bool status(admin_request_t *request)
{
    server_stats_t stats = server_stats(request->service->server);
    bytes_printf(&request->output,
                 "state\t%s\nconnections\t%d\nplayers\t%d\nwatchers\t%d\nrooms\t%d\nmatches\t%d\n",
                 stats.draining     ? "draining"
                 : stats.overloaded ? "overloaded"
                                    : "running",
                 stats.connections, stats.players, stats.watchers, stats.rooms, stats.matches);
    if (stats.results_waiting > 0) {
        bytes_printf(&request->output, "unsaved\t%lld\n", (long long)stats.results_waiting);
    }
    if (stats.has_lost_scores) {
        bytes_add_text(&request->output, "scores\tlost\n");
    }
    return true;
}

static bool read_target(admin_request_t *request, ban_t *ban)
{
    return ban_parse(request->operands[0], request->operands[1], ban, &request->error);
}

static int32_t disconnect(admin_request_t *request, const ban_t *whom, const char *words)
{
    int32_t count = admin_kick(request->admin, whom, words, system_now());
    bytes_printf(&request->output, "closed %d connection%s\n", COUNTED(count));
    return count;
}

static bool kick(admin_request_t *request)
{
    ban_t whom;
    return read_target(request, &whom) &&
           (disconnect(request, &whom, "the host has removed you from this server") > 0 ||
            FAIL(&request->error, "nobody with that %s is connected", request->operands[0]));
}

static bool change_ban(admin_request_t *request, ban_t *ban, bool banned)
{
    char path[PATH_SIZE];
    data_path(&request->service->configuration, BAN_FILE_NAME, path);
    if (!read_target(request, ban) ||
        !ban_file_change(path, ban, banned, &request->service->loaded_files.bans,
                         &request->error)) {
        return false;
    }
    if (request->service->store) {
        store_screen_lists(request->service->store, admin_screen(request->admin));
    }
    bytes_add_text(&request->output, banned ? "banned " : "unbanned ");
    ban_format(ban, &request->output);
    bytes_add_byte(&request->output, '\n');
    return true;
}

static bool ban(admin_request_t *request)
{
    ban_t whom;
    bool banned = change_ban(request, &whom, true);
    if (banned) {
        disconnect(request, &whom, "the host has banned you from this server");
        admin_revoke_seats(request->admin, &whom);
    }
    return banned;
}

static bool unban(admin_request_t *request)
{
    ban_t whom;
    return change_ban(request, &whom, false);
}

static bool list_bans(admin_request_t *request)
{
    const bans_t *bans = &request->service->loaded_files.bans;
    for (int32_t i = 0; i < bans->count; i++) {
        ban_format(&bans->items[i], &request->output);
        bytes_add_byte(&request->output, '\n');
    }
    return true;
}

static void answer_from_store(admin_call_t *call, const store_reply_t *reply, const char *success)
{
    bool done = reply->status == STORE_DONE;
    bytes_t text = {0};
    bytes_printf(&text, "%s\n", done ? success : reply->error.text);
    admin_answer(call, done ? EXIT_SUCCESS : EXIT_FAILURE, bytes_text(&text));
    bytes_free(&text);
}

static void on_freed(void *call, const store_reply_t *reply, micros_t now)
{
    (void)now;
    bytes_t success = {0};
    bytes_printf(
        &success,
        "freed\ncode\t%s\nPass it on to the name's owner, who gives it once with --code, or "
        "when the game asks.",
        reply->as.amended.code);
    answer_from_store(call, reply, bytes_text(&success));
    bytes_free(&success);
}

static void on_renamed(void *call, const store_reply_t *reply, micros_t now)
{
    (void)now;
    answer_from_store(call, reply, "renamed");
}

static void on_erased(void *call, const store_reply_t *reply, micros_t now)
{
    (void)now;
    bytes_t text = {0};
    bytes_printf(&text, "erased, with %d replay%s", COUNTED(reply->as.amended.replays));
    if (reply->as.amended.may_have_traces) {
        bytes_printf(&text, "; traces may stay in the file until the next start or erasure: %s\n",
                     reply->error.text);
        admin_answer(call, EXIT_FAILURE, bytes_text(&text));
    } else {
        answer_from_store(call, reply, bytes_text(&text));
    }
    bytes_free(&text);
}

static bool amend(admin_request_t *request, amend_action_t action, store_answer_fn *answer)
{
    store_amend_t wanted = {.action = action};
    request->answers_later =
        name_normalise(request->operands[0], wanted.name, &request->error) &&
        (action != AMEND_RENAME ||
         name_normalise(request->operands[1], wanted.new_name, &request->error)) &&
        name_admin_start(request->admin, &wanted, answer, request->call, system_now(),
                         &request->error);
    return request->answers_later;
}

static bool free_name(admin_request_t *request)
{
    return amend(request, AMEND_FREE, on_freed);
}

static bool rename_player(admin_request_t *request)
{
    return amend(request, AMEND_RENAME, on_renamed);
}

static bool erase(admin_request_t *request)
{
    return amend(request, AMEND_ERASE, on_erased);
}

static void on_voided(void *call, const store_reply_t *reply, micros_t now)
{
    (void)now;
    error_text_t success;
    error_set(&success, "voided, and %d rating%s counted again", COUNTED(reply->as.voided.ratings));
    answer_from_store(call, reply, success.text);
}

static bool void_match(admin_request_t *request)
{
    store_request_t store_request = {.kind = STORE_VOID};
    const char *typed = request->operands[0];
    if (!request->service->store) {
        return FAIL(&request->error, "this server keeps no scores");
    }
    if (!hex_is_exactly(typed, MATCH_ID_SIZE - 1)) {
        return FAIL(&request->error, "a match's id is %d of 0-9 and a-f, and \"%s\" is not",
                    MATCH_ID_SIZE - 1, typed);
    }
    text_copy(store_request.as.voiding.match, MATCH_ID_SIZE, typed);
    request->answers_later =
        server_ask_store(request->service->server, &store_request, on_voided, request->call);
    return request->answers_later || FAIL(&request->error, "the store is too busy; try again");
}

static bool close_room(admin_request_t *request)
{
    bytes_add_text(&request->output, "closed\n");
    return admin_close_room(request->admin, request->operands[0], system_now(), &request->error);
}

static bool announce(admin_request_t *request)
{
    const size_t size_max = sizeof((notice_t){0}).text - 1;
    bytes_t text = {0};
    for (const char *const *word = request->operands; *word; word++) {
        bytes_printf(&text, "%s%s", text.size ? " " : "", *word);
    }
    bool fits = text.size <= size_max && text_printable_length(bytes_span(&text)) > 0;
    if (fits) {
        bytes_printf(&request->output, "told %d connections\n",
                     admin_announce(request->admin, bytes_text(&text)));
    }
    bytes_free(&text);
    return fits || FAIL(&request->error, "an announcement is one line of 1 to %zu bytes", size_max);
}

static bool reload(admin_request_t *request)
{
    bool reloaded = service_reload(request->service, &request->error);
    bytes_printf(&request->output, "%s\n", request->error.text);
    bytes_add_text(&request->output, bytes_text(&request->service->reload_details));
    return reloaded;
}

static bool list_settings(admin_request_t *request)
{
    backup_list_settings(&request->service->configuration, &request->output);
    return true;
}

static bool files(admin_request_t *request)
{
    backup_list_files(request->service->options, &request->service->configuration,
                      &request->output);
    return true;
}

static bool drain(admin_request_t *request)
{
    configuration_t wanted = request->service->configuration;
    if (request->operands[0] &&
        !setting_parse(setting_find("server.drain_seconds", &request->error), request->operands[0],
                       &wanted, &request->error)) {
        return false;
    }
    bytes_printf(&request->output, "stopping within %d s, once %d matches have ended\n",
                 wanted.drain_seconds, server_stats(request->service->server).matches);
    service_drain(request->service, wanted.drain_seconds);
    return true;
}

#define WHOM "name NAME | address ADDRESS"

static const admin_command_t COMMANDS[] = {
    {"status", "", 0, 0, status, "how much is going on"},
    {"list", "", 0, 0, list, "who is connected, and where"},
    {"kick", WHOM, 2, 2, kick, "put them out; a player forfeits"},
    {"ban", WHOM, 2, 2, ban, "put them out and keep them out"},
    {"unban", WHOM, 2, 2, unban, "let them in again"},
    {"bans", "", 0, 0, list_bans, "list the bans"},
    {"free", "NAME", 1, 1, free_name, "make a code that gives someone the name and its record"},
    {"rename", "NAME NEW", 2, 2, rename_player, "give a player and their record a new name"},
    {"erase", "NAME", 1, 1, erase, "delete the player's record and replays"},
    {"void", "MATCH", 1, 1, void_match, "take a match out of the scores and ratings"},
    {"close", "ROOM", 1, 1, close_room, "put everyone out of it; its match has no result"},
    {"announce", "TEXT", 1, ADMIN_WORDS_MAX, announce, "show a line to everyone"},
    {"reload", "", 0, 0, reload, "as SIGHUP, and say what came of it"},
    {"settings", "", 0, 0, list_settings, "the settings in use, as a file, with the password"},
    {"files", "", 0, 0, files, "the data folder, and the files that the settings name"},
    {"backup", "FOLDER", 1, 1, NULL, "copy all those into a new folder"},
    {"drain", "[SECONDS]", 0, 1, drain, "let matches finish, then stop"},
};

void admin_describe(bytes_t *out)
{
    enum { USAGE_WIDTH = 34 };
    bytes_add_text(
        out,
        "Usage: " SERVER_PROGRAM " [--config FILE] [--data DIR] admin COMMAND\n\n"
        "Give the same --config or --data as the server has, and run it as the same user.\n\n");
    for (const admin_command_t *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        bytes_printf(out, "  %s %-*s %s\n", command->name, USAGE_WIDTH - (int)strlen(command->name),
                     command->operands, command->help);
    }
}

static const admin_command_t *find_command(const char *const *words, error_text_t *error)
{
    if (!words[0]) {
        error_set(error, "admin needs a command");
        return NULL;
    }
    int32_t count = 0;
    while (words[count + 1]) {
        count++;
    }
    for (const admin_command_t *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        if (strcmp(command->name, words[0]) == 0) {
            error_set(error, "the command is: %s %s", command->name, command->operands);
            return count >= command->operands_min && count <= command->operands_max ? command
                                                                                    : NULL;
        }
    }
    error_set(error, "there is no admin command \"%s\"", words[0]);
    return NULL;
}

bool admin_check_usage(const char *const *words, error_text_t *error)
{
    return find_command(words, error);
}

/* The name of someone who is erased must not appear in the log. */
static void log_command(const admin_command_t *command, const char *const *words)
{
    bytes_t line = {0};
    for (size_t i = 0; words[i] && (i == 0 || command->run != erase); i++) {
        bytes_printf(&line, " %s", words[i]);
    }
    log_write(LEVEL_INFO, "admin:%s", bytes_text(&line));
    bytes_free(&line);
}

void admin_run_command(void *context, admin_call_t *call, const char *const *words)
{
    service_t *service = context;
    admin_request_t request = {service, server_admin(service->server), call, .operands = words + 1};
    const admin_command_t *command = find_command(words, &request.error);
    if (command && !command->run) {
        error_set(&request.error, "run \"" SERVER_PROGRAM " admin %s\" for that", command->name);
        command = NULL;
    }
    bool done = command && command->run(&request);
    if (done && command->operands_max > 0) {
        log_command(command, words);
    }
    if (!done) {
        request.output.size = 0;
        bytes_printf(&request.output, "%s\n", request.error.text);
    }
    if (!request.answers_later) {
        admin_answer(call,
                     done      ? EXIT_SUCCESS
                     : command ? EXIT_FAILURE
                               : EXIT_USAGE,
                     bytes_text(&request.output));
    }
    if (service->listener) {
        listener_wake(service->listener);
    }
    bytes_free(&request.output);
}
