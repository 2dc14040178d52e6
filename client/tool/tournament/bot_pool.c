#include "client/tool/tournament/bot_pool.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/tool/external_bot/bot_thread.h"
#include "platform/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define READY_PERIOD MILLISECONDS(500)

typedef struct {
    const char *name;
    const bot_spec_t *bot_spec;
    session_thread_t *link; /* NULL between two */
    program_t *program;
    bot_thread_t *pilot;
    scene_t scene;
    bool has_joined;
    char code[NAME_CODE_SIZE]; /* of its invitation, if this tool has made one */
    char room[ROOM_NAME_SIZE]; /* where its program has played */
    micros_t may_open;         /* NEVER once the server has turned it out, or until it has a code */
    micros_t may_ready;
} runner_t;

typedef struct {
    const char *name;
    char room[ROOM_NAME_SIZE];
    char *text;
} fault_t;

struct bot_pool {
    const tournament_args_t *order;
    int32_t count;
    runner_t *runners;
    size_t fault_count;
    fault_t *faults;
};

bot_pool_t *bot_pool_open(const tournament_args_t *order)
{
    bot_pool_t *bot_pool = alloc_zeroed(1, sizeof *bot_pool);
    bot_pool->order = order;
    bot_pool->count = order->plan.entrants;
    bot_pool->runners = alloc_zeroed((size_t)bot_pool->count + 1, sizeof *bot_pool->runners);
    for (int32_t i = 0; i < bot_pool->count; i++) {
        bot_pool->runners[i].name = order->plan.names[i];
        bot_pool->runners[i].bot_spec = &order->bots[i];
    }
    return bot_pool;
}

/* It readies by hand, so that no match starts with the last one's program. */
static bool saddle(const tournament_args_t *order, runner_t *runner, error_text_t *error)
{
    session_options_t options = order->server.options;
    options.players = 1;
    options.readies_by_hand = true;
    options.pilot = runner->bot_spec->level;
    text_copy(options.names[0], NAME_SIZE, runner->name);
    if (runner->code[0]) {
        memcpy(options.codes[0], runner->code, NAME_CODE_SIZE);
    }
    if (runner->bot_spec->level == BOT_NONE) {
        runner->program = program_start(runner->name, runner->bot_spec->text,
                                        &order->local_setup.programs, error);
        if (!runner->program) {
            return false;
        }
        runner->pilot = bot_thread_create(runner->program, &options);
    }
    runner->link = session_thread_open(&order->server.address, &options);
    if (runner->pilot) {
        bot_thread_take_off(runner->pilot, runner->link);
    }
    return true;
}

static void note_fault(bot_pool_t *bot_pool, const runner_t *runner, const char *text)
{
    fprintf(stderr, "%s forfeits: %s\n", runner->name, text);
    bot_pool->faults = alloc_resize(bot_pool->faults, bot_pool->fault_count + 1, sizeof(fault_t));
    fault_t *fault = &bot_pool->faults[bot_pool->fault_count++];
    *fault = (fault_t){.name = runner->name, .text = strdup(text)};
    memcpy(fault->room, runner->room, ROOM_NAME_SIZE);
}

static void unsaddle(bot_pool_t *bot_pool, runner_t *runner)
{
    const char *fault = runner->pilot ? bot_thread_land(runner->pilot) : NULL;
    if (fault && runner->room[0]) {
        note_fault(bot_pool, runner, fault);
    }
    if (runner->link) {
        session_thread_close(runner->link);
    }
    if (runner->pilot) {
        bot_thread_destroy(runner->pilot);
    }
    program_stop(runner->program);
    scene_free(&runner->scene);
    runner_t fresh = {runner->name, runner->bot_spec, .has_joined = runner->has_joined};
    memcpy(fresh.code, runner->code, NAME_CODE_SIZE);
    *runner = fresh;
}

void bot_pool_close(bot_pool_t *bot_pool)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        unsaddle(bot_pool, &bot_pool->runners[i]);
    }
    for (size_t i = 0; i < bot_pool->fault_count; i++) {
        free(bot_pool->faults[i].text);
    }
    free(bot_pool->faults);
    free(bot_pool->runners);
    free(bot_pool);
}

