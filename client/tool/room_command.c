/* `bot` and `watch`: one match in a room of a server. */

#include "base/text.h"
#include "client/native/maze_request.h"
#include "client/tool/bot_spec.h"
#include "client/tool/commands.h"
#include "client/tool/external_bot/bot_thread.h"
#include "client/tool/server_args.h"
#include "client/tool/tournament/hosted.h"
#include "platform/files.h"
#include "platform/system.h"
#include "protocol/json/documents.h"
#include "protocol/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const PAUSE_NAMES[PAUSE_KINDS] = {"resumed", "paused", "player_away",
                                                     "resuming"};

/* What the user wants besides the result. */
typedef struct {
    bool with_stats;
    const char *replay_path; /* or NULL */
} outputs_t;

/* What has been reported so far. */
typedef struct {
    bool watching;
    session_status_t status;
    int32_t notice_serial;
    bool told_of_waiting;
    int32_t pause;
    int32_t turn;
    bool awaits_restart;
} report_t;

static const char *seat_name(const scene_t *scene, int32_t seat)
{
    if (seat < 0 || seat >= scene->room.seat_count) {
        return "";
    }
    const char *name = scene->room.seats[seat].name;
    return name[0] ? name : scene->result.standings[seat].name;
}

static void print_event(const scene_t *scene, const scene_event_t *event)
{
    tile_t tile = pixel_tile(event->at);
    print_json_line(stdout,
                    json_pack("{ss si si so si si si}", "event", EVENT_NAMES[event->event.kind],
                              "turn", event->turn, "frame", event->frame, "player",
                              text_to_json(seat_name(scene, event->seat)), "points",
                              event->event.points, "x", tile.x, "y", tile.y));
}

static void print_turn(const scene_t *scene)
{
    const view_t *view = &scene->view;
    json_t *heroes = json_array();
    for (int32_t hero = 0; hero < view->heroes; hero++) {
        json_array_append_new(heroes, text_to_json(seat_name(scene, view->actors[hero].seat)));
    }
    print_json_line(stdout,
                    json_pack("{ss si si si so so}", "event", "turn", "turn", view->turn, "round",
                              view->round, "level", view->level, "heroes", heroes, "totals",
                              numbers_to_json(view->scores, scene->room.seat_count)));
}

static void log_turn(const scene_t *scene)
{
    const view_t *view = &scene->view;
    fprintf(stderr, "round %d", view->round);
    if (view->heroes == 1) {
        fprintf(stderr, ", %s to move", seat_name(scene, view->actors[0].seat));
    }
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        fprintf(stderr, "%s %s %d", seat ? "," : ":", seat_name(scene, seat), view->scores[seat]);
    }
    fputc('\n', stderr);
}

static void report_link(report_t *report, const scene_t *scene)
{
    bool is_news =
        report->status != SESSION_RECONNECTING || scene->awaits_restart > report->awaits_restart;
    if (scene->status == SESSION_RECONNECTING && is_news) {
        fprintf(stderr, "%s; trying to reconnect\n", scene->error.text);
    } else if (scene->status == SESSION_JOINED && report->status == SESSION_RECONNECTING) {
        fputs("reconnected\n", stderr);
    }
    report->status = scene->status;
    report->awaits_restart = scene->awaits_restart;
    if (scene->notice_serial != report->notice_serial) {
        report->notice_serial = scene->notice_serial;
        fprintf(stderr, "%s\n", scene->notice.text);
    }
    if (scene->status == SESSION_JOINED && scene->room.state == ROOM_WAITING &&
        !report->told_of_waiting) {
        report->told_of_waiting = true;
        fprintf(stderr, "in room %s, waiting for more players\n", scene->room.name);
    }
}

static void report_match(report_t *report, const scene_t *scene)
{
    bool new_turn = scene->has_view && scene->view.turn != report->turn;
    bool new_pause = scene->room.pause != report->pause && scene->room.state == ROOM_PLAYING;
    if (report->watching) {
        int32_t i = 0;
        for (; i < scene->event_count && scene->events[i].turn == report->turn; i++) {
            print_event(scene, &scene->events[i]);
        }
        if (new_turn) {
            print_turn(scene);
        }
        for (; i < scene->event_count; i++) {
            print_event(scene, &scene->events[i]);
        }
        if (new_pause) {
            print_json_line(stdout, json_pack("{ss}", "event", PAUSE_NAMES[scene->room.pause]));
        }
    } else if (new_turn) {
        log_turn(scene);
    } else if (new_pause && scene->room.pause == PAUSE_ABSENCE) {
        fprintf(stderr, "paused for %s, for up to %d s\n",
                scene->room.is_restored ? "everyone to come back" : "a player who dropped",
                (scene->room.pause_left_ms + 999) / 1000);
    }
    report->turn = new_turn ? scene->view.turn : report->turn;
    report->pause = scene->room.pause;
}

