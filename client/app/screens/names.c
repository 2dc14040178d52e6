#include "client/app/screens/names.h"

#include "base/product.h"
#include "base/text.h"
#include "client/app/ui/rows.h"
#include "client/native/identity.h"
#include "client/native/name_transfer.h"
#include "client/native/record_file.h"
#include "client/native/session_thread.h"
#include "platform/locked_file.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACTION_COPY, ACTION_SAVE, ACTION_PASTE, ACTION_CODE, ACTIONS };

/* The hotspots of the actions come before those of the list. */
enum { FIRST_ROW = ACTIONS, ROW_HEIGHT = 26, EXPORT_FILES_MAX = 999 };

static const char *const ACTION_LABELS[ACTIONS] = {"Copy", "Save to a file", "Paste", "Get a code"};

#define EXPORT_HELP                                                                                \
    "For playing under a name on another computer. Keep it to yourself: whoever has it can play "  \
    "as you."

static const char *const ACTION_HELP[ACTIONS] = {
    [ACTION_CODE] = "Lets a phone or another computer have one name too. Its server must be "
                    "running. To bring a name here, join under it and give its code.",
    [ACTION_COPY] = EXPORT_HELP,
    [ACTION_SAVE] = EXPORT_HELP,
    [ACTION_PASTE] = "Adds names that were copied on another computer. You can also drop their "
                     "file on this window.",
};

typedef struct {
    screen_t base;
    identity_t *list;
    int32_t count;
    int32_t focus; /* 0 for all of them, then one for each */
    int32_t first; /* of those in sight */
    int32_t action;
    error_text_t error; /* why there is no list */

    session_thread_t *link; /* while a server is told of a code */
    scene_t scene;
    session_options_t offer;
    bool shows_code;
} names_screen_t;

static void hang_up(names_screen_t *screen)
{
    if (screen->link) {
        session_thread_close(screen->link);
        screen->link = NULL;
    }
}

static void close_screen(void *state)
{
    hang_up(state);
    free(((names_screen_t *)state)->list);
}

static void reload(void *state)
{
    names_screen_t *screen = state;
    hang_up(screen);
    free(screen->list);
    screen->focus = screen->first = 0;
    screen->error = (error_text_t){0};
    if (!identity_list(&screen->list, &screen->count, &screen->error) || screen->count == 0) {
        screen->action = ACTION_PASTE;
    }
}

static void import(names_screen_t *screen, span_t text, const char *source)
{
    error_text_t error;
    int32_t added = 0;
    if (text.size > RECORD_FILE_SIZE_MAX) {
        shell_toast(screen->base.shell, COLOUR_DANGER, "That is too long to be a list of names.");
    } else if (!identity_import(text, source, &added, &error)) {
        shell_toast(screen->base.shell, COLOUR_DANGER, error.text);
    } else {
        reload(screen);
        shell_toast(screen->base.shell, COLOUR_INFO,
                    added ? phrase("Added %d name%s.", COUNTED(added)).text
                          : "This computer already has those names.");
    }
}

static void paste(names_screen_t *screen)
{
    char *text = SDL_GetClipboardText();
    import(screen, span_of_text(text ? text : ""), "what you pasted");
    SDL_free(text);
}

static bool copy(identity_filter_t filter, error_text_t *error)
{
    bytes_t text = {0};
    bool done =
        identity_export(filter, &text, error) && (SDL_SetClipboardText(bytes_text(&text)) == 0 ||
                                                  FAIL(error, "cannot copy: %s", SDL_GetError()));
    bytes_free(&text);
    if (done) {
        error_set(error, "Copied. Paste it into this screen on the other computer.");
    }
    return done;
}

