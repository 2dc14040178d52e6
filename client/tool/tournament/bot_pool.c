#include "client/tool/tournament/bot_pool.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/tool/external_bot/bot_thread.h"
#include "platform/system.h"
#include "protocol/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define READY_PERIOD MILLISECONDS(500)

enum { KEPT_ANNOTATIONS_SIZE_MAX = 256 << 20 };

typedef struct {
    const char *name;
    const bot_spec_t *bot_spec;
    session_thread_t *link; /* NULL between two */
    external_bot_t *program;
    bot_thread_t *bot_thread;
    scene_t scene;
    bool has_joined;
    char code[NAME_CODE_SIZE]; /* of its invitation, if this tool has made one */
    char room[ROOM_NAME_SIZE]; /* where its program has played */
    micros_t may_open;         /* NEVER once the server has removed it, or until it has a code */
    micros_t may_ready;
} pooled_bot_t;

typedef struct {
    const char *name;
    char room[ROOM_NAME_SIZE];
    char *text;
} fault_t;

/* One bot's marks and notes, which wait here until the match's replay is fetched. */
typedef struct {
    char match[MATCH_ID_SIZE];
    bytes_t log;
} kept_log_t;

struct bot_pool {
    const tournament_args_t *tournament_args;
    int32_t count;
    pooled_bot_t *pooled_bots;
    size_t fault_count;
    fault_t *faults;
    size_t log_count, logs_size;
    kept_log_t *logs;
};

bot_pool_t *bot_pool_open(const tournament_args_t *tournament_args)
{
    bot_pool_t *bot_pool = alloc_zeroed(1, sizeof *bot_pool);
    bot_pool->tournament_args = tournament_args;
    bot_pool->count = tournament_args->runs_no_bots ? 0 : tournament_args->plan.entrants;
    bot_pool->pooled_bots =
        alloc_zeroed((size_t)bot_pool->count + 1, sizeof *bot_pool->pooled_bots);
    for (int32_t i = 0; i < bot_pool->count; i++) {
        bot_pool->pooled_bots[i].name = tournament_args->plan.names[i];
        bot_pool->pooled_bots[i].bot_spec = &tournament_args->bots[i];
    }
    return bot_pool;
}

/* The bot says itself when it is ready, so that no match starts with the last one's program. */
static bool saddle(const tournament_args_t *tournament_args, pooled_bot_t *pooled,
                   error_text_t *error)
{
    session_options_t options = tournament_args->server.options;
    options.players = 1;
    options.readies_by_hand = true;
    options.pilot = pooled->bot_spec->level;
    text_copy(options.names[0], NAME_SIZE, pooled->name);
    if (pooled->code[0]) {
        memcpy(options.codes[0], pooled->code, NAME_CODE_SIZE);
    }
    if (pooled->bot_spec->level == BOT_NONE) {
        pooled->program = program_start(pooled->name, pooled->bot_spec,
                                        &tournament_args->local_setup.programs, error);
        if (!pooled->program) {
            return false;
        }
        pooled->bot_thread = bot_thread_create(pooled->program, &options);
    }
    pooled->link = session_thread_open(&tournament_args->server.address, &options);
    if (pooled->bot_thread) {
        bot_thread_start(pooled->bot_thread, pooled->link);
    }
    return true;
}

static void note_fault(bot_pool_t *bot_pool, const pooled_bot_t *pooled, const char *text)
{
    fprintf(stderr, "%s forfeits: %s\n", pooled->name, text);
    bot_pool->faults = alloc_resize(bot_pool->faults, bot_pool->fault_count + 1, sizeof(fault_t));
    fault_t *fault = &bot_pool->faults[bot_pool->fault_count++];
    *fault = (fault_t){.name = pooled->name, .text = strdup(text)};
    memcpy(fault->room, pooled->room, ROOM_NAME_SIZE);
}

static void keep_annotations(bot_pool_t *bot_pool, const pooled_bot_t *pooled)
{
    span_t log = bot_thread_annotations(pooled->bot_thread);
    if (log.size == 0 || !pooled->scene.has_result || !bot_pool->tournament_args->folder ||
        bot_pool->logs_size + log.size > KEPT_ANNOTATIONS_SIZE_MAX) {
        return;
    }
    bot_pool->logs_size += log.size;
    bot_pool->logs = alloc_resize(bot_pool->logs, bot_pool->log_count + 1, sizeof(kept_log_t));
    kept_log_t *kept = &bot_pool->logs[bot_pool->log_count++];
    *kept = (kept_log_t){0};
    memcpy(kept->match, pooled->scene.result.match, MATCH_ID_SIZE);
    bytes_add(&kept->log, log.data, log.size);
}

void bot_pool_annotate(const bot_pool_t *bot_pool, const char *match, bytes_t *replay)
{
    for (size_t i = 0; i < bot_pool->log_count; i++) {
        if (strcmp(bot_pool->logs[i].match, match) == 0) {
            replay_annotate(replay, bytes_span(&bot_pool->logs[i].log));
        }
    }
}

