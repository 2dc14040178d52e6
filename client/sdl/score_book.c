#include "client/sdl/score_book.h"

#include "base/text.h"
#include "client/sdl/visit.h"

#include <string.h>

static book_move_t turn_to(bookmark_t *place, int32_t kind)
{
    place->query.kind = kind;
    place->page = place->focus = 0;
    return BOOK_ASKS;
}

void book_open(score_book_t *book, const char *reader, const settings_t *settings)
{
    *book = (score_book_t){.place.query = {.kind = SCORES_LEADERBOARD,
                                           .mode = settings->mode,
                                           .ladder = LADDER_PEOPLE}};
    scores_query_t *query = &book->place.query;
    text_copy(book->reader, NAME_SIZE, reader);
    text_copy(query->name, NAME_SIZE, reader);
    text_copy(query->maze, MAZE_NAME_SIZE,
              settings->maze[0] ? settings->maze : mode_default_maze(settings->mode));
}

scores_query_t book_query(const score_book_t *book)
{
    const bookmark_t *place = &book->place;
    scores_query_t query = place->query;
    memcpy(query.cursor, place->cursors[place->page], sizeof query.cursor);
    if (query.kind == SCORES_LEADERBOARD) {
        memcpy(query.name, book->reader, sizeof query.name);
    } else {
        query.ladder = LADDER_ANY;
    }
    return query;
}

const scores_page_t *book_page(const scene_t *scene)
{
    return scene->awaits_scores || scene->scores_serial == 0 ? NULL : &scene->scores;
}

bool book_has_next(const score_book_t *book, const scores_page_t *page)
{
    return page && page->next[0] && book->place.page + 1 < BOOK_PAGES_MAX;
}

static book_move_t turn_page(score_book_t *book, const scores_page_t *page, int32_t step)
{
    bookmark_t *place = &book->place;
    if (step > 0 ? !book_has_next(book, page) : place->page == 0) {
        return BOOK_STAYS;
    }
    place->page += step;
    place->focus = step > 0 ? 0 : SCORES_ROWS_MAX - 1;
    if (step > 0) {
        memcpy(place->cursors[place->page], page->next, SCORES_CURSOR_SIZE);
    }
    return BOOK_ASKS;
}

static book_move_t open_ladder(bookmark_t *place, ladder_t ladder)
{
    place->query.ladder = ladder;
    place->page = 0;
    place->focus = BOOK_LADDER;
    return BOOK_ASKS;
}

static book_move_t step_filter(bookmark_t *place, const scene_t *scene, int32_t step)
{
    scores_query_t *query = &place->query;
    if (place->focus == BOOK_LADDER) {
        return open_ladder(place, ladder_of(query->ladder == LADDER_PEOPLE));
    }
    if (place->focus == BOOK_MODE) {
        terrain_t terrain = mode_terrain(query->mode);
        query->mode = ring_step(query->mode, step, MODES);
        if (mode_terrain(query->mode) != terrain) {
            text_copy(query->maze, MAZE_NAME_SIZE, mode_default_maze(query->mode));
        }
    } else {
        text_copy(query->maze, MAZE_NAME_SIZE,
                  visit_maze_beside(scene, query->mode, query->maze, step));
    }
    place->page = 0;
    return BOOK_ASKS;
}

/* The leaderboard's choice and the high scores' two stand above the first row. */
static book_move_t step_focus(score_book_t *book, const scores_page_t *page, int32_t step)
{
    bookmark_t *place = &book->place;
    int32_t rows = page ? page->row_count : 0;
    int32_t next = place->focus + step;
    if (place->focus == BOOK_LADDER) {
        place->focus = step < 0 ? BOOK_LADDER : 0;
    } else if (next < 0 && place->page == 0 && place->query.kind == SCORES_LEADERBOARD) {
        place->focus = BOOK_LADDER;
    } else if (place->focus >= BOOK_MODE) {
        place->focus = step < 0 ? BOOK_MODE : place->focus == BOOK_MAZE ? 0 : BOOK_MAZE;
    } else if (next < 0 && place->page == 0 && place->query.kind == SCORES_HIGH) {
        place->focus = BOOK_MAZE;
    } else if (page && (next < 0 || next >= rows)) {
        return turn_page(book, page, step);
    } else if (page) {
        place->focus = next;
    }
    return BOOK_STAYS;
}

static bool lists_matches(const score_book_t *book)
{
    return book->place.query.kind == SCORES_HIGH || book->place.query.kind == SCORES_HISTORY;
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

/* Of a guest's old record and a claimed one under the same name, the claimed one has the page. */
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

bool book_can_choose(const score_book_t *book, const scores_page_t *page, int32_t row)
{
    if (!page || row >= page->row_count) {
        return false;
    }
    return lists_matches(book) ? has_replay(&page->rows[row].match)
                               : has_page(&page->rows[row].player, page);
}

static book_move_t choose(score_book_t *book, const scores_row_t *row)
{
    bookmark_t *place = &book->place;
    if (lists_matches(book)) {
        memcpy(book->awaited_replay, row->match.id, MATCH_ID_SIZE);
        return BOOK_WANTS_REPLAY;
    }
    if (book->trail_count < BOOK_TRAIL_MAX) {
        book->trail[book->trail_count++] = *place;
    }
    memcpy(place->query.name, row->player.name, NAME_SIZE);
    place->means_guest = row->player.kind == PLAYER_GUEST;
    return turn_to(place, SCORES_HISTORY);
}

static book_move_t go_back(score_book_t *book)
{
    if (book->trail_count == 0) {
        return BOOK_CLOSES;
    }
    book->place = book->trail[--book->trail_count];
    return BOOK_ASKS;
}

book_move_t book_input(score_book_t *book, const scene_t *scene, input_t input)
{
    bookmark_t *place = &book->place;
    const scores_page_t *page = book_page(scene);
    int32_t across = input_across(input);
    if (input.command == COMMAND_BACK) {
        book->awaited_replay[0] = 0;
        return go_back(book);
    }
    if (input.row >= BOOK_FIRST_TAB) {
        return turn_to(place, input.row - BOOK_FIRST_TAB);
    }
    if (input.row == BOOK_PEOPLE || input.row == BOOK_BOTS) {
        return open_ladder(place, ladder_of(input.row == BOOK_BOTS));
    }
    if (input.row == BOOK_PAGER || input_onward(input)) {
        int32_t step = across + input_onward(input);
        return step ? turn_page(book, page, step) : BOOK_STAYS;
    }
    place->focus = input.row == NO_ROW ? place->focus : input.row;
    if (across) {
        return place->focus >= BOOK_MODE
                   ? step_filter(place, scene, across)
                   : turn_to(place, ring_step(place->query.kind, across, SCORES_KINDS));
    }
    if (input_down(input)) {
        return step_focus(book, page, input_down(input));
    }
    return input.command == COMMAND_ACCEPT && book_can_choose(book, page, place->focus)
               ? choose(book, &page->rows[place->focus])
               : BOOK_STAYS;
}
