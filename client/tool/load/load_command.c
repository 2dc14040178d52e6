/* `load`: keeps many matches going on a server, and reports how well it keeps time. */
#include "base/alloc.h"
#include "client/core/reconnect.h"
#include "client/native/connection.h"
#include "client/native/maze_request.h"
#include "client/tool/commands.h"
#include "client/tool/load/load_client.h"
#include "client/tool/server_args.h"
#include "platform/system.h"
#include "protocol/json/writer.h"

#include <inttypes.h>
#include <signal.h>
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

/* Past this, it measures with those who have got in. */
#define GATHERING_TIME_MAX SECONDS(60)

enum { PLAYERS_PER_MATCH = 2, DIALS_AT_ONCE = 32, CHECK_MS = 20, SWEEP_MS = 2 };

typedef struct {
    address_t address;
    join_t join; /* the settings and the password that all use */
    int32_t matches, watchers;
    int32_t seconds; /* from when all are in place */
    int32_t churn;   /* matches a second whose people go, and make way for new ones */
} load_plan_t;

typedef struct {
    int32_t matches;  /* that ran */
    int32_t dropped;  /* connections that ended unasked, or were refused */
    int64_t finished; /* matches played to their result */
    int64_t bytes_in;
    micros_t measured;
    lateness_t players, watchers;
    error_text_t first_drop;
} load_report_t;

typedef struct load load_t;

/* One connection's place in the load. Whoever leaves it is followed by another. */
typedef struct {
    load_t *load;
    int32_t room;
    int32_t seat; /* or NO_SEAT */
    connection_t *connection;
    bool is_open;
    bool wants_to_dial;
    bool is_returning; /* it has lost a server that keeps its rooms, and is not back in its own */
    micros_t lost;
    load_client_t load_client;
} load_slot_t;

struct load {
    const load_plan_t *plan;
    load_report_t *report;
    uv_loop_t loop;
    uv_timer_t check, sweep;
    uv_signal_t interrupt, terminate;
    decoder_t *decoder;
    security_t security;
    uint64_t seed;
    uint32_t *room_codes;
    int32_t slot_count;
    load_slot_t *slots; /* the players, match by match, then the watchers */
    micros_t *dues;     /* by slot: one sweep of these costs less than a timer for each */
    int32_t dialling, next_to_dial;
    micros_t started, began; /* the second is NEVER until all are in place */
    int64_t churned;
    bool is_restarting; /* the server, until the matches are going again */
};

static void dial_some(load_t *load);

static void hang_up(load_slot_t *slot)
{
    if (slot->connection) {
        slot->load->dialling -= !slot->is_open;
        connection_close(slot->connection);
        load_client_free(&slot->load_client);
        slot->connection = NULL;
        slot->is_open = false;
    }
}

static void drop(load_slot_t *slot, const char *why)
{
    load_report_t *report = slot->load->report;
    if (report->dropped++ == 0) {
        error_set(&report->first_drop, "%s", why);
    }
    hang_up(slot);
    slot->is_returning = false;
    slot->load->dues[slot - slot->load->slots] = NEVER;
    dial_some(slot->load);
}

static void dial(load_slot_t *slot);

/* Each comes back in its own time, as the players' programs do. */
static void return_later(load_slot_t *slot, bool is_refused, const char *why)
{
    load_t *load = slot->load;
    micros_t now = system_now();
    if ((is_refused || slot->load_client.has_seen_restart) && !load->is_restarting) {
        load->is_restarting = true;
        fputs("the server is restarting\n", stderr);
    }
    slot->lost = slot->is_returning ? slot->lost : now;
    if (now - slot->lost > RECONNECT_RESTART_PATIENCE) {
        drop(slot, why);
        return;
    }
    hang_up(slot);
    slot->is_returning = true;
    slot->load_client.in_match = false;
    load->dues[slot - load->slots] = now + reconnect_restart_delay(hash_add(load->seed, now));
}

static void pump(load_slot_t *slot, micros_t now)
{
    micros_t due = load_client_advance(&slot->load_client, now);
    bool sent = connection_write(slot->connection, &slot->load_client.output);
    slot->load->dues[slot - slot->load->slots] = sent ? due : now;
}

static void on_sweep(uv_timer_t *timer)
{
    load_t *load = timer->data;
    micros_t now = system_now();
    for (int32_t i = 0; i < load->slot_count; i++) {
        if (load->dues[i] <= now && load->slots[i].is_open) {
            pump(&load->slots[i], system_now());
        } else if (load->dues[i] <= now) {
            load->dues[i] = NEVER;
            dial(&load->slots[i]);
        }
    }
}

