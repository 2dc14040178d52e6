/* What the store has to say before someone plays alone: the scores to beat, and for the daily
 * challenge its seed and whether this attempt counts. */
#pragma once

#include "server/core/room/room.h"

typedef struct briefing briefing_t;

/* `failure` is NULL if the room now has the store's answer. */
typedef void briefed_fn(room_t *room, const char *failure, micros_t now);

/* Whether the match is a solo one that can enter the high scores. */
bool briefing_is_due(const room_t *room);

/* For the daily challenge, this uses up the player's first attempt. `pending` is set until the
 * answer comes, and `briefed` is called at once if the store does not take the request. */
void briefing_ask(briefing_t **pending, room_t *room, briefed_fn *briefed, micros_t now);

/* The answer is no longer wanted. Does nothing if none is pending. */
void briefing_cancel(briefing_t **pending);
