#include "client/app/tournament_flow.h"

#include "base/text.h"
#include "client/app/tournament_text.h"

#include <string.h>

enum { RETRY_SECONDS = 2, PATIENCE_SECONDS = 600 };

const tournament_row_t *tournament_flow_row(const tournament_flow_t *flow, const scene_t *scene)
{
    const tournament_model_t *model = &flow->model;
    int32_t entry = model->summary.own_entry;
    return entry == ENTRY_MADE || entry == ENTRY_WITHDRAWN || entry == ENTRY_PAUSED
               ? tournament_model_row(model, scene->people[0].name)
               : NULL;
}

void tournament_flow_choose(tournament_flow_t *flow, int32_t id)
{
    tournament_model_open(&flow->model, id);
    flow->list_first = 0;
    flow->is_newly_chosen = true;
}

static void dismiss_stand_in(tournament_flow_t *flow)
{
    if (flow->stand_in) {
        session_thread_close(flow->stand_in);
        flow->stand_in = NULL;
        scene_free(&flow->stand_in_scene);
        memset(&flow->stand_in_scene, 0, sizeof flow->stand_in_scene);
    }
}

void tournament_flow_forget_link(tournament_flow_t *flow)
{
    dismiss_stand_in(flow);
    flow->list_serial = flow->page_serial = 0;
    flow->answer_serial = flow->call_serial = 0;
    flow->waiting_room[0] = 0;
}

void tournament_flow_close(tournament_flow_t *flow)
{
    dismiss_stand_in(flow);
    tournament_host_hang_up(&flow->host);
    memset(flow, 0, sizeof *flow);
}

static bool is_news(int32_t *seen, int32_t serial)
{
    bool differs = *seen != serial;
    *seen = serial;
    return differs;
}

static void note_entry(tournament_flow_t *flow, const tournament_summary_t *summary)
{
    if (summary->own_entry == ENTRY_MADE && !tournament_state_is_over(summary->state) &&
        summary->id != flow->done_with) {
        flow->has_entered = true;
        flow->owes_matches |= summary->terms.format != FORMAT_DROP_IN;
    }
}

static void follow(tournament_flow_t *flow, const server_connection_t *connection,
                   const screen_t *screen)
{
    const scene_t *scene = &connection->scene;
    const tournament_scene_t *news = &scene->tournaments;
    /* Those that are not over are all on the first page. */
    if (is_news(&flow->list_serial, news->list_serial) && flow->list_first == 0) {
        flow->has_entered = flow->owes_matches = false;
        for (int32_t i = 0; i < news->list.count; i++) {
            note_entry(flow, &news->list.items[i]);
        }
    }
    if (is_news(&flow->page_serial, news->page_serial)) {
        tournament_model_take(&flow->model, &news->page, screen->shell->ui.seconds);
        const tournament_row_t *own = tournament_flow_row(flow, scene);
        if (own && tournament_model_is_done_with(&flow->model, own)) {
            flow->done_with = flow->model.summary.id;
        }
        note_entry(flow, &news->page.summary);
    }
    if (is_news(&flow->answer_serial, news->answer_serial)) {
        flow->model.rests_until = 0;
        if (news->answer.error[0]) {
            shell_toast(screen->shell, COLOUR_DANGER, news->answer.error);
        }
    }
    bool in_lobby = !scene->in_room && connection->options.purpose != JOIN_TV;
    session_t *session = session_thread_lock(connection->link);
    session_follow_tournaments(session, in_lobby, flow->list_first);
    session_follow_tournament(session,
                              screen->shows_tournament
                                  ? tournament_model_query(&flow->model, screen->shell->ui.seconds)
                                  : NULL);
    session_thread_unlock(connection->link);
}

/* Returns whether the player has just been seated for a match. */
static bool take_seat(tournament_flow_t *flow, const scene_t *scene, shell_t *shell)
{
    const room_info_t *room = &scene->room;
    bool is_seated = scene_is_seated_in_tournament(scene);
    bool waits = is_seated && room->state == ROOM_WAITING;
    bool is_new = waits && strcmp(flow->waiting_room, room->name) != 0;
    if (is_new) {
        if (shell->toast.until <= flow->warning_until) {
            shell->toast.until = 0;
        }
        shell->sounds[SOUND_SUMMONS] = true;
        tournament_flow_choose(flow, room->tournament);
    } else if (is_seated && room->state == ROOM_PLAYING &&
               (flow->model.is_whole || flow->model.query.id != room->tournament)) {
        tournament_flow_choose(flow, room->tournament); /* what was read before the match is old */
    }
    if (is_seated && room->state != ROOM_FINISHED) {
        flow->has_entered = true;
        flow->owes_matches |= scene->tournaments.call.format != FORMAT_DROP_IN;
    }
    text_copy(flow->waiting_room, sizeof flow->waiting_room, waits ? room->name : "");
    return is_new;
}

