/* The window's program, apart from SDL's events. It owns the stack of screens and what outlives
 * them, gives each screen what it needs, and moves to wherever a screen or the server leads.
 * Only main.c includes this. */
#pragma once

#include "client/app/connection_flow.h"
#include "client/app/file_kind.h"
#include "client/app/options.h"
#include "client/app/screens/legend.h"

typedef struct {
    shell_t shell;
    screen_stack_t stack;
    screen_t *remembered[DESTINATIONS];
    preferences_t preferences; /* main.c saves whatever changes here */
    maze_list_t maze_list;
    legend_question_t dropped_maze;
    match_setup_t setup;
    connection_flow_t flow;
    bool done;
} app_t;

/* Fill in the set-up and the list of mazes first. */
void app_open(app_t *app, opening_t opening);
void app_close(app_t *app);

/* Opens a replay or a quiz. The error names the file. */
bool app_open_file(app_t *app, file_kind_t kind, const char *path, error_text_t *error);

/* Names a maze that has just been added to the list, with the warnings about its file. */
void app_announce_maze(app_t *app, int32_t place, const maze_warnings_t *warnings);

/* Moves as if the top screen had returned this. */
void app_go(app_t *app, next_t next);

void app_update(app_t *app);
void app_input(app_t *app, ui_input_t input);
void app_drop_file(app_t *app, const char *path);
void app_draw(app_t *app);

/* The screen that takes the input, and the one that fills the window. A dialog makes them differ.
 */
screen_t *app_top(const app_t *app);
screen_t *app_shown(const app_t *app);

/* For the window's title. */
const char *app_state(const app_t *app);
