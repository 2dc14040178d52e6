/* When to connect, when to count a link as dead, and when to give up. */
#pragma once

#include "client/core/session.h"

#define REDIAL_FIRST_PATIENCE SECONDS(4)
#define REDIAL_SILENCE_MAX MILLISECONDS(3500)
#define REDIAL_PATIENCE SECONDS(35) /* a little longer than a server keeps a seat */
/* Rooms live in the server's memory. Once nothing listens on its port, they are gone. */
#define REDIAL_REFUSED_PATIENCE SECONDS(4)

typedef struct {
    session_status_t status;
    problem_t problem;
    char server[PROBLEM_SIZE];
    int32_t attempts;
    bool dialling; /* the last attempt has not ended */
    bool connected;
    micros_t dialled;
    micros_t heard; /* or when the attempt began */
    micros_t retry, back_off;
    micros_t troubled_since, refused_since;
} redial_t;

redial_t redial_begin(const char *server, micros_t now);
void redial_joined(redial_t *redial);
void redial_lost(redial_t *redial, loss_t loss, const char *why, micros_t now);

/* Starts over on a new connection at once, with fresh patience. */
void redial_again(redial_t *redial, micros_t now);

void redial_fail(redial_t *redial, const char *why);

/* Returns when to call again. */
micros_t redial_advance(redial_t *redial, micros_t now);

static inline bool redial_is_over(const redial_t *redial)
{
    return redial->status == SESSION_FAILED || redial->status == SESSION_LEFT;
}
