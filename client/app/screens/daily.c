#include "client/app/screens/daily.h"

#include "client/app/ui/rows.h"
#include "client/render/draw/sprites.h"

#include <string.h>
#include <time.h>

enum { REFRESH_SECONDS = 15, CARD_WIDTH = 190, CARD_HEIGHT = 250, ROW_HEIGHT = 22, WEEK = 7 };

/* The table's rows count from 0. */
enum { PLAY_ROW = SCORES_ROWS_MAX, DAY_ROW };

typedef struct {
    screen_t base;
    server_connection_t *connection;
    scores_query_t query;
    double asked_at; /* the screen's age then */
    int32_t focus, first_shown;
    char awaited_replay[MATCH_ID_SIZE];
} daily_screen_t;

/* The latest answer stays on show while the next is awaited. NULL until the first. */
static const scores_page_t *page_of(const daily_screen_t *screen)
{
    const scores_page_t *page = &screen->connection->scene.scores;
    return page->query.kind == SCORES_DAILY ? page : NULL;
}

static bool is_today(const scores_page_t *page)
{
    return page->daily.day == page->daily.today;
}

static bool is_guest(const daily_screen_t *screen)
{
    return screen->connection->scene.people[0].kind != PLAYER_CLAIMED;
}

static void ask(void *state)
{
    daily_screen_t *screen = state;
    screen->asked_at = screen_age(&screen->base);
    memcpy(screen->query.name, screen->connection->scene.people[0].name, NAME_SIZE);
    server_connection_ask_scores(screen->connection, &screen->query);
}

static const char *button_text(const daily_screen_t *screen, const scores_page_t *page)
{
    if (!is_today(page)) {
        return "Back to today";
    }
    return page->daily.has_played || is_guest(screen) ? "Practise" : "Play";
}

/* What Enter does, or NULL. */
static const char *action_of(const daily_screen_t *screen)
{
    const scores_page_t *page = page_of(screen);
    if (!page || page->error[0]) {
        return NULL;
    }
    if (screen->focus == PLAY_ROW) {
        return button_text(screen, page);
    }
    return page->rows[screen->focus].match.id[0] ? "Replay" : NULL;
}

static next_t update(void *state)
{
    daily_screen_t *screen = state;
    const scores_page_t *page = page_of(screen);
    if (page && screen_age(&screen->base) - screen->asked_at > REFRESH_SECONDS) {
        ask(screen);
    }
    if (!page || screen->focus >= page->row_count) {
        screen->focus = PLAY_ROW;
    }
    screen->base.action = action_of(screen);
    return server_connection_await_replay(screen->connection, &screen->base,
                                          screen->awaited_replay);
}

static void turn_to(daily_screen_t *screen, int32_t day, const char *cursor)
{
    screen->query = (scores_query_t){.kind = SCORES_DAILY, .day = day};
    memcpy(screen->query.cursor, cursor, strlen(cursor));
    screen->focus = PLAY_ROW;
    screen->first_shown = 0;
    ask(screen);
}

static next_t choose(daily_screen_t *screen, const scores_page_t *page)
{
    if (!action_of(screen)) {
        return page->error[0] ? STAY
                              : screen_refuse(&screen->base, "Play first: today's replays would "
                                                             "give the maze away.");
    }
    if (screen->focus != PLAY_ROW) {
        memcpy(screen->awaited_replay, page->rows[screen->focus].match.id, MATCH_ID_SIZE);
        WITH_SESSION(screen->connection->link, session_ask_replay(session, screen->awaited_replay));
    } else if (is_today(page)) {
        return go(MOVE_PLAY_DAILY);
    } else {
        turn_to(screen, 0, "");
    }
    return STAY;
}

