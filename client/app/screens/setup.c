#include "client/app/screens/setup.h"

#include "client/app/ui/cards.h"
#include "client/app/ui/form.h"

#include <string.h>

enum {
    START_HEIGHT = 46,
    SUMMARY_HEIGHT = 24,
    CARD_HEIGHT = 72,
    ROW_HEIGHT_MAX = 30,
    CONNECT_WIDTH = 440,
    CONNECT_HEIGHT = 300
};

static const char *const HEADINGS[PURPOSES] = {
    "Play",        "Play",          "Two on this keyboard",
    "Host a game", "Create a room", "Change the game",
    "Join a room", "Watch a game",
};

typedef struct {
    screen_t base;
    form_t form;
    maze_list_t *maze_list;
    preferences_t *preferences;
    const scene_t *scene;
} setup_screen_t;

static void keep_typed_names(setup_screen_t *screen)
{
    error_text_t unused;
    for (int32_t player = 0; player < LOCAL_PLAYERS_MAX; player++) {
        const char *name = screen->form.setup->names[player];
        if (screen->form.renamed[player] && player_name_check(name, &unused)) {
            memcpy(screen->preferences->names[player], name, NAME_SIZE);
        }
    }
}

/* Of a room on the server that the window is already connected to. */
static bool is_draft(const match_setup_t *setup)
{
    return setup->purpose == PURPOSE_CREATE || setup->purpose == PURPOSE_CHANGE;
}

static void open_screen(void *state)
{
    setup_screen_t *screen = state;
    screen->form = form_open(screen->base.edited, screen->maze_list);
}

static next_t take_input(void *state, ui_input_t input)
{
    setup_screen_t *screen = state;
    if (input.command == COMMAND_BACK && !screen->form.shows_more) {
        return go(MOVE_BACK);
    }
    if (!form_input(&screen->form, input)) {
        return STAY;
    }
    keep_typed_names(screen);
    return go(is_draft(screen->form.setup) ? MOVE_APPLY_DRAFT : MOVE_CONNECT);
}

static void draw_field(setup_screen_t *screen, ui_t *ui, box_t row, int32_t field)
{
    match_setup_t *setup = screen->form.setup;
    bool focused = field == screen->form.focus;
    row = widget_row(ui, row, fmin(row.w * 0.41, 130), form_label(setup, field), field, focused);
    const char *text = form_entry(setup, field).text;
    if (text) {
        widget_entry(ui, box_inset(row, 4, row.h * 0.09), text,
                     field == FIELD_ADDRESS ? "such as 192.168.1.20" : "", field,
                     focused ? &screen->form.caret : NULL);
    } else {
        widget_choice(ui, row, form_value(&screen->form, field).text, field, focused);
    }
}

static settings_t completed_settings(const match_setup_t *setup)
{
    settings_t settings;
    error_text_t unused;
    match_setup_settings(setup, &settings, &unused);
    return settings;
}

static const char *start_label(const form_t *form)
{
    return form->shows_more ? "Done" : form_label(form->setup, FIELD_START);
}

static void draw_fields(setup_screen_t *screen, ui_t *ui, box_t list)
{
    const form_t *form = &screen->form;
    int32_t fields[FIELDS];
    int32_t rows = form_fields(form, fields) - 1; /* the last is the button */
    int32_t first = fields[0] == OPTION_MODE;     /* which has its cards */
    box_t start = box_cut_bottom(&list, START_HEIGHT);
    double height = fmin(ROW_HEIGHT_MAX, list.h / (rows - first));
    for (int32_t row = first; row < rows; row++) {
        if (fields[row] == FIELD_MORE) {
            widget_button(ui, box_inset(box_cut_bottom(&list, height), 60, 1),
                          form_label(form->setup, FIELD_MORE), FIELD_MORE,
                          form->focus == FIELD_MORE);
        } else {
            draw_field(screen, ui, box_cut_top(&list, height), fields[row]);
        }
    }
    if (!form->shows_more && match_setup_sets_up_room(form->setup) && list.h >= SUMMARY_HEIGHT) {
        settings_t settings = completed_settings(form->setup);
        label_draw(&ui->canvas, box_cut_bottom(&list, SUMMARY_HEIGHT),
                   style_centred(9, COLOUR_QUIET), match_text_settings(&settings).text);
    }
    widget_button(ui, box_cut_bottom(&start, START_HEIGHT - 5), start_label(form), FIELD_START,
                  form->focus == FIELD_START);
}

/* The cards take the top of the list and of the picture. */
static void draw_modes(const form_t *form, ui_t *ui, panes_t *panes)
{
    int32_t count = 0;
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        count += form_offers_mode(form, mode);
    }
    box_t body = panes_body(panes);
    box_t box = box_cut_top(&body, ui->page.tall ? 2 * CARD_HEIGHT : CARD_HEIGHT);
    for (int32_t mode = 0, place = 0; mode < MODE_COUNT; mode++) {
        bool chosen = mode == form->setup->settings.mode;
        if (form_offers_mode(form, mode)) {
            card_draw(ui, card_cell(box, place++, count, ui->page.tall ? (count + 1) / 2 : count),
                      (card_t){mode, MODE_TITLES[mode], COMMAND_NONE, FORM_FIRST_MODE + mode,
                               chosen, chosen && form->focus == OPTION_MODE});
        }
    }
    box_cut_top(&body, 10);
    panes->list =
        ui->page.tall ? box_cut_bottom(&body, body.h * 0.54) : box_cut_left(&body, panes->list.w);
    panes->picture = body;
    if (ui->page.tall) {
        box_cut_bottom(&panes->picture, 8);
    } else {
        box_cut_left(&panes->picture, 16);
    }
}

