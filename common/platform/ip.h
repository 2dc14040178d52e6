/* Tells whether an IP address is on loopback or on a private network. An IPv4 address inside an
 * IPv6 one counts as IPv4. */
#pragma once

#include <stdbool.h>
#include <uv.h>

bool ip_is_loopback(const struct sockaddr *address);
bool ip_peer_is_loopback(const uv_tcp_t *socket);

/* In one of the IPv4 ranges for private networks, or link-local. */
bool ip_is_nearby(struct in_addr address);

/* The broadcast address of an IPv4 interface. False for any other, and for one without any. */
bool ip_broadcast_of(const uv_interface_address_t *interface, struct in_addr *broadcast);