/* The server moves nobody out of an ordinary room, and only tells them. */
static bool is_called_away(tournament_flow_t *flow, const scene_t *scene, const screen_t *screen)
{
    const tournament_call_t *call = &scene->tournaments.call;
    bool is_new = is_news(&flow->call_serial, scene->tournaments.call_serial);
    if (!scene->in_room || scene->room.tournament || call->left_ms == 0) {
        return false;
    }
    bool is_playing = screen->steers || scene->room.state == ROOM_PLAYING;
    if (is_new && is_playing) {
        screen->shell->sounds[SOUND_SUMMONS] = true;
        shell_announce(screen->shell, COLOUR_WARNING,
                       phrase("Your tournament match against %s is ready. Finish or leave this one "
                              "within %s to play it.",
                              call->opponent, describe_time_left(call->left_ms).text)
                           .text);
        flow->warning_until = screen->shell->toast.until;
    }
    bool reads = screen_age(screen) < screen->reading_seconds &&
                 call->left_ms > 2000 * screen->reading_seconds;
    return !is_playing && !reads;
}

static bool is_stand_in_seated(tournament_flow_t *flow, const server_connection_t *connection,
                               const screen_t *screen)
{
    if (!flow->has_entered || connection->options.players > 0) {
        return false;
    }
    if (!flow->stand_in && screen->shell->ui.seconds >= flow->retry_at) {
        session_options_t options = {.purpose = JOIN_BROWSE, .players = 1, .readies_by_hand = true};
        memcpy(options.names, connection->accepted_names, sizeof options.names);
        memcpy(options.password, connection->options.password, sizeof options.password);
        flow->stand_in = session_thread_open(&connection->address, &options);
    }
    if (flow->stand_in) {
        session_thread_scene(flow->stand_in, &flow->stand_in_scene);
    }
    if (flow->stand_in_scene.status == SESSION_FAILED) {
        bool was_refused = flow->stand_in_scene.refusal;
        dismiss_stand_in(flow);
        flow->retry_at = screen->shell->ui.seconds + RETRY_SECONDS;
        if (was_refused) {
            shell_toast(screen->shell, COLOUR_WARNING,
                        "The server cannot call you to your match while you watch, so you are back "
                        "in the lobby.");
        }
        return was_refused;
    }
    return flow->stand_in_scene.in_room;
}

/* Returns its id, once, or 0. */
static int32_t find_unfinished(tournament_flow_t *flow, const tournament_scene_t *news)
{
    if (!flow->seeks_unfinished || news->list_serial == 0) {
        return 0;
    }
    flow->seeks_unfinished = false;
    for (int32_t i = 0; i < news->list.count; i++) {
        if (!tournament_state_is_over(news->list.items[i].state)) {
            return news->list.items[i].id;
        }
    }
    return 0;
}

next_t tournament_flow_update(tournament_flow_t *flow, const server_connection_t *connection,
                              const screen_t *screen)
{
    flow->is_cut_off = false;
    bool is_seated_now = take_seat(flow, &connection->scene, screen->shell);
    follow(flow, connection, screen);
    if (is_called_away(flow, &connection->scene, screen) ||
        is_stand_in_seated(flow, connection, screen)) {
        return go(MOVE_TO_LOBBY);
    }
    int32_t changed = tournament_host_update(&flow->host, screen->shell);
    if (changed) {
        flow->model.rests_until = 0;
    }
    int32_t unfinished = find_unfinished(flow, &connection->scene.tournaments);
    if (unfinished) {
        shell_toast(screen->shell, COLOUR_INFO, "You are back at your unfinished tournament.");
    }
    int32_t hosted = changed ? changed : unfinished;
    if (hosted && screen->id == SCREEN_NEW_TOURNAMENT && !is_seated_now) {
        tournament_flow_choose(flow, hosted);
        return go_afresh(SCREEN_HOST_CONTROLS);
    }
    /* Whatever was open gives way to the match's room, since the time to come is running. */
    return (next_t){.closes = is_seated_now ? ROLES_ALL & ~ROLE_TITLE : 0};
}

bool tournament_flow_outlast_failure(tournament_flow_t *flow, const server_connection_t *connection,
                                     double seconds)
{
    const scene_t *scene = &connection->scene;
    bool may_pass = !scene->refusal || scene->refusal == REFUSED_SHUTDOWN ||
                    (flow->is_cut_off && scene->refusal == REFUSED_LIMIT);
    if (!flow->is_cut_off) {
        flow->gives_up_at = seconds + PATIENCE_SECONDS;
    }
    flow->is_cut_off =
        flow->has_entered && !connection->server && may_pass && seconds < flow->gives_up_at;
    if (flow->is_cut_off) {
        flow->retry_at = seconds + RETRY_SECONDS;
        dismiss_stand_in(flow);
    }
    return flow->is_cut_off;
}
