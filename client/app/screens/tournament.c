#include "client/app/screens/tournament.h"

#include "base/text.h"

#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"
#include "tournament/standings.h"

#include <string.h>

enum { ROW_HEIGHT = 22, PROSPECT_HEIGHT = 50, BUTTON_WIDTH = 136 };

/* The focus is on one of two buttons, or counts from the top of one of the lists. */
enum {
    BUTTON,
    CONTROLS_BUTTON,
    FIRST_FIXTURE,
    FIRST_STANDING = FIRST_FIXTURE + TOURNAMENT_MODEL_FIXTURES_MAX,
    ROUND_PAGER = FIRST_STANDING + ENTRANTS_MAX,
};

typedef enum { OFFER_NONE, OFFER_ENTER, OFFER_WITHDRAW, OFFER_PAUSE, OFFER_RESUME } offer_t;

static const char *const OFFER_WORDS[] = {NULL, "Enter", "Withdraw", "Take a break", "Play on"};

typedef struct {
    screen_t base;
    server_connection_t *connection;
    tournament_flow_t *tournament;
    tournament_model_t *model;
    int32_t focus, first_row_shown, first_fixture_shown;
    bool has_placed_focus, asks_to_withdraw, is_host;
    char awaited_replay[MATCH_ID_SIZE];
} tournament_screen_t;

static offer_t offer_of(const tournament_screen_t *screen)
{
    const tournament_summary_t *summary = &screen->model->summary;
    static const offer_t USUAL[ENTRY_STATES] = {
        [ENTRY_POSSIBLE] = OFFER_ENTER, [ENTRY_MADE] = OFFER_WITHDRAW};
    static const offer_t IN_DROP_IN[ENTRY_STATES] = {
        [ENTRY_POSSIBLE] = OFFER_ENTER, [ENTRY_MADE] = OFFER_PAUSE, [ENTRY_PAUSED] = OFFER_RESUME};
    if (summary->state == TOURNAMENT_RUNNING && tournament_model_is_drop_in(screen->model)) {
        return summary->seconds_left > 0 ? IN_DROP_IN[summary->own_entry] : OFFER_NONE;
    }
    bool is_done =
        tournament_state_is_over(summary->state) || summary->id == screen->tournament->done_with;
    return is_done ? OFFER_NONE : USUAL[summary->own_entry];
}

static const tournament_fixture_t *focused_fixture(const tournament_screen_t *screen)
{
    int32_t place = screen->focus - FIRST_FIXTURE;
    return place >= 0 && place < screen->model->fixture_count
               ? tournament_model_listed(screen->model, place)
               : NULL;
}

static bool has_replay(const tournament_fixture_t *fixture)
{
    return fixture && fixture->state == FIXTURE_DECIDED && fixture->ruling.match[0];
}

/* The first with a room, or else the first to come, or else the last that was played. */
static int32_t liveliest_fixture(const tournament_model_t *model)
{
    int32_t best = 0;
    for (int32_t i = 0; i < model->fixture_count; i++) {
        const tournament_fixture_t *fixture = &model->fixtures[i];
        if (fixture->room[0]) {
            return i;
        }
        if (fixture->state != FIXTURE_BYE && model->fixtures[best].state != FIXTURE_OPEN) {
            best = i;
        }
    }
    return best;
}

static const char *controls_words(const tournament_screen_t *screen)
{
    return screen->is_host ? "Host's controls" : "Big screen…";
}

static const char *choice_hint(const tournament_screen_t *screen)
{
    if (screen->focus == CONTROLS_BUTTON) {
        return controls_words(screen);
    }
    const tournament_fixture_t *fixture = focused_fixture(screen);
    if (fixture && fixture->room[0] && !has_replay(fixture)) {
        return scene_is_seated_in_tournament(&screen->connection->scene) ? "Your match" : "Watch";
    }
    return has_replay(fixture) ? screen->awaited_replay[0] ? "Fetching…" : "Replay"
           : screen->focus == BUTTON && offer_of(screen) ? "Choose"
                                                         : NULL;
}

/* It keeps its place while a match is watched, but not for another tournament. */
static void open_screen(void *state)
{
    tournament_screen_t *screen = state;
    screen->asks_to_withdraw = false;
    screen->awaited_replay[0] = 0;
    screen->is_host = tournament_host_has_key(&screen->tournament->host, screen->connection);
    if (screen->tournament->is_newly_chosen) {
        screen->tournament->is_newly_chosen = screen->has_placed_focus = false;
        screen->focus = screen->first_row_shown = screen->first_fixture_shown = 0;
    }
}