static bool finish(const scene_t *scene, bool with_stats, error_text_t *error)
{
    if (with_stats) {
        const net_stats_t *net = &scene->net;
        print_json_line(stderr,
                        json_pack("{si si si si sI sI}", "round_trip_ms", net->round_trip_ms,
                                  "corrections", net->corrections, "repairs", net->repairs,
                                  "stutters", net->stutters, "bytes_in", (json_int_t)net->bytes_in,
                                  "bytes_out", (json_int_t)net->bytes_out));
    }
    if (scene->has_result) {
        print_json_line(stdout, result_to_json(&scene->result));
    }
    error_set(error, "%s", ferror(stdout) ? "" : scene->error.text); /* main reports that */
    return scene->has_result;
}

/* A swarm or an arena can be played alone, but with one seat it would start before a partner came.
 * So if no seats are named, the room has two for this long. */
#define PARTNER_WAIT SECONDS(5)

static bool hopes_for_partner(const session_options_t *options)
{
    const settings_t *settings = &options->settings;
    return mode_is_world(settings->mode) && !settings->seats && !settings->bots &&
           options->purpose != JOIN_QUICK;
}

static void give_up_on_partner(session_thread_t *link, const room_info_t *room)
{
    if (room->state == ROOM_WAITING && mode_is_world(room->settings.mode) &&
        room->seat_count == 2 && room->seats[1].state == SEAT_EMPTY) {
        settings_t alone = room->settings;
        alone.seats = 1;
        fputs("nobody has come, so playing alone; --seats 2 would wait\n", stderr);
        WITH_SESSION(link, session_change_settings(session, &alone));
    }
}

/* The server never hears of a bot's marks and notes, so they are added to this copy alone. */
static bool save_replay(const address_t *address, const session_options_t *options,
                        const result_t *result, const bot_thread_t *bot_thread, const char *path,
                        error_text_t *error)
{
    session_options_t browsing = {.purpose = JOIN_BROWSE};
    memcpy(browsing.password, options->password, sizeof browsing.password);
    bytes_t file = {0};
    bool done = server_fetch_replay(address, &browsing, result->match, &file, error);
    if (done && bot_thread && !replay_annotate(&file, bot_thread_annotations(bot_thread))) {
        fputs("the replay is too large to take the marks and notes\n", stderr);
    }
    done = done && file_replace(path, bytes_span(&file), error);
    bytes_free(&file);
    return done;
}

/* `bot_thread` may be NULL. */
static bool run_session(const address_t *address, const session_options_t *options,
                        bot_thread_t *bot_thread, outputs_t outputs, error_text_t *error)
{
    session_options_t asked = *options;
    bool hopes = hopes_for_partner(options);
    asked.settings.seats = hopes ? 2 : asked.settings.seats;
    micros_t joined = system_now();
    session_thread_t *link = server_session_open(address, &asked);
    if (bot_thread) {
        bot_thread_start(bot_thread, link);
    }
    report_t report = {.watching = options->players == 0};
    scene_t scene = {0};
    for (bool going = true; going && !scene.has_result && !ferror(stdout);) {
        going = server_session_follow(link, &scene) &&
                (!bot_thread || bot_thread_follow(bot_thread, &scene));
        report_link(&report, &scene);
        report_match(&report, &scene);
        joined = scene.status == SESSION_JOINED ? joined : system_now();
        if (hopes && system_now() - joined >= PARTNER_WAIT) {
            hopes = false;
            give_up_on_partner(link, &scene.room);
        }
    }
    const char *fault = bot_thread ? bot_thread_stop(bot_thread, &scene) : NULL;
    session_thread_close(link);
    if (fault) {
        fprintf(stderr, "%s forfeits: %s\n", options->names[0], fault);
        error_set(&scene.error, "the bot has left the room");
    }
    bool done = finish(&scene, outputs.with_stats, error) &&
                (!outputs.replay_path || save_replay(address, options, &scene.result, bot_thread,
                                                     outputs.replay_path, error));
    scene_free(&scene);
    return done;
}

