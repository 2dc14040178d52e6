/* What each address has in use and has spent. An entry lasts while something holds it, and after
 * that while it has a debt, so that hanging up clears none. */
#pragma once

#include "base/list.h"
#include "base/numbers.h"
#include "server/core/origin.h"

enum { VISITOR_BUCKETS = 2048, VISITORS_ABSENT_MAX = 16384 };

typedef struct visitor {
    list_t bucket_node, absent_node;
    origin_t household;
    int32_t holders;
    int32_t connections, rooms, heavy_rooms, arena_rooms;
    micros_t names_repaid, tries_repaid, heavy_mazes_repaid, results_repaid;
} visitor_t;

typedef struct {
    uint64_t hash_seed;
    list_t buckets[VISITOR_BUCKETS];
    list_t absent; /* held by nothing; the first is forgotten when there are too many */
    int32_t absent_count;
} visitors_t;

void visitors_init(visitors_t *visitors, uint64_t hash_seed);

/* Nothing may be held any more. */
void visitors_free(visitors_t *visitors);

visitor_t *visitors_hold(visitors_t *visitors, origin_t origin);

/* These two take NULL, which stands for an address without limits. */
visitor_t *visitor_hold_again(visitor_t *visitor);
void visitors_let_go(visitors_t *visitors, visitor_t *visitor, micros_t now);
