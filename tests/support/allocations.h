/* Counts the calls that reach base/alloc.h, in a program that is linked with allocations_dep. */
#pragma once

#include <stdint.h>

/* Since the previous call. */
int64_t allocations_take_count(void);
