/* One question in each turn of a battle, for the player who waits. Nothing that gives the answer
 * away leaves the server before they have chosen, or the turn is over. */
#pragma once

#include "server/core/room/room.h"

enum { QUIZ_POINTS = 50 };

void room_quiz_begin_turn(room_t *room);

/* Tells a player who is back where their question stands. */
void room_quiz_remind(room_t *room, peer_t *peer);

void room_quiz_take_answer(room_t *room, peer_t *peer, const answer_t *answer);

/* Gives the answer if that is still owed, and the points. Calling it again does nothing. */
void room_quiz_end_turn(room_t *room);
