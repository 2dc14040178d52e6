#include "server/io/ip_text.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS ", \t"

ip_address_t ip_address_of_socket(const uv_tcp_t *socket)
{
    struct sockaddr_storage address = {0};
    int size = sizeof address;
    ip_address_t ip = {0};
    uv_tcp_getpeername(socket, (struct sockaddr *)&address, &size);
    if (address.ss_family == AF_INET) {
        ip = ip_of_v4((const uint8_t *)&((struct sockaddr_in *)&address)->sin_addr);
    } else if (address.ss_family == AF_INET6) {
        memcpy(ip.bytes, &((struct sockaddr_in6 *)&address)->sin6_addr, sizeof ip.bytes);
    }
    return ip;
}

bool ip_parse(const char *text, ip_address_t *ip)
{
    uint8_t four[4];
    if (uv_inet_pton(AF_INET, text, four) == 0) {
        *ip = ip_of_v4(four);
        return true;
    }
    return uv_inet_pton(AF_INET6, text, ip->bytes) == 0;
}

bool network_parse(const char *text, network_t *network, error_text_t *error)
{
    char address[NETWORK_TEXT_SIZE];
    int length = (int)strcspn(text, "/");
    snprintf(address, sizeof address, "%.*s", length, text);
    int32_t implied = strchr(address, ':') ? 0 : IP_V4_PREFIX;
    int64_t bits = IP_BITS - implied;
    ip_address_t ip;
    if (!ip_parse(address, &ip) ||
        (text[length] && !text_to_integer(text + length + 1, 0, bits, &bits))) {
        return FAIL(error, "\"%s\" is no address or network, such as 192.0.2.7 or 10.0.0.0/8",
                    text);
    }
    *network = network_of(ip, implied + (int32_t)bits);
    return true;
}

static bool add_network(networks_t *networks, const char *text, error_text_t *error)
{
    return networks->count < NETWORKS_MAX
               ? network_parse(text, &networks->items[networks->count++], error)
               : FAIL(error, "a list can have at most %d networks", NETWORKS_MAX);
}

bool networks_parse(const char *text, networks_t *networks, error_text_t *error)
{
    *networks = (networks_t){0};
    bool parsed = true;
    for (text += strspn(text, SEPARATORS); parsed && *text; text += strspn(text, SEPARATORS)) {
        char word[NETWORK_TEXT_SIZE];
        int length = (int)strcspn(text, SEPARATORS);
        snprintf(word, sizeof word, "%.*s", length, text);
        text += length;
        parsed =
            text_equal_any_case(word, "loopback")
                ? add_network(networks, "127.0.0.0/8", error) && add_network(networks, "::1", error)
                : add_network(networks, word, error);
    }
    return parsed;
}

void network_format(network_t network, char text[NETWORK_TEXT_SIZE])
{
    int32_t implied = ip_is_v4(network.base) ? IP_V4_PREFIX : 0;
    uv_inet_ntop(implied ? AF_INET : AF_INET6, network.base.bytes + implied / 8, text,
                 NETWORK_TEXT_SIZE);
    if (network.bits < IP_BITS) {
        size_t length = strlen(text);
        snprintf(text + length, NETWORK_TEXT_SIZE - length, "/%d", network.bits - implied);
    }
}
