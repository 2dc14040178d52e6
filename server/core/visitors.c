#include "server/core/visitors.h"

#include "base/alloc.h"
#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

void visitors_init(visitors_t *visitors, uint64_t hash_seed)
{
    visitors->hash_seed = hash_seed;
    visitors->absent_count = 0;
    list_init(&visitors->absent);
    for (size_t i = 0; i < VISITOR_BUCKETS; i++) {
        list_init(&visitors->buckets[i]);
    }
}

static void forget(visitor_t *visitor)
{
    list_remove(&visitor->bucket_node);
    list_remove(&visitor->absent_node);
    free(visitor);
}

void visitors_free(visitors_t *visitors)
{
    LIST_EACH (node, &visitors->absent) {
        forget(LIST_ITEM(node, visitor_t, absent_node));
    }
}

static list_t *bucket_of(visitors_t *visitors, const origin_t *household)
{
    uint64_t hash = visitors->hash_seed;
    for (size_t i = 0; i < sizeof household->bytes; i++) {
        hash = hash_add(hash, household->bytes[i]);
    }
    return &visitors->buckets[hash_below(hash, VISITOR_BUCKETS)];
}

visitor_t *visitors_hold(visitors_t *visitors, origin_t origin)
{
    origin_t household = origin_household(origin).base;
    list_t *bucket = bucket_of(visitors, &household);
    LIST_EACH (node, bucket) {
        visitor_t *known = LIST_ITEM(node, visitor_t, bucket_node);
        if (memcmp(known->household.bytes, household.bytes, sizeof household.bytes) == 0) {
            visitors->absent_count -= known->holders == 0;
            list_remove(&known->absent_node);
            return visitor_hold_again(known);
        }
    }
    visitor_t *visitor = alloc_zeroed(1, sizeof *visitor);
    visitor->household = household;
    list_init(&visitor->absent_node);
    list_append(bucket, &visitor->bucket_node);
    return visitor_hold_again(visitor);
}

visitor_t *visitor_hold_again(visitor_t *visitor)
{
    if (visitor) {
        visitor->holders++;
    }
    return visitor;
}

void visitors_let_go(visitors_t *visitors, visitor_t *visitor, micros_t now)
{
    if (!visitor || --visitor->holders > 0) {
        return;
    }
    if (visitor->names_repaid <= now && visitor->tries_repaid <= now &&
        visitor->heavy_mazes_repaid <= now && visitor->results_repaid <= now) {
        forget(visitor);
        return;
    }
    if (visitors->absent_count == VISITORS_ABSENT_MAX) {
        forget(LIST_ITEM(visitors->absent.next, visitor_t, absent_node));
        visitors->absent_count--;
    }
    list_append(&visitors->absent, &visitor->absent_node);
    visitors->absent_count++;
}
