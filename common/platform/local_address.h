/* The address at which a friend on the same network can reach this computer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LOCAL_ADDRESS_SIZE = 64 };

/* For a server that listens on that address, which may stand for all of them. Gives HOST:PORT, or
 * false if only this computer can reach the server. It reads the interfaces' settings anew each
 * time, and sends nothing. */
bool local_address_find(const char *listening, int32_t port, char address[LOCAL_ADDRESS_SIZE]);

/* How likely an interface's address is to be that one. 0 rules it out. */
int32_t local_address_rank(const char *interface, const char *host);
