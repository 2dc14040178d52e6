#include "client/app/screens/tournament.h"

#include "base/text.h"
#include "client/app/app.h"
#include "client/app/screens/scores.h"
#include "client/app/screens/tournament_rows.h"
#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"
#include "client/render/draw/palette.h"

#include <string.h>

enum { ROW_HEIGHT = 22, PROSPECT_HEIGHT = 50, BUTTON_WIDTH = 136 };

/* The focus is on the button, or counts from the top of one of the lists. */
enum {
    BUTTON,
    FIRST_FIXTURE,
    FIRST_STANDING = FIRST_FIXTURE + TOURNAMENT_MODEL_FIXTURES_MAX,
    ROUND_PAGER = FIRST_STANDING + ENTRANTS_MAX,
};

typedef enum { OFFER_NONE, OFFER_ENTER, OFFER_WITHDRAW } offer_t;

static offer_t offer_of(const tournament_flow_t *entrant)
{
    const tournament_summary_t *summary = &entrant->model.summary;
    return tournament_state_is_over(summary->state) || summary->id == entrant->done_with
               ? OFFER_NONE
           : summary->own_entry == ENTRY_POSSIBLE ? OFFER_ENTER
           : summary->own_entry == ENTRY_MADE     ? OFFER_WITHDRAW
                                                  : OFFER_NONE;
}

