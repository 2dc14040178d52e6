#include "client/app/screens/prompt.h"

#include "base/text.h"
#include "client/app/lobby_text.h"
#include "client/render/draw/sprites.h"
#include "protocol/names.h"

#include <assert.h>
#include <string.h>

enum { WIDTH = 420 };

typedef struct prompt_screen {
    screen_t base;
    server_connection_t *connection;
    match_setup_t *setup;
    preferences_t *preferences;
    connection_failure_t *failure;

    const char *heading;
    error_text_t detail;
    char text[ADDRESS_TEXT_SIZE];
    caret_t caret;
    int32_t player;
    const char *name; /* the player's in the set-up, if a name is asked for */
    destination_t after_name;
    next_t (*take)(struct prompt_screen *screen); /* checks the answer, and acts on it */
} prompt_screen_t;

static text_entry_t entry_of(prompt_screen_t *screen)
{
    if (screen->base.id == SCREEN_PASSWORD) {
        return (text_entry_t){screen->text, PASSWORD_SIZE, PASSWORD_SIZE};
    }
    return screen->name ? (text_entry_t){screen->text, NAME_SIZE, NAME_CHARACTERS_MAX}
                        : (text_entry_t){screen->text, ADDRESS_TEXT_SIZE, ADDRESS_TEXT_SIZE};
}

static void place_caret(void *state)
{
    prompt_screen_t *screen = state;
    screen->caret = entry_focus(entry_of(screen));
}

static next_t take_password(prompt_screen_t *screen)
{
    if (!screen->text[0]) {
        return screen_refuse(&screen->base, "type the password first");
    }
    text_copy(screen->setup->password, PASSWORD_SIZE, screen->text);
    address_format(&screen->connection->address, screen->setup->password_server);
    return go(MOVE_DIAL_AGAIN);
}

static next_t take_name(prompt_screen_t *screen)
{
    match_setup_t setup = *screen->setup;
    error_text_t error;
    if (!name_normalise(screen->text, setup.names[screen->player], &error) ||
        !match_setup_check_names(&setup, &error)) {
        return screen_refuse(&screen->base, error.text);
    }
    *screen->setup = setup;
    memcpy(screen->preferences->names[screen->player], screen->name, NAME_SIZE);
    return go_afresh(screen->after_name);
}

static next_t take_room_code(prompt_screen_t *screen)
{
    address_t link;
    error_text_t error;
    entry_trim(screen->text);
    place_caret(screen);
    bool is_link = address_parse(screen->text, &link, &error) && link.room[0];
    const char *room = is_link ? link.room : screen->text;
    return room_name_check(room, &error) ? go_to_room(room, true)
                                         : screen_refuse(&screen->base, error.text);
}

static next_t take_name_code(prompt_screen_t *screen)
{
    entry_trim(screen->text);
    place_caret(screen);
    if (!screen->text[0] || strlen(screen->text) >= NAME_CODE_SIZE) {
        return screen_refuse(&screen->base, "type the code, which looks like ABCD-EFGH-JKMN");
    }
    text_copy(screen->connection->codes[screen->player], NAME_CODE_SIZE, screen->text);
    return go(MOVE_DIAL_AGAIN);
}

/* Without its code, a reserved name has to give way to another. Without another name, the player
 * goes back to the last one that the server let in, if there was one. */
static next_t give_up(prompt_screen_t *screen)
{
    server_connection_t *connection = screen->connection;
    if (!screen->name) {
        connection->codes[screen->player][0] = 0;
        error_set(&screen->failure->error, "Without its code, you need another name.");
        return go_afresh(SCREEN_OTHER_NAME);
    }
    if (!connection->accepted_names[0][0]) {
        return go(MOVE_DISCONNECT);
    }
    if (strcmp(screen->preferences->names[0], screen->setup->names[0]) == 0) {
        memcpy(screen->preferences->names[0], connection->accepted_names[0], NAME_SIZE);
    }
    memcpy(screen->setup->names, connection->accepted_names, sizeof connection->accepted_names);
    return go(MOVE_TO_LOBBY);
}

/* A pad spells as on an arcade's table of scores: up and down roll the last letter. */
static void spell(text_entry_t entry, caret_t *caret, ui_input_t input)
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

/* A name that is taken may be the player's own on another device. */
static bool offers_code(const prompt_screen_t *screen)
{
    return screen->base.id == SCREEN_OTHER_NAME && screen->connection->security.fingerprint[0];
}

/* A pad spells with its directions, and a keyboard's key for "next" is a letter here. */
static command_t code_command(const ui_t *ui)
{
    return ui->pad_names ? COMMAND_NEXT : COMMAND_DOWN;
}

