/* `scores` and `replay get` fetch what a server has kept, and `replay verify` checks a replay. */
#include "base/alloc.h"
#include "client/tool/commands.h"
#include "client/tool/server_args.h"
#include "platform/files.h"
#include "protocol/json/documents.h"
#include "protocol/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS_MAX = 1000000 };

typedef struct {
    size_t count;
    scores_player_t *players;
} leaderboard_t;

static bool fetch_page(session_thread_t *link, scene_t *scene, const scores_query_t *query,
                       error_text_t *error)
{
    WITH_SESSION(link, session_ask_scores(session, query));
    do {
        if (!server_session_follow(link, scene)) {
            return FAIL(error, "%s", scene->error.text);
        }
    } while (scene->awaits_scores);
    return !scene->scores.error[0] || FAIL(error, "%s", scene->scores.error);
}

static bool fetch_leaderboard(session_thread_t *link, scene_t *scene, ladder_t ladder,
                              leaderboard_t *board, error_text_t *error)
{
    scores_query_t query = {.kind = SCORES_LEADERBOARD, .ladder = ladder};
    const scores_page_t *page = &scene->scores;
    do {
        if (!fetch_page(link, scene, &query, error)) {
            return false;
        }
        board->players = alloc_resize(board->players, board->count + (size_t)page->row_count,
                                      sizeof *board->players);
        for (int32_t i = 0; i < page->row_count; i++) {
            board->players[board->count++] = page->rows[i].player;
        }
        memcpy(query.cursor, page->next, sizeof query.cursor);
    } while (query.cursor[0] && page->row_count > 0 && board->count <= PLAYERS_MAX);
    return board->count <= PLAYERS_MAX ||
           FAIL(error, "the list is over the limit of %d players", PLAYERS_MAX);
}

static void print_leaderboard(const leaderboard_t *board, bool as_csv)
{
    bytes_t out = {0};
    if (as_csv) {
        scores_add_csv(&out, board->players, board->count);
    } else {
        bytes_add_json_line(&out, scores_to_json(board->players, board->count));
    }
    command_print(&out);
}

bool command_scores(args_t *args, error_text_t *error)
{
    server_args_t server = {0};
    bool as_csv = false;
    bool people = false;
    bool bots = false;
    while (args_next(args)) {
        if (args_flag(args, "--csv")) {
            as_csv = true;
        } else if (args_flag(args, "--people")) {
            people = true;
        } else if (args_flag(args, "--bots")) {
            bots = true;
        } else if (!server_args_take(args, &server)) {
            args_reject(args);
        }
    }
    address_t address;
    session_options_t options = {.purpose = JOIN_BROWSE};
    server_args_check(args, &server, &address, &options);
    if (args->failed) {
        return false;
    }
    session_thread_t *link = server_session_open(&address, &options);
    scene_t scene = {0};
    leaderboard_t board = {0};
    ladder_t ladder = people == bots ? LADDER_ANY : ladder_of(bots);
    bool fetched = fetch_leaderboard(link, &scene, ladder, &board, error);
    session_thread_close(link);
    if (fetched) {
        print_leaderboard(&board, as_csv);
    }
    free(board.players);
    scene_free(&scene);
    return fetched;
}

static bool write_replay(const char *path, span_t file, error_text_t *error)
{
    if (strcmp(path, "-") == 0) {
        fwrite(file.data, 1, file.size, stdout);
        return true;
    }
    return file_replace(path, file, error);
}

bool command_replay_get(args_t *args, error_text_t *error)
{
    server_args_t server = {0};
    const char *match = NULL;
    const char *path = NULL;
    while (args_next(args)) {
        if (!args_text(args, "-o", &path) && !args_text(args, "--output", &path) &&
            !server_args_take(args, &server) && !args_operand(args, &match)) {
            args_reject(args);
        }
    }
    address_t address;
    session_options_t options = {.purpose = JOIN_BROWSE};
    server_args_check(args, &server, &address, &options);
    if (!args->failed && (!match || !path)) {
        ARGS_FAIL(args, "%s is missing", match ? "-o FILE" : "the match's id");
    }
    if (args->failed || !match || !path) {
        return false;
    }
    bytes_t file = {0};
    bool done = (strlen(match) < MATCH_ID_SIZE ||
                 FAIL(error, "there is no match \"%s\": an id has 16 characters", match)) &&
                server_fetch_replay(&address, &options, match, &file, error) &&
                write_replay(path, bytes_span(&file), error);
    bytes_free(&file);
    return done;
}

bool command_replay_verify(args_t *args, error_text_t *error)
{
    const char *path = command_only_operand(args, "a replay file");
    bytes_t file = {0};
    bool found = !args->failed && file_read(path, REPLAY_SIZE_MAX, &file, error);
    replay_t *replay = found ? replay_open(bytes_span(&file), error) : NULL;
    bytes_free(&file);
    bool verified = replay && replay_verify(replay, error);
    if (verified) {
        print_json_line(stdout, result_to_json(&replay->result));
    }
    replay_close(replay);
    return verified;
}
