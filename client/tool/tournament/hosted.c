#include "client/tool/tournament/hosted.h"

#include "base/alloc.h"
#include "client/native/maze_request.h"
#include "client/tool/commands.h"
#include "client/tool/tournament/admin_connection.h"
#include "client/tool/tournament/journal.h"
#include "client/tool/workers.h"
#include "platform/files.h"
#include "protocol/json/documents.h"
#include "protocol/replay/replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The pages of a running tournament are read at different times, and may not fit together. */
enum { TRIES_MAX = 3, RULINGS_MAX = ENTRANTS_MAX * ENTRANTS_MAX };

typedef struct {
    tournament_plan_t plan;
    size_t count;
    tournament_fixture_t *fixtures;
    bytes_t pairings; /* where they cannot be worked out here */
} copy_t;

static bool has_file(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return access(path, F_OK) == 0;
}

/* Makes the folder, if there is one, and refuses one whose tables must not be overwritten. */
static bool export_prepare(const char *folder, bool may_have_tables, error_text_t *error)
{
    if (!folder) {
        return true;
    }
    if (has_file(folder, "journal.jsonl") ||
        (!may_have_tables && has_file(folder, "standings.json"))) {
        return FAIL(error, "%s holds another tournament; choose a new folder", folder);
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/replays/.", folder);
    if (!file_make_folders_above(path, error)) {
        return false;
    }
    return access(path, W_OK) == 0 ||
           FAIL(error, "cannot write to %s: %s", folder, strerror(errno));
}

static void take_page(copy_t *copy, const tournament_page_t *page)
{
    const tournament_summary_t *summary = &page->summary;
    tournament_plan_t *plan = &copy->plan;
    plan->format = summary->terms.format;
    plan->swiss_rounds = plan->format == FORMAT_SWISS ? summary->rounds : 0;
    plan->by_lot = summary->terms.by_lot;
    plan->seed = summary->seed;
    plan->has_secret_seeds = !summary->terms.settings.has_seed;
    plan->entrants = summary->entrants;
    plan->version = max_i32(summary->version, 1);
    plan->is_closed = summary->state == TOURNAMENT_FINISHED;
    bool takes_pairings = plan->format == FORMAT_DROP_IN ||
                          (plan->format == FORMAT_SWISS && summary->corrections > 0);
    for (int32_t i = 0; i < page->row_count; i++) {
        memcpy(plan->names[page->rows[i].entrant], page->rows[i].name, NAME_SIZE);
        plan->skipped_rounds[page->rows[i].entrant] = page->rows[i].skipped_rounds;
    }
    for (int32_t i = 0; i < page->fixture_count; i++) {
        const int32_t *sides = page->fixtures[i].sides;
        if (takes_pairings) {
            pairings_add(&copy->pairings, page->fixtures[i].round, sides[0], sides[1]);
        }
        if (page->fixtures[i].state == FIXTURE_DECIDED) {
            copy->fixtures = alloc_resize(copy->fixtures, copy->count + 1, sizeof *copy->fixtures);
            copy->fixtures[copy->count++] = page->fixtures[i];
        }
    }
}

static bool read_pages(admin_connection_t *admin, int32_t id, copy_t *copy)
{
    tournament_query_t query = {.id = id, .by_entry = true};
    do {
        const tournament_page_t *page = admin_connection_read(admin, query);
        if (!page) {
            return false;
        }
        if (page->summary.rounds == 0) {
            return FAIL(&admin->error, "tournament %d has not started, so it has no tables", id);
        }
        take_page(copy, page);
        query.first_row = min_i32(query.first_row + TOURNAMENT_ROWS_MAX, ENTRANTS_MAX);
        bool goes_on = page->next_fixture > query.first_fixture && page->next_fixture < RULINGS_MAX;
        query.first_fixture = goes_on ? page->next_fixture : INT32_MAX;
    } while (query.first_row < copy->plan.entrants || query.first_fixture != INT32_MAX);
    return true;
}

/* The pairings are worked out again here, so each is checked against the server's. */
static bool add_ruling(tournament_t *tournament, const tournament_fixture_t *shown,
                       error_text_t *error)
{
    if (!tournament_decide(tournament, &shown->ruling, error)) {
        return false;
    }
    const int32_t *sides = tournament->fixtures[shown->ruling.fixture].sides;
    return (strcmp(tournament->plan.names[sides[0]], shown->names[0]) == 0 &&
            strcmp(tournament->plan.names[sides[1]], shown->names[1]) == 0) ||
           FAIL(error, "the tournament changed while it was being read; try again");
}

static tournament_t *fetch(admin_connection_t *admin, int32_t id)
{
    tournament_t *tournament = NULL;
    bool was_read = true;
    for (int32_t tries = 0; tries < TRIES_MAX && was_read && !tournament; tries++) {
        copy_t copy = {0};
        was_read = read_pages(admin, id, &copy);
        tournament = was_read ? tournament_create_paired(&copy.plan, bytes_span(&copy.pairings),
                                                         &admin->error)
                              : NULL;
        for (size_t i = 0; i < copy.count && tournament; i++) {
            if (!add_ruling(tournament, &copy.fixtures[i], &admin->error)) {
                tournament_destroy(tournament);
                tournament = NULL;
            }
        }
        free(copy.fixtures);
        bytes_free(&copy.pairings);
    }
    return tournament;
}

/* One that the server no longer has is only reported. */
static bool keep_replay(admin_connection_t *admin, const char *match)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/replays/%s" REPLAY_EXTENSION, admin->tournament_args->folder,
             match);
    const download_t *download = &admin->scene.download;
    if (access(path, F_OK) == 0) {
        return true;
    }
    do { /* a link that was opened again knows nothing of it */
        WITH_SESSION(admin->link, session_ask_replay(session, match));
        do {
            if (!admin_connection_wait(admin)) {
                return false;
            }
        } while (download->state == DOWNLOAD_RUNNING);
    } while (download->state == DOWNLOAD_NONE);
    if (download->state == DOWNLOAD_FAILED) {
        fprintf(stderr, "match %s has no replay: %s\n", match, download->error.text);
        return true;
    }
    bytes_t file = session_take_replay(session_thread_lock(admin->link));
    session_thread_unlock(admin->link);
    bot_pool_annotate(admin->bot_pool, match, &file);
    bool kept = file_replace(path, bytes_span(&file), &admin->error);
    bytes_free(&file);
    return kept;
}