static next_t update(void *state)
{
    tournament_screen_t *screen = state;
    const tournament_model_t *model = screen->model;
    if (!screen->has_placed_focus && model->fixture_count > 0) {
        screen->has_placed_focus = true;
        if (!tournament_model_is_drop_in(model)) {
            screen->focus = FIRST_FIXTURE + liveliest_fixture(model);
        } else {
            screen->focus = offer_of(screen) ? BUTTON : FIRST_FIXTURE;
        }
    }
    bool on_standing = screen->focus >= FIRST_STANDING;
    int32_t first = on_standing ? FIRST_STANDING : FIRST_FIXTURE;
    int32_t count = on_standing ? model->row_count : model->fixture_count;
    if (screen->focus >= FIRST_FIXTURE) {
        screen->focus = count > 0 ? min_i32(screen->focus, first + count - 1) : BUTTON;
    }

    screen->base.action =
        screen->focus == BUTTON ? OFFER_WORDS[offer_of(screen)] : choice_hint(screen);
    screen->base.title = "tournament";
    if (screen->asks_to_withdraw) {
        screen->base.title = "withdraw?";
        screen->base.action = NULL;
    }
    return server_connection_await_replay(screen->connection, &screen->base,
                                          screen->awaited_replay);
}

static void move_focus(tournament_screen_t *screen, ui_input_t input)
{
    const tournament_model_t *model = screen->model;
    bool on_standings = screen->focus >= FIRST_STANDING || model->fixture_count == 0;
    int32_t first = on_standings ? FIRST_STANDING : FIRST_FIXTURE;
    int32_t count = on_standings ? model->row_count : model->fixture_count;
    if (input.row != NO_ROW) {
        screen->focus = input.row;
    } else if (input_across(input) && model->fixture_count > 0) {
        screen->focus = on_standings ? FIRST_FIXTURE + screen->first_fixture_shown
                                     : FIRST_STANDING + screen->first_row_shown;
    } else if (input_down(input)) {
        /* The buttons come after the last row in the ring. */
        int32_t place = screen->focus < FIRST_FIXTURE ? count + (screen->focus == BUTTON)
                                                      : screen->focus - first;
        int32_t places = count + 1 + (offer_of(screen) != OFFER_NONE);
        place = ring_step(place, input_down(input), places);
        screen->focus = place == count ? CONTROLS_BUTTON : first + place;
        screen->focus = place > count ? BUTTON : screen->focus;
    }
}

static void ask_entry(tournament_screen_t *screen, bool enters)
{
    if (!screen->connection->scene.tournaments.awaits_answer) {
        WITH_SESSION(screen->connection->link,
                     session_enter_tournament(session, screen->model->query.id, enters));
    }
}

static next_t choose(tournament_screen_t *screen)
{
    const tournament_fixture_t *fixture = focused_fixture(screen);
    offer_t offer = screen->focus == BUTTON ? offer_of(screen) : OFFER_NONE;
    if (screen->focus == CONTROLS_BUTTON) {
        return go(SCREEN_HOST_CONTROLS);
    }
    if (offer == OFFER_ENTER || offer == OFFER_RESUME || offer == OFFER_PAUSE) {
        ask_entry(screen, offer != OFFER_PAUSE);
    } else if (offer == OFFER_WITHDRAW) {
        screen->asks_to_withdraw = true;
    } else if (has_replay(fixture)) {
        text_copy(screen->awaited_replay, MATCH_ID_SIZE, fixture->ruling.match);
        WITH_SESSION(screen->connection->link, session_ask_replay(session, screen->awaited_replay));
    } else if (fixture && fixture->room[0]) {
        return scene_is_seated_in_tournament(&screen->connection->scene)
                   ? go_afresh(MOVE_NONE)
                   : go_to_room(fixture->room, false);
    }
    return STAY;
}

static next_t take_input(void *state, ui_input_t input)
{
    tournament_screen_t *screen = state;
    if (screen->asks_to_withdraw) {
        screen->asks_to_withdraw = input.command != COMMAND_ACCEPT && input.command != COMMAND_BACK;
        if (input.command == COMMAND_ACCEPT) {
            ask_entry(screen, false);
        }
    } else if (input.command == COMMAND_BACK) {
        return go_afresh(screen->connection->scene.in_room ? MOVE_NONE : SCREEN_TOURNAMENTS);
    } else if (input_onward(input) || input.row == ROUND_PAGER) {
        tournament_model_step_round(screen->model, input_onward(input) + input_across(input));
    } else {
        move_focus(screen, input);
        if (input.command == COMMAND_ACCEPT) {
            return choose(screen);
        }
    }
    return STAY;
}

