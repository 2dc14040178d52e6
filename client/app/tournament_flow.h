/* The window's part in a server's tournaments: following one, being called to a match from
 * wherever one is, and getting back in after the server has gone away. */
#pragma once

#include "client/app/tournament_model.h"
#include "client/native/session_thread.h"

typedef struct app app_t;

/* Starts zeroed for each visit. */
typedef struct {
    tournament_model_t
        model; /* while it has an id, that tournament's table stands in for the lobby */
    int32_t list_first, list_focus, list_first_shown;
    int32_t focus, first_row_shown, first_fixture_shown;
    bool has_placed_focus, asks_to_withdraw;
    char awaited_replay[MATCH_ID_SIZE];

    bool has_entered;  /* a tournament in which they may yet be called */
    int32_t done_with; /* the last one that was seen to have no match left for them */
    char waiting_room[ROOM_NAME_SIZE]; /* the fixture's, while seated before its match */
    int32_t summonses;                 /* grows whenever the player's attention is needed */
    int32_t list_serial, page_serial, answer_serial, call_serial; /* as last seen on this link */

    /* A watcher has no name on the server, so this link keeps theirs in the lobby meanwhile. */
    session_thread_t *stand_in;
    scene_t stand_in_scene;

    double warning_until; /* of the toast that calls a player out of another match */

    bool is_cut_off;
    double retry_at, gives_up_at;
} tournament_flow_t;

/* In a tournament's room, as one of its two players. */
bool tournament_flow_is_seated(const scene_t *scene);

/* The reader's row in the sheet, or NULL. */
const tournament_row_t *tournament_flow_row(const app_t *app);

void tournament_flow_open_list(app_t *app);
void tournament_flow_open_table(app_t *app, int32_t id);

/* Call it once for each frame, with or without a link. */
void tournament_flow_keep_trying(app_t *app);

/* Call it with each scene of a joined session. Returns whether it has dialled anew. */
bool tournament_flow_update(app_t *app);

/* For a failed session. Returns whether it will wait for the server to come back. */
bool tournament_flow_outlast_failure(app_t *app);

/* Call the first before each new link, and the second at the end of a visit. */
void tournament_flow_forget_link(tournament_flow_t *entrant);
void tournament_flow_close(tournament_flow_t *entrant);
