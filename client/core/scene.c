/* The scenes that a session hands out. */
#include "client/core/session_state.h"

#include <string.h>

#define POOR_ROUND_TRIP MILLISECONDS(400)
#define POOR_JITTER MILLISECONDS(100)
#define POOR_SILENCE MILLISECONDS(1500)

static void show_link(const session_t *session, scene_t *scene)
{
    const server_clock_t *clock = &session->clock;
    scene->status = session->reconnect.status;
    scene->error = session->reconnect.error;
    scene->refusal = session->refusal;
    scene->notice = session->notice;
    scene->notice_serial = session->notice_serial;
    scene->net = session->net;
    scene->net.round_trip_ms = (int32_t)(clock->round_trip / MILLISECONDS(1));
    scene->net.corrections = session->predictor.corrections;
    scene->net.own_corrections = session->predictor.own_corrections;
    scene->net.stutters = session->playback.stutters;
    scene->net.poor = scene->status == SESSION_JOINED &&
                      (clock->round_trip > POOR_ROUND_TRIP || clock->jitter > POOR_JITTER ||
                       session->now - session->reconnect.heard > POOR_SILENCE);
}

static void show_room(const session_t *session, scene_t *scene)
{
    scene->people_count = session->welcome.people_count;
    memcpy(scene->people, session->welcome.people, sizeof scene->people);
    scene->quiz = session->quiz;
    memcpy(scene->emotes, session->emotes, sizeof scene->emotes);
    scene->in_room = session->in_room;
    scene->room = session->room;
    micros_t left = MILLISECONDS(session->room.pause_left_ms) - (session->now - session->room_time);
    scene->room.pause_left_ms = (int32_t)(max_i64(0, left) / MILLISECONDS(1));
    scene->local_count = session->welcome.seat_count;
    memcpy(scene->local_seats, session->welcome.seats, sizeof scene->local_seats);
    scene->host_maze_count = session->welcome.maze_count;
    memcpy(scene->host_mazes, session->welcome.mazes, sizeof scene->host_mazes);
    scene->host_arena_count = session->welcome.arena_count;
    memcpy(scene->host_arenas, session->welcome.arenas, sizeof scene->host_arenas);
    memcpy(scene->server_name, session->welcome.server_name, sizeof scene->server_name);
    memcpy(scene->motd, session->welcome.motd, sizeof scene->motd);
    scene->standard = session->welcome.standard;
    if (scene->maze_serial != session->maze_serial) {
        maze_destroy(scene->maze);
        scene->maze = session->maze ? maze_clone(session->maze) : NULL;
        scene->maze_serial = session->maze_serial;
    }
}

void session_scene(session_t *session, micros_t now, scene_t *scene)
{
    session_advance(session, now);
    show_link(session, scene);
    show_room(session, scene);
    session_queries_show(&session->session_queries, scene);
    tournament_feed_show(&session->tournaments, &scene->tournaments, session->now);
    bool with_minds = session->wants_minds && !session->room.rated;
    scene->has_view = session->playback.has_view;
    scene->predicted = scene->has_view && session->predictor.active;
    scene->has_minds = scene->has_nav_debug = false;
    if (scene->predicted) {
        predictor_show(&session->predictor, &session->local_players, session->now, scene);
        if (with_minds) {
            show_minds(scene, &session->map, &session->predictor.predicted, session->followed_hero);
        }
    } else if (scene->has_view) {
        playback_show(&session->playback, with_minds, scene);
        if (session->track) {
            throng_buffer_show(session->track, with_minds, scene);
        }
    }

    /* A result is handed out at least once, even if the room or the link has moved on. */
    bool moved_on = session->room.state != ROOM_FINISHED || scene->status != SESSION_JOINED;
    scene->has_result =
        session->has_result && (playback_is_drained(&session->playback) || moved_on);
    scene->result = session->result;
    if (scene->has_result) {
        scene->chart = session->chart;
    }
    session->has_result &= session_may_show_result(session);
    session->result_seen = scene->has_result && session->has_result;

    scene->event_count = session->shown.count;
    memcpy(scene->events, session->shown.items,
           (size_t)session->shown.count * sizeof *scene->events);
    session->shown.count = 0;
}