/* Into the home folder, under the first name that is free. */
static bool save(identity_filter_t filter, error_text_t *error)
{
    const char *home = getenv("HOME");
    if (!home || !home[0]) {
        return FAIL(error, "there is no home folder to save it in");
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/" PRODUCT_SLUG "-names.txt", home);
    for (int32_t number = 2; number <= EXPORT_FILES_MAX && !locked_file_is_missing(path);
         number++) {
        snprintf(path, sizeof path, "%s/" PRODUCT_SLUG "-names-%d.txt", home, number);
    }
    bool done = identity_export_file(filter, path, error);
    if (done) {
        error_set(error, "Saved as %s. Drop it on this screen on the other computer.", path);
    }
    return done;
}

static void export(names_screen_t *screen, int32_t action)
{
    const identity_t *one = screen->focus > 0 ? &screen->list[screen->focus - 1] : NULL;
    address_t server;
    error_text_t words;
    identity_filter_t filter = {0};
    if (one) {
        filter = (identity_filter_t){one->name, &server, one->fingerprint};
    }
    bool done = (!one || address_parse(one->server, &server, &words)) &&
                (action == ACTION_COPY ? copy : save)(filter, &words);
    shell_toast(screen->base.shell, done ? COLOUR_INFO : COLOUR_DANGER, words.text);
}

static void ask_for_code(names_screen_t *screen)
{
    const identity_t *one = screen->focus > 0 ? &screen->list[screen->focus - 1] : NULL;
    address_t server;
    error_text_t error = {"A code is for one name. Choose it in the list first."};
    if (one && !one->fingerprint[0]) {
        error_set(&error, "Play under that name on its server once, and then ask again.");
    } else if (one && address_parse(one->address, &server, &error)) {
        screen->offer = (session_options_t){0};
        name_transfer_offer(&screen->offer, one->name);
        screen->link = session_thread_open(&server, &screen->offer);
        return;
    }
    shell_toast(screen->base.shell, COLOUR_DANGER, error.text);
}

static next_t update(void *state)
{
    names_screen_t *screen = state;
    if (screen->link) {
        session_thread_scene(screen->link, &screen->scene);
        screen->shows_code = screen->scene.status == SESSION_JOINED;
        if (screen->scene.status == SESSION_FAILED) {
            shell_toast(screen->base.shell, COLOUR_DANGER,
                        as_sentence(screen->scene.error.text).text);
        }
        if (screen->scene.status != SESSION_CONNECTING) {
            hang_up(screen);
        }
    }
    screen->base.action = screen->shows_code ? screen->offer.offered_code : NULL;
    return STAY;
}

static next_t take_input(void *state, ui_input_t input)
{
    names_screen_t *screen = state;
    if (screen->link || screen->shows_code) {
        if (input.command == COMMAND_BACK ||
            (screen->shows_code && input.command == COMMAND_ACCEPT)) {
            hang_up(screen);
            screen->shows_code = false;
        }
        return STAY;
    }
    if (input.command == COMMAND_BACK) {
        return go(MOVE_BACK);
    }
    screen->focus = input.row >= FIRST_ROW
                        ? input.row - FIRST_ROW
                        : ring_step(screen->focus, input_down(input), screen->count + 1);
    screen->action = input.row != NO_ROW && input.row < ACTIONS ? input.row
                     : input.command == COMMAND_COPY            ? ACTION_COPY
                     : input.command == COMMAND_PASTE
                         ? ACTION_PASTE
                         : ring_step(screen->action, input_across(input), ACTIONS);
    if (input.command == COMMAND_ACCEPT || input.command == COMMAND_COPY ||
        input.command == COMMAND_PASTE) {
        if (screen->action == ACTION_PASTE) {
            paste(screen);
        } else if (screen->action == ACTION_CODE) {
            ask_for_code(screen);
        } else {
            export(screen, screen->action);
        }
    }
    return STAY;
}

static void draw_row(names_screen_t *screen, ui_t *ui, box_t box, int32_t row)
{
    bool focused = row == screen->focus;
    widget_highlight(ui, box, COMMAND_NONE, FIRST_ROW + row, focused);
    box = box_inset(box, 8, 0);
    style_t name = {11, focused ? COLOUR_ACCENT : COLOUR_TEXT, ALIGN_LEFT,
                    row == 0 ? WEIGHT_BOLD : WEIGHT_PLAIN};
    style_t place = style_right(10, COLOUR_QUIET);
    box_t left = box_cut_left(&box, box.w / 2);
    if (row == 0) {
        label_draw(&ui->canvas, left, name, "All names");
        label_printf(&ui->canvas, box, place, "%d", screen->count);
        return;
    }
    const identity_t *it = &screen->list[row - 1];
    label_draw(&ui->canvas, left, name, it->name);
    if (strcmp(it->server, IDENTITY_THIS_COMPUTER) != 0) {
        label_draw(&ui->canvas, box, place, it->server);
    } else if (it->fingerprint[0]) {
        label_printf(&ui->canvas, box, place, "server %.6s on this computer", it->fingerprint);
    } else {
        label_draw(&ui->canvas, box, place, "games on this computer");
    }
}

static void draw_list(names_screen_t *screen, ui_t *ui, box_t box)
{
    visible_rows_t visible = rows_scroll(ui, box, ROW_HEIGHT, FIRST_ROW, screen->count + 1,
                                         FIRST_ROW + screen->focus, &screen->first);
    for (int32_t row = visible.first; row < visible.end; row++) {
        draw_row(screen, ui, box_cut_top(&visible.box, ROW_HEIGHT), row);
    }
}

static void draw_code(const names_screen_t *screen, ui_t *ui)
{
    ui_cover(ui);
    if (!screen->shows_code) {
        widget_dialog(ui, (banner_t){"One moment", "Asking the name's server.", COLOUR_INFO, 0},
                      &(hint_t){COMMAND_BACK, "Cancel"}, 1);
        return;
    }
    error_text_t detail;
    error_set(&detail,
              "On the other device, join as %s and give this code. It works once, for %d minutes. "
              "This computer keeps the name.",
              screen->scene.people[0].name, OFFERED_CODE_MINUTES);
    widget_dialog(ui, (banner_t){screen->offer.offered_code, detail.text, COLOUR_ACCENT, 0},
                  &(hint_t){COMMAND_ACCEPT, "Done"}, 1);
}

static void draw(void *state, ui_t *ui)
{
    names_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    box_t body = {panes.heading.x, panes.list.y, panes.heading.w, panes.help.y - panes.list.y};
    box_t actions = box_inset(box_cut_bottom(&body, 48), -4, 9);
    widget_heading(ui, panes.heading, "Your names");
    canvas_outline(&ui->canvas, body, 7, 1.3, COLOUR_EDGE);
    if (screen->count > 0) {
        draw_list(screen, ui, box_inset(body, 6, 6));
    } else {
        label_wrap(&ui->canvas, box_around(box_centre(body), body.w - 80, 90),
                   style_centred(11, screen->error.text[0] ? COLOUR_DANGER : COLOUR_QUIET),
                   screen->error.text[0] ? screen->error.text
                                         : "There are none yet. A name becomes yours on a "
                                           "server the first time that you play under it there.");
    }
    double width = actions.w / ACTIONS;
    for (int32_t action = 0; action < ACTIONS; action++) {
        widget_button(ui, box_inset(box_cut_left(&actions, width), 4, 0), ACTION_LABELS[action],
                      action, action == screen->action);
    }
    widget_help(ui, panes.help, ACTION_HELP[screen->action]);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, screen->count > 0 ? "Name" : NULL},
                 {COMMAND_RIGHT, "Action"}, {COMMAND_ACCEPT, ACTION_LABELS[screen->action]},
                 {COMMAND_BACK, "Back"});
    if (screen->link || screen->shows_code) {
        draw_code(screen, ui);
    }
}

static void take_file(void *state, const char *path)
{
    names_screen_t *screen = state;
    bytes_t text = {0};
    error_text_t error;
    if (file_read(path, RECORD_FILE_SIZE_MAX, &text, &error)) {
        import(screen, bytes_span(&text), path);
    } else {
        shell_toast(screen->base.shell, COLOUR_DANGER, error.text);
    }
    bytes_free(&text);
}

screen_t *names_screen(void)
{
    return SCREEN_NEW(names_screen_t, .base = {.title = "names",
                                               .role = ROLE_PAGE,
                                               .open = reload,
                                               .update = update,
                                               .input = take_input,
                                               .draw = draw,
                                               .take_file = take_file,
                                               .close = close_screen});
}
