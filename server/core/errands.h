/* Requests to the store that are waiting for their replies. Whoever asked may be gone by then. */
#pragma once

#include "server/core/lobby.h"

enum { PEER_ERRANDS_MAX = 4 };

void errand_claim(peer_t *peer, const join_t *join);
void errand_query(peer_t *peer, const scores_query_t *query);
void errand_fetch_replay(peer_t *peer, const ask_replay_t *ask);
bool errand_ask(host_t *host, store_request_t *request, store_answer_fn *answer, void *asker);

/* Saves the room's result if it is to be kept, and calls room_announce() once that is durable or
 * has failed. */
void errand_save(room_t *room, micros_t now);

void errands_take_reply(lobby_t *lobby, const store_reply_t *reply, micros_t now);
void errands_forget_peer(peer_t *peer);
