/* Connections: their greeting, the handling of each message, and their deadlines. */
#include "server/core/server.h"

#include "base/alloc.h"
#include "server/core/lobby/join.h"
#include "server/core/lobby/lobby.h"
#include "server/core/lobby/quick_match.h"
#include "server/core/net/admission.h"
#include "server/core/net/capacity.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/room_commands.h"
#include "server/core/room/seating.h"
#include "server/core/store_requests.h"
#include "server/core/tournament/commands.h"
#include "server/core/tournament/persist.h"
#include "server/core/tournament/query.h"
#include "server/core/tournament/scheduler.h"

#include <stdlib.h>

#define SWEEP_PERIOD MILLISECONDS(500)

/* In messages' worth: a request that a whole room hears of or that the store answers, and the bytes
 * that count as one. */
enum { ROOM_REQUEST_COST = 15, BYTES_PER_MESSAGE = 128 };

struct server {
    server_state_t state;
    lobby_t lobby;
    decoder_t *decoder;
    micros_t sweep_due;
};

server_t *server_create(const server_config_t *config)
{
    server_t *server = alloc_zeroed(1, sizeof *server);
    server->state.config = *config;
    server->state.config.limits = limits_complete(config->limits);
    server->state.config.warn = config->warn ? config->warn : config->log;
    maze_catalog_init(&server->state.catalog, config->mazes, config->maze_count);
    tick_wheel_init(&server->state.wheel);
    list_init(&server->state.ready);
    list_init(&server->state.ready_others);
    lobby_init(&server->lobby, &server->state);
    ip_table_init(&server->state.ip_table, server->lobby.hash_seed);
    list_init(&server->state.peers);
    list_init(&server->state.rated_rooms);
    list_init(&server->state.name_changes);
    server->decoder = decoder_create(FROM_CLIENT);
    server->sweep_due = NEVER;
    return server;
}

void server_destroy(server_t *server)
{
    lobby_free(&server->lobby);
    ip_table_free(&server->state.ip_table);
    maze_catalog_free(&server->state.catalog);
    bytes_free(&server->state.scratch);
    decoder_destroy(server->decoder);
    free(server);
}

const server_config_t *server_config(const server_t *server)
{
    return &server->state.config;
}

server_stats_t server_stats(const server_t *server)
{
    server_stats_t stats = server->state.stats;
    stats.rooms = server->lobby.room_count;
    LIST_EACH (node, &server->lobby.rooms) {
        stats.players += room_count_seats(LOBBY_ROOM(node), SEAT_PRESENT);
    }
    return stats;
}

admission_t server_admit(server_t *server, ip_address_t ip, micros_t now)
{
    admission_t admission = admission_open(&server->state, ip, now);
    if (admission.verdict == ADMISSION_GRANTED) {
        capacity_note_arrival(&server->state, now);
    }
    return admission;
}

void server_release(server_t *server, admission_t *admission, micros_t now)
{
    admission_release(&server->state, admission, now);
}

void server_forward(server_t *server, admission_t *admission, ip_address_t ip, micros_t now)
{
    admission_forward(&server->state, admission, ip, now);
}

void server_explain(const server_t *server, const admission_t *admission, error_text_t *error)
{
    admission_explain(&server->state, admission, error);
}

password_verdict_t server_try_password(server_t *server, const admission_t *admission,
                                       bool is_private, const char *password, micros_t now,
                                       error_text_t *error)
{
    return admission_try_password(&server->state, admission->ip_usage, is_private, password, now,
                                  error);
}

void server_note_refusal(server_t *server, reason_t reason, micros_t now)
{
    server_count_refusal(&server->state, reason, now);
}

peer_t *server_accept_admitted(server_t *server, void *handle, const admission_t *admission,
                               micros_t opened)
{
    server_state_t *state = &server->state;
    state->now = max_i64(state->now, opened);
    peer_t *peer = peer_create(state, handle, opened);
    peer->ip = admission->ip;
    peer->ip_usage = ip_usage_hold(admission->ip_usage);
    list_append(&server->state.peers, &peer->node);
    server->sweep_due = min_i64(server->sweep_due, state->now + SWEEP_PERIOD);
    if (admission->verdict != ADMISSION_GRANTED) {
        error_text_t error;
        admission_explain(state, admission, &error);
        peer_refuse(peer, admission->reason == REASON_BANNED ? REFUSED_BY_HOST : REFUSED_LIMIT,
                    error.text);
    }
    return peer;
}

