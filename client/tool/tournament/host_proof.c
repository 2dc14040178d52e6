/* Where the tool finds the key that proves it to be a server's host. */
#include "base/text.h"
#include "client/tool/tournament/tournament_args.h"
#include "platform/files.h"
#include "platform/host_key.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_FILE_MAX = 4096 };

static bool take_key(const char *text, const char *source, char key[HOST_KEY_SIZE],
                     error_text_t *error)
{
    static const char BLANKS[] = " \t\r\n";
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    text += strspn(text, BLANKS);
    span_t word = {(const uint8_t *)text, strcspn(text, BLANKS)};
    const char *rest = text + word.size;
    if (word.size >= HOST_KEY_SIZE || text_printable_length(word) <= 0 ||
        rest[strspn(rest, BLANKS)]) {
        return FAIL(error, "%s holds no host key, which is one word of at most %d characters",
                    source, HOST_KEY_SIZE - 1);
    }
    memcpy(key, text, word.size);
    return true;
}

/* The key must go to the server that gave it, so the address becomes one that only that server can
 * be listening on. */
static void ask_local_server(address_t *address, char key[HOST_KEY_SIZE])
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
            return;
        }
    }
    if (strncmp(address->host, "127.", strlen("127.")) == 0) {
        snprintf(listening, sizeof listening, "%s:%d", address->host, address->port);
        host_key_fetch(listening, key, HOST_KEY_SIZE);
    }
}

bool tournament_args_find_host_key(tournament_args_t *order, error_text_t *error)
{
    server_order_t *server = &order->server;
    const char *variable = getenv(HOST_KEY_VARIABLE);
    server->address.is_confidential = true; /* the key must not go to another user's server */
    if (server->key_file) {
        bytes_t file = {0};
        bool found = file_read(server->key_file, KEY_FILE_MAX, &file, error) &&
                     take_key(bytes_text(&file), server->key_file, server->host_key, error);
        bytes_free(&file);
        return found;
    }
    if (variable && variable[0]) {
        return take_key(variable, "$" HOST_KEY_VARIABLE, server->host_key, error);
    }
    ask_local_server(&server->address, server->host_key);
    return true;
}
