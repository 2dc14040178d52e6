#include "server/core/room/broadcast.h"

#include "base/alloc.h"
#include "protocol/nav_debug_stream.h"
#include "protocol/state_message.h"
#include "protocol/view_stream.h"
#include "server/core/room/match_runner.h"
#include "view/capture.h"

#include <stdlib.h>

/* A sketch is a few kilobytes, so it comes only in one of this many ticks. */
enum { NAV_DEBUG_TICKS = 3 };

void broadcast_send_to_all(room_t *room, message_type_t type, const void *body)
{
    bytes_t *message = &room->state->scratch;
    message->size = 0;
    message_write(message, type, body);
    LIST_EACH (node, &room->peers) {
        peer_send_bytes(ROOM_PEER(node), bytes_span(message));
    }
}

static bool is_held(const room_t *room, const peer_t *peer)
{
    return peer->seat_count == 0 && room->game && room->game->held_view;
}

/* To a watcher who is held, the match is paused for the player who is away. */
void broadcast_send_info_to(const room_t *room, peer_t *peer)
{
    room_info_t info = room->info;
    for (int32_t seat = 0; seat < info.seat_count && is_held(room, peer); seat++) {
        if (info.seats[seat].state == SEAT_AWAY) {
            info.pause = PAUSE_ABSENCE;
            info.pause_left_ms =
                (int32_t)(max_i64(0, room->seats[seat].away_left) / MILLISECONDS(1));
        }
    }
    peer_send(peer, MSG_ROOM, &info);
}

void broadcast_send_info(room_t *room)
{
    room->info_stale = false;
    if (room->game && room->game->held_view) {
        LIST_EACH (node, &room->peers) {
            broadcast_send_info_to(room, ROOM_PEER(node));
        }
    } else {
        broadcast_send_to_all(room, MSG_ROOM, &room->info);
    }
}

void broadcast_send_state(room_t *room, peer_t *peer)
{
    peer->tracking = peer->predicts && room_is_playing(room) && game_is_steered_by(room, peer) &&
                     !game_is_halted(room);
    if (peer->tracking) {
        const match_t *match = room->game->match;
        bytes_t state = {0};
        state_write(&state, &match->map, &match->turn, peer->input_queue.epoch,
                    peer_clock_ms(peer, room->game->turn_start));
        peer_send_bytes(peer, bytes_span(&state));
        bytes_free(&state);
    }
}

/* Packing a large maze takes milliseconds, so its message is kept for whoever comes next. */
static void send_maze(room_t *room, peer_t *peer)
{
    const maze_t *maze = room_maze(room);
    if (room->maze_message.size == 0 || room->maze_message_serial != room->maze_serial) {
        room->maze_message.size = 0;
        room->maze_message_serial = room->maze_serial;
        message_write_maze(&room->maze_message, maze);
    }
    peer_send_bytes(peer, bytes_span(&room->maze_message));
    peer->maze_serial = room->maze_serial;
    if (maze->terrain == TERRAIN_BOARD) {
        bytes_free(&room->maze_message);
    }
}

static void send_picture(room_t *room, peer_t *peer, span_t keyframe)
{
    if (peer->maze_serial != room->maze_serial) {
        send_maze(room, peer);
    }
    peer->slow_since = NEVER;
    peer_send_bytes(peer, keyframe);
    broadcast_send_state(room, peer);
}

static span_t encode_keyframe(room_t *room, bool held)
{
    bytes_t *keyframe = &room->state->scratch;
    keyframe->size = 0;
    if (room->game) {
        view_write_keyframe(keyframe, room_maze(room),
                            held ? room->game->held_view : &room->game->view);
        if (room->game->throng) {
            throng_write_whole(keyframe, room->game->throng);
        }
    }
    return bytes_span(keyframe);
}

void broadcast_catch_up_peer(room_t *room, peer_t *peer)
{
    send_picture(room, peer, encode_keyframe(room, is_held(room, peer)));
}

void broadcast_catch_up(room_t *room)
{
    span_t keyframe = encode_keyframe(room, false);
    LIST_EACH (node, &room->peers) {
        peer_t *peer = ROOM_PEER(node);
        if ((peer->slow_since == NEVER || !room->game) && !is_held(room, peer)) {
            send_picture(room, peer, keyframe);
        }
    }
}