peer_t *server_accept(server_t *server, void *handle, micros_t now)
{
    admission_t admission = server_admit(server, IP_LOOPBACK, now);
    peer_t *peer = server_accept_admitted(server, handle, &admission, now);
    peer->own_admission = admission;
    return peer;
}

void server_disconnect(server_t *server, peer_t *peer, micros_t now)
{
    server->state.now = now;
    peer->closing = true;
    if (peer->room) {
        seating_drop(peer->room, peer, now);
    }
    store_requests_forget_peer(peer);
    admission_release(&server->state, &peer->own_admission, now);
    peer_destroy(peer);
}

static void greet(peer_t *peer)
{
    bytes_t preamble = {0};
    framing_add_preamble(&preamble);
    peer_send_bytes(peer, bytes_span(&preamble));
    bytes_free(&preamble);
    if (peer->reader.version != PROTOCOL_VERSION) {
        error_text_t error;
        error_set(&error, "this server speaks protocol version %d, and your game version %d",
                  PROTOCOL_VERSION, peer->reader.version);
        peer_refuse(peer, REFUSED_VERSION, error.text);
    }
}

/* While a room ticks, the answer shares the next tick's write. */
static void take_ping(peer_t *peer, const ping_t *ping, micros_t now)
{
    peer->owed_pong = true;
    peer->ping_stamp = ping->stamp;
    peer->pinged = now;
    if (!peer->room || !room_is_playing(peer->room)) {
        peer_answer_ping(peer, now);
    }
}

static void take_question(server_t *server, peer_t *peer, const message_t *message, micros_t now)
{
    if (!peer->welcomed || !peer_afford(peer, ROOM_REQUEST_COST, now)) {
        return;
    }
    if (message->type == MSG_ASK_ROOM_LIST) {
        lobby_send_list(&server->lobby, peer, now);
    } else if (message->type == MSG_ASK_TOURNAMENTS) {
        tournament_query_send_list(&server->lobby.tournaments, peer, &message->as.ask_tournaments,
                                   now);
    } else if (message->type == MSG_ASK_TOURNAMENT) {
        tournament_query_send_page(&server->lobby.tournaments, peer, &message->as.tournament_query,
                                   now);
    } else if (message->type == MSG_ENTER_TOURNAMENT) {
        tournament_commands_take_entry(&server->lobby, peer, &message->as.tournament_entry, now);
    } else if (message->type == MSG_ORDER_TOURNAMENT) {
        tournament_commands_take_order(&server->lobby, peer, &message->as.tournament_order, now);
    } else if (message->type == MSG_ASK_SCORES) {
        store_request_query(peer, &message->as.scores_query);
    } else {
        store_request_replay(peer, &message->as.ask_replay);
    }
}

static void take_message(server_t *server, peer_t *peer, const message_t *message, micros_t now)
{
    room_t *room = peer->room;
    if (room) {
        game_hear(room, peer);
    }
    switch (message->type) {
    case MSG_PING:
        take_ping(peer, &message->as.ping, now);
        break;
    case MSG_INPUT:
        if (room) {
            game_take_input(room, peer, &message->as.input, now);
        }
        break;
    case MSG_JOIN:
        if (peer->welcomed || peer->joining) {
            peer_refuse(peer, REFUSED_REQUEST, "a connection can join only once");
        } else if (peer_afford(peer, ROOM_REQUEST_COST, now)) {
            join_take(&server->lobby, peer, &message->as.join, now);
        }
        break;
    case MSG_LEAVE:
        if (room) {
            seating_leave(room, peer, now);
        }
        peer_close(peer);
        break;
    case MSG_ASK_MINDS:
        broadcast_ask_minds(peer, &message->as.ask);
        break;
    case MSG_ASK_ROOM_LIST:
    case MSG_ASK_SCORES:
    case MSG_ASK_REPLAY:
    case MSG_ASK_TOURNAMENTS:
    case MSG_ASK_TOURNAMENT:
    case MSG_ENTER_TOURNAMENT:
    case MSG_ORDER_TOURNAMENT:
        take_question(server, peer, message, now);
        break;
    case MSG_UNKNOWN:
        break;
    default:
        if (room && peer->seat_count > 0 && peer_afford(peer, ROOM_REQUEST_COST, now)) {
            room_commands_take(room, peer, message, now);
        }
        break;
    }
}

