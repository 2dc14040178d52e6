/* The lobby: ways to join and to be refused, the list of rooms, and the few things that
 * players can say. The values are part of the protocol. */
#pragma once

#include "protocol/room.h"

typedef enum {
    JOIN_ROOM,   /* by its name: to play, or with no names to watch */
    JOIN_QUICK,  /* any opponent of a similar rating who wants the same settings */
    JOIN_TV,     /* watch the best live match, and then the next */
    JOIN_BROWSE, /* no room: to claim the names, ask questions and await tournament matches */
    JOIN_NAME,   /* only to use a code for a name, or to offer one; it claims no new name */
    JOIN_DAILY,  /* a room of one's own, for today's challenge */
    JOIN_PURPOSES,
} join_purpose_t;

typedef enum {
    REFUSED_VERSION = 1,
    REFUSED_MALFORMED,
    REFUSED_REQUEST, /* a bad name, setting or maze */
    REFUSED_NO_ROOM, /* the one refusal that leaves the connection open, to ask again */
    REFUSED_ROOM_FULL,
    REFUSED_LIMIT,
    REFUSED_REPLACED,
    REFUSED_SHUTDOWN,
    REFUSED_NAME_TAKEN,
    REFUSED_PASSWORD,      /* none was given, or a wrong one */
    REFUSED_BY_HOST,       /* kicked or banned */
    REFUSED_NAME_RESERVED, /* for whoever has its code, and none was given, or a wrong one */
    REFUSED_VOID,          /* the match that the client was in could not go on after a restart */
} refusal_code_t;

enum { LISTED_ROOMS_MAX = 15, ROOM_CODE_LENGTH = 7 };

/* Private rooms are in no list and in no count. */
typedef struct {
    int32_t open_count;
    room_info_t open[LISTED_ROOMS_MAX]; /* with a free seat, oldest first */
    int32_t live_count;
    room_info_t live[LISTED_ROOMS_MAX]; /* best first */
    int32_t open_total, live_total;
} room_list_t;

typedef enum {
    EMOTE_NONE,
    EMOTE_GOOD_LUCK,
    EMOTE_WELL_PLAYED,
    EMOTE_OOPS,
    EMOTE_WOW,
    EMOTE_THANKS,
    EMOTE_GOOD_GAME,
    EMOTES,
} emote_kind_t;

extern const char *const EMOTE_TEXTS[EMOTES];

/* A room's name that is easy to read out, from a random number. */
void room_code(uint64_t random, char name[ROOM_NAME_SIZE]);
