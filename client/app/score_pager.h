/* Where a reader is in a server's scores, and what to ask the server for. */
#pragma once

#include "client/core/scene.h"
#include "client/render/ui/command.h"

enum { SCORE_PAGER_PAGES_MAX = 50, SCORE_PAGER_TRAIL_MAX = 8 };

/* The kinds of list that have a tab. The daily challenge has a screen of its own. */
enum { SCORE_PAGER_TABS = SCORES_DAILY };

/* What can be clicked or have the focus, besides the rows, which count from 0. */
enum {
    SCORE_PAGER_MODE = SCORES_ROWS_MAX,
    SCORE_PAGER_MAZE,
    SCORE_PAGER_LADDER,
    SCORE_PAGER_PAGER,
    SCORE_PAGER_PEOPLE,
    SCORE_PAGER_BOTS,
    SCORE_PAGER_FIRST_TAB
};

typedef struct {
    scores_query_t query; /* its name is whose matches are shown, and its cursor is unused */
    int32_t page;
    char cursors[SCORE_PAGER_PAGES_MAX][SCORES_CURSOR_SIZE];
    int32_t focus;
    bool means_guest; /* the name was chosen in a guest's row */
} scores_place_t;

typedef struct {
    char reader[NAME_SIZE];
    scores_place_t place;
    int32_t trail_count; /* the places that Esc goes back through */
    scores_place_t trail[SCORE_PAGER_TRAIL_MAX];
    char awaited_replay[MATCH_ID_SIZE];
} score_pager_t;

typedef enum {
    SCORE_PAGER_STAYS,
    SCORE_PAGER_ASKS,
    SCORE_PAGER_WANTS_REPLAY,
    SCORE_PAGER_CLOSES
} score_pager_move_t;

/* On the high scores of this mode and maze, or on the people's leaderboard if the mode is rated. */
void score_pager_open(score_pager_t *pager, const char *reader, const settings_t *settings);

scores_query_t score_pager_query(const score_pager_t *pager);

/* The answer to the latest query, or NULL while it is awaited. */
const scores_page_t *score_pager_page(const scene_t *scene);

bool score_pager_has_next(const score_pager_t *pager, const scores_page_t *page);

/* Whether the row leads to a player's page or a replay. */
bool score_pager_can_choose(const score_pager_t *pager, const scores_page_t *page, int32_t row);

score_pager_move_t score_pager_input(score_pager_t *pager, const scene_t *scene, ui_input_t input);
