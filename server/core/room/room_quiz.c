#include "server/core/room/room_quiz.h"

#include "base/alloc.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void room_quiz_deal(room_quiz_t *quiz, const quiz_t *questions, int32_t turn, int32_t seat,
                    quiz_prize_t prize)
{
    assert(!quiz->question);
    question_t question = {0};
    if (quiz_deal(&quiz->deck, questions, &question)) {
        *quiz = (room_quiz_t){quiz->deck, alloc_zeroed(1, sizeof question), turn, seat, prize,
                              NO_CHOICE};
        *quiz->question = question;
    }
}

quiz_prize_t room_quiz_won(const room_quiz_t *quiz)
{
    return quiz->question && quiz->chosen == quiz->question->right ? quiz->prize
                                                                   : (quiz_prize_t){0};
}

static void send_verdict(const room_quiz_t *quiz, peer_t *peer)
{
    verdict_t verdict = {
        .turn = quiz->turn,
        .right = quiz->question->right,
        .chosen = quiz->chosen,
        .points = room_quiz_won(quiz).points,
        .lures = room_quiz_won(quiz).lures,
    };
    memcpy(verdict.explanation, quiz->question->explanation, sizeof verdict.explanation);
    peer_send(peer, MSG_VERDICT, &verdict);
}

void room_quiz_show(const room_quiz_t *quiz, room_member_t *member)
{
    if (!quiz->question || !member_has_seat(member, quiz->seat)) {
        return;
    }
    posed_question_t posed = {.turn = quiz->turn,
                              .seat = quiz->seat,
                              .points = quiz->prize.points,
                              .lures = quiz->prize.lures};
    memcpy(posed.text, quiz->question->text, sizeof posed.text);
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        const char *whole = quiz->question->choices[choice];
        text_copy(posed.choices[choice], SHORT_CHOICE_SIZE, whole);
        if (strlen(whole) >= SHORT_CHOICE_SIZE) {
            memcpy(posed.long_choices[choice], whole, CHOICE_SIZE);
        }
    }
    peer_send(member->peer, MSG_QUESTION, &posed);
    if (quiz->chosen != NO_CHOICE) {
        send_verdict(quiz, member->peer);
    }
}

void room_quiz_take_answer(room_quiz_t *quiz, room_member_t *member, const answer_t *answer)
{
    if (quiz->question && member_has_seat(member, quiz->seat) && answer->turn == quiz->turn &&
        quiz->chosen == NO_CHOICE) {
        quiz->chosen = answer->choice;
        send_verdict(quiz, member->peer);
    }
}

int32_t room_quiz_close(room_quiz_t *quiz, room_member_t *member)
{
    if (!quiz->question) {
        return 0;
    }
    if (quiz->chosen == NO_CHOICE && member) {
        send_verdict(quiz, member->peer);
    }
    int32_t points = room_quiz_won(quiz).points;
    free(quiz->question);
    quiz->question = NULL;
    return points;
}
