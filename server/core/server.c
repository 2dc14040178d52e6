/* Connections: their greeting, the handling of each message, and their deadlines. */
#include "server/core/server.h"

#include "base/alloc.h"
#include "server/core/audience.h"
#include "server/core/capacity.h"
#include "server/core/cup/board.h"
#include "server/core/cup/desk.h"
#include "server/core/cup/keeping.h"
#include "server/core/cup/usher.h"
#include "server/core/errands.h"
#include "server/core/game.h"
#include "server/core/gate.h"
#include "server/core/listing.h"
#include "server/core/quick_match.h"
#include "server/core/reception.h"
#include "server/core/requests.h"
#include "server/core/seating.h"

#include <stdlib.h>

#define SWEEP_PERIOD MILLISECONDS(500)

/* In messages' worth: a request that a whole room hears of or that the store answers, and the bytes
 * that count as one. */
enum { ROOM_REQUEST_COST = 15, BYTES_PER_MESSAGE = 128 };

struct server {
    host_t host;
    lobby_t lobby;
    decoder_t *decoder;
    micros_t sweep_due;
};

server_t *server_create(const server_config_t *config)
{
    server_t *server = alloc_zeroed(1, sizeof *server);
    server->host.config = *config;
    server->host.config.limits = limits_complete(config->limits);
    server->host.config.warn = config->warn ? config->warn : config->log;
    catalogue_init(&server->host.catalogue, config->mazes, config->maze_count);
    wheel_init(&server->host.wheel);
    list_init(&server->host.ready);
    list_init(&server->host.ready_others);
    lobby_init(&server->lobby, &server->host);
    visitors_init(&server->host.visitors, server->lobby.hash_seed);
    list_init(&server->host.peers);
    list_init(&server->host.amendments);
    server->decoder = decoder_create(FROM_CLIENT);
    server->sweep_due = NEVER;
    return server;
}

void server_destroy(server_t *server)
{
    lobby_free(&server->lobby);
    visitors_free(&server->host.visitors);
    catalogue_free(&server->host.catalogue);
    bytes_free(&server->host.scratch);
    decoder_destroy(server->decoder);
    free(server);
}

const server_config_t *server_config(const server_t *server)
{
    return &server->host.config;
}

server_stats_t server_stats(const server_t *server)
{
    server_stats_t stats = server->host.stats;
    stats.rooms = server->lobby.room_count;
    LIST_EACH (node, &server->lobby.rooms) {
        stats.players += room_count_seats(LOBBY_ROOM(node), SEAT_PRESENT);
    }
    return stats;
}

pass_t server_admit(server_t *server, origin_t origin, micros_t now)
{
    pass_t pass = gate_admit(&server->host, origin, now);
    if (pass.verdict == PASS_ADMITTED) {
        capacity_note_arrival(&server->host, now);
    }
    return pass;
}

void server_release(server_t *server, pass_t *pass, micros_t now)
{
    gate_release(&server->host, pass, now);
}

void server_forward(server_t *server, pass_t *pass, origin_t origin, micros_t now)
{
    gate_forward(&server->host, pass, origin, now);
}

void server_explain(const server_t *server, const pass_t *pass, problem_t *problem)
{
    gate_explain(&server->host, pass, problem);
}

password_verdict_t server_try_password(server_t *server, const pass_t *pass, bool is_private,
                                       const char *password, micros_t now, problem_t *problem)
{
    return gate_try_password(&server->host, pass->visitor, is_private, password, now, problem);
}

void server_note_refusal(server_t *server, reason_t reason, micros_t now)
{
    host_note_refusal(&server->host, reason, now);
}

peer_t *server_accept_pass(server_t *server, void *handle, const pass_t *pass, micros_t opened)
{
    host_t *host = &server->host;
    host->now = max_i64(host->now, opened);
    peer_t *peer = peer_create(host, handle, opened);
    peer->origin = pass->origin;
    peer->visitor = visitor_hold_again(pass->visitor);
    list_append(&server->host.peers, &peer->node);
    server->sweep_due = min_i64(server->sweep_due, host->now + SWEEP_PERIOD);
    if (pass->verdict != PASS_ADMITTED) {
        problem_t problem;
        gate_explain(host, pass, &problem);
        peer_refuse(peer, pass->reason == REASON_BANNED ? REFUSED_BY_HOST : REFUSED_LIMIT,
                    problem.text);
    }
    return peer;
}

peer_t *server_accept(server_t *server, void *handle, micros_t now)
{
    pass_t pass = server_admit(server, ORIGIN_LOOPBACK, now);
    peer_t *peer = server_accept_pass(server, handle, &pass, now);
    peer->own_pass = pass;
    return peer;
}

void server_disconnect(server_t *server, peer_t *peer, micros_t now)
{
    server->host.now = now;
    peer->closing = true;
    if (peer->room) {
        seating_drop(peer->room, peer, now);
    }
    errands_forget_peer(peer);
    gate_release(&server->host, &peer->own_pass, now);
    peer_destroy(peer);
}

