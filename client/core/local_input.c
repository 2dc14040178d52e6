/* Where the local players' sticks come from, keys or a bot, and how they reach the server. */
#include "base/hash.h"
#include "client/core/session_state.h"
#include "view/capture.h"

/* How far a frame may fall behind for `steer`. In turns the server waits; in real time it does not.
 */
#define STEER_PATIENCE_IN_TURNS MILLISECONDS(200)
#define STEER_PATIENCE_IN_REAL_TIME MILLISECONDS(15)

static bool ask_pilot(session_t *session, const view_t *view, const observation_t *observation,
                      bool may_wait, dir_t *stick)
{
    const session_options_t *options = &session->options;
    if (options->steer) {
        return options->steer(options->context, session->maze, view, observation, may_wait, stick);
    }
    session->bot = session->bot ? session->bot : bot_create(session->maze);
    *stick = bot_choose(session->bot, observation, options->pilot);
    return true;
}

static bool pilot_by_prediction(session_t *session, bool may_wait)
{
    const turn_t *turn = &session->predictor.predicted;
    local_players_t *local_players = &session->local_players;
    for (int32_t i = 0; i < local_players->count; i++) {
        if (turn_seat_actor(turn, local_players->seats[i]) >= 0) {
            observation_t observation;
            observation_of_turn(&observation, &session->map, turn, session->room.settings.mode,
                                local_players->seats[i]);
            view_t view;
            if (session->options.steer) {
                view_capture(&session->map, turn, &view);
            }
            if (!ask_pilot(session, &view, &observation, may_wait, &local_players->sticks[i])) {
                return false;
            }
        }
    }
    return true;
}

static int32_t view_seat_actor(const view_t *view, int32_t seat)
{
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (view_has_actor(view, actor) && view->actors[actor].seat == seat) {
            return actor;
        }
    }
    return -1;
}

void session_pilot_by_view(session_t *session, const view_t *view)
{
    local_players_t *local_players = &session->local_players;
    for (int32_t i = 0; i < local_players->count && session->options.pilot && !session->predicts;
         i++) {
        observation_t observation = {
            .mode = session->room.settings.mode,
            .level = max_i32(1, view->level),
            .frame = view->frame,
            .phase = view->phase,
            .clock_end = view->clock_end,
            .self = view_seat_actor(view, local_players->seats[i]),
            .stick = local_players->sticks[i],
            .pellet_seats = {view->pellet_seats[0], view->pellet_seats[1]},
            .flash = view->flash,
            .fruit = view->fruit != FRUIT_NONE,
            .dots = &view->dots,
            .shut_doors = view->shut_doors,
            .closing_doors = view->closing_doors,
            .seed = hash_of(0, view->turn, local_players->seats[i]),
        };
        for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
            observation.actors[actor] = view->actors[actor];
        }
        if (session->track && throng_buffer_newest(session->track)) {
            observation.throng = *throng_buffer_newest(session->track);
        }
        local_players->sticks[i] = DIR_NONE;
        if (observation.self >= 0) {
            ask_pilot(session, view, &observation, false, &local_players->sticks[i]);
        }
    }
}

static void read_keys(session_t *session)
{
    bool freely = session->maze && session->maze->terrain == TERRAIN_OPEN;
    for (int32_t i = 0; i < session->local_players.count && !session->options.pilot; i++) {
        stick_t *keys = &session->keys[i];
        session->local_players.sticks[i] =
            freely ? stick_read_freely(keys, session->now) : stick_read(keys, session->now);
    }
}

static micros_t predict(session_t *session)
{
    predictor_t *predictor = &session->predictor;
    predictor_pace(predictor, &session->clock, session->now);
    while (predictor_due(predictor) <= session->now) {
        micros_t latest =
            predictor_due(predictor) +
            (predictor->real_time ? STEER_PATIENCE_IN_REAL_TIME : STEER_PATIENCE_IN_TURNS);
        if (session->options.pilot && !pilot_by_prediction(session, session->now < latest)) {
            return latest;
        }
        predictor_step(predictor, &session->local_players, &session->output, &session->shown);
    }
    return predictor_due(predictor);
}

void session_forget_sent_sticks(session_t *session)
{
    session->sent_players.count = 0;
}

static micros_t send_sticks(session_t *session)
{
    const local_players_t *local_players = &session->local_players;
    const view_t *view = playback_newest(&session->playback);
    input_t input = {session->welcome.epoch, view->turn, 0, local_players->count, {0}};
    bool changed = session->sent_players.count == 0;
    bool steers = false;
    for (int32_t i = 0; i < local_players->count; i++) {
        input.sticks[i] = local_players->sticks[i];
        changed |= local_players->sticks[i] != session->sent_players.sticks[i];
        steers |= view_seat_actor(view, local_players->seats[i]) >= 0;
    }
    if (changed && steers) {
        session->sent_players = *local_players;
        message_write(&session->output, MSG_INPUT, &input);
    }
    return steers && !session->options.pilot ? session->now + frames_duration(1) : NEVER;
}

micros_t session_steer(session_t *session)
{
    micros_t due = NEVER;
    if (session->predictor.active) {
        /* The frames that are over get the keys as they were, not a press that came since. */
        due = predict(session);
    }
    read_keys(session);
    if (!session->predicts && session_is_live(session) && session->playback.has_view) {
        if (session->options.steer) { /* whose answer comes after the frame that it is about */
            session_pilot_by_view(session, playback_newest(&session->playback));
        }
        due = send_sticks(session);
    }
    return due;
}
