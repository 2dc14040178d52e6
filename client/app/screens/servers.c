#include "base/product.h"
#include "base/text.h"
#include "client/app/app.h"
#include "client/app/ui/rows.h"
#include "client/render/draw/palette.h"

/* The servers that were found come first, then the recent ones, and last the button for the form.
 */
enum { ROW_ADDRESS, ROW_SEARCH, ROW_FIRST_SERVER };
enum { WIDTH = 460, ROW_HEIGHT = 30 };

static int32_t server_count(const servers_t *servers)
{
    return servers->found.count + servers->recent.count;
}

static const address_t *server_at(const servers_t *servers, int32_t place)
{
    return place < servers->found.count ? &servers->found.servers[place].address
                                        : &servers->recent.servers[place - servers->found.count];
}

static bool is_on_recent(const servers_t *servers)
{
    int32_t place = servers->focus - ROW_FIRST_SERVER;
    return place >= servers->found.count && place < server_count(servers);
}

static entry_t entry_of(servers_t *servers)
{
    return (entry_t){servers->typed, sizeof servers->typed, sizeof servers->typed};
}

void servers_open(app_t *app)
{
    servers_t *servers = &app->online.servers;
    error_text_t error;
    if (!recent_load(&servers->recent, &error)) {
        app_toast(app, COLOUR_WARNING, error.text);
    }
    servers->caret = entry_focus(entry_of(servers));
    servers->focus = server_count(servers) > 0 ? ROW_FIRST_SERVER : ROW_ADDRESS;
    app_show(app, &SERVERS_SCREEN);
}

void servers_update(app_t *app)
{
    servers_t *servers = &app->online.servers;
    if (!servers->discovery) {
        return;
    }
    int32_t before = servers->found.count;
    servers->found = *discovery_poll(servers->discovery);
    if (servers->focus >= ROW_FIRST_SERVER + before) {
        servers->focus += servers->found.count - before;
    } else if (servers->focus == ROW_SEARCH && before == 0 && servers->found.count > 0) {
        servers->focus = ROW_FIRST_SERVER;
    }
    if (!servers->found.searching || app->screen != &SERVERS_SCREEN) {
        discovery_stop(servers->discovery);
        servers->discovery = NULL;
    }
}

static void search(app_t *app)
{
    servers_t *servers = &app->online.servers;
    error_text_t error;
    if (servers->discovery) {
        return;
    }
    servers->found.count = 0;
    servers->discovery = discovery_start(PRODUCT_PORT, &error);
    servers->has_searched = servers->discovery;
    if (!servers->discovery) {
        app_toast(app, COLOUR_WARNING, error.text);
    }
}

static void forget(app_t *app)
{
    servers_t *servers = &app->online.servers;
    error_text_t error;
    if (!recent_remove(server_at(servers, servers->focus - ROW_FIRST_SERVER), &error) ||
        !recent_load(&servers->recent, &error)) {
        app_toast(app, COLOUR_DANGER, error.text);
    }
}

/* An invitation link leads straight to its room. */
static void go_to(app_t *app, const char *text)
{
    address_t address = {0};
    error_text_t unused; /* starting says what is wrong with an address */
    bool invited = address_parse(text, &address, &unused) && address.room[0];
    match_setup_set_purpose(&app->setup, PURPOSE_JOIN);
    text_copy(app->setup.address, sizeof app->setup.address, text);
    app->setup.entrance = invited ? JOIN_ROOM : JOIN_BROWSE;
    app->setup.via_lobby = true;
    app_start(app);
}

static void choose(app_t *app)
{
    servers_t *servers = &app->online.servers;
    int32_t place = servers->focus - ROW_FIRST_SERVER;
    if (servers->focus == ROW_ADDRESS) {
        entry_trim(servers->typed);
        servers->caret = entry_focus(entry_of(servers));
        go_to(app, servers->typed);
    } else if (servers->focus == ROW_SEARCH) {
        search(app);
    } else if (place < server_count(servers)) {
        char text[ADDRESS_TEXT_SIZE];
        address_format(server_at(servers, place), text);
        go_to(app, text);
    } else {
        match_setup_set_purpose(&app->setup, PURPOSE_JOIN);
        app_show_form(app);
    }
}

