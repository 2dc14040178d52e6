/* Puts the layers together. It reads each connection's messages, hands each to the layer that it is
 * for, and runs the ticks and the sweep. */
#include "server/core/server.h"

#include "base/alloc.h"
#include "base/prefetch.h"
#include "server/core/admin/admin.h"
#include "server/core/lobby/join.h"
#include "server/core/lobby/restore.h"
#include "server/core/lobby/set_up.h"
#include "server/core/net/work.h"
#include "server/core/overload.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/room_commands.h"
#include "server/core/room/room_prefetch.h"
#include "server/core/room/seating.h"
#include "server/core/tournament/commands.h"
#include "server/core/tournament/query.h"
#include "server/core/tournament/scheduler.h"

#include <assert.h>
#include <stdlib.h>

#define SWEEP_PERIOD MILLISECONDS(500)

/* Against a peer's rate, a request that a whole room hears of or that the store answers counts as
 * ROOM_REQUEST_COST messages. Each BYTES_PER_MESSAGE of a message count as one more. */
enum { ROOM_REQUEST_COST = 15, BYTES_PER_MESSAGE = 128 };

struct server {
    server_config_t config;
    server_stats_t stats;
    maze_catalog_t catalog;
    overload_t overload;
    net_t net;
    lobby_t lobby;
    hosted_tournaments_t tournaments;
    admin_t admin;
    decoder_t *decoder;
    micros_t sweep_due;
};

static bool is_entrant(void *tournaments, int32_t id, const char *name)
{
    const hosted_tournament_t *hosted = hosted_list_find(tournaments, id);
    return hosted && hosted_find_name(hosted, name) != NOBODY;
}

server_t *server_create(const server_config_t *config)
{
    server_t *server = alloc_zeroed(1, sizeof *server);
    lobby_t *lobby = &server->lobby;
    server->config = *config;
    server->config.limits = limits_complete(config->limits);
    server->config.warn = config->warn ? config->warn : config->log;
    maze_catalog_init(&server->catalog, config->mazes, config->maze_count);
    net_init(&server->net, &server->config, &server->stats, (uint64_t)server_seed(config));
    room_table_init(&lobby->table, &server->net, &server->catalog);
    list_init(&lobby->televisions);
    lobby->is_entrant = is_entrant;
    lobby->tournaments = &server->tournaments;
    hosted_list_init(&server->tournaments, &lobby->table);
    server->admin =
        (admin_t){&server->config, &server->catalog, &server->net, lobby, &server->tournaments};
    held_requests_init(&server->lobby.held);
    server->decoder = decoder_create(FROM_CLIENT);
    server->sweep_due = NEVER;
    return server;
}

void server_destroy(server_t *server)
{
    hosted_list_free(&server->tournaments);
    room_table_free(&server->lobby.table);
    bytes_free(&server->lobby.listing);
    ip_table_free(&server->net.ip_table);
    maze_catalog_free(&server->catalog);
    decoder_destroy(server->decoder);
    free(server);
}

const server_config_t *server_config(const server_t *server)
{
    return &server->config;
}

server_stats_t server_stats(const server_t *server)
{
    server_stats_t stats = server->stats;
    stats.throttling = server->net.now < server->net.throttling_until;
    stats.room_bytes = server->lobby.table.memory.used;
    LIST_EACH (node, &server->lobby.table.rooms) {
        stats.players += room_count_seats(TABLE_ROOM(node), SEAT_PRESENT);
    }
    return stats;
}

admission_t server_admit(server_t *server, ip_address_t ip, micros_t now)
{
    server->net.now = now;
    admission_t admission = admission_open(&server->net, ip);
    if (admission.verdict == ADMISSION_GRANTED) {
        overload_note_arrival(&server->overload, now);
    }
    return admission;
}

void server_release(server_t *server, admission_t *admission, micros_t now)
{
    server->net.now = now;
    admission_release(&server->net, admission);
}