static void take_frame(server_t *server, peer_t *peer, span_t frame, micros_t now)
{
    int32_t size_max = server->state.config.limits.message_bytes;
    server->state.stats.totals.messages++;
    if (frame.size > (size_t)size_max) {
        PEER_TURN_AWAY(peer, REASON_MESSAGE_SIZE, "this server takes messages of at most %d bytes",
                       size_max);
        return;
    }
    if (!peer_afford(peer, 1 + (int32_t)(frame.size / BYTES_PER_MESSAGE), now)) {
        return;
    }
    error_text_t error;
    const message_t *message = decoder_read(server->decoder, frame, &error);
    if (message) {
        peer->heard = now;
        peer->active = message->type == MSG_PING ? peer->active : now;
        take_message(server, peer, message, now);
    } else {
        peer_turn_away(peer, REASON_MALFORMED, error.text);
    }
}

void server_receive(server_t *server, peer_t *peer, span_t bytes, micros_t now)
{
    server->state.now = now;
    server->state.stats.totals.bytes_received += (int64_t)bytes.size;
    if (!peer->closing) {
        frame_reader_feed(&peer->reader, bytes);
    }
    while (!peer->closing) {
        span_t frame;
        error_text_t error;
        switch (frame_reader_next(&peer->reader, &frame, &error)) {
        case READ_MORE:
            if (peer->room && peer->tracking) {
                game_make_up_tick(peer->room, now);
            }
            return;
        case READ_PREAMBLE:
            greet(peer);
            break;
        case READ_FRAME:
            take_frame(server, peer, frame, now);
            break;
        case READ_STRANGER:
            peer_close(peer);
            break;
        case READ_BAD:
            peer_turn_away(peer, REASON_MALFORMED, error.text);
            break;
        }
    }
}

static void sweep(server_t *server, micros_t now)
{
    /* After the server itself was held up, what peers sent meanwhile has yet to be read. */
    bool held_up = now - server->sweep_due > SWEEP_PERIOD;
    LIST_EACH (node, &server->state.peers) {
        peer_t *peer = SERVER_PEER(node);
        if (held_up) {
            peer->heard = now;
        }
        if (peer->room && room_is_playing(peer->room) && peer->room->info.pause != PAUSE_ASKED) {
            peer->active = now;
        }
        peer_check_deadlines(peer, now);
        peer_shrink(peer);
    }
    capacity_trim_queues(&server->state);
    quick_match_sweep(&server->lobby, now);
    scheduler_sweep(&server->lobby, now);
    lobby_tune_televisions(&server->lobby, now);
    lobby_sweep(&server->lobby, now);
    bool idle = list_is_empty(&server->state.peers) && server->lobby.room_count == 0;
    server->sweep_due =
        idle ? scheduler_deadline(&server->lobby, now + SWEEP_PERIOD) : now + SWEEP_PERIOD;
}

static void tick(tick_wheel_entry_t *entry, micros_t due, micros_t now)
{
    room_tick(LIST_ITEM(entry, room_t, ticking), due, now);
}

void server_take_store_reply(server_t *server, const store_reply_t *reply, micros_t now)
{
    server->state.now = now;
    store_requests_take_reply(&server->lobby, reply, now);
}

void server_restore_tournament(server_t *server, const store_tournament_t *stored, micros_t now)
{
    persist_restore(&server->lobby.tournaments, &server->state, stored, now);
    server->sweep_due = scheduler_deadline(&server->lobby, now + SWEEP_PERIOD);
}

bool server_ask_store(server_t *server, store_request_t *request, store_answer_fn *answer,
                      void *asker)
{
    return store_request_send(&server->state, request, answer, asker);
}

lobby_t *server_lobby(server_t *server)
{
    return &server->lobby;
}

hosted_tournaments_t *server_tournaments(server_t *server)
{
    return &server->lobby.tournaments;
}

void server_advance(server_t *server, micros_t now)
{
    server->state.now = now;
    capacity_measure(&server->state, now);
    tick_wheel_turn(&server->state.wheel, now, tick);
    if (now >= server->sweep_due) {
        sweep(server, now);
    }
}

micros_t server_deadline(const server_t *server)
{
    return min_i64(server->sweep_due, tick_wheel_deadline(&server->state.wheel));
}

void server_shut_down(server_t *server)
{
    LIST_EACH (node, &server->state.peers) {
        peer_refuse(SERVER_PEER(node), REFUSED_SHUTDOWN, "the server has shut down");
    }
}

peer_t *server_take_ready(server_t *server)
{
    server_state_t *state = &server->state;
    const list_t *ready = list_is_empty(&state->ready) ? &state->ready_others : &state->ready;
    if (list_is_empty(ready)) {
        return NULL;
    }
    peer_t *peer = LIST_ITEM(ready->next, peer_t, ready_node);
    list_remove(&peer->ready_node);
    return peer;
}
