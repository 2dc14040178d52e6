#include "client/app/score_pager.h"

#include "base/text.h"
#include "client/app/server_connection.h"

#include <string.h>

static score_pager_move_t turn_to(scores_place_t *place, int32_t kind)
{
    place->query.kind = kind;
    place->page = place->focus = 0;
    return SCORE_PAGER_ASKS;
}

void score_pager_open(score_pager_t *pager, const char *reader, const settings_t *settings)
{
    int32_t kind = MODES[settings->mode].rated ? SCORES_LEADERBOARD : SCORES_HIGH;
    *pager = (score_pager_t){
        .place.query = {.kind = kind, .mode = settings->mode, .ladder = LADDER_PEOPLE}};
    scores_query_t *query = &pager->place.query;
    text_copy(pager->reader, NAME_SIZE, reader);
    text_copy(query->name, NAME_SIZE, reader);
    text_copy(query->maze, MAZE_NAME_SIZE,
              settings->maze[0] ? settings->maze : settings_default_maze(settings));
}

scores_query_t score_pager_query(const score_pager_t *pager)
{
    const scores_place_t *place = &pager->place;
    scores_query_t query = place->query;
    memcpy(query.cursor, place->cursors[place->page], sizeof query.cursor);
    if (query.kind == SCORES_LEADERBOARD) {
        memcpy(query.name, pager->reader, sizeof query.name);
    } else {
        query.ladder = LADDER_ANY;
    }
    return query;
}

const scores_page_t *score_pager_page(const scene_t *scene)
{
    return scene->awaits_scores || scene->scores_serial == 0 ? NULL : &scene->scores;
}

bool score_pager_has_next(const score_pager_t *pager, const scores_page_t *page)
{
    return page && page->next[0] && pager->place.page + 1 < SCORE_PAGER_PAGES_MAX;
}

static score_pager_move_t turn_page(score_pager_t *pager, const scores_page_t *page, int32_t step)
{
    scores_place_t *place = &pager->place;
    if (step > 0 ? !score_pager_has_next(pager, page) : place->page == 0) {
        return SCORE_PAGER_STAYS;
    }
    place->page += step;
    place->focus = step > 0 ? 0 : SCORES_ROWS_MAX - 1;
    if (step > 0) {
        memcpy(place->cursors[place->page], page->next, SCORES_CURSOR_SIZE);
    }
    return SCORE_PAGER_ASKS;
}

static score_pager_move_t open_ladder(scores_place_t *place, ladder_t ladder)
{
    place->query.ladder = ladder;
    place->page = 0;
    place->focus = SCORE_PAGER_LADDER;
    return SCORE_PAGER_ASKS;
}

static score_pager_move_t step_filter(scores_place_t *place, const scene_t *scene, int32_t step)
{
    scores_query_t *query = &place->query;
    if (place->focus == SCORE_PAGER_LADDER) {
        return open_ladder(place, ladder_of(query->ladder == LADDER_PEOPLE));
    }
    if (place->focus == SCORE_PAGER_MODE) {
        terrain_t terrain = mode_terrain(query->mode);
        bool was_default = strcmp(query->maze, mode_default_maze(query->mode)) == 0;
        query->mode = ring_step(query->mode, step, MODE_COUNT);
        if (mode_terrain(query->mode) != terrain || was_default) {
            text_copy(query->maze, MAZE_NAME_SIZE, mode_default_maze(query->mode));
        }
    } else {
        text_copy(query->maze, MAZE_NAME_SIZE,
                  server_connection_maze_beside(scene, query->mode, query->maze, step));
    }
    place->page = 0;
    return SCORE_PAGER_ASKS;
}

/* Above the first row, the leaderboard has the choice of a ladder, and the high scores have the
 * choices of a mode and a maze. */
static score_pager_move_t step_focus(score_pager_t *pager, const scores_page_t *page, int32_t step)
{
    scores_place_t *place = &pager->place;
    int32_t rows = page ? page->row_count : 0;
    int32_t next = place->focus + step;
    if (place->focus == SCORE_PAGER_LADDER) {
        place->focus = step < 0 ? SCORE_PAGER_LADDER : 0;
    } else if (next < 0 && place->page == 0 && place->query.kind == SCORES_LEADERBOARD) {
        place->focus = SCORE_PAGER_LADDER;
    } else if (place->focus >= SCORE_PAGER_MODE) {
        place->focus = step < 0                           ? SCORE_PAGER_MODE
                       : place->focus == SCORE_PAGER_MAZE ? 0
                                                          : SCORE_PAGER_MAZE;
    } else if (next < 0 && place->page == 0 && place->query.kind == SCORES_HIGH) {
        place->focus = SCORE_PAGER_MAZE;
    } else if (page && (next < 0 || next >= rows)) {
        return turn_page(pager, page, step);
    } else if (page) {
        place->focus = next;
    }
    return SCORE_PAGER_STAYS;
}

