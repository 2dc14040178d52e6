#include "tests/netsim/scenario.h"

#include "base/text.h"
#include "server/core/admin/admin.h"
#include "server/core/lobby/lobby.h"
#include "server/core/room/match_runner.h"

#include <assert.h>

enum { STEP_MS = 700, WAIT_MS = 16000, SLICE_MS = 50, MATCH_MS_MAX = 600000 };

typedef enum { IS_THERE, IS_AWAY, HAS_QUIT, WAS_REFUSED } whereabouts_t;

typedef struct {
    scenario_t scenario;
    whereabouts_t players[SEATS_MAX];
} branch_t;

/* False if the action makes no sense for this player just now. */
static bool follow(whereabouts_t *player, action_t action)
{
    whereabouts_t before = *player;
    if (action == ACTION_RETURN) {
        *player = before == IS_AWAY ? IS_THERE : WAS_REFUSED;
        return before == IS_AWAY || before == HAS_QUIT;
    }
    *player = action == ACTION_DROP ? IS_AWAY : HAS_QUIT;
    return before == IS_THERE;
}

static bool is_anyone_away(const branch_t *branch)
{
    bool away = false;
    for (int32_t player = 0; player < branch->scenario.players; player++) {
        away |= branch->players[player] == IS_AWAY;
    }
    return away;
}

static void explore(const branch_t *branch, int32_t length, int32_t after_ms, scenario_fn *visit,
                    void *context)
{
    visit(&branch->scenario, context);
    for (int32_t player = 0; player < branch->scenario.players && length > 0; player++) {
        for (action_t action = ACTION_DROP; action <= ACTION_WAIT; action++) {
            branch_t next = *branch;
            next.scenario.steps[next.scenario.count++] = (step_t){after_ms, player, action};
            if (action == ACTION_WAIT ? player == 0 && is_anyone_away(branch)
                                      : follow(&next.players[player], action)) {
                explore(&next, length - 1, STEP_MS, visit, context);
            }
        }
    }
}

void scenario_each(int32_t players, int32_t length, int32_t first_ms, scenario_fn *visit,
                   void *context)
{
    assert(length <= SCENARIO_STEPS_MAX);
    explore(&(branch_t){.scenario.players = players}, length, first_ms, visit, context);
}

scenario_t scenario_draw(int32_t players, rng_t *rng)
{
    /* Quitting is rare here, since it leaves a player nothing more to do. */
    static const action_t ACTIONS_BY_WEIGHT[] = {
        ACTION_DROP,   ACTION_DROP,   ACTION_DROP,   ACTION_VANISH, ACTION_VANISH,
        ACTION_RETURN, ACTION_RETURN, ACTION_RETURN, ACTION_RETURN, ACTION_RETURN,
        ACTION_RETURN, ACTION_JOIN,   ACTION_WAIT,   ACTION_QUIT,   ACTION_KICK};
    scenario_t scenario = {.players = players, .count = 5 + rng_below(rng, 8)};
    for (int32_t i = 0; i < scenario.count; i++) {
        step_t *step = &scenario.steps[i];
        step->after_ms = 300 + rng_below(rng, i == 0 ? 20000 : 4000);
        step->player = rng_below(rng, players);
        step->action = ACTIONS_BY_WEIGHT[rng_below(rng, COUNT_OF(ACTIONS_BY_WEIGHT))];
    }
    return scenario;
}

typedef struct {
    rig_t *rig;
    scenario_end_t *end;
    bool is_over;
    int32_t turn, earlier_play;
    micros_t vanished[SEATS_MAX];
} run_t;

/* Counts from the frames that the server showed, and not from its own count. */
static void count_play(run_t *run)
{
    const view_t *view = &run->rig->referee.latest;
    if (view->turn != run->turn) {
        run->turn = view->turn;
        run->earlier_play = run->end->frames_played;
    }
    int32_t last = phase_ends_turn(view->phase) ? view->phase_start : view->frame;
    run->end->frames_played = run->earlier_play + max_i32(0, last - COUNTDOWN_FRAMES);
}

static const room_t *room_of(const run_t *run)
{
    return room_table_find(&server_lobby(run->rig->server)->table, DEFAULT_ROOM);
}

