#include "platform/local_address.h"

#include "base/numbers.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static bool starts_with_any(const char *text, const char *const *starts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strncmp(text, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

int32_t local_address_rank(const char *interface, const char *host)
{
    static const char *const useless[] = {"127.", "::1", "fe80:", "localhost"};
    static const char *const virtual[] = {"docker", "br-", "veth", "virbr",  "vmnet",
                                          "vbox",   "lxc", "lxd",  "podman", "cni",
                                          "tun",    "tap", "utun", "wg"};
    if (starts_with_any(host, useless, COUNT_OF(useless))) {
        return 0;
    }
    bool real = !starts_with_any(interface, virtual, COUNT_OF(virtual));
    bool assigned = strncmp(host, "169.254.", 8) != 0;
    bool short_to_type = !strchr(host, ':');
    return 1 + 4 * real + 2 * assigned + short_to_type;
}

static bool find_best(bool takes_six, char host[INET6_ADDRSTRLEN])
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return false;
    }
    int32_t best = 0;
    for (const uv_interface_address_t *it = interfaces; it < interfaces + count; it++) {
        char text[INET6_ADDRSTRLEN] = "";
        uv_ip_name((const struct sockaddr *)&it->address, text, sizeof text);
        bool is_served = !it->is_internal && (takes_six || !strchr(text, ':'));
        int32_t rank = !is_served ? 0 : local_address_rank(it->name, text);
        if (rank > best) {
            best = rank;
            text_copy(host, INET6_ADDRSTRLEN, text);
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return best > 0;
}

bool local_address_find(const char *listening, int32_t port, char address[LOCAL_ADDRESS_SIZE])
{
    char host[INET6_ADDRSTRLEN];
    text_copy(host, sizeof host, listening);
    bool takes_six = strcmp(host, "::") == 0;
    bool is_everywhere = takes_six || strcmp(host, "0.0.0.0") == 0;
    if (is_everywhere ? !find_best(takes_six, host) : local_address_rank("", host) == 0) {
        return false;
    }
    snprintf(address, LOCAL_ADDRESS_SIZE, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
    return true;
}
