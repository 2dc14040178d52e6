#include "client/core/reconnect.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

#define BACK_OFF_FIRST MILLISECONDS(200)
#define BACK_OFF_MAX SECONDS(2)
#define BRIEF_PATIENCE SECONDS(5)

enum { RESTART_DELAY_MIN_MS = 500, RESTART_DELAY_SPREAD_MS = 1000 };

reconnect_t reconnect_begin(const char *server, micros_t now)
{
    reconnect_t reconnect = {
        .status = SESSION_CONNECTING,
        .attempts = 1,
        .attempting = true,
        .attempt_start = now,
        .heard = now,
        .unjoined_since = now,
        .refused_since = NEVER,
    };
    text_copy(reconnect.server, sizeof reconnect.server, server);
    return reconnect;
}

void reconnect_connected(reconnect_t *reconnect)
{
    reconnect->connected = true;
    reconnect->refused_since = NEVER;
}

void reconnect_challenged(reconnect_t *reconnect, micros_t now)
{
    if (reconnect->status == SESSION_CONNECTING && reconnect->attempts == 1) {
        reconnect->unjoined_since = now;
    }
}

void reconnect_discount_wait(reconnect_t *reconnect, micros_t time)
{
    if (!reconnect->connected) {
        reconnect->heard += time;
        reconnect->unjoined_since += reconnect->status == SESSION_CONNECTING ? time : 0;
    }
}

void reconnect_joined(reconnect_t *reconnect)
{
    reconnect->status = SESSION_JOINED;
    reconnect->error = (error_text_t){0};
    reconnect->back_off = 0;
    reconnect->is_restarting = false;
    reconnect->unjoined_since = reconnect->refused_since = NEVER;
}

void reconnect_fail(reconnect_t *reconnect, const char *why)
{
    if (!reconnect_is_over(reconnect)) {
        error_set(&reconnect->error, "%s", why);
        reconnect->status = SESSION_FAILED;
    }
    reconnect->attempting = reconnect->connected = false;
}

void reconnect_leave(reconnect_t *reconnect)
{
    if (!reconnect_is_over(reconnect)) {
        reconnect->status = SESSION_LEFT;
        reconnect->attempting = reconnect->connected;
    }
}

micros_t reconnect_restart_delay(uint64_t chance)
{
    return MILLISECONDS(RESTART_DELAY_MIN_MS + hash_below(chance, RESTART_DELAY_SPREAD_MS));
}

void reconnect_lost(reconnect_t *reconnect, loss_t loss, const char *why, micros_t now)
{
    bool was_connected = reconnect->connected;
    reconnect->attempting = reconnect->connected = false;
    if (reconnect_is_over(reconnect)) {
        return;
    }
    if (reconnect->status == SESSION_CONNECTING) {
        error_set(&reconnect->error, "cannot connect to %s: %s", reconnect->server, why);
        reconnect->status = was_connected ? SESSION_CONNECTING : SESSION_FAILED;
    } else if (reconnect->status == SESSION_JOINED) {
        error_set(&reconnect->error, "lost the connection to %s: %s", reconnect->server, why);
        reconnect->status = SESSION_RECONNECTING;
        reconnect->unjoined_since = now;
    }
    reconnect->is_restarting |= reconnect->server_keeps_rooms && loss != LOSS_OTHER;
    if (reconnect->is_restarting) {
        error_set(&reconnect->error, "the server is restarting");
        reconnect->retry = now + reconnect_restart_delay(hash_add(0, now));
        return;
    }
    reconnect->refused_since =
        loss == LOSS_REFUSED ? min_i64(reconnect->refused_since, now) : NEVER;
    reconnect->retry =
        max_i64(now + reconnect->back_off, reconnect->attempt_start + BACK_OFF_FIRST);
    reconnect->back_off = min_i64(max_i64(2 * reconnect->back_off, BACK_OFF_FIRST), BACK_OFF_MAX);
    if (reconnect->refused_since != NEVER) { /* one last try before giving up */
        micros_t last_try = reconnect->refused_since + RECONNECT_REFUSED_PATIENCE - BACK_OFF_FIRST;
        reconnect->retry = now < last_try ? min_i64(reconnect->retry, last_try) : reconnect->retry;
    }
}

void reconnect_await_restart(reconnect_t *reconnect, micros_t now)
{
    reconnect->is_restarting = reconnect->status != SESSION_CONNECTING;
    reconnect_lost(reconnect, LOSS_OTHER, "it is restarting", now);
}

void reconnect_wait_briefly(reconnect_t *reconnect, const char *why, micros_t now)
{
    error_set(&reconnect->error, "%s", why);
    reconnect->is_restarting = false;
    reconnect->unjoined_since =
        min_i64(reconnect->unjoined_since, now + BRIEF_PATIENCE - RECONNECT_RESTART_PATIENCE);
}

void reconnect_again(reconnect_t *reconnect, micros_t now)
{
    reconnect->attempting = reconnect->connected = false;
    reconnect->retry = reconnect->unjoined_since = now;
}

static micros_t give_up_time(const reconnect_t *reconnect)
{
    if (reconnect->status == SESSION_JOINED) {
        return NEVER;
    }
    if (reconnect->status == SESSION_CONNECTING) {
        return reconnect->unjoined_since + RECONNECT_FIRST_PATIENCE;
    }
    if (reconnect->server_keeps_rooms) {
        return reconnect->unjoined_since + RECONNECT_RESTART_PATIENCE;
    }
    bool refused = reconnect->refused_since != NEVER && !reconnect->attempting;
    return refused ? reconnect->refused_since + RECONNECT_REFUSED_PATIENCE
                   : reconnect->unjoined_since + RECONNECT_PATIENCE;
}

micros_t reconnect_advance(reconnect_t *reconnect, micros_t now)
{
    bool may_retry =
        reconnect->status == SESSION_JOINED || reconnect->status == SESSION_RECONNECTING;
    if (may_retry && reconnect->attempting && now - reconnect->heard >= RECONNECT_SILENCE_MAX) {
        reconnect_lost(reconnect, LOSS_OTHER, "it has stopped answering", now);
    }
    if (!reconnect_is_over(reconnect) && now >= give_up_time(reconnect)) {
        error_text_t error = reconnect->error;
        if (reconnect->refused_since != NEVER || reconnect->is_restarting) {
            bool is_named = strcmp(reconnect->server, UNNAMED_SERVER) != 0;
            error_set(&error, "%s%s has gone", is_named ? "the server at " : "", reconnect->server);
        } else if (!error.text[0]) {
            error_set(&error, "no answer from %s", reconnect->server);
        }
        reconnect_fail(reconnect, error.text);
    }
    if (reconnect_is_over(reconnect)) {
        return NEVER;
    }
    if (!reconnect->attempting && now >= reconnect->retry) {
        reconnect->attempts++;
        reconnect->attempting = true;
        reconnect->attempt_start = reconnect->heard = now;
    }
    micros_t next = !reconnect->attempting ? reconnect->retry
                    : may_retry            ? reconnect->heard + RECONNECT_SILENCE_MAX
                                           : NEVER;
    return min_i64(next, give_up_time(reconnect));
}
