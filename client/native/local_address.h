/* The address at which a friend on the same network can reach this computer. */
#pragma once

#include "client/core/address.h"

/* Only reads the interfaces' settings, and sends nothing. False when there is no network. */
bool local_address_find(char host[HOST_SIZE]);

/* How likely an interface's address is to be that one. 0 rules it out. */
int32_t local_address_rank(const char *interface, const char *host);
