/* The moves between a server's lobby, its rooms and its TV, and the ways back from trouble. */
#pragma once

#include "client/app/match_setup.h"
#include "client/app/score_pager.h"
#include "client/app/screens/certificate.h"
#include "client/app/screens/lobby.h"
#include "client/app/screens/prompt.h"
#include "client/app/screens/servers.h"
#include "client/app/screens/tv.h"
#include "client/app/tournament_flow.h"

typedef struct {
    servers_t servers;
    prompt_t prompt;
    certificate_t certificate;
    lobby_list_t lobby;
    score_pager_t scores;
    tv_t tv;
    tournament_flow_t entrant;
    int32_t waiting_focus;

    /* From the command line alone. What a form changes would keep a player from being paired. */
    settings_t quick_settings;
    match_setup_t draft;  /* of a room that is being made or changed */
    bool room_must_exist; /* for the join that is under way */
} lobby_flow_t;

/* Asks for a name if there has never been one, and then goes on. */
void lobby_flow_with_name(app_t *app, void (*then)(app_t *app));

/* These stay on the visit's server. */
void lobby_flow_go_to_lobby(app_t *app);
void lobby_flow_quick_match(app_t *app);
void lobby_flow_watch_tv(app_t *app);
void lobby_flow_join(app_t *app, const char *room, bool to_play);

/* These open the form, and lobby_flow_finish_draft() takes it from there. */
void lobby_flow_draft_room(app_t *app);
void lobby_flow_draft_changes(app_t *app);
void lobby_flow_finish_draft(app_t *app);

/* Whether leaving the present room or the TV leads to the lobby. */
bool lobby_flow_returns_to_lobby(const app_t *app);

/* Called with each new scene. Returns whether it has dealt with the scene, by hanging up or moving
 * on. */
bool lobby_flow_update(app_t *app);
