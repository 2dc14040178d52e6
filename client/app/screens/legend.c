#include "client/app/screens/legend.h"

#include "map/playable.h"
#include "platform/maze_files.h"

enum { ROW_HEIGHT = 32, BUTTON_HEIGHT = 40 };

/* The rows are the choice of maze if there is one, then the symbols, and then the button. */
typedef struct {
    screen_t base;
    legend_question_t *question;
    int32_t focus, first_shown;
    maze_t *maze; /* as the meanings now make it, or NULL */
    bool is_playable;
    error_text_t fault;
} legend_screen_t;

static int32_t first_symbol_row(const legend_t *legend)
{
    return legend->maze_count > 1;
}

static int32_t button_row(const legend_t *legend)
{
    return first_symbol_row(legend) + legend->count;
}

static maze_t *load(legend_screen_t *screen, legend_t *table)
{
    bytes_t given = {0};
    legend_write(&screen->question->legend, &given);
    *table = (legend_t){.given = bytes_text(&given)};
    maze_t *maze = maze_load_symbols(screen->question->path, table, NULL, &screen->fault);
    table->given = NULL;
    bytes_free(&given);
    return maze;
}

static void refresh(void *state)
{
    legend_screen_t *screen = state;
    legend_t unused;
    maze_destroy(screen->maze);
    maze_t *maze = screen->maze = load(screen, &unused);
    screen->is_playable =
        maze && (maze_is_larger_than_a_board(maze) || (maze_check_playable(maze, &screen->fault) &&
                                                       maze_check_room(maze, &screen->fault)));
}

/* Another maze of the file may have other symbols. Those that it shares keep their meanings. */
static void change_maze(legend_screen_t *screen, int32_t step)
{
    legend_t *legend = &screen->question->legend, table;
    legend->maze_number = 1 + ring_step(legend->maze_number - 1, step, legend->maze_count);
    maze_destroy(load(screen, &table));
    if (table.count > 0) {
        *legend = table;
    }
}

static next_t take_input(void *state, ui_input_t input)
{
    legend_screen_t *screen = state;
    legend_t *legend = &screen->question->legend;
    int32_t button = button_row(legend);
    screen->focus =
        input.row != NO_ROW ? input.row : ring_step(screen->focus, input_down(input), button + 1);
    int32_t step = input_across(input);
    if (input.command == COMMAND_ACCEPT && (input.row == NO_ROW || input.row == button)) {
        /* What is no board may still make an arena. */
        return screen->maze ? (next_t){.to = MOVE_USE_LEGEND, .closes = ROLE_VIEWER}
                            : screen_refuse(&screen->base, screen->fault.text);
    }
    if (step == 0 || screen->focus == button) {
        return STAY;
    }
    if (screen->focus < first_symbol_row(legend)) {
        change_maze(screen, step);
    } else {
        symbol_t *symbol = &legend->symbols[screen->focus - first_symbol_row(legend)];
        symbol->meaning = (meaning_t)ring_step((int32_t)symbol->meaning, step, MEANINGS);
    }
    refresh(screen);
    return STAY;
}

static void draw_row(const legend_screen_t *screen, ui_t *ui, box_t box, int32_t row)
{
    const legend_t *legend = &screen->question->legend;
    bool focused = row == screen->focus;
    if (row < first_symbol_row(legend)) {
        widget_choice(ui, widget_row(ui, box, box.w * 0.5, "Maze", row, focused),
                      phrase("%d of %d", legend->maze_number, legend->maze_count).text, row,
                      focused);
        return;
    }
    const symbol_t *symbol = &legend->symbols[row - first_symbol_row(legend)];
    box_t count = {box.x, box.y, box.w * 0.48, box.h};
    box = widget_row(ui, box, box.w * 0.5, symbol->text, row, focused);
    label_draw(&ui->canvas, count, style_right(9, COLOUR_QUIET),
               phrase("× %d", symbol->count).text);
    widget_choice(ui, box, MEANING_NAMES[symbol->meaning], row, focused);
}

static void draw(void *state, ui_t *ui)
{
    legend_screen_t *screen = state;
    int32_t button = button_row(&screen->question->legend);
    panes_t panes = layout_panes(ui->page);
    widget_heading(ui, panes.heading, "What do the symbols mean?");
    widget_button(ui, box_inset(box_cut_bottom(&panes.list, BUTTON_HEIGHT), 0, 5), "Use this maze",
                  button, screen->focus == button);
    int32_t shown = max_i32(1, (int32_t)(panes.list.h / ROW_HEIGHT));
    int32_t followed = min_i32(screen->focus, button - 1);
    screen->first_shown = clamp_i32(screen->first_shown, followed - shown + 1, followed);
    int32_t end = min_i32(button, screen->first_shown + shown);
    for (int32_t row = screen->first_shown; row < end; row++) {
        draw_row(screen, ui, box_inset(box_cut_top(&panes.list, ROW_HEIGHT), 0, 2), row);
    }
    const maze_t *maze = screen->maze;
    box_t caption = widget_maze(ui, panes.picture, maze);
    if (maze) {
        label_draw(&ui->canvas, caption, style_centred(9, COLOUR_QUIET),
                   phrase("%d × %d · dots: %d · pellets: %d", maze->width, maze->height,
                          maze_count(maze, TILE_DOT), maze_count(maze, TILE_PELLET))
                       .text);
    }
    error_text_t help;
    error_set(&help, "These are guesses. Change them until the picture shows your maze.%s",
              shown < button ? " The list scrolls." : "");
    widget_help(ui, panes.help,
                screen->is_playable ? help.text : as_sentence(screen->fault.text).text);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"}, {COMMAND_RIGHT, "Change"},
                 {COMMAND_ACCEPT, "Use"}, {COMMAND_BACK, "Cancel"});
}

static void release(void *state)
{
    maze_destroy(((legend_screen_t *)state)->maze);
}

screen_t *legend_screen(legend_question_t *question)
{
    const legend_t *legend = &question->legend;
    int32_t doubt = 0;
    while (doubt < legend->count && legend->symbols[doubt].certainty == MEANING_CERTAIN) {
        doubt++;
    }
    return SCREEN_NEW(legend_screen_t,
                      .base = {.title = "legend",
                               .role = ROLE_VIEWER,
                               .open = refresh,
                               .input = take_input,
                               .draw = draw,
                               .close = release,
                               .on_back = MOVE_BACK},
                      .question = question,
                      .focus = doubt < legend->count ? first_symbol_row(legend) + doubt : 0);
}
