/* What happens to a match when a player is missing, and so also when its result is final.
 *
 * A player who drops has AWAY_TIME_MAX in all to come back, and then forfeits. Meanwhile the match
 * waits for them in only two cases: when their own turn is due, and when it is over and they would
 * win or draw. So one player's link never interrupts another's play, and nobody wins while away. */
#pragma once

#include "server/core/room/match_runner.h"

/* The member's link is dead, or it leaves for good. After either, take it from its seats and call
 * absence_settle(), which pauses or ends the match if that is due. */
void absence_drop_player(room_t *room, const room_member_t *member, micros_t now);
void absence_forfeit_player(room_t *room, const room_member_t *member);

/* With `has_news`, the members are sent the room's info even if nothing else comes of it. */
void absence_settle(room_t *room, bool has_news, micros_t now);

/* The member has its seats back. */
void absence_return_player(room_t *room, const room_member_t *member, micros_t now);

/* Counts the time away, and ends the match if it is over. */
void absence_tick(room_t *room, micros_t now);
