#include "base/product.h"
#include "base/text.h"
#include "client/io/recent.h"
#include "client/sdl/app.h"
#include "client/sdl/draw/palette.h"
#include "client/sdl/screens/scores.h"
#include "os/system.h"

#include <stdio.h>
#include <string.h>

void online_with_name(app_t *app, void (*then)(app_t *app))
{
    if (app->plan.is_named || app->preferences.names[0][0]) {
        then(app);
    } else {
        prompt_ask_name(app, then, app_end_visit);
    }
}

static session_options_t options_for(const app_t *app, join_purpose_t purpose)
{
    session_options_t options = {
        .purpose = purpose,
        .players = purpose == JOIN_TV ? 0 : max_i32(1, app->plan.players),
        .settings = app->online.quick_settings,
        .readies_by_hand = purpose == JOIN_ROOM,
    };
    memcpy(options.names, app->plan.names, sizeof options.names);
    return options;
}

static void move(app_t *app, const session_options_t *options)
{
    app->visit.via_lobby = true;
    app->online.room_must_exist = false;
    visit_aim(&app->visit, options);
    app_dial(app);
}

static void move_to(app_t *app, join_purpose_t purpose)
{
    session_options_t options = options_for(app, purpose);
    move(app, &options);
}

void online_go_to_lobby(app_t *app)
{
    move_to(app, JOIN_BROWSE);
}

void online_quick_match(app_t *app)
{
    move_to(app, JOIN_QUICK);
}

void online_watch_tv(app_t *app)
{
    move_to(app, JOIN_TV);
}

static bool is_listed(const room_list_t *list, const char *room)
{
    for (int32_t i = 0; i < list->open_count; i++) {
        if (text_equal_any_case(list->open[i].name, room)) {
            return true;
        }
    }
    return false;
}

/* A server makes any room that a player names. One made by mistake is private, and left at once.
 * A listed room is joined with no wish, or the server would say that it keeps its own settings. */
void online_join(app_t *app, const char *room, bool to_play)
{
    session_options_t options = options_for(app, JOIN_ROOM);
    options.settings = (settings_t){.is_private = !is_listed(&app->visit.scene.room_list, room)};
    text_copy(options.room, sizeof options.room, room);
    text_to_upper(options.room);
    to_play &= !tournament_of_room_name(options.room); /* its players are seated from the lobby */
    options.players = to_play ? options.players : 0;
    move(app, &options);
    app->online.room_must_exist = to_play;
}

static void show_draft(app_t *app)
{
    app->form = form_open(&app->online.draft, &app->shelf);
    app_show(app, &SETUP_SCREEN);
}

void online_draft_room(app_t *app)
{
    plan_t *draft = &app->online.draft;
    *draft = app->plan;
    plan_set_purpose(draft, PURPOSE_CREATE);
    draft->players = max_i32(1, app->plan.players);
    draft->settings = app->online.quick_settings;
    draft->standard = app->visit.scene.standard;
    show_draft(app);
}

void online_draft_changes(app_t *app)
{
    const scene_t *scene = &app->visit.scene;
    app->online.draft = (plan_t){.purpose = PURPOSE_CHANGE,
                                 .players = scene->local_count,
                                 .settings = scene->room.settings,
                                 .standard = scene->standard};
    show_draft(app);
}

static bool create_room(app_t *app, problem_t *problem)
{
    plan_t *draft = &app->online.draft;
    session_options_t options;
    room_code((uint64_t)system_seed(), draft->room);
    if (!plan_session(draft, &app->shelf, draft->room, &options, problem)) {
        return false;
    }
    bytes_t maze_text = {0};
    shelf_write(&app->shelf.items[draft->maze], &maze_text);
    options.maze_text = bytes_span(&maze_text);
    memcpy(app->plan.names, draft->names, sizeof draft->names);
    move(app, &options);
    bytes_free(&maze_text);
    return true;
}

static bool change_room(app_t *app, problem_t *problem)
{
    settings_t settings;
    if (!plan_settings(&app->online.draft, &settings, problem)) {
        return false;
    }
    const settings_t *before = &app->visit.scene.room.settings;
    if (mode_terrain(settings.mode) == mode_terrain(before->mode)) {
        memcpy(settings.maze, before->maze, sizeof settings.maze);
    }
    visit_change_settings(&app->visit, &settings);
    app_resume(app);
    return true;
}

void online_finish_draft(app_t *app)
{
    problem_t problem;
    bool creates = app->online.draft.purpose == PURPOSE_CREATE;
    if (!(creates ? create_room : change_room)(app, &problem)) {
        app_toast(app, COLOUR_DANGER, problem.text);
    }
}

bool online_returns_to_lobby(const app_t *app)
{
    const visit_t *visit = &app->visit;
    /* From the lobby, an entrant would be led straight back to a match that has yet to start. */
    if (entrant_is_seated(&visit->scene)) {
        return visit->scene.room.state != ROOM_WAITING;
    }
    return visit->via_lobby && visit->options.purpose != JOIN_BROWSE;
}

