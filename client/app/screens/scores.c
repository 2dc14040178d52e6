#include "client/app/screens/scores.h"

#include "client/app/lobby_text.h"
#include "client/app/score_pager.h"
#include "client/app/ui/rows.h"

#include <string.h>
#include <time.h>

enum { COLUMNS = 6, ROW_HEIGHT_MAX = 24, COLUMN_GAP = 8, LADDERS_WIDTH = 140 };

typedef struct {
    const char *title;
    double share; /* of a row's width */
    align_t align;
} column_t;

static const struct {
    const char *tab, *action, *when_empty;
    column_t columns[COLUMNS];
} TABLES[SCORE_PAGER_TABS] = {
    [SCORES_LEADERBOARD] = {"Leaderboard",
                            "Player's page",
                            "Nobody is on this ladder yet.",
                            {{"", 0.07, ALIGN_RIGHT},
                             {"Player", 0.31, ALIGN_LEFT},
                             {"Rating", 0.18, ALIGN_RIGHT},
                             {"Matches", 0.13, ALIGN_RIGHT},
                             {"W-D-L", 0.18, ALIGN_RIGHT},
                             {"Best", 0.13, ALIGN_RIGHT}}},
    [SCORES_HIGH] = {"High scores",
                     "Replay",
                     "Nobody has played this mode on this maze yet.",
                     {{"", 0.07, ALIGN_RIGHT},
                      {"Player", 0.37, ALIGN_LEFT},
                      {"Score", 0.14, ALIGN_RIGHT},
                      {"Settings", 0.2, ALIGN_RIGHT},
                      {"When", 0.22, ALIGN_RIGHT}}},
    [SCORES_HISTORY] = {"Matches",
                        "Replay",
                        "No matches yet.",
                        {{"", 0.1, ALIGN_LEFT},
                         {"With", 0.28, ALIGN_LEFT},
                         {"Score", 0.19, ALIGN_RIGHT},
                         {"Mode", 0.13, ALIGN_RIGHT},
                         {"Rating", 0.12, ALIGN_RIGHT},
                         {"When", 0.18, ALIGN_RIGHT}}},
    [SCORES_HEAD_TO_HEAD] = {"Head to head",
                             "Player's page",
                             "No opponents yet.",
                             {{"Opponent", 0.44, ALIGN_LEFT},
                              {"Matches", 0.14, ALIGN_RIGHT},
                              {"Won", 0.14, ALIGN_RIGHT},
                              {"Drawn", 0.14, ALIGN_RIGHT},
                              {"Lost", 0.14, ALIGN_RIGHT}}},
};

typedef struct {
    phrase_t cells[COLUMNS];
} line_t;

typedef struct {
    screen_t base;
    server_connection_t *connection;
    score_pager_t pager;
} scores_screen_t;

static void ask(void *state)
{
    scores_screen_t *screen = state;
    scores_query_t query = score_pager_query(&screen->pager);
    server_connection_ask_scores(screen->connection, &query);
}

/* What Enter does, or NULL. */
static const char *action_of(const scores_screen_t *screen)
{
    const score_pager_t *pager = &screen->pager;
    return score_pager_can_choose(pager, score_pager_page(&screen->connection->scene),
                                  pager->place.focus)
               ? TABLES[pager->place.query.kind].action
               : NULL;
}

static next_t update(void *state)
{
    scores_screen_t *screen = state;
    screen->base.action = action_of(screen);
    return server_connection_await_replay(screen->connection, &screen->base,
                                          screen->pager.awaited_replay);
}

static next_t take_input(void *state, ui_input_t input)
{
    scores_screen_t *screen = state;
    score_pager_t *pager = &screen->pager;
    score_pager_move_t move = score_pager_input(pager, &screen->connection->scene, input);
    if (move == SCORE_PAGER_ASKS) {
        ask(screen);
    } else if (move == SCORE_PAGER_WANTS_REPLAY) {
        WITH_SESSION(screen->connection->link, session_ask_replay(session, pager->awaited_replay));
    } else if (move == SCORE_PAGER_CLOSES) {
        return go(MOVE_BACK);
    }
    return STAY;
}

static phrase_t rating_of(const scores_player_t *player)
{
    bool unrated = player->kind == PLAYER_CLAIMED && player->rated_matches == 0;
    return unrated ? phrase("unrated")
                   : describe_standing(player->kind, player->rating, player->provisional);
}

