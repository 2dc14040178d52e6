/* The window's part in a server's tournaments: following one, being called to a match from
 * wherever one is, and getting back in after the server has gone away. */
#pragma once

#include "client/app/tournament_host.h"
#include "client/app/tournament_model.h"

/* Starts zeroed for each server. */
typedef struct {
    /* While it has an id, that tournament's table is shown in place of the lobby. */
    tournament_model_t model;
    bool is_newly_chosen; /* until the table's screen has seen that */
    int32_t list_first;   /* the page of the list of tournaments that is followed */

    tournament_host_t host;
    bool seeks_unfinished; /* a host has just started their server, which may have kept one */

    bool has_entered;  /* a tournament in which they may yet be called */
    bool owes_matches; /* that is not a drop-in, which anyone may walk away from */
    int32_t done_with; /* the last one that was seen to have no match left for them */
    char waiting_room[ROOM_NAME_SIZE]; /* the fixture's, while seated before its match */
    int32_t list_serial, page_serial, answer_serial, call_serial; /* as last seen on this link */

    /* A watcher has no name on the server, so this second link keeps theirs in the lobby meanwhile.
     */
    session_thread_t *stand_in;
    scene_t stand_in_scene;

    double warning_until; /* of the toast that calls a player out of another match */

    bool is_cut_off;
    double retry_at, gives_up_at;
} tournament_flow_t;

/* Starts reading that tournament's table, or with 0 none. */
void tournament_flow_choose(tournament_flow_t *flow, int32_t id);

/* The reader's row in the table, or NULL. */
const tournament_row_t *tournament_flow_row(const tournament_flow_t *flow, const scene_t *scene);

/* Call it with each scene of a joined session, and the screen under any viewers. */
next_t tournament_flow_update(tournament_flow_t *flow, const server_connection_t *connection,
                              const screen_t *screen);

/* For a failed session. Returns whether the window should wait for the server to come back. */
bool tournament_flow_outlast_failure(tournament_flow_t *flow, const server_connection_t *connection,
                                     double seconds);

/* Call the first before each new link, and the second on leaving the server. */
void tournament_flow_forget_link(tournament_flow_t *flow);
void tournament_flow_close(tournament_flow_t *flow);
