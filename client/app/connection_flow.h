/* The way onto a server, between its lobby, its rooms and its TV, and back from trouble. It carries
 * out the moves that change the link, and says which screen the session calls for. */
#pragma once

#include "client/app/room_display.h"
#include "client/app/tournament_flow.h"

typedef struct {
    shell_t *shell;
    match_setup_t *setup;
    const maze_list_t *maze_list;

    server_connection_t connection;
    tournament_flow_t tournament;
    match_display_t display;
    connection_failure_t failure; /* the latest */
    error_text_t off_air;         /* why the TV's server is out of reach, or empty */

    /* From the command line alone. What a form changes would keep a player from being paired. */
    settings_t quick_settings;
    match_setup_t draft;  /* of a room that is being made or changed */
    bool room_must_exist; /* for the join that is under way */
    int32_t notice_serial;
    bool from_command_line; /* this connection was asked for there, so its failure is the program's
                             */
    int exit_status;
} connection_flow_t;

/* The flow starts zeroed, and keeps the three pointers. */
void connection_flow_open(connection_flow_t *flow, shell_t *shell, match_setup_t *setup,
                          const maze_list_t *maze_list);
void connection_flow_close(connection_flow_t *flow);

/* What a form edits. For SCREEN_NEW_ROOM and SCREEN_ROOM_SETTINGS, that is a new draft. */
match_setup_t *connection_flow_edit(connection_flow_t *flow, destination_t form);

/* Carries out a move of its own, and returns where that leads. Any other is returned as it is. */
next_t connection_flow_move(connection_flow_t *flow, next_t next);

/* Reads the latest scene. Call it once for each frame, with the screen under any viewers. */
next_t connection_flow_update(connection_flow_t *flow, const screen_t *screen);

/* The screen that the session calls for, after the one that shows now. */
destination_t connection_flow_screen(const connection_flow_t *flow, destination_t shown);
