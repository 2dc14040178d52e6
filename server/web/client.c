#include "server/web/client.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

/* Some proxies add a port. What is no address gives ::. */
static origin_t origin_of_item(span_t item)
{
    char text[INET6_ADDRSTRLEN + sizeof "[]:65535"];
    snprintf(text, sizeof text, "%.*s", (int)item.size, (const char *)item.data);
    origin_t origin = {0};
    if (text[0] == '[') {
        text[strcspn(text, "]")] = '\0';
    }
    if (inet_pton(AF_INET6, text + (text[0] == '['), origin.bytes) == 1) {
        return origin;
    }
    uint8_t four[4];
    text[strcspn(text, ":")] = '\0';
    return inet_pton(AF_INET, text, four) == 1 ? origin_of_ipv4(four) : (origin_t){0};
}

/* Each proxy appends the address that it saw, so all before the last stranger is hearsay. */
static origin_t last_stranger(const char *list, const networks_t *trusted)
{
    origin_t found = {0};
    span_t item;
    for (bool first = true; header_take_item(&list, &item); first = false) {
        origin_t origin = origin_of_item(item);
        if (first || !networks_contain(trusted, origin)) {
            found = origin;
        }
    }
    return found;
}

/* Host is no help: any site can make its own name stand for 127.0.0.1. A page's plain GET has no
 * Origin, and only the other header tells of it. */
static bool is_from_foreign_page(const request_t *request)
{
    const char *page = request->headers[HEADER_ORIGIN];
    if (!page) {
        return header_offers(request->headers[HEADER_FETCH_SITE], "cross-site");
    }
    const char *host = strstr(page, "://");
    host = host ? host + strlen("://") : "";
    bool is_localhost = strcspn(host, ":") == strlen("localhost") &&
                        strncmp(host, "localhost", strlen("localhost")) == 0;
    return !is_localhost && !origin_is_loopback(origin_of_item(span_of_text(host)));
}

static client_t client_behind_proxies(const request_t *request, origin_t socket, bool has_tls,
                                      const networks_t *trusted_proxies)
{
    client_t client = {.origin = socket, .is_private = has_tls || origin_is_loopback(socket)};
    for (header_t header = HEADER_X_FORWARDED_FOR; header <= HEADER_VIA; header++) {
        client.forwarded |= request->headers[header] != NULL;
    }
    if (!client.forwarded) {
        return client;
    }
    if (networks_contain(trusted_proxies, socket)) {
        client.origin = last_stranger(request->headers[HEADER_X_FORWARDED_FOR], trusted_proxies);
    } else if (origin_is_loopback(socket)) {
        client.origin = (origin_t){0}; /* or the whole world would be free of limits */
    } else {
        return client;
    }
    client.is_private &= header_offers(request->headers[HEADER_X_FORWARDED_PROTO], "https") ||
                         origin_is_loopback(client.origin);
    return client;
}

client_t client_of(const request_t *request, origin_t socket, bool has_tls,
                   const networks_t *trusted_proxies)
{
    client_t client = client_behind_proxies(request, socket, has_tls, trusted_proxies);
    /* The host's own browser runs the scripts of any site, and those are strangers. */
    if (origin_is_loopback(client.origin) && is_from_foreign_page(request)) {
        client.origin = (origin_t){0};
        client.is_private &=
            has_tls || header_offers(request->headers[HEADER_X_FORWARDED_PROTO], "https");
    }
    return client;
}