static void dial_with_new_names(app_t *app)
{
    memcpy(app->visit.options.names, app->plan.names, sizeof app->plan.names);
    app_dial(app);
}

static void give_up_new_name(app_t *app)
{
    const visit_t *visit = &app->visit;
    if (!visit->accepted_names[0][0]) {
        app_end_visit(app);
        return;
    }
    if (strcmp(app->preferences.names[0], app->plan.names[0]) == 0) {
        memcpy(app->preferences.names[0], visit->accepted_names[0], NAME_SIZE);
    }
    memcpy(app->plan.names, visit->accepted_names, sizeof app->plan.names);
    online_go_to_lobby(app);
}

static void ask_for_unreserved_name(app_t *app)
{
    int32_t player = app->online.prompt.player;
    app->visit.codes[player][0] = 0;
    prompt_ask_other_name(app, player, "The host keeps that name for whoever has its code.",
                          dial_with_new_names, give_up_new_name);
}

/* A refusal quotes the name that is in the way. */
static int32_t refused_player(const visit_t *visit)
{
    return visit->options.players > 1 &&
           strstr(visit->scene.problem.text, phrase("\"%s\"", visit->options.names[1]).text);
}

static void fall_back_to_lobby(app_t *app, problem_t why)
{
    online_go_to_lobby(app);
    app_toast(app, COLOUR_WARNING, why.text);
}

static bool recover(app_t *app)
{
    visit_t *visit = &app->visit;
    problem_t problem = visit->scene.problem;
    session_options_t options = visit->options;
    if (visit->security.certificate_changed) {
        app_report(app, problem.text);
        certificate_open(app);
    } else if (visit->scene.refusal == REFUSED_NAME_RESERVED && visit->security.fingerprint[0]) {
        int32_t player = refused_player(visit);
        app_report(app, problem.text);
        visit_hang_up(visit);
        prompt_ask_name_code(app, player, problem.text, ask_for_unreserved_name);
    } else if (visit->scene.refusal == REFUSED_NAME_TAKEN ||
               visit->scene.refusal == REFUSED_NAME_RESERVED) {
        int32_t player = refused_player(visit);
        app_report(app, problem.text);
        visit_hang_up(visit);
        prompt_ask_other_name(app, player, problem.text, dial_with_new_names, give_up_new_name);
    } else if (visit->scene.refusal == REFUSED_PASSWORD && visit->security.kind != SECURITY_PLAIN) {
        app_report(app, problem.text);
        visit_hang_up(visit);
        prompt_ask_password(app, problem.text);
    } else if (entrant_outlast_failure(app)) {
        return true;
    } else if (options.purpose == JOIN_TV && !visit->server) {
        tv_retry_later(app);
    } else if (visit->scene.refusal == REFUSED_ROOM_FULL && app->online.room_must_exist) {
        online_join(app, options.room, false);
        app_toast(app, COLOUR_WARNING, "That room is full, so you are watching it.");
    } else if (online_returns_to_lobby(app) && !visit->scene.has_result) {
        fall_back_to_lobby(app, problem);
    } else {
        return false;
    }
    return true;
}

static void arrive(app_t *app)
{
    visit_t *visit = &app->visit;
    const scene_t *scene = &visit->scene;
    problem_t problem;
    visit->has_arrived = true;
    if (!visit->server && !recent_add(&visit->address, &problem)) {
        fprintf(stderr, PRODUCT_SLUG ": warning: %s\n", problem.text);
    }
    if (scene->motd[0] && visit->options.purpose != JOIN_BROWSE) {
        app_announce(app, COLOUR_INFO, scene->motd);
    }
    /* The lobby says so itself, and a notice would have given the reason as well. */
    if (scene->local_count > 0 && scene->people[0].kind == PLAYER_GUEST && !scene->notice_serial) {
        app_toast(app, COLOUR_WARNING, "You are playing as a guest, so nothing is rated.");
    }
}

static bool has_made_the_room(const scene_t *scene)
{
    return scene->room.state == ROOM_WAITING && story_other_players(scene) == 0;
}

bool online_update(app_t *app)
{
    visit_t *visit = &app->visit;
    const scene_t *scene = &visit->scene;
    if (scene->status == SESSION_FAILED) {
        return recover(app);
    }
    if (scene->status != SESSION_JOINED) {
        return false;
    }
    if (!visit->has_arrived) {
        arrive(app);
    }
    if (visit->options.players > 0) {
        memcpy(visit->accepted_names, visit->options.names, sizeof visit->accepted_names);
    }
    if (app->online.room_must_exist && has_made_the_room(scene)) {
        problem_t problem;
        problem_set(&problem, "Nobody is in a room called %s.", scene->room.name);
        fall_back_to_lobby(app, problem);
        return true;
    }
    app->online.room_must_exist = false;
    scores_update(app);
    return entrant_update(app);
}
