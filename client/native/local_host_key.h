/* The host's key of a server that this user runs on this computer, which needs no setting up. */
#pragma once

#include "client/core/address.h"
#include "protocol/tournaments.h"

/* False unless such a server is at that address. The key must go to the server that gave it, so the
 * address becomes one that only that server can be listening on. */
bool local_host_key_find(address_t *address, char key[HOST_KEY_SIZE]);
