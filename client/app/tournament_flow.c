#include "base/text.h"
#include "client/app/app.h"
#include "client/app/screens/layers.h"
#include "client/app/screens/tournament.h"
#include "client/app/tournament_text.h"
#include "client/render/draw/palette.h"

#include <string.h>

enum { RETRY_SECONDS = 2, PATIENCE_SECONDS = 600, RESULT_SECONDS = 3 };

bool tournament_flow_is_seated(const scene_t *scene)
{
    return scene->in_room && scene->room.tournament && scene->local_count > 0;
}

const tournament_row_t *tournament_flow_row(const app_t *app)
{
    const tournament_model_t *model = &app->online.entrant.model;
    int32_t entry = model->summary.own_entry;
    return entry == ENTRY_MADE || entry == ENTRY_WITHDRAWN
               ? tournament_model_row(model, app->connection.scene.people[0].name)
               : NULL;
}

void tournament_flow_open_list(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    tournament_model_open(&entrant->model, 0);
    entrant->list_first = entrant->list_focus = 0;
    app_show(app, &TOURNAMENTS_SCREEN);
}

static void turn_to(tournament_flow_t *entrant, int32_t id)
{
    tournament_model_open(&entrant->model, id);
    entrant->list_first = entrant->focus = 0;
    entrant->first_row_shown = entrant->first_fixture_shown = 0;
    entrant->has_placed_focus = entrant->asks_to_withdraw = false;
    entrant->awaited_replay[0] = 0;
}

void tournament_flow_open_table(app_t *app, int32_t id)
{
    turn_to(&app->online.entrant, id);
    app_show(app, &TOURNAMENT_SCREEN);
}

static void dismiss_stand_in(tournament_flow_t *entrant)
{
    if (entrant->stand_in) {
        session_thread_close(entrant->stand_in);
        entrant->stand_in = NULL;
        scene_free(&entrant->stand_in_scene);
        memset(&entrant->stand_in_scene, 0, sizeof entrant->stand_in_scene);
    }
}

void tournament_flow_forget_link(tournament_flow_t *entrant)
{
    dismiss_stand_in(entrant);
    entrant->list_serial = entrant->page_serial = 0;
    entrant->answer_serial = entrant->call_serial = 0;
    entrant->waiting_room[0] = entrant->awaited_replay[0] = 0;
    entrant->asks_to_withdraw = false;
}

void tournament_flow_close(tournament_flow_t *entrant)
{
    dismiss_stand_in(entrant);
    memset(entrant, 0, sizeof *entrant);
}

static bool is_news(int32_t *seen, int32_t serial)
{
    bool differs = *seen != serial;
    *seen = serial;
    return differs;
}

static bool holds_entry(const tournament_flow_t *entrant, const tournament_summary_t *summary)
{
    return summary->own_entry == ENTRY_MADE && !tournament_state_is_over(summary->state) &&
           summary->id != entrant->done_with;
}

static void follow(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const scene_t *scene = &app->connection.scene;
    const tournament_scene_t *news = &scene->tournaments;
    /* Those that are not over are all on the first page. */
    if (is_news(&entrant->list_serial, news->list_serial) && entrant->list_first == 0) {
        entrant->has_entered = false;
        for (int32_t i = 0; i < news->list.count; i++) {
            entrant->has_entered |= holds_entry(entrant, &news->list.items[i]);
        }
    }
    if (is_news(&entrant->page_serial, news->page_serial)) {
        tournament_model_take(&entrant->model, &news->page, app->ui.seconds);
        const tournament_row_t *own = tournament_flow_row(app);
        if (own && tournament_model_is_done_with(&entrant->model, own)) {
            entrant->done_with = entrant->model.summary.id;
        }
        entrant->has_entered |= holds_entry(entrant, &news->page.summary);
    }
    if (is_news(&entrant->answer_serial, news->answer_serial)) {
        entrant->model.rests_until = 0;
        if (news->answer.error[0]) {
            app_toast(app, COLOUR_DANGER, news->answer.error);
        }
    }
    bool at_result = app->screen == &RESULT_SCREEN && tournament_flow_is_seated(scene);
    bool in_lobby = !scene->in_room && app->connection.options.purpose != JOIN_TV;
    session_t *session = session_thread_lock(app->connection.link);
    session_follow_tournaments(session, in_lobby, entrant->list_first);
    session_follow_tournament(session,
                              app->screen == &TOURNAMENT_SCREEN || at_result
                                  ? tournament_model_query(&entrant->model, app->ui.seconds)
                                  : NULL);
    session_thread_unlock(app->connection.link);
}