static line_t history_line(const scores_match_t *match, phrase_t age)
{
    static const char *const outcomes[OUTCOMES] = {"Played", "Won", "Drew", "Lost"};
    const scores_opponent_t *first = &match->opponents[0];
    int32_t others = match->opponent_count;
    return (line_t){{
        phrase("%s", outcomes[match->outcome]),
        others > 1 ? phrase("%s and %d more", first->name, others - 1)
                   : phrase("%s", others ? first->name : "alone"),
        others == 1 ? phrase("%d : %d", match->score, first->score) : phrase("%d", match->score),
        phrase("%s", MODE_NAMES[match->mode]),
        match->rated ? phrase("%+d", match->rating_change) : phrase("-"),
        age,
    }};
}

static line_t line_of(int32_t kind, const scores_row_t *row)
{
    const scores_player_t *player = &row->player;
    phrase_t rank = phrase("%d", player->rank);
    phrase_t name = phrase("%s", player->name);
    phrase_t matches = phrase("%d", player->matches);
    phrase_t age = describe_age(row->match.ended_at, time(NULL));
    switch (kind) {
    case SCORES_LEADERBOARD:
        return (line_t){{rank, name, rating_of(player), matches,
                         phrase("%d-%d-%d", player->wins, player->draws, player->losses),
                         phrase("%d", player->best_score)}};
    case SCORES_HIGH:
        return (line_t){{rank, player->is_program ? phrase("%s (bot)", player->name) : name,
                         phrase("%d", row->match.score),
                         phrase("%s", row->match.older_rules ? "older rules"
                                      : row->match.custom    ? "custom"
                                                             : "standard"),
                         age}};
    case SCORES_HISTORY:
        return history_line(&row->match, age);
    default:
        return (line_t){{name, matches, phrase("%d", player->wins), phrase("%d", player->draws),
                         phrase("%d", player->losses)}};
    }
}

/* Without a line, it draws the titles. */
static void draw_line(const canvas_t *canvas, box_t box, int32_t kind, const line_t *line,
                      style_t style)
{
    double width = box.w + COLUMN_GAP;
    for (int32_t i = 0; i < COLUMNS && TABLES[kind].columns[i].title; i++) {
        const column_t *column = &TABLES[kind].columns[i];
        box_t cell = box_cut_left(&box, width * column->share);
        cell.w -= COLUMN_GAP;
        style.align = column->align;
        label_draw(canvas, cell, style, line ? line->cells[i].text : column->title);
    }
}

static colour_t colour_of(const score_pager_t *pager, const scores_page_t *page, int32_t place)
{
    const scores_row_t *row = &page->rows[place];
    if (pager->place.query.kind == SCORES_HISTORY) {
        return row->match.outcome == OUTCOME_LOSS ? COLOUR_QUIET : COLOUR_TEXT;
    }
    if (pager->place.query.kind != SCORES_HIGH && !score_pager_can_choose(pager, page, place)) {
        return COLOUR_QUIET;
    }
    return strcmp(row->player.name, pager->reader) == 0 ? COLOUR_ACCENT : COLOUR_TEXT;
}

static void draw_table(scores_screen_t *screen, ui_t *ui, box_t box, const scores_page_t *page)
{
    const score_pager_t *pager = &screen->pager;
    int32_t kind = pager->place.query.kind;
    if (!page || page->row_count == 0) {
        rows_draw_none(ui, box_inset(box, 0, 4),
                       !page            ? ""
                       : page->error[0] ? as_sentence(page->error).text
                                        : TABLES[kind].when_empty);
        return;
    }
    draw_line(&ui->canvas, box_inset(box_cut_top(&box, 18), 8, 0), kind, NULL,
              style_plain(8, COLOUR_QUIET));
    double height = fmin(ROW_HEIGHT_MAX, box.h / page->row_count);
    for (int32_t i = 0; i < page->row_count; i++) {
        line_t line = line_of(kind, &page->rows[i]);
        box_t row = box_inset(box_cut_top(&box, height), 0, 0.5);
        draw_line(&ui->canvas, rows_draw_row(ui, row, i, i == pager->place.focus), kind, &line,
                  style_plain(9, colour_of(pager, page, i)));
    }
}

static void draw_tab(ui_t *ui, box_t tab, const char *title, int32_t row, bool is_open)
{
    bool lit = ui_add_hotspot(ui, tab, COMMAND_NONE, row) || is_open;
    canvas_fill(&ui->canvas, box_cut_bottom(&tab, 2), is_open ? COLOUR_ACCENT : COLOUR_EDGE);
    label_draw(&ui->canvas, box_inset(tab, 3, 0),
               style_centred(10, lit ? COLOUR_ACCENT : COLOUR_QUIET), title);
}