/* Without a row, it draws the titles. */
static void draw_standing(const canvas_t *canvas, box_t box, const tournament_model_t *model,
                          const tournament_row_t *row, colour_t colour)
{
    style_t right = style_right(row ? 9 : 8, colour);
    bool by_round = model->summary.terms.format == FORMAT_KNOCKOUT;
    if (model->summary.rounds > 0 && row) {
        label_printf(canvas, box_cut_right(&box, 48), right, "%d",
                     by_round ? min_i32(row->reached, model->summary.rounds) : row->points);
        label_printf(canvas, box_cut_right(&box, 52), right, "%d-%d-%d", row->wins, row->draws,
                     row->losses);
    } else if (model->summary.rounds > 0) {
        label_draw(canvas, box_cut_right(&box, 48), right, by_round ? "Round" : "Points");
        label_draw(canvas, box_cut_right(&box, 52), right, "W-D-L");
    }
    if (row && row->streak >= STREAK_WINS && model->summary.seconds_left > 0) {
        label_draw(canvas, box_cut_right(&box, 22), style_right(9, COLOUR_WARNING), "×2");
    }
    right.align = ALIGN_LEFT;
    if (row) {
        label_printf(canvas, box_cut_left(&box, 28), right, "%d", (int32_t)(row - model->rows) + 1);
        label_draw(canvas, box, right, describe_standing_name(row).text);
    } else {
        label_draw(canvas, box, right, model->summary.rounds ? "Standings" : "Entrants");
    }
}

/* `own` is the reader's row, or NULL. */
static void draw_fixture(const canvas_t *canvas, box_t box, const tournament_fixture_t *fixture,
                         const tournament_row_t *own)
{
    double width = (box.w - 84) / 2;
    box_t sides[2] = {box_cut_left(&box, width)};
    sides[1] = box_cut_right(&box, width);
    for (int32_t side = 0; side < 2; side++) {
        bool has_won = describe_fixture_winner(fixture) == side;
        colour_t colour = own && strcmp(own->name, fixture->names[side]) == 0 ? COLOUR_ACCENT
                          : has_won || fixture->state != FIXTURE_DECIDED      ? COLOUR_TEXT
                                                                              : COLOUR_QUIET;
        label_draw(canvas, sides[side],
                   (style_t){9, colour, side ? ALIGN_LEFT : ALIGN_RIGHT,
                             has_won ? WEIGHT_BOLD : WEIGHT_PLAIN},
                   fixture->names[side]);
    }
    label_draw(canvas, box_inset(box, 4, 0),
               style_centred(8, fixture->room[0] ? COLOUR_INFO : COLOUR_QUIET),
               describe_fixture(fixture).text);
}

static void draw_standings(tournament_screen_t *screen, ui_t *ui, box_t box,
                           const tournament_row_t *own)
{
    const tournament_model_t *model = screen->model;
    box_t titles = box_cut_top(&box, ROW_HEIGHT);
    visible_rows_t visible = rows_scroll(ui, box, ROW_HEIGHT, FIRST_STANDING, model->row_count,
                                         screen->focus, &screen->first_row_shown);
    titles.w = visible.box.w;
    draw_standing(&ui->canvas, box_inset(titles, 8, 0), model, NULL, COLOUR_QUIET);
    if (model->row_count == 0) {
        rows_draw_none(ui, box, "Nobody has entered yet.");
    }
    for (int32_t i = visible.first; i < visible.end; i++) {
        const tournament_row_t *row = &model->rows[i];
        box_t line = box_inset(box_cut_top(&visible.box, ROW_HEIGHT), 0, 1);
        line = rows_draw_row(ui, line, FIRST_STANDING + i, screen->focus == FIRST_STANDING + i);
        draw_standing(&ui->canvas, line, model, row,
                      row == own       ? COLOUR_ACCENT
                      : row->withdrawn ? COLOUR_QUIET
                                       : COLOUR_TEXT);
    }
}

static void draw_fixtures(tournament_screen_t *screen, ui_t *ui, box_t box,
                          const tournament_row_t *own)
{
    const tournament_model_t *model = screen->model;
    phrase_t round =
        model->query.round ? phrase("Round %d", model->query.round) : phrase("All rounds");
    bool is_drop_in = tournament_model_is_drop_in(model);
    box_t title = box_around(box_centre(box_cut_top(&box, ROW_HEIGHT)), 170, ROW_HEIGHT - 2);
    if (is_drop_in) {
        label_draw(&ui->canvas, title, style_centred(8, COLOUR_QUIET), "Latest matches");
    } else {
        widget_choice(ui, title, round.text, ROUND_PAGER, false);
    }
    if (model->fixture_count == 0) {
        rows_draw_none(ui, box,
                       is_drop_in ? "Nobody has played yet." : "This round is not paired yet.");
    }
    visible_rows_t visible = rows_scroll(ui, box, ROW_HEIGHT, FIRST_FIXTURE, model->fixture_count,
                                         screen->focus, &screen->first_fixture_shown);
    for (int32_t i = visible.first; i < visible.end; i++) {
        box_t line = box_inset(box_cut_top(&visible.box, ROW_HEIGHT), 0, 1);
        line = rows_draw_row(ui, line, FIRST_FIXTURE + i, screen->focus == FIRST_FIXTURE + i);
        const tournament_fixture_t *fixture = tournament_model_listed(model, i);
        if (!is_drop_in) {
            label_printf(&ui->canvas, box_cut_left(&line, 24), style_plain(8, COLOUR_QUIET), "R%d",
                         fixture->round);
        }
        draw_fixture(&ui->canvas, line, fixture, own);
    }
}

