/* Addresses and networks, from sockets and as text. */
#pragma once

#include "base/error.h"
#include "server/core/ip_address.h"

#include <uv.h>

enum { NETWORK_TEXT_SIZE = 64 };

/* The other end. One that is gone already gives ::, which is nobody's. */
ip_address_t ip_address_of_socket(const uv_tcp_t *socket);

/* A bare IPv4 or IPv6 address. */
bool ip_parse(const char *text, ip_address_t *ip);

/* An address, or ADDRESS/BITS. */
bool network_parse(const char *text, network_t *network, error_text_t *error);

/* Networks and the word `loopback`, with commas or spaces between them. */
bool networks_parse(const char *text, networks_t *networks, error_text_t *error);

void network_format(network_t network, char text[NETWORK_TEXT_SIZE]);
