#include "client/app/ui_sounds.h"

#include "client/app/screens/layers.h"
#include "client/render/draw/palette.h"

#include <SDL.h>

const scene_t *ui_sounds_scene(const app_t *app)
{
    const screen_t *screen = layers_top(app) ? layers_top(app) : app->screen;
    if (screen == &REPLAY_SCREEN) {
        return &app->layers.replay.scene;
    }
    bool in_room = screen == &WAITING_SCREEN || screen == &FIXTURE_SCREEN ||
                   screen == &MATCH_SCREEN || screen == &RESULT_SCREEN;
    return in_room ? &app->connection.scene : NULL;
}

void ui_sounds_input(ui_sounds_t *track, const app_t *app, ui_input_t input)
{
    bool steers = app->screen == &MATCH_SCREEN && app->leaving == STAYING;
    if (steers || (input.by_letter && SDL_IsTextInputActive())) {
        return;
    }
    track->heard[SOUND_MOVE] |= input_across(input) || input_down(input) || input_onward(input);
    track->heard[SOUND_SELECT] |= input.command == COMMAND_ACCEPT;
    track->heard[SOUND_BACK] |= input.command == COMMAND_BACK;
}

void ui_sounds_update(ui_sounds_t *track, const app_t *app)
{
    bool failure = app->screen == &FAILURE_SCREEN;
    bool new_toast = app->toast.until > track->toast_until;
    if ((new_toast && app->toast.colour == COLOUR_DANGER) || (failure && !track->had_failure)) {
        track->heard[SOUND_ERROR] = true;
        track->heard[SOUND_SELECT] = false;
    }
    const solo_quiz_t *solo = &app->layers.quiz.solo;
    if (solo->answered > track->answered) {
        track->heard[solo->right[solo->answered - 1] ? SOUND_QUIZ_RIGHT : SOUND_QUIZ_WRONG] = true;
        track->heard[SOUND_SELECT] = false;
    }
    track->heard[SOUND_SUMMONS] |= app->online.entrant.summonses > track->summonses;
    track->summonses = app->online.entrant.summonses;
    track->answered = solo->answered;
    track->toast_until = app->toast.until;
    track->had_failure = failure;
}