void server_forward(server_t *server, admission_t *admission, ip_address_t ip, micros_t now)
{
    server->net.now = now;
    admission_forward(&server->net, admission, ip);
}

void server_explain(const server_t *server, const admission_t *admission, error_text_t *error)
{
    admission_explain(&server->net, admission, error);
}

password_verdict_t server_try_password(server_t *server, const admission_t *admission,
                                       bool is_private, const char *password, micros_t now,
                                       error_text_t *error)
{
    server->net.now = now;
    return admission_try_password(&server->net, admission->ip_usage, is_private, password, error);
}

void server_note_refusal(server_t *server, reason_t reason, micros_t now)
{
    server->net.now = now;
    net_count_refusal(&server->net, reason);
}

peer_t *server_accept_admitted(server_t *server, void *handle, const admission_t *admission,
                               micros_t opened)
{
    net_t *net = &server->net;
    net->now = max_i64(net->now, opened);
    server->sweep_due = min_i64(server->sweep_due, net->now + SWEEP_PERIOD);
    attendee_t *attendee = alloc_zeroed(1, sizeof *attendee);
    user_init(&attendee->user, net, opened);
    peer_t *peer = &attendee->user.peer;
    peer->handle = handle;
    peer->ip = admission->ip;
    peer->ip_usage = ip_usage_hold(admission->ip_usage);
    if (admission->verdict != ADMISSION_GRANTED) {
        error_text_t error;
        admission_explain(net, admission, &error);
        peer_refuse(peer, admission->reason == REASON_BANNED ? REFUSED_BY_HOST : REFUSED_LIMIT,
                    error.text);
    }
    return peer;
}