void broadcast_hold_watchers(room_t *room, bool hold)
{
    game_t *game = room->game;
    if (hold == (game->held_view != NULL)) {
        return;
    }
    free(game->held_view);
    game->held_view = hold ? alloc_zeroed(1, sizeof game->view) : NULL;
    if (hold) {
        *game->held_view = game->view;
    }
    broadcast_send_info(room);
    span_t keyframe = encode_keyframe(room, false);
    LIST_EACH (node, &room->peers) {
        peer_t *peer = ROOM_PEER(node);
        if (!hold && peer->seat_count == 0 && peer->slow_since == NEVER) {
            send_picture(room, peer, keyframe);
        }
    }
}

void broadcast_explain_missing_minds(const room_t *room, peer_t *peer)
{
    if (peer->wants_minds && room_is_playing(room) && room->info.rated) {
        peer_notify(peer, "in a rated match the ghosts' minds wait for the replay");
    }
}

void broadcast_ask_minds(peer_t *peer, const ask_t *ask)
{
    bool is_new = !peer->wants_minds;
    peer->wants_minds = ask->wanted;
    peer->followed_hero = ask->hero;
    if (peer->room && is_new) {
        broadcast_explain_missing_minds(peer->room, peer);
    }
}

/* A board's minds are the same for all, and a world's sketch for all who follow one hero. */
static void send_minds(const room_t *room, peer_t *peer, bytes_t encoded[HEROES_MAX])
{
    const match_t *match = room->game->match;
    const turn_t *turn = &match->turn;
    bool makes_own = turn->world && peer->tracking && !game_is_halted(room);
    if (!peer->wants_minds || makes_own || room->info.rated) {
        return;
    }
    bytes_t *out = &encoded[turn->world ? peer->followed_hero : 0];
    if (out->size == 0 && turn->world) {
        nav_debug_t nav_debug;
        nav_debug_capture(turn, peer->followed_hero, &nav_debug);
        nav_debug_write(out, &nav_debug);
    } else if (out->size == 0) {
        minds_t minds;
        minds_capture(&match->map, turn, &minds);
        message_write(out, MSG_MINDS, &minds);
    }
    peer_send_bytes(peer, bytes_span(out));
}

static void free_minds(bytes_t encoded[HEROES_MAX])
{
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        bytes_free(&encoded[hero]);
    }
}

void broadcast_stream(room_t *room, span_t deltas, const sync_t *sync, micros_t now)
{
    const turn_t *turn = &room->game->match->turn;
    bool minds_are_due = !turn->world || turn->frame / FRAMES_PER_TICK % NAV_DEBUG_TICKS == 0;
    bytes_t minds[HEROES_MAX] = {0};
    LIST_EACH (node, &room->peers) {
        peer_t *peer = ROOM_PEER(node);
        if (peer->slow_since != NEVER || is_held(room, peer)) {
            continue;
        }
        /* What is ready but not yet taken by the transport is no sign of a slow reader. */
        if (peer->output.size > PEER_BACKLOG_MAX && list_is_empty(&peer->ready_node)) {
            peer->slow_since = now;
            continue;
        }
        peer_send_bytes(peer, deltas);
        if (peer->tracking) {
            peer_send(peer, MSG_SYNC, sync);
        }
        if (minds_are_due) {
            send_minds(room, peer, minds);
        }
    }
    free_minds(minds);
}

void broadcast_stream_pause(room_t *room, micros_t due)
{
    if (due / TICK_MICROS % NAV_DEBUG_TICKS != 0) {
        return;
    }
    bytes_t minds[HEROES_MAX] = {0};
    LIST_EACH (node, &room->peers) {
        peer_t *peer = ROOM_PEER(node);
        if (peer->slow_since == NEVER && peer->output.size <= PEER_BACKLOG_MAX) {
            send_minds(room, peer, minds);
        }
    }
    free_minds(minds);
}

void broadcast_catch_up_if_drained(room_t *room, peer_t *peer)
{
    if (peer->slow_since != NEVER && peer->output.size == 0) {
        broadcast_catch_up_peer(room, peer);
    }
}

void broadcast_send_result(room_t *room)
{
    broadcast_hold_watchers(room, false);
    LIST_EACH (node, &room->peers) {
        peer_t *peer = ROOM_PEER(node);
        peer->tracking = false;
        if (peer->slow_since != NEVER) {
            broadcast_catch_up_peer(room, peer);
        }
    }
    broadcast_send_info(room);
    broadcast_send_to_all(room, MSG_RESULT, &room->game->result);
}
