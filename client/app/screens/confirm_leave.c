#include "client/app/screens/confirm_leave.h"

#include "client/render/match/match_display.h"

typedef struct {
    screen_t base;
    server_connection_t *connection;
    const tournament_flow_t *tournament;
    bool quit;
} confirm_leave_screen_t;

/* Nobody can tell who else is in a lobby, so its host is always asked. */
static bool strands_guests(const server_connection_t *connection, bool quit)
{
    const scene_t *scene = &connection->scene;
    return connection->hosting && scene->status == SESSION_JOINED &&
           (quit || !server_connection_returns_to_lobby(connection)) &&
           (connection->via_lobby || connection->options.purpose == JOIN_TV ||
            match_text_other_players(scene) + match_text_other_watchers(scene) > 0);
}

static bool abandons_match(const scene_t *scene)
{
    return scene_is_own_match(scene) && scene->status != SESSION_FAILED;
}

static bool deserts_tournament(const server_connection_t *connection,
                               const tournament_flow_t *tournament)
{
    return tournament->owes_matches && !server_connection_returns_to_lobby(connection);
}

static destination_t way_out(const server_connection_t *connection, bool quit)
{
    if (quit) {
        return MOVE_QUIT;
    }
    return server_connection_returns_to_lobby(connection) ? MOVE_TO_LOBBY : MOVE_DISCONNECT;
}

destination_t confirm_leave_route(const server_connection_t *connection,
                                  const tournament_flow_t *tournament, bool quit)
{
    const scene_t *scene = &connection->scene;
    /* Closing the window is a clear wish, so it is questioned only when the forfeit would count. */
    bool costs = quit ? abandons_match(scene) && (scene->room.rated || scene->room.tournament)
                      : abandons_match(scene) || deserts_tournament(connection, tournament);
    if (costs || strands_guests(connection, quit)) {
        return quit ? SCREEN_ASK_TO_QUIT : SCREEN_ASK_TO_LEAVE;
    }
    return way_out(connection, quit);
}

/* The question goes away when its reason has gone. */
static next_t update(void *state)
{
    confirm_leave_screen_t *screen = state;
    server_connection_t *connection = screen->connection;
    if (strands_guests(connection, screen->quit) || abandons_match(&connection->scene) ||
        deserts_tournament(connection, screen->tournament)) {
        return STAY;
    }
    connection->paused_to_ask = false;
    return go(MOVE_BACK);
}

static next_t take_input(void *state, ui_input_t input)
{
    confirm_leave_screen_t *screen = state;
    server_connection_t *connection = screen->connection;
    if (input.command != COMMAND_BACK) {
        return input.command == COMMAND_ACCEPT ? go(way_out(connection, screen->quit)) : STAY;
    }
    if (connection->paused_to_ask) {
        connection->paused_to_ask = false;
        server_connection_ask_pause(connection, false);
    }
    return go(MOVE_BACK);
}

banner_t confirm_leave_words(const server_connection_t *connection,
                             const tournament_flow_t *tournament, bool quit)
{
    bool forfeits = abandons_match(&connection->scene);
    banner_t words = {quit ? "Quit the game?" : "Leave the match?",
                      match_text_leaving(&connection->scene), COLOUR_WARNING, 0};
    if (strands_guests(connection, quit)) {
        words.title = "Stop hosting?";
        words.detail = forfeits
                           ? "You forfeit your match, and the game ends for everyone."
                           : "The game runs on this computer, so leaving ends it for everyone.";
        if (tournament->host.has_ordered || tournament->model.query.id) {
            words.detail = "Leaving ends everyone's matches. The tournament's table is kept for "
                           "when you host again.";
        }
    } else if (deserts_tournament(connection, tournament)) {
        words.title = "Leave the server?";
        words.detail = forfeits ? "You forfeit this match, and any in the tournament that you miss."
                                : "You are in a tournament, and forfeit any match that you miss.";
    }
    return words;
}

static void draw(void *state, ui_t *ui)
{
    confirm_leave_screen_t *screen = state;
    banner_t words = confirm_leave_words(screen->connection, screen->tournament, screen->quit);
    widget_question(ui, words.title, words.detail, "Leave", "Stay");
}

screen_t *confirm_leave_screen(server_connection_t *connection, const tournament_flow_t *tournament,
                               bool quit)
{
    const scene_t *scene = &connection->scene;
    if (abandons_match(scene) && scene->room.pause == PAUSE_NONE &&
        match_display_may_pause(scene)) {
        connection->paused_to_ask = true;
        server_connection_ask_pause(connection, true);
    }
    return SCREEN_NEW(confirm_leave_screen_t,
                      .base = {.title = "leave?",
                               .role = ROLE_DIALOG,
                               .update = update,
                               .input = take_input,
                               .draw = draw},
                      .connection = connection, .tournament = tournament, .quit = quit);
}
