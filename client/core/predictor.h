/* Runs the rules ahead of the server, so that a key shows at once.
 *
 * `confirmed` follows the server, by the inputs that it applied. `predicted` is that, run on to the
 * present with this client's own inputs, while everyone else holds their stick. */
#pragma once

#include "client/core/input_sender.h"
#include "client/core/scene_fill.h"
#include "client/core/server_clock.h"

/* With no word from the server for this long, the picture stops. */
enum { PREDICTION_FRAMES_MAX = 2 * FRAMES_PER_SECOND };

/* The seats on this connection, and a stick for each. */
typedef struct {
    int32_t count;
    int32_t seats[LOCAL_PLAYERS_MAX];
    dir_t sticks[LOCAL_PLAYERS_MAX];
} local_players_t;

static inline bool local_players_have(const local_players_t *players, int32_t seat)
{
    return (players->count > 0 && players->seats[0] == seat) ||
           (players->count > 1 && players->seats[1] == seat);
}

/* Starts zeroed. */
typedef struct {
    bool active;
    const sim_map_t *map;
    bool real_time;
    int32_t epoch;
    turn_t confirmed, predicted; /* each has its own world, where the map needs one */
    world_t *spare_world;        /* for a state that is not yet trusted, or a frame ahead */
    throng_sample_t *motions;    /* of the predicted throng, which are too slow to see in a frame */

    local_players_t sent; /* the sticks as the server was last told them */
    int32_t sent_frame;   /* when that was */
    input_sender_t input_sender;
    uint8_t history[PREDICTION_FRAMES_MAX + 1][LOCAL_PLAYERS_MAX];

    int64_t turn_start_ms; /* on the server's clock */
    micros_t turn_start;   /* on ours: it moves slowly toward the latest estimate */
    micros_t paced;

    int32_t announced_frame; /* however often a frame is run, its events are shown once */

    point_t offsets[ACTORS_MAX]; /* what is left to show of corrections */
    int32_t corrections, own_corrections;
} predictor_t;

/* Call before the map goes. */
void predictor_forget_map(predictor_t *predictor);

/* Takes up a state from the server; one of the run that is under way repairs it. False if the state
 * is corrupt, or is not the one that the view has reached. */
bool predictor_load(predictor_t *predictor, const sim_map_t *map, const state_t *state,
                    const view_t *view, const local_players_t *local_players, bool real_time,
                    shown_events_t *shown);

/* Follows the server up to `frame`, and predicts again from there. False if the hashes differ. */
bool predictor_sync(predictor_t *predictor, const sync_t *sync, int32_t frame,
                    shown_events_t *shown);

void predictor_pace(predictor_t *predictor, const server_clock_t *clock, micros_t now);

/* When the next frame is due; NEVER at the end of the turn, or too far ahead of the server. */
micros_t predictor_due(const predictor_t *predictor);

/* Runs that frame, and appends what the server needs to hear of it. */
void predictor_step(predictor_t *predictor, const local_players_t *local_players, bytes_t *out,
                    shown_events_t *shown);

/* Tells the server at once how far the prediction has come, so that a pause stops near that frame.
 */
void predictor_confirm(predictor_t *predictor, bytes_t *out);

void predictor_show(const predictor_t *predictor, const local_players_t *local_players,
                    micros_t now, scene_t *scene);
