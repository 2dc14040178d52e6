#include "client/tool/tournament/stable.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/tool/program/pilot.h"
#include "os/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define READY_PERIOD MILLISECONDS(500)

typedef struct {
    const char *name;
    const contender_t *contender;
    link_t *link; /* NULL between two */
    program_t *program;
    pilot_t *pilot;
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

struct stable {
    const order_t *order;
    int32_t count;
    runner_t *runners;
    size_t fault_count;
    fault_t *faults;
};

stable_t *stable_open(const order_t *order)
{
    stable_t *stable = alloc_zeroed(1, sizeof *stable);
    stable->order = order;
    stable->count = order->plan.entrants;
    stable->runners = alloc_zeroed((size_t)stable->count + 1, sizeof *stable->runners);
    for (int32_t i = 0; i < stable->count; i++) {
        stable->runners[i].name = order->plan.names[i];
        stable->runners[i].contender = &order->bots[i];
    }
    return stable;
}

/* It readies by hand, so that no match starts with the last one's program. */
static bool saddle(const order_t *order, runner_t *runner, problem_t *problem)
{
    session_options_t options = order->server.options;
    options.players = 1;
    options.readies_by_hand = true;
    options.pilot = runner->contender->level;
    text_copy(options.names[0], NAME_SIZE, runner->name);
    if (runner->code[0]) {
        memcpy(options.codes[0], runner->code, NAME_CODE_SIZE);
    }
    if (runner->contender->level == BOT_NONE) {
        runner->program =
            program_start(runner->name, runner->contender->text, &order->venue.programs, problem);
        if (!runner->program) {
            return false;
        }
        runner->pilot = pilot_create(runner->program, &options);
    }
    runner->link = link_open(&order->server.address, &options);
    if (runner->pilot) {
        pilot_take_off(runner->pilot, runner->link);
    }
    return true;
}

static void note_fault(stable_t *stable, const runner_t *runner, const char *text)
{
    fprintf(stderr, "%s forfeits: %s\n", runner->name, text);
    stable->faults = alloc_resize(stable->faults, stable->fault_count + 1, sizeof(fault_t));
    fault_t *fault = &stable->faults[stable->fault_count++];
    *fault = (fault_t){.name = runner->name, .text = strdup(text)};
    memcpy(fault->room, runner->room, ROOM_NAME_SIZE);
}

static void unsaddle(stable_t *stable, runner_t *runner)
{
    const char *fault = runner->pilot ? pilot_land(runner->pilot) : NULL;
    if (fault && runner->room[0]) {
        note_fault(stable, runner, fault);
    }
    if (runner->link) {
        link_close(runner->link);
    }
    if (runner->pilot) {
        pilot_destroy(runner->pilot);
    }
    program_stop(runner->program);
    scene_free(&runner->scene);
    runner_t fresh = {runner->name, runner->contender, .has_joined = runner->has_joined};
    memcpy(fresh.code, runner->code, NAME_CODE_SIZE);
    *runner = fresh;
}

void stable_close(stable_t *stable)
{
    for (int32_t i = 0; i < stable->count; i++) {
        unsaddle(stable, &stable->runners[i]);
    }
    for (size_t i = 0; i < stable->fault_count; i++) {
        free(stable->faults[i].text);
    }
    free(stable->faults);
    free(stable->runners);
    free(stable);
}

/* One that fails while it waits stays until its match begins, and forfeits that. */
static bool program_is_done(runner_t *runner)
{
    const room_info_t *room = &runner->scene.room;
    bool is_well = pilot_follow(runner->pilot, &runner->scene);
    if (room->state == ROOM_PLAYING && !runner->room[0]) {
        memcpy(runner->room, room->name, ROOM_NAME_SIZE);
    }
    return runner->room[0] && (!is_well || room->state != ROOM_PLAYING);
}

/* One that is kicked or banned must not take the others' matches with it. */
static bool lose_link(stable_t *stable, runner_t *runner, micros_t now, problem_t *problem)
{
    const scene_t *scene = &runner->scene;
    if (scene->refusal == REFUSED_NAME_RESERVED && stable->order->server.invites_bots &&
        !runner->code[0]) {
        unsaddle(stable, runner);
        runner->may_open = NEVER;
        return true;
    }
    bool may_pass = failure_may_pass(scene);
    if (!runner->has_joined || (!may_pass && stable->count == 1)) {
        return FAIL(problem, "%s cannot play: %s", runner->name, scene->problem.text);
    }
    if (!may_pass) {
        fprintf(stderr, "%s plays no more: %s\n", runner->name, scene->problem.text);
    }
    unsaddle(stable, runner);
    runner->may_open = may_pass ? now + REOPEN_DELAY : NEVER;
    return true;
}

static bool tend(stable_t *stable, runner_t *runner, micros_t now, problem_t *problem)
{
    if (!runner->link) {
        return now < runner->may_open || saddle(stable->order, runner, problem);
    }
    scene_t *scene = &runner->scene;
    link_scene(runner->link, scene);
    runner->has_joined |= scene->status == SESSION_JOINED;
    if (scene->status == SESSION_FAILED) {
        return lose_link(stable, runner, now, problem);
    }
    if (runner->pilot && program_is_done(runner)) {
        unsaddle(stable, runner);
    } else if (scene->in_room && scene->room.state == ROOM_WAITING && now >= runner->may_ready &&
               !scene->room.seats[scene->local_seats[0]].wants_rematch) {
        runner->may_ready = now + READY_PERIOD;
        session_ask_rematch(link_lock(runner->link));
        link_unlock(runner->link);
    }
    return true;
}

bool stable_tend(stable_t *stable, problem_t *problem)
{
    for (int32_t i = 0; i < stable->count; i++) {
        if (!tend(stable, &stable->runners[i], system_now(), problem)) {
            return false;
        }
    }
    return true;
}

bool stable_give_code(stable_t *stable, const char *name, const char *code)
{
    for (int32_t i = 0; i < stable->count; i++) {
        runner_t *runner = &stable->runners[i];
        if (strcmp(runner->name, name) != 0) {
            continue;
        }
        if (code[0] || runner->may_open == NEVER) {
            unsaddle(stable, runner); /* so it joins again */
            text_copy(runner->code, NAME_CODE_SIZE, code);
        }
        return true;
    }
    return false;
}

bool stable_is_connected(const stable_t *stable)
{
    for (int32_t i = 0; i < stable->count; i++) {
        const runner_t *runner = &stable->runners[i];
        if (runner->scene.status != SESSION_JOINED && runner->may_open != NEVER) {
            return false;
        }
    }
    return true;
}

link_t *stable_link(const stable_t *stable)
{
    return stable->runners[0].link;
}

const scene_t *stable_scene(const stable_t *stable)
{
    return &stable->runners[0].scene;
}

/* The latest, since a match that a restart has interrupted is played again in the same room. */
const char *stable_fault(const stable_t *stable, const char *name, const char *room)
{
    for (size_t i = stable->fault_count; i > 0; i--) {
        const fault_t *fault = &stable->faults[i - 1];
        if (strcmp(fault->room, room) == 0 && text_equal_any_case(fault->name, name)) {
            return fault->text;
        }
    }
    return NULL;
}
