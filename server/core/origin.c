#include "server/core/origin.h"

#include "base/numbers.h"

#include <string.h>

enum { HOUSEHOLD_BITS = 64, IPV4_AT = ORIGIN_IPV4_PREFIX / 8, IPV4_LOOPBACK_BYTE = 127 };

static const origin_t IPV4_BASE = {{[10] = 0xFF, [11] = 0xFF}};

static bool origin_equal(origin_t a, origin_t b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

origin_t origin_of_ipv4(const uint8_t bytes[4])
{
    origin_t origin = IPV4_BASE;
    memcpy(origin.bytes + IPV4_AT, bytes, 4);
    return origin;
}

bool origin_is_ipv4(origin_t origin)
{
    return memcmp(origin.bytes, IPV4_BASE.bytes, IPV4_AT) == 0;
}

bool origin_is_loopback(origin_t origin)
{
    return origin_is_ipv4(origin) ? origin.bytes[IPV4_AT] == IPV4_LOOPBACK_BYTE
                                  : origin_equal(origin, ORIGIN_LOOPBACK);
}

network_t origin_household(origin_t origin)
{
    bool stands_alone = origin_is_ipv4(origin) || origin_is_loopback(origin);
    return network_of(origin, stands_alone ? ORIGIN_BITS : HOUSEHOLD_BITS);
}

network_t network_of(origin_t origin, int32_t bits)
{
    for (int32_t i = bits / 8; i < ORIGIN_BITS / 8; i++) {
        origin.bytes[i] &= (uint8_t)(0xFF00 >> max_i32(0, bits - 8 * i));
    }
    return (network_t){origin, bits};
}

bool network_contains(network_t network, origin_t origin)
{
    return origin_equal(network_of(origin, network.bits).base, network.base);
}

bool network_equal(network_t a, network_t b)
{
    return a.bits == b.bits && origin_equal(a.base, b.base);
}

bool networks_contain(const networks_t *networks, origin_t origin)
{
    for (int32_t i = 0; i < networks->count; i++) {
        if (network_contains(networks->items[i], origin)) {
            return true;
        }
    }
    return false;
}
