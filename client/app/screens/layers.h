/* The screens that need no server. They lie over app->screen, which goes on beneath with its link
 * and shows again when they shut. A match in which this window has a seat shuts them all. */
#pragma once

#include "client/app/app.h"
#include "client/app/file_kind.h"

extern const screen_t REPLAY_SCREEN, REPLAYS_SCREEN, QUIZ_SCREEN, ATTRACT_SCREEN;

/* NULL if none is open. */
const screen_t *layers_top(const app_t *app);

/* Whether the top one shows a match in motion. */
bool layers_are_lively(const app_t *app);

void layers_update(app_t *app);

/* Returns whether one of them took it. */
bool layers_input(app_t *app, ui_input_t input);
void layers_close(app_t *app);

/* A replay or a quiz. The problem names the file. */
bool layers_open_file(app_t *app, file_kind_t kind, const char *path, error_text_t *error);

/* Returns whether the file was of those kinds. If it does not open, a toast says why. */
bool layers_drop_file(app_t *app, const char *path);
