/* The whole state of the program, and the moves from screen to screen. */
#pragma once

#include "client/app/lobby_flow.h"
#include "client/app/options.h"
#include "client/app/screens/how_to.h"
#include "client/app/screens/keys.h"
#include "client/app/screens/layers_state.h"
#include "client/app/screens/names.h"
#include "client/app/screens/settings.h"
#include "client/app/server_connection.h"
#include "client/app/ui/form.h"
#include "client/app/ui/widgets.h"
#include "client/render/match/effects.h"
#include "client/render/match/world_camera.h"

typedef struct app app_t;

typedef struct {
    const char *state; /* for the window's title */
    void (*input)(app_t *app, ui_input_t input);
    void (*draw)(app_t *app);
} screen_t;

extern const screen_t TITLE_SCREEN, SETUP_SCREEN, FAILURE_SCREEN, SERVERS_SCREEN;
extern const screen_t NAME_SCREEN, CODE_SCREEN, PASSWORD_SCREEN, CERTIFICATE_SCREEN, SCORES_SCREEN;
extern const screen_t TOURNAMENTS_SCREEN, TOURNAMENT_SCREEN, SERVER_DOWN_SCREEN;

/* While a visit lasts, its scene decides among these. */
extern const screen_t CONNECTING_SCREEN, WAITING_SCREEN, MATCH_SCREEN, RESULT_SCREEN;
extern const screen_t LOBBY_SCREEN, SEARCHING_SCREEN, TV_SCREEN, FIXTURE_SCREEN;

struct app {
    const screen_t *screen;
    double screen_since; /* on the clock of ui.seconds */
    ui_t ui;
    form_t form;
    match_setup_t setup;
    maze_list_t maze_list;
    keys_screen_t keys_screen;
    names_screen_t names_screen;
    how_to_t how_to;

    server_connection_t connection;
    lobby_flow_t online;
    layers_t layers;
    world_camera_t world_camera;
    effects_t effects;
    preferences_t preferences; /* whatever changes here is saved by itself */
    settings_screen_t settings_screen;
    int32_t notice_serial;
    bool shows_minds, shows_network;
    char ended_match[MATCH_ID_SIZE];
    headline_t verdict; /* on that match, worded while its last frame was still at hand */

    enum { STAYING, ASKED_TO_LEAVE, ASKED_TO_QUIT } leaving;
    bool paused_to_ask;
    bool form_from_servers; /* so Esc goes back there, and not to the menu */

    struct {
        error_text_t words;
        colour_t colour;
        double until;
        bool from_server; /* no key dismisses it, since nobody was expecting it */
    } toast;

    struct {
        const char *title;
        error_text_t error;
        bool offers_free_port;
    } failure;

    bool from_command_line; /* this visit was asked for there, so its failure is the program's */
    bool done;
    int exit_status;
    int32_t title_focus;
};

/* The plan and the shelf are filled in first. */
void app_open(app_t *app, opening_t opening);
void app_close(app_t *app);

void app_update(app_t *app);
void app_input(app_t *app, ui_input_t input);
void app_drop_file(app_t *app, const char *path);
void app_draw(app_t *app);
const char *app_state(const app_t *app);
bool app_takes_text(const app_t *app);

/* For the screens */

void app_show(app_t *app, const screen_t *screen);
void app_show_form(app_t *app);

/* Back to the screen that the visit's scene calls for. */
void app_resume(app_t *app);

/* Problems start with a small letter, to follow a program's name. On a screen they stand alone. */
error_text_t app_sentence(const char *text);

/* Tells standard error of a failure, and the exit status if the command line asked for the visit.
 */
void app_report(app_t *app, const char *text);
void app_toast(app_t *app, colour_t colour, const char *text);
void app_dismiss_toast(app_t *app);

/* A toast for what the server says. */
void app_announce(app_t *app, colour_t colour, const char *text);

/* Names a maze that has just been shelved, with the warnings about its file. */
void app_announce_maze(app_t *app, int32_t place, const maze_warnings_t *notes);

/* Begins a visit by the plan, or says what is wrong with it. */
void app_start(app_t *app);

/* Opens a new link for the visit, in place of any other. */
void app_dial(app_t *app);
void app_disconnect(app_t *app);