/* Whatever was open gives way, since the no-show time is running. */
static void take_seat(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const room_info_t *room = &app->connection.scene.room;
    bool is_seated = tournament_flow_is_seated(&app->connection.scene);
    bool waits = is_seated && room->state == ROOM_WAITING;
    if (waits && strcmp(entrant->waiting_room, room->name) != 0) {
        layers_close(app);
        app->leaving = STAYING;
        app->online.waiting_focus = 0;
        if (app->toast.until <= entrant->warning_until) {
            app->toast.until = 0;
        }
        entrant->summonses++;
        turn_to(entrant, room->tournament);
        app_show(app, &FIXTURE_SCREEN);
    } else if (is_seated && room->state == ROOM_PLAYING &&
               (entrant->model.is_whole || entrant->model.query.id != room->tournament)) {
        turn_to(entrant, room->tournament); /* the match outdates what was read before it */
    }
    entrant->has_entered |= is_seated && room->state != ROOM_FINISHED;
    text_copy(entrant->waiting_room, sizeof entrant->waiting_room, waits ? room->name : "");
}

/* The server moves nobody out of an ordinary room, and only tells them. */
static bool is_called_away(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const scene_t *scene = &app->connection.scene;
    const tournament_call_t *call = &scene->tournaments.call;
    bool is_new = is_news(&entrant->call_serial, scene->tournaments.call_serial);
    if (!scene->in_room || scene->room.tournament || call->left_ms == 0) {
        return false;
    }
    bool is_playing = app->screen == &MATCH_SCREEN || scene->room.state == ROOM_PLAYING;
    if (is_new && is_playing) {
        entrant->summonses++;
        app_announce(app, COLOUR_WARNING,
                     phrase("Your tournament match against %s is ready. Finish or leave this one "
                            "within %s to play it.",
                            call->opponent, describe_time_left(call->left_ms).text)
                         .text);
        entrant->warning_until = app->toast.until;
    }
    bool reads_result = app->screen == &RESULT_SCREEN && call->left_ms > 2000 * RESULT_SECONDS &&
                        app->ui.seconds - app->screen_since < RESULT_SECONDS;
    return !is_playing && !reads_result;
}

static bool is_stand_in_seated(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const server_connection_t *connection = &app->connection;
    if (!entrant->has_entered || connection->options.players > 0) {
        return false;
    }
    if (!entrant->stand_in && app->ui.seconds >= entrant->retry_at) {
        session_options_t options = {.purpose = JOIN_BROWSE, .players = 1, .readies_by_hand = true};
        memcpy(options.names, connection->accepted_names, sizeof options.names);
        memcpy(options.password, connection->options.password, sizeof options.password);
        entrant->stand_in = session_thread_open(&connection->address, &options);
    }
    if (entrant->stand_in) {
        session_thread_scene(entrant->stand_in, &entrant->stand_in_scene);
    }
    if (entrant->stand_in_scene.status == SESSION_FAILED) {
        bool was_refused = entrant->stand_in_scene.refusal;
        dismiss_stand_in(entrant);
        entrant->retry_at = app->ui.seconds + RETRY_SECONDS;
        if (was_refused) {
            app_toast(app, COLOUR_WARNING,
                      "The server cannot call you to your match while you watch, so you are back "
                      "in the lobby.");
        }
        return was_refused;
    }
    return entrant->stand_in_scene.in_room;
}

bool tournament_flow_update(app_t *app)
{
    app->online.entrant.is_cut_off = false;
    take_seat(app);
    follow(app);
    tournament_screen_update(app);
    if (is_called_away(app) || is_stand_in_seated(app)) {
        lobby_flow_go_to_lobby(app);
        return true;
    }
    return false;
}

bool tournament_flow_outlast_failure(app_t *app)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const scene_t *scene = &app->connection.scene;
    bool may_pass = !scene->refusal || scene->refusal == REFUSED_SHUTDOWN ||
                    (entrant->is_cut_off && scene->refusal == REFUSED_LIMIT);
    if (!entrant->is_cut_off) {
        entrant->gives_up_at = app->ui.seconds + PATIENCE_SECONDS;
    }
    entrant->is_cut_off = entrant->has_entered && !app->connection.server && may_pass &&
                          app->ui.seconds < entrant->gives_up_at;
    if (entrant->is_cut_off) {
        entrant->retry_at = app->ui.seconds + RETRY_SECONDS;
        dismiss_stand_in(entrant);
        server_connection_hang_up(&app->connection);
        app->leaving = STAYING;
        app_show(app, &SERVER_DOWN_SCREEN);
    }
    return entrant->is_cut_off;
}

void tournament_flow_keep_trying(app_t *app)
{
    const tournament_flow_t *entrant = &app->online.entrant;
    if (entrant->is_cut_off && !app->connection.link && app->screen == &SERVER_DOWN_SCREEN &&
        app->ui.seconds >= entrant->retry_at) {
        lobby_flow_go_to_lobby(app);
    }
}