static const tournament_fixture_t *focused_fixture(const tournament_flow_t *entrant)
{
    int32_t place = entrant->focus - FIRST_FIXTURE;
    return place >= 0 && place < entrant->model.fixture_count ? &entrant->model.fixtures[place]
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

void tournament_screen_update(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const tournament_model_t *model = &entrant->model;
    if (app->screen != &TOURNAMENT_SCREEN) {
        entrant->asks_to_withdraw = false;
        return;
    }
    if (!entrant->has_placed_focus && model->fixture_count > 0) {
        entrant->has_placed_focus = true;
        entrant->focus = FIRST_FIXTURE + liveliest_fixture(model);
    }
    bool on_standing = entrant->focus >= FIRST_STANDING;
    int32_t first = on_standing ? FIRST_STANDING : FIRST_FIXTURE;
    int32_t count = on_standing ? model->row_count : model->fixture_count;
    entrant->focus = count > 0 ? min_i32(entrant->focus, first + count - 1) : BUTTON;
    scores_open_replay(app, entrant->awaited_replay);
}

static void move_focus(tournament_flow_t *entrant, ui_input_t input)
{
    const tournament_model_t *model = &entrant->model;
    bool on_standings = entrant->focus >= FIRST_STANDING || model->fixture_count == 0;
    int32_t first = on_standings ? FIRST_STANDING : FIRST_FIXTURE;
    int32_t count = on_standings ? model->row_count : model->fixture_count;
    if (input.row != NO_ROW) {
        entrant->focus = input.row;
    } else if (input_across(input) && model->fixture_count > 0) {
        entrant->focus = on_standings ? FIRST_FIXTURE + entrant->first_fixture_shown
                                      : FIRST_STANDING + entrant->first_row_shown;
    } else if (input_down(input) && count > 0) {
        /* The button, if there is one, comes after the last row in the ring. */
        int32_t place = entrant->focus == BUTTON ? count : entrant->focus - first;
        place = ring_step(place, input_down(input), count + (offer_of(entrant) != OFFER_NONE));
        entrant->focus = place == count ? BUTTON : first + place;
    }
}

static void ask_entry(app_t *app, bool enters)
{
    if (!app->connection.scene.tournaments.awaits_answer) {
        session_t *session = session_thread_lock(app->connection.link);
        session_enter_tournament(session, app->online.entrant.model.query.id, enters);
        session_thread_unlock(app->connection.link);
    }
}

static void choose(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const tournament_fixture_t *fixture = focused_fixture(entrant);
    offer_t offer = entrant->focus == BUTTON ? offer_of(entrant) : OFFER_NONE;
    if (offer == OFFER_ENTER) {
        ask_entry(app, true);
    } else if (offer == OFFER_WITHDRAW) {
        entrant->asks_to_withdraw = true;
    } else if (has_replay(fixture)) {
        text_copy(entrant->awaited_replay, MATCH_ID_SIZE, fixture->ruling.match);
        server_connection_ask_download(&app->connection, entrant->awaited_replay);
    } else if (fixture && fixture->room[0] && tournament_flow_is_seated(&app->connection.scene)) {
        app_resume(app);
    } else if (fixture && fixture->room[0]) {
        lobby_flow_join(app, fixture->room, false);
    }
}

static void take_input(app_t *app, ui_input_t input)
{
    tournament_flow_t *entrant = &app->online.entrant;
    if (entrant->asks_to_withdraw) {
        entrant->asks_to_withdraw =
            input.command != COMMAND_ACCEPT && input.command != COMMAND_BACK;
        if (input.command == COMMAND_ACCEPT) {
            ask_entry(app, false);
        }
    } else if (input.command == COMMAND_BACK && app->connection.scene.in_room) {
        app_resume(app);
    } else if (input.command == COMMAND_BACK) {
        tournament_flow_open_list(app);
    } else if (input_onward(input) || input.row == ROUND_PAGER) {
        tournament_model_step_round(&entrant->model, input_onward(input) + input_across(input));
    } else {
        move_focus(entrant, input);
        if (input.command == COMMAND_ACCEPT) {
            choose(app);
        }
    }
}

static void draw_standings(app_t *app, box_t box, const tournament_row_t *own)
{
    ui_t *ui = &app->ui;
    tournament_flow_t *entrant = &app->online.entrant;
    const tournament_model_t *model = &entrant->model;
    box_t titles = box_cut_top(&box, ROW_HEIGHT);
    rows_sight_t sight = rows_scroll(ui, box, ROW_HEIGHT, FIRST_STANDING, model->row_count,
                                     entrant->focus, &entrant->first_row_shown);
    titles.w = sight.box.w;
    tournament_draw_standing(&ui->canvas, box_inset(titles, 8, 0), model, NULL, COLOUR_QUIET);
    if (model->row_count == 0) {
        rows_draw_none(ui, box, "Nobody has entered yet.");
    }
    for (int32_t i = sight.first; i < sight.end; i++) {
        const tournament_row_t *row = &model->rows[i];
        box_t line = box_inset(box_cut_top(&sight.box, ROW_HEIGHT), 0, 1);
        line = rows_draw_row(ui, line, FIRST_STANDING + i, entrant->focus == FIRST_STANDING + i);
        tournament_draw_standing(&ui->canvas, line, model, row,
                                 row == own       ? COLOUR_ACCENT
                                 : row->withdrawn ? COLOUR_QUIET
                                                  : COLOUR_TEXT);
    }
}

static void draw_fixtures(app_t *app, box_t box, const tournament_row_t *own)
{
    ui_t *ui = &app->ui;
    tournament_flow_t *entrant = &app->online.entrant;
    const tournament_model_t *model = &entrant->model;
    phrase_t round =
        model->query.round ? phrase("Round %d", model->query.round) : phrase("All rounds");
    widget_choice(ui, box_around(box_centre(box_cut_top(&box, ROW_HEIGHT)), 170, ROW_HEIGHT - 2),
                  round.text, ROUND_PAGER, false);
    if (model->fixture_count == 0) {
        rows_draw_none(ui, box, "This round is not paired yet.");
    }
    rows_sight_t sight = rows_scroll(ui, box, ROW_HEIGHT, FIRST_FIXTURE, model->fixture_count,
                                     entrant->focus, &entrant->first_fixture_shown);
    for (int32_t i = sight.first; i < sight.end; i++) {
        box_t line = box_inset(box_cut_top(&sight.box, ROW_HEIGHT), 0, 1);
        line = rows_draw_row(ui, line, FIRST_FIXTURE + i, entrant->focus == FIRST_FIXTURE + i);
        tournament_draw_fixture(&ui->canvas, line, &model->fixtures[i], own);
    }
}

static void draw_prospect(app_t *app, box_t box, const tournament_row_t *own)
{
    ui_t *ui = &app->ui;
    const tournament_flow_t *entrant = &app->online.entrant;
    const tournament_model_t *model = &entrant->model;
    offer_t offer = offer_of(entrant);
    if (offer != OFFER_NONE) {
        widget_button(ui, box_inset(box_cut_right(&box, BUTTON_WIDTH), 0, 7),
                      offer == OFFER_ENTER ? "Enter" : "Withdraw", BUTTON,
                      entrant->focus == BUTTON);
        box_cut_right(&box, 10);
    }
    bool has_won = own && strcmp(own->name, model->summary.winner) == 0;
    style_t style = has_won ? (style_t){16, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON}
                            : (style_t){10, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN};
    phrase_t words = describe_prospect(model, own);
    canvas_panel(&ui->canvas, box, COLOUR_PANEL, has_won ? COLOUR_ACCENT : COLOUR_INFO);
    box = box_inset(box, 10, 2);
    double height = fmin(box.h, label_wrap_height(&ui->canvas, box.w, style, words.text) + 1);
    label_wrap(&ui->canvas, box_around(box_centre(box), box.w, height), style, words.text);
}

static void draw_sheet(app_t *app, box_t box)
{
    const ui_t *ui = &app->ui;
    const tournament_summary_t *summary = &app->online.entrant.model.summary;
    const tournament_row_t *own = tournament_flow_row(app);
    label_draw(&ui->canvas, box_cut_top(&box, 18),
               (style_t){10, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN},
               describe_tournament_state(summary).text);
    label_printf(&ui->canvas, box_cut_top(&box, 18),
                 (style_t){8, COLOUR_QUIET, ALIGN_LEFT, WEIGHT_PLAIN},
                 "%s · %s · %s to come to each match",
                 match_text_settings(&summary->terms.settings).text, summary->terms.settings.maze,
                 describe_time_left(summary->terms.no_show_seconds * 1000).text);
    box_cut_top(&box, 6);
    draw_prospect(app, box_cut_top(&box, PROSPECT_HEIGHT + (ui->page.tall ? 16 : 0)), own);
    box_cut_top(&box, 6);
    if (summary->rounds > 0) {
        box_t half =
            ui->page.tall ? box_cut_bottom(&box, box.h / 2) : box_cut_right(&box, box.w * 0.55);
        draw_fixtures(app, half, own);
        box_cut_right(&box, ui->page.tall ? 0 : 12);
    }
    draw_standings(app, box, own);
}

static const char *choice_hint(const app_t *app)
{
    const tournament_flow_t *entrant = &app->online.entrant;
    const tournament_fixture_t *fixture = focused_fixture(entrant);
    if (fixture && fixture->room[0] && !has_replay(fixture)) {
        return tournament_flow_is_seated(&app->connection.scene) ? "Your match" : "Watch";
    }
    return has_replay(fixture) ? entrant->awaited_replay[0] ? "Fetching…" : "Replay"
           : entrant->focus == BUTTON && offer_of(entrant) ? "Choose"
                                                           : NULL;
}

static void draw_question(ui_t *ui, const tournament_model_t *model)
{
    const hint_t hints[] = {{COMMAND_ACCEPT, "Withdraw"}, {COMMAND_BACK, "Stay in"}};
    ui_cover(ui);
    widget_dialog(ui,
                  (banner_t){"Withdraw?",
                             model->summary.state == TOURNAMENT_WAITING
                                 ? "Your place is then free for someone else."
                                 : "You forfeit your remaining matches, and cannot enter again.",
                             COLOUR_WARNING, 0},
                  hints, COUNT_OF(hints));
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const tournament_model_t *model = &app->online.entrant.model;
    panes_t panes = layout_panes(ui->page);
    box_t box = {panes.heading.x, panes.list.y, panes.heading.w, panes.footer.y - panes.list.y - 4};
    widget_heading(
        ui, panes.heading,
        model->summary.id
            ? describe_tournament_title(model->summary.id, model->summary.terms.title).text
            : "");
    if (model->error[0]) {
        rows_draw_none(ui, box, app_sentence(model->error).text);
    } else if (model->is_whole) {
        draw_sheet(app, box);
    }
    bool has_started = model->summary.rounds > 0;
    const hint_t hints[] = {{COMMAND_DOWN, "Move"},
                            {COMMAND_RIGHT, has_started ? "Other list" : NULL},
                            {COMMAND_NEXT, has_started ? "Round" : NULL},
                            {COMMAND_ACCEPT, choice_hint(app)},
                            {COMMAND_BACK, "Back"}};
    widget_hints(ui, panes.footer, ALIGN_CENTRE, hints, COUNT_OF(hints));
    if (app->online.entrant.asks_to_withdraw) {
        draw_question(ui, model);
    }
}

const screen_t TOURNAMENT_SCREEN = {"tournament", take_input, draw};
