#include "client/app/screens/layers.h"

#include "client/render/draw/palette.h"
#include "platform/files.h"

#include <string.h>

const screen_t *layers_top(const app_t *app)
{
    const layers_t *layers = &app->layers;
    return layers->replay.player          ? &REPLAY_SCREEN
           : layers->quiz.solo.quiz.count ? &QUIZ_SCREEN
           : layers->replays.open         ? &REPLAYS_SCREEN
           : layers->attract.player       ? &ATTRACT_SCREEN
                                          : NULL;
}

bool layers_are_lively(const app_t *app)
{
    const replay_screen_t *replay = &app->layers.replay;
    if (!replay->player) {
        return app->layers.attract.player;
    }
    return (replay->dragging ||
            (!replay->scene.has_result && !replay_player_status(replay->player).paused));
}

static bool is_playing(const app_t *app)
{
    return app->connection.scene.local_count > 0 &&
           app->connection.scene.room.state == ROOM_PLAYING;
}

void layers_update(app_t *app)
{
    if (is_playing(app) || app->leaving != STAYING) {
        layers_close(app);
    }
    if (app->layers.replay.player) {
        replay_screen_update(app);
    }
    const screen_t *top = layers_top(app);
    attract_update(app, app->screen == &TITLE_SCREEN && (!top || top == &ATTRACT_SCREEN));
}

bool layers_input(app_t *app, ui_input_t input)
{
    const screen_t *top = layers_top(app);
    if (top) {
        app_dismiss_toast(app);
        top->input(app, input);
    }
    attract_end(app);
    if (top != layers_top(app)) {
        app->ui.hotspot_count = 0;
    }
    return top;
}

void layers_close(app_t *app)
{
    replay_screen_close(&app->layers.replay);
    replays_close(&app->layers.replays);
    quiz_screen_close(&app->layers.quiz);
    attract_end(app);
}

bool layers_open_file(app_t *app, file_kind_t kind, const char *path, error_text_t *error)
{
    bool is_quiz = kind == FILE_QUIZ;
    bytes_t file = {0};
    bool done =
        file_read(path, is_quiz ? (size_t)QUIZ_FILE_MAX : (size_t)REPLAY_SIZE_MAX, &file, error);
    if (done && !(is_quiz ? quiz_screen_try : replay_screen_try)(app, bytes_span(&file), error)) {
        const char *slash = strrchr(path, '/');
        done = FAIL(error, "%s: %s", slash ? slash + 1 : path, error->text);
    }
    bytes_free(&file);
    return done;
}

bool layers_drop_file(app_t *app, const char *path)
{
    file_kind_t kind = file_kind_of(path);
    error_text_t error;
    if (kind != FILE_OTHER && is_playing(app)) {
        app_toast(app, COLOUR_WARNING, "That can be opened once your match is over.");
    } else if (kind != FILE_OTHER && !layers_open_file(app, kind, path, &error)) {
        app_toast(app, COLOUR_DANGER, error.text);
    }
    return kind != FILE_OTHER;
}
