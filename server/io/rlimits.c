#include "server/io/rlimits.h"

#include "server/core/server.h"
#include "server/io/cgroup.h"
#include "server/io/log.h"

#include <sys/resource.h>
#include <uv.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    SPARE_DESCRIPTORS = 40, /* for the loop, the store, files and admin commands */
    REFUSED_SHARE =
        8, /* when descriptors are short, one in this many is kept for refusing clients */
    MAPPED_BLOCK_MIN = 256 << 10,
    CONNECTION_KIB = 48, /* in the middle of a TLS handshake, which is its largest */
};

static int32_t raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return INT32_MAX;
    }
    /* Some systems refuse the whole of an unlimited hard limit. */
    for (rlim_t files = limit.rlim_max; files > limit.rlim_cur; files /= 2) {
        if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){files, limit.rlim_max}) == 0) {
            limit.rlim_cur = files;
        }
    }
    return limit.rlim_cur > INT32_MAX ? INT32_MAX : (int32_t)limit.rlim_cur;
}

/* When descriptors run out, libuv drops clients silently. So the server refuses them earlier. */
static limits_t fit_descriptors(limits_t limits)
{
    int32_t files = raise_descriptor_limit();
    limits.sockets = max_i32(files - SPARE_DESCRIPTORS, REFUSED_SHARE);
    int32_t possible =
        limits.sockets - min_i32(limits.sockets / REFUSED_SHARE, REFUSALS_AT_ONCE_MAX);
    if (possible < limits.connections) {
        limits.connections = possible;
        log_write(LEVEL_WARNING,
                  "taking at most %d connections, since only %d files may be open (ulimit -Hn)",
                  possible, files);
    }
    return limits;
}

/* 0 for none. */
static uint64_t address_cap(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                                : 0;
}

static int32_t memory_mib(void)
{
    const uint64_t bounds[] = {address_cap(), cgroup_memory_limit(""), uv_get_constrained_memory(),
                               uv_get_total_memory()};
    uint64_t least = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        least = bounds[i] > 0 && bounds[i] >> 20 < least ? bounds[i] >> 20 : least;
    }
    return (int32_t)least;
}

/* A connection that cannot have its memory ends the server, so they get three quarters at most. */
static limits_t fit_connections(limits_t limits, int32_t mib)
{
    int64_t possible = max_i64(1, (int64_t)mib * 1024 * 3 / 4 / CONNECTION_KIB);
    if (possible < limits.connections) {
        limits.connections = (int32_t)possible;
        log_write(LEVEL_WARNING,
                  "taking at most %d connections, since there are only %d MiB of memory",
                  limits.connections, mib);
    }
    return limits;
}

static limits_t fit_rooms(limits_t limits, int32_t mib)
{
    if (mib / 2 < limits.room_memory_mib) {
        limits.room_memory_mib = max_i32(1, mib / 2);
        log_write(LEVEL_INFO, "giving rooms at most %d MiB, since there are only %d MiB of memory",
                  limits.room_memory_mib, mib);
    }
    return limits;
}

void rlimits_prepare(void)
{
#ifdef __GLIBC__
    /* Else each thread sets 64 MiB of addresses aside, and two take half of a cap of 256 MiB. */
    if (address_cap()) {
        mallopt(M_ARENA_MAX, 1);
    }
    /* Else the size rises with each large block that is freed, and a closed room's memory stays. */
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_MIN);
#endif
}

limits_t rlimits_fit(limits_t limits)
{
    int32_t mib = memory_mib();
    return fit_descriptors(fit_connections(fit_rooms(limits, mib), mib));
}