static void pass_time(run_t *run, int32_t ms)
{
    while (!run->is_over && referee_is_content(&run->rig->referee) && ms > 0) {
        rig_run_ms(run->rig, SLICE_MS);
        ms -= SLICE_MS;
        count_play(run);
        run->is_over = !room_is_playing(room_of(run));
    }
}

static void go(run_t *run, int32_t player, action_t action)
{
    rig_t *rig = run->rig;
    client_t *client = &rig->clients[player];
    attendance_t *attendance = &run->end->players[player];
    attendance->is_there = false;
    attendance->has_quit = action == ACTION_QUIT || action == ACTION_KICK;
    attendance->went_at = run->end->frames_played;
    run->vanished[player] = action == ACTION_VANISH ? rig->now : 0;
    ban_t ban;
    error_text_t error;
    if (action == ACTION_QUIT) {
        session_leave(client->session);
        client_wake(client);
    } else if (action == ACTION_KICK && ban_of_name(client->options.names[0], &ban, &error)) {
        admin_kick(server_admin(rig->server), &ban, "kicked", rig->now);
    } else {
        client_cut(client, action == ACTION_DROP ? CUT_RESET : CUT_SILENT, MATCH_MS_MAX);
    }
}

static void come(run_t *run, int32_t player, bool has_key)
{
    client_t *client = &run->rig->clients[player];
    attendance_t *attendance = &run->end->players[player];
    char first = client->options.seat_key[0];
    client_cut(client, CUT_MOVED, 0);
    client->options.seat_key[0] = (char)(has_key ? first : '?');
    client_restart(client);
    client->options.seat_key[0] = first;
    /* A return that ends the match may be followed by the result in the same instant. */
    rig_run_ms(run->rig, 1);
    session_scene(client->session, client_now(client), &client->scene);
    attendance->is_there = client->scene.status == SESSION_JOINED;
    attendance->returns += attendance->is_there;
    if (!attendance->is_there) {
        client_cut(client, CUT_RESET, MATCH_MS_MAX);
    }
}

static void take_step(run_t *run, const step_t *step)
{
    bool is_there = run->end->players[step->player].is_there;
    if (step->action == ACTION_WAIT) {
        pass_time(run, WAIT_MS);
    } else if (step->action == ACTION_RETURN || (step->action == ACTION_JOIN && !is_there)) {
        come(run, step->player, step->action == ACTION_RETURN);
    } else if (step->action != ACTION_JOIN && is_there) {
        go(run, step->player, step->action);
    }
}

bool scenario_play(rig_t *rig, const scenario_t *scenario, scenario_end_t *end)
{
    *end = (scenario_end_t){0};
    run_t run = {.rig = rig, .end = end};
    for (int32_t player = 0; player < scenario->players; player++) {
        end->players[player].is_there = true;
    }
    for (int32_t i = 0; i < scenario->count; i++) {
        pass_time(&run, scenario->steps[i].after_ms);
        if (!run.is_over) {
            take_step(&run, &scenario->steps[i]);
        }
    }
    pass_time(&run, MATCH_MS_MAX);
    end->result = room_of(&run)->last_result;
    for (int32_t player = 0; player < scenario->players; player++) {
        end->players[player].is_unnoticed =
            !end->players[player].is_there &&
            rig->now - run.vanished[player] <= SUSPECT_SILENCE + MILLISECONDS(SLICE_MS);
    }
    return run.is_over && referee_is_content(&rig->referee);
}

error_text_t scenario_describe(const scenario_t *scenario)
{
    static const char *const NAMES[ACTIONS] = {"drop",   "quit", "return", "wait",
                                               "vanish", "kick", "join"};
    bytes_t text = {0};
    for (int32_t i = 0; i < scenario->count; i++) {
        const step_t *step = &scenario->steps[i];
        bytes_printf(&text, "+%d %s %d, ", step->after_ms, NAMES[step->action], step->player);
    }
    error_text_t description;
    error_set(&description, "%.*s", (int)text.size, text.size ? (const char *)text.data : "");
    bytes_free(&text);
    return description;
}