/* Copies the tournament as it stands: prints the JSON, and writes the tables and replays to the
 * --out folder. */
static bool export_tournament(admin_connection_t *admin, int32_t id)
{
    journal_t journal = {fetch(admin, id), .folder = admin->tournament_args->folder, .journal = -1};
    const tournament_t *tournament = journal.tournament;
    if (!tournament) {
        return false;
    }
    journal.reasons = alloc_zeroed((size_t)tournament->fixture_count + 1, sizeof *journal.reasons);
    for (int32_t i = 0; i < 2 * tournament->fixture_count; i++) {
        const fixture_t *fixture = &tournament->fixtures[i / 2];
        if (fixture->ruling.conduct[i % 2] == CONDUCT_FORFEITED) {
            const char *name = tournament->plan.names[fixture->sides[i % 2]];
            char room[ROOM_NAME_SIZE];
            tournament_room_name(id, i / 2, room);
            const char *fault = bot_pool_fault(admin->bot_pool, name, room);
            journal.reasons[i / 2][i % 2] = fault ? strdup(fault) : NULL;
        }
    }
    bytes_t json = {0};
    bool done = journal_export(&journal, admin->tournament_args, &json, &admin->error);
    command_print(&json); /* even if the folder could not take it */
    admin->query.id = 0;
    WITH_SESSION(admin->link, session_follow_tournament(session, NULL));
    for (int32_t i = 0; i < tournament->fixture_count && journal.folder && done; i++) {
        const char *match = tournament->fixtures[i].ruling.match;
        done = !match[0] || keep_replay(admin, match);
    }
    journal_close(&journal);
    return done;
}

enum { LIST_WAITS_MAX = 500 };

/* Prints the tournament's summary, with the codes if there are any. `codes` may be NULL. */
static bool print_state(admin_connection_t *admin, int32_t id, json_t *codes)
{
    const tournament_page_t *page = admin_connection_read(admin, (tournament_query_t){.id = id});
    if (!page) {
        return false;
    }
    json_t *summary = tournament_summary_to_json(&page->summary);
    if (json_object_size(codes) > 0) {
        json_object_set(summary, "codes", codes);
    }
    print_json_line(stdout, summary);
    return true;
}

