#include "client/native/local_address.h"

#include "base/numbers.h"
#include "base/text.h"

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
    static const char *const useless[] = {"127.", "::1", "fe80:"};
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

bool local_address_find(char host[HOST_SIZE])
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return false;
    }
    int32_t best = 0;
    for (const uv_interface_address_t *it = interfaces; it < interfaces + count; it++) {
        char text[HOST_SIZE] = "";
        uv_ip_name((const struct sockaddr *)&it->address, text, sizeof text);
        int32_t rank = it->is_internal ? 0 : local_address_rank(it->name, text);
        if (rank > best) {
            best = rank;
            text_copy(host, HOST_SIZE, text);
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return best > 0;
}
