/* Whole matches between bots, with no server and no clock. */
#pragma once

#include "bot/observation.h"
#include "match/input_log.h"
#include "match/match.h"

/* Plays a created match to its end. A seat at BOT_NONE never touches its stick. Servers and
 * networked bots steer in the same way, so the same seed gives them the same scores. The log, which
 * may be NULL, gets their inputs. */
void offline_play(match_t *match, const bot_level_t levels[SEATS_MAX], input_log_t *log);

/* Is asked once a tick for a seat at BOT_NONE that steers or places lures. It may set that seat's
 * stick, or the lure. False forfeits. */
typedef bool offline_guest_t(void *context, int32_t seat, const observation_t *observation,
                             turn_input_t *input);

/* Is shown each frame that has events, just after it was run. */
typedef void offline_witness_t(void *context, const events_t *events);

/* The match stops at the frame where forfeits have settled it. Until then such a seat stands idle.
 * `witness` may be NULL. `cleared_frames`, unless NULL, gets an int32_t for each cleared turn: its
 * frames of play. */
void offline_play_with(match_t *match, const bot_level_t levels[SEATS_MAX], offline_guest_t *guest,
                       offline_witness_t *witness, void *context, input_log_t *log,
                       bytes_t *cleared_frames);