/* A cancelled one plays out its running matches, and a bot that left now would forfeit its own. */
static bool has_ended(const tournament_summary_t *summary)
{
    return tournament_state_is_over(summary->state) && summary->under_way == 0;
}

/* A drop-in has no total of matches for a bar, so it gets a line for each minute. */
static void show_clock(const tournament_summary_t *summary, int32_t *minutes_shown)
{
    int32_t minutes = (summary->seconds_left + 59) / 60;
    if (minutes != *minutes_shown && minutes > 0) {
        fprintf(stderr, "%d min left; players: %d, matches: %d\n", minutes, summary->entrants,
                summary->decided);
    } else if (minutes != *minutes_shown) {
        fputs("the time is up; the last matches are being played\n", stderr);
    }
    *minutes_shown = minutes;
}

/* It asks for no rows or fixtures until the end. */
static bool follow(admin_connection_t *admin, int32_t id)
{
    tournament_query_t query = {id, ENTRANTS_MAX, .first_fixture = INT32_MAX};
    progress_t progress = progress_begin(true);
    const tournament_page_t *page = NULL;
    int32_t entrants = -1;
    int32_t minutes = -1;
    while ((page = admin_connection_read(admin, query)) && !has_ended(&page->summary)) {
        const tournament_summary_t *summary = &page->summary;
        if (summary->state != TOURNAMENT_WAITING && summary->terms.format == FORMAT_DROP_IN) {
            show_clock(summary, &minutes);
        } else if (summary->state != TOURNAMENT_WAITING) {
            progress_show(&progress, summary->decided, summary->expected);
        } else if (summary->entrants != entrants && summary->terms.is_open) {
            entrants = summary->entrants;
            fprintf(stderr, "waiting for the start, with %d of at most %d players\n", entrants,
                    summary->terms.most);
        }
    }
    progress_clear(&progress);
    if (!page) {
        if (server_session_is_interrupted()) {
            fprintf(stderr, "tournament %d goes on: see `tournament resume` and `cancel`\n", id);
        }
        return false;
    }
    bool was_cancelled = page->summary.state == TOURNAMENT_CANCELLED;
    return (page->summary.rounds == 0 || export_tournament(admin, id)) &&
           (!was_cancelled || FAIL(&admin->error, "tournament %d was cancelled", id));
}

static bool leave(admin_connection_t *admin, bool done, error_text_t *error)
{
    *error = admin->error;
    admin_connection_close(admin);
    return done;
}

/* Our own bots get their codes. The others are printed on standard error, and returned by name. */
static json_t *pass_on_codes(admin_connection_t *admin, const tournament_order_t *request)
{
    json_t *codes = json_object();
    const tournament_answer_t *answer = &admin->scene.tournaments.answer;
    for (int32_t i = 0; i < min_i32(answer->code_count, request->name_count); i++) {
        const char *code = answer->codes[i];
        if (!bot_pool_give_code(admin->bot_pool, request->names[i], code) && code[0]) {
            fprintf(stderr, "the code for %s is %s\n", request->names[i], code);
            json_object_set_new(codes, request->names[i], text_to_json(code));
        }
    }
    if (json_object_size(codes) > 0) {
        fputs("pass each code on to its player, who gives it once with --code; for a lost one, "
              "`pacbattle-server admin free NAME` makes a new one\n",
              stderr);
    }
    return codes;
}

static void print_big_screen(admin_connection_t *admin, int32_t id)
{
    security_t security;
    char link[INVITATION_SIZE];
    session_thread_security(admin->link, &security);
    address_write_big_screen(&admin->tournament_args->server.address, admin->scene.page,
                             security.kind == SECURITY_PUBLIC, id, link);
    if (!admin->scene.has_no_page) {
        fprintf(stderr, "its big screen, for a projector, is at %s\n", link);
    }
}

static bool create(admin_connection_t *admin, tournament_order_t *request)
{
    if (!admin_connection_order(admin, request)) {
        return false;
    }
    int32_t id = admin->scene.tournaments.answer.id;
    fprintf(stderr, "tournament %d is made\n", id);
    print_big_screen(admin, id);
    json_t *codes = pass_on_codes(admin, request);
    bool done =
        admin->tournament_args->server.detaches ? print_state(admin, id, codes) : follow(admin, id);
    json_decref(codes);
    return done;
}

