#include "client/tool/tournament/tournament_args.h"

#include "base/csv.h"
#include "base/text.h"
#include "client/tool/workers.h"
#include "platform/files.h"
#include "platform/system.h"
#include "protocol/names.h"

#include <stdlib.h>
#include <string.h>

enum { ROSTER_SIZE_MAX = 2 << 20 };

/* The wish lists everyone, bots and invited people, in the order of the seeding. */
static bool add_name(tournament_args_t *order, const char *typed, error_text_t *error)
{
    tournament_order_t *wish = &order->server.wish;
    if (wish->name_count == ENTRANTS_MAX) {
        return FAIL(error, "a tournament takes at most %d players", ENTRANTS_MAX);
    }
    char *name = wish->names[wish->name_count];
    if (!name_normalise(typed, name, error)) {
        return FAIL(error, "player \"%.64s\": %s", typed, error->text);
    }
    for (int32_t entrant = 0; entrant < wish->name_count; entrant++) {
        if (names_equal(name, wish->names[entrant])) {
            return FAIL(error, "two players are called \"%s\"", name);
        }
    }
    wish->name_count++;
    return true;
}

bool tournament_args_add_bot(tournament_args_t *order, const char *name, const char *bot,
                             error_text_t *error)
{
    tournament_plan_t *plan = &order->plan;
    const tournament_order_t *wish = &order->server.wish;
    if (!add_name(order, name, error)) {
        return false;
    }
    char *kept = plan->names[plan->entrants];
    memcpy(kept, wish->names[wish->name_count - 1], NAME_SIZE);
    if (!bot_spec_read(span_of_text(bot), &order->bots[plan->entrants], error)) {
        return FAIL(error, "player \"%s\": %s", kept, error->text);
    }
    plan->entrants++;
    return true;
}

static void enter_option(args_t *args, tournament_args_t *order, const char *value)
{
    const char *sign = strchr(value, '=');
    if (!sign) {
        ARGS_FAIL(args, "--player takes NAME=BOT, as in Ada=hard, not \"%s\"", value);
        return;
    }
    char *name = strndup(value, (size_t)(sign - value));
    args->failed = !tournament_args_add_bot(order, name, sign + 1, &args->error);
    free(name);
}

static bool enter_roster(tournament_args_t *order, const char *path, error_text_t *error)
{
    static const char *const columns[] = {"name", "bot"};
    bytes_t file = {0};
    bool found = file_read(path, ROSTER_SIZE_MAX, &file, error);
    csv_t *csv = found ? csv_open(bytes_span(&file), columns, 2, 2, error) : NULL;
    bytes_free(&file);
    while (csv && csv_next(csv)) {
        error_text_t fault;
        if (!tournament_args_add_bot(order, csv_text(csv, 0), csv_text(csv, 1), &fault)) {
            csv_fail(csv, "%s", fault.text);
        }
    }
    return found && ((csv && csv_close(csv, error)) || FAIL(error, "%s: %s", path, error->text));
}

/* A fault in the roster's file sets `roster_fault`. */
static bool take_bots(args_t *args, tournament_args_t *order, error_text_t *roster_fault)
{
    const char *value = NULL;
    if (args_text(args, "--player", &value)) {
        enter_option(args, order, value);
    } else if (args_text(args, "--roster", &value)) {
        error_text_t fault;
        if (!args->failed && !enter_roster(order, value, &fault)) {
            *roster_fault = fault;
        }
    } else {
        return program_take_option(&order->local_setup.programs, args);
    }
    return true;
}

static bool take_folder(args_t *args, tournament_args_t *order)
{
    bool is_own = args_text(args, "--out", &order->folder);
    if (is_own && !args->failed && !order->folder[0]) {
        ARGS_FAIL(args, "--out needs a folder's name");
    }
    return is_own;
}

static void take_title(args_t *args, const char *typed, char title[TITLE_SIZE])
{
    if (strlen(typed) >= TITLE_SIZE || text_printable_length(span_of_text(typed)) < 0) {
        ARGS_FAIL(args, "a title is printable text of at most %d bytes", TITLE_SIZE - 1);
    }
    text_copy(title, TITLE_SIZE, typed);
}

static bool take_server_option(args_t *args, tournament_args_t *order)
{
    server_order_t *server = &order->server;
    tournament_terms_t *terms = &server->wish.terms;
    const char *value = "";
    if (args_text(args, "--invite", &value)) {
        args->failed = args->failed || !add_name(order, value, &args->error);
    } else if (args_text(args, "--title", &value)) {
        take_title(args, args->failed ? "" : value, terms->title);
    } else if (args_flag(args, "--open")) {
        terms->is_open = true;
    } else if (args_flag(args, "--start-by-hand")) {
        server->starts_by_hand = true;
    } else if (args_flag(args, "--detach")) {
        server->detaches = true;
    } else {
        return args_int32(args, "--most", ENTRANTS_MIN, ENTRANTS_MAX, &terms->most) ||
               args_int32(args, "--start-in", 1, START_SECONDS_MAX, &server->wish.start_seconds) ||
               args_int32(args, "--no-show-seconds", 1, NO_SHOW_SECONDS_MAX,
                          &terms->no_show_seconds) ||
               args_text(args, "--host-key-file", &server->key_file) ||
               (args->word[0] == '-' && place_take_server(args, &server->place));
    }
    return true;
}

