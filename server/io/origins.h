/* Addresses and networks, from sockets and as text. */
#pragma once

#include "base/problem.h"
#include "server/core/origin.h"

#include <uv.h>

enum { NETWORK_TEXT_SIZE = 64 };

/* The other end. One that is gone already gives ::, which is nobody's. */
origin_t origin_of_socket(const uv_tcp_t *socket);

/* A bare IPv4 or IPv6 address. */
bool origin_parse(const char *text, origin_t *origin);

/* An address, or ADDRESS/BITS. */
bool network_parse(const char *text, network_t *network, problem_t *problem);

/* Networks and the word `loopback`, with commas or spaces between them. */
bool networks_parse(const char *text, networks_t *networks, problem_t *problem);

void network_format(network_t network, char text[NETWORK_TEXT_SIZE]);
