#include "server/io/lan_discovery.h"

#include "base/alloc.h"
#include "base/product.h"
#include "base/text.h"
#include "platform/ip.h"
#include "platform/search_packet.h"
#include "platform/system.h"

#include <stdlib.h>

struct lan_discovery {
    uv_udp_t own;
    uv_udp_t broadcast; /* a socket that is bound to one address hears no broadcasts */
    int open_handles;
    search_packet_t answer;

    micros_t second_ends;
    int32_t answered_count;
    struct in_addr answered[LAN_DISCOVERY_ANSWERS_PER_SECOND]; /* in this second */
};

static bool afford_answer(lan_discovery_t *lan_discovery, struct in_addr asker)
{
    micros_t now = system_now();
    if (now >= lan_discovery->second_ends) {
        lan_discovery->second_ends = now + SECONDS(1);
        lan_discovery->answered_count = 0;
    }
    int32_t repeats = 0;
    for (int32_t i = 0; i < lan_discovery->answered_count; i++) {
        repeats += lan_discovery->answered[i].s_addr == asker.s_addr;
    }
    if (lan_discovery->answered_count == LAN_DISCOVERY_ANSWERS_PER_SECOND ||
        repeats == LAN_DISCOVERY_ANSWERS_PER_SECOND_EACH) {
        return false;
    }
    lan_discovery->answered[lan_discovery->answered_count++] = asker;
    return true;
}

static void on_packet(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                      const struct sockaddr *from, unsigned flags)
{
    (void)flags;
    lan_discovery_t *lan_discovery = socket->data;
    search_packet_t query;
    if (size <= 0 || !search_packet_read(SEARCH_QUERY,
                                         (span_t){(uint8_t *)buffer->base, (size_t)size}, &query)) {
        return;
    }
    struct in_addr asker = ((const struct sockaddr_in *)from)->sin_addr;
    if (ip_is_nearby(asker) && afford_answer(lan_discovery, asker)) {
        uint8_t bytes[SEARCH_PACKET_SIZE];
        lan_discovery->answer.token = query.token;
        search_packet_write(SEARCH_ANSWER, &lan_discovery->answer, bytes);
        uv_buf_t answer = uv_buf_init((char *)bytes, sizeof bytes);
        uv_udp_try_send(&lan_discovery->own, &answer, 1, from);
    }
}

static int hear(uv_udp_t *socket, const struct sockaddr_in *address, unsigned flags)
{
    int status = uv_udp_bind(socket, (const struct sockaddr *)address, flags);
    return status ? status : uv_udp_recv_start(socket, system_lend_buffer, on_packet);
}

static int hear_broadcasts(lan_discovery_t *lan_discovery, struct sockaddr_in address)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    int status = uv_interface_addresses(&interfaces, &count);
    for (int i = 0; i < count; i++) {
        if (interfaces[i].address.address4.sin_addr.s_addr == address.sin_addr.s_addr &&
            interfaces[i].address.address4.sin_family == AF_INET) {
            if (ip_broadcast_of(&interfaces[i], &address.sin_addr)) {
                status = hear(&lan_discovery->broadcast, &address, UV_UDP_REUSEADDR);
            }
            break;
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return status;
}

bool lan_discovery_suits(const struct sockaddr *listening)
{
    return listening->sa_family == AF_INET
               ? !ip_is_loopback(listening)
               : IN6_IS_ADDR_UNSPECIFIED(&((const struct sockaddr_in6 *)listening)->sin6_addr);
}

static struct sockaddr_in as_ipv4(const struct sockaddr *listening)
{
    if (listening->sa_family == AF_INET) {
        return *(const struct sockaddr_in *)listening;
    }
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = ((const struct sockaddr_in6 *)listening)->sin6_port};
}

void lan_discovery_rename(lan_discovery_t *lan_discovery, const char *name)
{
    char computer[256];
    size_t size = sizeof computer;
    if (!name) {
        name = uv_os_gethostname(computer, &size) == 0 ? computer : PRODUCT_NAME;
    }
    text_copy(lan_discovery->answer.name, sizeof lan_discovery->answer.name, name);
}

lan_discovery_t *lan_discovery_open(uv_loop_t *loop, const struct sockaddr *listening,
                                    const char *name, error_text_t *error)
{
    struct sockaddr_in address = as_ipv4(listening);
    lan_discovery_t *lan_discovery = alloc_zeroed(1, sizeof *lan_discovery);
    lan_discovery->answer.server = (uint64_t)system_seed();
    lan_discovery->answer.port = ntohs(address.sin_port);
    lan_discovery_rename(lan_discovery, name);
    uv_udp_init(loop, &lan_discovery->own);
    uv_udp_init(loop, &lan_discovery->broadcast);
    lan_discovery->own.data = lan_discovery->broadcast.data = lan_discovery;
    lan_discovery->open_handles = 2;
    int status = hear(&lan_discovery->own, &address, 0);
    if (status == 0 && address.sin_addr.s_addr != htonl(INADDR_ANY)) {
        status = hear_broadcasts(lan_discovery, address);
    }
    if (status != 0) {
        error_set(error, "a search of the network will not find this server: UDP port %d: %s",
                  lan_discovery->answer.port, uv_strerror(status));
        lan_discovery_close(lan_discovery);
        return NULL;
    }
    return lan_discovery;
}

static void on_closed(uv_handle_t *handle)
{
    lan_discovery_t *lan_discovery = handle->data;
    if (--lan_discovery->open_handles == 0) {
        free(lan_discovery);
    }
}

void lan_discovery_close(lan_discovery_t *lan_discovery)
{
    if (lan_discovery) {
        uv_close((uv_handle_t *)&lan_discovery->own, on_closed);
        uv_close((uv_handle_t *)&lan_discovery->broadcast, on_closed);
    }
}
