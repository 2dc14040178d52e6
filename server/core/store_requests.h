/* Requests to the store that are waiting for their replies. Whoever asked may be gone by then. */
#pragma once

#include "server/core/lobby/room_table.h"

enum { PEER_PENDING_MAX = 4 };

void store_request_claim(peer_t *peer, const join_t *join);
void store_request_query(peer_t *peer, const scores_query_t *query);
void store_request_replay(peer_t *peer, const ask_replay_t *ask);
bool store_request_send(server_state_t *state, store_request_t *request, store_answer_fn *answer,
                        void *asker);

/* Saves the room's result if it is to be kept, and calls room_announce() once that is durable or
 * has failed. */
void store_request_save(room_t *room, micros_t now);

void store_requests_take_reply(lobby_t *lobby, const store_reply_t *reply, micros_t now);
void store_requests_forget_peer(peer_t *peer);
