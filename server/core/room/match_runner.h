/* Runs a room's match against the clock.
 *
 * Where one player moves at a time and predicts, the turn runs only as far as they have confirmed,
 * but never more than a second behind the clock. Below a second of lag, what they saw is exactly
 * what counts, and nobody can stall a match. Real-time modes never wait. */
#pragma once

#include "server/core/room/room.h"

enum {
    WAIT_FRAMES_MAX = FRAMES_PER_SECOND,
    /* How far ahead of the clock an input may be: in turns, a tick's lead and the error of a
     * client's estimate of that clock; in real time, also the time that the input is under way. */
    TURN_LEAD_FRAMES = FRAMES_PER_TICK + 15,
    REAL_TIME_LEAD_FRAMES = FRAMES_PER_SECOND,
    /* Whoever goes before this much play has abandoned the match. */
    OPENING_FRAMES = 5 * FRAMES_PER_SECOND,
    TAKE_BACKS_MAX = 2, /* for each player in a match */
};

/* Longer than any gap between the pings of a live client. */
#define SUSPECT_SILENCE SECONDS(2)

void game_open(room_t *room, micros_t first_tick);
void game_close(room_t *room);

void game_tick(room_t *room, micros_t due, micros_t now);

void game_take_input(room_t *room, peer_t *peer, const input_t *input, micros_t now);
bool game_is_steered_by(const room_t *room, const peer_t *peer);

/* Call after a batch of inputs. If the last tick had no confirmed frame to run, they are run now:
 * a confirmation that is a little late should not keep the watchers waiting for a whole tick. */
void game_make_up_tick(room_t *room, micros_t now);

/* Any sign of life from a player. */
void game_hear(room_t *room, const peer_t *peer);

/* A player's link is dead. If it is their turn, runs what they had confirmed, takes back the frames
 * that were forced on them since they fell silent, and returns how long those lasted. That is at
 * most PEER_SILENCE_MAX, and happens at most TAKE_BACKS_MAX times. */
micros_t game_lose_player(room_t *room, const peer_t *peer, micros_t now);

/* How long the match has been played, without its countdowns, pauses and the ends of its turns. */
int32_t game_frames_played(const room_t *room);

/* Whether there is still a match to play without these seats' players. In real time, bots take
 * their places. */
bool game_can_go_on(const room_t *room, const bool gone[SEATS_MAX]);

/* For a match that is over: whether it was ended by players who went in its opening seconds, and
 * never came back. */
bool game_was_abandoned(const room_t *room);

void game_pause(room_t *room, pause_t pause, micros_t now);
void game_resume(room_t *room, micros_t delay, micros_t now);

static inline bool game_is_halted(const room_t *room)
{
    return room->info.pause == PAUSE_ASKED || room->info.pause == PAUSE_ABSENCE ||
           room->game->is_over || room->game->saving;
}

static inline bool game_owes_tick(const room_t *room)
{
    return room_is_playing(room) && room->game->owes_tick && !game_is_halted(room);
}