void server_disconnect(server_t *server, peer_t *peer, micros_t now)
{
    user_t *user = NET_USER(&peer->node);
    room_t *room = user->member.room;
    server->net.now = now;
    peer->closing = true;
    if (room) {
        seating_drop(room, &user->member, now);
        room_table_follow_up(room, now);
    }
    user_free(user);
    free(ATTENDEE(&user->member));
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
static void take_ping(peer_t *peer, const room_t *room, const ping_t *ping, micros_t now)
{
    peer->owed_pong = true;
    peer->ping_stamp = ping->stamp;
    peer->pinged = now;
    if (!room || !room_is_playing(room)) {
        peer_answer_ping(peer, now);
    }
}

static void take_question(server_t *server, user_t *user, const message_t *message, micros_t now)
{
    hosted_tournaments_t *tournaments = &server->tournaments;
    room_member_t *member = &user->member;
    if (message->type == MSG_ASK_ROOM_LIST) {
        lobby_send_list(&server->lobby, &user->peer, now);
    } else if (message->type == MSG_ASK_TOURNAMENTS) {
        tournament_query_send_list(tournaments, member, &message->as.ask_tournaments, now);
    } else if (message->type == MSG_ASK_TOURNAMENT) {
        tournament_query_send_page(tournaments, member, &message->as.tournament_query, now);
    } else if (message->type == MSG_ENTER_TOURNAMENT) {
        tournament_commands_take_entry(tournaments, member, &message->as.tournament_entry);
    } else if (message->type == MSG_ORDER_TOURNAMENT) {
        tournament_commands_take_order(tournaments, member, &message->as.tournament_order);
    } else if (message->type == MSG_ASK_SCORES) {
        user_ask_scores(user, &message->as.scores_query);
    } else {
        user_ask_replay(user, &message->as.ask_replay);
    }
}

/* The join, and what leads up to it. */
static void take_joining(server_t *server, user_t *user, const message_t *message, span_t frame,
                         micros_t now)
{
    peer_t *peer = &user->peer;
    if (peer->welcomed || user->joining) {
        peer_refuse(peer, REFUSED_REQUEST, "a connection can join only once");
    } else if (message->type == MSG_ASK_CHALLENGE) {
        challenge_send(&user->challenge, peer);
    } else if (message->type == MSG_SIGNATURES) {
        challenge_take_signatures(&user->challenge, peer, &message->as.signatures);
    } else if (peer_afford(peer, ROOM_REQUEST_COST)) {
        join_take(&server->lobby, user, &message->as.join, frame, now);
    }
}

static void take_command(user_t *user, const message_t *message, micros_t now)
{
    room_t *room = user->member.room;
    if (message->type == MSG_SET_UP || message->type == MSG_CHOOSE_MAZE) {
        set_up_take_command(user, message, now);
    } else {
        room_commands_take(room, &user->member, message, now);
        room_table_follow_up(room, now);
    }
}

static void take_message(server_t *server, user_t *user, const message_t *message, span_t frame,
                         micros_t now)
{
    peer_t *peer = &user->peer;
    room_member_t *member = &user->member;
    room_t *room = member->room;
    switch (message->type) {
    case MSG_PING:
        take_ping(peer, room, &message->as.ping, now);
        break;
    case MSG_INPUT:
        if (room) {
            runner_take_input(room, member, &message->as.input, now);
        }
        break;
    case MSG_ASK_CHALLENGE:
    case MSG_SIGNATURES:
    case MSG_JOIN:
        take_joining(server, user, message, frame, now);
        break;
    case MSG_LEAVE:
        room_table_leave(member, now);
        peer_close(peer);
        break;
    case MSG_ASK_MINDS:
        broadcast_ask_minds(member, &message->as.ask);
        break;
    case MSG_ASK_ROOM_LIST:
    case MSG_ASK_SCORES:
    case MSG_ASK_REPLAY:
    case MSG_ASK_TOURNAMENTS:
    case MSG_ASK_TOURNAMENT:
    case MSG_ENTER_TOURNAMENT:
    case MSG_ORDER_TOURNAMENT:
        if (peer->welcomed && peer_afford(peer, ROOM_REQUEST_COST)) {
            take_question(server, user, message, now);
        }
        break;
    case MSG_UNKNOWN:
        break;
    default:
        if (room && member->seat_count > 0 && peer_afford(peer, ROOM_REQUEST_COST)) {
            take_command(user, message, now);
        }
        break;
    }
}

/* These cost next to nothing, and cannot wait. Any other message is a request. */
static bool is_part_of_play(message_type_t type)
{
    return type == MSG_PING || type == MSG_INPUT || type == MSG_LURE || type == MSG_ANSWER ||
           type == MSG_LEAVE || type == MSG_ASK_MINDS || type == MSG_UNKNOWN;
}

static void take_request(server_t *server, user_t *user, const message_t *message, span_t frame,
                         micros_t now)
{
    micros_t started = work_start_timing(&server->net);
    take_message(server, user, message, frame, now);
    work_count_request(&server->net, user->peer.ip_usage, started);
}

static void take_held_request(void *context, user_t *user, span_t frame, micros_t now)
{
    server_t *server = context;
    error_text_t error;
    const message_t *message = decoder_read(server->decoder, frame, &error);
    assert(message); /* it was read before it was held */
    take_request(server, user, message, frame, now);
}

static void take_frame(server_t *server, peer_t *peer, span_t frame, micros_t now)
{
    int32_t size_max = server->config.limits.message_bytes;
    server->stats.totals.messages++;
    if (frame.size > (size_t)size_max) {
        PEER_TURN_AWAY(peer, REASON_MESSAGE_SIZE, "this server takes messages of at most %d bytes",
                       size_max);
        return;
    }
    if (!peer_afford(peer, 1 + (int32_t)(frame.size / BYTES_PER_MESSAGE))) {
        return;
    }
    error_text_t error;
    const message_t *message = decoder_read(server->decoder, frame, &error);
    if (!message) {
        peer_turn_away(peer, REASON_MALFORMED, error.text);
        return;
    }
    user_t *user = NET_USER(&peer->node);
    peer->heard = now;
    peer->active = message->type == MSG_PING ? peer->active : now;
    if (user->member.room) {
        runner_hear(user->member.room, &user->member);
    }
    if (is_part_of_play(message->type)) {
        take_message(server, user, message, frame, now);
    } else if (!held_requests_hold(&server->lobby.held, user, frame, now)) {
        take_request(server, user, message, frame, now);
    }
}

void server_receive(server_t *server, peer_t *peer, span_t bytes, micros_t now)
{
    server->net.now = now;
    const room_member_t *member = NET_MEMBER(&peer->node);
    server->stats.totals.bytes_received += (int64_t)bytes.size;
    if (!peer->closing) {
        frame_reader_feed(&peer->reader, bytes);
    }
    while (!peer->closing) {
        span_t frame;
        error_text_t error;
        switch (frame_reader_next(&peer->reader, &frame, &error)) {
        case READ_MORE:
            if (member->room && member->tracking) {
                runner_make_up_tick(member->room, now);
                room_table_follow_up(member->room, now);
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

/* The work that is not urgent, twice a second. */
static void sweep(server_t *server, micros_t now)
{
    /* After the server itself was held up, what peers sent meanwhile has yet to be read. */
    bool held_up = now - server->sweep_due > SWEEP_PERIOD;
    LIST_EACH (node, &server->net.peers) {
        user_t *user = NET_USER(node);
        const room_t *room = user->member.room;
        user->peer.awaits_worker = user->job;
        if (held_up) {
            user->peer.heard = now;
        }
        if (user_is_television(user) ||
            (room && room_is_playing(room) && room->info.pause != PAUSE_ASKED)) {
            user->peer.active = now;
        }
    }
    net_sweep(&server->net);
    quick_match_sweep(&server->lobby.table, now);
    scheduler_sweep(&server->tournaments, now);
    lobby_tune_televisions(&server->lobby, now);
    room_table_sweep(&server->lobby.table, now);
    stored_rooms_sweep(&server->lobby.table.stored, now);
    bool idle = list_is_empty(&server->net.peers) && server->stats.rooms == 0;
    server->sweep_due =
        idle ? scheduler_deadline(&server->tournaments, now + SWEEP_PERIOD) : now + SWEEP_PERIOD;
}

void server_take_store_reply(server_t *server, const store_reply_t *reply, micros_t now)
{
    server->net.now = now;
    /* For a result that is not saved, the room table has a warning of its own. */
    if (reply->status == STORE_FAILED && reply->kind != STORE_SAVE) {
        SERVER_WARN(&server->config, "the score store failed: %s", reply->error.text);
    }
    store_request_answer(reply, now);
}

void server_take_job(server_t *server, job_t *job, micros_t now)
{
    server->net.now = now;
    work_finish(&server->net, job);
}

void server_take_store_health(server_t *server, store_health_t health)
{
    server->stats.results_waiting = health.results_waiting;
    server->stats.has_lost_scores = health.is_lost;
}

void server_restore_tournament(server_t *server, const store_tournament_t *stored, micros_t now)
{
    hosted_list_restore(&server->tournaments, stored, now);
    server->sweep_due = scheduler_deadline(&server->tournaments, now + SWEEP_PERIOD);
}

void server_restore_room(server_t *server, const stored_room_t *stored, micros_t now)
{
    server->net.now = now;
    server->sweep_due = min_i64(server->sweep_due, now + SWEEP_PERIOD);
    room_t *room = restore_room(&server->lobby.table, stored, now);
    if (!room) {
        return;
    }
    /* Without its tournament, as when that was cancelled, the match is still played out. */
    if (room->info.tournament) {
        scheduler_adopt_room(&server->tournaments, room, now);
    }
    room_table_follow_up(room, now);
}

bool server_can_store_rooms(const server_t *server)
{
    return server->config.write_rooms && !server->lobby.table.stored.is_failing;
}

void server_store_rooms(server_t *server, micros_t now)
{
    server->net.now = now;
    stored_rooms_prepare_stop(&server->lobby.table.stored, now);
}

void server_take_rooms_answer(server_t *server, const char *failure, micros_t now)
{
    server->net.now = now;
    stored_rooms_take_answer(&server->lobby.table.stored, failure, now);
    stored_rooms_write(&server->lobby.table.stored, now);
}

bool server_ask_store(server_t *server, store_request_t *request, store_answer_fn *answer,
                      void *asker)
{
    return store_request_send(&server->config, request, answer, asker);
}

net_t *server_net(server_t *server, micros_t now)
{
    server->net.now = now;
    return &server->net;
}

admin_t *server_admin(server_t *server)
{
    return &server->admin;
}

lobby_t *server_lobby(server_t *server)
{
    return &server->lobby;
}

hosted_tournaments_t *server_tournaments(server_t *server)
{
    return &server->tournaments;
}

void server_advance(server_t *server, micros_t now)
{
    server->net.now = now;
    server->net.requests_cpu = 0;
    overload_measure(&server->overload, &server->lobby.table.wheel, &server->config, &server->stats,
                     now);
    room_table_tick(&server->lobby.table, now);
    if (now >= server->lobby.held.due) {
        held_requests_release(&server->lobby.held, take_held_request, server, now);
    }
    if (now >= server->sweep_due) {
        sweep(server, now);
    }
    stored_rooms_write(&server->lobby.table.stored, now);
}

micros_t server_deadline(const server_t *server)
{
    const room_table_t *table = &server->lobby.table;
    return min_i64(
        min_i64(server->sweep_due, server->lobby.held.due),
        min_i64(tick_wheel_deadline(&table->wheel), stored_rooms_deadline(&table->stored)));
}

void server_announce_restart(server_t *server)
{
    LIST_EACH (node, &server->net.peers) {
        const room_t *room = NET_MEMBER(node)->room;
        if (NET_PEER(node)->welcomed && !(room && room_is_playing(room))) {
            peer_send(NET_PEER(node), MSG_RESTARTING, NULL);
        }
    }
}

/* Whoever is in a running match gets no refusal, so that even an older client tries to come back.
 */
void server_shut_down(server_t *server)
{
    LIST_EACH (node, &server->net.peers) {
        const room_t *room = NET_MEMBER(node)->room;
        if (server->config.write_rooms && room && room_is_playing(room)) {
            peer_send(NET_PEER(node), MSG_RESTARTING, NULL);
            peer_close(NET_PEER(node));
        } else {
            peer_refuse(NET_PEER(node), REFUSED_SHUTDOWN, "the server has shut down");
        }
    }
}

peer_t *server_take_ready(server_t *server)
{
    const net_t *net = &server->net;
    const list_t *ready =
        list_is_empty(&net->ready_players) ? &net->ready_others : &net->ready_players;
    if (list_is_empty(ready)) {
        return NULL;
    }
    peer_t *peer = LIST_ITEM(ready->next, peer_t, ready_node);
    list_remove(&peer->ready_node);
    return peer;
}

peer_t *server_peek_ready(const server_t *server, const peer_t *after)
{
    const list_t *players = &server->net.ready_players;
    const list_t *others = &server->net.ready_others;
    list_t *next = after                    ? after->ready_node.next
                   : list_is_empty(players) ? others->next
                                            : players->next;
    return next == players || next == others ? NULL : LIST_ITEM(next, peer_t, ready_node);
}

void peer_prefetch_self(const peer_t *peer)
{
    const room_member_t *member = NET_MEMBER(&peer->node);
    prefetch(peer, sizeof *peer);
    prefetch(member, 1);
    PREFETCH_MEMBERS(member, room, input_queue.queue[0]);
}

void peer_prefetch_room(const peer_t *peer)
{
    room_prefetch_input(NET_MEMBER(&peer->node));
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
