#include "client/app/screens/replays.h"

#include "client/app/personal_stats.h"
#include "client/render/draw/sprites.h"

#include <time.h>

enum { REPLAYS_PER_PAGE = 8, ROW_HEIGHT = 41, WIDTH_MAX = 680 };

typedef struct {
    screen_t base;
    local_history_page_t page; /* its `damage` also tells of a history that cannot be read */
    personal_stats_t personal_stats;
    int64_t bests[REPLAYS_PER_PAGE]; /* for the entries of the page */
    int32_t page_number;             /* from 0 */
    int32_t focus;
    bool asks_to_delete;
} replays_screen_t;

static int32_t count_pages(const replays_screen_t *screen)
{
    return max_i32(1, (screen->page.total + REPLAYS_PER_PAGE - 1) / REPLAYS_PER_PAGE);
}

static void read_page(replays_screen_t *screen, int32_t number)
{
    error_text_t error;
    screen->page_number = number;
    if (!local_history_list(number * REPLAYS_PER_PAGE, REPLAYS_PER_PAGE, &screen->page, &error)) {
        screen->page.damage = error;
    }
    for (int32_t row = 0; row < screen->page.count; row++) {
        screen->bests[row] =
            personal_stats_best(&screen->personal_stats, &screen->page.entries[row]);
    }
    screen->focus = max_i32(0, min_i32(screen->focus, screen->page.count - 1));
}

static void count_entry(void *personal_stats, const local_history_entry_t *entry)
{
    personal_stats_add(personal_stats, entry);
}

static void read_history(void *state)
{
    replays_screen_t *screen = state;
    personal_stats_free(&screen->personal_stats);
    local_history_visit(count_entry, &screen->personal_stats);
    read_page(screen, screen->page_number);
    if (screen->page_number >= count_pages(screen)) {
        read_page(screen, count_pages(screen) - 1);
    }
}

static void close_screen(void *state)
{
    personal_stats_free(&((replays_screen_t *)state)->personal_stats);
}

static next_t watch(replays_screen_t *screen, const local_history_entry_t *entry)
{
    next_t next = go(SCREEN_REPLAY);
    error_text_t error;
    if (!entry->has_replay) {
        shell_toast(screen->base.shell, COLOUR_WARNING, "Only the result of this match was kept.");
        return STAY;
    }
    if (!local_history_load_replay(entry, &next.file, &error)) {
        bytes_free(&next.file);
        return screen_refuse(&screen->base, error.text);
    }
    return next;
}

static void take_answer(replays_screen_t *screen, ui_input_t input)
{
    error_text_t error;
    if (input.command == COMMAND_ACCEPT) {
        if (!local_history_remove(&screen->page.entries[screen->focus], &error)) {
            shell_toast(screen->base.shell, COLOUR_DANGER, error.text);
        }
        read_history(screen);
    }
    screen->asks_to_delete = input.command != COMMAND_ACCEPT && input.command != COMMAND_BACK;
}

/* Moving past either end of a page turns it. */
static void move_focus(replays_screen_t *screen, int32_t down, int32_t across)
{
    screen->focus += down;
    if (down && (screen->focus < 0 || screen->focus >= screen->page.count)) {
        screen->focus = down < 0 ? REPLAYS_PER_PAGE : 0;
        across = down;
    }
    if (across) {
        read_page(screen, ring_step(screen->page_number, across, count_pages(screen)));
    }
}

static next_t take_input(void *state, ui_input_t input)
{
    replays_screen_t *screen = state;
    if (screen->asks_to_delete) {
        take_answer(screen, input);
        return STAY;
    }
    screen->focus =
        input.row != NO_ROW && input.row < screen->page.count ? input.row : screen->focus;
    move_focus(screen, input_down(input), input_across(input) + input_onward(input));
    if (input.command == COMMAND_BACK) {
        return go(MOVE_BACK);
    }
    if (input.command == COMMAND_ACCEPT && screen->page.count > 0) {
        return watch(screen, &screen->page.entries[screen->focus]);
    }
    if (input.command == COMMAND_DELETE || input.command == COMMAND_BOTS) {
        screen->asks_to_delete = screen->page.count > 0;
    }
    return STAY;
}

