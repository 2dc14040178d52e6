/* What a front end asks of a session. */
#include "base/text.h"
#include "client/core/session_state.h"

void session_key(session_t *session, int32_t player, dir_t dir, bool down, micros_t now)
{
    if (player >= 0 && player < session->options.players) {
        session_advance(session, now);
        stick_key(&session->keys[player], dir, down, session->now);
        session_advance(session, now);
    }
}

void session_start_with_bots(session_t *session)
{
    session_send(session, MSG_START, NULL);
}

void session_ask_rematch(session_t *session)
{
    session_send(session, MSG_REMATCH, NULL);
}

void session_ask_minds(session_t *session, bool wanted)
{
    session->wants_minds = wanted;
    session->playback.mind_count = 0;
    session_send(session, MSG_ASK_MINDS, &(ask_t){wanted, session->followed_hero});
}

void session_follow_hero(session_t *session, int32_t hero)
{
    if (hero >= 0 && hero < HEROES_MAX && hero != session->followed_hero) {
        session->followed_hero = hero;
        if (session->wants_minds) {
            session_ask_minds(session, true);
        }
    }
}

void session_ask_pause(session_t *session, bool paused, micros_t now)
{
    session_advance(session, now);
    const predictor_t *predictor = &session->predictor;
    if (predictor->active && predictor->predicted.frame > 0) { /* to stop near the frame on show */
        input_t confirmation = {
            predictor->epoch, predictor->predicted.number, predictor->predicted.frame, 0, {0}};
        session_send_held_inputs(session);
        session_send(session, MSG_INPUT, &confirmation);
    }
    session_send(session, MSG_ASK_PAUSE, &(ask_t){.wanted = paused});
}

void session_choose_maze(session_t *session, const char *name, span_t text)
{
    if (text.size > MAZE_UPLOAD_MAX) {
        session_notify(session, TOO_LARGE_MAZE);
        return;
    }
    choose_maze_t choice = {.text = text};
    text_copy(choice.name, sizeof choice.name, name ? name : "");
    session_send(session, MSG_CHOOSE_MAZE, &choice);
}

bool session_holds_seat(const session_t *session)
{
    return session->local_players.count > 0 && session->owed_result &&
           !reconnect_is_over(&session->reconnect);
}

void session_leave(session_t *session)
{
    session_send(session, MSG_LEAVE, NULL);
    if (!reconnect_is_over(&session->reconnect)) {
        session->reconnect.status = SESSION_LEFT;
        session->reconnect.dialling = session->reconnect.connected;
    }
}

void session_unready(session_t *session)
{
    session_send(session, MSG_UNREADY, NULL);
}

void session_change_settings(session_t *session, const settings_t *settings)
{
    session_send(session, MSG_SET_UP, settings);
}

void session_answer(session_t *session, int32_t choice)
{
    quiz_scene_t *quiz = &session->quiz;
    if (quiz->has_question && !quiz->has_verdict && quiz->chosen == NO_CHOICE && choice >= 0 &&
        choice < QUESTION_CHOICES) {
        quiz->chosen = choice;
        session_send(session, MSG_ANSWER, &(answer_t){quiz->question.turn, choice});
    }
}

void session_emote(session_t *session, int32_t player, emote_kind_t kind)
{
    if (player >= 0 && player < session->local_players.count) {
        session_send(session, MSG_SEND_EMOTE,
                     &(emote_t){session->local_players.seats[player], kind});
    }
}

void session_follow_room_list(session_t *session, bool wanted)
{
    session->session_queries.follows_rooms = wanted;
}

void session_ask_scores(session_t *session, const scores_query_t *query)
{
    session_queries_ask_scores(&session->session_queries, query);
}

void session_ask_replay(session_t *session, const char *match)
{
    session_queries_ask_replay(&session->session_queries, match);
}

bytes_t session_take_replay(session_t *session)
{
    session_queries_t *session_queries = &session->session_queries;
    bytes_t replay = {0};
    if (session_queries->download.state == DOWNLOAD_DONE) {
        replay = session_queries->replay;
        session_queries->replay = (bytes_t){0};
        session_queries->download.state = DOWNLOAD_NONE;
    }
    return replay;
}
