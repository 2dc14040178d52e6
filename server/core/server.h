/* The whole server, without its I/O. Bytes and time come in as arguments. After any call, the
 * transport takes each ready peer's output and sends it.
 *
 * Inside, each folder uses only those before it: net/, room/, lobby/, tournament/, admin/. The
 * files beside this one are below them all, except for server.c, which puts them together. */
#pragma once

#include "server/core/net/admission.h"
#include "server/core/store_requests.h"

typedef struct server server_t;

server_t *server_create(const server_config_t *config);

/* Every peer must have been disconnected, and every job and reply of the store taken. */
void server_destroy(server_t *server);

/* As it stands, with every limit filled in. A reload changes it in place. */
const server_config_t *server_config(const server_t *server);
server_stats_t server_stats(const server_t *server);

/* Call the first for every socket that is accepted, and the second when it closes, whatever the
 * verdict was. Releasing twice does nothing. */
admission_t server_admit(server_t *server, ip_address_t ip, micros_t now);
void server_release(server_t *server, admission_t *admission, micros_t now);

/* A trusted proxy has said whose connection this is. Judges a granted admission again. */
void server_forward(server_t *server, admission_t *admission, ip_address_t ip, micros_t now);

/* Why an admission was not granted, in words for the client. */
void server_explain(const server_t *server, const admission_t *admission, error_text_t *error);

/* For HTTP clients. A wrong password counts against the same limit as in a join. */
password_verdict_t server_try_password(server_t *server, const admission_t *admission,
                                       bool is_private, const char *password, micros_t now,
                                       error_text_t *error);

/* For the totals and the log: the transport has turned a client away by itself. */
void server_note_refusal(server_t *server, reason_t reason, micros_t now);

/* The connection speaks the game's protocol. `handle` is the transport's own name for it, and the
 * transport keeps the admission. If that was not granted, the peer starts out refused. The time to
 * join in counts from `opened`, which is when the socket was accepted. */
peer_t *server_accept_admitted(server_t *server, void *handle, const admission_t *admission,
                               micros_t opened);

void server_receive(server_t *server, peer_t *peer, span_t bytes, micros_t now);

/* The connection has ended, whoever ended it. Frees the peer. */
void server_disconnect(server_t *server, peer_t *peer, micros_t now);

void server_take_store_reply(server_t *server, const store_reply_t *reply, micros_t now);
void server_take_store_health(server_t *server, store_health_t health);

/* For each job that the workers have taken, whether it has run or not. */
void server_take_job(server_t *server, job_t *job, micros_t now);

/* For each stored one, oldest first, before anyone connects. */
void server_restore_tournament(server_t *server, const store_tournament_t *stored, micros_t now);

/* The same for the stored rooms, after the tournaments. */
void server_restore_room(server_t *server, const stored_room_t *stored, micros_t now);

/* False too while the latest batch has failed. */
bool server_can_store_rooms(const server_t *server);

/* Before a stop: writes every room as it stands. That is done once an answer brings no new batch.
 */
void server_store_rooms(server_t *server, micros_t now);

/* For the batch that `write_rooms` took last. `failure` is NULL if it is on disk. */
void server_take_rooms_answer(server_t *server, const char *failure, micros_t now);

/* For HTTP and admin requests. False if there is no store or it is full, and then no answer comes.
 */
bool server_ask_store(server_t *server, store_request_t *request, store_answer_fn *answer,
                      void *asker);

/* For net/work.h. */
struct net *server_net(server_t *server, micros_t now);

/* For lobby/lobby.h, tournament/query.h and admin/admin.h. */
struct admin *server_admin(server_t *server);
struct lobby *server_lobby(server_t *server);
struct hosted_list *server_tournaments(server_t *server);

/* Runs what is due. */
void server_advance(server_t *server, micros_t now);

/* When to call that next; NEVER on an idle server. */
micros_t server_deadline(const server_t *server);

/* Tells everyone, and marks them for closing. Those whose matches are stored are asked to wait for
 * the next start. The first function, called just before, asks the others to wait too. */
void server_announce_restart(server_t *server);
void server_shut_down(server_t *server);

/* The next peer that has new output or is to be closed, or NULL. */
peer_t *server_take_ready(server_t *server);

/* For fetching ahead: the ready peer after that one, or with NULL the first. It may leave some out.
 */
peer_t *server_peek_ready(const server_t *server, const peer_t *after);

/* Bytes from this peer are about to be received. The second step follows what the first fetched. */
void peer_prefetch_self(const peer_t *peer);
void peer_prefetch_room(const peer_t *peer);

void *peer_handle(const peer_t *peer);

/* Nobody else can read this connection: it has TLS, or is on loopback. */
void peer_set_private(peer_t *peer);

/* The transport has seen a sign of life that is no message, such as a WebSocket pong. */
void peer_hear(peer_t *peer, micros_t now);

/* Drop from the front what has been sent. What stays tells the server that the reader is slow. */
bytes_t *peer_output(peer_t *peer);

/* Send what output can be sent, then close. */
bool peer_is_closing(const peer_t *peer);
