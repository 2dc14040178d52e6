#include "client/app/app.h"
#include "client/app/lobby_text.h"
#include "client/app/ui/rows.h"
#include "client/native/known_hosts.h"
#include "client/render/draw/palette.h"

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

void certificate_open(app_t *app)
{
    app->online.certificate = (certificate_t){.security = app->connection.security};
    server_connection_hang_up(&app->connection);
    app_show(app, &CERTIFICATE_SCREEN);
}

static void accept_it(app_t *app)
{
    const certificate_t *warning = &app->online.certificate;
    error_text_t error;
    if (known_hosts_accept(&app->connection.address, warning->security.fingerprint,
                           warning->focus == SAME_SERVER, &error)) {
        app_dial(app);
    } else {
        app_toast(app, COLOUR_DANGER, error.text);
    }
}

static void take_input(app_t *app, ui_input_t input)
{
    certificate_t *warning = &app->online.certificate;
    if (warning->confirming) {
        warning->confirming = input.command != COMMAND_BACK;
        if (input.command == COMMAND_ACCEPT) {
            accept_it(app);
        }
        return;
    }
    warning->focus = rows_step(warning->focus, CHOICES, input);
    warning->confirming = input.command == COMMAND_ACCEPT && warning->focus != STAY_AWAY;
    if (input.command == COMMAND_BACK ||
        (input.command == COMMAND_ACCEPT && !warning->confirming)) {
        app_disconnect(app);
    }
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
        label_draw(canvas, box_cut_top(&box, height),
                   (style_t){11, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN},
                   describe_fingerprint(fingerprint, half).text);
    }
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const certificate_t *warning = &app->online.certificate;
    const style_t body = {10, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN};
    char address[ADDRESS_TEXT_SIZE];
    address_format(&app->connection.address, address);
    box_t box = box_around(box_centre(ui->page.box), fmin(WIDTH, ui->page.box.w - 24), 456);
    label_draw(&ui->canvas, box_cut_top(&box, 42),
               (style_t){19, COLOUR_DANGER, ALIGN_CENTRE, WEIGHT_NEON},
               "The certificate has changed");
    label_draw(&ui->canvas, box_cut_top(&box, 24),
               (style_t){12, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_BOLD}, address);
    label_wrap(&ui->canvas, box_inset(box_cut_top(&box, 72), 0, 4), body,
               warning->security.was_public
                   ? "It had a publicly trusted certificate, and this one is not. Someone may be "
                     "posing as the server. Ask its host for the fingerprint before you go on."
                   : "The host may have set the server up anew, or someone may be posing as it. "
                     "Ask the host for its fingerprint before you go on.");
    draw_fingerprint(&ui->canvas, box_inset(box_cut_top(&box, 62), 0, 3), "Before",
                     warning->security.remembered, COLOUR_QUIET);
    draw_fingerprint(&ui->canvas, box_inset(box_cut_top(&box, 62), 0, 3), "Now",
                     warning->security.fingerprint, COLOUR_WARNING);
    box_cut_top(&box, 10);
    for (int32_t choice = 0; choice < CHOICES; choice++) {
        widget_button(ui, box_around(box_centre(box_cut_top(&box, 34)), 380, 28),
                      CHOICE_WORDS[choice].text, choice, choice == warning->focus);
    }
    const hint_t hints[] = {
        {COMMAND_DOWN, "Move"}, {COMMAND_ACCEPT, "Choose"}, {COMMAND_BACK, "Back"}};
    widget_hints(ui, box_cut_bottom(&box, 24), ALIGN_CENTRE, hints, COUNT_OF(hints));
    label_wrap(&ui->canvas, box_inset(box, 0, 8), body, CHOICE_WORDS[warning->focus].help);
    if (warning->confirming) {
        const hint_t answers[] = {{COMMAND_ACCEPT, "Accept it"}, {COMMAND_BACK, "Back"}};
        ui_cover(ui);
        widget_dialog(ui,
                      (banner_t){"Accept the new certificate?", CHOICE_WORDS[warning->focus].help,
                                 COLOUR_WARNING, 0},
                      answers, COUNT_OF(answers));
    }
}

const screen_t CERTIFICATE_SCREEN = {"certificate", take_input, draw};
