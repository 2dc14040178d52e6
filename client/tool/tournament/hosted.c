#include "client/tool/tournament/hosted.h"

#include "base/text.h"
#include "client/native/maze_request.h"
#include "client/tool/commands.h"
#include "client/tool/tournament/export.h"
#include "client/tool/workers.h"

#include <stdio.h>
#include <stdlib.h>

enum { LIST_WAITS_MAX = 500 };

static void print_summary(const tournament_summary_t *summary)
{
    bytes_t line = {0};
    tournament_summary_add_json(&line, summary);
    puts(bytes_text(&line));
    bytes_free(&line);
}

static bool print_state(admin_connection_t *admin_connection, int32_t id)
{
    const tournament_page_t *page =
        admin_connection_read(admin_connection, (tournament_query_t){.id = id});
    if (page) {
        print_summary(&page->summary);
    }
    return page;
}

/* A cancelled one plays out its running matches, and a bot that left now would forfeit its own. */
static bool has_ended(const tournament_summary_t *summary)
{
    return tournament_state_is_over(summary->state) && summary->under_way == 0;
}

/* It asks for no rows or fixtures until the end. */
static bool follow(admin_connection_t *admin_connection, int32_t id)
{
    tournament_query_t query = {id, ENTRANTS_MAX, .first_fixture = INT32_MAX};
    progress_t progress = progress_begin(true);
    const tournament_page_t *page = NULL;
    int32_t entrants = -1;
    while ((page = admin_connection_read(admin_connection, query)) && !has_ended(&page->summary)) {
        const tournament_summary_t *summary = &page->summary;
        if (summary->state != TOURNAMENT_WAITING) {
            progress_show(&progress, summary->decided, summary->expected);
        } else if (summary->entrants != entrants && summary->terms.is_open) {
            entrants = summary->entrants;
            fprintf(stderr, "waiting for the start, with %d of at most %d players\n", entrants,
                    summary->terms.most);
        }
    }
    progress_clear(&progress);
    if (!page) {
        if (place_is_interrupted()) {
            fprintf(stderr, "tournament %d goes on: see `tournament resume` and `cancel`\n", id);
        }
        return false;
    }
    bool was_cancelled = page->summary.state == TOURNAMENT_CANCELLED;
    return (page->summary.rounds == 0 || export_tournament(admin_connection, id)) &&
           (!was_cancelled || FAIL(&admin_connection->error, "tournament %d was cancelled", id));
}

static bool leave(admin_connection_t *admin_connection, bool done, error_text_t *error)
{
    *error = admin_connection->error;
    admin_connection_close(admin_connection);
    return done;
}

/* The bots use theirs. The others go to standard error, and into `json` as members of an object. */
static void pass_on_codes(admin_connection_t *admin_connection, const tournament_order_t *wish,
                          bytes_t *json)
{
    const tournament_answer_t *answer = &admin_connection->scene.tournaments.answer;
    for (int32_t i = 0; i < min_i32(answer->code_count, wish->name_count); i++) {
        const char *code = answer->codes[i];
        if (!bot_pool_give_code(admin_connection->bot_pool, wish->names[i], code) && code[0]) {
            fprintf(stderr, "the code for %s is %s\n", wish->names[i], code);
            bytes_add_text(json, json->size ? "," : "");
            text_add_json(json, wish->names[i]);
            bytes_add_byte(json, ':');
            text_add_json(json, code);
        }
    }
    if (json->size) {
        fputs("pass each code on to its player, who gives it once with --code; for a lost one, "
              "`pacbattle-server admin free NAME` makes a new one\n",
              stderr);
    }
}

static bool print_new(admin_connection_t *admin_connection, int32_t id, bytes_t *codes)
{
    const tournament_page_t *page =
        admin_connection_read(admin_connection, (tournament_query_t){.id = id});
    if (!page) {
        return false;
    }
    bytes_t line = {0};
    tournament_summary_open_json(&line, &page->summary);
    if (codes->size) {
        bytes_printf(&line, ",\"codes\":{%s}", bytes_text(codes));
    }
    printf("%s}\n", bytes_text(&line));
    bytes_free(&line);
    return true;
}

