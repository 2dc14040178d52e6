/* The bots that this tool plays in a server's tournament. Each waits in the lobby on a link of its
 * own, which is opened again when the server comes back. A program is started anew for each match.
 */
#pragma once

#include "client/native/session_thread.h"
#include "client/tool/tournament/tournament_args.h"

typedef struct bot_pool bot_pool_t;

/* Borrows the arguments, whose players are the bots. */
bot_pool_t *bot_pool_open(const tournament_args_t *tournament_args);

/* Forfeits their running matches. */
void bot_pool_close(bot_pool_t *bot_pool);

/* Call often. False if a bot cannot go on, as when its name is someone else's. */
bool bot_pool_tend(bot_pool_t *bot_pool, error_text_t *error);

/* The code of an invitation, which is empty if the name has an owner. False if no bot has the name.
 */
bool bot_pool_give_code(bot_pool_t *bot_pool, const char *name, const char *code);

bool bot_pool_is_connected(const bot_pool_t *bot_pool);

/* The first bot's link, and its latest scene. */
session_thread_t *bot_pool_link(const bot_pool_t *bot_pool);
const scene_t *bot_pool_scene(const bot_pool_t *bot_pool);

/* Why that bot forfeited the match in that room, or NULL. */
const char *bot_pool_fault(const bot_pool_t *bot_pool, const char *name, const char *room);

/* Whether a session that has failed may do better a moment later. */
static inline bool failure_may_pass(const scene_t *scene)
{
    return !scene->refusal || scene->refusal == REFUSED_SHUTDOWN || scene->refusal == REFUSED_LIMIT;
}

#define REOPEN_DELAY MILLISECONDS(500)

/* Adds the marks and notes that these bots made in that match, if there is room for them. */
void bot_pool_annotate(const bot_pool_t *bot_pool, const char *match, bytes_t *replay);
