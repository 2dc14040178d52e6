#include "client/core/redial.h"

#include "base/text.h"

#define BACK_OFF_FIRST MILLISECONDS(200)
#define BACK_OFF_MAX SECONDS(2)

redial_t redial_begin(const char *server, micros_t now)
{
    redial_t redial = {
        .status = SESSION_CONNECTING,
        .attempts = 1,
        .dialling = true,
        .dialled = now,
        .heard = now,
        .troubled_since = now,
        .refused_since = NEVER,
    };
    text_copy(redial.server, sizeof redial.server, server);
    problem_set(&redial.problem, "no answer from %s", server);
    return redial;
}

void redial_joined(redial_t *redial)
{
    redial->status = SESSION_JOINED;
    redial->back_off = 0;
    redial->troubled_since = redial->refused_since = NEVER;
}

void redial_fail(redial_t *redial, const char *why)
{
    if (!redial_is_over(redial)) {
        problem_set(&redial->problem, "%s", why);
        redial->status = SESSION_FAILED;
    }
    redial->dialling = redial->connected = false;
}

void redial_lost(redial_t *redial, loss_t loss, const char *why, micros_t now)
{
    bool was_connected = redial->connected;
    redial->dialling = redial->connected = false;
    if (redial_is_over(redial)) {
        return;
    }
    if (redial->status == SESSION_CONNECTING) {
        problem_set(&redial->problem, "cannot connect to %s: %s", redial->server, why);
        redial->status = was_connected ? SESSION_CONNECTING : SESSION_FAILED;
    } else if (redial->status == SESSION_JOINED) {
        problem_set(&redial->problem, "lost the connection to %s: %s", redial->server, why);
        redial->status = SESSION_RECONNECTING;
        redial->troubled_since = now;
    }
    redial->refused_since = loss == LOSS_REFUSED ? min_i64(redial->refused_since, now) : NEVER;
    redial->retry = max_i64(now + redial->back_off, redial->dialled + BACK_OFF_FIRST);
    redial->back_off = min_i64(max_i64(2 * redial->back_off, BACK_OFF_FIRST), BACK_OFF_MAX);
    if (redial->refused_since != NEVER) { /* one last try before giving up */
        micros_t last_try = redial->refused_since + REDIAL_REFUSED_PATIENCE - BACK_OFF_FIRST;
        redial->retry = now < last_try ? min_i64(redial->retry, last_try) : redial->retry;
    }
}

void redial_again(redial_t *redial, micros_t now)
{
    redial->dialling = redial->connected = false;
    redial->retry = redial->troubled_since = now;
}

static micros_t give_up_time(const redial_t *redial)
{
    if (redial->status == SESSION_JOINED) {
        return NEVER;
    }
    if (redial->status == SESSION_CONNECTING) {
        return redial->troubled_since + REDIAL_FIRST_PATIENCE;
    }
    bool refused = redial->refused_since != NEVER && !redial->dialling;
    return refused ? redial->refused_since + REDIAL_REFUSED_PATIENCE
                   : redial->troubled_since + REDIAL_PATIENCE;
}

micros_t redial_advance(redial_t *redial, micros_t now)
{
    bool may_redial = redial->status == SESSION_JOINED || redial->status == SESSION_RECONNECTING;
    if (may_redial && redial->dialling && now - redial->heard >= REDIAL_SILENCE_MAX) {
        redial_lost(redial, LOSS_OTHER, "it has stopped answering", now);
    }
    if (!redial_is_over(redial) && now >= give_up_time(redial)) {
        problem_t problem = redial->problem;
        if (redial->refused_since != NEVER) {
            problem_set(&problem, "the server at %s has gone", redial->server);
        }
        redial_fail(redial, problem.text);
    }
    if (redial_is_over(redial)) {
        return NEVER;
    }
    if (!redial->dialling && now >= redial->retry) {
        redial->attempts++;
        redial->dialling = true;
        redial->dialled = redial->heard = now;
    }
    micros_t next = !redial->dialling ? redial->retry
                    : may_redial      ? redial->heard + REDIAL_SILENCE_MAX
                                      : NEVER;
    return min_i64(next, give_up_time(redial));
}
