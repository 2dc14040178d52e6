#include "client/app/screens/host_key.h"

#include "platform/files.h"

#include <string.h>

enum { KEY_FILE_MAX = 4096, WIDTH = 440, HEIGHT = 190 };

typedef struct {
    screen_t base;
    const server_connection_t *connection;
    tournament_host_t *host;
    caret_t caret;
} host_key_screen_t;

static text_entry_t entry_of(tournament_host_t *host)
{
    return (text_entry_t){host->typed_key, HOST_KEY_SIZE, HOST_KEY_SIZE - 1};
}

static next_t take_input(void *state, ui_input_t input)
{
    host_key_screen_t *screen = state;
    if (input.by_letter || entry_edit(entry_of(screen->host), &screen->caret, input) ||
        input.command != COMMAND_ACCEPT) {
        return STAY;
    }
    entry_trim(screen->host->typed_key);
    if (!screen->host->typed_key[0]) {
        return screen_refuse(&screen->base, "paste the key, or drop host.key on this window");
    }
    tournament_host_send_with_key(screen->host, screen->connection);
    return go(MOVE_BACK);
}

static void take_file(void *state, const char *path)
{
    host_key_screen_t *screen = state;
    bytes_t file = {0};
    error_text_t error;
    if (file_read(path, KEY_FILE_MAX, &file, &error)) {
        screen->caret = entry_focus(entry_of(screen->host));
        take_input(screen, (ui_input_t){COMMAND_PASTE, NO_ROW, false, bytes_text(&file)});
    } else {
        screen_refuse(&screen->base, error.text);
    }
    bytes_free(&file);
}

/* The key is not shown, since the window may be on a projector. */
static void draw(void *state, ui_t *ui)
{
    host_key_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    box_t box = box_around(box_centre(ui->page.box), fmin(panes.heading.w, WIDTH), HEIGHT);
    char stars[HOST_KEY_SIZE] = "";
    memset(stars, '*', strlen(screen->host->typed_key));
    widget_heading(ui, box_cut_top(&box, panes.heading.h + 8), "The host's key");
    widget_entry(ui, box_cut_top(&box, 30), stars, "", NO_ROW, &screen->caret);
    box_cut_top(&box, 14);
    label_wrap(&ui->canvas, box, style_plain(10, COLOUR_QUIET),
               phrase("Only the host of %s can do that. Paste the key from host.key in that "
                      "server's data folder, or drop that file here.",
                      screen->connection->invite.game)
                   .text);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_ACCEPT, "Go on"}, {COMMAND_BACK, "Back"});
}

screen_t *host_key_screen(const server_connection_t *connection, tournament_host_t *host)
{
    return SCREEN_NEW(host_key_screen_t,
                      .base = {.title = "host's key",
                               .role = ROLE_PAGE,
                               .input = take_input,
                               .take_file = take_file,
                               .draw = draw,
                               .on_back = MOVE_BACK,
                               .takes_text = true},
                      .connection = connection, .host = host, .caret = entry_focus(entry_of(host)));
}