static void unsaddle(bot_pool_t *bot_pool, pooled_bot_t *pooled)
{
    const char *fault =
        pooled->bot_thread ? bot_thread_stop(pooled->bot_thread, &pooled->scene) : NULL;
    if (fault && pooled->room[0]) {
        note_fault(bot_pool, pooled, fault);
    }
    if (pooled->link) {
        session_thread_close(pooled->link);
    }
    if (pooled->bot_thread) {
        keep_annotations(bot_pool, pooled);
        bot_thread_destroy(pooled->bot_thread);
    }
    program_stop(pooled->program);
    scene_free(&pooled->scene);
    pooled_bot_t fresh = {pooled->name, pooled->bot_spec, .has_joined = pooled->has_joined};
    memcpy(fresh.code, pooled->code, NAME_CODE_SIZE);
    *pooled = fresh;
}

void bot_pool_close(bot_pool_t *bot_pool)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        unsaddle(bot_pool, &bot_pool->pooled_bots[i]);
    }
    for (size_t i = 0; i < bot_pool->fault_count; i++) {
        free(bot_pool->faults[i].text);
    }
    for (size_t i = 0; i < bot_pool->log_count; i++) {
        bytes_free(&bot_pool->logs[i].log);
    }
    free(bot_pool->logs);
    free(bot_pool->faults);
    free(bot_pool->pooled_bots);
    free(bot_pool);
}

/* One that fails while it waits stays until its match begins, and forfeits that. */
static bool program_is_done(pooled_bot_t *pooled)
{
    const room_info_t *room = &pooled->scene.room;
    bool is_well = bot_thread_follow(pooled->bot_thread, &pooled->scene);
    if (room->state == ROOM_PLAYING && !pooled->room[0]) {
        memcpy(pooled->room, room->name, ROOM_NAME_SIZE);
    }
    bool awaits_result =
        pooled->scene.in_room && room->state == ROOM_FINISHED && !pooled->scene.has_result;
    return pooled->room[0] && (!is_well || (room->state != ROOM_PLAYING && !awaits_result));
}

/* One that is kicked or banned must not take the others' matches with it. */
static bool lose_link(bot_pool_t *bot_pool, pooled_bot_t *pooled, micros_t now, error_text_t *error)
{
    const scene_t *scene = &pooled->scene;
    if (scene->refusal == REFUSED_NAME_RESERVED && bot_pool->tournament_args->server.invites_bots &&
        !pooled->code[0]) {
        unsaddle(bot_pool, pooled);
        pooled->may_open = NEVER;
        return true;
    }
    bool may_pass = failure_may_pass(scene);
    if (!pooled->has_joined || (!may_pass && bot_pool->count == 1)) {
        return FAIL(error, "%s cannot play: %s", pooled->name, scene->error.text);
    }
    if (!may_pass) {
        fprintf(stderr, "%s plays no more: %s\n", pooled->name, scene->error.text);
    }
    unsaddle(bot_pool, pooled);
    pooled->may_open = may_pass ? now + REOPEN_DELAY : NEVER;
    return true;
}

static bool tend(bot_pool_t *bot_pool, pooled_bot_t *pooled, micros_t now, error_text_t *error)
{
    if (!pooled->link) {
        return now < pooled->may_open || saddle(bot_pool->tournament_args, pooled, error);
    }
    scene_t *scene = &pooled->scene;
    session_thread_scene(pooled->link, scene);
    pooled->has_joined |= scene->status == SESSION_JOINED;
    if (scene->status == SESSION_FAILED) {
        return lose_link(bot_pool, pooled, now, error);
    }
    if (pooled->bot_thread && program_is_done(pooled)) {
        unsaddle(bot_pool, pooled);
    } else if (scene->in_room && scene->room.state == ROOM_WAITING && now >= pooled->may_ready &&
               !scene->room.seats[scene->local_seats[0]].wants_rematch) {
        pooled->may_ready = now + READY_PERIOD;
        WITH_SESSION(pooled->link, session_ask_rematch(session));
    }
    return true;
}

bool bot_pool_tend(bot_pool_t *bot_pool, error_text_t *error)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        if (!tend(bot_pool, &bot_pool->pooled_bots[i], system_now(), error)) {
            return false;
        }
    }
    return true;
}

bool bot_pool_give_code(bot_pool_t *bot_pool, const char *name, const char *code)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        pooled_bot_t *pooled = &bot_pool->pooled_bots[i];
        if (strcmp(pooled->name, name) != 0) {
            continue;
        }
        if (code[0] || pooled->may_open == NEVER) {
            unsaddle(bot_pool, pooled); /* so it joins again */
            text_copy(pooled->code, NAME_CODE_SIZE, code);
        }
        return true;
    }
    return false;
}

bool bot_pool_is_connected(const bot_pool_t *bot_pool)
{
    for (int32_t i = 0; i < bot_pool->count; i++) {
        const pooled_bot_t *pooled = &bot_pool->pooled_bots[i];
        if (pooled->scene.status != SESSION_JOINED && pooled->may_open != NEVER) {
            return false;
        }
    }
    return true;
}

session_thread_t *bot_pool_link(const bot_pool_t *bot_pool)
{
    return bot_pool->pooled_bots[0].link;
}

const scene_t *bot_pool_scene(const bot_pool_t *bot_pool)
{
    return &bot_pool->pooled_bots[0].scene;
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
