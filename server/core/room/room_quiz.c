#include "server/core/room/room_quiz.h"

#include "base/alloc.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void room_quiz_set_question(room_quiz_t *quiz, const question_t *question)
{
    assert(!quiz->texts);
    bytes_t texts = {0};
    bytes_add(&texts, question->text, strlen(question->text) + 1);
    bytes_add(&texts, question->explanation, strlen(question->explanation) + 1);
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        bytes_add(&texts, question->choices[choice], strlen(question->choices[choice]) + 1);
    }
    quiz->texts = alloc_resize(texts.data, texts.size, 1);
    quiz->right = question->right;
}

/* Returns where the next one begins. */
static const char *take_text(const char *text, char *to, size_t size)
{
    text_copy(to, size, text);
    return text + strlen(text) + 1;
}

question_t room_quiz_question(const room_quiz_t *quiz)
{
    question_t question = {.right = quiz->right};
    const char *text = take_text(quiz->texts, question.text, QUESTION_SIZE);
    text = take_text(text, question.explanation, EXPLANATION_SIZE);
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        text = take_text(text, question.choices[choice], CHOICE_SIZE);
    }
    return question;
}

void room_quiz_deal(room_quiz_t *quiz, const quiz_t *questions, int32_t turn, int32_t seat,
                    quiz_prize_t prize)
{
    question_t question = {0};
    if (quiz_deal(&quiz->deck, questions, &question)) {
        room_quiz_set_question(quiz, &question);
        quiz->turn = turn;
        quiz->seat = seat;
        quiz->prize = prize;
        quiz->chosen = NO_CHOICE;
    }
}

quiz_prize_t room_quiz_won(const room_quiz_t *quiz)
{
    return quiz->texts && quiz->chosen == quiz->right ? quiz->prize : (quiz_prize_t){0};
}

static void send_verdict(const room_quiz_t *quiz, peer_t *peer)
{
    verdict_t verdict = {
        .turn = quiz->turn,
        .right = quiz->right,
        .chosen = quiz->chosen,
        .points = room_quiz_won(quiz).points,
        .lures = room_quiz_won(quiz).lures,
    };
    question_t question = room_quiz_question(quiz);
    memcpy(verdict.explanation, question.explanation, sizeof verdict.explanation);
    peer_send(peer, MSG_VERDICT, &verdict);
}

void room_quiz_show(const room_quiz_t *quiz, room_member_t *member)
{
    if (!quiz->texts || !member_has_seat(member, quiz->seat)) {
        return;
    }
    posed_question_t posed = {.turn = quiz->turn,
                              .seat = quiz->seat,
                              .points = quiz->prize.points,
                              .lures = quiz->prize.lures};
    question_t question = room_quiz_question(quiz);
    memcpy(posed.text, question.text, sizeof posed.text);
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        const char *whole = question.choices[choice];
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
    if (quiz->texts && member_has_seat(member, quiz->seat) && answer->turn == quiz->turn &&
        quiz->chosen == NO_CHOICE) {
        quiz->chosen = answer->choice;
        send_verdict(quiz, member->peer);
    }
}

int32_t room_quiz_close(room_quiz_t *quiz, room_member_t *member)
{
    if (!quiz->texts) {
        return 0;
    }
    if (quiz->chosen == NO_CHOICE && member) {
        send_verdict(quiz, member->peer);
    }
    int32_t points = room_quiz_won(quiz).points;
    free(quiz->texts);
    quiz->texts = NULL;
    return points;
}
