#include "client/core/room_mirror.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/view_stream.h"

#include <stdlib.h>
#include <string.h>

/* How long a frame may wait for the options' `steer`. In turns the server waits too. In real time
 * it does not. */
#define STEER_PATIENCE_IN_TURNS MILLISECONDS(200)
#define STEER_PATIENCE_IN_REAL_TIME MILLISECONDS(15)

enum { TURN_REPAIRS_MAX = 3 };

void room_mirror_init(room_mirror_t *mirror, const session_options_t *options)
{
    mirror->options = options;
    mirror->input = local_input_create(options);
    mirror->shown.on_event = options->on_event;
    mirror->shown.context = options->context;
    playback_set_hurried(&mirror->playback, false);
}

/* Frees the maze, and all that was made for it. */
static void drop_maze(room_mirror_t *mirror)
{
    local_input_set_maze(&mirror->input, NULL);
    predictor_forget_map(&mirror->predictor);
    free(mirror->playback.throngs);
    sim_map_free(&mirror->map);
    maze_destroy(mirror->maze);
}

void room_mirror_free(room_mirror_t *mirror)
{
    drop_maze(mirror);
    maze_destroy(mirror->next_maze);
}

static bool is_running(const room_info_t *room)
{
    return room->state == ROOM_PLAYING && room->pause != PAUSE_ASKED &&
           room->pause != PAUSE_ABSENCE;
}

static bool is_live(const room_mirror_t *mirror, link_status_t link)
{
    return link.joined && is_running(&mirror->room);
}

/* A player stays at the result until they are ready to go on, even if the next game is changed. In
 * a tournament, a room that waits is that of their next match. */
static bool may_show_result(const room_mirror_t *mirror)
{
    const room_info_t *room = &mirror->room;
    return room->state == ROOM_FINISHED ||
           (room->state == ROOM_WAITING && !room->tournament && mirror->input.players.count > 0 &&
            !room->seats[mirror->input.players.seats[0]].wants_rematch);
}

/* The server's messages */

static bool take_welcome(room_mirror_t *mirror, const welcome_t *welcome, error_text_t *error)
{
    if (welcome->seat_count != (welcome->in_room ? mirror->options->players : 0)) {
        return FAIL(error, "the wrong number of seats");
    }
    mirror->welcome = *welcome;
    mirror->predictor.active = false;
    mirror->input.players.count = welcome->seat_count;
    for (int32_t i = 0; i < welcome->seat_count; i++) {
        mirror->input.players.seats[i] = welcome->seats[i];
    }
    mirror->predicts = welcome->predicts && mirror->options->rules_id == RULES_ID;
    bool hurried = welcome->seat_count > 0 && !mirror->predicts;
    if (hurried != mirror->playback.hurried) {
        playback_set_hurried(&mirror->playback, hurried);
    }
    if (!welcome->in_room) {
        mirror->in_room = mirror->awaits_result = mirror->has_result = false;
        mirror->playback.has_view = false;
        mirror->room = (room_info_t){0};
    }
    return true;
}

static bool take_room(room_mirror_t *mirror, link_status_t link, const room_info_t *room,
                      error_text_t *error)
{
    settings_t settings = room->settings;
    settings_upgrade(&settings);
    if (!settings_complete(&settings, error)) {
        return false;
    }
    bool new_match = strcmp(room->match, mirror->room.match) != 0;
    if (room->state == ROOM_WAITING || new_match) {
        mirror->playback.has_view = mirror->quiz.has_question = false;
    }
    if (new_match) {
        mirror->chart = (chart_t){0};
        mirror->highlights = (highlights_t){0};
    }
    mirror->in_room = true;
    mirror->awaits_result =
        room->state == ROOM_PLAYING || (mirror->awaits_result && room->state == ROOM_FINISHED);
    mirror->room = *room;
    mirror->room.settings = settings;
    mirror->room_time = link.now;
    if (mirror->result_seen && !may_show_result(mirror)) {
        mirror->has_result = mirror->result_seen = false;
    }
    mirror->predictor.active &= is_running(room);
    return true;
}

static void use_next_maze(room_mirror_t *mirror)
{
    maze_t *next = mirror->next_maze;
    mirror->next_maze = NULL;
    if (!next || (mirror->maze && maze_equal(mirror->maze, next))) {
        maze_destroy(next);
        return;
    }
    mirror->playback.has_view = false;
    drop_maze(mirror);
    mirror->playback.throngs =
        next->terrain == TERRAIN_BOARD ? NULL : alloc_zeroed(1, sizeof(throng_buffer_t));
    mirror->shown.dot_block_bits = dot_block_bits(next);
    local_input_set_maze(&mirror->input, next);
    mirror->maze = next;
    mirror->map = sim_map_of_maze(next);
    mirror->maze_serial++;
}

