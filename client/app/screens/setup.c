/* The form that comes before every visit. */
#include "client/app/app.h"
#include "client/render/draw/palette.h"

#include <string.h>

enum { START_HEIGHT = 38, ROW_HEIGHT_MAX = 30, CONNECT_WIDTH = 440, CONNECT_HEIGHT = 300 };

static const char *const HEADINGS[PURPOSES] = {
    "Play a bot",    "Play solo",     "Two on this keyboard", "Host a game",
    "Create a room", "Room settings", "Join a room",          "Watch a game",
};

static void keep_typed_names(app_t *app)
{
    error_text_t unused;
    for (int32_t player = 0; player < LOCAL_PLAYERS_MAX; player++) {
        const char *name = app->form.setup->names[player];
        if (app->form.renamed[player] && player_name_check(name, &unused)) {
            memcpy(app->preferences.names[player], name, NAME_SIZE);
        }
    }
}

static void take_input(app_t *app, ui_input_t input)
{
    bool is_draft = app->form.setup == &app->online.draft;
    if (input.command == COMMAND_BACK && is_draft) {
        app_resume(app);
    } else if (input.command == COMMAND_BACK && app->form_from_servers) {
        servers_open(app);
    } else if (input.command == COMMAND_BACK) {
        app_show(app, &TITLE_SCREEN);
    } else if (form_input(&app->form, input)) {
        keep_typed_names(app);
        (is_draft ? lobby_flow_finish_draft : app_start)(app);
    }
}

static void draw_field(app_t *app, box_t row, form_field_t field)
{
    ui_t *ui = &app->ui;
    bool focused = field == app->form.focus;
    row = widget_row(ui, row, fmin(row.w * 0.41, 130), form_label(app->form.setup, field), field,
                     focused);
    const char *text = form_entry(app->form.setup, field).text;
    if (text) {
        widget_entry(ui, box_inset(row, 4, row.h * 0.09), text,
                     field == FIELD_ADDRESS ? "such as 192.168.1.20" : "", field,
                     focused ? &app->form.caret : NULL);
    } else {
        widget_choice(ui, row, form_value(&app->form, field).text, field, focused);
    }
}

static void draw_fields(app_t *app, box_t list)
{
    int32_t rows = 0;
    for (form_field_t field = 0; field < FIELD_START; field++) {
        rows += form_shows(app->form.setup, field);
    }
    box_t start = box_cut_bottom(&list, START_HEIGHT);
    double height = fmin(ROW_HEIGHT_MAX, list.h / rows);
    for (form_field_t field = 0; field < FIELD_START; field++) {
        if (form_shows(app->form.setup, field)) {
            draw_field(app, box_cut_top(&list, height), field);
        }
    }
    widget_button(&app->ui, box_cut_bottom(&start, 30), form_label(app->form.setup, FIELD_START),
                  FIELD_START, app->form.focus == FIELD_START);
}

static const maze_t *preview(app_t *app, int32_t place)
{
    settings_t settings;
    error_text_t unused;
    match_setup_settings(app->form.setup, &settings, &unused);
    return maze_list_preview(&app->maze_list, place, &settings);
}

/* A room keeps its maze, unless the new mode needs another kind. */
static void draw_rooms_maze(app_t *app, box_t box)
{
    const scene_t *scene = &app->connection.scene;
    int32_t mode = app->form.setup->settings.mode;
    bool kept = mode_terrain(mode) == mode_terrain(scene->room.settings.mode);
    const maze_t *maze =
        kept ? scene->maze : preview(app, maze_list_default(&app->maze_list, mode));
    label_draw(&app->ui.canvas, widget_maze(&app->ui, box, maze),
               (style_t){10, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN},
               kept ? scene->room.settings.maze : mode_default_maze(mode));
}

static void draw_maze(app_t *app, box_t box)
{
    static const char *const origins[] = {[ORIGIN_SHIPPED] = "",
                                          [ORIGIN_RANDOM] = " · a new one each round",
                                          [ORIGIN_FOLDER] = " · from your folder",
                                          [ORIGIN_FILE] = " · from a file"};
    const listed_maze_t *item = &app->maze_list.items[app->form.setup->maze];
    box_t caption = widget_maze(&app->ui, box, preview(app, app->form.setup->maze));
    widget_choice(&app->ui, caption, phrase("%s%s", item->maze->name, origins[item->origin]).text,
                  FIELD_MAZE, app->form.focus == FIELD_MAZE);
}

static void draw_standard(app_t *app, box_t box)
{
    settings_t standard = {.mode = MODE_BATTLE};
    error_text_t unused;
    standard_apply(&standard, &app->form.setup->standard);
    settings_complete(&standard, &unused);
    const style_t style = {8, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN};
    label_draw(&app->ui.canvas, box_cut_top(&box, box.h / 2), style, "The standard game here");
    label_draw(&app->ui.canvas, box, style, match_text_settings(&standard).text);
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    panes_t panes = layout_panes(ui->page);
    if (app->form.setup->purpose == PURPOSE_CHANGE) {
        draw_rooms_maze(app, panes.picture);
    } else if (match_setup_sets_up_room(app->form.setup)) {
        draw_maze(app, panes.picture);
    } else {
        panes.list = box_around(box_centre(ui->page.box), fmin(panes.heading.w, CONNECT_WIDTH),
                                CONNECT_HEIGHT);
        panes.heading = box_cut_top(&panes.list, panes.heading.h + 8);
        panes.help = box_inset(box_cut_bottom(&panes.list, 56), 0, 8);
    }
    if (app->form.setup == &app->online.draft && app->form.setup->settings.mode == MODE_BATTLE) {
        draw_standard(app, box_inset(box_cut_right(&panes.heading, panes.heading.w * 0.52), 0, 7));
    }
    widget_heading(ui, panes.heading, HEADINGS[app->form.setup->purpose]);
    draw_fields(app, panes.list);
    label_wrap(&ui->canvas, panes.help, (style_t){10, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN},
               form_help(&app->form));
    const hint_t hints[] = {{COMMAND_DOWN, "Move"},
                            {COMMAND_RIGHT, "Change"},
                            {COMMAND_ACCEPT, form_label(app->form.setup, FIELD_START)},
                            {COMMAND_BACK, "Back"}};
    widget_hints(ui, panes.footer, ALIGN_CENTRE, hints, COUNT_OF(hints));
}

const screen_t SETUP_SCREEN = {"set-up", take_input, draw};
