/* Answers players who search the local network, over UDP on the server's own port. */
#pragma once

#include "base/error.h"

#include <uv.h>

enum { LAN_DISCOVERY_ANSWERS_PER_SECOND = 100, LAN_DISCOVERY_ANSWERS_PER_SECOND_EACH = 5 };

typedef struct lan_discovery lan_discovery_t;

/* Whether a server that listens there can be found at all: not on loopback, nor on IPv6 alone. */
bool lan_discovery_suits(const struct sockaddr *listening);

/* With no name it gives the computer's. NULL on failure. */
lan_discovery_t *lan_discovery_open(uv_loop_t *loop, const struct sockaddr *listening,
                                    const char *name, error_text_t *error);
void lan_discovery_rename(lan_discovery_t *lan_discovery, const char *name);
void lan_discovery_close(lan_discovery_t *lan_discovery);