static void greet(peer_t *peer)
{
    bytes_t preamble = {0};
    framing_add_preamble(&preamble);
    peer_send_bytes(peer, bytes_span(&preamble));
    bytes_free(&preamble);
    if (peer->reader.version != PROTOCOL_VERSION) {
        problem_t problem;
        problem_set(&problem, "this server speaks protocol version %d, and your game version %d",
                    PROTOCOL_VERSION, peer->reader.version);
        peer_refuse(peer, REFUSED_VERSION, problem.text);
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
        listing_send(&server->lobby, peer, now);
    } else if (message->type == MSG_ASK_TOURNAMENTS) {
        board_send_list(&server->lobby.cups, peer, &message->as.ask_tournaments, now);
    } else if (message->type == MSG_ASK_TOURNAMENT) {
        board_send_page(&server->lobby.cups, peer, &message->as.tournament_query, now);
    } else if (message->type == MSG_ENTER_TOURNAMENT) {
        desk_take_entry(&server->lobby, peer, &message->as.tournament_entry, now);
    } else if (message->type == MSG_ORDER_TOURNAMENT) {
        desk_take_order(&server->lobby, peer, &message->as.tournament_order, now);
    } else if (message->type == MSG_ASK_SCORES) {
        errand_query(peer, &message->as.scores_query);
    } else {
        errand_fetch_replay(peer, &message->as.ask_replay);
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
            reception_join(&server->lobby, peer, &message->as.join, now);
        }
        break;
    case MSG_LEAVE:
        if (room) {
            seating_leave(room, peer, now);
        }
        peer_close(peer);
        break;
    case MSG_ASK_MINDS:
        audience_ask_minds(peer, &message->as.ask);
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
            requests_take(room, peer, message, now);
        }
        break;
    }
}

static void take_frame(server_t *server, peer_t *peer, span_t frame, micros_t now)
{
    int32_t size_max = server->host.config.limits.message_bytes;
    server->host.stats.totals.messages++;
    if (frame.size > (size_t)size_max) {
        PEER_TURN_AWAY(peer, REASON_MESSAGE_SIZE, "this server takes messages of at most %d bytes",
                       size_max);
        return;
    }
    if (!peer_afford(peer, 1 + (int32_t)(frame.size / BYTES_PER_MESSAGE), now)) {
        return;
    }
    problem_t problem;
    const message_t *message = decoder_read(server->decoder, frame, &problem);
    if (message) {
        peer->heard = now;
        peer->active = message->type == MSG_PING ? peer->active : now;
        take_message(server, peer, message, now);
    } else {
        peer_turn_away(peer, REASON_MALFORMED, problem.text);
    }
}

void server_receive(server_t *server, peer_t *peer, span_t bytes, micros_t now)
{
    server->host.now = now;
    server->host.stats.totals.bytes_received += (int64_t)bytes.size;
    if (!peer->closing) {
        frame_reader_feed(&peer->reader, bytes);
    }
    while (!peer->closing) {
        span_t frame;
        problem_t problem;
        switch (frame_reader_next(&peer->reader, &frame, &problem)) {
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
            peer_turn_away(peer, REASON_MALFORMED, problem.text);
            break;
        }
    }
}

static void sweep(server_t *server, micros_t now)
{
    /* After the server itself was held up, what peers sent meanwhile has yet to be read. */
    bool held_up = now - server->sweep_due > SWEEP_PERIOD;
    LIST_EACH (node, &server->host.peers) {
        peer_t *peer = HOST_PEER(node);
        if (held_up) {
            peer->heard = now;
        }
        if (peer->room && room_is_playing(peer->room) && peer->room->info.pause != PAUSE_ASKED) {
            peer->active = now;
        }
        peer_check_deadlines(peer, now);
        peer_shrink(peer);
    }
    capacity_trim_queues(&server->host);
    quick_match_sweep(&server->lobby, now);
    usher_sweep(&server->lobby, now);
    listing_tune_televisions(&server->lobby, now);
    lobby_sweep(&server->lobby, now);
    bool idle = list_is_empty(&server->host.peers) && server->lobby.room_count == 0;
    server->sweep_due =
        idle ? usher_deadline(&server->lobby, now + SWEEP_PERIOD) : now + SWEEP_PERIOD;
}

static void tick(wheel_entry_t *entry, micros_t due, micros_t now)
{
    room_tick(LIST_ITEM(entry, room_t, ticking), due, now);
}

void server_take_store_reply(server_t *server, const store_reply_t *reply, micros_t now)
{
    server->host.now = now;
    errands_take_reply(&server->lobby, reply, now);
}

void server_restore_tournament(server_t *server, const store_tournament_t *stored, micros_t now)
{
    keeping_restore(&server->lobby.cups, &server->host, stored, now);
    server->sweep_due = usher_deadline(&server->lobby, now + SWEEP_PERIOD);
}

bool server_ask_store(server_t *server, store_request_t *request, store_answer_fn *answer,
                      void *asker)
{
    return errand_ask(&server->host, request, answer, asker);
}

lobby_t *server_lobby(server_t *server)
{
    return &server->lobby;
}

void server_advance(server_t *server, micros_t now)
{
    server->host.now = now;
    capacity_measure(&server->host, now);
    wheel_turn(&server->host.wheel, now, tick);
    if (now >= server->sweep_due) {
        sweep(server, now);
    }
}

micros_t server_deadline(const server_t *server)
{
    return min_i64(server->sweep_due, wheel_deadline(&server->host.wheel));
}

void server_shut_down(server_t *server)
{
    LIST_EACH (node, &server->host.peers) {
        peer_refuse(HOST_PEER(node), REFUSED_SHUTDOWN, "the server has shut down");
    }
}

peer_t *server_take_ready(server_t *server)
{
    host_t *host = &server->host;
    const list_t *ready = list_is_empty(&host->ready) ? &host->ready_others : &host->ready;
    if (list_is_empty(ready)) {
        return NULL;
    }
    peer_t *peer = LIST_ITEM(ready->next, peer_t, ready_node);
    list_remove(&peer->ready_node);
    return peer;
}
