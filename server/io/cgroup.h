/* The memory limit of this process's control group, version 2. libuv 1.44 reads only version 1, and
 * later ones leave out the group's parents. */
#pragma once

#include <stdint.h>

/* The least `memory.max` or `memory.high` of the group and its parents, in bytes, or 0 for none.
 * `root` is put before every path, and is empty outside tests. */
uint64_t cgroup_memory_limit(const char *root);
