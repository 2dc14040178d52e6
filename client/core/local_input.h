/* The sticks of the players on this connection. They come from keys or from a bot, the "pilot".
 *
 * A client that predicts gives them to its predictor, frame by frame. Any other client plays by the
 * view alone, and sends each change straight to the server. */
#pragma once

#include "bot/bot.h"
#include "client/core/predictor.h"
#include "client/core/session_options.h"
#include "client/core/stick.h"

typedef struct {
    const session_options_t *options;
    const maze_t *maze;
    bot_t *bot; /* made when it is first asked */
    stick_t keys[LOCAL_PLAYERS_MAX];
    local_players_t players;
    local_players_t sent; /* by local_input_send(); its count is 0 if they must be sent again */
} local_input_t;

/* The options must outlive it. */
local_input_t local_input_create(const session_options_t *options);

/* Call it before the old maze is freed, and with NULL at the end. */
void local_input_set_maze(local_input_t *input, const maze_t *maze);

void local_input_read_keys(local_input_t *input, micros_t now);

/* These two do nothing without a pilot. The first is false if the pilot asks to wait. */
bool local_input_pilot_by_turn(local_input_t *input, const sim_map_t *map, const turn_t *turn,
                               int32_t mode, bool may_wait);
void local_input_pilot_by_view(local_input_t *input, const view_t *view, const throng_t *throng,
                               int32_t mode);

/* For the pilot of the seat that places lures: whether to place one now, and where. */
bool local_input_pilot_lure(local_input_t *input, const view_t *view, int32_t mode, tile_t *tile);

/* Appends the sticks if they have changed. Returns when to call again. */
micros_t local_input_send(local_input_t *input, const view_t *view, int32_t epoch, bytes_t *out,
                          micros_t now);