/* One that fails while it waits stays until its match begins, and forfeits that. */
static bool program_is_done(runner_t *runner)
{
    const room_info_t *room = &runner->scene.room;
    bool is_well = bot_thread_follow(runner->pilot, &runner->scene);
    if (room->state == ROOM_PLAYING && !runner->room[0]) {
        memcpy(runner->room, room->name, ROOM_NAME_SIZE);
    }
    return runner->room[0] && (!is_well || room->state != ROOM_PLAYING);
}

/* One that is kicked or banned must not take the others' matches with it. */
static bool lose_link(bot_pool_t *bot_pool, runner_t *runner, micros_t now, error_text_t *error)
{
    const scene_t *scene = &runner->scene;
    if (scene->refusal == REFUSED_NAME_RESERVED && bot_pool->order->server.invites_bots &&
        !runner->code[0]) {
        unsaddle(bot_pool, runner);
        runner->may_open = NEVER;
        return true;
    }
    bool may_pass = failure_may_pass(scene);
    if (!runner->has_joined || (!may_pass && bot_pool->count == 1)) {
        return FAIL(error, "%s cannot play: %s", runner->name, scene->error.text);
    }
    if (!may_pass) {
        fprintf(stderr, "%s plays no more: %s\n", runner->name, scene->error.text);
    }
    unsaddle(bot_pool, runner);
    runner->may_open = may_pass ? now + REOPEN_DELAY : NEVER;
    return true;
}

static bool tend(bot_pool_t *bot_pool, runner_t *runner, micros_t now, error_text_t *error)
{
    if (!runner->link) {
        return now < runner->may_open || saddle(bot_pool->order, runner, error);
    }
    scene_t *scene = &runner->scene;
    session_thread_scene(runner->link, scene);
    runner->has_joined |= scene->status == SESSION_JOINED;
    if (scene->status == SESSION_FAILED) {
        return lose_link(bot_pool, runner, now, error);
    }
    if (runner->pilot && program_is_done(runner)) {
        unsaddle(bot_pool, runner);
    } else if (scene->in_room && scene->room.state == ROOM_WAITING && now >= runner->may_ready &&
               !scene->room.seats[scene->local_seats[0]].wants_rematch) {
        runner->may_ready = now + READY_PERIOD;
        session_ask_rematch(session_thread_lock(runner->link));
        session_thread_unlock(runner->link);
    }
    return true;
}

bool bot_pool_tend(bot_pool_t *bot_pool, error_text_t *error)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        if (!tend(bot_pool, &bot_pool->runners[i], system_now(), error)) {
            return false;
        }
    }
    return true;
}

bool bot_pool_give_code(bot_pool_t *bot_pool, const char *name, const char *code)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        runner_t *runner = &bot_pool->runners[i];
        if (strcmp(runner->name, name) != 0) {
            continue;
        }
        if (code[0] || runner->may_open == NEVER) {
            unsaddle(bot_pool, runner); /* so it joins again */
            text_copy(runner->code, NAME_CODE_SIZE, code);
        }
        return true;
    }
    return false;
}

bool bot_pool_is_connected(const bot_pool_t *bot_pool)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        const runner_t *runner = &bot_pool->runners[i];
        if (runner->scene.status != SESSION_JOINED && runner->may_open != NEVER) {
            return false;
        }
    }
    return true;
}

session_thread_t *bot_pool_link(const bot_pool_t *bot_pool)
{
    return bot_pool->runners[0].link;
}

const scene_t *bot_pool_scene(const bot_pool_t *bot_pool)
{
    return &bot_pool->runners[0].scene;
}

/* The latest, since a match that a restart has interrupted is played again in the same room. */
const char *bot_pool_fault(const bot_pool_t *bot_pool, const char *name, const char *room)
{
    for (size_t i = bot_pool->fault_count; i > 0; i--) {
        const fault_t *fault = &bot_pool->faults[i - 1];
        if (strcmp(fault->room, room) == 0 && text_equal_any_case(fault->name, name)) {
            return fault->text;
        }
    }
    return NULL;
}
