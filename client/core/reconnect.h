/* When to connect, when to count a link as dead, and when to give up. */
#pragma once

#include "base/numbers.h"
#include "client/core/scene.h"

#define RECONNECT_FIRST_PATIENCE SECONDS(4)
#define RECONNECT_SILENCE_MAX MILLISECONDS(3500)
#define UNNAMED_SERVER "the server"    /* in place of an address, where a client has no choice */
#define RECONNECT_PATIENCE SECONDS(35) /* a little longer than a server keeps a seat */
/* If a server does not keep its rooms, they are gone once nothing listens on its port. */
#define RECONNECT_REFUSED_PATIENCE SECONDS(4)
#define RECONNECT_RESTART_PATIENCE SECONDS(60) /* in place of both, if it does keep them */

typedef enum {
    LOSS_REFUSED,  /* nothing listens there */
    LOSS_UNOPENED, /* perhaps that, but a browser does not say why it could not connect */
    LOSS_OTHER,
} loss_t;

typedef struct {
    session_status_t status;
    error_text_t error;
    char server[ERROR_TEXT_SIZE];
    int32_t attempts;
    bool attempting; /* the last attempt has not ended */
    bool connected;
    bool server_keeps_rooms;
    bool is_restarting; /* the server has said so, or nothing listens on its port */
    micros_t attempt_start;
    micros_t heard; /* when the last bytes came, or else when the attempt began */
    micros_t retry, back_off;
    micros_t unjoined_since, refused_since;
} reconnect_t;

reconnect_t reconnect_begin(const char *server, micros_t now);
void reconnect_connected(reconnect_t *reconnect);
/* The server has sent a challenge. If that is its first answer, the time to join starts again. */
void reconnect_challenged(reconnect_t *reconnect, micros_t now);

/* This much time was spent looking up the server's name, which is no silence of the server's. */
void reconnect_discount_wait(reconnect_t *reconnect, micros_t time);

void reconnect_joined(reconnect_t *reconnect);
void reconnect_lost(reconnect_t *reconnect, loss_t loss, const char *why, micros_t now);

/* The server has said that it is restarting. */
void reconnect_await_restart(reconnect_t *reconnect, micros_t now);

/* The server is back, but something else is missing. Gives up in a few seconds, with that reason.
 */
void reconnect_wait_briefly(reconnect_t *reconnect, const char *why, micros_t now);

/* The time between attempts during a restart. It varies, so that a server's thousands of clients do
 * not all come at once. */
micros_t reconnect_restart_delay(uint64_t chance);

/* Starts over on a new connection at once, and the time limit starts again. */
void reconnect_again(reconnect_t *reconnect, micros_t now);

void reconnect_fail(reconnect_t *reconnect, const char *why);

/* The player has left. An open connection stays, so that the goodbye can be sent. */
void reconnect_leave(reconnect_t *reconnect);

/* Returns when to call again. */
micros_t reconnect_advance(reconnect_t *reconnect, micros_t now);

static inline bool reconnect_is_over(const reconnect_t *reconnect)
{
    return reconnect->status == SESSION_FAILED || reconnect->status == SESSION_LEFT;
}
