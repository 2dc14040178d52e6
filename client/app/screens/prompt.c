#include "base/text.h"
#include "client/app/app.h"
#include "client/app/lobby_text.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "protocol/names.h"

#include <string.h>

enum { WIDTH = 420 };

static entry_t entry_of(app_t *app)
{
    char *text = app->online.prompt.text;
    if (app->screen == &PASSWORD_SCREEN) {
        return (entry_t){text, PASSWORD_SIZE, PASSWORD_SIZE};
    }
    return app->screen == &NAME_SCREEN ? (entry_t){text, NAME_SIZE, NAME_CHARACTERS_MAX}
                                       : (entry_t){text, ADDRESS_TEXT_SIZE, ADDRESS_TEXT_SIZE};
}

static void show(app_t *app, const screen_t *screen, const char *detail)
{
    app_show(app, screen);
    app->online.prompt.detail = app_sentence(detail);
    app->online.prompt.caret = entry_focus(entry_of(app));
}

static bool take_password(app_t *app, error_text_t *error)
{
    char *text = app->online.prompt.text;
    if (!text[0]) {
        return FAIL(error, "type the password first");
    }
    text_copy(app->setup.password, PASSWORD_SIZE, text);
    server_connection_format_server(&app->connection, app->setup.password_server);
    app_dial(app);
    return true;
}

static bool take_name(app_t *app, error_text_t *error)
{
    const prompt_t *prompt = &app->online.prompt;
    match_setup_t setup = app->setup;
    if (!name_normalise(prompt->text, setup.names[prompt->player], error) ||
        !match_setup_check_names(&setup, error)) {
        return false;
    }
    app->setup = setup;
    memcpy(app->preferences.names[prompt->player], setup.names[prompt->player], NAME_SIZE);
    prompt->then(app);
    return true;
}

static bool take_code(app_t *app, error_text_t *error)
{
    prompt_t *prompt = &app->online.prompt;
    address_t link;
    entry_trim(prompt->text);
    prompt->caret = entry_focus(entry_of(app));
    bool is_link = address_parse(prompt->text, &link, error) && link.room[0];
    const char *room = is_link ? link.room : prompt->text;
    if (!room_name_check(room, error)) {
        return false;
    }
    lobby_flow_join(app, room, true);
    return true;
}

static bool take_name_code(app_t *app, error_text_t *error)
{
    prompt_t *prompt = &app->online.prompt;
    entry_trim(prompt->text);
    prompt->caret = entry_focus(entry_of(app));
    if (!prompt->text[0] || strlen(prompt->text) >= NAME_CODE_SIZE) {
        return FAIL(error, "type the code, which looks like ABCD-EFGH-JKMN");
    }
    text_copy(app->connection.codes[prompt->player], NAME_CODE_SIZE, prompt->text);
    app_dial(app);
    return true;
}

void prompt_ask_name(app_t *app, void (*then)(app_t *app), void (*back)(app_t *app))
{
    app->online.prompt =
        (prompt_t){.title = "What is your name?", .take = take_name, .then = then, .back = back};
    memcpy(app->online.prompt.text, app->setup.names[0], NAME_SIZE);
    show(app, &NAME_SCREEN,
         "Up to 16 characters, in any script. There is no sign-up: a server keeps the name and its "
         "rating for this computer.");
}

void prompt_ask_other_name(app_t *app, int32_t player, const char *why, void (*then)(app_t *app),
                           void (*back)(app_t *app))
{
    prompt_t *prompt = &app->online.prompt;
    *prompt = (prompt_t){.title = "That name is taken",
                         .player = player,
                         .take = take_name,
                         .then = then,
                         .back = back};
    memcpy(prompt->text, app->setup.names[player], NAME_SIZE);
    describe_next_name(prompt->text);
    show(app, &NAME_SCREEN, why);
}

void prompt_ask_code(app_t *app)
{
    app->online.prompt = (prompt_t){.title = "Join by code", .take = take_code, .back = app_resume};
    show(app, &CODE_SCREEN, "Type the code of a friend's room, or paste its link.");
}

