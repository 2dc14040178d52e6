#include "client/app/screens/servers.h"

#include "base/product.h"
#include "base/text.h"
#include "client/app/ui/rows.h"
#include "client/native/discovery.h"
#include "client/native/recent.h"

/* The servers that were found come first, then the recent ones, and last the button for the form.
 */
enum { ROW_ADDRESS, ROW_SEARCH, ROW_FIRST_SERVER };
enum { WIDTH = 460, ROW_HEIGHT = 30 };

typedef struct {
    screen_t base;
    match_setup_t *setup;
    char typed[ADDRESS_TEXT_SIZE];
    caret_t caret;
    recent_t recent;
    discovery_t *discovery; /* only while a search runs */
    bool has_searched;
    found_t found;
    int32_t focus, first_shown;
} servers_screen_t;

static int32_t server_count(const servers_screen_t *screen)
{
    return screen->found.count + screen->recent.count;
}

static const address_t *server_at(const servers_screen_t *screen, int32_t place)
{
    return place < screen->found.count ? &screen->found.servers[place].address
                                       : &screen->recent.servers[place - screen->found.count];
}

static bool is_on_recent(const servers_screen_t *screen)
{
    int32_t place = screen->focus - ROW_FIRST_SERVER;
    return place >= screen->found.count && place < server_count(screen);
}

static text_entry_t entry_of(servers_screen_t *screen)
{
    return (text_entry_t){screen->typed, sizeof screen->typed, sizeof screen->typed};
}

static void open_screen(void *state)
{
    servers_screen_t *screen = state;
    error_text_t error;
    if (!recent_load(&screen->recent, &error)) {
        shell_toast(screen->base.shell, COLOUR_WARNING, error.text);
    }
    screen->caret = entry_focus(entry_of(screen));
    screen->focus = server_count(screen) > 0 ? ROW_FIRST_SERVER : ROW_ADDRESS;
}

static void stop_search(void *state)
{
    servers_screen_t *screen = state;
    discovery_stop(screen->discovery);
    screen->discovery = NULL;
}

static next_t update(void *state)
{
    servers_screen_t *screen = state;
    screen->base.action = screen->focus == ROW_SEARCH ? "Search" : "Connect";
    if (!screen->discovery) {
        return STAY;
    }
    int32_t before = screen->found.count;
    screen->found = *discovery_poll(screen->discovery);
    if (screen->focus >= ROW_FIRST_SERVER + before) {
        screen->focus += screen->found.count - before;
    } else if (screen->focus == ROW_SEARCH && before == 0 && screen->found.count > 0) {
        screen->focus = ROW_FIRST_SERVER;
    }
    if (!screen->found.searching) {
        stop_search(screen);
    }
    return STAY;
}

static void search(servers_screen_t *screen)
{
    error_text_t error;
    if (screen->discovery) {
        return;
    }
    screen->found.count = 0;
    screen->discovery = discovery_start(PRODUCT_PORT, &error);
    screen->has_searched = screen->discovery;
    if (!screen->discovery) {
        shell_toast(screen->base.shell, COLOUR_WARNING, error.text);
    }
}

static void forget(servers_screen_t *screen)
{
    error_text_t error;
    if (!recent_remove(server_at(screen, screen->focus - ROW_FIRST_SERVER), &error) ||
        !recent_load(&screen->recent, &error)) {
        shell_toast(screen->base.shell, COLOUR_DANGER, error.text);
    }
}

/* An invitation link leads straight to its room. */
static next_t connect_to(servers_screen_t *screen, const char *text)
{
    address_t address = {0};
    error_text_t unused; /* starting says what is wrong with an address */
    bool invited = address_parse(text, &address, &unused) && address.room[0];
    match_setup_set_purpose(screen->setup, PURPOSE_JOIN);
    text_copy(screen->setup->address, sizeof screen->setup->address, text);
    screen->setup->entrance = invited ? JOIN_ROOM : JOIN_BROWSE;
    screen->setup->via_lobby = true;
    return go(MOVE_CONNECT);
}

static next_t choose(servers_screen_t *screen)
{
    int32_t place = screen->focus - ROW_FIRST_SERVER;
    if (screen->focus == ROW_ADDRESS) {
        entry_trim(screen->typed);
        screen->caret = entry_focus(entry_of(screen));
        return connect_to(screen, screen->typed);
    }
    if (screen->focus == ROW_SEARCH) {
        search(screen);
        return STAY;
    }
    if (place < server_count(screen)) {
        char text[ADDRESS_TEXT_SIZE];
        address_format(server_at(screen, place), text);
        return connect_to(screen, text);
    }
    match_setup_set_purpose(screen->setup, PURPOSE_JOIN);
    return go(SCREEN_SETUP);
}