static void take_input(app_t *app, ui_input_t input)
{
    servers_t *servers = &app->online.servers;
    if (input.by_letter) {
        return;
    }
    servers->focus =
        input.command == COMMAND_TYPE || input.command == COMMAND_PASTE
            ? ROW_ADDRESS
            : rows_step(servers->focus, ROW_FIRST_SERVER + server_count(servers) + 1, input);
    if (input.command == COMMAND_BACK) {
        app_show(app, &TITLE_SCREEN);
    } else if (input.command == COMMAND_ACCEPT) {
        choose(app);
    } else if (servers->focus == ROW_ADDRESS) {
        entry_edit(entry_of(servers), &servers->caret, input);
    } else if (input.command == COMMAND_DELETE && is_on_recent(servers)) {
        forget(app);
    }
}

static void draw_server(app_t *app, box_t box, int32_t place)
{
    const servers_t *servers = &app->online.servers;
    const canvas_t *canvas = &app->ui.canvas;
    int32_t row = ROW_FIRST_SERVER + place;
    bool found = place < servers->found.count;
    const char *name = found ? servers->found.servers[place].name : "";
    char address[ADDRESS_TEXT_SIZE];
    address_format(server_at(servers, place), address);
    box = rows_draw_row(&app->ui, box_inset(box, 0, 2), row, row == servers->focus);
    box.w -=
        10 + label_draw(canvas, box,
                        (style_t){9, found ? COLOUR_INFO : COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN},
                        found ? address : "recent");
    label_draw(canvas, box, (style_t){11, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN},
               name[0] ? name : address);
}

static void draw_list(app_t *app, box_t box)
{
    servers_t *servers = &app->online.servers;
    if (server_count(servers) == 0) {
        rows_draw_none(&app->ui, box, "The servers that you visit will be listed here.");
    }
    rows_sight_t sight = rows_scroll(&app->ui, box, ROW_HEIGHT, ROW_FIRST_SERVER,
                                     server_count(servers), servers->focus, &servers->first_shown);
    for (int32_t place = sight.first; place < sight.end; place++) {
        draw_server(app, box_cut_top(&sight.box, ROW_HEIGHT), place);
    }
}

static const char *help(const servers_t *servers)
{
    bool found_none = servers->has_searched && !servers->discovery && servers->found.count == 0;
    if (servers->focus == ROW_ADDRESS) {
        return "Type the host's address, or paste a link with Ctrl+V.";
    }
    if (servers->focus == ROW_SEARCH) {
        return found_none ? "No server answered. Ask the host for the address, or host a game."
                          : "Asks the computers on this network whether they host a game.";
    }
    return servers->focus < ROW_FIRST_SERVER + server_count(servers)
               ? "Go to this server's lobby."
               : "Go straight to a room by its name, alone or with a second player here.";
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const servers_t *servers = &app->online.servers;
    panes_t panes = layout_panes(ui->page);
    box_t box = {0, panes.heading.y, fmin(WIDTH, panes.heading.w),
                 panes.footer.y - panes.heading.y};
    box.x = (ui->page.box.w - box.w) / 2;
    widget_heading(ui, box_cut_top(&box, panes.heading.h + 4), "Play online");
    label_wrap(&ui->canvas, box_inset(box_cut_bottom(&box, 44), 0, 5),
               (style_t){10, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN}, help(servers));

    box_t line = box_cut_top(&box, 30);
    widget_button(ui, box_cut_right(&line, 100), "Connect", ROW_ADDRESS, false);
    line.w -= 8;
    widget_entry(ui, line, servers->typed, "Address or invitation link", ROW_ADDRESS,
                 servers->focus == ROW_ADDRESS ? &servers->caret : NULL);
    widget_button(ui, box_inset(box_cut_top(&box, 46), 0, 9),
                  servers->discovery ? "Searching…" : "Search the local network", ROW_SEARCH,
                  servers->focus == ROW_SEARCH);
    int32_t last = ROW_FIRST_SERVER + server_count(servers);
    widget_button(ui, box_inset(box_cut_bottom(&box, 40), 0, 6), "Join a named room", last,
                  servers->focus == last);
    draw_list(app, box);

    const hint_t hints[] = {{COMMAND_DOWN, "Move"},
                            {COMMAND_ACCEPT, "Choose"},
                            {COMMAND_DELETE, is_on_recent(servers) ? "Forget" : NULL},
                            {COMMAND_BACK, "Back"}};
    widget_hints(ui, panes.footer, ALIGN_CENTRE, hints, COUNT_OF(hints));
}

const screen_t SERVERS_SCREEN = {"servers", take_input, draw};
