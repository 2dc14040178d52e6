#include "client/sdl/app.h"

#include "base/product.h"
#include "base/text.h"
#include "client/sdl/draw/palette.h"
#include "client/sdl/screens/layers.h"
#include "client/sdl/screens/leaving.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TOAST_SECONDS 3.0
#define TOAST_LETTERS_PER_SECOND 25.0

void app_show(app_t *app, const screen_t *screen)
{
    if (app->screen != screen) {
        app->screen = screen;
        app->screen_since = app->ui.seconds;
        app->ui.hotspot_count = 0;
        /* It must be off the board by the end of the countdown. */
        if (screen == &MATCH_SCREEN) {
            app->toast.until = fmin(app->toast.until, app->ui.seconds + TOAST_SECONDS);
        }
    }
}

void app_show_form(app_t *app)
{
    app->form_from_servers = app->screen == &SERVERS_SCREEN;
    app->form = form_open(&app->plan, &app->shelf);
    app_show(app, &SETUP_SCREEN);
}

problem_t app_sentence(const char *text)
{
    problem_t sentence;
    problem_set(&sentence, "%s", text);
    size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz'");
    if (text[0] >= 'a' && text[0] <= 'z' && text[word] == ' ') {
        sentence.text[0] -= 'a' - 'A';
    }
    return sentence;
}

void app_toast(app_t *app, colour_t colour, const char *text)
{
    app->toast.words = app_sentence(text);
    app->toast.colour = colour;
    app->toast.from_server = false;
    app->toast.until =
        app->ui.seconds + TOAST_SECONDS + (double)strlen(text) / TOAST_LETTERS_PER_SECOND;
}

void app_dismiss_toast(app_t *app)
{
    app->toast.until = app->toast.from_server ? app->toast.until : 0;
}

void app_announce(app_t *app, colour_t colour, const char *text)
{
    app_toast(app, colour, text);
    app->toast.from_server = true;
    app->toast.until += TOAST_SECONDS;
}

void app_end_visit(app_t *app)
{
    entrant_close(&app->online.entrant);
    visit_end(&app->visit);
    app->ended_match[0] = 0;
    app->leaving = STAYING;
    app->from_command_line = false;
    app->toast.until = 0;
    app_show(app, &TITLE_SCREEN);
}

void app_report(app_t *app, const char *text)
{
    fprintf(stderr, PRODUCT_SLUG ": %s\n", text);
    if (app->from_command_line) {
        app->exit_status = EXIT_FAILURE;
    }
}

static void fail(app_t *app, const char *title, problem_t problem)
{
    app_report(app, problem.text);
    app->failure.title = title;
    app->failure.problem = app_sentence(problem.text);
    app->failure.offers_free_port = app->visit.hosting && !app->visit.link && app->plan.port != 0;
    app_end_visit(app);
    app_show(app, &FAILURE_SCREEN);
}

void app_dial(app_t *app)
{
    char server[ADDRESS_TEXT_SIZE];
    visit_format_server(&app->visit, server);
    text_copy(app->visit.options.password, PASSWORD_SIZE,
              strcmp(server, app->plan.password_server) == 0 ? app->plan.password : "");
    entrant_forget_link(&app->online.entrant);
    visit_dial(&app->visit);
    app->notice_serial = 0;
    app->shows_minds = false;
    app->leaving = STAYING;
    app->online.waiting_focus = 0;
    app_resume(app);
}

void app_start(app_t *app)
{
    address_t address;
    session_options_t options;
    problem_t problem;
    if (!plan_resolve(&app->plan, &app->shelf, &address, &options, &problem)) {
        app_toast(app, COLOUR_DANGER, problem.text);
        return;
    }
    bytes_t maze_text = {0};
    if (options.purpose != JOIN_ROOM) {
        options.settings = app->online.quick_settings;
    } else if (app->plan.maze != NOT_SHELVED) {
        shelf_write(&app->shelf.items[app->plan.maze], &maze_text);
    }
    options.maze_text = bytes_span(&maze_text);
    if (visit_begin(&app->visit, &app->plan, address, &options, &problem)) {
        app->online.lobby = (lobby_list_t){0};
        app->online.room_must_exist = false;
        app_dial(app);
    } else {
        fail(app, plan_is_offline(&app->plan) ? "Cannot start" : "Cannot host", problem);
    }
    bytes_free(&maze_text);
}

void app_open(app_t *app, opening_t opening)
{
    const plan_t *plan = &app->plan;
    settings_t *quick = &app->online.quick_settings;
    *quick = plan->settings;
    if (plan->maze != NOT_SHELVED) {
        text_copy(quick->maze, sizeof quick->maze, app->shelf.items[plan->maze].maze->name);
    }
    app_show(app, &TITLE_SCREEN);
    if (opening == OPEN_FORM) {
        app_show_form(app);
    } else if (opening == OPEN_MATCH) {
        app->from_command_line = true;
        if (plan->via_lobby) {
            online_with_name(app, app_start);
        } else {
            app_start(app);
        }
    }
}

