/* What each address has in use, and how much of each rate limit it has spent. An entry lasts while
 * something holds it. After that it stays until its rate limits have refilled, so that connecting
 * again does not reset them. */
#pragma once

#include "base/list.h"
#include "base/numbers.h"
#include "server/core/ip_address.h"
#include "server/core/job_queue.h"
#include "server/core/memory_account.h"

enum { IP_TABLE_BUCKETS = 2048, IP_TABLE_ABSENT_MAX = 16384 };

/* See work.h. */
typedef struct {
    job_line_t line;
    micros_t requests_refilled_at, api_refilled_at, set_ups_refilled_at;
    micros_t handshakes_refilled_at;
    micros_t behind_until;
} work_usage_t;

typedef struct ip_usage {
    list_t bucket_node, absent_node;
    ip_address_t subnet;
    int32_t holders;
    int32_t connections, rooms, heavy_rooms, arena_rooms;
    memory_share_t *memory; /* NULL until it sets a room up */
    micros_t names_refilled_at, tries_refilled_at, heavy_mazes_refilled_at, results_refilled_at;
    micros_t signatures_refilled_at;
    work_usage_t work;
} ip_usage_t;

typedef struct {
    uint64_t hash_seed;
    list_t buckets[IP_TABLE_BUCKETS];
    list_t absent; /* held by nothing; the first is forgotten when there are too many */
    int32_t absent_count;
} ip_table_t;

void ip_table_init(ip_table_t *ip_table, uint64_t hash_seed);

/* Nothing may be held any more. */
void ip_table_free(ip_table_t *ip_table);

ip_usage_t *ip_table_hold(ip_table_t *ip_table, ip_address_t ip);

/* These two take NULL, which stands for an address without limits. */
ip_usage_t *ip_usage_hold(ip_usage_t *ip_usage);
void ip_table_let_go(ip_table_t *ip_table, ip_usage_t *ip_usage, micros_t now);
