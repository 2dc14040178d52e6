/* Owns the server's rooms. It finds them by name, counts them against the limits, ticks them and
 * closes those that nobody needs. It also acts on each room's events: it decides whether a match
 * may start, and takes the result to the store. */
#pragma once

#include "server/core/lobby/briefing.h"
#include "server/core/lobby/layout_stock.h"
#include "server/core/lobby/void_matches.h"
#include "server/core/room/eligibility.h"
#include "server/core/tick_wheel.h"

enum { ROOM_TABLE_BUCKETS = 1024 };

/* While this is in the table's list, no match starts with that name in a seat. */
typedef struct {
    list_t node;
    const char *name;
} held_name_t;

typedef struct {
    net_t *net;
    const server_config_t *config;
    server_stats_t *stats;
    const maze_catalog_t *catalog;
    uint64_t hash_seed; /* so that nobody can choose names that collide */
    list_t rooms;       /* oldest first */
    list_t buckets[ROOM_TABLE_BUCKETS];
    tick_wheel_t wheel; /* has the rooms whose matches are running */
    memory_pool_t memory;
    memory_share_t *host_memory;  /* for tournaments, and replays from before a restart */
    memory_share_t *local_memory; /* shared by the addresses that have no limits of their own */
    list_t rated_matches, held_names;
    layout_stock_t layouts;
    stored_rooms_t stored;
    void_matches_t voids;
    micros_t heavy_mazes_refilled_at;
    micros_t
        local_results_refilled_at; /* shared by the addresses that have no limits of their own */
} room_table_t;

typedef struct opening_job opening_job_t;

/* A room, and what the table keeps about it. */
typedef struct {
    room_t room;
    room_table_t *table;
    list_t node, bucket_node;
    tick_wheel_entry_t ticking;
    rated_names_t rated;
    stored_entry_t stored;
    briefing_t *briefing;   /* while the store has yet to answer */
    opening_job_t *opening; /* while a worker makes its next match */
    /* Its match is ready, but waits for an overload, a drain, a held name or its address's CPU. */
    bool held_back;

    /* Each is NULL for an address without limits. */
    ip_usage_t *creator_ip; /* the room counts against this address's limit on rooms */
    ip_usage_t *charged_ip; /* set it up last, so its mode and its results count against this one */
    bool is_heavy, is_arena; /* what it is counted as; swarms and arenas are heavy */

    bool is_awaited; /* a tournament waits for its result, so it stays even if it is empty */
    int32_t fixture;
} room_entry_t;

#define ROOM_ENTRY(room_pointer) LIST_ITEM(room_pointer, room_entry_t, room)
#define TABLE_ROOM(list_node) (&LIST_ITEM(list_node, room_entry_t, node)->room)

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

/* These count and tick a match that was stored, and stop doing so for one that is void. */
void room_table_go_on(room_t *room, micros_t now);
void room_table_call_off(room_t *room);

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
