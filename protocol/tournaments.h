/* Tournaments on a server, as its clients see them. The values are part of the protocol. */
#pragma once

#include "protocol/room.h"
#include "tournament/tournament.h"

enum {
    TOURNAMENT_ID_MAX = 999999,
    TITLE_SIZE = 97,
    HOST_KEY_SIZE = PASSWORD_SIZE,
    LISTED_TOURNAMENTS_MAX = 20,
    TOURNAMENT_ROWS_MAX = 32, /* of each kind, on a page */
    NO_SHOW_SECONDS_DEFAULT = 120,
    NO_SHOW_SECONDS_MAX = 3600,
    DROP_IN_READY_SECONDS = 5, /* a drop-in's default for no_show_seconds */
    DROP_IN_SECONDS_MAX = 12 * 3600,
    START_SECONDS_MAX = 30 * 24 * 3600,
};

typedef enum {
    TOURNAMENT_WAITING, /* it has not started */
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CANCELLED,
    TOURNAMENT_STATES,
} tournament_state_t;

extern const char *const TOURNAMENT_STATE_NAMES[TOURNAMENT_STATES];

/* What the host has laid down. */
typedef struct {
    char title[TITLE_SIZE];
    int32_t format;
    int32_t swiss_rounds, by_lot; /* as in tournament_plan_t */
    settings_t settings;
    int32_t is_open; /* anyone may enter until it starts, or until a drop-in's time is up */
    int32_t most;    /* entrants */
    int32_t starts_when_full; /* a drop-in waits for nobody, so with this it starts at once */
    int32_t no_show_seconds;
    int32_t seconds; /* for which a drop-in pairs its players; else 0 */
} tournament_terms_t;

/* Where the name on the asking connection stands. */
typedef enum {
    ENTRY_NONE,
    ENTRY_POSSIBLE,
    ENTRY_MADE,
    ENTRY_WITHDRAWN,
    ENTRY_PAUSED, /* only in a drop-in; entering again ends it */
    ENTRY_STATES
} entry_state_t;

/* What an entrant is doing. */
typedef enum {
    PRESENCE_AWAY, /* not connected, or in a room that is no tournament's */
    PRESENCE_WAITING,
    PRESENCE_PLAYING, /* or called to a match */
    PRESENCE_PAUSED,
    PRESENCES
} presence_t;

extern const char *const PRESENCE_NAMES[PRESENCES];

typedef struct {
    int32_t id; /* from 1 */
    int32_t state;
    tournament_terms_t terms;
    int32_t entrants;
    int32_t starts_in_seconds; /* 0 unless it waits for a time */
    int32_t round, rounds;     /* the earliest with a match to come, or else the last */
    int32_t decided, expected; /* matches */
    char winner[NAME_SIZE];
    int32_t own_entry;
    int64_t seed;
    int32_t version;      /* as in tournament_plan_t, once it has started; 0 stands for 1 */
    int32_t under_way;    /* matches that are called and do not count yet, also after a cancel */
    int32_t seconds_left; /* on a running drop-in's clock; at 0 its last matches are played out */
    int32_t corrections;  /* results that the host has corrected */
} tournament_summary_t;

typedef struct {
    int32_t first; /* 0, or an earlier page's `next` */
} ask_tournaments_t;

/* Those that are not over come first, and within each kind the newest. */
typedef struct {
    int32_t count;
    tournament_summary_t items[LISTED_TOURNAMENTS_MAX];
    int32_t next; /* 0 on the last page */
} tournament_list_t;

typedef struct {
    int32_t id;
    int32_t first_row;     /* from 0 */
    int32_t first_fixture; /* 0, or an earlier page's `next_fixture` */
    int32_t round;         /* only its fixtures; 0 for all */
    int32_t by_entry;      /* rows in the order of entry, which does not change between pages */
} tournament_query_t;

