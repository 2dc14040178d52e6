#include "client/app/screens/host_controls.h"

#include "base/text.h"
#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"
#include "platform/system.h"

#include <SDL.h>
#include <string.h>

enum { MENU_WIDTH = 200, BUTTON_HEIGHT = 36, ROW_HEIGHT = 26, LIST_WIDTH = 460, GAP = 14 };
enum { ROUND_PAGER = TOURNAMENT_MODEL_FIXTURES_MAX, NO_FOCUS = -1, DRAW = 2 };

/* The menu leads to one of two lists, and a result leads to the choice of its winner. */
typedef enum { VIEW_MENU, VIEW_PLAYERS, VIEW_RESULTS, VIEW_WINNERS } controls_view_t;

typedef enum {
    ACTION_BIG_SCREEN,
    ACTION_START,
    ACTION_TABLE,
    ACTION_WITHDRAW,
    ACTION_CORRECT,
    ACTION_FINISH,
    ACTION_CANCEL,
    ACTIONS
} action_t;

static const struct {
    const char *text, *help;
} ACTION_WORDS[ACTIONS] = {
    {"Open the big screen", NULL},
    {"Start", "Begin with those who have entered. A drop-in takes latecomers too."},
    {"Table and matches", "Follow the standings, watch a match, or enter it yourself."},
    {"Withdraw a player", "Take someone out of the tournament for good."},
    {"Correct a result", "Give a match to the other player, or make it a draw."},
    {"Stop the clock", "End it early, with a winner. Matches under way still count."},
    {"Cancel it", "End it without a winner."},
};

static const char *const VIEW_TITLES[] = {"host's controls", "withdraw a player",
                                          "correct a result", "who won?"};

typedef struct {
    screen_t base;
    const server_connection_t *connection;
    tournament_host_t *host;
    tournament_model_t *model;
    invite_t invite;
    controls_view_t view;
    /* A choice is an action, an entrant's number, a fixture's number or a side. The focus is kept
     * as one of those, because the lists change their order as the tournament goes on. */
    int32_t focus, first_shown;
    tournament_fixture_t corrected; /* for VIEW_WINNERS */
    bool asks;                      /* whether to give this order */
    tournament_order_t order;
} host_controls_screen_t;

typedef struct {
    int32_t count;
    int32_t items[TOURNAMENT_MODEL_FIXTURES_MAX];
} choices_t;

static bool offers(const host_controls_screen_t *screen, action_t action)
{
    const tournament_summary_t *summary = &screen->model->summary;
    bool is_over = tournament_state_is_over(summary->state);
    switch (action) {
    case ACTION_BIG_SCREEN:
        return !screen->connection->scene.has_no_page;
    case ACTION_START:
        return summary->state == TOURNAMENT_WAITING;
    case ACTION_WITHDRAW:
        return !is_over && summary->entrants > 0;
    case ACTION_CORRECT:
        return summary->decided > 0;
    case ACTION_FINISH:
        return summary->state == TOURNAMENT_RUNNING && summary->seconds_left > 0;
    case ACTION_CANCEL:
        return !is_over;
    default:
        return true;
    }
}

static void add_if(choices_t *choices, bool is_offered, int32_t choice)
{
    if (is_offered) {
        choices->items[choices->count++] = choice;
    }
}

static choices_t list_choices(const host_controls_screen_t *screen)
{
    const tournament_model_t *model = screen->model;
    choices_t choices = {0};
    for (int32_t i = 0; screen->view == VIEW_MENU && model->summary.id && i < ACTIONS; i++) {
        add_if(&choices, offers(screen, (action_t)i), i);
    }
    for (int32_t i = 0; screen->view == VIEW_PLAYERS && i < model->row_count; i++) {
        add_if(&choices, !model->rows[i].withdrawn, model->rows[i].entrant);
    }
    for (int32_t i = model->fixture_count - 1; screen->view == VIEW_RESULTS && i >= 0; i--) {
        const tournament_fixture_t *fixture = &model->fixtures[i];
        add_if(&choices, fixture->state == FIXTURE_DECIDED, fixture->ruling.fixture);
    }
    for (int32_t side = 0; screen->view == VIEW_WINNERS && side <= DRAW; side++) {
        add_if(&choices, side != DRAW || model->summary.terms.format != FORMAT_KNOCKOUT, side);
    }
    return choices;
}

/* The first, if the focus is on none of them. */
static int32_t place_of_focus(const host_controls_screen_t *screen, const choices_t *choices)
{
    int32_t place = choices->count - 1;
    while (place > 0 && choices->items[place] != screen->focus) {
        place--;
    }
    return max_i32(place, 0);
}

/* These two take a choice that has just been listed. */
static const char *name_of(const tournament_model_t *model, int32_t entrant)
{
    const tournament_row_t *row = model->rows;
    while (row->entrant != entrant) {
        row++;
    }
    return row->name;
}