static phrase_t players_of(const local_history_entry_t *entry)
{
    const result_t *result = &entry->result;
    int32_t own = max_i32(0, entry->seat);
    const char *link = result->ending == ENDED_TOGETHER ? "and" : "v";
    const char *name = result->standings[own].name;
    return result->seats == 1   ? phrase("%s", name)
           : result->seats == 2 ? phrase("%s %s %s", name, link, result->standings[!own].name)
                                : phrase("%s %s %d others", name, link, result->seats - 1);
}

static phrase_t date_of(const local_history_entry_t *entry)
{
    phrase_t date = {""};
    time_t when = entry->date;
    struct tm local;
    if (localtime_r(&when, &local)) {
        strftime(date.text, sizeof date.text, "%Y-%m-%d %H:%M", &local);
    }
    return date;
}

static const char *mode_of(const local_history_entry_t *entry)
{
    return entry->settings.mode < MODE_COUNT ? MODE_TITLES[entry->settings.mode] : "?";
}

static void draw_score(const canvas_t *canvas, box_t box, const local_history_entry_t *entry,
                       int64_t best)
{
    const result_t *result = &entry->result;
    int64_t score = personal_stats_score(entry);
    bool duel = result->seats == 2 && personal_stats_outcome(entry) != OUTCOME_PLAYED;
    bool is_best = score >= best;
    phrase_t rival = duel ? phrase(" : %d", result->standings[!entry->seat].score) : (phrase_t){""};
    label_printf(canvas, box_cut_top(&box, 18),
                 (style_t){11, COLOUR_TEXT, ALIGN_RIGHT, WEIGHT_BOLD}, "%lld%s", (long long)score,
                 rival.text);
    if (best == 0) {
        return;
    }
    label_draw(canvas, box, style_right(8, is_best ? COLOUR_ACCENT : COLOUR_QUIET),
               (is_best ? phrase("personal best") : phrase("best %lld", (long long)best)).text);
}

static void draw_row(ui_t *ui, box_t box, const replays_screen_t *screen, int32_t row)
{
    static const char *const outcomes[OUTCOMES] = {"Played", "Won", "Drew", "Lost"};
    const canvas_t *canvas = &ui->canvas;
    const local_history_entry_t *entry = &screen->page.entries[row];
    outcome_t outcome = personal_stats_outcome(entry);
    bool focused = row == screen->focus;
    bool hovered = ui_add_hotspot(ui, box, COMMAND_ACCEPT, row);
    canvas_panel(canvas, box, colour_mix(COLOUR_PANEL, COLOUR_ACCENT, focused ? 0.07 : 0),
                 focused   ? COLOUR_ACCENT
                 : hovered ? COLOUR_QUIET
                           : COLOUR_EDGE);
    box_t cross = box_cut_right(&box, 28);
    label_draw(canvas, cross,
               style_centred(12, ui_add_hotspot(ui, cross, COMMAND_DELETE, row) ? COLOUR_DANGER
                                                                                : COLOUR_QUIET),
               "×");
    box = box_inset(box, 0, 3);
    box_cut_left(&box, 10);
    label_draw(canvas, box_cut_left(&box, 54),
               (style_t){10,
                         outcome == OUTCOME_WIN    ? COLOUR_INFO
                         : outcome == OUTCOME_LOSS ? COLOUR_WARNING
                                                   : COLOUR_QUIET,
                         ALIGN_LEFT, WEIGHT_BOLD},
               outcomes[outcome]);
    draw_score(canvas, box_cut_right(&box, box.w * 0.27), entry, screen->bests[row]);
    label_draw(canvas, box_cut_top(&box, 18), style_plain(10, COLOUR_TEXT), players_of(entry).text);
    label_printf(canvas, box, style_plain(8, COLOUR_QUIET), "%s · %s%s · %s%s", date_of(entry).text,
                 mode_of(entry), personal_stats_has_older_rules(entry) ? ", older rules" : "",
                 entry->settings.maze, entry->has_replay ? "" : " · no replay");
}

