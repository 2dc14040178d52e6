/* `scores` and `replay get`: what a server has kept. */
#include "client/tool/commands.h"

#include "base/alloc.h"
#include "client/tool/place.h"
#include "os/files.h"
#include "protocol/replay.h"
#include "protocol/scores_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS_MAX = 1000000 };

typedef struct {
    size_t count;
    scores_player_t *players;
} leaderboard_t;

static bool fetch_page(link_t *link, scene_t *scene, const scores_query_t *query,
                       problem_t *problem)
{
    session_ask_scores(link_lock(link), query);
    link_unlock(link);
    do {
        if (!place_follow(link, scene)) {
            return FAIL(problem, "%s", scene->problem.text);
        }
    } while (scene->awaits_scores);
    return !scene->scores.error[0] || FAIL(problem, "%s", scene->scores.error);
}

static bool fetch_leaderboard(link_t *link, scene_t *scene, ladder_t ladder, leaderboard_t *board,
                              problem_t *problem)
{
    scores_query_t query = {.kind = SCORES_LEADERBOARD, .ladder = ladder};
    const scores_page_t *page = &scene->scores;
    do {
        if (!fetch_page(link, scene, &query, problem)) {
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
           FAIL(problem, "the list is over the limit of %d players", PLAYERS_MAX);
}

int command_scores(args_t *args)
{
    place_t place = {0};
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
        } else if (!place_take_server(args, &place)) {
            args_reject(args);
        }
    }
    address_t address;
    session_options_t options = {.purpose = JOIN_BROWSE};
    place_check(args, &place, &address, &options);
    if (args->failed) {
        return EXIT_USAGE;
    }
    link_t *link = place_open(&address, &options);
    scene_t scene = {0};
    leaderboard_t board = {0};
    problem_t problem;
    ladder_t ladder = people == bots ? LADDER_ANY : ladder_of(bots);
    bool fetched = fetch_leaderboard(link, &scene, ladder, &board, &problem);
    link_close(link);
    if (fetched) {
        bytes_t out = {0};
        (as_csv ? scores_add_csv : scores_add_json)(&out, board.players, board.count);
        fputs(bytes_text(&out), stdout);
        bytes_free(&out);
    }
    free(board.players);
    scene_free(&scene);
    return fetched ? EXIT_SUCCESS : command_fail(&problem);
}

static bool fetch_replay(const address_t *address, const session_options_t *options,
                         const char *match, bytes_t *file, problem_t *problem)
{
    link_t *link = place_open(address, options);
    scene_t scene = {0};
    session_ask_replay(link_lock(link), match);
    link_unlock(link);
    while (place_follow(link, &scene) && scene.download.state == DOWNLOAD_RUNNING) {
    }
    *file = session_take_replay(link_lock(link));
    link_unlock(link);
    link_close(link);
    *problem = scene.download.state == DOWNLOAD_FAILED ? scene.download.problem : scene.problem;
    scene_free(&scene);
    replay_t *replay = file->size > 0 ? replay_open(bytes_span(file), problem) : NULL;
    bool sound = replay;
    replay_close(replay);
    return sound;
}

static bool write_replay(const char *path, span_t file, problem_t *problem)
{
    if (strcmp(path, "-") == 0) {
        fwrite(file.data, 1, file.size, stdout);
        return true;
    }
    return file_replace(path, file, problem);
}

int command_replay_get(args_t *args)
{
    place_t place = {0};
    const char *match = NULL;
    const char *path = NULL;
    while (args_next(args)) {
        if (!args_text(args, "-o", &path) && !args_text(args, "--output", &path) &&
            !place_take_server(args, &place) && !args_operand(args, &match)) {
            args_reject(args);
        }
    }
    address_t address;
    session_options_t options = {.purpose = JOIN_BROWSE};
    place_check(args, &place, &address, &options);
    if (!args->failed && (!match || !path)) {
        ARGS_FAIL(args, "%s is missing", match ? "-o FILE" : "the match's id");
    }
    if (args->failed || !match || !path) {
        return EXIT_USAGE;
    }
    problem_t problem;
    bytes_t file = {0};
    bool done = (strlen(match) < MATCH_ID_SIZE ||
                 FAIL(&problem, "there is no match \"%s\": an id has 16 characters", match)) &&
                fetch_replay(&address, &options, match, &file, &problem) &&
                write_replay(path, bytes_span(&file), &problem);
    bytes_free(&file);
    return done ? EXIT_SUCCESS : command_fail(&problem);
}
