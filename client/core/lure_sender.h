/* The lures of a local player who waits in a duel.
 *
 * A lure is sent with the newest frame that has arrived, and not with the buffered one on the
 * screen, so that it has the most time to reach the server. The player sees it at once: until the
 * picture has it, the lures that were sent are laid over the scene's view. */
#pragma once

#include "client/core/predictor.h"

/* Starts zeroed. */
typedef struct {
    int32_t turn;
    int32_t count;
    lure_order_t orders[LURES_LEFT_MAX]; /* the latest that were sent, oldest first */
} lure_sender_t;

/* A view's lures, with those that are still on their way to it. */
lures_t lure_sender_expect(const lure_sender_t *sender, const view_t *view);

/* Whether a local player may place one now. */
bool lure_sender_is_ready(const lure_sender_t *sender, const view_t *newest,
                          const local_players_t *local_players);

/* Sends a lure, and shows its event. Call it only when the sender is ready. */
void lure_sender_send(lure_sender_t *sender, const view_t *newest, lure_order_t order, bytes_t *out,
                      shown_events_t *shown);

/* For a keyframe. Play stands at its frame, so later lures are forgotten. When play goes on after a
 * pause, the earlier ones that were still on their way are sent again. */
void lure_sender_rewind(lure_sender_t *sender, const view_t *view, pause_t pause, bytes_t *out);

/* Moves a tile to the nearest open one, as a finger may miss a corridor. False if the tile is
 * outside the maze, or no open one is within two. */
bool lure_snap_to_corridor(const maze_t *maze, tile_t *tile);
