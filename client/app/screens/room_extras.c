#include "client/app/screens/room_extras.h"

#include "client/app/app.h"
#include "client/render/draw/palette.h"
#include "client/render/match/quiz_panel.h"

void room_extras_update(app_t *app)
{
    server_connection_t *connection = &app->connection;
    room_extras_t *room_extras = &connection->room_extras;
    const quiz_scene_t *quiz = &connection->scene.quiz;
    emotes_update(&room_extras->emotes, &connection->scene, app->ui.seconds);
    if (!quiz_is_open(quiz) || room_extras->quiz_turn != quiz->question.turn) {
        room_extras->quiz_turn = quiz->question.turn;
        room_extras->quiz_focus = NO_CHOICE;
    }
    room_extras->awaits_replay &= app->screen == &RESULT_SCREEN;
    if (room_extras->awaits_replay && !connection->history_saver.fetching) {
        room_extras->awaits_replay = false;
        if (connection->history_saver.replay.size > 0) {
            replay_screen_open(app, bytes_span(&connection->history_saver.replay));
        } else if (connection->scene.status == SESSION_FAILED) {
            app_toast(app, COLOUR_WARNING, "The server has gone, and the replay with it.");
        }
    }
}

/* Of two at one window, it is the one with free hands who speaks. */
static int32_t speaker(const scene_t *scene)
{
    return scene->local_count > 1 && !scene->has_result &&
           match_text_actor_of(scene, scene->local_seats[0]) != NO_ACTOR &&
           match_text_actor_of(scene, scene->local_seats[1]) == NO_ACTOR;
}

bool room_extras_input(app_t *app, ui_input_t input)
{
    server_connection_t *connection = &app->connection;
    const scene_t *scene = &connection->scene;
    bool playing = app->screen == &MATCH_SCREEN;
    if (!connection->link || scene->local_count == 0 || scene->status != SESSION_JOINED ||
        app->leaving != STAYING || (!playing && app->screen != &RESULT_SCREEN)) {
        return false;
    }
    emote_kind_t emote;
    if (emotes_input(&connection->room_extras.emotes, input, app->ui.seconds, &emote)) {
        if (emote != EMOTE_NONE) {
            session_emote(session_thread_lock(connection->link), speaker(scene), emote);
            session_thread_unlock(connection->link);
        }
        return true;
    }
    int32_t choice =
        playing ? quiz_panel_input(&scene->quiz, &connection->room_extras.quiz_focus, input)
                : NO_CHOICE;
    if (choice != NO_CHOICE) {
        session_answer(session_thread_lock(connection->link), choice);
        session_thread_unlock(connection->link);
    }
    return choice != NO_CHOICE;
}

void room_extras_watch_replay(app_t *app)
{
    server_connection_t *connection = &app->connection;
    if (!connection->scene.result.kept) {
        app_toast(app, COLOUR_WARNING,
                  connection->scene.result.abandoned ? "An abandoned match has no replay."
                                                     : "The server kept no replay of this match.");
        return;
    }
    history_saver_fetch(&connection->history_saver, connection->link);
    connection->room_extras.awaits_replay = true;
    if (connection->history_saver.fetching) {
        app_toast(app, COLOUR_INFO, "Fetching the replay…");
    }
}
