/* What the core gives the file of stored rooms, and gets back from it after a restart. The file
 * knows each room by the id of its match, and does not look inside. */
#pragma once

#include "match/result.h"

/* Why a match could not go on. The values are stored. */
typedef enum {
    VOID_NONE,
    VOID_NOBODY_RETURNED,
    VOID_RULES_CHANGED,
    VOID_MAZE_CHANGED,
    VOID_TOO_LATE,
    VOID_DAMAGED,
    VOID_REASONS,
} void_reason_t;

typedef struct {
    char match[MATCH_ID_SIZE];
    int64_t date;        /* of the latest write, in seconds since 1970 */
    int32_t void_reason; /* unless it is VOID_NONE, the record is lobby/void_matches.c's */
    span_t record;       /* see room/room_record.h */
    span_t maze_text;    /* if a player brought the maze */
    span_t log;          /* of inputs */
} stored_room_t;

/* A change to one stored room. Making it twice does no harm. */
typedef struct {
    char match[MATCH_ID_SIZE];
    int32_t void_reason;
    bytes_t record;     /* if it is empty, the room is deleted */
    bytes_t maze_text;  /* empty if it has been written before */
    int32_t log_offset; /* `log` replaces whatever is stored from there on */
    bytes_t log;
} room_write_t;

/* All of it reaches the disk, or none. */
typedef struct {
    int64_t date;
    int32_t count;
    room_write_t *writes;
    bool erases; /* whatever has been deleted must leave no trace in the file */
} room_batch_t;
