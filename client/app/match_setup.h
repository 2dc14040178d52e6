/* What the user wants to play, as the command line and the forms gather it. */
#pragma once

#include "client/app/maze_list.h"
#include "client/core/address.h"
#include "client/core/session.h"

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

enum { MAZE_NOT_LISTED = -1 };

typedef struct match_setup {
    purpose_t purpose;
    join_purpose_t entrance; /* where on the server to begin */
    bool via_lobby;          /* leaving a room leads to the lobby, and one readies by hand */
    bool hosts_tournament;   /* so the lobby opens with the form for one */
    bool is_offline_room;    /* for PURPOSE_CHANGE: nobody else can come to it */
    bool is_named;           /* on the command line, so that nobody is asked */
    int32_t players;         /* at this window; for PURPOSE_CHANGE, in the room */
    char names[LOCAL_PLAYERS_MAX][NAME_SIZE];
    char address[ADDRESS_TEXT_SIZE];
    transport_t transport;
    char password[PASSWORD_SIZE];
    char password_server[ADDRESS_TEXT_SIZE];       /* the only server that is sent it */
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE]; /* for names that the host has reserved */
    char codes_server[ADDRESS_TEXT_SIZE];          /* the only server that is sent them */
    char room[ROOM_NAME_SIZE];
    const char *listen; /* when hosting; NULL for every interface */
    int32_t port;
    settings_t settings;  /* with zeros for the defaults, which differ between modes */
    settings_t standard;  /* that of the server, once it is known */
    bool bots_fill;       /* bots take the other seats even online */
    int32_t ladder_level; /* of a battle's bot, unless the user chooses one; 0 outside the menu */
    int32_t maze; /* in the list, or MAZE_NOT_LISTED if only the server knows settings.maze */
} match_setup_t;

/* `login` is the first player's default name. It may be NULL. */
match_setup_t match_setup_default(const char *login);

static inline bool match_setup_is_offline(const match_setup_t *setup)
{
    return setup->purpose <= PURPOSE_PAIR || setup->is_offline_room;
}

static inline bool match_setup_has_own_server(const match_setup_t *setup)
{
    return setup->purpose <= PURPOSE_HOST;
}

static inline bool match_setup_sets_up_room(const match_setup_t *setup)
{
    return setup->purpose <= PURPOSE_CHANGE;
}

/* For one player offline: a mode that can be played without bots starts without them. */
static inline purpose_t match_setup_purpose_alone(int32_t mode)
{
    return MODES[mode].seats_min == 1 ? PURPOSE_SOLO : PURPOSE_BOT;
}

/* These two also change whatever would no longer fit. */
void match_setup_set_purpose(match_setup_t *setup, purpose_t purpose);
void match_setup_set_mode(match_setup_t *setup, int32_t mode);
bool match_setup_allows_mode(const match_setup_t *setup, int32_t mode);

/* Chooses that maze. If it is too large for the mode's board, the mode becomes arena. */
void match_setup_set_maze(match_setup_t *setup, const maze_list_t *maze_list, int32_t place);

/* The fewest seats that the mode and the purpose allow. */
int32_t match_setup_seats_min(const match_setup_t *setup);

/* With the defaults filled in, and the bots that the purpose calls for. */
bool match_setup_settings(const match_setup_t *setup, settings_t *settings, error_text_t *error);

bool match_setup_check_names(const match_setup_t *setup, error_text_t *error);

/* All but the maze's text, for a room on any server. A battle keeps its zeros for the defaults. */
bool match_setup_session(const match_setup_t *setup, const maze_list_t *maze_list, const char *room,
                         session_options_t *options, error_text_t *error);

/* Checks the whole set-up, and gives all but the maze's text. Only joining and watching have an
 * address. A room in an invitation link comes before the set-up's own. */
bool match_setup_resolve(const match_setup_t *setup, const maze_list_t *maze_list,
                         address_t *address, session_options_t *options, error_text_t *error);
