/* What the store can tell anyone of finished matches. Unlike scores.h, it is no part of the
 * protocol. */
#pragma once

#include "protocol/scores.h"

enum {
    ARCHIVE_RATINGS_MAX = 200,
    ARCHIVE_RATINGS_DEPTH = 1000, /* how many of a player's latest matches are searched for those */
    ARCHIVE_SEARCH_DEPTH = 5000,  /* how many names that start alike a search looks at */
};

typedef enum {
    ARCHIVE_MATCH,  /* the one with the id `match`, which only its players know if it is private */
    ARCHIVE_RECENT, /* public ones, newest first */
    ARCHIVE_PLAYER, /* the same for `name`, with their line, and on the first page their ratings */
    ARCHIVE_SEARCH, /* no matches, but the players whose names start with `name`, without ranks */
} archive_kind_t;

typedef struct {
    archive_kind_t kind;
    char match[MATCH_ID_SIZE];
    char name[NAME_SIZE];
    int64_t before; /* 0 for the first page, or an earlier page's `next` */
} archive_query_t;

typedef struct {
    result_t result;
    int64_t ended_at; /* seconds since 1970 */
    char maze[MAZE_NAME_SIZE];
    bool has_replay;
    player_kind_t kinds[SEATS_MAX];
    outcome_t outcomes[SEATS_MAX];
} archived_match_t;

typedef struct {
    int64_t ended_at;
    int32_t rating, change;
} past_rating_t;

typedef struct {
    int32_t match_count;
    archived_match_t matches[SCORES_ROWS_MAX];
    int64_t next; /* 0 on the last page */
    scores_player_t player;
    int32_t rating_count;
    past_rating_t ratings[ARCHIVE_RATINGS_MAX]; /* newest first */
    int32_t found_count;
    scores_player_t found[SCORES_ROWS_MAX];
    bool found_more;
} archive_page_t;
