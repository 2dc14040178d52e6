/* Where a connection comes from, as plain values. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ORIGIN_BITS = 128, ORIGIN_IPV4_PREFIX = 96, NETWORKS_MAX = 16 };

/* An IPv6 address, or an IPv4 one as ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[ORIGIN_BITS / 8];
} origin_t;

#define ORIGIN_LOOPBACK ((origin_t){{[15] = 1}})

/* The addresses that share the first `bits` of the base, whose other bits are 0. */
typedef struct {
    origin_t base;
    int32_t bits;
} network_t;

typedef struct {
    int32_t count;
    network_t items[NETWORKS_MAX];
} networks_t;

origin_t origin_of_ipv4(const uint8_t bytes[4]);
bool origin_is_ipv4(origin_t origin);
bool origin_is_loopback(origin_t origin);

/* What counts as one address: itself in IPv4, and in IPv6 its /64, which one home gets whole. */
network_t origin_household(origin_t origin);

network_t network_of(origin_t origin, int32_t bits);
bool network_contains(network_t network, origin_t origin);
bool network_equal(network_t a, network_t b);
bool networks_contain(const networks_t *networks, origin_t origin);