static bool take_maze(room_mirror_t *mirror, const maze_message_t *message, error_text_t *error)
{
    maze_destroy(mirror->next_maze);
    mirror->next_maze = message_take_maze(message, error);
    if (!mirror->next_maze) {
        return false;
    }
    if (mirror->room.state != ROOM_PLAYING) {
        use_next_maze(mirror);
    }
    return true;
}

static void pilot_by_view(room_mirror_t *mirror, const view_t *view)
{
    if (!mirror->predicts) {
        local_input_pilot_by_view(&mirror->input, view,
                                  throng_buffer_newest(mirror->playback.throngs),
                                  mirror->room.settings.mode);
    }
}

static void report_frame(room_mirror_t *mirror, const view_t *view, const events_t *events)
{
    pilot_by_view(mirror, view);
    chart_add(&mirror->chart, view);
    highlights_add(&mirror->highlights, mirror->room.settings.mode, view, events);
    if (mirror->options->on_frame) {
        mirror->options->on_frame(mirror->options->context, view, events);
    }
}

static bool take_keyframe(room_mirror_t *mirror, link_status_t link, const keyframe_t *keyframe,
                          error_text_t *error)
{
    view_t view;
    use_next_maze(mirror);
    if (!mirror->maze || !view_read_keyframe(&view, keyframe)) {
        return FAIL(error, "a broken keyframe");
    }
    playback_flush(&mirror->playback, &view, &mirror->shown);
    if (view.turn != mirror->predictor.confirmed.number) {
        mirror->predictor.active = false;
        mirror->turn_repairs = 0;
    }
    /* After a pause, frames that never counted are played again. */
    if (!mirror->playback.has_view || view.turn != playback_newest(&mirror->playback)->turn ||
        mirror->room.pause != PAUSE_NONE) {
        mirror->shown.eaten = (dots_t){0};
        mirror->lure_cursor.held = 0;
    }
    mirror->shown.lure_turn = 0; /* they may have been taken back */
    lure_sender_rewind(&mirror->lure_sender, &view, mirror->room.pause, link.out);
    playback_restart(&mirror->playback, &view);
    mirror->input.sent.count = 0;
    report_frame(mirror, &view, &(events_t){0});
    return true;
}

void room_mirror_key(room_mirror_t *mirror, int32_t player, dir_t dir, bool down, micros_t now)
{
    stick_key(&mirror->input.keys[player], dir, down, now);
    const local_players_t *players = &mirror->input.players;
    if (mirror->maze && mirror->playback.has_view && player < players->count && dir < DIR_NONE &&
        players->seats[player] == view_lure_seat(playback_newest(&mirror->playback))) {
        lure_cursor_key(&mirror->lure_cursor, mirror->maze, dir, down, now);
    }
}

void room_mirror_aim_lure(room_mirror_t *mirror, tile_t tile)
{
    if (mirror->maze) {
        lure_cursor_point(&mirror->lure_cursor, mirror->maze, tile);
    }
}

static bool can_place_lure(const room_mirror_t *mirror, link_status_t link, const view_t *newest)
{
    return is_live(mirror, link) && mirror->playback.has_view &&
           lure_sender_is_ready(&mirror->lure_sender, newest, &mirror->input.players);
}

bool room_mirror_place_lure_at(room_mirror_t *mirror, link_status_t link, int32_t turn,
                               lure_order_t order)
{
    const view_t *newest = playback_newest(&mirror->playback);
    if (!can_place_lure(mirror, link, newest) || turn != newest->turn ||
        !maze_is_open(mirror->maze, order.tile)) {
        return false;
    }
    lure_sender_send(&mirror->lure_sender, newest, order, link.out, &mirror->shown);
    return true;
}

bool room_mirror_place_lure(room_mirror_t *mirror, link_status_t link, tile_t tile)
{
    const view_t *newest = playback_newest(&mirror->playback);
    return mirror->maze && lure_snap_to_corridor(mirror->maze, &tile) &&
           room_mirror_place_lure_at(mirror, link, newest->turn,
                                     (lure_order_t){newest->frame, tile});
}

