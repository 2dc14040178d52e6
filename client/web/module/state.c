#include "client/web/module/state.h"

#include "client/core/bot_ladder.h"
#include "client/render/draw/palette.h"
#include "client/render/match/race_text.h"
#include "client/web/module/json.h"
#include "protocol/messages.h"

/* A countdown changes the state only once a second. */
static int32_t whole_seconds_in_ms(int32_t ms)
{
    return (int32_t)min_i64(INT32_MAX, ((int64_t)ms + 999) / 1000 * 1000);
}

static void add_headline(bytes_t *out, const char *key, headline_t line)
{
    json_open(out, key, '{');
    json_text(out, "title", line.title.text);
    json_text(out, "detail", line.detail.text);
    json_number(out, "seat", line.seat);
    json_close(out, '}');
}

static void add_maze_names(bytes_t *out, const char *key, const char (*names)[MAZE_NAME_SIZE],
                           int32_t count)
{
    json_open(out, key, '[');
    for (int32_t i = 0; i < count; i++) {
        json_text(out, NULL, names[i]);
    }
    json_close(out, ']');
}

static void add_link(bytes_t *out, const scene_t *scene)
{
    json_number(out, "status", scene->status);
    json_bool(out, "awaitsRestart", scene->awaits_restart);
    json_text(out, "error", scene->error.text);
    json_number(out, "refusal", scene->refusal);
    json_bool(out, "isPoor", scene->net.poor);
    json_open(out, "notice", '{');
    json_number(out, "serial", scene->notice_serial);
    json_text(out, "text", scene->notice.text);
    json_close(out, '}');

    json_open(out, "server", '{');
    json_text(out, "name", scene->server_name);
    json_text(out, "motd", scene->motd);
    add_maze_names(out, "mazes", scene->host_mazes, scene->host_maze_count);
    add_maze_names(out, "arenas", scene->host_arenas, scene->host_arena_count);
    json_record(out, "standard", MESSAGE_RECORDS[MSG_SET_UP], &scene->standard);
    json_close(out, '}');

    const record_t *person = json_field(MESSAGE_RECORDS[MSG_WELCOME], "people")->record;
    json_open(out, "people", '[');
    for (int32_t i = 0; i < scene->people_count; i++) {
        json_record(out, NULL, person, &scene->people[i]);
    }
    json_close(out, ']');
}

static void add_room(bytes_t *out, const scene_t *scene)
{
    room_info_t room = scene->room;
    room.pause_left_ms = whole_seconds_in_ms(room.pause_left_ms);
    json_record(out, "room", MESSAGE_RECORDS[MSG_ROOM], scene->in_room ? &room : NULL);
    json_number(out, "mazeSerial", scene->maze_serial);
    json_open(out, "localSeats", '[');
    for (int32_t i = 0; i < scene->local_count; i++) {
        json_number(out, NULL, scene->local_seats[i]);
    }
    json_close(out, ']');
    if (!scene->in_room) {
        json_null(out, "about");
        return;
    }
    json_open(out, "about", '{');
    json_text(out, "mode", MODE_TITLES[room.settings.mode]);
    json_text(out, "settings", match_text_settings(&room.settings).text);
    json_text(out, "stakes", match_text_stakes(&room).text);
    json_text(out, "leaving", match_text_leaving(scene));
    json_bool(out, "isRated", match_text_is_rated(&room));
    json_bool(out, "hasFreeSeat", match_text_has_free_seat(&room));
    json_close(out, '}');
}

static void add_seats(bytes_t *out, const scene_t *scene)
{
    json_open(out, "colours", '[');
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        json_text(out, NULL, phrase("#%06x", seat_colour(seat) & 0xFFFFFFU).text);
    }
    json_close(out, ']');
    json_open(out, "emotes", '[');
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        json_open(out, NULL, '{');
        json_number(out, "kind", scene->emotes[seat].kind);
        json_number(out, "serial", scene->emotes[seat].serial);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static headline_t headline_of(const scene_t *scene, const effects_t *effects)
{
    if (scene->room.pause != PAUSE_NONE) {
        return match_text_pause(scene);
    }
    return phase_ends_turn(scene->view.phase)
               ? race_text_turn_end(scene, effects_opening_scores(effects, scene))
               : match_text_turn(scene);
}

static void add_match(bytes_t *out, const scene_t *scene, const match_display_t *display)
{
    if (!scene->in_room || !match_display_has_match(scene)) {
        json_null(out, "match");
        return;
    }
    json_open(out, "match", '{');
    json_number(out, "phase", scene->view.phase);
    json_number(out, "turn", scene->view.turn);
    json_bool(out, "isSteering", match_text_is_steering(scene));
    json_open(out, "steers", '[');
    for (int32_t i = 0; i < scene->local_count; i++) {
        json_bool(out, NULL, match_text_actor_of(scene, scene->local_seats[i]) != NO_ACTOR);
    }
    json_close(out, ']');
    json_bool(out, "isNextSoon", match_text_is_next_soon(scene));
    json_bool(out, "isOpenGround", scene->maze->terrain == TERRAIN_OPEN);
    json_bool(out, "canPlaceLure", scene->can_place_lure);
    json_bool(out, "hasQuiz", match_display_has_quiz(scene));
    json_bool(out, "mayPause", match_display_may_pause(scene));
    json_bool(out, "mayShowMinds", !scene->room.rated);
    json_bool(out, "showsMinds", display->shows_minds && !scene->room.rated);
    json_bool(out, "mayFollow", world_camera_may_choose(scene));
    json_number(out, "followedSeat", scene->view.actors[display->camera.heroes[0]].seat);
    add_headline(out, "headline", headline_of(scene, &display->effects));
    json_close(out, '}');
}