static bool create(admin_connection_t *admin_connection, tournament_order_t *wish)
{
    if (!admin_connection_order(admin_connection, wish)) {
        return false;
    }
    int32_t id = admin_connection->scene.tournaments.answer.id;
    fprintf(stderr, "tournament %d is made\n", id);
    bytes_t codes = {0};
    pass_on_codes(admin_connection, wish, &codes);
    bool done = admin_connection->order->server.detaches ? print_new(admin_connection, id, &codes)
                                                         : follow(admin_connection, id);
    bytes_free(&codes);
    return done;
}

bool hold_on_server(tournament_args_t *order, error_text_t *error)
{
    tournament_order_t *wish = &order->server.wish;
    bytes_t maze_text = {0};
    admin_connection_t admin_connection;
    bool done =
        (!order->maze || maze_request(order->maze, &wish->terms.settings, &maze_text, error)) &&
        tournament_args_find_host_key(order, error) && export_prepare(order->folder, false, error);
    wish->maze_text = bytes_span(&maze_text);
    order->server.invites_bots = true;
    done = done &&
           leave(&admin_connection,
                 admin_connection_open(&admin_connection, order) && create(&admin_connection, wish),
                 error);
    bytes_free(&maze_text);
    return done;
}

bool enter_on_server(const tournament_args_t *order, int32_t id, error_text_t *error)
{
    admin_connection_t admin_connection;
    return leave(&admin_connection,
                 admin_connection_open(&admin_connection, order) &&
                     admin_connection_enter(&admin_connection, id) && follow(&admin_connection, id),
                 error);
}

typedef bool errand_fn(admin_connection_t *admin_connection, int32_t id);

static int run_errand(args_t *args, order_needs_t needs, errand_fn *errand)
{
    tournament_args_t order = {0};
    error_text_t error;
    admin_connection_t admin_connection;
    int32_t id = 0;
    bool done =
        tournament_args_read_command(args, needs, &order, &id, &error) &&
        (needs != NEEDS_KEY || tournament_args_find_host_key(&order, &error)) &&
        export_prepare(order.folder, true, &error) &&
        leave(&admin_connection,
              admin_connection_open(&admin_connection, &order) && errand(&admin_connection, id),
              &error);
    tournament_args_free(&order);
    return args->failed ? EXIT_USAGE : done ? EXIT_SUCCESS : command_fail(&error);
}

static bool list(admin_connection_t *admin_connection, int32_t first)
{
    const tournament_scene_t *told = &admin_connection->scene.tournaments;
    for (bool goes_on = true; goes_on; first = told->list.next) {
        int32_t seen = told->list_serial;
        session_follow_tournaments(session_thread_lock(admin_connection->link), true, first);
        session_thread_unlock(admin_connection->link);
        for (int32_t waits = 0; told->list_serial <= seen; waits++) {
            if (!admin_connection_wait(admin_connection)) {
                return false;
            }
            if (waits == LIST_WAITS_MAX) {
                return FAIL(&admin_connection->error, "the server did not answer in time");
            }
        }
        for (int32_t i = 0; i < told->list.count; i++) {
            print_summary(&told->list.items[i]);
        }
        goes_on = told->list.next > first && told->list.count > 0;
    }
    return true;
}

static bool start(admin_connection_t *admin_connection, int32_t id)
{
    return admin_connection_order(admin_connection, &(tournament_order_t){ORDER_START, .id = id}) &&
           print_state(admin_connection, id);
}

static bool cancel(admin_connection_t *admin_connection, int32_t id)
{
    return admin_connection_order(admin_connection,
                                  &(tournament_order_t){ORDER_CANCEL, .id = id}) &&
           print_state(admin_connection, id);
}

int command_tournament_list(args_t *args)
{
    return run_errand(args, NEEDS_NOTHING, list);
}

int command_tournament_start(args_t *args)
{
    return run_errand(args, NEEDS_KEY, start);
}

int command_tournament_cancel(args_t *args)
{
    return run_errand(args, NEEDS_KEY, cancel);
}

int command_tournament_export(args_t *args)
{
    return run_errand(args, NEEDS_FOLDER, export_tournament);
}

int command_tournament_resume(args_t *args)
{
    return run_errand(args, NEEDS_BOTS, follow);
}