static const tournament_fixture_t *fixture_of(const tournament_model_t *model, int32_t number)
{
    const tournament_fixture_t *fixture = model->fixtures;
    while (fixture->ruling.fixture != number) {
        fixture++;
    }
    return fixture;
}

static phrase_t describe_result(const tournament_fixture_t *fixture)
{
    int32_t winner = describe_fixture_winner(fixture);
    tournament_fixture_t shown = *fixture; /* with the winner's score first, like their name */
    shown.ruling.scores[0] = fixture->ruling.scores[winner == 1];
    shown.ruling.scores[1] = fixture->ruling.scores[winner != 1];
    return phrase("%s %s %s · %s", fixture->names[winner == 1],
                  winner == NOBODY ? "drew with" : "beat", fixture->names[winner != 1],
                  describe_fixture(&shown).text);
}

static phrase_t describe_choice(const host_controls_screen_t *screen, int32_t choice)
{
    switch (screen->view) {
    case VIEW_MENU:
        return phrase("%s", ACTION_WORDS[choice].text);
    case VIEW_PLAYERS:
        return phrase("%s", name_of(screen->model, choice));
    case VIEW_RESULTS:
        return describe_result(fixture_of(screen->model, choice));
    default:
        return choice == DRAW ? phrase("A draw")
                              : phrase("%s wins", screen->corrected.names[choice]);
    }
}

static next_t show_view(host_controls_screen_t *screen, controls_view_t view, int32_t focus)
{
    screen->view = view;
    screen->focus = focus;
    screen->first_shown = 0;
    tournament_model_look_far_back(screen->model, view == VIEW_RESULTS || view == VIEW_WINNERS);
    return STAY;
}

static void find_big_screen(const host_controls_screen_t *screen, char link[INVITATION_SIZE])
{
    const server_connection_t *connection = screen->connection;
    address_write_big_screen(&connection->address, connection->scene.page,
                             connection->security.kind == SECURITY_PUBLIC, screen->model->query.id,
                             link);
}

static next_t open_big_screen(const host_controls_screen_t *screen)
{
    char link[INVITATION_SIZE];
    find_big_screen(screen, link);
    if (SDL_OpenURL(link) != 0) {
        return screen_refuse(&screen->base, phrase("no browser would start; open %s", link).text);
    }
    shell_toast(screen->base.shell, COLOUR_INFO, "It opens in your browser. F fills the screen.");
    return STAY;
}

static next_t give_order(host_controls_screen_t *screen)
{
    screen->asks = false;
    if (screen->view != VIEW_MENU) {
        show_view(screen, VIEW_MENU,
                  screen->view == VIEW_PLAYERS ? ACTION_WITHDRAW : ACTION_CORRECT);
    }
    return tournament_host_order(screen->host, screen->connection, &screen->order);
}

/* What cannot be undone is asked about first. */
static next_t propose(host_controls_screen_t *screen, order_kind_t kind, const char *player)
{
    screen->order = (tournament_order_t){.kind = (int32_t)kind,
                                         .id = screen->model->query.id,
                                         .fixture = screen->corrected.ruling.fixture};
    text_copy(screen->order.player, NAME_SIZE, player);
    screen->asks = true;
    return kind == ORDER_START || kind == ORDER_CORRECT ? give_order(screen) : STAY;
}

static next_t act(host_controls_screen_t *screen, action_t action)
{
    switch (action) {
    case ACTION_BIG_SCREEN:
        return open_big_screen(screen);
    case ACTION_START:
        return propose(screen, ORDER_START, "");
    case ACTION_TABLE:
        return go(MOVE_BACK);
    case ACTION_WITHDRAW:
        return show_view(screen, VIEW_PLAYERS, NO_FOCUS);
    case ACTION_CORRECT:
        return show_view(screen, VIEW_RESULTS, NO_FOCUS);
    default:
        return propose(screen, action == ACTION_FINISH ? ORDER_FINISH : ORDER_CANCEL, "");
    }
}

static next_t choose(host_controls_screen_t *screen, int32_t choice)
{
    switch (screen->view) {
    case VIEW_MENU:
        return act(screen, (action_t)choice);
    case VIEW_PLAYERS:
        return propose(screen, ORDER_WITHDRAW, name_of(screen->model, choice));
    case VIEW_RESULTS:
        screen->corrected = *fixture_of(screen->model, choice);
        return show_view(screen, VIEW_WINNERS, screen->corrected.ruling.winner == 0);
    default:
        return propose(screen, ORDER_CORRECT,
                       choice == DRAW ? "" : screen->corrected.names[choice]);
    }
}