static void check_place(args_t *args, server_order_t *server)
{
    server->options.purpose = JOIN_BROWSE;
    place_check(args, &server->place, &server->address, &server->options);
}

static bool complete_wish(tournament_args_t *order, error_text_t *error)
{
    server_order_t *server = &order->server;
    tournament_terms_t *terms = &server->wish.terms;
    if (terms->most && !terms->is_open) {
        return FAIL(error, "--most is for a tournament that is --open");
    }
    if (server->detaches && (order->plan.entrants > 0 || order->folder)) {
        return FAIL(error, "with --detach, nothing would stay to run the bots or fill --out");
    }
    terms->format = order->plan.format;
    terms->swiss_rounds = order->plan.swiss_rounds;
    terms->by_lot = order->plan.by_lot;
    terms->starts_when_full =
        !server->starts_by_hand && (terms->is_open ? terms->most > 0 : !server->wish.start_seconds);
    tournament_plan_t fullest = {.format = terms->format, .swiss_rounds = terms->swiss_rounds};
    fullest.entrants = !terms->is_open ? server->wish.name_count
                       : terms->most   ? terms->most
                                       : ENTRANTS_MAX;
    return tournament_plan_check(&fullest, error);
}

bool tournament_args_read(args_t *args, tournament_args_t *order, error_text_t *error)
{
    tournament_plan_t *plan = &order->plan;
    settings_t *settings = &order->local_setup.settings;
    const char *server_option = NULL;
    order->jobs = workers_default_count();
    error->text[0] = 0;
    while (!error->text[0] && args_next(args)) {
        const char *word = args->word;
        if (args_flag(args, "--shuffle")) {
            plan->by_lot = true;
        } else if (take_server_option(args, order)) {
            server_option = word;
        } else if (!args_choice(args, "--format", FORMAT_NAMES, FORMATS, &plan->format) &&
                   !args_int32(args, "--swiss-rounds", 1, ENTRANTS_MAX / 2, &plan->swiss_rounds) &&
                   !args_text(args, "--server", &order->server.place.address) &&
                   !args_int32(args, "--jobs", 1, JOBS_MAX, &order->jobs) &&
                   !take_folder(args, order) && !take_bots(args, order, error) &&
                   !settings_take_option(settings, args, &order->maze)) {
            args_reject(args);
        }
    }
    if (error->text[0] || args->failed) {
        return false;
    }
    order->server.wish.terms.settings = *settings; /* a server has its own defaults */
    args->failed = !tournament_settings_check(settings, &args->error);
    if (order->server.place.address) {
        check_place(args, &order->server);
        args->failed = args->failed || !complete_wish(order, &args->error);
    } else if (server_option) {
        ARGS_FAIL(args, "%.*s needs --server", (int)strcspn(server_option, "="), server_option);
    } else {
        args->failed = args->failed || !tournament_plan_check(plan, &args->error);
    }
    plan->seed = settings->has_seed ? settings->seed : system_seed() >> 10;
    return !args->failed;
}

bool tournament_args_read_command(args_t *args, order_needs_t needs, tournament_args_t *order,
                                  int32_t *id, error_text_t *error)
{
    const char *typed = NULL;
    error->text[0] = 0;
    while (!error->text[0] && args_next(args)) {
        if (!place_take_server(args, &order->server.place) &&
            !(needs != NEEDS_NOTHING && args_operand(args, &typed)) &&
            !(needs == NEEDS_KEY && args_text(args, "--host-key-file", &order->server.key_file)) &&
            !(needs >= NEEDS_FOLDER && take_folder(args, order)) &&
            !(needs == NEEDS_BOTS && take_bots(args, order, error))) {
            args_reject(args);
        }
    }
    if (error->text[0]) {
        return false;
    }
    check_place(args, &order->server);
    int64_t number = 0;
    if (!args->failed && needs != NEEDS_NOTHING &&
        !text_to_integer(typed ? typed : "", 1, TOURNAMENT_ID_MAX, &number)) {
        ARGS_FAIL(args, "give the tournament's number, as `tournament list` shows it");
    }
    *id = (int32_t)number;
    return !args->failed;
}

void tournament_args_free(tournament_args_t *order)
{
    for (int32_t entrant = 0; entrant < order->plan.entrants; entrant++) {
        free(order->bots[entrant].text);
    }
    maze_destroy(order->local_setup.maze);
}
