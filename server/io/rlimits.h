/* What the system allows this process, and the limits that keep a server within it. */
#pragma once

#include "server/core/config.h"

/* Call before any thread starts. */
void rlimits_prepare(void);

/* Raises the limit on open files, and logs each of the server's limits that it has to lower. */
limits_t rlimits_fit(limits_t limits);
