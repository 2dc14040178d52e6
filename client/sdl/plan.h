/* What the user wants to play, as the command line and the forms gather it. */
#pragma once

#include "client/core/address.h"
#include "client/core/session.h"
#include "client/sdl/shelf.h"

typedef enum {
    PURPOSE_BOT,
    PURPOSE_SOLO,
    PURPOSE_PAIR, /* this and those above are offline */
    PURPOSE_HOST,
    PURPOSE_CREATE, /* a room, from a lobby */
    PURPOSE_CHANGE, /* the settings of the room that one is in */
    PURPOSE_JOIN,
    PURPOSE_WATCH,
    PURPOSES,
} purpose_t;

enum { NOT_SHELVED = -1 };

typedef struct {
    purpose_t purpose;
    join_purpose_t entrance; /* where on the server to begin */
    bool via_lobby;          /* leaving a room leads to the lobby, and one readies by hand */
    bool is_named;           /* on the command line, so that nobody is asked */
    int32_t players;         /* at this window */
    char names[LOCAL_PLAYERS_MAX][NAME_SIZE];
    char address[ADDRESS_TEXT_SIZE];
    transport_t transport;
    char password[PASSWORD_SIZE];
    char password_server[ADDRESS_TEXT_SIZE];       /* no other is ever sent it */
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE]; /* for names that the host has reserved */
    char codes_server[ADDRESS_TEXT_SIZE];          /* likewise the only one that is sent them */
    char room[ROOM_NAME_SIZE];
    const char *listen; /* when hosting; NULL for every interface */
    int32_t port;
    settings_t settings; /* with zeros for the defaults, which differ between modes */
    settings_t standard; /* that of the server, once it is known */
    bool bots_fill;      /* bots take the other seats even online */
    int32_t maze;        /* on the shelf, or NOT_SHELVED if only the server knows settings.maze */
} plan_t;

/* `login` is the first player's default name. It may be NULL. */
plan_t plan_default(const char *login);

static inline bool plan_is_offline(const plan_t *plan)
{
    return plan->purpose <= PURPOSE_PAIR;
}

static inline bool plan_has_own_server(const plan_t *plan)
{
    return plan->purpose <= PURPOSE_HOST;
}

static inline bool plan_sets_up_room(const plan_t *plan)
{
    return plan->purpose <= PURPOSE_CHANGE;
}

/* These two also change whatever would no longer fit. */
void plan_set_purpose(plan_t *plan, purpose_t purpose);
void plan_set_mode(plan_t *plan, int32_t mode);
bool plan_allows_mode(const plan_t *plan, int32_t mode);

/* Takes that maze, and if the mode has no use for it, arena mode. */
void plan_set_maze(plan_t *plan, const shelf_t *shelf, int32_t place);

/* The fewest seats that the mode and the purpose allow. */
int32_t plan_seats_min(const plan_t *plan);

/* With the defaults filled in, and the bots that the purpose calls for. */
bool plan_settings(const plan_t *plan, settings_t *settings, problem_t *problem);

bool plan_check_names(const plan_t *plan, problem_t *problem);

/* All but the maze's text, for a room on any server. A battle keeps its zeros for the defaults. */
bool plan_session(const plan_t *plan, const shelf_t *shelf, const char *room,
                  session_options_t *options, problem_t *problem);

/* Checks the whole plan, and gives all but the maze's text. Only joining and watching have an
 * address. A room in an invitation link comes before the plan's own. */
bool plan_resolve(const plan_t *plan, const shelf_t *shelf, address_t *address,
                  session_options_t *options, problem_t *problem);
