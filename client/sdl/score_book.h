/* Where a reader is in a server's scores, and what to ask the server for. */
#pragma once

#include "client/core/scene.h"
#include "client/sdl/ui/command.h"

enum { BOOK_PAGES_MAX = 50, BOOK_TRAIL_MAX = 8 };

/* What can be clicked or have the focus, besides the rows, which count from 0. */
enum {
    BOOK_MODE = SCORES_ROWS_MAX,
    BOOK_MAZE,
    BOOK_LADDER,
    BOOK_PAGER,
    BOOK_PEOPLE,
    BOOK_BOTS,
    BOOK_FIRST_TAB
};

typedef struct {
    scores_query_t query; /* its name is whose matches are shown, and its cursor is unused */
    int32_t page;
    char cursors[BOOK_PAGES_MAX][SCORES_CURSOR_SIZE];
    int32_t focus;
    bool means_guest; /* the name was chosen in a guest's row */
} bookmark_t;

typedef struct {
    char reader[NAME_SIZE];
    bookmark_t place;
    int32_t trail_count; /* the places that Esc goes back through */
    bookmark_t trail[BOOK_TRAIL_MAX];
    char awaited_replay[MATCH_ID_SIZE];
} score_book_t;

typedef enum { BOOK_STAYS, BOOK_ASKS, BOOK_WANTS_REPLAY, BOOK_CLOSES } book_move_t;

/* On the people's leaderboard, with the high scores set to this mode and maze. */
void book_open(score_book_t *book, const char *reader, const settings_t *settings);

scores_query_t book_query(const score_book_t *book);

/* The answer to the latest query, or NULL while it is awaited. */
const scores_page_t *book_page(const scene_t *scene);

bool book_has_next(const score_book_t *book, const scores_page_t *page);

/* Whether the row leads to a player's page or a replay. */
bool book_can_choose(const score_book_t *book, const scores_page_t *page, int32_t row);

book_move_t book_input(score_book_t *book, const scene_t *scene, input_t input);
