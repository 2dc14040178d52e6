#include "client/core/local_input.h"

#include "base/hash.h"
#include "view/capture.h"

#include <string.h>

local_input_t local_input_create(const session_options_t *options)
{
    local_input_t input = {.options = options};
    for (int32_t i = 0; i < LOCAL_PLAYERS_MAX; i++) {
        input.keys[i] = stick_at_rest();
        input.players.sticks[i] = DIR_NONE;
    }
    return input;
}

void local_input_set_maze(local_input_t *input, const maze_t *maze)
{
    bot_destroy(input->bot);
    input->bot = NULL;
    input->maze = maze;
}

static bool ask_pilot(local_input_t *input, const view_t *view, const observation_t *observation,
                      bool may_wait, dir_t *stick)
{
    const session_options_t *options = input->options;
    if (options->steer) {
        return options->steer(options->context, input->maze, view, observation, may_wait, stick);
    }
    input->bot = input->bot ? input->bot : bot_create(input->maze);
    *stick = bot_choose(input->bot, observation, options->pilot);
    return true;
}

bool local_input_pilot_by_turn(local_input_t *input, const sim_map_t *map, const turn_t *turn,
                               int32_t mode, bool may_wait)
{
    local_players_t *players = &input->players;
    for (int32_t i = 0; i < players->count && input->options->pilot; i++) {
        if (turn_seat_actor(turn, players->seats[i]) >= 0) {
            observation_t observation;
            observation_of_turn(&observation, map, turn, mode, players->seats[i]);
            view_t view;
            if (input->options->steer) {
                view_capture(map, turn, &view);
            }
            if (!ask_pilot(input, &view, &observation, may_wait, &players->sticks[i])) {
                return false;
            }
        }
    }
    return true;
}

static void observe_view(observation_t *observation, const view_t *view, int32_t mode, int32_t seat)
{
    *observation = (observation_t){
        .mode = mode,
        .level = max_i32(1, view->level),
        .frame = view->frame,
        .phase = view->phase,
        .clock_end = view->clock_end,
        .self = view_seat_actor(view, seat),
        .stick = DIR_NONE,
        .pellet_seats = {view->pellet_seats[0], view->pellet_seats[1]},
        .flash = view->flash,
        .fruit = view->fruit != FRUIT_NONE,
        .dots = &view->dots,
        .shut_doors = view->shut_doors,
        .closing_doors = view->closing_doors,
        .lures = view->lures,
        .seed = hash_of(0, view->turn, seat),
    };
    memcpy(observation->actors, view->actors, sizeof observation->actors);
}

void local_input_pilot_by_view(local_input_t *input, const view_t *view, const throng_t *throng,
                               int32_t mode)
{
    local_players_t *players = &input->players;
    for (int32_t i = 0; i < players->count && input->options->pilot; i++) {
        observation_t observation;
        observe_view(&observation, view, mode, players->seats[i]);
        observation.stick = players->sticks[i];
        if (throng) {
            observation.throng = *throng;
        }
        players->sticks[i] = DIR_NONE;
        if (observation.self >= 0) {
            ask_pilot(input, view, &observation, false, &players->sticks[i]);
        }
    }
}

bool local_input_pilot_lure(local_input_t *input, const view_t *view, int32_t mode, tile_t *tile)
{
    const session_options_t *options = input->options;
    if (!options->steer &&
        !bot_may_lure(&view->lures, view->frame, view->clock_end, options->pilot)) {
        return false;
    }
    observation_t observation;
    observe_view(&observation, view, mode, view_lure_seat(view));
    if (options->steer) {
        if (options->think_of_lure) {
            options->think_of_lure(options->context, input->maze, view, &observation);
        }
        return false;
    }
    input->bot = input->bot ? input->bot : bot_create(input->maze);
    return bot_choose_lure(input->bot, &observation, options->pilot, tile);
}

void local_input_read_keys(local_input_t *input, micros_t now)
{
    bool freely = input->maze && input->maze->terrain == TERRAIN_OPEN;
    for (int32_t i = 0; i < input->players.count && !input->options->pilot; i++) {
        stick_t *keys = &input->keys[i];
        input->players.sticks[i] = freely ? stick_read_freely(keys, now) : stick_read(keys, now);
    }
}

micros_t local_input_send(local_input_t *input, const view_t *view, int32_t epoch, bytes_t *out,
                          micros_t now)
{
    const local_players_t *players = &input->players;
    input_t message = {epoch, view->turn, 0, players->count, {0}};
    bool changed = input->sent.count == 0;
    bool steers = false;
    for (int32_t i = 0; i < players->count; i++) {
        message.sticks[i] = players->sticks[i];
        changed |= players->sticks[i] != input->sent.sticks[i];
        steers |= view_seat_actor(view, players->seats[i]) != NO_ACTOR;
    }
    if (changed && steers) {
        input->sent = *players;
        message_write(out, MSG_INPUT, &message);
    }
    return steers && !input->options->pilot ? now + frames_duration(1) : NEVER;
}
