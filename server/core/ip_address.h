/* Where a connection comes from, as plain values. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { IP_BITS = 128, IP_V4_PREFIX = 96, NETWORKS_MAX = 16 };

/* An IPv6 address, or an IPv4 one as ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[IP_BITS / 8];
} ip_address_t;

#define IP_LOOPBACK ((ip_address_t){{[15] = 1}})

/* The addresses that share the first `bits` of the base, whose other bits are 0. */
typedef struct {
    ip_address_t base;
    int32_t bits;
} network_t;

typedef struct {
    int32_t count;
    network_t items[NETWORKS_MAX];
} networks_t;

ip_address_t ip_of_v4(const uint8_t bytes[4]);
bool ip_is_v4(ip_address_t ip);
bool ip_address_is_loopback(ip_address_t ip);

/* What counts as one address: itself in IPv4, and in IPv6 its /64, which one home gets whole. */
network_t ip_subnet(ip_address_t ip);

network_t network_of(ip_address_t ip, int32_t bits);
bool network_contains(network_t network, ip_address_t ip);
bool network_equal(network_t a, network_t b);
bool networks_contain(const networks_t *networks, ip_address_t ip);
