#include "client/app/screens/new_tournament.h"

#include "base/text.h"
#include "client/app/tournament_text.h"
#include "client/app/ui/cards.h"
#include "client/app/ui/rows.h"
#include "match/standard.h"

#include <string.h>

enum { ROW_HEIGHT = 34, BUTTON_HEIGHT = 42, TITLE_CHARACTERS_MAX = 40, ROUNDS_OFFERED = 6 };

typedef enum {
    ROW_TITLE,
    ROW_FORMAT,
    ROW_MINUTES,
    ROW_MODE,
    ROW_MAZE,
    ROW_ROUNDS,
    ROW_SECONDS,
    ROW_CREATE,
    ROWS
} row_t;

static const struct {
    const char *label, *help;
} ROW_WORDS[ROWS] = {
    [ROW_TITLE] = {"Title", "What the big screen and the lists call it."},
    [ROW_FORMAT] = {"Format", NULL},
    [ROW_MINUTES] = {"Lasts", "For this long, players are paired as soon as they are free."},
    [ROW_MODE] = {"Mode", NULL},
    [ROW_MAZE] = {"Maze", "One of this server's mazes, for every match."},
    [ROW_ROUNDS] = {"Rounds a match", "With shorter matches, everyone meets more opponents."},
    [ROW_SECONDS] = {"Seconds a turn", "With shorter matches, everyone meets more opponents."},
    [ROW_CREATE] = {"Create", "People can then enter. It starts when you say."},
};

static const char *const FORMAT_HELP[FORMATS] = {
    [FORMAT_ROUND_ROBIN] = "Everyone meets everyone. For a small group.",
    [FORMAT_KNOCKOUT] = "Whoever loses is out, and the last two play a final.",
    [FORMAT_SWISS] = "A few rounds, in which everyone meets someone with similar points.",
    [FORMAT_DROP_IN] = "It runs for a set time. People come and go, and nobody waits for them.",
};

static const int32_t MINUTE_STOPS[] = {5, 10, 15, 20, 30, 45, 60, 90, 120};
static const int32_t SECOND_STOPS[] = {5, 10, 15, 20, 30, 45, 60, 90};

typedef struct {
    screen_t base;
    const server_connection_t *connection;
    tournament_host_t *host;
    tournament_terms_t terms; /* its settings have zeros for the server's standard */
    int32_t minutes;
    row_t focus;
    caret_t caret;
    bool arrived_by_letter;
} new_tournament_screen_t;

static text_entry_t title_entry(new_tournament_screen_t *screen)
{
    return (text_entry_t){screen->terms.title, TITLE_SIZE, TITLE_CHARACTERS_MAX};
}

/* As the server will complete them. */
static settings_t shown_settings(const new_tournament_screen_t *screen)
{
    settings_t settings = screen->terms.settings;
    error_text_t unused;
    standard_apply(&settings, &screen->connection->scene.standard);
    settings_complete(&settings, &unused);
    return settings;
}

static bool shows(const new_tournament_screen_t *screen, row_t row)
{
    return row != ROW_MINUTES || screen->terms.format == FORMAT_DROP_IN;
}

static int32_t next_mode(int32_t mode, int32_t step)
{
    error_text_t unused;
    do {
        mode = ring_step(mode, step, MODE_COUNT);
    } while (!tournament_settings_check(&(settings_t){.mode = mode}, &unused));
    return mode;
}

static void step_row(new_tournament_screen_t *screen, int32_t step)
{
    settings_t *settings = &screen->terms.settings;
    settings_t shown = shown_settings(screen);
    switch (screen->focus) {
    case ROW_FORMAT:
    case ROW_CREATE:
        screen->terms.format = ring_step(screen->terms.format, step, FORMATS);
        break;
    case ROW_MINUTES:
        screen->minutes =
            rows_next_stop(MINUTE_STOPS, COUNT_OF(MINUTE_STOPS), screen->minutes, step);
        break;
    case ROW_MODE:
        *settings = (settings_t){.mode = next_mode(settings->mode, step)};
        break;
    case ROW_MAZE:
        text_copy(settings->maze, MAZE_NAME_SIZE,
                  server_connection_maze_beside(&screen->connection->scene, shown.mode, shown.maze,
                                                step));
        break;
    case ROW_ROUNDS:
        settings->rounds =
            1 + ring_step(min_i32(shown.rounds, ROUNDS_OFFERED) - 1, step, ROUNDS_OFFERED);
        break;
    case ROW_SECONDS:
        settings->turn_seconds =
            rows_next_stop(SECOND_STOPS, COUNT_OF(SECOND_STOPS), shown.turn_seconds, step);
        break;
    default:
        break;
    }
}

