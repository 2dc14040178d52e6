/* Owns the server's rooms. It finds them by name, counts them against the limits, ticks them and
 * closes those that nobody needs. It also passes each room's events on to whatever acts on them. */
#pragma once

#include "server/core/lobby/room_entry.h"

/* The table starts zeroed. */
void room_table_init(room_table_t *table, net_t *net, const maze_catalog_t *catalog);
void room_table_free(room_table_t *table);

/* The address may be NULL, as for one without limits. */
memory_share_t *room_table_memory_of(room_table_t *table, ip_usage_t *ip);

/* The name is in capitals. */
room_t *room_table_find(room_table_t *table, const char *name);

room_t *room_table_open(room_table_t *table, const char *name, ip_usage_t *creator_ip);

/* It must have no members, and must not be saving. A running match gets no result. */
void room_table_close(room_t *room);

static inline bool mode_is_arena(int32_t mode)
{
    return MODES[mode].terrain == TERRAIN_OPEN;
}

/* Counts the room against this address. Call it once the room has been set up. */
void room_table_charge(room_t *room, ip_usage_t *ip);

/* Acts on the room's events. Call it after anything that may have set one. */
void room_table_follow_up(room_t *room, micros_t now);

/* These are the functions of seating.h, with that call. The last does nothing outside a room. */
bool room_table_join(room_t *room, room_member_t *member, int32_t seat, micros_t now);
bool room_table_resume(room_t *room, room_member_t *member, const char *match, micros_t now);
void room_table_leave(room_member_t *member, micros_t now);

/* Ticks the rooms that are due. */
void room_table_tick(room_table_t *table, micros_t now);

/* Closes the rooms that nobody needs, starts matches that were held back, and sends room info that
 * was not urgent. */
void room_table_sweep(room_table_t *table, micros_t now);