static void pilot_lures(room_mirror_t *mirror, link_status_t link, const view_t *newest)
{
    if (mirror->options->pilot && can_place_lure(mirror, link, newest)) {
        view_t view = *newest;
        view.lures = lure_sender_expect(&mirror->lure_sender, newest);
        tile_t tile;
        if (local_input_pilot_lure(&mirror->input, &view, mirror->room.settings.mode, &tile)) {
            room_mirror_place_lure(mirror, link, tile);
        }
    }
}

static bool take_delta(room_mirror_t *mirror, link_status_t link, const delta_t *delta,
                       error_text_t *error)
{
    playback_t *playback = &mirror->playback;
    if (!playback->has_view) {
        return FAIL(error, "a delta before any keyframe");
    }
    playback_note_arrival(playback, link.now);
    view_t view = *playback_newest(playback);
    for (int32_t offset = 0; offset < delta->frames; offset++) {
        events_t events;
        if (!view_read_frame(&view, &events, mirror->maze, delta, offset)) {
            return FAIL(error, "a broken delta");
        }
        playback_add(playback, &view, &events);
        report_frame(mirror, &view, &events);
        pilot_lures(mirror, link, &view);
    }
    if (mirror->predictor.active) {
        playback_skip(playback);
    }
    return true;
}

static void ask_prediction(room_mirror_t *mirror, link_status_t link, bool wanted)
{
    message_write(link.out, MSG_ASK_PREDICTION, &(ask_t){.wanted = wanted});
    mirror->repairing = wanted;
    if (!wanted) {
        if (mirror->predictor.active && !mirror->predictor.real_time) {
            mirror->playback.announced = mirror->predictor.announced_frame;
        }
        mirror->predicts = mirror->predictor.active = false;
        playback_set_hurried(&mirror->playback, true);
        mirror->input.sent.count = 0;
    }
}

static void take_state(room_mirror_t *mirror, link_status_t link, const state_t *state)
{
    mirror->repairing = false;
    if (!mirror->predicts || mirror->input.players.count == 0 || !is_live(mirror, link)) {
        return;
    }
    if (!mirror->playback.has_view || !link.clock->known ||
        !predictor_load(&mirror->predictor, &mirror->map, state, playback_newest(&mirror->playback),
                        &mirror->input.players, mode_is_real_time(mirror->room.settings.mode),
                        &mirror->shown)) {
        ask_prediction(mirror, link, false);
    }
}

/* If the hashes differ, play goes on from our own state until the server's arrives. */
static void take_sync(room_mirror_t *mirror, link_status_t link, const sync_t *sync)
{
    if (mirror->predictor.active &&
        !predictor_sync(&mirror->predictor, sync, mirror->playback.newest, &mirror->shown) &&
        !mirror->repairing) {
        mirror->repairs++;
        ask_prediction(mirror, link, ++mirror->turn_repairs <= TURN_REPAIRS_MAX);
    }
}

static void take_question(quiz_scene_t *quiz, const posed_question_t *question)
{
    *quiz = (quiz_scene_t){.has_question = true, .question = *question, .chosen = NO_CHOICE};
    for (int32_t choice = 0; choice < QUESTION_CHOICES; choice++) {
        const char *whole = question->long_choices[choice];
        text_copy(quiz->choices[choice], CHOICE_SIZE, whole[0] ? whole : question->choices[choice]);
    }
}

bool room_mirror_take(room_mirror_t *mirror, link_status_t link, const message_t *message,
                      error_text_t *error)
{
    switch (message->type) {
    case MSG_WELCOME:
        return take_welcome(mirror, &message->as.welcome, error);
    case MSG_ROOM:
        return take_room(mirror, link, &message->as.room, error);
    case MSG_MAZE:
        return take_maze(mirror, &message->as.maze, error);
    case MSG_KEYFRAME:
        return take_keyframe(mirror, link, &message->as.keyframe, error);
    case MSG_DELTA:
        return take_delta(mirror, link, &message->as.delta, error);
    case MSG_THRONG:
        return throng_buffer_add_throng(mirror->playback.throngs, &message->as.throng) ||
               FAIL(error, "a broken throng");
    case MSG_NAV_DEBUG:
        return throng_buffer_add_nav_debug(mirror->playback.throngs, &message->as.nav_debug) ||
               FAIL(error, "broken navigation marks");
    case MSG_STATE:
        take_state(mirror, link, &message->as.state);
        break;
    case MSG_SYNC:
        take_sync(mirror, link, &message->as.sync);
        break;
    case MSG_RESULT:
        mirror->result = message->as.result;
        chart_finish(&mirror->chart, &mirror->result);
        mirror->has_result = true;
        mirror->awaits_result = mirror->result_seen = mirror->predictor.active = false;
        break;
    case MSG_MINDS:
        playback_add_minds(&mirror->playback, &message->as.minds);
        break;
    case MSG_QUESTION:
        take_question(&mirror->quiz, &message->as.question);
        break;
    case MSG_VERDICT:
        mirror->quiz.has_verdict = true;
        mirror->quiz.verdict = message->as.verdict;
        mirror->quiz.chosen = message->as.verdict.chosen;
        break;
    case MSG_EMOTE:
        mirror->emotes[message->as.emote.seat].kind = message->as.emote.kind;
        mirror->emotes[message->as.emote.seat].serial++;
        break;
    default:
        break;
    }
    return true;
}