static next_t go_back(host_controls_screen_t *screen)
{
    switch (screen->view) {
    case VIEW_MENU:
        return go(MOVE_BACK);
    case VIEW_WINNERS:
        return show_view(screen, VIEW_RESULTS, screen->corrected.ruling.fixture);
    default:
        return show_view(screen, VIEW_MENU,
                         screen->view == VIEW_PLAYERS ? ACTION_WITHDRAW : ACTION_CORRECT);
    }
}

static bool has_rounds(const host_controls_screen_t *screen)
{
    return screen->view == VIEW_RESULTS && !tournament_model_is_drop_in(screen->model);
}

static next_t take_input(void *state, ui_input_t input)
{
    host_controls_screen_t *screen = state;
    if (screen->asks) {
        screen->asks = input.command != COMMAND_BACK;
        return input.command == COMMAND_ACCEPT ? give_order(screen) : STAY;
    }
    if (input.command == COMMAND_BACK) {
        return go_back(screen);
    }
    if (input.command == COMMAND_COPY) {
        invite_copy(&screen->invite, screen->base.shell);
    }
    int32_t step = input_across(input) + input_onward(input);
    if (has_rounds(screen) && (step || input.row == ROUND_PAGER)) {
        tournament_model_step_round(screen->model, step);
        return STAY;
    }
    choices_t choices = list_choices(screen);
    if (choices.count == 0) {
        return STAY;
    }
    screen->focus =
        choices.items[rows_step(place_of_focus(screen, &choices), choices.count, input)];
    return input.command == COMMAND_ACCEPT ? choose(screen, screen->focus) : STAY;
}

static next_t update(void *state)
{
    host_controls_screen_t *screen = state;
    const server_connection_t *connection = screen->connection;
    invite_update(&screen->invite, &connection->scene, connection->security.kind == SECURITY_PUBLIC,
                  system_now());
    choices_t choices = list_choices(screen);
    screen->focus = choices.count ? choices.items[place_of_focus(screen, &choices)] : NO_FOCUS;
    bool is_ready = choices.count > 0 && !screen->host->link && !screen->asks;
    screen->base.title = screen->asks ? "sure?" : VIEW_TITLES[screen->view];
    screen->base.action = screen->view == VIEW_MENU && is_ready ? ACTION_WORDS[screen->focus].text
                          : is_ready                            ? "Choose"
                                                                : NULL;
    return STAY;
}

/* From the last row, which before the start is the newest, as many as there is room for. */
static phrase_t describe_entrants(const tournament_model_t *model)
{
    phrase_t names = phrase("%d in", model->summary.entrants);
    for (int32_t i = model->row_count - 1; i >= 0; i--) {
        const char *mark = i == model->row_count - 1 ? ":" : ",";
        if (strlen(names.text) + strlen(model->rows[i].name) > 110) {
            return phrase("%s and %d more", names.text, i + 1);
        }
        names = phrase("%s%s %s", names.text, mark, model->rows[i].name);
    }
    return model->row_count ? names : phrase("Nobody has entered yet.");
}

static void draw_invitation(const host_controls_screen_t *screen, ui_t *ui, box_t box)
{
    const canvas_t *canvas = &ui->canvas;
    const invite_t *invite = &screen->invite;
    const tournament_summary_t *summary = &screen->model->summary;
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_INFO);
    box = box_inset(box, 10, 10);
    if (tournament_state_is_over(summary->state) ||
        (summary->state == TOURNAMENT_RUNNING && !tournament_takes_entries(summary))) {
        label_wrap(canvas, box_around(box_centre(box), box.w, 60), style_centred(14, COLOUR_TEXT),
                   describe_prospect(screen->model, NULL).text);
        return;
    }
    ui_add_hotspot(ui, box, COMMAND_COPY, NO_ROW);
    label_wrap(canvas, box_cut_bottom(&box, 48), style_centred(10, COLOUR_ACCENT),
               describe_entrants(screen->model).text);
    label_wrap(canvas, box_cut_bottom(&box, invite->state == INVITE_OPEN ? 20 : box.h / 2),
               style_centred(9, COLOUR_QUIET), invite_advice(invite));
    /* A long link is of no use cut short. */
    style_t style = {12, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_BOLD};
    phrase_t link = invite_link_to_type(invite);
    style.size *= fmin(1, box.w / label_width(canvas, style, link.text));
    label_draw(canvas, box_cut_bottom(&box, 28), style, link.text);
    if (invite->state == INVITE_OPEN) {
        widget_qr_code(canvas, box, &invite->code);
    }
}