static next_t take_input(void *state, ui_input_t input)
{
    daily_screen_t *screen = state;
    const scores_page_t *page = page_of(screen);
    if (input.command == COMMAND_BACK) {
        screen->connection->shows_daily = false;
        return server_connection_is_offline(screen->connection) ? go(MOVE_DISCONNECT) : STAY;
    }
    if (!page) {
        return STAY;
    }
    if (input_across(input)) {
        int32_t day = input_across(input) < 0 ? page->daily.earlier_day : page->daily.later_day;
        if (day) {
            turn_to(screen, day == page->daily.today ? 0 : day, "");
        }
    } else if (input_onward(input)) {
        turn_to(screen, screen->query.day, input_onward(input) > 0 ? page->next : "");
    } else if (input.row == NO_ROW) {
        /* In the ring of choices, the button comes after the last row. */
        int32_t rows = page->row_count;
        int32_t place = ring_step(min_i32(screen->focus, rows), input_down(input), rows + 1);
        screen->focus = place == rows ? PLAY_ROW : place;
    } else if (input.row != DAY_ROW) {
        screen->focus = input.row;
    }
    return input.command == COMMAND_ACCEPT && input.row != DAY_ROW ? choose(screen, page) : STAY;
}

static phrase_t describe_day(const daily_summary_t *daily)
{
    phrase_t date;
    time_t start = (time_t)daily->day * SECONDS_PER_DAY;
    struct tm parts;
    strftime(date.text, sizeof date.text, "%a %d %b %Y", gmtime_r(&start, &parts));
    return daily->day == daily->today ? phrase("Today, %s", date.text) : date;
}

static phrase_t describe_attempt(const daily_screen_t *screen, const scores_page_t *page)
{
    const daily_summary_t *daily = &page->daily;
    if (is_guest(screen)) {
        return phrase("A guest can practise, but is not listed.");
    }
    if (daily->rank) {
        return daily->entrants > 1 ? phrase("You scored %d: number %d of %d.", daily->score,
                                            daily->rank, daily->entrants)
                                   : phrase("You scored %d.", daily->score);
    }
    if (daily->has_played) {
        return phrase("Your first attempt has no score.");
    }
    return phrase("%s", is_today(page) ? "One minute in today's maze. Your first attempt counts."
                                       : "You did not play that day.");
}

/* The hero has eaten a dot for each day of the streak, and the rest of a week lies ahead. */
static void draw_streak(const ui_t *ui, box_t box, int32_t streak)
{
    label_printf(&ui->canvas, box_cut_top(&box, 46),
                 (style_t){32, streak ? COLOUR_ACCENT : COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_NEON},
                 "%d", streak);
    label_draw(&ui->canvas, box_cut_top(&box, 16), style_centred(10, COLOUR_TEXT),
               streak == 1 ? "day in a row" : "days in a row");
    box = box_around(box_centre(box), 20 * (WEEK + 1), box.h);
    int32_t eaten = streak > 0 ? (streak - 1) % WEEK + 1 : 0;
    for (int32_t place = 0; place <= WEEK; place++) {
        vec2f_t at = box_centre(box_cut_left(&box, 20));
        if (place == eaten) {
            sprite_hero(&ui->canvas, (pose_t){at, 17, DIR_RIGHT, COLOUR_ACCENT, ui->seconds * 2});
        } else {
            canvas_disc(&ui->canvas, at, place < eaten ? 9 : 4,
                        place < eaten ? COLOUR_ACCENT : COLOUR_DOT);
        }
    }
}

static void draw_card(const daily_screen_t *screen, ui_t *ui, box_t box, const scores_page_t *page)
{
    const daily_summary_t *daily = &page->daily;
    canvas_panel(&ui->canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, 10, 8);
    draw_streak(ui, box_cut_top(&box, 94), daily->streak);
    int32_t minutes = (daily->seconds_left + 59) / 60;
    label_printf(&ui->canvas, box_cut_bottom(&box, 16), style_centred(8, COLOUR_QUIET),
                 "A new maze in %d h %d min", minutes / 60, minutes % 60);
    widget_button(ui, box_inset(box_cut_bottom(&box, 44), 0, 4), button_text(screen, page),
                  PLAY_ROW, screen->focus == PLAY_ROW);
    if (daily->best) {
        label_printf(&ui->canvas, box_cut_bottom(&box, 18), style_centred(9, COLOUR_INFO),
                     "Your best day: %d", daily->best);
    }
    label_wrap(&ui->canvas, box, style_centred(10, COLOUR_TEXT),
               describe_attempt(screen, page).text);
}