static next_t take_input(void *state, ui_input_t input)
{
    servers_screen_t *screen = state;
    if (input.by_letter) {
        return STAY;
    }
    screen->focus =
        input.command == COMMAND_TYPE || input.command == COMMAND_PASTE
            ? ROW_ADDRESS
            : rows_step(screen->focus, ROW_FIRST_SERVER + server_count(screen) + 1, input);
    if (input.command == COMMAND_ACCEPT) {
        return choose(screen);
    }
    if (screen->focus == ROW_ADDRESS) {
        entry_edit(entry_of(screen), &screen->caret, input);
    } else if (input.command == COMMAND_DELETE && is_on_recent(screen)) {
        forget(screen);
    }
    return STAY;
}

static void draw_server(servers_screen_t *screen, ui_t *ui, box_t box, int32_t place)
{
    const canvas_t *canvas = &ui->canvas;
    int32_t row = ROW_FIRST_SERVER + place;
    bool found = place < screen->found.count;
    const char *name = found ? screen->found.servers[place].name : "";
    char address[ADDRESS_TEXT_SIZE];
    address_format(server_at(screen, place), address);
    box = rows_draw_row(ui, box_inset(box, 0, 2), row, row == screen->focus);
    box.w -= 10 + label_draw(canvas, box, style_right(9, found ? COLOUR_INFO : COLOUR_QUIET),
                             found ? address : "recent");
    label_draw(canvas, box, style_plain(11, COLOUR_TEXT), name[0] ? name : address);
}

static void draw_list(servers_screen_t *screen, ui_t *ui, box_t box)
{
    if (server_count(screen) == 0) {
        rows_draw_none(ui, box, "The servers that you visit will be listed here.");
    }
    visible_rows_t visible = rows_scroll(ui, box, ROW_HEIGHT, ROW_FIRST_SERVER,
                                         server_count(screen), screen->focus, &screen->first_shown);
    for (int32_t place = visible.first; place < visible.end; place++) {
        draw_server(screen, ui, box_cut_top(&visible.box, ROW_HEIGHT), place);
    }
}

static const char *help(const servers_screen_t *screen)
{
    bool found_none = screen->has_searched && !screen->discovery && screen->found.count == 0;
    if (screen->focus == ROW_ADDRESS) {
        return "Type the host's address, or paste a link with Ctrl+V.";
    }
    if (screen->focus == ROW_SEARCH) {
        return found_none ? "No server answered. Ask the host for the address, or host a game."
                          : "Asks the computers on this network whether they host a game.";
    }
    return screen->focus < ROW_FIRST_SERVER + server_count(screen)
               ? "Go to this server's lobby."
               : "Go straight to a room by its name, alone or with a second player here.";
}

static void draw(void *state, ui_t *ui)
{
    servers_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    box_t box = {0, panes.heading.y, fmin(WIDTH, panes.heading.w),
                 panes.footer.y - panes.heading.y};
    box.x = (ui->page.box.w - box.w) / 2;
    widget_heading(ui, box_cut_top(&box, panes.heading.h + 4), "Play online");
    label_wrap(&ui->canvas, box_inset(box_cut_bottom(&box, 44), 0, 5), style_plain(10, COLOUR_TEXT),
               help(screen));

    box_t line = box_cut_top(&box, 30);
    widget_button(ui, box_cut_right(&line, 100), "Connect", ROW_ADDRESS, false);
    line.w -= 8;
    widget_entry(ui, line, screen->typed, "Address or invitation link", ROW_ADDRESS,
                 screen->focus == ROW_ADDRESS ? &screen->caret : NULL);
    widget_button(ui, box_inset(box_cut_top(&box, 46), 0, 9),
                  screen->discovery ? "Searching…" : "Search the local network", ROW_SEARCH,
                  screen->focus == ROW_SEARCH);
    int32_t last = ROW_FIRST_SERVER + server_count(screen);
    widget_button(ui, box_inset(box_cut_bottom(&box, 40), 0, 6), "Join a named room", last,
                  screen->focus == last);
    draw_list(screen, ui, box);

    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"}, {COMMAND_ACCEPT, "Choose"},
                 {COMMAND_DELETE, is_on_recent(screen) ? "Forget" : NULL}, {COMMAND_BACK, "Back"});
}

screen_t *servers_screen(match_setup_t *setup)
{
    return SCREEN_NEW(servers_screen_t,
                      .base = {.title = "servers",
                               .role = ROLE_PAGE,
                               .open = open_screen,
                               .update = update,
                               .input = take_input,
                               .draw = draw,
                               .close = stop_search,
                               .on_back = MOVE_BACK,
                               .remembers = true,
                               .takes_text = true},
                      .setup = setup);
}
