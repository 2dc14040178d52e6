#include "server/core/net/peer.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

peer_t *peer_create(server_state_t *state, void *handle, micros_t now)
{
    peer_t *peer = alloc_zeroed(1, sizeof *peer);
    peer->state = state;
    peer->handle = handle;
    peer->opened = peer->heard = peer->active = now;
    peer->slow_since = NEVER;
    list_init(&peer->node);
    list_init(&peer->ready_node);
    list_init(&peer->room_node);
    list_init(&peer->television_node);
    list_init(&peer->pending_requests);
    return peer;
}

void peer_destroy(peer_t *peer)
{
    list_remove(&peer->node);
    list_remove(&peer->ready_node);
    list_remove(&peer->television_node);
    peer->state->stats.watchers -= peer->is_watcher;
    ip_table_let_go(&peer->state->ip_table, peer->ip_usage, peer->state->now);
    frame_reader_free(&peer->reader);
    bytes_free(&peer->output);
    free(peer);
}

void *peer_handle(const peer_t *peer)
{
    return peer->handle;
}

void peer_set_private(peer_t *peer)
{
    peer->is_private = true;
}

void peer_hear(peer_t *peer, micros_t now)
{
    peer->heard = now;
}

bytes_t *peer_output(peer_t *peer)
{
    return &peer->output;
}

bool peer_is_closing(const peer_t *peer)
{
    return peer->closing;
}

static void mark_ready(peer_t *peer)
{
    if (list_is_empty(&peer->ready_node)) {
        server_state_t *state = peer->state;
        list_append(peer->seat_count > 0 ? &state->ready : &state->ready_others, &peer->ready_node);
    }
    if (!peer->closing && peer->output.size > (size_t)peer->state->config.limits.queued_kib << 10) {
        server_count_refusal(peer->state, REASON_QUEUED, peer->state->now);
        peer->closing = true;
    }
}

void peer_send(peer_t *peer, message_type_t type, const void *body)
{
    if (!peer->closing) {
        message_write(&peer->output, type, body);
        mark_ready(peer);
    }
}

void peer_send_bytes(peer_t *peer, span_t bytes)
{
    if (!peer->closing && bytes.size > 0) {
        bytes_add(&peer->output, bytes.data, bytes.size);
        mark_ready(peer);
    }
}

void peer_welcome(peer_t *peer)
{
    welcome_t welcome = {
        .seat_count = peer->seat_count,
        .epoch = peer->input_queue.first_epoch,
        .people_count = peer->people_count,
        .in_room = peer->room != NULL,
        .predicts = peer->predicts,
        .standard = peer->state->config.standard,
    };
    memcpy(welcome.seats, peer->seats, sizeof welcome.seats);
    memcpy(welcome.people, peer->people, sizeof welcome.people);
    welcome.maze_count = maze_catalog_names(&peer->state->catalog, welcome.mazes);
    welcome.arena_count = maze_catalog_arena_names(&peer->state->catalog, welcome.arenas);
    memcpy(welcome.server_name, peer->state->config.identity.name, sizeof welcome.server_name);
    memcpy(welcome.motd, peer->state->config.identity.motd, sizeof welcome.motd);
    peer->welcomed = true;
    peer_send(peer, MSG_WELCOME, &welcome);
}

void peer_notify(peer_t *peer, const char *text)
{
    notice_t notice;
    text_copy(notice.text, sizeof notice.text, text);
    peer_send(peer, MSG_NOTICE, &notice);
}

void peer_answer_ping(peer_t *peer, micros_t now)
{
    if (peer->owed_pong) {
        pong_t pong = {peer->ping_stamp, peer_clock_ms(peer, now),
                       (int32_t)((now - peer->pinged) / MILLISECONDS(1))};
        peer->owed_pong = false;
        peer_send(peer, MSG_PONG, &pong);
    }
}

void peer_close(peer_t *peer)
{
    peer->closing = true;
    mark_ready(peer);
}

void peer_refuse(peer_t *peer, refusal_code_t code, const char *text)
{
    if (!peer->reader.greeted && !peer->closing) {
        framing_add_preamble(&peer->output);
    }
    refusal_t refusal = {.code = code};
    text_copy(refusal.text, sizeof refusal.text, text);
    peer_send(peer, MSG_REFUSAL, &refusal);
    if (code != REFUSED_NO_ROOM) {
        peer_close(peer);
    }
}

static refusal_code_t code_of(reason_t reason)
{
    switch (reason) {
    case REASON_PASSWORD:
        return REFUSED_PASSWORD;
    case REASON_BANNED:
        return REFUSED_BY_HOST;
    case REASON_DRAINING:
        return REFUSED_SHUTDOWN;
    case REASON_MALFORMED:
        return REFUSED_MALFORMED;
    default:
        return REFUSED_LIMIT;
    }
}

void peer_turn_away(peer_t *peer, reason_t reason, const char *text)
{
    if (!peer->closing) {
        server_count_refusal(peer->state, reason, peer->state->now);
        peer_refuse(peer, code_of(reason), text);
    }
}

bool peer_afford(peer_t *peer, int32_t messages, micros_t now)
{
    int32_t rate = peer->state->config.limits.messages_per_second;
    peer->busy_until = max_i64(peer->busy_until, now) + SECONDS(messages) / rate;
    if (peer->busy_until - now > SECONDS(PEER_BURST_SECONDS)) {
        PEER_TURN_AWAY(peer, REASON_MESSAGE_RATE,
                       "too many requests: the limit is %d messages a second", rate);
    }
    return !peer->closing;
}

void peer_drop_as_slow(peer_t *peer)
{
    if (!peer->closing) {
        server_count_refusal(peer->state, REASON_QUEUED, peer->state->now);
        bytes_free(&peer->output);
        peer_close(peer);
    }
}

void peer_shrink(peer_t *peer)
{
    if (peer->output.size == 0 && peer->output.capacity > PEER_BUFFER_KEPT) {
        bytes_free(&peer->output);
    }
}

/* A dead or slow link gets no refusal: one would tell its client not to come back. */
void peer_check_deadlines(peer_t *peer, micros_t now)
{
    const limits_t *limits = &peer->state->config.limits;
    bool is_television = !list_is_empty(&peer->television_node);
    if (!peer->welcomed && now - peer->opened > SECONDS(limits->handshake_seconds)) {
        peer_turn_away(peer, REASON_HANDSHAKE, "no room was joined in time");
    } else if (peer->welcomed && now - peer->heard > PEER_SILENCE_MAX) {
        peer_close(peer);
    } else if (now - PEER_SLOW_TIME_MAX > peer->slow_since) {
        peer_drop_as_slow(peer);
    } else if (peer->welcomed && !is_television &&
               now - peer->active > SECONDS(limits->idle_seconds)) {
        PEER_TURN_AWAY(peer, REASON_IDLE, "nothing happened for %d s, which is this server's limit",
                       limits->idle_seconds);
    }
}
