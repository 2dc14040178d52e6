/* In each turn of a battle, the player who waits gets one question. Nothing that gives the answer
 * away leaves the server until they have chosen, or the turn is over. */
#pragma once

#include "server/core/room/member.h"

enum { QUIZ_POINTS = 50 };

/* What a right answer is worth. */
typedef struct {
    int32_t points, lures;
} quiz_prize_t;

typedef struct {
    quiz_deck_t deck;
    /* The open question's texts, one after another, or NULL. A question_t is ten times the size. */
    char *texts;
    int32_t right;
    int32_t turn, seat;
    quiz_prize_t prize;
    int32_t chosen;
} room_quiz_t;

/* Opens the next question for a seat, if the deck has one. */
void room_quiz_deal(room_quiz_t *quiz, const quiz_t *questions, int32_t turn, int32_t seat,
                    quiz_prize_t prize);

/* For storing a room, and bringing it back. The first needs an open question, the second none. */
question_t room_quiz_question(const room_quiz_t *quiz);
void room_quiz_set_question(room_quiz_t *quiz, const question_t *question);

/* Nothing unless the open question has been answered rightly. */
quiz_prize_t room_quiz_won(const room_quiz_t *quiz);

/* These two do nothing unless the member has the seat that is asked. The first sends the question,
 * and the verdict too if it has been answered. */
void room_quiz_show(const room_quiz_t *quiz, room_member_t *member);
void room_quiz_take_answer(room_quiz_t *quiz, room_member_t *member, const answer_t *answer);

/* Closes the open question, if there is one, and returns the points that it won. `member` is the
 * one in the seat that was asked, or NULL. */
int32_t room_quiz_close(room_quiz_t *quiz, room_member_t *member);