void app_close(app_t *app)
{
    entrant_close(&app->online.entrant);
    visit_end(&app->visit);
    discovery_stop(app->online.servers.discovery);
    layers_close(app);
    shelf_free(&app->shelf);
    names_screen_close(&app->names_screen);
}

static void announce_result(app_t *app, const scene_t *scene)
{
    const result_t *result = &scene->result;
    if (strcmp(app->ended_match, result->match) != 0) {
        memcpy(app->ended_match, result->match, sizeof app->ended_match);
        app->verdict = story_result(scene);
        bytes_t line = {0};
        result_add_json(&line, result);
        puts(bytes_text(&line));
        fflush(stdout);
        bytes_free(&line);
    }
}

static const screen_t *screen_for(const app_t *app, const scene_t *scene)
{
    join_purpose_t purpose = app->visit.options.purpose;
    bool on_air =
        scene->status == SESSION_JOINED && scene->in_room && scene->room.state != ROOM_WAITING;
    if (purpose == JOIN_TV && !on_air) {
        return &TV_SCREEN;
    }
    if (scene->status == SESSION_CONNECTING) {
        return app->online.entrant.is_cut_off ? &OUTAGE_SCREEN : &CONNECTING_SCREEN;
    }
    if (!scene->in_room) {
        return app->online.entrant.sheet.query.id ? &TOURNAMENT_SCREEN : &LOBBY_SCREEN;
    }
    if (purpose == JOIN_QUICK && scene->room.state == ROOM_WAITING) {
        return &SEARCHING_SCREEN;
    }
    if (scene->has_result) {
        return &RESULT_SCREEN;
    }
    bool drawable = scene->has_view && scene->maze;
    if (scene->room.state == ROOM_PLAYING) {
        /* Until the first frame arrives, a screen that needs none stays. */
        return drawable                       ? &MATCH_SCREEN
               : app->screen == &MATCH_SCREEN ? &CONNECTING_SCREEN
                                              : app->screen;
    }
    bool playing_out = scene->room.state == ROOM_FINISHED && app->screen == &MATCH_SCREEN;
    return playing_out && drawable  ? &MATCH_SCREEN
           : scene->room.tournament ? &FIXTURE_SCREEN
                                    : &WAITING_SCREEN;
}

/* Any other screen that is opened during a visit stays until it is left, and takes Esc itself. */
static bool follows_scene(const screen_t *screen)
{
    return screen == &CONNECTING_SCREEN || screen == &WAITING_SCREEN || screen == &MATCH_SCREEN ||
           screen == &RESULT_SCREEN || screen == &LOBBY_SCREEN || screen == &SEARCHING_SCREEN ||
           screen == &TV_SCREEN || screen == &FIXTURE_SCREEN;
}

void app_resume(app_t *app)
{
    app_show(app, &CONNECTING_SCREEN);
    app_show(app, screen_for(app, &app->visit.scene));
}

void app_update(app_t *app)
{
    layers_update(app);
    servers_update(app);
    tv_update(app);
    entrant_keep_trying(app);
    if (!app->visit.link) {
        return;
    }
    visit_refresh(&app->visit);
    const scene_t *scene = &app->visit.scene;
    effects_update(&app->effects, scene);
    lookout_update(&app->lookout, scene, app->ui.seconds);
    visit_follow_hero(&app->visit, app->lookout.heroes[0]);
    if (scene->has_result) {
        announce_result(app, scene);
    }
    if (scene->notice_serial != app->notice_serial) {
        app->notice_serial = scene->notice_serial;
        app_announce(app, COLOUR_WARNING, scene->notice.text);
    }
    if (scene->status == SESSION_FAILED && scene->refusal == REFUSED_BY_HOST) {
        layers_close(app);
        fail(app, "The host has sent you away", scene->problem);
        return;
    }
    if (online_update(app)) {
        return;
    }
    /* A result is still worth reading after its server has gone. */
    if (scene->status == SESSION_FAILED && !scene->has_result) {
        fail(app,
             scene->in_room           ? "The game has ended"
             : app->visit.has_arrived ? "The server is out of reach"
                                      : "Cannot join",
             scene->problem);
        return;
    }
    if (scene->status == SESSION_JOINED) {
        app->exit_status = EXIT_SUCCESS;
    }
    bool must_play = scene->local_count > 0 && scene->room.state == ROOM_PLAYING;
    if (follows_scene(app->screen) || app->screen == &OUTAGE_SCREEN || must_play) {
        app_show(app, screen_for(app, scene));
    }
    leaving_update(app);
    asides_update(app);
}

