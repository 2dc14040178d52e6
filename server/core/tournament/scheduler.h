/* Runs the tournaments. It opens a room for each fixture that is ready, brings the two entrants
 * there, and turns the result, or an absence, into a ruling. It looks at the rooms in each sweep;
 * they never call it. */
#pragma once

#include "server/core/tournament/hosted.h"

/* How long a result stays on show before its players are moved on. */
#define SCHEDULER_REST_TIME SECONDS(6)
#define SCHEDULER_PROGRAM_REST_TIME SECONDS(1)

void scheduler_sweep(hosted_tournaments_t *tournaments, micros_t now);

/* For a tournament's room that is back after a restart. False if no open fixture is its. */
bool scheduler_adopt_room(hosted_tournaments_t *tournaments, room_t *room, micros_t now);

/* Takes a member out of its room. That forfeits a running match. */
void scheduler_lead_to_lobby(room_member_t *member, micros_t now);

/* For a match that has not begun. Its fixture stays open, and `active` is gone afterwards. */
void scheduler_call_off(hosted_tournament_t *hosted, active_fixture_t *active, const char *why,
                        micros_t now);

/* When a server that has nothing else to do must sweep again: `soon`, a set start, or NEVER. */
micros_t scheduler_deadline(const hosted_tournaments_t *tournaments, micros_t soon);
