#include "platform/ip.h"

bool ip_is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET) {
        return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == 127;
    }
    if (address->sa_family != AF_INET6) {
        return false;
    }
    const struct in6_addr *six = &((const struct sockaddr_in6 *)address)->sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(six) || (IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[12] == 127);
}

bool ip_peer_is_loopback(const uv_tcp_t *socket)
{
    struct sockaddr_storage address = {0};
    int size = sizeof address;
    return uv_tcp_getpeername(socket, (struct sockaddr *)&address, &size) == 0 &&
           ip_is_loopback((struct sockaddr *)&address);
}

bool ip_is_nearby(struct in_addr address)
{
    uint32_t first = ntohl(address.s_addr) >> 24;
    uint32_t second = ntohl(address.s_addr) >> 16 & 255;
    return first == 10 || (first == 172 && second >= 16 && second <= 31) ||
           (first == 192 && second == 168) || (first == 169 && second == 254);
}

bool ip_broadcast_of(const uv_interface_address_t *interface, struct in_addr *broadcast)
{
    const struct sockaddr_in *own = &interface->address.address4;
    if (own->sin_family != AF_INET || interface->is_internal) {
        return false;
    }
    uint32_t hosts = ~interface->netmask.netmask4.sin_addr.s_addr;
    broadcast->s_addr = own->sin_addr.s_addr | hosts;
    return ntohl(hosts) > 1;
}
