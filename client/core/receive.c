/* What each message from the server does to a session. */
#include "base/alloc.h"
#include "client/core/session_state.h"
#include "protocol/view_stream.h"

#include <stdlib.h>
#include <string.h>

/* A watcher may be a moment earlier than the players. */
#define ROOM_RETRY_PERIOD MILLISECONDS(250)

enum { TURN_REPAIRS_MAX = 3 };

static void take_refusal(session_t *session, const refusal_t *refusal)
{
    if (refusal->code == REFUSED_NO_ROOM && session->reconnect.status == SESSION_CONNECTING) {
        error_set(&session->reconnect.error, "%s", refusal->text);
        session->join_due = session->now + ROOM_RETRY_PERIOD;
    } else if (refusal->code == REFUSED_LIMIT &&
               session->reconnect.status == SESSION_RECONNECTING) {
        /* What fills the server may be this client's own dead connection. */
        reconnect_lost(&session->reconnect, LOSS_OTHER, refusal->text, session->now);
    } else {
        session->refusal = refusal->code;
        reconnect_fail(&session->reconnect,
                       refusal->text[0] ? refusal->text : "the server refused");
    }
}

static void take_welcome(session_t *session, const welcome_t *welcome)
{
    if (welcome->seat_count != (welcome->in_room ? session->options.players : 0)) {
        session_fail_on_bad_data(session, "the wrong number of seats");
        return;
    }
    session->welcome = *welcome;
    session->predictor.active = false;
    session->local_players.count = welcome->seat_count;
    for (int32_t i = 0; i < welcome->seat_count; i++) {
        session->local_players.seats[i] = welcome->seats[i];
    }
    session->predicts = welcome->predicts && session->options.rules_id == RULES_ID;
    bool hurried = welcome->seat_count > 0 && !session->predicts;
    if (hurried != session->playback.hurried) {
        playback_set_hurried(&session->playback, hurried);
    }
    if (!welcome->in_room) {
        reconnect_joined(&session->reconnect);
        session->in_room = session->owed_result = session->has_result = false;
        session->playback.has_view = false;
        session->room = (room_info_t){0};
    }
}

static void take_room(session_t *session, const room_info_t *room)
{
    error_text_t error;
    settings_t settings = room->settings;
    if (!settings_complete(&settings, &error)) {
        session_fail_on_bad_data(session, error.text);
        return;
    }
    reconnect_joined(&session->reconnect);
    bool new_match = strcmp(room->match, session->room.match) != 0;
    if (room->state == ROOM_WAITING || new_match) {
        session->playback.has_view = session->quiz.has_question = false;
    }
    if (new_match) {
        session->chart = (chart_t){0};
    }
    session->in_room = true;
    session->owed_result =
        room->state == ROOM_PLAYING || (session->owed_result && room->state == ROOM_FINISHED);
    session->room = *room;
    session->room.settings = settings;
    session->room_time = session->now;
    if (session->result_seen && !session_may_show_result(session)) {
        session->has_result = session->result_seen = false;
    }
    if (!session_is_live(session)) {
        session->predictor.active = false;
    }
}

static void use_next_maze(session_t *session)
{
    maze_t *next = session->next_maze;
    session->next_maze = NULL;
    if (!next || (session->maze && maze_equal(session->maze, next))) {
        maze_destroy(next);
        return;
    }
    session->playback.has_view = false;
    predictor_forget_map(&session->predictor);
    free(session->track);
    session->track =
        next->terrain == TERRAIN_BOARD ? NULL : alloc_zeroed(1, sizeof *session->track);
    session->shown.dot_block_bits = dot_block_bits(next);
    bot_destroy(session->bot);
    session->bot = NULL;
    sim_map_free(&session->map);
    maze_destroy(session->maze);
    session->maze = next;
    session->map = sim_map_of_maze(next);
    session->maze_serial++;
}

static void take_maze(session_t *session, const maze_message_t *message)
{
    error_text_t error;
    maze_destroy(session->next_maze);
    session->next_maze = message_take_maze(message, &error);
    if (!session->next_maze) {
        session_fail_on_bad_data(session, error.text);
    } else if (session->room.state != ROOM_PLAYING) {
        use_next_maze(session);
    }
}

static void report_frame(session_t *session, const view_t *view, const events_t *events)
{
    session_pilot_by_view(session, view);
    chart_add(&session->chart, view);
    if (session->options.on_frame) {
        session->options.on_frame(session->options.context, view, events);
    }
}

static void take_keyframe(session_t *session, const keyframe_t *keyframe)
{
    view_t view;
    use_next_maze(session);
    if (!session->maze || !view_read_keyframe(&view, keyframe)) {
        session_fail_on_bad_data(session, "a broken keyframe");
        return;
    }
    playback_flush(&session->playback, &view, &session->shown);
    if (view.turn != session->predictor.confirmed.number) {
        session->predictor.active = false;
        session->turn_repairs = 0;
    }
    /* After a pause, frames that never counted are played again. */
    if (!session->playback.has_view || view.turn != playback_newest(&session->playback)->turn ||
        session->room.pause != PAUSE_NONE) {
        session->shown.eaten = (dots_t){0};
    }
    playback_restart(&session->playback, &view);
    session_forget_sent_sticks(session);
    report_frame(session, &view, &(events_t){0});
}

