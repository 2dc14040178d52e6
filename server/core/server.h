/* The whole server but for its I/O. Bytes and time come in as arguments; after any call, the
 * transport takes each ready peer's output and sends it. */
#pragma once

#include "base/bytes.h"
#include "base/numbers.h"
#include "quiz/quiz.h"
#include "server/core/bans.h"
#include "server/core/config.h"
#include "server/core/stats.h"
#include "server/core/store.h"
#include "view/view.h"

typedef struct {
    limits_t limits; /* 0 stands for a limit's default */
    server_identity_t identity;
    http_policy_t http;
    settings_t standard; /* the host's for battles; zeros for the game's own */
    bool refuses_mazes;  /* that players bring */
    char fingerprint[SERVER_FINGERPRINT_SIZE]; /* of its certificate, which proofs of names name */
    const bans_t *bans;                        /* borrowed; NULL for none */
    maze_t **mazes;                            /* the host's own, which are playable; copied */
    int32_t maze_count;

    const quiz_t *quiz; /* borrowed; NULL for no quiz */

    host_keys_t host_keys;
    bool keeps_tournaments; /* in the store; else they end with the server */

    void *context;
    /* Optional: takes a request, whose reply comes later, through server_take_store_reply(). False
     * if it cannot. Without a store, all are guests and nothing is kept. */
    bool (*store)(void *context, const store_request_t *request);
    int64_t (*date)(void *context);               /* optional: seconds since 1970 */
    int64_t (*seed)(void *context);               /* unguessable, and not negative */
    void (*log)(void *context, const char *line); /* optional; the line is printable */
    void (*warn)(void *context,
                 const char *line); /* optional: for lines that a host should act on */
    /* Optional: sees every frame of every room. */
    void (*on_frame)(void *context, const char *room, const view_t *view);
} server_config_t;

typedef struct server server_t;
typedef struct peer peer_t;

server_t *server_create(const server_config_t *config);

/* Every peer must have been disconnected, and every reply of the store taken. */
void server_destroy(server_t *server);

/* As it stands, with every limit filled in. A reload changes it in place. */
const server_config_t *server_config(const server_t *server);
server_stats_t server_stats(const server_t *server);

typedef enum {
    ADMISSION_NONE, /* too many are being refused already: close the socket at once */
    ADMISSION_GRANTED,
    ADMISSION_REFUSED, /* by a limit; say why, and close */
    ADMISSION_BANNED,  /* likewise */
} admission_verdict_t;

enum { REFUSALS_AT_ONCE_MAX = 512 };

/* What a socket of any kind counts as, from its accept to its close. Starts zeroed. */
typedef struct {
    admission_verdict_t verdict;
    reason_t reason; /* unless admitted */
    ip_address_t ip;
    struct ip_usage *ip_usage;
} admission_t;

/* Release every pass, whatever its verdict. Doing that twice does nothing. */
admission_t server_admit(server_t *server, ip_address_t ip, micros_t now);
void server_release(server_t *server, admission_t *admission, micros_t now);

/* A trusted proxy has said whose connection this is. Judges an admitted pass anew. */
void server_forward(server_t *server, admission_t *admission, ip_address_t ip, micros_t now);

/* Why a pass was not admitted, in words for the client. */
void server_explain(const server_t *server, const admission_t *admission, error_text_t *error);

typedef enum {
    PASSWORD_RIGHT,
    PASSWORD_IN_THE_OPEN, /* others could read the link, so it was not looked at */
    PASSWORD_MISSING,
    PASSWORD_TRIES_SPENT,
    PASSWORD_WRONG,
} password_verdict_t;

static inline reason_t password_refusal_reason(password_verdict_t verdict)
{
    return verdict == PASSWORD_TRIES_SPENT ? REASON_PASSWORD_TRIES : REASON_PASSWORD;
}

/* For those who are no peer. A wrong one spends from the same allowance as in a join. */
password_verdict_t server_try_password(server_t *server, const admission_t *admission,
                                       bool is_private, const char *password, micros_t now,
                                       error_text_t *error);

/* For the totals and the log: the transport has turned a client away by itself. */
void server_note_refusal(server_t *server, reason_t reason, micros_t now);

/* The connection speaks the game's protocol. `handle` is the transport's own name for it, and the
 * pass stays the transport's. A peer whose pass was not admitted starts out refused. The time to
 * join in counts from `opened`, which is when the socket was accepted. */
peer_t *server_accept_admitted(server_t *server, void *handle, const admission_t *admission,
                               micros_t opened);

/* The same for a connection from this computer, whose pass is the peer's own. */
peer_t *server_accept(server_t *server, void *handle, micros_t now);

void server_receive(server_t *server, peer_t *peer, span_t bytes, micros_t now);

/* The connection has ended, whoever ended it. Frees the peer. */
void server_disconnect(server_t *server, peer_t *peer, micros_t now);

void server_take_store_reply(server_t *server, const store_reply_t *reply, micros_t now);

/* For each stored one, oldest first, before anyone connects. */
void server_restore_tournament(server_t *server, const store_tournament_t *stored, micros_t now);

typedef void store_answer_fn(void *asker, const store_reply_t *reply, micros_t now);

/* For those who are no peer. False if there is no store or it is full, and then no answer comes. */
bool server_ask_store(server_t *server, store_request_t *request, store_answer_fn *answer,
                      void *asker);

static inline server_t *server_admin(server_t *server)
{
    return server;
}

struct lobby *server_lobby(server_t *server);
struct hosted_list *server_tournaments(server_t *server);

/* Runs what is due. */
void server_advance(server_t *server, micros_t now);

/* When to call that next; NEVER on an idle server. */
micros_t server_deadline(const server_t *server);

/* Tells everyone, and marks them for closing. */
void server_shut_down(server_t *server);

/* The next peer that has new output or is to be closed, or NULL. */
peer_t *server_take_ready(server_t *server);

void *peer_handle(const peer_t *peer);

/* Nobody else can read this connection: it has TLS, or is on loopback. */
void peer_set_private(peer_t *peer);

/* A sign of life that the transport took for itself. */
void peer_hear(peer_t *peer, micros_t now);

/* Drop from the front what has been sent. What stays tells the server that the reader is slow. */
bytes_t *peer_output(peer_t *peer);

/* Send what output can be sent, then close. */
bool peer_is_closing(const peer_t *peer);