static bool lists_matches(const score_pager_t *pager)
{
    return pager->place.query.kind == SCORES_HIGH || pager->place.query.kind == SCORES_HISTORY;
}

/* Erasing a name deletes the replays of its matches. */
static bool has_replay(const scores_match_t *match)
{
    for (int32_t i = 0; i < match->opponent_count; i++) {
        if (strcmp(match->opponents[i].name, ERASED_NAME) == 0) {
            return false;
        }
    }
    return true;
}

/* A guest may have played under a name that someone has claimed since. Then only the row of the
 * claimed name leads to a page. */
static bool has_page(const scores_player_t *player, const scores_page_t *page)
{
    for (int32_t i = 0; i < page->row_count && player->kind == PLAYER_GUEST; i++) {
        const scores_player_t *other = &page->rows[i].player;
        if (other->kind == PLAYER_CLAIMED && strcmp(other->name, player->name) == 0) {
            return false;
        }
    }
    return player->kind != PLAYER_BOT && strcmp(player->name, ERASED_NAME) != 0 &&
           strcmp(player->name, BANNED_NAME) != 0;
}

bool score_pager_can_choose(const score_pager_t *pager, const scores_page_t *page, int32_t row)
{
    if (!page || row >= page->row_count) {
        return false;
    }
    return lists_matches(pager) ? has_replay(&page->rows[row].match)
                                : has_page(&page->rows[row].player, page);
}

static score_pager_move_t choose(score_pager_t *pager, const scores_row_t *row)
{
    scores_place_t *place = &pager->place;
    if (lists_matches(pager)) {
        memcpy(pager->awaited_replay, row->match.id, MATCH_ID_SIZE);
        return SCORE_PAGER_WANTS_REPLAY;
    }
    if (pager->trail_count < SCORE_PAGER_TRAIL_MAX) {
        pager->trail[pager->trail_count++] = *place;
    }
    memcpy(place->query.name, row->player.name, NAME_SIZE);
    place->means_guest = row->player.kind == PLAYER_GUEST;
    return turn_to(place, SCORES_HISTORY);
}

static score_pager_move_t go_back(score_pager_t *pager)
{
    if (pager->trail_count == 0) {
        return SCORE_PAGER_CLOSES;
    }
    pager->place = pager->trail[--pager->trail_count];
    return SCORE_PAGER_ASKS;
}

score_pager_move_t score_pager_input(score_pager_t *pager, const scene_t *scene, ui_input_t input)
{
    scores_place_t *place = &pager->place;
    const scores_page_t *page = score_pager_page(scene);
    int32_t across = input_across(input);
    if (input.command == COMMAND_BACK) {
        pager->awaited_replay[0] = 0;
        return go_back(pager);
    }
    if (input.row >= SCORE_PAGER_FIRST_TAB) {
        return turn_to(place, input.row - SCORE_PAGER_FIRST_TAB);
    }
    if (input.row == SCORE_PAGER_PEOPLE || input.row == SCORE_PAGER_BOTS) {
        return open_ladder(place, ladder_of(input.row == SCORE_PAGER_BOTS));
    }
    if (input.row == SCORE_PAGER_PAGER || input_onward(input)) {
        int32_t step = across + input_onward(input);
        return step ? turn_page(pager, page, step) : SCORE_PAGER_STAYS;
    }
    place->focus = input.row == NO_ROW ? place->focus : input.row;
    if (across) {
        return place->focus >= SCORE_PAGER_MODE
                   ? step_filter(place, scene, across)
                   : turn_to(place, ring_step(place->query.kind, across, SCORE_PAGER_TABS));
    }
    if (input_down(input)) {
        return step_focus(pager, page, input_down(input));
    }
    return input.command == COMMAND_ACCEPT && score_pager_can_choose(pager, page, place->focus)
               ? choose(pager, &page->rows[place->focus])
               : SCORE_PAGER_STAYS;
}
