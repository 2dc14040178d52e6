/* Answers players who search the local network, over UDP on the server's own port. */
#pragma once

#include "base/problem.h"

#include <uv.h>

enum { BEACON_ANSWERS_PER_SECOND = 100, BEACON_ANSWERS_PER_SECOND_EACH = 5 };

typedef struct beacon beacon_t;

/* Whether a server that listens there can be found at all: not on loopback, nor on IPv6 alone. */
bool beacon_suits(const struct sockaddr *listening);

/* With no name it gives the computer's. NULL on failure. */
beacon_t *beacon_open(uv_loop_t *loop, const struct sockaddr *listening, const char *name,
                      problem_t *problem);
void beacon_rename(beacon_t *beacon, const char *name);
void beacon_close(beacon_t *beacon);
