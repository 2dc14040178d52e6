/* What the people in a room are sent. Anything that all of them get is encoded once. */
#pragma once

#include "server/core/room/room.h"

void broadcast_send_to_all(room_t *room, message_type_t type, const void *body);
void broadcast_send_info(room_t *room);
void broadcast_send_info_to(const room_t *room, peer_t *peer);

/* While they are held, watchers see the match stand still, and newcomers see that same picture. It
 * is for a match on a board. */
void broadcast_hold_watchers(room_t *room, bool hold);

/* Gives a peer the picture afresh: the maze if it is new, a keyframe, and the state to predict from
 * if the peer steers in this turn. */
void broadcast_catch_up_peer(room_t *room, peer_t *peer);
void broadcast_catch_up(room_t *room);
void broadcast_send_state(room_t *room, peer_t *peer);

/* Nobody gets the ghosts' minds in a rated match, since a watcher may be a player's second window.
 * The first takes a request from any peer, and the second tells one who has asked why none come. */
void broadcast_ask_minds(peer_t *peer, const ask_t *ask);
void broadcast_explain_missing_minds(const room_t *room, peer_t *peer);

/* One tick's deltas and sync. A slow reader misses them, and later gets a keyframe. */
void broadcast_stream(room_t *room, span_t deltas, const sync_t *sync, micros_t now);

/* A tick in which play stands still. The minds keep coming, as a teacher pauses to explain them. */
void broadcast_stream_pause(room_t *room, micros_t due);
void broadcast_catch_up_if_drained(room_t *room, peer_t *peer);

void broadcast_send_result(room_t *room);
