/* A room as everyone in it sees it. The values are part of the protocol. */
#pragma once

#include "protocol/scores.h"

enum {
    ROOM_NAME_MIN = 3,
    ROOM_NAME_MAX = 16,
    ROOM_NAME_SIZE = ROOM_NAME_MAX + 1,
    LOCAL_PLAYERS_MAX = 2, /* on one connection */
    HOST_MAZES_MAX = 64,
    MAZE_UPLOAD_MAX = 28 << 10,
    SEAT_KEY_MIN = 16,
    SEAT_KEY_SIZE = 33,
    SECRET_SIZE = 65,
    NAME_CODE_SIZE = 33, /* as typed; the server's own are XXXX-XXXX-XXXX */
    NAME_SALT_SIZE = 16,
    NAME_PROOF_SIZE = 96,
    NAME_PROOFS_MAX = 256,
    PASSWORD_SIZE = 65,
    SERVER_NAME_SIZE = 65,
    MOTD_SIZE = 241,
};

#define DEFAULT_ROOM "MAIN"

typedef enum { ROOM_WAITING, ROOM_PLAYING, ROOM_FINISHED, ROOM_STATES } room_state_t;

typedef enum {
    PAUSE_NONE,
    PAUSE_ASKED,    /* by a player who has no human opponent elsewhere */
    PAUSE_ABSENCE,  /* for a player whose connection dropped */
    PAUSE_RESUMING, /* a moment to get ready after an absence */
    PAUSE_KINDS,
} pause_t;

typedef enum {
    SEAT_EMPTY,
    SEAT_PRESENT,
    SEAT_AWAY, /* dropped, and may come back */
    SEAT_LEFT, /* forfeited this match */
    SEAT_BOT,  /* one of the server's */
    SEAT_STATES,
} seat_state_t;

typedef struct {
    char name[NAME_SIZE];
    int32_t state;
    int32_t wants_rematch; /* or, before the first match, is ready */
    int32_t kind;          /* these three as in person_t */
    int32_t rating;
    int32_t provisional;
    int32_t is_program; /* a bot that joined from outside, and says that it is one */
    int32_t ladder;     /* as in person_t */
} seat_info_t;

/* Who the server takes a player to be. */
typedef struct {
    char name[NAME_SIZE];
    int32_t kind;   /* a player_kind_t */
    int32_t rating; /* 0 but for a claimed name */
    int32_t provisional;
    int32_t ladder; /* LADDER_ANY until the name's first rated match */
} person_t;

/* What someone who plays alone has to beat, as it stood when the match began. A score is 0 if there
 * is none. In the daily challenge, `own_best` is of the player's earlier first attempts, or in
 * practice of this day's attempts, and `top_score` leads the day's table. */
typedef struct {
    int32_t own_best, top_score;
    int32_t is_first_attempt; /* these two are the daily challenge's */
    int32_t streak;
} solo_t;

typedef struct {
    char name[ROOM_NAME_SIZE];
    int32_t state;
    settings_t settings;
    int32_t seat_count;
    seat_info_t seats[SEATS_MAX];
    int32_t watchers;
    int32_t pause;
    int32_t pause_left_ms; /* until the forfeit or the restart */
    char match[MATCH_ID_SIZE];
    int32_t rated;      /* the match in progress, or the next one as the seats are now */
    int32_t quick;      /* the server made it for a quick match */
    int32_t tournament; /* whose match it is kept for, or 0. It has no rematch, bots or changes. */
    int32_t unrated_reason; /* an unrated_reason_t; none while only empty seats stand in the way */
    solo_t solo;
    int32_t is_restored; /* the pause is for its players to come back after a restart */
} room_info_t;

bool room_name_check(const char *name, error_text_t *error);
bool player_name_check(const char *name, error_text_t *error);
