/* CPU time, which other work on the machine disturbs less than the wall clock. */
#pragma once

#include <time.h>

static inline double micros_since(clock_t start)
{
    return (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC;
}