static void on_opened(void *context)
{
    load_slot_t *slot = context;
    load_t *load = slot->load;
    join_t join = load->plan->join;
    load->security = *connection_security(slot->connection);
    if (load->security.kind == SECURITY_PLAIN) {
        join.password[0] = '\0';
    }
    snprintf(join.room, sizeof join.room, "LOAD%08" PRIX32, load->room_codes[slot->room]);
    if (slot->seat != NO_SEAT) {
        join.name_count = 1;
        join.rules_id = RULES_ID;
        snprintf(join.names[0], NAME_SIZE, "Load %c", 'A' + slot->seat);
        snprintf(join.seat_key, sizeof join.seat_key, "%016" PRIx64, system_seed());
    }
    join = slot->is_returning ? slot->load_client.join : join;
    micros_t now = system_now();
    load_client_begin(&slot->load_client, &join, hash_of(load->seed, slot->room, slot->seat), now);
    slot->is_open = true;
    load->dialling--;
    pump(slot, now);
    dial_some(load);
}

static void on_received(void *context, span_t bytes)
{
    load_slot_t *slot = context;
    load_t *load = slot->load;
    load_report_t *report = load->report;
    bool measures = load->began != NEVER;
    lateness_t *lateness = slot->seat == NO_SEAT ? &report->watchers : &report->players;
    micros_t now = system_now();
    int64_t results = slot->load_client.results;
    load_client_receive(&slot->load_client, load->decoder, bytes, now, measures ? lateness : NULL);
    report->bytes_in += measures ? (int64_t)bytes.size : 0;
    report->finished += slot->seat == 0 ? slot->load_client.results - results : 0;
    if (slot->is_returning && slot->load_client.has_room) {
        slot->is_returning = false;
        if (!load->is_restarting && !slot->load_client.has_seen_restart && report->dropped++ == 0) {
            error_set(&report->first_drop, "the server closed it");
        }
        load->is_restarting |= slot->load_client.has_seen_restart;
    }
    if (slot->load_client.failed) {
        drop(slot, slot->load_client.error.text);
    } else {
        pump(slot, now);
    }
}

static void on_ended(void *context, connection_end_t end, const char *why)
{
    load_slot_t *slot = context;
    if (slot->is_returning || slot->load_client.server_keeps_rooms) {
        return_later(slot, end == CONNECTION_REFUSED, why);
    } else {
        drop(slot, why);
    }
}

static void dial(load_slot_t *slot)
{
    load_t *load = slot->load;
    slot->connection =
        connection_open(&load->loop, &load->plan->address, &load->security,
                        (connection_events_t){on_opened, on_received, on_ended, slot});
    load->dialling++;
}

/* A few at a time, so that the server's backlog of connections is not what gets measured. */
static void dial_some(load_t *load)
{
    for (; load->next_to_dial < load->slot_count && load->dialling < DIALS_AT_ONCE;
         load->next_to_dial++) {
        load_slot_t *slot = &load->slots[load->next_to_dial];
        if (slot->wants_to_dial) {
            slot->wants_to_dial = false;
            slot->load_client = (load_client_t){0};
            dial(slot);
        }
    }
}

static void leave(load_slot_t *slot, bool politely)
{
    if (slot->is_open && politely) {
        message_write(&slot->load_client.output, MSG_LEAVE, NULL);
        connection_write(slot->connection, &slot->load_client.output);
    }
    hang_up(slot);
    slot->is_returning = false;
    slot->load->dues[slot - slot->load->slots] = NEVER;
}

/* Half of them say goodbye, and half just vanish. */
static void replace_match(load_t *load)
{
    uint64_t chance = hash_of(load->seed, load->churned++, 0);
    int32_t room = hash_below(chance, load->plan->matches);
    load->room_codes[room] = (uint32_t)hash_add(chance, 1);
    for (load_slot_t *slot = load->slots; slot < load->slots + load->slot_count; slot++) {
        if (slot->room == room) {
            leave(slot, load->churned % 2);
            slot->wants_to_dial = true;
        }
    }
    load->next_to_dial = 0;
    dial_some(load);
}

static int32_t count_matches(const load_t *load)
{
    int32_t count = 0;
    for (int32_t i = 0; i < load->plan->matches * PLAYERS_PER_MATCH; i += PLAYERS_PER_MATCH) {
        count += load->slots[i].load_client.in_match && load->slots[i + 1].load_client.in_match;
    }
    return count;
}

/* If a match has lost a player, the measurement does not wait for its other slots. */
static bool all_are_in_place(const load_t *load)
{
    for (const load_slot_t *slot = load->slots; slot < load->slots + load->slot_count; slot++) {
        const load_slot_t *players = &load->slots[(size_t)slot->room * PLAYERS_PER_MATCH];
        bool has_match = players[0].connection && players[1].connection;
        if (slot->wants_to_dial || slot->is_returning ||
            (slot->connection && has_match && !slot->load_client.in_match)) {
            return false;
        }
    }
    return true;
}

