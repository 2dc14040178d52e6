/* The bots that this tool plays in a server's tournament. Each waits in the lobby on a link of its
 * own, which is opened again when the server comes back. A program is started anew for each match.
 */
#pragma once

#include "client/io/link.h"
#include "client/tool/tournament/order.h"

typedef struct stable stable_t;

/* Borrows the order, whose players are the bots. */
stable_t *stable_open(const order_t *order);

/* Forfeits their running matches. */
void stable_close(stable_t *stable);

/* Call often. False if a bot cannot go on, as when its name is someone else's. */
bool stable_tend(stable_t *stable, problem_t *problem);

/* The code of an invitation, which is empty if the name has an owner. False if no bot has the name.
 */
bool stable_give_code(stable_t *stable, const char *name, const char *code);

bool stable_is_connected(const stable_t *stable);

/* The first bot's link, and its latest scene. */
link_t *stable_link(const stable_t *stable);
const scene_t *stable_scene(const stable_t *stable);

/* Why that bot forfeited the match in that room, or NULL. */
const char *stable_fault(const stable_t *stable, const char *name, const char *room);

/* Whether a session that has failed may do better a moment later. */
static inline bool failure_may_pass(const scene_t *scene)
{
    return !scene->refusal || scene->refusal == REFUSED_SHUTDOWN || scene->refusal == REFUSED_LIMIT;
}

#define REOPEN_DELAY MILLISECONDS(500)