void prompt_ask_name_code(app_t *app, int32_t player, const char *why, void (*back)(app_t *app))
{
    app->online.prompt = (prompt_t){
        .title = "Your one-time code", .player = player, .take = take_name_code, .back = back};
    show(app, &CODE_SCREEN, why);
}

void prompt_ask_password(app_t *app, const char *why)
{
    app->online.prompt =
        (prompt_t){.title = "Password", .take = take_password, .back = app_disconnect};
    show(app, &PASSWORD_SCREEN, phrase("%s. Its host can tell you.", why).text);
}

/* A pad spells as on an arcade's table of scores: up and down roll the last letter. */
static void spell(entry_t entry, caret_t *caret, ui_input_t input)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz ";
    size_t length = strlen(entry.text);
    const char *last = length > 0 ? strchr(letters, entry.text[length - 1]) : NULL;
    char next[] = "A";
    *caret = (caret_t){length, false};
    if (input_down(input) && last) {
        next[0] = letters[ring_step((int32_t)(last - letters), input_down(input),
                                    (int32_t)strlen(letters))];
    }
    if (input.command != COMMAND_RIGHT) {
        entry_edit(entry, caret, (ui_input_t){.command = COMMAND_ERASE});
    }
    if (input.command != COMMAND_LEFT) {
        entry_edit(entry, caret, (ui_input_t){.command = COMMAND_TYPE, .text = next});
    }
}

static void take_input(app_t *app, ui_input_t input)
{
    prompt_t *prompt = &app->online.prompt;
    error_text_t error;
    if (input.by_letter) {
        return;
    }
    if (input.command == COMMAND_BACK) {
        prompt->back(app);
    } else if (input.command == COMMAND_ACCEPT) {
        if (!prompt->take(app, &error)) {
            app_toast(app, COLOUR_DANGER, error.text);
        }
    } else if (app->ui.pad_names && (input_down(input) || input_across(input))) {
        spell(entry_of(app), &prompt->caret, input);
    } else {
        entry_edit(entry_of(app), &prompt->caret, input);
    }
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const prompt_t *prompt = &app->online.prompt;
    box_t box = box_around(box_centre(ui->page.box), fmin(WIDTH, ui->page.box.w - 32), 330);
    sprite_hero(&ui->canvas, (pose_t){box_centre(box_cut_top(&box, 60)), 48, DIR_RIGHT,
                                      COLOUR_ACCENT, ui->seconds * 1.5});
    label_draw(&ui->canvas, box_cut_top(&box, 56),
               (style_t){20, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_NEON}, prompt->title);
    char stars[ADDRESS_TEXT_SIZE] = "";
    memset(stars, '*', strlen(prompt->text));
    widget_entry(ui, box_around(box_centre(box_cut_top(&box, 44)), 260, 30),
                 app->screen == &PASSWORD_SCREEN ? stars : prompt->text, "", NO_ROW,
                 &prompt->caret);
    widget_button(ui, box_around(box_centre(box_cut_top(&box, 40)), 260, 28),
                  app->screen == &NAME_SCREEN ? "That's me" : "Join", NO_ROW, true);
    const hint_t hints[] = {{COMMAND_DOWN, ui->pad_names ? "Letter" : NULL},
                            {COMMAND_RIGHT, ui->pad_names ? "Erase, add" : NULL},
                            {COMMAND_ACCEPT, "Go on"},
                            {COMMAND_BACK, "Back"}};
    widget_hints(ui, box_cut_bottom(&box, 24), ALIGN_CENTRE, hints, COUNT_OF(hints));
    label_wrap(&ui->canvas, box_inset(box, 0, 12),
               (style_t){10, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN}, prompt->detail.text);
}

const screen_t NAME_SCREEN = {"name", take_input, draw};
const screen_t CODE_SCREEN = {"code", take_input, draw};
const screen_t PASSWORD_SCREEN = {"password", take_input, draw};
