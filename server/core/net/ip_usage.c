#include "server/core/net/ip_usage.h"

#include "base/alloc.h"
#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

void ip_table_init(ip_table_t *ip_table, uint64_t hash_seed)
{
    ip_table->hash_seed = hash_seed;
    ip_table->absent_count = 0;
    list_init(&ip_table->absent);
    for (size_t i = 0; i < IP_TABLE_BUCKETS; i++) {
        list_init(&ip_table->buckets[i]);
    }
}

static void forget(ip_usage_t *ip_usage)
{
    list_remove(&ip_usage->bucket_node);
    list_remove(&ip_usage->absent_node);
    memory_share_let_go(ip_usage->memory);
    free(ip_usage);
}

void ip_table_free(ip_table_t *ip_table)
{
    LIST_EACH (node, &ip_table->absent) {
        forget(LIST_ITEM(node, ip_usage_t, absent_node));
    }
}

static list_t *bucket_of(ip_table_t *ip_table, const ip_address_t *subnet)
{
    uint64_t hash = hash_bytes(ip_table->hash_seed, subnet->bytes, sizeof subnet->bytes);
    return &ip_table->buckets[hash_below(hash, IP_TABLE_BUCKETS)];
}

ip_usage_t *ip_table_hold(ip_table_t *ip_table, ip_address_t ip)
{
    ip_address_t subnet = ip_subnet(ip).base;
    list_t *bucket = bucket_of(ip_table, &subnet);
    LIST_EACH (node, bucket) {
        ip_usage_t *known = LIST_ITEM(node, ip_usage_t, bucket_node);
        if (memcmp(known->subnet.bytes, subnet.bytes, sizeof subnet.bytes) == 0) {
            ip_table->absent_count -= known->holders == 0;
            list_remove(&known->absent_node);
            return ip_usage_hold(known);
        }
    }
    ip_usage_t *ip_usage = alloc_zeroed(1, sizeof *ip_usage);
    ip_usage->subnet = subnet;
    list_init(&ip_usage->absent_node);
    list_append(bucket, &ip_usage->bucket_node);
    return ip_usage_hold(ip_usage);
}

ip_usage_t *ip_usage_hold(ip_usage_t *ip_usage)
{
    if (ip_usage) {
        ip_usage->holders++;
    }
    return ip_usage;
}

void ip_table_let_go(ip_table_t *ip_table, ip_usage_t *ip_usage, micros_t now)
{
    if (!ip_usage || --ip_usage->holders > 0) {
        return;
    }
    if (ip_usage->names_refilled_at <= now && ip_usage->tries_refilled_at <= now &&
        ip_usage->heavy_mazes_refilled_at <= now && ip_usage->results_refilled_at <= now &&
        ip_usage->signatures_refilled_at <= now && ip_usage->work.requests_refilled_at <= now &&
        ip_usage->work.api_refilled_at <= now && ip_usage->work.set_ups_refilled_at <= now &&
        ip_usage->work.handshakes_refilled_at <= now) {
        forget(ip_usage);
        return;
    }
    if (ip_table->absent_count == IP_TABLE_ABSENT_MAX) {
        forget(LIST_ITEM(ip_table->absent.next, ip_usage_t, absent_node));
        ip_table->absent_count--;
    }
    list_append(&ip_table->absent, &ip_usage->absent_node);
    ip_table->absent_count++;
}
