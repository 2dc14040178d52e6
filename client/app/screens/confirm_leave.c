#include "client/app/screens/confirm_leave.h"

#include "client/render/draw/palette.h"

/* Nobody can tell who else is in a lobby, so its host is always asked. */
static bool strands_guests(const app_t *app, bool quit)
{
    const server_connection_t *connection = &app->connection;
    const scene_t *scene = &connection->scene;
    return connection->hosting && scene->status == SESSION_JOINED &&
           (quit || !lobby_flow_returns_to_lobby(app)) &&
           (connection->via_lobby || connection->options.purpose == JOIN_TV ||
            match_text_other_players(scene) + match_text_other_watchers(scene) > 0);
}

static bool abandons_match(const app_t *app)
{
    const scene_t *scene = &app->connection.scene;
    return scene->local_count > 0 && scene->room.state == ROOM_PLAYING &&
           scene->status != SESSION_FAILED;
}

/* Closing the window is a clear wish, so it is questioned only when the forfeit would count. */
static bool has_stake(const app_t *app)
{
    const room_info_t *room = &app->connection.scene.room;
    return abandons_match(app) && (room->rated || room->tournament);
}

static bool deserts_tournament(const app_t *app)
{
    return app->online.entrant.has_entered && !lobby_flow_returns_to_lobby(app);
}

static void leave(app_t *app, bool quit)
{
    app->done = quit;
    if (!quit && lobby_flow_returns_to_lobby(app)) {
        lobby_flow_go_to_lobby(app);
    } else if (!quit) {
        app_disconnect(app);
    }
}

static void stay(app_t *app)
{
    app->leaving = STAYING;
    if (app->paused_to_ask) {
        server_connection_ask_pause(&app->connection, false);
    }
}

void leaving_ask(app_t *app, bool quit)
{
    const scene_t *scene = &app->connection.scene;
    bool costs = quit ? has_stake(app) : abandons_match(app) || deserts_tournament(app);
    if (!strands_guests(app, quit) && !costs) {
        leave(app, quit);
        return;
    }
    if (app->leaving == STAYING) {
        app->paused_to_ask = abandons_match(app) && scene->room.pause == PAUSE_NONE &&
                             match_text_other_players(scene) == 0;
    }
    if (app->paused_to_ask) {
        server_connection_ask_pause(&app->connection, true);
    }
    app->leaving = quit ? ASKED_TO_QUIT : ASKED_TO_LEAVE;
}

void leaving_update(app_t *app)
{
    if (app->leaving != STAYING && !strands_guests(app, app->leaving == ASKED_TO_QUIT) &&
        !abandons_match(app) && !deserts_tournament(app)) {
        app->leaving = STAYING;
    }
}

void leaving_input(app_t *app, ui_input_t input)
{
    if (input.command == COMMAND_ACCEPT) {
        leave(app, app->leaving == ASKED_TO_QUIT);
    } else if (input.command == COMMAND_BACK) {
        stay(app);
    }
}

static const char *cost_of_leaving_match(const scene_t *scene)
{
    if (mode_has_lives(scene->room.settings.mode)) {
        return match_text_other_players(scene) > 0
                   ? "You forfeit your place. Your team plays on meanwhile."
                   : "You forfeit the game, and cannot take it up again.";
    }
    if (scene->room.rated) {
        return "You forfeit this rated match, even if you lead. Play goes on meanwhile.";
    }
    return match_text_other_players(scene) > 0
               ? "You forfeit the match, even if you lead. Play goes on meanwhile."
               : "You forfeit the match, and cannot take it up again.";
}

banner_t leaving_words(const app_t *app)
{
    bool quit = app->leaving == ASKED_TO_QUIT;
    bool forfeits = abandons_match(app);
    banner_t words = {quit ? "Quit the game?" : "Leave the match?",
                      cost_of_leaving_match(&app->connection.scene), COLOUR_WARNING, 0};
    if (strands_guests(app, quit)) {
        words.title = "Stop hosting?";
        words.detail = forfeits
                           ? "You forfeit your match, and the game ends for everyone."
                           : "The game runs on this computer, so leaving ends it for everyone.";
    } else if (deserts_tournament(app)) {
        words.title = "Leave the server?";
        words.detail = forfeits ? "You forfeit this match, and any in the tournament that you miss."
                                : "You are in a tournament, and forfeit any match that you miss.";
    }
    return words;
}

void leaving_draw(app_t *app)
{
    const hint_t hints[] = {{COMMAND_ACCEPT, "Leave"}, {COMMAND_BACK, "Stay"}};
    ui_cover(&app->ui);
    widget_dialog(&app->ui, leaving_words(app), hints, COUNT_OF(hints));
}
