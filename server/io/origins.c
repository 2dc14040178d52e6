#include "server/io/origins.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS ", \t"

origin_t origin_of_socket(const uv_tcp_t *socket)
{
    struct sockaddr_storage address = {0};
    int size = sizeof address;
    origin_t origin = {0};
    uv_tcp_getpeername(socket, (struct sockaddr *)&address, &size);
    if (address.ss_family == AF_INET) {
        origin = origin_of_ipv4((const uint8_t *)&((struct sockaddr_in *)&address)->sin_addr);
    } else if (address.ss_family == AF_INET6) {
        memcpy(origin.bytes, &((struct sockaddr_in6 *)&address)->sin6_addr, sizeof origin.bytes);
    }
    return origin;
}

bool origin_parse(const char *text, origin_t *origin)
{
    uint8_t four[4];
    if (uv_inet_pton(AF_INET, text, four) == 0) {
        *origin = origin_of_ipv4(four);
        return true;
    }
    return uv_inet_pton(AF_INET6, text, origin->bytes) == 0;
}

bool network_parse(const char *text, network_t *network, problem_t *problem)
{
    char address[NETWORK_TEXT_SIZE];
    int length = (int)strcspn(text, "/");
    snprintf(address, sizeof address, "%.*s", length, text);
    int32_t implied = strchr(address, ':') ? 0 : ORIGIN_IPV4_PREFIX;
    int64_t bits = ORIGIN_BITS - implied;
    origin_t origin;
    if (!origin_parse(address, &origin) ||
        (text[length] && !text_to_integer(text + length + 1, 0, bits, &bits))) {
        return FAIL(problem, "\"%s\" is no address or network, such as 192.0.2.7 or 10.0.0.0/8",
                    text);
    }
    *network = network_of(origin, implied + (int32_t)bits);
    return true;
}

static bool add_network(networks_t *networks, const char *text, problem_t *problem)
{
    return networks->count < NETWORKS_MAX
               ? network_parse(text, &networks->items[networks->count++], problem)
               : FAIL(problem, "a list can have at most %d networks", NETWORKS_MAX);
}

bool networks_parse(const char *text, networks_t *networks, problem_t *problem)
{
    *networks = (networks_t){0};
    bool parsed = true;
    for (text += strspn(text, SEPARATORS); parsed && *text; text += strspn(text, SEPARATORS)) {
        char word[NETWORK_TEXT_SIZE];
        int length = (int)strcspn(text, SEPARATORS);
        snprintf(word, sizeof word, "%.*s", length, text);
        text += length;
        parsed = text_equal_any_case(word, "loopback")
                     ? add_network(networks, "127.0.0.0/8", problem) &&
                           add_network(networks, "::1", problem)
                     : add_network(networks, word, problem);
    }
    return parsed;
}

void network_format(network_t network, char text[NETWORK_TEXT_SIZE])
{
    int32_t implied = origin_is_ipv4(network.base) ? ORIGIN_IPV4_PREFIX : 0;
    uv_inet_ntop(implied ? AF_INET : AF_INET6, network.base.bytes + implied / 8, text,
                 NETWORK_TEXT_SIZE);
    if (network.bits < ORIGIN_BITS) {
        size_t length = strlen(text);
        snprintf(text + length, NETWORK_TEXT_SIZE - length, "/%d", network.bits - implied);
    }
}
