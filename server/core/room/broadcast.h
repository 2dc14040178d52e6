/* Sends a room's members its info, its maze and the stream of play. Whatever all of them get is
 * encoded once. A member that reads too slowly skips play, and gets a keyframe when it has caught
 * up. */
#pragma once

#include "server/core/room/room.h"

void broadcast_message(room_t *room, message_type_t type, const void *body);
void broadcast_notice(room_t *room, const char *text);
void broadcast_info(room_t *room);
void broadcast_info_to(const room_t *room, room_member_t *member);

/* While they are held, watchers see the match stand still, and newcomers see that same picture. It
 * is for a match on a board. */
void broadcast_hold_watchers(room_t *room, bool hold);

/* Takes the message of the maze that is now on show, so that it need not be packed here. It may be
 * empty. */
void broadcast_keep_maze(room_t *room, bytes_t *message);

/* Sends the whole picture: the maze if it is new, a keyframe, and the state to predict from
 * if the member steers in this turn. */
void broadcast_catch_up_member(room_t *room, room_member_t *member);
void broadcast_catch_up(room_t *room);
void broadcast_state(room_t *room, room_member_t *member);

/* Nobody gets the ghosts' minds in a rated match, since a watcher may be a player's second window.
 * The first takes a request from any member, and the second tells one who has asked why none come.
 */
void broadcast_ask_minds(room_member_t *member, const ask_t *ask);
void broadcast_explain_missing_minds(const room_t *room, room_member_t *member);

/* Sets `frames->wants_minds`. False if nobody is to be sent any. */
bool broadcast_plan_minds(const room_t *room, frames_t *frames);

/* A batch's deltas, sync and minds. A slow reader misses them, and later gets a keyframe. */
void broadcast_stream(room_t *room, const frames_t *frames, micros_t now);

/* For a slow reader whose output has all been sent. */
void broadcast_catch_up_if_drained(room_t *room, room_member_t *member);

void broadcast_result(room_t *room);
