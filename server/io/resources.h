/* What the system allows this process, and the limits that keep a server within it. */
#pragma once

#include "server/core/policy.h"

/* Call before any thread starts. */
void resources_prepare(void);

/* Raises the limit on open files, and logs each of the server's limits that it has to lower. */
limits_t resources_fit(limits_t limits);
