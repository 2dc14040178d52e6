#include "client/sdl/screens/asides.h"

#include "client/sdl/app.h"
#include "client/sdl/draw/palette.h"
#include "client/sdl/play/quiz_panel.h"

void asides_update(app_t *app)
{
    visit_t *visit = &app->visit;
    asides_t *asides = &visit->asides;
    const quiz_scene_t *quiz = &visit->scene.quiz;
    emotes_update(&asides->emotes, &visit->scene, app->ui.seconds);
    if (!quiz_is_open(quiz) || asides->quiz_turn != quiz->question.turn) {
        asides->quiz_turn = quiz->question.turn;
        asides->quiz_focus = NO_CHOICE;
    }
    asides->awaits_replay &= app->screen == &RESULT_SCREEN;
    if (asides->awaits_replay && !visit->keeper.fetching) {
        asides->awaits_replay = false;
        if (visit->keeper.replay.size > 0) {
            replay_screen_open(app, bytes_span(&visit->keeper.replay));
        } else if (visit->scene.status == SESSION_FAILED) {
            app_toast(app, COLOUR_WARNING, "The server has gone, and the replay with it.");
        }
    }
}

/* Of two at one window, it is the one with free hands who speaks. */
static int32_t speaker(const scene_t *scene)
{
    return scene->local_count > 1 && !scene->has_result &&
           story_actor_of(scene, scene->local_seats[0]) != NO_ACTOR &&
           story_actor_of(scene, scene->local_seats[1]) == NO_ACTOR;
}

bool asides_input(app_t *app, input_t input)
{
    visit_t *visit = &app->visit;
    const scene_t *scene = &visit->scene;
    bool playing = app->screen == &MATCH_SCREEN;
    if (!visit->link || scene->local_count == 0 || scene->status != SESSION_JOINED ||
        app->leaving != STAYING || (!playing && app->screen != &RESULT_SCREEN)) {
        return false;
    }
    emote_kind_t emote;
    if (emotes_input(&visit->asides.emotes, input, app->ui.seconds, &emote)) {
        if (emote != EMOTE_NONE) {
            session_emote(link_lock(visit->link), speaker(scene), emote);
            link_unlock(visit->link);
        }
        return true;
    }
    int32_t choice =
        playing ? quiz_panel_input(&scene->quiz, &visit->asides.quiz_focus, input) : NO_CHOICE;
    if (choice != NO_CHOICE) {
        session_answer(link_lock(visit->link), choice);
        link_unlock(visit->link);
    }
    return choice != NO_CHOICE;
}

void asides_watch_replay(app_t *app)
{
    visit_t *visit = &app->visit;
    if (!visit->scene.result.kept) {
        app_toast(app, COLOUR_WARNING,
                  visit->scene.result.abandoned ? "An abandoned match has no replay."
                                                : "The server kept no replay of this match.");
        return;
    }
    keeper_fetch(&visit->keeper, visit->link);
    visit->asides.awaits_replay = true;
    if (visit->keeper.fetching) {
        app_toast(app, COLOUR_INFO, "Fetching the replay…");
    }
}
