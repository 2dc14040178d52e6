/* The moves between a server's lobby, its rooms and its TV, and the ways back from trouble. */
#pragma once

#include "client/sdl/entrant.h"
#include "client/sdl/plan.h"
#include "client/sdl/score_book.h"
#include "client/sdl/screens/certificate.h"
#include "client/sdl/screens/lobby.h"
#include "client/sdl/screens/prompt.h"
#include "client/sdl/screens/servers.h"
#include "client/sdl/screens/tv.h"

typedef struct {
    servers_t servers;
    prompt_t prompt;
    certificate_t certificate;
    lobby_list_t lobby;
    score_book_t scores;
    tv_t tv;
    entrant_t entrant;
    int32_t waiting_focus;

    /* From the command line alone. What a form changes would keep a player from being paired. */
    settings_t quick_settings;
    plan_t draft;         /* of a room that is being made or changed */
    bool room_must_exist; /* for the join that is under way */
} online_t;

/* Asks for a name if there has never been one, and then goes on. */
void online_with_name(app_t *app, void (*then)(app_t *app));

/* These stay on the visit's server. */
void online_go_to_lobby(app_t *app);
void online_quick_match(app_t *app);
void online_watch_tv(app_t *app);
void online_join(app_t *app, const char *room, bool to_play);

/* These open the form, and online_finish_draft() takes it from there. */
void online_draft_room(app_t *app);
void online_draft_changes(app_t *app);
void online_finish_draft(app_t *app);

/* Whether leaving the present room or the TV leads to the lobby. */
bool online_returns_to_lobby(const app_t *app);

/* Called with each new scene. Returns whether it has dealt with the scene, by hanging up or moving
 * on. */
bool online_update(app_t *app);
