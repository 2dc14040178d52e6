#include "server/core/room/broadcast.h"

#include "base/alloc.h"
#include "protocol/state_message.h"
#include "protocol/view_stream.h"
#include "server/core/room/match_runner.h"

#include <stdlib.h>
#include <string.h>

void broadcast_message(room_t *room, message_type_t type, const void *body)
{
    bytes_t message = {0};
    message_write(&message, type, body);
    LIST_EACH (node, &room->members) {
        peer_send_bytes(ROOM_MEMBER(node)->peer, bytes_span(&message));
    }
    bytes_free(&message);
}

void broadcast_notice(room_t *room, const char *text)
{
    LIST_EACH (node, &room->members) {
        peer_notify(ROOM_MEMBER(node)->peer, text);
    }
}

static const maze_t *room_maze(const room_t *room)
{
    return room->runner ? room->runner->match->maze : room->preview;
}

static bool is_held(const room_t *room, const room_member_t *member)
{
    return member->seat_count == 0 && room->runner && room->runner->held_view;
}

/* To a watcher who is held, the match is paused for the player who is away. */
void broadcast_info_to(const room_t *room, room_member_t *member)
{
    room_info_t info = room->info;
    for (int32_t seat = 0; seat < info.seat_count && is_held(room, member); seat++) {
        if (info.seats[seat].state == SEAT_AWAY) {
            info.pause = PAUSE_ABSENCE;
            info.pause_left_ms =
                (int32_t)(max_i64(0, room->seats[seat].away_left) / MILLISECONDS(1));
        }
    }
    peer_send(member->peer, MSG_ROOM, &info);
}

void broadcast_info(room_t *room)
{
    room->info_stale = false;
    if (room->runner && room->runner->held_view) {
        LIST_EACH (node, &room->members) {
            broadcast_info_to(room, ROOM_MEMBER(node));
        }
    } else {
        broadcast_message(room, MSG_ROOM, &room->info);
    }
}

void broadcast_state(room_t *room, room_member_t *member)
{
    member->tracking = member->predicts && room_is_playing(room) &&
                       runner_is_steered_by(room, member) && !runner_is_halted(room);
    member->awaits_state = member->tracking && !runner_has_state(room);
    member->tracking &= !member->awaits_state;
    if (member->tracking) {
        const match_t *match = room->runner->match;
        bytes_t state = {0};
        state_write(&state, &match->map, &match->turn, member->input_queue.epoch,
                    peer_clock_ms(member->peer, room->runner->turn_start));
        peer_send_bytes(member->peer, bytes_span(&state));
        bytes_free(&state);
    }
}

void broadcast_keep_maze(room_t *room, bytes_t *message)
{
    if (message->size > 0) {
        bytes_free(&room->maze_message);
        room->maze_message = *message;
        room->maze_message_serial = room->maze_serial;
        *message = (bytes_t){0};
    }
}

/* Packing a large maze takes milliseconds, so its message is kept for whoever comes next. */
static void send_maze(room_t *room, room_member_t *member)
{
    const maze_t *maze = room_maze(room);
    if (room->maze_message.size == 0 || room->maze_message_serial != room->maze_serial) {
        room->maze_message.size = 0;
        room->maze_message_serial = room->maze_serial;
        message_write_maze(&room->maze_message, maze);
    }
    peer_send_bytes(member->peer, bytes_span(&room->maze_message));
    member->maze_serial = room->maze_serial;
    if (maze->terrain == TERRAIN_BOARD) {
        bytes_free(&room->maze_message);
    }
}

static void send_picture(room_t *room, room_member_t *member, const bytes_t *keyframe)
{
    if (member->maze_serial != room->maze_serial) {
        send_maze(room, member);
    }
    member->peer->slow_since = NEVER;
    peer_send_bytes(member->peer, bytes_span(keyframe));
    broadcast_state(room, member);
}

/* Empty between matches. */
static bytes_t encode_keyframe(room_t *room, bool held)
{
    bytes_t keyframe = {0};
    if (room->runner) {
        view_write_keyframe(&keyframe, room_maze(room),
                            held ? room->runner->held_view : &room->runner->view);
        if (room->runner->throng) {
            throng_write_whole(&keyframe, room->runner->throng);
        }
    }
    return keyframe;
}

