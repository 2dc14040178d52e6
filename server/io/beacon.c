#include "server/io/beacon.h"

#include "base/alloc.h"
#include "base/product.h"
#include "base/text.h"
#include "os/ip.h"
#include "os/search_packet.h"
#include "os/system.h"

#include <stdlib.h>

struct beacon {
    uv_udp_t own;
    uv_udp_t broadcast; /* a socket that is bound to one address hears no broadcasts */
    int open_handles;
    search_packet_t answer;

    micros_t second_ends;
    int32_t answered_count;
    struct in_addr answered[BEACON_ANSWERS_PER_SECOND]; /* in this second */
    char buffer[2 * SEARCH_PACKET_SIZE];
};

static bool afford_answer(beacon_t *beacon, struct in_addr asker)
{
    micros_t now = system_now();
    if (now >= beacon->second_ends) {
        beacon->second_ends = now + SECONDS(1);
        beacon->answered_count = 0;
    }
    int32_t repeats = 0;
    for (int32_t i = 0; i < beacon->answered_count; i++) {
        repeats += beacon->answered[i].s_addr == asker.s_addr;
    }
    if (beacon->answered_count == BEACON_ANSWERS_PER_SECOND ||
        repeats == BEACON_ANSWERS_PER_SECOND_EACH) {
        return false;
    }
    beacon->answered[beacon->answered_count++] = asker;
    return true;
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    beacon_t *beacon = handle->data;
    *buffer = uv_buf_init(beacon->buffer, sizeof beacon->buffer);
}

static void on_packet(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                      const struct sockaddr *from, unsigned flags)
{
    (void)flags;
    beacon_t *beacon = socket->data;
    search_packet_t query;
    if (size <= 0 || !search_packet_read(SEARCH_QUERY,
                                         (span_t){(uint8_t *)buffer->base, (size_t)size}, &query)) {
        return;
    }
    struct in_addr asker = ((const struct sockaddr_in *)from)->sin_addr;
    if (ip_is_nearby(asker) && afford_answer(beacon, asker)) {
        uint8_t bytes[SEARCH_PACKET_SIZE];
        beacon->answer.token = query.token;
        search_packet_write(SEARCH_ANSWER, &beacon->answer, bytes);
        uv_buf_t answer = uv_buf_init((char *)bytes, sizeof bytes);
        uv_udp_try_send(&beacon->own, &answer, 1, from);
    }
}

static int hear(uv_udp_t *socket, const struct sockaddr_in *address, unsigned flags)
{
    int status = uv_udp_bind(socket, (const struct sockaddr *)address, flags);
    return status ? status : uv_udp_recv_start(socket, lend_buffer, on_packet);
}

static int hear_broadcasts(beacon_t *beacon, struct sockaddr_in address)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    int status = uv_interface_addresses(&interfaces, &count);
    for (int i = 0; i < count; i++) {
        if (interfaces[i].address.address4.sin_addr.s_addr == address.sin_addr.s_addr &&
            interfaces[i].address.address4.sin_family == AF_INET) {
            if (ip_broadcast_of(&interfaces[i], &address.sin_addr)) {
                status = hear(&beacon->broadcast, &address, UV_UDP_REUSEADDR);
            }
            break;
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return status;
}

bool beacon_suits(const struct sockaddr *listening)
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

void beacon_rename(beacon_t *beacon, const char *name)
{
    char computer[256];
    size_t size = sizeof computer;
    if (!name) {
        name = uv_os_gethostname(computer, &size) == 0 ? computer : PRODUCT_NAME;
    }
    text_copy(beacon->answer.name, sizeof beacon->answer.name, name);
}

beacon_t *beacon_open(uv_loop_t *loop, const struct sockaddr *listening, const char *name,
                      problem_t *problem)
{
    struct sockaddr_in address = as_ipv4(listening);
    beacon_t *beacon = alloc_zeroed(1, sizeof *beacon);
    beacon->answer.server = (uint64_t)system_seed();
    beacon->answer.port = ntohs(address.sin_port);
    beacon_rename(beacon, name);
    uv_udp_init(loop, &beacon->own);
    uv_udp_init(loop, &beacon->broadcast);
    beacon->own.data = beacon->broadcast.data = beacon;
    beacon->open_handles = 2;
    int status = hear(&beacon->own, &address, 0);
    if (status == 0 && address.sin_addr.s_addr != htonl(INADDR_ANY)) {
        status = hear_broadcasts(beacon, address);
    }
    if (status != 0) {
        problem_set(problem, "a search of the network will not find this server: UDP port %d: %s",
                    beacon->answer.port, uv_strerror(status));
        beacon_close(beacon);
        return NULL;
    }
    return beacon;
}

static void on_closed(uv_handle_t *handle)
{
    beacon_t *beacon = handle->data;
    if (--beacon->open_handles == 0) {
        free(beacon);
    }
}

void beacon_close(beacon_t *beacon)
{
    if (beacon) {
        uv_close((uv_handle_t *)&beacon->own, on_closed);
        uv_close((uv_handle_t *)&beacon->broadcast, on_closed);
    }
}