static void draw_tabs(ui_t *ui, box_t box, int32_t open)
{
    double width = box.w / SCORE_PAGER_TABS;
    for (int32_t kind = 0; kind < SCORE_PAGER_TABS; kind++) {
        draw_tab(ui, box_cut_left(&box, width), TABLES[kind].tab, SCORE_PAGER_FIRST_TAB + kind,
                 kind == open);
    }
}

static void draw_ladders(ui_t *ui, box_t box, const scores_place_t *place)
{
    if (place->focus == SCORE_PAGER_LADDER) {
        canvas_panel(&ui->canvas, box, COLOUR_PANEL, COLOUR_ACCENT);
    }
    box = box_inset(box, 6, 2);
    draw_tab(ui, box_cut_left(&box, box.w / 2), "People", SCORE_PAGER_PEOPLE,
             place->query.ladder == LADDER_PEOPLE);
    draw_tab(ui, box, "Bots", SCORE_PAGER_BOTS, place->query.ladder == LADDER_PROGRAMS);
}

static phrase_t summary(const score_pager_t *pager, const scores_page_t *page)
{
    if (pager->awaited_replay[0]) {
        return phrase("Fetching the replay…");
    }
    if (!page || page->summary.matches == 0) {
        return phrase("%s", "");
    }
    const scores_player_t *player = &page->summary;
    bool own = pager->place.query.kind == SCORES_LEADERBOARD;
    if (!own && pager->place.means_guest && player->kind != PLAYER_GUEST) {
        return phrase("Someone has claimed this name since. This is their record.");
    }
    return phrase("%s%s%s%s · %d won, %d drawn, %d lost", own ? "You: " : "",
                  player->rank ? phrase("number %d · ", player->rank).text : "",
                  player->rated_matches ? "rated " : "", rating_of(player).text, player->wins,
                  player->draws, player->losses);
}

static void draw_filters(ui_t *ui, box_t box, const scores_place_t *place)
{
    widget_choice(ui, box_inset(box_cut_left(&box, box.w / 2), 16, 0),
                  MODE_TITLES[place->query.mode], SCORE_PAGER_MODE,
                  place->focus == SCORE_PAGER_MODE);
    widget_choice(ui, box_inset(box, 16, 0), place->query.maze, SCORE_PAGER_MAZE,
                  place->focus == SCORE_PAGER_MAZE);
}

static void draw(void *state, ui_t *ui)
{
    scores_screen_t *screen = state;
    const score_pager_t *pager = &screen->pager;
    const scores_place_t *place = &pager->place;
    const scores_page_t *page = score_pager_page(&screen->connection->scene);
    int32_t kind = place->query.kind;
    panes_t panes = layout_panes(ui->page);
    box_t box = {panes.heading.x, panes.list.y, panes.heading.w, panes.footer.y - panes.list.y};
    bool personal = kind == SCORES_HISTORY || kind == SCORES_HEAD_TO_HEAD;
    if (place->page > 0 || score_pager_has_next(pager, page)) {
        widget_choice(ui, box_inset(box_cut_right(&panes.heading, 120), 0, 10),
                      phrase("Page %d", place->page + 1).text, SCORE_PAGER_PAGER, true);
    }
    widget_heading(ui, panes.heading, personal ? place->query.name : "Scores");
    draw_tabs(ui, box_cut_top(&box, 24), kind);
    box_t strip = box_cut_top(&box, 24);
    if (kind == SCORES_LEADERBOARD) {
        draw_ladders(ui, box_inset(box_cut_left(&strip, LADDERS_WIDTH), 0, 1), place);
    }
    if (kind == SCORES_HIGH && !pager->awaited_replay[0]) {
        draw_filters(ui, strip, place);
    } else {
        label_draw(&ui->canvas, strip, style_centred(9, COLOUR_INFO), summary(pager, page).text);
    }
    draw_table(screen, ui, box, page);

    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"},
                 {COMMAND_RIGHT, place->focus >= SCORE_PAGER_MODE ? "Change" : "Table"},
                 {COMMAND_NEXT, score_pager_has_next(pager, page) ? "Next page" : NULL},
                 {COMMAND_ACCEPT, action_of(screen)}, {COMMAND_BACK, "Back"});
}

screen_t *scores_screen(server_connection_t *connection, const char *name)
{
    const scene_t *scene = &connection->scene;
    score_pager_t pager;
    score_pager_open(&pager, scene->people_count ? scene->people[0].name : name,
                     &scene->room.settings);
    return SCREEN_NEW(scores_screen_t,
                      .base = {.title = "scores",
                               .role = ROLE_PAGE,
                               .open = ask,
                               .update = update,
                               .input = take_input,
                               .draw = draw},
                      .connection = connection, .pager = pager);
}