static next_t create(new_tournament_screen_t *screen)
{
    entry_trim(screen->terms.title);
    screen->caret = entry_focus(title_entry(screen));
    tournament_order_t order = {.kind = ORDER_CREATE, .terms = screen->terms};
    order.terms.seconds = shows(screen, ROW_MINUTES) ? 60 * screen->minutes : 0;
    return tournament_host_order(screen->host, screen->connection, &order);
}

static next_t take_input(void *state, ui_input_t input)
{
    new_tournament_screen_t *screen = state;
    /* W or S has just moved the focus to the title, and must not be typed into it as well. */
    bool echo = screen->arrived_by_letter && input.command == COMMAND_TYPE;
    screen->arrived_by_letter = false;
    if (echo || (screen->focus == ROW_TITLE &&
                 (input.by_letter || (input.row == NO_ROW &&
                                      entry_edit(title_entry(screen), &screen->caret, input))))) {
        return STAY;
    }
    if (input.row != NO_ROW || input_down(input)) {
        do {
            screen->focus = (row_t)rows_step((int32_t)screen->focus, ROWS, input);
        } while (!shows(screen, screen->focus) && input.row == NO_ROW);
        screen->caret = entry_focus(title_entry(screen));
        screen->arrived_by_letter = input.by_letter;
    }
    if (input_across(input)) {
        step_row(screen, input_across(input));
    }
    return input.command == COMMAND_ACCEPT ? create(screen) : STAY;
}

static phrase_t value_of(const new_tournament_screen_t *screen, row_t row)
{
    settings_t settings = shown_settings(screen);
    switch (row) {
    case ROW_FORMAT:
        return phrase("%s", FORMAT_TITLES[screen->terms.format]);
    case ROW_MINUTES:
        return phrase("%d minutes", screen->minutes);
    case ROW_MODE:
        return phrase("%s", MODE_TITLES[settings.mode]);
    case ROW_MAZE:
        return phrase("%s", settings.maze);
    default:
        return phrase("%d", row == ROW_ROUNDS ? settings.rounds : settings.turn_seconds);
    }
}

static void draw_rows(new_tournament_screen_t *screen, ui_t *ui, box_t list)
{
    widget_button(ui, box_cut_bottom(&list, BUTTON_HEIGHT),
                  screen->host->link ? "Creating…" : ROW_WORDS[ROW_CREATE].label, ROW_CREATE,
                  screen->focus == ROW_CREATE);
    for (row_t row = 0; row < ROW_CREATE; row++) {
        bool focused = row == screen->focus;
        if (!shows(screen, row)) {
            continue;
        }
        box_t box = widget_row(ui, box_cut_top(&list, ROW_HEIGHT), 130, ROW_WORDS[row].label,
                               (int32_t)row, focused);
        if (row == ROW_TITLE) {
            widget_entry(ui, box_inset(box, 4, 3), screen->terms.title, "", ROW_TITLE,
                         focused ? &screen->caret : NULL);
        } else {
            widget_choice(ui, box, value_of(screen, row).text, (int32_t)row, focused);
        }
    }
}

static void draw(void *state, ui_t *ui)
{
    new_tournament_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    int32_t format = screen->terms.format;
    widget_heading(ui, panes.heading, "Host a tournament");
    draw_rows(screen, ui, panes.list);
    box_t side = box_around(box_centre(panes.picture), panes.picture.w, 230);
    card_draw(ui, box_cut_top(&side, 160),
              (card_t){PICTURE_TOURNAMENT, FORMAT_TITLES[format], COMMAND_RIGHT, ROW_FORMAT, true,
                       false});
    label_wrap(&ui->canvas, box_inset(side, 8, 8), style_centred(11, COLOUR_TEXT),
               FORMAT_HELP[format]);
    const char *help = ROW_WORDS[screen->focus].help;
    widget_help(ui, panes.help, help ? help : MODE_BLURBS[screen->terms.settings.mode]);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"},
                 {COMMAND_RIGHT, screen->focus == ROW_CREATE ? "Format" : "Change"},
                 {COMMAND_ACCEPT, "Create"}, {COMMAND_BACK, "Back"});
}

screen_t *new_tournament_screen(const server_connection_t *connection, tournament_host_t *host)
{
    return SCREEN_NEW(new_tournament_screen_t,
                      .base = {.title = "new tournament",
                               .role = ROLE_PAGE,
                               .input = take_input,
                               .draw = draw,
                               .on_back = MOVE_BACK,
                               .takes_text = true},
                      .connection = connection, .host = host,
                      .terms = {.title = "Club night", .format = FORMAT_DROP_IN, .is_open = true},
                      .minutes = 30, .focus = ROW_CREATE);
}