static void draw_details(const canvas_t *canvas, box_t box, const replays_screen_t *screen)
{
    const local_history_entry_t *entry = &screen->page.entries[screen->focus];
    style_t style = style_centred(9, COLOUR_QUIET);
    if (screen->page.damage.text[0]) {
        style.colour = COLOUR_WARNING;
        style.size = 8;
        label_wrap(canvas, box, style, as_sentence(screen->page.damage.text).text);
    } else if (screen->page.count > 0 && entry->settings.mode < MODE_COUNT) {
        const standing_t *own = &entry->result.standings[max_i32(0, entry->seat)];
        phrase_t rating = entry->result.rated
                              ? phrase(" · rating %d (%+d)", own->rating, own->rating_change)
                              : (phrase_t){""};
        label_printf(canvas, box, style, "%s · on %s%s", match_text_settings(&entry->settings).text,
                     entry->server, rating.text);
    }
}

static void draw_question(ui_t *ui, const local_history_entry_t *entry)
{

    phrase_t detail = phrase("%s, %s. Its result and its replay go from this computer.",
                             players_of(entry).text, date_of(entry).text);
    widget_question(ui, "Delete this match?", detail.text, "Delete", "Keep");
}

static void draw(void *state, ui_t *ui)
{
    replays_screen_t *screen = state;
    const int32_t *outcomes = screen->personal_stats.outcomes;
    bool any = screen->page.count > 0;
    bool paged = count_pages(screen) > 1;
    box_t box = box_around(box_centre(ui->page.box), fmin(WIDTH_MAX, ui->page.box.w - 32), 468);
    box_t heading = box_cut_top(&box, 44);
    widget_heading(ui, heading, "Replays");
    box_t list = box_cut_top(&box, REPLAYS_PER_PAGE * ROW_HEIGHT);
    if (screen->page.total > 0) {
        label_printf(&ui->canvas, heading, style_right(10, COLOUR_QUIET),
                     "%d won · %d drawn · %d lost", outcomes[OUTCOME_WIN], outcomes[OUTCOME_DRAW],
                     outcomes[OUTCOME_LOSS]);
    } else {
        vec2f_t centre = box_centre(list);
        sprite_ghost(
            &ui->canvas,
            (pose_t){{centre.x, centre.y - 50}, 48, DIR_DOWN, ghost_colour(2), ui->seconds});
        label_wrap(&ui->canvas, (box_t){centre.x - 170, centre.y, 340, 80},
                   style_centred(11, COLOUR_TEXT),
                   "Nothing here yet. Every match that you finish is kept, to watch again.");
    }
    for (int32_t row = 0; row < screen->page.count; row++) {
        draw_row(ui, box_inset(box_cut_top(&list, ROW_HEIGHT), 0, 2), screen, row);
    }
    WIDGET_HINTS(
        ui, box_cut_bottom(&box, FOOTER_HEIGHT + 4),
        {COMMAND_ACCEPT, any && screen->page.entries[screen->focus].has_replay ? "Watch" : NULL},
        {COMMAND_RIGHT, paged ? "Page" : NULL},
        {ui->pad_names ? COMMAND_BOTS : COMMAND_DELETE, any ? "Delete" : NULL},
        {COMMAND_BACK, "Back"});
    box_t pager = box_around(box_centre(box_cut_top(&box, 28)), 190, 22);
    if (paged) {
        widget_choice(ui, pager,
                      phrase("Page %d of %d", screen->page_number + 1, count_pages(screen)).text,
                      NO_ROW, false);
    }
    draw_details(&ui->canvas, box, screen);
    if (screen->asks_to_delete) {
        draw_question(ui, &screen->page.entries[screen->focus]);
    }
}

screen_t *replays_screen(void)
{
    return SCREEN_NEW(replays_screen_t, .base = {.title = "replays",
                                                 .role = ROLE_VIEWER,
                                                 .open = read_history,
                                                 .input = take_input,
                                                 .draw = draw,
                                                 .close = close_screen});
}