bool tournament_run_on_server(tournament_args_t *tournament_args, error_text_t *error)
{
    tournament_order_t *request = &tournament_args->server.request;
    bytes_t maze_text = {0};
    admin_connection_t admin;
    bool done = (!tournament_args->maze ||
                 maze_request(tournament_args->maze, tournament_args->local_setup.legend,
                              &request->terms.settings, &maze_text, error)) &&
                tournament_args_find_host_key(tournament_args, error) &&
                export_prepare(tournament_args->folder, false, error);
    request->maze_text = bytes_span(&maze_text);
    tournament_args->server.invites_bots = true;
    done = done &&
           leave(&admin, admin_connection_open(&admin, tournament_args) && create(&admin, request),
                 error);
    bytes_free(&maze_text);
    return done;
}

bool tournament_enter_on_server(const tournament_args_t *tournament_args, int32_t id,
                                error_text_t *error)
{
    admin_connection_t admin;
    return leave(&admin,
                 admin_connection_open(&admin, tournament_args) &&
                     admin_connection_enter(&admin, id) && follow(&admin, id),
                 error);
}

typedef bool server_action_fn(admin_connection_t *admin, int32_t id);

static bool run_on_server(args_t *args, command_needs_t needs, server_action_fn *action,
                          error_text_t *error)
{
    tournament_args_t tournament_args = {0};
    admin_connection_t admin;
    int32_t id = 0;
    bool done =
        tournament_args_read_command(args, needs, &tournament_args, &id, error) &&
        tournament_args_open_sandbox(&tournament_args, error) &&
        (!command_needs_key(needs) || tournament_args_find_host_key(&tournament_args, error)) &&
        export_prepare(tournament_args.folder, true, error) &&
        leave(&admin, admin_connection_open(&admin, &tournament_args) && action(&admin, id), error);
    tournament_args_free(&tournament_args);
    return done;
}

static bool list(admin_connection_t *admin, int32_t first)
{
    const tournament_scene_t *told = &admin->scene.tournaments;
    for (bool goes_on = true; goes_on; first = told->list.next) {
        int32_t seen = told->list_serial;
        WITH_SESSION(admin->link, session_follow_tournaments(session, true, first));
        for (int32_t waits = 0; told->list_serial <= seen; waits++) {
            if (!admin_connection_wait(admin)) {
                return false;
            }
            if (waits == LIST_WAITS_MAX) {
                return FAIL(&admin->error, "the server did not answer in time");
            }
        }
        for (int32_t i = 0; i < told->list.count; i++) {
            print_json_line(stdout, tournament_summary_to_json(&told->list.items[i]));
        }
        goes_on = told->list.next > first && told->list.count > 0;
    }
    return true;
}

/* The player and the fixture, if any, are those of the command line. */
static bool give_order(admin_connection_t *admin, order_kind_t kind, int32_t id)
{
    tournament_order_t order = admin->tournament_args->server.request;
    order.kind = kind;
    order.id = id;
    return admin_connection_order(admin, &order) && print_state(admin, id, NULL);
}

static bool start(admin_connection_t *admin, int32_t id)
{
    return give_order(admin, ORDER_START, id);
}

static bool cancel(admin_connection_t *admin, int32_t id)
{
    return give_order(admin, ORDER_CANCEL, id);
}

static bool finish(admin_connection_t *admin, int32_t id)
{
    return give_order(admin, ORDER_FINISH, id);
}

static bool withdraw(admin_connection_t *admin, int32_t id)
{
    return give_order(admin, ORDER_WITHDRAW, id);
}

static bool correct(admin_connection_t *admin, int32_t id)
{
    return give_order(admin, ORDER_CORRECT, id);
}

bool command_tournament_list(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_NOTHING, list, error);
}

bool command_tournament_start(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_KEY, start, error);
}

bool command_tournament_cancel(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_KEY, cancel, error);
}

bool command_tournament_finish(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_KEY, finish, error);
}

bool command_tournament_withdraw(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_PLAYER, withdraw, error);
}

bool command_tournament_correct(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_RESULT, correct, error);
}

bool command_tournament_export(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_FOLDER, export_tournament, error);
}

bool command_tournament_resume(args_t *args, error_text_t *error)
{
    return run_on_server(args, NEEDS_BOTS, follow, error);
}