void app_input(app_t *app, input_t input)
{
    if (layers_input(app, input) || asides_input(app, input)) {
        return;
    }
    if (app->screen != &MATCH_SCREEN) {
        app_dismiss_toast(app);
    }
    if (app->leaving != STAYING) {
        leaving_input(app, input);
    } else if (follows_scene(app->screen) && input.command == COMMAND_BACK) {
        leaving_ask(app, false);
    } else {
        app->screen->input(app, input);
    }
}

void app_announce_maze(app_t *app, int32_t place, const maze_notes_t *notes)
{
    problem_t words;
    problem_set(&words, "The maze is \"%s\"", app->shelf.items[place].maze->name);
    for (int32_t i = 0; i < notes->count; i++) {
        fprintf(stderr, PRODUCT_SLUG ": warning: %s\n", notes->texts[i]);
        if (strlen(words.text) + strlen(notes->texts[i]) + 2 < PROBLEM_SIZE) {
            problem_set(&words, "%s%s %s", words.text, i ? ";" : ":", notes->texts[i]);
        }
    }
    app_toast(app, notes->count ? COLOUR_WARNING : COLOUR_INFO, words.text);
}

void app_drop_file(app_t *app, const char *path)
{
    if (layers_drop_file(app, path)) {
        return;
    }
    const scene_t *scene = &app->visit.scene;
    if (scene->room.tournament) {
        app_toast(app, COLOUR_WARNING, "A tournament's maze is its host's to choose.");
        return;
    }
    if (scene->in_room && (scene->status != SESSION_JOINED || scene->local_count == 0 ||
                           scene->room.state == ROOM_PLAYING)) {
        app_toast(app, COLOUR_WARNING, "Only a player can change the maze, between matches.");
        return;
    }
    maze_notes_t notes = {0};
    problem_t problem;
    plan_t *plan = app->screen == &SETUP_SCREEN ? app->form.plan : &app->plan;
    int32_t mode = scene->in_room ? scene->room.settings.mode : plan->settings.mode;
    int32_t place = shelf_add_file(&app->shelf, path, mode, &notes, &problem);
    if (place == NOT_SHELVED) {
        app_toast(app, COLOUR_DANGER, problem.text);
        return;
    }
    if (scene->in_room && !shelf_suits(&app->shelf, place, mode)) {
        app_toast(app, COLOUR_WARNING,
                  "That map is too large for this mode. Choose Arena in the room's settings, and "
                  "drop it again.");
        return;
    }
    app_announce_maze(app, place, &notes);
    plan_set_maze(&app->plan, &app->shelf, place);
    if (scene->in_room) {
        visit_bring_maze(&app->visit, &app->shelf.items[place]);
    } else if (app->screen == &SETUP_SCREEN) {
        plan_set_maze(plan, &app->shelf, place);
        app->form = form_open(plan, &app->shelf);
    }
}

void app_draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const scene_t *scene = &app->visit.scene;
    vec_t foot = {box_centre(ui->page.box).x, ui->page.box.h - FOOTER_HEIGHT - 12};
    double width = fmin(ui->page.box.w - 20, 520);
    ui->hotspot_count = 0;
    const screen_t *layer = layers_top(app);
    (layer ? layer : app->screen)->draw(app);
    if (!layer && app->screen != &TV_SCREEN && scene->status == SESSION_RECONNECTING) {
        ui_cover(ui);
        widget_dialog(
            ui,
            (banner_t){"Reconnecting…", app_sentence(scene->problem.text).text, COLOUR_WARNING, 0},
            &(hint_t){COMMAND_BACK, "Give up"}, 1);
    }
    if (app->leaving != STAYING) {
        leaving_draw(app);
    }
    if (ui->seconds < app->toast.until) {
        pen_t faded = pen_faded(&ui->pen, (app->toast.until - ui->seconds) * 3);
        widget_notice(&faded, foot, width, app->toast.colour, app->toast.words.text);
    }
}

bool app_takes_text(const app_t *app)
{
    return app->screen == &SETUP_SCREEN || app->screen == &SERVERS_SCREEN ||
           app->screen == &NAME_SCREEN || app->screen == &CODE_SCREEN ||
           app->screen == &PASSWORD_SCREEN;
}

const char *app_state(const app_t *app)
{
    const scene_t *scene = &app->visit.scene;
    return layers_top(app)                         ? layers_top(app)->state
           : app->online.entrant.asks_to_withdraw  ? "withdraw?"
           : app->leaving != STAYING               ? "leave?"
           : scene->status == SESSION_RECONNECTING ? "reconnecting"
           : app->screen == &MATCH_SCREEN          ? story_state(scene)
                                                   : app->screen->state;
}