static void add_quiz(bytes_t *out, const scene_t *scene, const match_display_t *display)
{
    const quiz_scene_t *quiz = &scene->quiz;
    if (!quiz->has_question) {
        json_null(out, "quiz");
        return;
    }
    json_open(out, "quiz", '{');
    json_record(out, "question", MESSAGE_RECORDS[MSG_QUESTION], &quiz->question);
    json_open(out, "choices", '[');
    for (int32_t choice = 0; choice < QUESTION_CHOICE_COUNT(quiz); choice++) {
        json_text(out, NULL, quiz->choices[choice]);
    }
    json_close(out, ']');
    json_bool(out, "isOpen", quiz_is_open(quiz));
    json_bool(out, "isFresh", match_display_has_fresh_question(scene));
    json_bool(out, "isUnfolded", display->opened_quiz_turn == quiz->question.turn);
    json_text(out, "prize", match_text_prize(quiz->question.points, quiz->question.lures).text);
    json_text(out, "outcome", quiz->has_verdict ? match_text_answer(&quiz->verdict).text : "");
    json_number(out, "chosen", quiz->chosen);
    json_record(out, "verdict", MESSAGE_RECORDS[MSG_VERDICT],
                quiz->has_verdict ? &quiz->verdict : NULL);
    json_close(out, '}');
}

static void add_tournaments(bytes_t *out, const tournament_scene_t *tournaments)
{
    tournament_call_t call = tournaments->call;
    call.left_ms = whole_seconds_in_ms(call.left_ms);
    json_open(out, "tournaments", '{');
    json_bool(out, "awaitsAnswer", tournaments->awaits_answer);
    json_number(out, "answerSerial", tournaments->answer_serial);
    json_record(out, "answer", MESSAGE_RECORDS[MSG_TOURNAMENT_ANSWER], &tournaments->answer);
    json_number(out, "callSerial", tournaments->call_serial);
    json_record(out, "call", MESSAGE_RECORDS[MSG_TOURNAMENT_CALL], &call);
    json_close(out, '}');
}

const char *state_to_json(const scene_t *scene, const match_display_t *display)
{
    bytes_t *out = json_begin();
    add_link(out, scene);
    add_room(out, scene);
    add_seats(out, scene);
    add_match(out, scene, display);
    add_quiz(out, scene, display);
    json_record(out, "result", MESSAGE_RECORDS[MSG_RESULT],
                scene->has_result ? &scene->result : NULL);
    if (scene->has_result) {
        add_headline(out, "verdict", display->verdict);
    } else {
        json_null(out, "verdict");
    }
    json_number(out, "beatenStep", scene->has_result ? bot_ladder_beaten(scene) : NO_STEP);
    json_open(out, "bestMoments", '[');
    for (int32_t seat = 0; scene->has_result && seat < scene->result.seats; seat++) {
        json_text(out, NULL, match_text_moment(scene->best_moments[seat], scene->result.mode).text);
    }
    json_close(out, ']');
    add_tournaments(out, &scene->tournaments);
    return json_end(out);
}

static void add_net(bytes_t *out, const net_stats_t *net)
{
    json_open(out, "net", '{');
    json_number(out, "roundTripMs", net->round_trip_ms);
    json_number(out, "bufferMs", net->buffer_ms);
    json_number(out, "corrections", net->corrections);
    json_number(out, "ownCorrections", net->own_corrections);
    json_number(out, "repairs", net->repairs);
    json_number(out, "stutters", net->stutters);
    json_number(out, "bytesIn", net->bytes_in);
    json_number(out, "bytesOut", net->bytes_out);
    json_close(out, '}');
}

const char *state_snapshot_to_json(const scene_t *scene)
{
    const view_t *view = &scene->view;
    bytes_t *out = json_begin();
    json_real(out, "frame", scene->frame);
    json_bool(out, "predicted", scene->predicted);
    json_bool(out, "hasMinds", scene->has_minds || scene->has_nav_debug);
    json_number(out, "throng", scene->throng.count);
    json_open(out, "actors", '[');
    for (int32_t actor = 0; scene->has_view && actor < ACTORS_MAX; actor++) {
        if (view_has_actor(view, actor)) {
            json_open(out, NULL, '{');
            json_real(out, "x", scene->points[actor].x);
            json_real(out, "y", scene->points[actor].y);
            json_number(out, "dir", view->actors[actor].dir);
            json_number(out, "seat", view->actors[actor].seat);
            json_close(out, '}');
        }
    }
    json_close(out, ']');
    json_open(out, "lures", '[');
    for (const lure_t *it = view->lures.items; it < view->lures.items + LURES_AT_ONCE; it++) {
        if (it->stage != LURE_GONE) {
            json_open(out, NULL, '{');
            json_number(out, "x", it->tile.x);
            json_number(out, "y", it->tile.y);
            json_bool(out, "isActive", it->stage == LURE_ACTIVE);
            json_close(out, '}');
        }
    }
    json_close(out, ']');
    json_open(out, "scores", '[');
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        json_number(out, NULL, view->scores[seat]);
    }
    json_close(out, ']');
    add_net(out, &scene->net);
    return json_end(out);
}
