/* One stay at one server, which may be our own: the link to a room or to the lobby, and the latest
 * scene. */
#pragma once

#include "client/io/child_server.h"
#include "client/io/link.h"
#include "client/sdl/plan.h"
#include "client/sdl/play/keeper.h"
#include "client/sdl/screens/asides.h"

/* Starts zeroed. */
typedef struct {
    link_t *link; /* NULL between visits, and while it is hung up */
    child_server_t *server;
    address_t address;
    bool hosting;
    address_t invitation;      /* where others find this server and room */
    bool reachable;            /* from other computers */
    bool via_lobby;            /* as in the plan */
    bool has_arrived;          /* the server has let us in */
    session_options_t options; /* what the next link asks for */
    bytes_t maze_text;
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE];     /* for reserved names on this server */
    char accepted_names[LOCAL_PLAYERS_MAX][NAME_SIZE]; /* the last that it let in, if any */
    int32_t followed_hero;                             /* as the session was last told */
    security_t security;
    scene_t scene;
    keeper_t keeper;
    asides_t asides;
} visit_t;

/* Fails only if our own server does not start. Nothing is dialled yet. */
bool visit_begin(visit_t *visit, const plan_t *plan, address_t address,
                 const session_options_t *options, problem_t *problem);
void visit_end(visit_t *visit);
void visit_refresh(visit_t *visit);

/* These keep the server. Dialling hangs up first, and asks for what was last aimed at. */
void visit_aim(visit_t *visit, const session_options_t *options);
void visit_dial(visit_t *visit);
void visit_hang_up(visit_t *visit);

/* Where others find the server. */
void visit_format_server(const visit_t *visit, char text[ADDRESS_TEXT_SIZE]);

static inline bool visit_is_offline(const visit_t *visit)
{
    return visit->server && !visit->hosting;
}

/* Each of these takes the link's lock for one call to the session. */
void visit_steer(visit_t *visit, int32_t player, dir_t dir, bool down);
void visit_start_with_bots(visit_t *visit);
void visit_ask_rematch(visit_t *visit);
void visit_unready(visit_t *visit);
void visit_change_settings(visit_t *visit, const settings_t *settings);
void visit_ask_scores(visit_t *visit, const scores_query_t *query);
void visit_ask_download(visit_t *visit, const char *match);
bytes_t visit_take_download(visit_t *visit);
void visit_ask_minds(visit_t *visit, bool wanted);
void visit_follow_hero(visit_t *visit, int32_t hero);
void visit_ask_pause(visit_t *visit, bool paused);
void visit_bring_maze(visit_t *visit, const shelved_t *item);

/* The host's maze for that mode before or after a name. */
const char *visit_maze_beside(const scene_t *scene, int32_t mode, const char *name, int32_t step);

/* Asks for the host's maze before or after the room's present one. */
void visit_step_maze(visit_t *visit, int32_t step);