void broadcast_catch_up_member(room_t *room, room_member_t *member)
{
    bytes_t keyframe = encode_keyframe(room, is_held(room, member));
    send_picture(room, member, &keyframe);
    bytes_free(&keyframe);
}

static void catch_up_members(room_t *room, bool only_watchers)
{
    bytes_t keyframe = encode_keyframe(room, false);
    LIST_EACH (node, &room->members) {
        room_member_t *member = ROOM_MEMBER(node);
        if ((member->peer->slow_since == NEVER || !room->runner) && !is_held(room, member) &&
            !(only_watchers && member->seat_count > 0)) {
            send_picture(room, member, &keyframe);
        }
    }
    bytes_free(&keyframe);
}

void broadcast_catch_up(room_t *room)
{
    catch_up_members(room, false);
}

void broadcast_hold_watchers(room_t *room, bool hold)
{
    match_runner_t *runner = room->runner;
    if (hold == (runner->held_view != NULL)) {
        return;
    }
    free(runner->held_view);
    runner->held_view = hold ? alloc_zeroed(1, sizeof runner->view) : NULL;
    if (hold) {
        *runner->held_view = runner->view;
    }
    broadcast_info(room);
    if (!hold) {
        catch_up_members(room, true);
    }
}

void broadcast_explain_missing_minds(const room_t *room, room_member_t *member)
{
    if (member->wants_minds && room_is_playing(room) && room->info.rated) {
        peer_notify(member->peer, "in a rated match the ghosts' minds wait for the replay");
    }
}

void broadcast_ask_minds(room_member_t *member, const ask_t *ask)
{
    bool is_new = !member->wants_minds;
    member->wants_minds = ask->wanted;
    member->followed_hero = ask->hero;
    if (member->room && is_new) {
        broadcast_explain_missing_minds(member->room, member);
    }
}

/* A board's minds are the same for all, and a world's for all who follow one hero. Returns which of
 * a batch's minds the member gets, or -1. */
static int32_t minds_for(const room_t *room, const room_member_t *member)
{
    bool is_world = room->runner->throng;
    bool makes_own = is_world && member->tracking && !runner_is_halted(room);
    if (!member->wants_minds || makes_own || room->info.rated) {
        return -1;
    }
    return is_world ? member->followed_hero : 0;
}

bool broadcast_plan_minds(const room_t *room, frames_t *frames)
{
    bool are_wanted = false;
    memset(frames->wants_minds, 0, sizeof frames->wants_minds);
    LIST_EACH (node, &room->members) {
        int32_t minds = minds_for(room, ROOM_MEMBER(node));
        if (minds >= 0) {
            are_wanted = frames->wants_minds[minds] = true;
        }
    }
    return are_wanted;
}

void broadcast_stream(room_t *room, const frames_t *frames, micros_t now)
{
    LIST_EACH (node, &room->members) {
        room_member_t *member = ROOM_MEMBER(node);
        if (member->peer->slow_since != NEVER || is_held(room, member)) {
            continue;
        }
        /* What is ready but not yet taken by the transport is no sign of a slow reader. */
        if (member->peer->output.size > PEER_BACKLOG_MAX &&
            list_is_empty(&member->peer->ready_node)) {
            member->peer->slow_since = now;
            continue;
        }
        peer_send_bytes(member->peer, bytes_span(&frames->deltas));
        if (member->tracking && frames->count > 0) {
            peer_send(member->peer, MSG_SYNC, &frames->sync);
        }
        int32_t minds = minds_for(room, member);
        if (minds >= 0) {
            peer_send_bytes(member->peer, bytes_span(&frames->minds[minds]));
        }
    }
}

void broadcast_catch_up_if_drained(room_t *room, room_member_t *member)
{
    if (member->peer->slow_since != NEVER && member->peer->output.size == 0) {
        broadcast_catch_up_member(room, member);
    }
}

void broadcast_result(room_t *room)
{
    broadcast_hold_watchers(room, false);
    LIST_EACH (node, &room->members) {
        room_member_t *member = ROOM_MEMBER(node);
        member->tracking = false;
        if (member->peer->slow_since != NEVER) {
            broadcast_catch_up_member(room, member);
        }
    }
    broadcast_info(room);
    broadcast_message(room, MSG_RESULT, &room->runner->result);
}