static void stop(load_t *load)
{
    load->report->measured = load->began == NEVER ? 0 : system_now() - load->began;
    load->next_to_dial = load->slot_count;
    for (load_slot_t *slot = load->slots; slot < load->slots + load->slot_count; slot++) {
        leave(slot, true);
    }
    uv_close((uv_handle_t *)&load->check, NULL);
    uv_close((uv_handle_t *)&load->sweep, NULL);
    uv_close((uv_handle_t *)&load->interrupt, NULL);
    uv_close((uv_handle_t *)&load->terminate, NULL);
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    stop(handle->data);
}

static void on_check(uv_timer_t *timer)
{
    load_t *load = timer->data;
    const load_plan_t *plan = load->plan;
    micros_t now = system_now();
    if (load->began == NEVER) {
        if (!all_are_in_place(load) && now - load->started < GATHERING_TIME_MAX) {
            return;
        }
        load->began = now;
        load->report->matches = count_matches(load);
        fputs("measuring\n", stderr);
    }
    if (load->is_restarting && all_are_in_place(load)) {
        load->is_restarting = false;
        fprintf(stderr, "matches that are going again: %d\n", count_matches(load));
    }
    if (now - load->began >= SECONDS(plan->seconds) || load->report->matches == 0) {
        stop(load);
        return;
    }
    while (load->churned < (now - load->began) * plan->churn / SECONDS(1)) {
        replace_match(load);
    }
}

static void lay_slots(load_t *load)
{
    const load_plan_t *plan = load->plan;
    int32_t players = plan->matches * PLAYERS_PER_MATCH;
    load->slot_count = players + plan->watchers;
    load->slots = alloc_zeroed((size_t)load->slot_count, sizeof *load->slots);
    load->dues = alloc_zeroed((size_t)load->slot_count, sizeof *load->dues);
    load->room_codes = alloc_zeroed((size_t)plan->matches, sizeof *load->room_codes);
    for (int32_t room = 0; room < plan->matches; room++) {
        load->room_codes[room] = (uint32_t)load->seed + (uint32_t)room;
    }
    for (int32_t i = 0; i < load->slot_count; i++) {
        load_slot_t *slot = &load->slots[i];
        slot->load = load;
        slot->room = i < players ? i / PLAYERS_PER_MATCH : (i - players) % plan->matches;
        slot->seat = i < players ? i % PLAYERS_PER_MATCH : NO_SEAT;
        slot->wants_to_dial = true;
        load->dues[i] = NEVER;
    }
}

/* The report starts zeroed. Ends early, and in good order, on SIGINT or SIGTERM. */
static void load_run(const load_plan_t *plan, load_report_t *report)
{
    load_t load = {
        .plan = plan,
        .report = report,
        .decoder = decoder_create(FROM_SERVER),
        .seed = (uint64_t)system_seed(),
        .started = system_now(),
        .began = NEVER,
    };
    uv_loop_init(&load.loop);
    uv_timer_init(&load.loop, &load.check);
    uv_timer_init(&load.loop, &load.sweep);
    uv_signal_init(&load.loop, &load.interrupt);
    uv_signal_init(&load.loop, &load.terminate);
    load.check.data = load.sweep.data = load.interrupt.data = load.terminate.data = &load;
    uv_signal_start(&load.interrupt, on_signal, SIGINT);
    uv_signal_start(&load.terminate, on_signal, SIGTERM);
    uv_timer_start(&load.check, on_check, CHECK_MS, CHECK_MS);
    uv_timer_start(&load.sweep, on_sweep, SWEEP_MS, SWEEP_MS);
    lay_slots(&load);
    dial_some(&load);
    uv_run(&load.loop, UV_RUN_DEFAULT);
    uv_loop_close(&load.loop);
    decoder_destroy(load.decoder);
    free(load.slots);
    free(load.dues);
    free(load.room_codes);
}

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

static void read_arguments(args_t *args, load_plan_t *plan, const char **maze, const char **legend)
{
    server_args_t server = {.transport = TRANSPORT_PLAIN_ON_LOOPBACK};
    while (args_next(args)) {
        if (args_flag(args, "--keep-results")) {
            plan->join.leaves_no_trace = false;
        } else if (!args_int32(args, "--matches", 1, MATCHES_MAX, &plan->matches) &&
                   !args_int32(args, "--watchers", 0, WATCHERS_MAX, &plan->watchers) &&
                   !args_int32(args, "--seconds", 1, SECONDS_MAX, &plan->seconds) &&
                   !args_int32(args, "--churn", 0, CHURN_MAX, &plan->churn) &&
                   !args_text(args, "--legend", legend) &&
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
    const char *maze = NULL, *legend = NULL;
    read_arguments(args, &plan, &maze, &legend);
    if (args->failed) {
        return false;
    }
    bytes_t maze_text = {0};
    bool has_maze = !maze || maze_request(maze, legend, &plan.join.settings, &maze_text, error);
    plan.join.maze_text = bytes_span(&maze_text);
    bool done = has_maze && provide_descriptors(&plan, error) && run(&plan, error);
    bytes_free(&maze_text);
    return done;
}