static next_t take_input(void *state, ui_input_t input)
{
    prompt_screen_t *screen = state;
    if (input.by_letter) {
        return STAY;
    }
    if (input.command == COMMAND_BACK) {
        return give_up(screen);
    }
    if (input.command == code_command(&screen->base.shell->ui) && offers_code(screen)) {
        return go_afresh(SCREEN_NAME_CODE);
    }
    if (input.command == COMMAND_ACCEPT) {
        return screen->take(screen);
    }
    if (screen->base.shell->ui.pad_names && (input_down(input) || input_across(input))) {
        spell(entry_of(screen), &screen->caret, input);
    } else {
        entry_edit(entry_of(screen), &screen->caret, input);
    }
    return STAY;
}

static void draw(void *state, ui_t *ui)
{
    prompt_screen_t *screen = state;
    box_t box = box_around(box_centre(ui->page.box), fmin(WIDTH, ui->page.box.w - 32), 330);
    sprite_hero(&ui->canvas, (pose_t){box_centre(box_cut_top(&box, 60)), 48, DIR_RIGHT,
                                      COLOUR_ACCENT, ui->seconds * 1.5});
    label_draw(&ui->canvas, box_cut_top(&box, 56),
               (style_t){20, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_NEON}, screen->heading);
    char stars[ADDRESS_TEXT_SIZE] = "";
    memset(stars, '*', strlen(screen->text));
    widget_entry(ui, box_around(box_centre(box_cut_top(&box, 44)), 260, 30),
                 screen->base.id == SCREEN_PASSWORD ? stars : screen->text, "", NO_ROW,
                 &screen->caret);
    widget_button(ui, box_around(box_centre(box_cut_top(&box, 40)), 260, 28),
                  screen->name ? "That's me" : "Join", NO_ROW, true);
    WIDGET_HINTS(ui, box_cut_bottom(&box, 24), {COMMAND_DOWN, ui->pad_names ? "Letter" : NULL},
                 {COMMAND_RIGHT, ui->pad_names ? "Erase, add" : NULL}, {COMMAND_ACCEPT, "Go on"},
                 {code_command(ui), offers_code(screen) ? "I have a code" : NULL},
                 {COMMAND_BACK, "Back"});
    label_wrap(&ui->canvas, box_inset(box, 0, 12), style_centred(10, COLOUR_QUIET),
               screen->detail.text);
}

static void ask(prompt_screen_t *screen, const char *title, const char *heading, const char *detail,
                next_t (*take)(prompt_screen_t *screen))
{
    screen->base.title = title;
    screen->heading = heading;
    screen->detail = as_sentence(detail);
    screen->take = take;
}

static void ask_name(prompt_screen_t *screen, const char *heading, const char *detail,
                     destination_t after)
{
    ask(screen, "name", heading, detail, take_name);
    screen->name = screen->setup->names[screen->player];
    screen->after_name = after;
    memcpy(screen->text, screen->name, NAME_SIZE);
}

static void ask_own_name(prompt_screen_t *screen, destination_t after, destination_t on_back)
{
    ask_name(
        screen, "What is your name?",
        "Up to 16 characters, in any script. There is no sign-up: a server keeps the name and its "
        "rating for this computer.",
        after);
    screen->base.on_back = on_back;
}

screen_t *prompt_screen(destination_t id, server_connection_t *connection, match_setup_t *setup,
                        preferences_t *preferences, connection_failure_t *failure)
{
    prompt_screen_t screen = {.base = {.role = ROLE_PAGE,
                                       .open = place_caret,
                                       .input = take_input,
                                       .draw = draw,
                                       .takes_text = true},
                              .connection = connection,
                              .setup = setup,
                              .preferences = preferences,
                              .failure = failure};
    const char *why = failure->error.text;
    switch (id) {
    case SCREEN_NAME_FOR_SERVERS:
        ask_own_name(&screen, SCREEN_SERVERS, MOVE_DISCONNECT);
        break;
    case SCREEN_NAME_TO_CONNECT:
        ask_own_name(&screen, MOVE_CONNECT, MOVE_DISCONNECT);
        break;
    case SCREEN_CHANGE_NAME:
        ask_own_name(&screen, MOVE_TO_LOBBY, MOVE_BACK);
        break;
    case SCREEN_OTHER_NAME:
        screen.player = failure->player;
        ask_name(&screen, "That name is taken", why, MOVE_DIAL_AGAIN);
        describe_next_name(screen.text);
        break;
    case SCREEN_NAME_CODE:
        screen.player = failure->player;
        ask(&screen, "code", "Your one-time code", why, take_name_code);
        break;
    case SCREEN_ROOM_CODE:
        ask(&screen, "code", "Join by code", "Type the code of a friend's room, or paste its link.",
            take_room_code);
        screen.base.on_back = MOVE_BACK;
        break;
    default:
        assert(id == SCREEN_PASSWORD);
        ask(&screen, "password", "Password", phrase("%s. Its host can tell you.", why).text,
            take_password);
        screen.base.on_back = MOVE_DISCONNECT;
    }
    return screen_copy(&screen, sizeof screen);
}