static const maze_t *preview(setup_screen_t *screen, int32_t place)
{
    settings_t settings = completed_settings(screen->form.setup);
    return maze_list_preview(screen->maze_list, place, &settings);
}

/* A room keeps its maze, unless the new mode needs another kind. */
static void draw_rooms_maze(setup_screen_t *screen, ui_t *ui, box_t box)
{
    const scene_t *scene = screen->scene;
    int32_t mode = screen->form.setup->settings.mode;
    bool kept = mode_terrain(mode) == mode_terrain(scene->room.settings.mode);
    const maze_t *maze =
        kept ? scene->maze
             : preview(screen, maze_list_default(screen->maze_list, &screen->form.setup->settings));
    label_draw(&ui->canvas, widget_maze(ui, box, maze), style_centred(10, COLOUR_TEXT),
               kept ? scene->room.settings.maze : mode_default_maze(mode));
}

static void draw_maze(setup_screen_t *screen, ui_t *ui, box_t box)
{
    static const char *const origins[] = {[ORIGIN_SHIPPED] = "",
                                          [ORIGIN_RANDOM] = " · new ones as you play",
                                          [ORIGIN_FOLDER] = " · from your folder",
                                          [ORIGIN_FILE] = " · from a file"};
    const listed_maze_t *item = &screen->maze_list->items[screen->form.setup->maze];
    box_t caption = widget_maze(ui, box, preview(screen, screen->form.setup->maze));
    label_printf(&ui->canvas, caption, style_centred(10, COLOUR_TEXT), "%s%s", item->maze->name,
                 origins[item->origin]);
}

static void draw_standard(setup_screen_t *screen, ui_t *ui, box_t box)
{
    settings_t standard = {.mode = MODE_BATTLE};
    error_text_t unused;
    standard_apply(&standard, &screen->form.setup->standard);
    settings_complete(&standard, &unused);
    const style_t style = style_right(8, COLOUR_QUIET);
    label_draw(&ui->canvas, box_cut_top(&box, box.h / 2), style, "The standard game here");
    label_draw(&ui->canvas, box, style, match_text_settings(&standard).text);
}

static void draw(void *state, ui_t *ui)
{
    setup_screen_t *screen = state;
    match_setup_t *setup = screen->form.setup;
    panes_t panes = layout_panes(ui->page);
    bool has_modes = match_setup_sets_up_room(setup) && !screen->form.shows_more;
    if (has_modes) {
        draw_modes(&screen->form, ui, &panes);
    }
    if (setup->purpose == PURPOSE_CHANGE) {
        draw_rooms_maze(screen, ui, panes.picture);
    } else if (match_setup_sets_up_room(setup)) {
        draw_maze(screen, ui, panes.picture);
    } else {
        panes.list = box_around(box_centre(ui->page.box), fmin(panes.heading.w, CONNECT_WIDTH),
                                CONNECT_HEIGHT);
        panes.heading = box_cut_top(&panes.list, panes.heading.h + 8);
        panes.help = box_inset(box_cut_bottom(&panes.list, 56), 0, 8);
    }
    if (is_draft(setup) && !match_setup_is_offline(setup) &&
        MODES[setup->settings.mode].has_rule_sets) {
        draw_standard(screen, ui,
                      box_inset(box_cut_right(&panes.heading, panes.heading.w * 0.52), 0, 7));
    }
    widget_heading(ui, panes.heading,
                   screen->form.shows_more ? form_label(setup, FIELD_MORE)
                                           : HEADINGS[setup->purpose]);
    draw_fields(screen, ui, panes.list);
    widget_help(ui, panes.help, form_help(&screen->form));
    WIDGET_HINTS(
        ui, panes.footer, {COMMAND_DOWN, "Move"},
        {COMMAND_RIGHT, has_modes && screen->form.focus == FIELD_START ? "Mode" : "Change"},
        {COMMAND_ACCEPT, screen->form.focus == FIELD_MORE ? "Open" : start_label(&screen->form)},
        {COMMAND_BACK, "Back"});
}

screen_t *setup_screen(match_setup_t *setup, maze_list_t *maze_list, preferences_t *preferences,
                       const scene_t *scene)
{
    return SCREEN_NEW(setup_screen_t,
                      .base = {.title = "set-up",
                               .role = ROLE_PAGE,
                               .open = open_screen,
                               .input = take_input,
                               .draw = draw,
                               .takes_text = true,
                               .edited = setup},
                      .maze_list = maze_list, .preferences = preferences, .scene = scene);
}
