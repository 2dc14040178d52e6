/* `load`: reads the arguments of a load test, runs it, and prints its report. */
#include "base/alloc.h"
#include "client/native/maze_request.h"
#include "client/tool/commands.h"
#include "client/tool/load/load.h"
#include "client/tool/server_args.h"
#include "protocol/json/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    MATCHES_MAX = 20000,
    WATCHERS_MAX = 50000,
    SECONDS_MAX = 24 * 3600,
    CHURN_MAX = 1000,
    SPARE_DESCRIPTORS = 64,
};

static bool provide_descriptors(const load_plan_t *plan, error_text_t *error)
{
    rlim_t needed = 2 * (rlim_t)plan->matches + (rlim_t)plan->watchers + SPARE_DESCRIPTORS;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) {
        return true;
    }
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           FAIL(error, "this load needs %ju open files, and the system allows %ju (ulimit -Hn)",
                (uintmax_t)needed, (uintmax_t)limit.rlim_max);
}

static void print_report(const load_report_t *report)
{
    lateness_t *all = alloc_zeroed(1, sizeof *all);
    all->count = report->players.count + report->watchers.count;
    for (int32_t ms = 0; ms <= LATENESS_MS_MAX; ms++) {
        all->by_ms[ms] = report->players.by_ms[ms] + report->watchers.by_ms[ms];
    }
    print_json_line(
        stdout,
        json_pack("{si sI si si si si sI sI so}", "matches", report->matches, "snapshots",
                  (json_int_t)all->count, "dropped", report->dropped, "late_p99_ms",
                  lateness_percentile_ms(all, 99), "late_p50_ms", lateness_percentile_ms(all, 50),
                  "players_late_p99_ms", lateness_percentile_ms(&report->players, 99), "finished",
                  (json_int_t)report->finished, "bytes_in", (json_int_t)report->bytes_in, "seconds",
                  rounded_to_json((double)report->measured / (double)SECONDS(1), 2)));
    free(all);
}

static bool run(const load_plan_t *plan, error_text_t *error)
{
    load_report_t *report = alloc_zeroed(1, sizeof *report);
    load_run(plan, report);
    bool done = report->matches > 0 || FAIL(error, "no match got going%s%s",
                                            report->dropped ? ": " : "", report->first_drop.text);
    if (done) {
        if (report->dropped > 0) {
            fprintf(stderr, "the first connection to drop: %s\n", report->first_drop.text);
        }
        print_report(report);
    }
    free(report);
    return done;
}

static void read_arguments(args_t *args, load_plan_t *plan, const char **maze)
{
    server_args_t server = {.transport = TRANSPORT_PLAIN_ON_LOOPBACK};
    while (args_next(args)) {
        if (args_flag(args, "--keep-results")) {
            plan->join.leaves_no_trace = false;
        } else if (!args_int32(args, "--matches", 1, MATCHES_MAX, &plan->matches) &&
                   !args_int32(args, "--watchers", 0, WATCHERS_MAX, &plan->watchers) &&
                   !args_int32(args, "--seconds", 1, SECONDS_MAX, &plan->seconds) &&
                   !args_int32(args, "--churn", 0, CHURN_MAX, &plan->churn) &&
                   !settings_take_option(&plan->join.settings, args, maze) &&
                   !server_args_take(args, &server)) {
            args_reject(args);
        }
    }
    session_options_t options = {.purpose = JOIN_BROWSE};
    server_args_check(args, &server, &plan->address, &options);
    memcpy(plan->join.password, options.password, sizeof options.password);
    settings_t *settings = &plan->join.settings;
    settings->seats = settings->seats ? settings->seats : 2 + settings->bots;
    settings_t trial = *settings;
    if (args->failed) {
        return;
    }
    if (plan->matches == 0 || plan->seconds == 0) {
        ARGS_FAIL(args, "%s is missing", plan->matches ? "--seconds" : "--matches");
    } else if (!settings_complete(&trial, &args->error)) {
        args->failed = true;
    } else if (trial.seats - trial.bots != 2) {
        ARGS_FAIL(args, "a load has two players in each match; --bots can fill other seats");
    }
}

bool command_load(args_t *args, error_text_t *error)
{
    load_plan_t plan = {.join.leaves_no_trace = true};
    const char *maze = NULL;
    read_arguments(args, &plan, &maze);
    if (args->failed) {
        return false;
    }
    bytes_t maze_text = {0};
    bool has_maze = !maze || maze_request(maze, &plan.join.settings, &maze_text, error);
    plan.join.maze_text = bytes_span(&maze_text);
    bool done = has_maze && provide_descriptors(&plan, error) && run(&plan, error);
    bytes_free(&maze_text);
    return done;
}