static void draw_prospect(tournament_screen_t *screen, ui_t *ui, box_t box,
                          const tournament_row_t *own)
{
    const tournament_model_t *model = screen->model;
    offer_t offer = offer_of(screen);
    if (offer != OFFER_NONE) {
        widget_button(ui, box_inset(box_cut_right(&box, BUTTON_WIDTH), 0, 7), OFFER_WORDS[offer],
                      BUTTON, screen->focus == BUTTON);
        box_cut_right(&box, 10);
    }
    bool has_won = own && strcmp(own->name, model->summary.winner) == 0;
    style_t style = has_won ? (style_t){16, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON}
                            : style_centred(10, COLOUR_TEXT);
    phrase_t words = describe_prospect(model, own);
    canvas_panel(&ui->canvas, box, COLOUR_PANEL, has_won ? COLOUR_ACCENT : COLOUR_INFO);
    box = box_inset(box, 10, 2);
    double height = fmin(box.h, label_wrap_height(&ui->canvas, box.w, style, words.text) + 1);
    label_wrap(&ui->canvas, box_around(box_centre(box), box.w, height), style, words.text);
}

static void draw_table(tournament_screen_t *screen, ui_t *ui, box_t box)
{
    const tournament_summary_t *summary = &screen->model->summary;
    const tournament_row_t *own =
        tournament_flow_row(screen->tournament, &screen->connection->scene);
    label_draw(&ui->canvas, box_cut_top(&box, 18), style_plain(10, COLOUR_TEXT),
               describe_tournament_state(summary).text);
    label_draw(&ui->canvas, box_cut_top(&box, 18), style_plain(8, COLOUR_QUIET),
               describe_tournament_terms(&summary->terms).text);
    box_cut_top(&box, 6);
    draw_prospect(screen, ui, box_cut_top(&box, PROSPECT_HEIGHT + (ui->page.tall ? 16 : 0)), own);
    box_cut_top(&box, 6);
    if (summary->rounds > 0) {
        box_t half =
            ui->page.tall ? box_cut_bottom(&box, box.h / 2) : box_cut_right(&box, box.w * 0.55);
        draw_fixtures(screen, ui, half, own);
        box_cut_right(&box, ui->page.tall ? 0 : 12);
    }
    draw_standings(screen, ui, box, own);
}

static void draw(void *state, ui_t *ui)
{
    tournament_screen_t *screen = state;
    const tournament_model_t *model = screen->model;
    panes_t panes = layout_panes(ui->page);
    box_t box = {panes.heading.x, panes.list.y, panes.heading.w, panes.footer.y - panes.list.y - 4};
    widget_button(ui, box_inset(box_cut_right(&panes.heading, BUTTON_WIDTH + 16), 0, 8),
                  controls_words(screen), CONTROLS_BUTTON, screen->focus == CONTROLS_BUTTON);
    widget_heading(
        ui, panes.heading,
        model->summary.id
            ? describe_tournament_title(model->summary.id, model->summary.terms.title).text
            : "");
    if (model->error[0]) {
        rows_draw_none(ui, box, as_sentence(model->error).text);
    } else if (model->is_whole) {
        draw_table(screen, ui, box);
    }
    bool has_started = model->summary.rounds > 0;
    WIDGET_HINTS(
        ui, panes.footer, {COMMAND_DOWN, "Move"},
        {COMMAND_RIGHT, has_started ? "Other list" : NULL},
        {COMMAND_NEXT, has_started && !tournament_model_is_drop_in(model) ? "Round" : NULL},
        {COMMAND_ACCEPT, choice_hint(screen)}, {COMMAND_BACK, "Back"});
    if (screen->asks_to_withdraw) {
        widget_question(ui, "Withdraw?",
                        model->summary.state == TOURNAMENT_WAITING
                            ? "Your place is then free for someone else."
                            : "You forfeit your remaining matches, and cannot enter again.",
                        "Withdraw", "Stay in");
    }
}

screen_t *tournament_screen(server_connection_t *connection, tournament_flow_t *tournament)
{
    return SCREEN_NEW(tournament_screen_t,
                      .base = {.title = "tournament",
                               .role = ROLE_PAGE,
                               .open = open_screen,
                               .update = update,
                               .input = take_input,
                               .draw = draw,
                               .remembers = true,
                               .shows_tournament = true},
                      .connection = connection, .tournament = tournament,
                      .model = &tournament->model);
}