/* Before the start, the rows are in the order of entry, and hold only that and the name. */
typedef struct {
    char name[NAME_SIZE];
    int32_t entrant;
    int32_t rank, seed; /* from 1 */
    int32_t points, wins, draws, losses, byes, forfeits, absences;
    int32_t reached, opponents_points, head_to_head; /* as in placing_t */
    int64_t scored, conceded;
    int32_t withdrawn;           /* or banned, or absent too often */
    int32_t skipped_rounds;      /* as in tournament_plan_t */
    int32_t streak, best_streak; /* as in placing_t */
    int32_t presence;
} tournament_row_t;

typedef struct {
    ruling_t ruling; /* only its `fixture` counts until it is decided */
    int32_t state;   /* a fixture_state_t, never FIXTURE_UNPAIRED */
    int32_t round, game;
    char names[2][NAME_SIZE];  /* the second is empty in a bye */
    char room[ROOM_NAME_SIZE]; /* while it has one, where anyone can watch */
    int32_t is_live;           /* else that room waits for its players */
    int32_t sides[2];          /* as in fixture_t */
    int32_t live_scores[2];
} tournament_fixture_t;

typedef struct {
    tournament_query_t query;
    char error[ERROR_TEXT_SIZE];
    tournament_summary_t summary;
    int32_t row_count;
    tournament_row_t rows[TOURNAMENT_ROWS_MAX]; /* best first */
    int32_t fixture_count;
    tournament_fixture_t fixtures[TOURNAMENT_ROWS_MAX];
    int32_t next_fixture; /* 0 on the last page */
} tournament_page_t;

typedef struct {
    int32_t id;
    int32_t enters; /* or else withdraws, or in a drop-in that has started, pauses */
} tournament_entry_t;

typedef enum {
    ORDER_CREATE,
    ORDER_START,
    ORDER_CANCEL,
    ORDER_WITHDRAW, /* `player`, for good */
    ORDER_CORRECT,  /* `fixture` was won by `player`, or drawn if that is empty */
    ORDER_FINISH,   /* a drop-in's time is up now */
    ORDER_KINDS
} order_kind_t;

/* A command from the server's host. All from the terms to the maze is for ORDER_CREATE. */
typedef struct {
    int32_t kind;
    char key[HOST_KEY_SIZE]; /* only over a private link */
    int32_t id;
    tournament_terms_t terms;
    int32_t start_seconds; /* from now; 0 for no set time */
    int32_t name_count;
    char names[ENTRANTS_MAX][NAME_SIZE]; /* entered from the outset, the best seed first */
    span_t maze_text;
    char player[NAME_SIZE];
    int32_t fixture;
} tournament_order_t;

/* To an entry or an order, once it is safe on disk. */
typedef struct {
    int32_t id;
    char error[ERROR_TEXT_SIZE];
    /* Only for the host who made the tournament: a code for each of the order's names, with which
     * its player claims it. It is empty for a name that has an owner. */
    int32_t code_count;
    char codes[ENTRANTS_MAX][NAME_CODE_SIZE];
} tournament_answer_t;

/* "Your match is ready." It comes once to each connection with the entrant's name. */
typedef struct {
    int32_t id;
    char title[TITLE_SIZE];
    int32_t round;
    char opponent[NAME_SIZE];
    char room[ROOM_NAME_SIZE];
    int32_t left_ms; /* until whoever is not in that room has lost, and the match starts anyway */
    int32_t format;
} tournament_call_t;

/* A fixture's room is called CUP<id>M<fixture>, and nobody else can make one of such a name. */
void tournament_room_name(int32_t id, int32_t fixture, char name[ROOM_NAME_SIZE]);

/* The tournament that a name in capitals is kept for, or 0. */
int32_t tournament_of_room_name(const char *name);

/* Whether a newcomer could enter now. */
bool tournament_takes_entries(const tournament_summary_t *summary);

static inline bool tournament_state_is_over(int32_t state)
{
    return state == TOURNAMENT_FINISHED || state == TOURNAMENT_CANCELLED;
}