static void take_delta(session_t *session, const delta_t *delta)
{
    playback_t *playback = &session->playback;
    if (!playback->has_view) {
        session_fail_on_bad_data(session, "a delta before any keyframe");
        return;
    }
    playback_note_arrival(playback, session->now);
    view_t view = *playback_newest(playback);
    for (int32_t offset = 0; offset < delta->frames; offset++) {
        events_t events;
        if (!view_read_frame(&view, &events, session->maze, delta, offset)) {
            session_fail_on_bad_data(session, "a broken delta");
            return;
        }
        playback_add(playback, &view, &events);
        report_frame(session, &view, &events);
    }
    if (session->predictor.active) {
        playback_skip(playback);
    }
}

static void ask_prediction(session_t *session, bool wanted)
{
    message_write(&session->output, MSG_ASK_PREDICTION, &(ask_t){.wanted = wanted});
    session->repairing = wanted;
    if (!wanted) {
        if (session->predictor.active && !session->predictor.real_time) {
            session->playback.announced = session->predictor.announced_frame;
        }
        session->predicts = session->predictor.active = false;
        playback_set_hurried(&session->playback, true);
        session_forget_sent_sticks(session);
    }
}

static void take_state(session_t *session, const state_t *state)
{
    session->repairing = false;
    if (!session->predicts || session->local_players.count == 0 || !session_is_live(session)) {
        return;
    }
    if (!session->playback.has_view || !session->clock.known ||
        !predictor_load(&session->predictor, &session->map, state,
                        playback_newest(&session->playback), &session->local_players,
                        mode_is_real_time(session->room.settings.mode), &session->shown)) {
        ask_prediction(session, false);
    }
}

/* Play goes on from the doubtful state until a sound one arrives. */
static void take_sync(session_t *session, const sync_t *sync)
{
    if (session->predictor.active &&
        !predictor_sync(&session->predictor, sync, session->playback.newest, &session->shown) &&
        !session->repairing) {
        session->net.repairs++;
        ask_prediction(session, ++session->turn_repairs <= TURN_REPAIRS_MAX);
    }
}

void session_take_message(session_t *session, const message_t *message)
{
    switch (message->type) {
    case MSG_REFUSAL:
        take_refusal(session, &message->as.refusal);
        break;
    case MSG_WELCOME:
        take_welcome(session, &message->as.welcome);
        break;
    case MSG_ROOM:
        take_room(session, &message->as.room);
        break;
    case MSG_MAZE:
        take_maze(session, &message->as.maze);
        break;
    case MSG_KEYFRAME:
        take_keyframe(session, &message->as.keyframe);
        break;
    case MSG_DELTA:
        take_delta(session, &message->as.delta);
        break;
    case MSG_RESULT:
        session->result = message->as.result;
        chart_finish(&session->chart, &session->result);
        session->has_result = true;
        session->owed_result = session->result_seen = session->predictor.active = false;
        break;
    case MSG_NOTICE:
        session_notify(session, message->as.notice.text);
        break;
    case MSG_PONG:
        server_clock_take_pong(&session->clock, &message->as.pong, session->now);
        break;
    case MSG_STATE:
        take_state(session, &message->as.state);
        break;
    case MSG_SYNC:
        take_sync(session, &message->as.sync);
        break;
    case MSG_MINDS:
        playback_add_minds(&session->playback, &message->as.minds);
        break;
    case MSG_THRONG:
        if (!session->track || !throng_buffer_add_throng(session->track, &message->as.throng)) {
            session_fail_on_bad_data(session, "a broken throng");
        }
        break;
    case MSG_NAV_DEBUG:
        if (!session->track ||
            !throng_buffer_add_nav_debug(session->track, &message->as.nav_debug)) {
            session_fail_on_bad_data(session, "a broken sketch");
        }
        break;
    case MSG_QUESTION:
        session->quiz = (quiz_scene_t){
            .has_question = true, .question = message->as.question, .chosen = NO_CHOICE};
        break;
    case MSG_VERDICT:
        session->quiz.has_verdict = true;
        session->quiz.verdict = message->as.verdict;
        session->quiz.chosen = message->as.verdict.chosen;
        break;
    case MSG_EMOTE:
        session->emotes[message->as.emote.seat].kind = message->as.emote.kind;
        session->emotes[message->as.emote.seat].serial++;
        break;
    default:
        session_queries_take(&session->session_queries, message);
        tournament_feed_take(&session->tournaments, message, session->now);
        break;
    }
}
