/* The table of rooms, and what it keeps about each. room_table.h has its functions. */
#pragma once

#include "server/core/lobby/briefing.h"
#include "server/core/lobby/layout_stock.h"
#include "server/core/lobby/void_matches.h"
#include "server/core/net/work.h"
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

/* Whose CPU the room uses. */
static inline ip_usage_t *room_entry_payer(const room_entry_t *entry)
{
    return entry->room.info.tournament ? WORK_FOR_HOST(entry->table->net) : entry->charged_ip;
}