/* Time, and the local players */

static micros_t predict(room_mirror_t *mirror, link_status_t link)
{
    predictor_t *predictor = &mirror->predictor;
    predictor_pace(predictor, link.clock, link.now);
    while (predictor_due(predictor) <= link.now) {
        micros_t latest =
            predictor_due(predictor) +
            (predictor->real_time ? STEER_PATIENCE_IN_REAL_TIME : STEER_PATIENCE_IN_TURNS);
        if (!local_input_pilot_by_turn(&mirror->input, &mirror->map, &predictor->predicted,
                                       mirror->room.settings.mode, link.now < latest)) {
            return latest;
        }
        predictor_step(predictor, &mirror->input.players, link.out, &mirror->shown);
    }
    return predictor_due(predictor);
}

micros_t room_mirror_steer(room_mirror_t *mirror, link_status_t link)
{
    mirror->predictor.active &= link.joined;
    /* The frames that are over get the keys as they were, not a press that came since. */
    micros_t due = mirror->predictor.active ? predict(mirror, link) : NEVER;
    local_input_read_keys(&mirror->input, link.now);
    if (mirror->predicts || !is_live(mirror, link) || !mirror->playback.has_view) {
        return due;
    }
    const view_t *view = playback_newest(&mirror->playback);
    if (mirror->options->steer) { /* its answer comes later than the frame, so ask again */
        pilot_by_view(mirror, view);
    }
    return local_input_send(&mirror->input, view, mirror->welcome.epoch, link.out, link.now);
}

void room_mirror_play(room_mirror_t *mirror, link_status_t link)
{
    playback_advance(&mirror->playback, link.now, is_live(mirror, link), &mirror->shown);
}

void room_mirror_want_minds(room_mirror_t *mirror, ask_t minds)
{
    mirror->minds = minds;
    mirror->playback.mind_count = 0;
}

