#include "server/core/ip_address.h"

#include "base/numbers.h"

#include <string.h>

enum { SUBNET_BITS = 64, IPV4_AT = IP_V4_PREFIX / 8, IPV4_LOOPBACK_BYTE = 127 };

static const ip_address_t IPV4_BASE = {{[10] = 0xFF, [11] = 0xFF}};

static bool ip_equal(ip_address_t a, ip_address_t b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

ip_address_t ip_of_v4(const uint8_t bytes[4])
{
    ip_address_t ip = IPV4_BASE;
    memcpy(ip.bytes + IPV4_AT, bytes, 4);
    return ip;
}

bool ip_is_v4(ip_address_t ip)
{
    return memcmp(ip.bytes, IPV4_BASE.bytes, IPV4_AT) == 0;
}

bool ip_address_is_loopback(ip_address_t ip)
{
    return ip_is_v4(ip) ? ip.bytes[IPV4_AT] == IPV4_LOOPBACK_BYTE : ip_equal(ip, IP_LOOPBACK);
}

network_t ip_subnet(ip_address_t ip)
{
    bool stands_alone = ip_is_v4(ip) || ip_address_is_loopback(ip);
    return network_of(ip, stands_alone ? IP_BITS : SUBNET_BITS);
}

network_t network_of(ip_address_t ip, int32_t bits)
{
    for (int32_t i = bits / 8; i < IP_BITS / 8; i++) {
        ip.bytes[i] &= (uint8_t)(0xFF00 >> max_i32(0, bits - 8 * i));
    }
    return (network_t){ip, bits};
}

bool network_contains(network_t network, ip_address_t ip)
{
    return ip_equal(network_of(ip, network.bits).base, network.base);
}

bool network_equal(network_t a, network_t b)
{
    return a.bits == b.bits && ip_equal(a.base, b.base);
}

bool networks_contain(const networks_t *networks, ip_address_t ip)
{
    for (int32_t i = 0; i < networks->count; i++) {
        if (network_contains(networks->items[i], ip)) {
            return true;
        }
    }
    return false;
}