static void draw_table(daily_screen_t *screen, ui_t *ui, box_t box, const scores_page_t *page)
{
    box_t strip = box_cut_top(&box, 26);
    if (page->daily.earlier_day || page->daily.later_day) {
        widget_choice(ui, strip, describe_day(&page->daily).text, DAY_ROW, false);
    } else {
        label_draw(&ui->canvas, strip, style_centred(10, COLOUR_TEXT),
                   describe_day(&page->daily).text);
    }
    if (page->row_count == 0) {
        rows_draw_none(ui, box, "Nobody has played this maze yet.");
        return;
    }
    visible_rows_t visible =
        rows_scroll(ui, box, ROW_HEIGHT, 0, page->row_count, screen->focus, &screen->first_shown);
    for (int32_t i = visible.first; i < visible.end; i++) {
        const scores_player_t *player = &page->rows[i].player;
        colour_t colour =
            strcmp(player->name, screen->query.name) == 0 ? COLOUR_ACCENT : COLOUR_TEXT;
        box_t row = rows_draw_row(ui, box_inset(box_cut_top(&visible.box, ROW_HEIGHT), 0, 0.5), i,
                                  i == screen->focus);
        label_printf(&ui->canvas, box_cut_left(&row, 28), style_plain(9, COLOUR_QUIET), "%d",
                     player->rank);
        label_printf(&ui->canvas, box_cut_right(&row, 60), style_right(10, colour), "%d",
                     page->rows[i].match.score);
        label_printf(&ui->canvas, row, style_plain(10, colour), "%s%s", player->name,
                     player->is_program ? " (bot)" : "");
    }
}

static void draw(void *state, ui_t *ui)
{
    daily_screen_t *screen = state;
    const scores_page_t *page = page_of(screen);
    panes_t panes = layout_panes(ui->page);
    box_t body = panes_body(&panes);
    widget_heading(ui, panes.heading, "Daily challenge");
    if (page && page->error[0]) {
        rows_draw_none(ui, body, as_sentence(page->error).text);
    } else if (page) {
        box_t card =
            ui->page.tall ? box_cut_top(&body, CARD_HEIGHT) : box_cut_left(&body, CARD_WIDTH);
        card.h = fmin(card.h, CARD_HEIGHT);
        (ui->page.tall ? box_cut_top : box_cut_left)(&body, 12);
        draw_card(screen, ui, card, page);
        draw_table(screen, ui, body, page);
    }
    widget_help(ui, panes.help,
                server_connection_is_offline(screen->connection)
                    ? "You are playing offline. Each server has a challenge of its own, in its "
                      "lobby. The day changes at midnight UTC."
                    : "Everyone on this server has the same maze. An attempt counts from its "
                      "countdown, even if you leave. The day changes at midnight UTC.");
    bool has_days = page && (page->daily.earlier_day || page->daily.later_day);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, page && page->row_count ? "Move" : NULL},
                 {COMMAND_RIGHT, has_days ? "Other days" : NULL},
                 {COMMAND_NEXT, page && page->next[0] ? "Next page" : NULL},
                 {COMMAND_PREVIOUS, screen->query.cursor[0] ? "First page" : NULL},
                 {COMMAND_ACCEPT, action_of(screen)}, {COMMAND_BACK, "Back"});
}

screen_t *daily_screen(server_connection_t *connection)
{
    return SCREEN_NEW(daily_screen_t,
                      .base = {.title = "daily",
                               .role = ROLE_SCENE,
                               .open = ask,
                               .update = update,
                               .input = take_input,
                               .draw = draw},
                      .connection = connection, .query.kind = SCORES_DAILY, .focus = PLAY_ROW);
}