static bool is_hosts_maze(const room_mirror_t *mirror, const char *name)
{
    for (int32_t i = 0; i < mirror->welcome.maze_count; i++) {
        if (strcmp(mirror->welcome.mazes[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* Coming back must neither start a match, nor undo changes to a room that has to be made again. */
void room_mirror_rejoin(const room_mirror_t *mirror, join_t *join)
{
    const room_info_t *room = &mirror->room;
    bool at_result = room->state == ROOM_FINISHED && strcmp(mirror->result.match, room->match) == 0;
    if (mirror->awaits_result || at_result) {
        memcpy(join->match, room->match, sizeof join->match);
    }
    bool was_ready = room->seats[mirror->input.players.seats[0]].wants_rematch;
    join->readies_by_hand |= room->state == ROOM_WAITING && !was_ready;
    join->settings = room->settings;
    if (!is_hosts_maze(mirror, room->settings.maze)) {
        memcpy(join->settings.maze, mirror->options->settings.maze, MAZE_NAME_SIZE);
    }
}

bool room_mirror_forget_unplayed_match(room_mirror_t *mirror)
{
    const view_t *view = playback_newest(&mirror->playback);
    if (!mirror->awaits_result ||
        (mirror->playback.has_view && (view->turn > 1 || view->phase != PHASE_COUNTDOWN))) {
        return false;
    }
    mirror->awaits_result = false;
    mirror->room.state = ROOM_WAITING;
    mirror->room.seats[mirror->input.players.seats[0]].wants_rematch = true;
    return true;
}

/* Scenes */

static void show_room(const room_mirror_t *mirror, link_status_t link, scene_t *scene)
{
    scene->people_count = mirror->welcome.people_count;
    memcpy(scene->people, mirror->welcome.people, sizeof scene->people);
    scene->quiz = mirror->quiz;
    memcpy(scene->emotes, mirror->emotes, sizeof scene->emotes);
    scene->in_room = mirror->in_room;
    scene->room = mirror->room;
    micros_t left = MILLISECONDS(mirror->room.pause_left_ms) - (link.now - mirror->room_time);
    scene->room.pause_left_ms = (int32_t)(max_i64(0, left) / MILLISECONDS(1));
    scene->local_count = mirror->welcome.seat_count;
    memcpy(scene->local_seats, mirror->welcome.seats, sizeof scene->local_seats);
    scene->host_maze_count = mirror->welcome.maze_count;
    memcpy(scene->host_mazes, mirror->welcome.mazes, sizeof scene->host_mazes);
    scene->host_arena_count = mirror->welcome.arena_count;
    memcpy(scene->host_arenas, mirror->welcome.arenas, sizeof scene->host_arenas);
    memcpy(scene->server_name, mirror->welcome.server_name, sizeof scene->server_name);
    scene->has_daily = mirror->welcome.has_daily;
    scene->has_no_page = mirror->welcome.has_no_page;
    scene->has_password = mirror->welcome.has_password;
    memcpy(scene->listening, mirror->welcome.listening, sizeof scene->listening);
    memcpy(scene->page, mirror->welcome.page, sizeof scene->page);
    memcpy(scene->public_address, mirror->welcome.public_address, sizeof scene->public_address);
    memcpy(scene->motd, mirror->welcome.motd, sizeof scene->motd);
    scene->standard = mirror->welcome.standard;
    if (scene->maze_serial != mirror->maze_serial) {
        maze_destroy(scene->maze);
        scene->maze = mirror->maze ? maze_clone(mirror->maze) : NULL;
        scene->maze_serial = mirror->maze_serial;
    }
}

/* Players may leave at their result while a watcher still sees their last frames. */
static void show_departed(scene_t *scene)
{
    for (int32_t seat = 0; seat < scene->result.seats; seat++) {
        seat_info_t *shown = &scene->room.seats[seat];
        if (shown->state == SEAT_EMPTY) {
            shown->state = SEAT_PRESENT;
            memcpy(shown->name, scene->result.standings[seat].name, NAME_SIZE);
        }
    }
}

void room_mirror_show(room_mirror_t *mirror, link_status_t link, scene_t *scene)
{
    show_room(mirror, link, scene);
    scene->net.repairs = mirror->repairs;
    scene->net.corrections = mirror->predictor.corrections;
    scene->net.own_corrections = mirror->predictor.own_corrections;
    scene->net.stutters = mirror->playback.stutters;
    bool with_minds = mirror->minds.wanted && !mirror->room.rated;
    scene->has_view = mirror->playback.has_view;
    scene->predicted = scene->has_view && mirror->predictor.active;
    scene->has_minds = scene->has_nav_debug = false;
    if (scene->predicted) {
        predictor_show(&mirror->predictor, &mirror->input.players, link.now, scene);
        if (with_minds) {
            show_minds(scene, &mirror->map, &mirror->predictor.predicted, mirror->minds.hero);
        }
    } else if (scene->has_view) {
        playback_show(&mirror->playback, with_minds, scene);
    }
    scene->view.lures = lure_sender_expect(&mirror->lure_sender, &scene->view);
    scene->can_place_lure = can_place_lure(mirror, link, playback_newest(&mirror->playback));
    scene->uses_lure_cursor = mirror->lure_cursor.is_used;
    if (mirror->maze) {
        scene->lure_cursor = lure_cursor_advance(&mirror->lure_cursor, mirror->maze, link.now);
    }

    /* A result is handed out at least once, even if the room or the link has moved on. */
    bool moved_on = mirror->room.state != ROOM_FINISHED || !link.joined;
    scene->has_result = mirror->has_result && (playback_is_drained(&mirror->playback) || moved_on);
    scene->result = mirror->result;
    if (scene->has_result) {
        scene->chart = mirror->chart;
        memcpy(scene->best_moments, mirror->highlights.best, sizeof scene->best_moments);
    } else if (mirror->has_result) {
        show_departed(scene);
    }
    mirror->has_result &= may_show_result(mirror);
    mirror->result_seen = scene->has_result && mirror->has_result;

    show_waiting_events(scene, &mirror->shown);
}
