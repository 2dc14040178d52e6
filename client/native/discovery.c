#include "client/native/discovery.h"

#include "base/alloc.h"
#include "base/text.h"
#include "platform/ip.h"
#include "platform/system.h"

#include <stdlib.h>

/* Wi-Fi loses broadcasts easily, and never sends one again by itself. */
#define QUERY_PERIOD MILLISECONDS(400)
enum { QUERIES = 4 };

struct discovery {
    uv_loop_t loop;
    uv_udp_t socket;
    int32_t port;
    uint64_t token;
    micros_t started;
    int32_t queries;
    found_t found;
    uint64_t ids[DISCOVERY_SERVERS_MAX];
};

static void on_packet(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                      const struct sockaddr *from, unsigned flags)
{
    (void)flags;
    discovery_t *discovery = socket->data;
    found_t *found = &discovery->found;
    search_packet_t answer;
    if (size <= 0 || found->count == DISCOVERY_SERVERS_MAX ||
        !search_packet_read(SEARCH_ANSWER, (span_t){(uint8_t *)buffer->base, (size_t)size},
                            &answer) ||
        answer.token != discovery->token) {
        return;
    }
    for (int32_t i = 0; i < found->count; i++) {
        if (discovery->ids[i] == answer.server) {
            return;
        }
    }
    discovery->ids[found->count] = answer.server;
    found_server_t *server = &found->servers[found->count++];
    uv_ip4_name((const struct sockaddr_in *)from, server->address.host, HOST_SIZE);
    server->address.port = answer.port;
    text_copy(server->name, sizeof server->name, answer.name);
}

/* Returns whether any network took it. */
static bool send_query(discovery_t *discovery)
{
    uint8_t bytes[SEARCH_PACKET_SIZE];
    search_packet_write(SEARCH_QUERY, &(search_packet_t){.token = discovery->token}, bytes);
    uv_buf_t query = uv_buf_init((char *)bytes, sizeof bytes);
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    bool sent = false;
    uv_interface_addresses(&interfaces, &count);
    for (int i = 0; i < count; i++) {
        struct sockaddr_in to = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)discovery->port)};
        if (ip_broadcast_of(&interfaces[i], &to.sin_addr) &&
            ip_is_nearby(interfaces[i].address.address4.sin_addr)) {
            sent |= uv_udp_try_send(&discovery->socket, &query, 1, (struct sockaddr *)&to) > 0;
        }
    }
    uv_free_interface_addresses(interfaces, count);
    discovery->queries++;
    return sent;
}

discovery_t *discovery_start(int32_t port, error_text_t *error)
{
    discovery_t *discovery = alloc_zeroed(1, sizeof *discovery);
    if (uv_loop_init(&discovery->loop) != 0) {
        abort(); /* out of descriptors, like running out of memory */
    }
    uv_udp_init(&discovery->loop, &discovery->socket);
    discovery->socket.data = discovery;
    discovery->port = port;
    discovery->token = (uint64_t)system_seed();
    discovery->started = system_now();
    discovery->found.searching = true;
    int status = uv_udp_recv_start(&discovery->socket, system_lend_buffer, on_packet);
    status = status ? status : uv_udp_set_broadcast(&discovery->socket, 1);
    if (status == 0 && send_query(discovery)) {
        return discovery;
    }
    error_set(error, "cannot search: %s",
              status ? uv_strerror(status) : "this computer is on no private IPv4 network");
    discovery_stop(discovery);
    return NULL;
}

const found_t *discovery_poll(discovery_t *discovery)
{
    if (discovery->found.searching) {
        uv_run(&discovery->loop, UV_RUN_NOWAIT);
        micros_t elapsed = system_now() - discovery->started;
        discovery->found.searching = elapsed < MILLISECONDS(DISCOVERY_MS);
        if (discovery->found.searching && discovery->queries < QUERIES &&
            elapsed >= discovery->queries * QUERY_PERIOD) {
            send_query(discovery);
        }
    }
    return &discovery->found;
}

void discovery_stop(discovery_t *discovery)
{
    if (discovery) {
        uv_close((uv_handle_t *)&discovery->socket, NULL);
        uv_run(&discovery->loop, UV_RUN_DEFAULT);
        uv_loop_close(&discovery->loop);
        free(discovery);
    }
}
