/* The clock and true randomness, which the cores only ever get as arguments. */
#pragma once

#include "base/numbers.h"

#include <stddef.h>

micros_t system_now(void);
void system_random(void *bytes, size_t size);

/* From 0 to INT64_MAX. */
int64_t system_seed(void);

/* Makes a write to a closed pipe or socket a failure instead of the end, and fills any closed
 * standard stream with /dev/null, so that no socket can take its number. */
void system_prepare_process(void);
