#include "client/native/local_host_key.h"

#include "base/numbers.h"
#include "base/text.h"
#include "platform/host_key.h"

#include <stdio.h>
#include <string.h>

bool local_host_key_find(address_t *address, char key[HOST_KEY_SIZE])
{
    static const struct {
        const char *listens, *reached_at;
    } WAYS[] = {
        {"127.0.0.1", "127.0.0.1"}, {"0.0.0.0", "127.0.0.1"}, {"[::]", "127.0.0.1"},
        {"[::1]", "::1"},           {"[::]", "::1"},
    };
    char listening[ADDRESS_TEXT_SIZE];
    bool is_either = text_equal_any_case(address->host, "localhost");
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        snprintf(listening, sizeof listening, "%s:%d", WAYS[i].listens, address->port);
        if ((is_either || strcmp(address->host, WAYS[i].reached_at) == 0) &&
            host_key_fetch(listening, key, HOST_KEY_SIZE)) {
            text_copy(address->host, sizeof address->host, WAYS[i].reached_at);
            return true;
        }
    }
    if (strncmp(address->host, "127.", strlen("127.")) == 0) {
        snprintf(listening, sizeof listening, "%s:%d", address->host, address->port);
        return host_key_fetch(listening, key, HOST_KEY_SIZE);
    }
    return false;
}
