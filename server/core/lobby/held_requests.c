#include "server/core/lobby/held_requests.h"

#include "server/core/net/work.h"

#include <stdlib.h>
#include <string.h>

#define RETRY_PERIOD MILLISECONDS(5)

/* A user whose requests have waited for this long is told why. */
#define SILENT_WAIT_MAX SECONDS(1)

enum { HELD_BYTES_MAX = 2 * FRAME_SIZE_MAX };

void held_requests_init(held_requests_t *held)
{
    list_init(&held->users);
    held->due = NEVER;
}

static bool may_go(user_t *user)
{
    return !user->job && work_has_turn(user->peer.net, user->peer.ip_usage);
}

static bool has_any(const user_t *user)
{
    return user->held_step || user->held.size > 0;
}

static void enlist(held_requests_t *held, user_t *user, micros_t now)
{
    if (list_is_empty(&user->held_node)) {
        list_append(&held->users, &user->held_node);
        user->explain_wait_at = now + SILENT_WAIT_MAX;
    }
    held->due = min_i64(held->due, now + RETRY_PERIOD);
}

void held_requests_hold_step(held_requests_t *held, user_t *user, user_step_t *step, micros_t now)
{
    user->held_step = step;
    enlist(held, user, now);
}

bool held_requests_hold(held_requests_t *held, user_t *user, span_t frame, micros_t now)
{
    if (!has_any(user) && may_go(user)) {
        return false;
    }
    if (user->held.size + frame.size > HELD_BYTES_MAX) {
        peer_turn_away(&user->peer, REASON_CPU,
                       "your requests need more than your address's share of the server's CPU");
        return true;
    }
    enlist(held, user, now);
    bytes_add(&user->held, &frame.size, sizeof frame.size);
    bytes_add(&user->held, frame.data, frame.size);
    return true;
}

static void explain_wait(user_t *user, micros_t now)
{
    if (now >= user->explain_wait_at && user->peer.welcomed) {
        user->explain_wait_at = NEVER;
        work_note_throttling(user->peer.net);
        peer_notify(&user->peer, "your network is using all of its share of the server's CPU, so "
                                 "your requests are slowed");
    }
}

static void run_first(user_t *user, request_fn *run, void *context, micros_t now)
{
    user_step_t *step = user->held_step;
    if (step) {
        micros_t started = work_start_timing(user->peer.net);
        user->held_step = NULL;
        step->run(user, step, now);
        free(step);
        work_count_request(user->peer.net, user->peer.ip_usage, started);
        return;
    }
    span_t frame = {user->held.data + sizeof frame.size, 0};
    memcpy(&frame.size, user->held.data, sizeof frame.size);
    run(context, user, frame, now);
    bytes_drop_front(&user->held, sizeof frame.size + frame.size);
}

/* One request of each user who may go. They then move to the back. False if there was none. */
static bool run_round(held_requests_t *held, request_fn *run, void *context, micros_t now)
{
    list_t served;
    list_init(&served);
    LIST_EACH (node, &held->users) {
        user_t *user = LIST_ITEM(node, user_t, held_node);
        if (!user->peer.closing && !may_go(user)) {
            explain_wait(user, now);
            continue;
        }
        list_remove(node);
        if (!user->peer.closing) {
            run_first(user, run, context, now);
        }
        if (user->peer.closing || !has_any(user)) {
            bytes_free(&user->held);
        } else {
            list_append(&served, node);
        }
    }
    bool has_more = !list_is_empty(&served);
    LIST_EACH (node, &served) {
        list_remove(node);
        list_append(&held->users, node);
    }
    return has_more;
}

void held_requests_release(held_requests_t *held, request_fn *run, void *context, micros_t now)
{
    while (run_round(held, run, context, now)) {
    }
    held->due = list_is_empty(&held->users) ? NEVER : now + RETRY_PERIOD;
}
