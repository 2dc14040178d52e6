/* A user's request waits here while their address has used up its part of the loop, or while a
 * worker is busy with their earlier request. Each user's requests keep their order, and the users
 * take turns. What play needs at once, such as an input or a ping, is never held. */
#pragma once

#include "server/core/lobby/user.h"

typedef struct {
    list_t users;
    micros_t due; /* when to call held_requests_release(); NEVER if there is no need */
} held_requests_t;

void held_requests_init(held_requests_t *held);

/* False if the request may run now. Otherwise it is held, or the user is refused. */
bool held_requests_hold(held_requests_t *held, user_t *user, span_t frame, micros_t now);

/* Takes the step, and runs it before the user's other requests when their turn comes. */
void held_requests_hold_step(held_requests_t *held, user_t *user, user_step_t *step, micros_t now);

typedef void request_fn(void *context, user_t *user, span_t frame, micros_t now);

/* Runs those whose turn has come. */
void held_requests_release(held_requests_t *held, request_fn *run, void *context, micros_t now);
