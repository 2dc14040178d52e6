/* Where the local players' sticks come from, keys or a bot, and how they reach the server. */
#include "base/hash.h"
#include "client/core/session_state.h"
#include "view/capture.h"

/* How far a frame may fall behind for `steer`. In turns the server waits; in real time it does not.
 */
#define STEER_PATIENCE_IN_TURNS MILLISECONDS(200)
#define STEER_PATIENCE_IN_REAL_TIME MILLISECONDS(15)

static bool ask_pilot(session_t *session, const view_t *view, const sight_t *sight, bool may_wait,
                      dir_t *stick)
{
    const session_options_t *options = &session->options;
    if (options->steer) {
        return options->steer(options->context, session->maze, view, sight, may_wait, stick);
    }
    session->bot = session->bot ? session->bot : bot_create(session->maze);
    *stick = bot_choose(session->bot, sight, options->pilot);
    return true;
}

static bool pilot_by_prediction(session_t *session, bool may_wait)
{
    const turn_t *turn = &session->predictor.predicted;
    hands_t *hands = &session->hands;
    for (int32_t i = 0; i < hands->count; i++) {
        if (turn_seat_actor(turn, hands->seats[i]) >= 0) {
            sight_t sight;
            sight_of_turn(&sight, &session->map, turn, session->room.settings.mode,
                          hands->seats[i]);
            view_t view;
            if (session->options.steer) {
                view_capture(&session->map, turn, &view);
            }
            if (!ask_pilot(session, &view, &sight, may_wait, &hands->sticks[i])) {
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
    hands_t *hands = &session->hands;
    for (int32_t i = 0; i < hands->count && session->options.pilot && !session->predicts; i++) {
        sight_t sight = {
            .mode = session->room.settings.mode,
            .level = max_i32(1, view->level),
            .frame = view->frame,
            .phase = view->phase,
            .clock_end = view->clock_end,
            .self = view_seat_actor(view, hands->seats[i]),
            .stick = hands->sticks[i],
            .pellet_seats = {view->pellet_seats[0], view->pellet_seats[1]},
            .flash = view->flash,
            .fruit = view->fruit != FRUIT_NONE,
            .dots = &view->dots,
            .shut_doors = view->shut_doors,
            .closing_doors = view->closing_doors,
            .whim = hash_of(0, view->turn, hands->seats[i]),
        };
        for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
            sight.actors[actor] = view->actors[actor];
        }
        if (session->track && world_track_newest(session->track)) {
            sight.throng = *world_track_newest(session->track);
        }
        hands->sticks[i] = DIR_NONE;
        if (sight.self >= 0) {
            ask_pilot(session, view, &sight, false, &hands->sticks[i]);
        }
    }
}

static void read_keys(session_t *session)
{
    bool freely = session->maze && session->maze->terrain == TERRAIN_OPEN;
    for (int32_t i = 0; i < session->hands.count && !session->options.pilot; i++) {
        stick_t *keys = &session->keys[i];
        session->hands.sticks[i] =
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
        predictor_step(predictor, &session->hands, &session->output, &session->shown);
    }
    return predictor_due(predictor);
}

void session_forget_sent_sticks(session_t *session)
{
    session->sent_hands.count = 0;
}

static micros_t send_sticks(session_t *session)
{
    const hands_t *hands = &session->hands;
    const view_t *view = playback_newest(&session->playback);
    input_t input = {session->welcome.epoch, view->turn, 0, hands->count, {0}};
    bool changed = session->sent_hands.count == 0;
    bool steers = false;
    for (int32_t i = 0; i < hands->count; i++) {
        input.sticks[i] = hands->sticks[i];
        changed |= hands->sticks[i] != session->sent_hands.sticks[i];
        steers |= view_seat_actor(view, hands->seats[i]) >= 0;
    }
    if (changed && steers) {
        session->sent_hands = *hands;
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
