#include "server/core/room/room_quiz.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

/* Trivia must not move a rating, and a bot cannot answer. */
static bool is_worth_points(const room_t *room)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (room->info.seats[seat].state == SEAT_BOT || room->seats[seat].is_program) {
            return false;
        }
    }
    return !room->info.rated;
}

static void send_question(const room_t *room, peer_t *peer)
{
    const asked_t *asked = room->game->asked;
    posed_question_t posed = {
        .turn = room->game->match->turn.number, .seat = asked->seat, .points = asked->points};
    memcpy(posed.text, asked->question.text, sizeof posed.text);
    memcpy(posed.choices, asked->question.choices, sizeof posed.choices);
    peer_send(peer, MSG_QUESTION, &posed);
}

static int32_t points_won(const asked_t *asked)
{
    return asked->chosen == asked->question.right ? asked->points : 0;
}

static void send_verdict(const room_t *room, peer_t *peer)
{
    const asked_t *asked = room->game->asked;
    verdict_t verdict = {
        .turn = room->game->match->turn.number,
        .right = asked->question.right,
        .chosen = asked->chosen,
        .points = points_won(asked),
    };
    memcpy(verdict.explanation, asked->question.explanation, sizeof verdict.explanation);
    peer_send(peer, MSG_VERDICT, &verdict);
}

void room_quiz_begin_turn(room_t *room)
{
    game_t *game = room->game;
    const quiz_t *quiz = room->state->config.quiz;
    if (!quiz || room->info.settings.mode != MODE_BATTLE || room->info.settings.no_quiz) {
        return;
    }
    asked_t asked = {
        .seat = 1 - game->match->turn.actor_seats[0],
        .chosen = NO_CHOICE,
        .points = is_worth_points(room) ? QUIZ_POINTS : 0,
    };
    const seat_t *seat = &room->seats[asked.seat];
    if (room->info.seats[asked.seat].state == SEAT_BOT || seat->is_program ||
        !quiz_deal(&game->deck, quiz, &asked.question)) {
        return;
    }
    game->asked = alloc_zeroed(1, sizeof asked);
    *game->asked = asked;
    if (seat->peer) {
        send_question(room, seat->peer);
    }
}

static bool is_asked(const room_t *room, const peer_t *peer)
{
    return room->game && room->game->asked && room->seats[room->game->asked->seat].peer == peer;
}

void room_quiz_remind(room_t *room, peer_t *peer)
{
    if (is_asked(room, peer)) {
        send_question(room, peer);
        if (room->game->asked->chosen != NO_CHOICE) {
            send_verdict(room, peer);
        }
    }
}

void room_quiz_take_answer(room_t *room, peer_t *peer, const answer_t *answer)
{
    if (is_asked(room, peer) && answer->turn == room->game->match->turn.number &&
        room->game->asked->chosen == NO_CHOICE) {
        room->game->asked->chosen = answer->choice;
        send_verdict(room, peer);
    }
}

/* Points wait for the end of the turn, since the mover predicts with the scores as they were. */
void room_quiz_end_turn(room_t *room)
{
    game_t *game = room->game;
    asked_t *asked = game->asked;
    if (!asked) {
        return;
    }
    peer_t *peer = room->seats[asked->seat].peer;
    if (asked->chosen == NO_CHOICE && peer) {
        send_verdict(room, peer);
    }
    if (points_won(asked) > 0) {
        turn_t *turn = &game->match->turn;
        turn->scores[asked->seat] = min_i32(turn->scores[asked->seat] + asked->points, SCORE_MAX);
        input_log_add_bonus(&game->log, turn->number, asked->seat, asked->points);
    }
    free(asked);
    game->asked = NULL;
}