static void draw_menu(const host_controls_screen_t *screen, ui_t *ui, const panes_t *panes)
{
    const tournament_model_t *model = screen->model;
    box_t body = panes_body(panes);
    if (!model->summary.id) {
        rows_draw_none(ui, body, as_sentence(model->error).text);
        return;
    }
    widget_heading(ui, panes->heading,
                   describe_tournament_title(model->summary.id, model->summary.terms.title).text);
    label_draw(&ui->canvas, box_cut_top(&body, 18), style_plain(10, COLOUR_TEXT),
               describe_tournament_state(&model->summary).text);
    box_cut_top(&body, 8);
    box_t menu = ui->page.tall ? box_cut_top(&body, (ACTIONS - 1) * BUTTON_HEIGHT)
                               : box_cut_left(&body, MENU_WIDTH);
    (ui->page.tall ? box_cut_top : box_cut_left)(&body, GAP);
    choices_t choices = list_choices(screen);
    int32_t focus = place_of_focus(screen, &choices);
    for (int32_t row = 0; row < choices.count; row++) {
        widget_button(ui, box_inset(box_cut_top(&menu, BUTTON_HEIGHT), 0, 3),
                      ACTION_WORDS[choices.items[row]].text, row, row == focus);
    }
    draw_invitation(screen, ui, body);
    char link[INVITATION_SIZE];
    find_big_screen(screen, link);
    const char *help = ACTION_WORDS[choices.items[focus]].help;
    widget_help(ui, panes->help, help ? help : phrase("For a projector: %s", link).text);
}

static void draw_list(host_controls_screen_t *screen, ui_t *ui, panes_t panes)
{
    const tournament_model_t *model = screen->model;
    box_t body = panes_body(&panes);
    body = box_around(box_centre(body), fmin(body.w, LIST_WIDTH), body.h);
    widget_heading(ui, panes.heading, as_sentence(VIEW_TITLES[screen->view]).text);
    if (has_rounds(screen)) {
        widget_choice(ui, box_inset(box_cut_top(&body, ROW_HEIGHT + 4), body.w / 4, 3),
                      model->query.round ? phrase("Round %d", model->query.round).text
                                         : "All rounds",
                      ROUND_PAGER, false);
    }
    if (screen->view == VIEW_WINNERS) {
        label_printf(&ui->canvas, box_cut_top(&body, ROW_HEIGHT + 8),
                     style_centred(11, COLOUR_QUIET), "Now: %s",
                     describe_result(&screen->corrected).text);
    }
    choices_t choices = list_choices(screen);
    if (choices.count == 0) {
        rows_draw_none(ui, body, model->is_whole ? "There are none." : "");
    }
    int32_t focus = place_of_focus(screen, &choices);
    visible_rows_t visible =
        rows_scroll(ui, body, ROW_HEIGHT, 0, choices.count, focus, &screen->first_shown);
    for (int32_t row = visible.first; row < visible.end; row++) {
        box_t box = box_inset(box_cut_top(&visible.box, ROW_HEIGHT), 0, 1);
        label_draw(&ui->canvas, rows_draw_row(ui, box, row, row == focus),
                   style_plain(11, COLOUR_TEXT), describe_choice(screen, choices.items[row]).text);
    }
}

static void draw_question(ui_t *ui, const tournament_order_t *order)
{
    if (order->kind == ORDER_WITHDRAW) {
        widget_question(ui, "Withdraw this player?",
                        phrase("%s forfeits any match that is still to play.", order->player).text,
                        "Withdraw", "Keep");
    } else if (order->kind == ORDER_FINISH) {
        widget_question(ui, "Stop the clock?", "It cannot be started again.", "Stop", "Play on");
    } else {
        widget_question(ui, "Cancel the tournament?", "Nobody wins it, and it cannot go on later.",
                        "Cancel it", "Play on");
    }
}

static void draw(void *state, ui_t *ui)
{
    host_controls_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    bool is_menu = screen->view == VIEW_MENU;
    if (is_menu) {
        draw_menu(screen, ui, &panes);
    } else {
        draw_list(screen, ui, panes);
    }
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"},
                 {COMMAND_RIGHT, has_rounds(screen) ? "Round" : NULL}, {COMMAND_ACCEPT, "Choose"},
                 {COMMAND_COPY, is_menu ? "Copy the link" : NULL}, {COMMAND_BACK, "Back"});
    if (screen->asks) {
        draw_question(ui, &screen->order);
    }
}

screen_t *host_controls_screen(const server_connection_t *connection, tournament_flow_t *tournament)
{
    invite_t invite = invite_begin(&connection->address);
    invite.tournament = tournament->model.query.id;
    return SCREEN_NEW(host_controls_screen_t,
                      .base = {.title = VIEW_TITLES[VIEW_MENU],
                               .role = ROLE_PAGE,
                               .update = update,
                               .input = take_input,
                               .draw = draw,
                               .shows_tournament = true},
                      .connection = connection, .host = &tournament->host,
                      .model = &tournament->model, .invite = invite);
}