static bool run_session_as(const address_t *address, session_options_t *options,
                           const bot_spec_t *bot_spec, const program_options_t *program_options,
                           outputs_t outputs, error_text_t *error)
{
    options->pilot = bot_spec->level;
    if (bot_spec->level != BOT_NONE) {
        return run_session(address, options, NULL, outputs, error);
    }
    external_bot_t *program = program_start(options->names[0], bot_spec, program_options, error);
    if (!program) {
        return false;
    }
    bot_thread_t *bot_thread = bot_thread_create(program, options);
    bool done = run_session(address, options, bot_thread, outputs, error);
    bot_thread_destroy(bot_thread);
    program_stop(program);
    return done;
}

static bool take_room_option(args_t *args, server_args_t *server, bool *with_stats)
{
    if (args_flag(args, "--stats")) {
        *with_stats = true;
        return true;
    }
    return args_text(args, "--room", &server->room) || server_args_take(args, server);
}

bool command_watch(args_t *args, error_text_t *error)
{
    server_args_t server = {0};
    bool with_stats = false;
    while (args_next(args)) {
        if (!take_room_option(args, &server, &with_stats)) {
            args_reject(args);
        }
    }
    address_t address;
    session_options_t options = {0};
    server_args_check(args, &server, &address, &options);
    return !args->failed &&
           run_session(&address, &options, NULL, (outputs_t){.with_stats = with_stats}, error);
}

bool command_bot(args_t *args, error_text_t *error)
{
    server_args_t server = {0};
    outputs_t outputs = {0};
    session_options_t options = {.players = 1};
    program_options_t program_options = {0};
    const char *bot = BOT_LEVEL_NAMES[BOT_NORMAL];
    const char *name = "bot";
    const char *code = "";
    const char *maze = NULL, *legend = NULL;
    int32_t tournament = 0;
    while (args_next(args)) {
        if (args_flag(args, "--quick")) {
            options.purpose = JOIN_QUICK;
        } else if (args_flag(args, "--no-prediction")) {
            options.rules_id = INT32_MAX;
        } else if (!take_room_option(args, &server, &outputs.with_stats) &&
                   !args_text(args, "--replay", &outputs.replay_path) &&
                   !args_text(args, "--name", &name) && !args_text(args, "--code", &code) &&
                   !args_text(args, "--level", &bot) && !args_text(args, "--program", &bot) &&
                   !args_int32(args, "--tournament", 1, TOURNAMENT_ID_MAX, &tournament) &&
                   !program_take_option(&program_options, args) &&
                   !args_text(args, "--legend", &legend) &&
                   !settings_take_option(&options.settings, args, &maze)) {
            args_reject(args);
        }
    }
    address_t address;
    server_args_check(args, &server, &address, &options);
    if (!args->failed && strlen(code) >= NAME_CODE_SIZE) {
        ARGS_FAIL(args, "--code takes at most %d bytes", NAME_CODE_SIZE - 1);
    }
    text_copy(options.codes[0], NAME_CODE_SIZE, code);
    if (tournament && !args->failed && (server.room || options.purpose == JOIN_QUICK)) {
        ARGS_FAIL(args, "a tournament chooses the rooms, so --room and --quick do not apply");
    } else if (tournament && !args->failed && outputs.replay_path) {
        ARGS_FAIL(args, "--replay keeps one match, so it does not go with --tournament");
    } else if (tournament && !args->failed) {
        options.purpose = JOIN_BROWSE;
        options.players = 0;
        options.room[0] = 0;
        tournament_args_t tournament_args = {.local_setup.programs = program_options,
                                             .server = {.address = address, .options = options}};
        args->failed = !tournament_args_add_bot(&tournament_args, name, bot, &args->error);
        bool done =
            !args->failed && tournament_enter_on_server(&tournament_args, tournament, error);
        tournament_args_free(&tournament_args);
        return done;
    }
    settings_t trial = options.settings;
    bot_spec_t bot_spec;
    if (args->failed || !player_name_check(name, &args->error) ||
        !settings_complete(&trial, &args->error) ||
        !bot_spec_read(span_of_text(bot), &bot_spec, &args->error)) {
        args->failed = true;
        return false;
    }
    text_copy(options.names[0], NAME_SIZE, name);
    bytes_t maze_text = {0};
    bool ready = !maze || maze_request(maze, legend, &options.settings, &maze_text, error);
    options.maze_text = bytes_span(&maze_text);
    bool done =
        ready && run_session_as(&address, &options, &bot_spec, &program_options, outputs, error);
    bytes_free(&maze_text);
    bot_spec_free(&bot_spec);
    return done;
}
