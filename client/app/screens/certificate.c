#include "client/app/screens/certificate.h"

#include "client/app/lobby_text.h"
#include "client/app/ui/rows.h"
#include "client/native/known_hosts.h"

enum { STAY_AWAY, SAME_SERVER, OTHER_SERVER, CHOICES };
enum { WIDTH = 520 };

static const struct {
    const char *text, *help;
} CHOICE_WORDS[CHOICES] = {
    {"Do not connect", "No name or secret has been sent to it."},
    {"The host confirms the new fingerprint",
     "The secrets that own your names there will be sent to whoever holds this certificate."},
    {"Treat it as another server",
     "Your old secrets stay on this computer. You keep your names only if it has the old scores."},
};

typedef struct {
    screen_t base;
    const address_t *address;
    const security_t *security;
    int32_t focus;
    bool confirming;
} certificate_screen_t;

static next_t accept_it(certificate_screen_t *screen)
{
    error_text_t error;
    return known_hosts_accept(screen->address, screen->security->fingerprint,
                              screen->focus == SAME_SERVER, &error)
               ? go(MOVE_DIAL_AGAIN)
               : screen_refuse(&screen->base, error.text);
}

static next_t take_input(void *state, ui_input_t input)
{
    certificate_screen_t *screen = state;
    if (screen->confirming) {
        screen->confirming = input.command != COMMAND_BACK;
        return input.command == COMMAND_ACCEPT ? accept_it(screen) : STAY;
    }
    screen->focus = rows_step(screen->focus, CHOICES, input);
    screen->confirming = input.command == COMMAND_ACCEPT && screen->focus != STAY_AWAY;
    if (input.command == COMMAND_BACK || (input.command == COMMAND_ACCEPT && !screen->confirming)) {
        return go(MOVE_DISCONNECT);
    }
    return STAY;
}

static void draw_fingerprint(const canvas_t *canvas, box_t box, const char *label,
                             const char *fingerprint, colour_t colour)
{
    canvas_panel(canvas, box, COLOUR_PANEL, colour == COLOUR_QUIET ? COLOUR_EDGE : colour);
    box = box_inset(box, 12, 6);
    label_draw(canvas, box_cut_left(&box, 64), (style_t){10, colour, ALIGN_LEFT, WEIGHT_BOLD},
               label);
    double height = box.h / 2;
    for (int32_t half = 0; half < 2; half++) {
        label_draw(canvas, box_cut_top(&box, height), style_centred(11, COLOUR_TEXT),
                   describe_fingerprint(fingerprint, half).text);
    }
}

static void draw(void *state, ui_t *ui)
{
    certificate_screen_t *screen = state;
    const style_t body = style_centred(10, COLOUR_TEXT);
    char address[ADDRESS_TEXT_SIZE];
    address_format(screen->address, address);
    box_t box = box_around(box_centre(ui->page.box), fmin(WIDTH, ui->page.box.w - 24), 456);
    label_draw(&ui->canvas, box_cut_top(&box, 42),
               (style_t){19, COLOUR_DANGER, ALIGN_CENTRE, WEIGHT_NEON},
               "The certificate has changed");
    label_draw(&ui->canvas, box_cut_top(&box, 24),
               (style_t){12, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_BOLD}, address);
    label_wrap(&ui->canvas, box_inset(box_cut_top(&box, 72), 0, 4), body,
               screen->security->was_public
                   ? "It had a publicly trusted certificate, and this one is not. Someone may be "
                     "posing as the server. Ask its host for the fingerprint before you go on."
                   : "The host may have set the server up anew, or someone may be posing as it. "
                     "Ask the host for its fingerprint before you go on.");
    draw_fingerprint(&ui->canvas, box_inset(box_cut_top(&box, 62), 0, 3), "Before",
                     screen->security->remembered, COLOUR_QUIET);
    draw_fingerprint(&ui->canvas, box_inset(box_cut_top(&box, 62), 0, 3), "Now",
                     screen->security->fingerprint, COLOUR_WARNING);
    box_cut_top(&box, 10);
    for (int32_t choice = 0; choice < CHOICES; choice++) {
        widget_button(ui, box_around(box_centre(box_cut_top(&box, 34)), 380, 28),
                      CHOICE_WORDS[choice].text, choice, choice == screen->focus);
    }
    WIDGET_HINTS(ui, box_cut_bottom(&box, 24), {COMMAND_DOWN, "Move"}, {COMMAND_ACCEPT, "Choose"},
                 {COMMAND_BACK, "Back"});
    label_wrap(&ui->canvas, box_inset(box, 0, 8), body, CHOICE_WORDS[screen->focus].help);
    if (screen->confirming) {
        widget_question(ui, "Accept the new certificate?", CHOICE_WORDS[screen->focus].help,
                        "Accept it", "Back");
    }
}

screen_t *certificate_screen(const address_t *address, const security_t *security)
{
    return SCREEN_NEW(
        certificate_screen_t,
        .base = {.title = "certificate", .role = ROLE_PAGE, .input = take_input, .draw = draw},
        .address = address, .security = security);
}
