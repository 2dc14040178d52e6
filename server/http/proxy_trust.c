#include "server/http/proxy_trust.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

enum { HOST_NAME_SIZE = 256 };

static const ip_address_t UNKNOWN = {0};

/* Some proxies add a port. A text that is not an address gives ::. */
static ip_address_t ip_of_item(span_t item)
{
    char text[INET6_ADDRSTRLEN + sizeof "[]:65535"];
    snprintf(text, sizeof text, "%.*s", (int)item.size, (const char *)item.data);
    ip_address_t ip = {0};
    if (text[0] == '[') {
        text[strcspn(text, "]")] = '\0';
    }
    if (inet_pton(AF_INET6, text + (text[0] == '['), ip.bytes) == 1) {
        return ip;
    }
    uint8_t four[4];
    text[strcspn(text, ":")] = '\0';
    return inet_pton(AF_INET, text, four) == 1 ? ip_of_v4(four) : UNKNOWN;
}

/* Each proxy appends the address that it saw, so nothing before the last untrusted address can be
 * believed. */
static ip_address_t last_untrusted(const char *list, const networks_t *trusted)
{
    ip_address_t found = UNKNOWN;
    span_t item;
    for (bool first = true; header_take_item(&list, &item); first = false) {
        ip_address_t ip = ip_of_item(item);
        if (first || !networks_contain(trusted, ip)) {
            found = ip;
        }
    }
    return found;
}

typedef struct {
    char text[HOST_NAME_SIZE];
} host_name_t;

/* Of HOST[:PORT]. An IPv6 address keeps its opening bracket. */
static host_name_t name_of(const char *address)
{
    host_name_t name;
    int length = (int)strcspn(address, address[0] == '[' ? "]" : ":");
    snprintf(name.text, sizeof name.text, "%.*s", length, address);
    return name;
}

/* Some monitors are given the address that the server listens on. */
static bool names_this_computer(const char *address)
{
    static const char *const NAMES[] = {"localhost", "0.0.0.0", "[::"};
    host_name_t name = name_of(address);
    return text_find(name.text, NAMES, COUNT_OF(NAMES)) >= 0 ||
           ip_address_is_loopback(ip_of_item(span_of_text(name.text)));
}

/* A site can make its own name resolve to 127.0.0.1 (DNS rebinding). Only the Host header shows
 * that. A plain GET from another site's page has no Origin, and only Sec-Fetch-Site shows that. */
static bool may_be_from_foreign_page(const request_t *request)
{
    const char *host = request->headers[HEADER_HOST], *page = request->headers[HEADER_ORIGIN];
    if (host && !names_this_computer(host)) {
        return true;
    }
    if (!page) {
        return header_offers(request->headers[HEADER_FETCH_SITE], "cross-site");
    }
    const char *scheme_end = strstr(page, "://");
    return !scheme_end || !names_this_computer(scheme_end + strlen("://"));
}

/* A page under such a name can also send a proxy's headers. No site owns an address or a name
 * without a dot, such as that of an upstream in nginx. */
static bool asks_for_foreign_domain(const request_t *request, const server_config_t *config)
{
    const char *host = request->headers[HEADER_HOST];
    if (!host || host[0] == '[' || !strchr(host, '.')) {
        return false;
    }
    host_name_t name = name_of(host);
    uint8_t four[4];
    char page[INVITATION_SIZE];
    invitation_host(config->http.public_url, page);
    return inet_pton(AF_INET, name.text, four) != 1 && !text_equal_any_case(name.text, page) &&
           !text_equal_any_case(name.text, name_of(config->identity.public_address).text);
}

static bool is_forwarded(const request_t *request)
{
    bool forwarded = false;
    for (header_t header = HEADER_X_FORWARDED_FOR; header <= HEADER_VIA; header++) {
        forwarded |= request->headers[header] != NULL;
    }
    return forwarded;
}

http_client_t client_of(const request_t *request, ip_address_t socket, bool has_tls,
                        const server_config_t *config)
{
    const networks_t *proxies = &config->http.trusted_proxies;
    bool is_here = ip_address_is_loopback(socket);
    bool is_trusted = networks_contain(proxies, socket);
    if (!is_forwarded(request) || !(is_here || is_trusted)) {
        bool is_local = is_here && !may_be_from_foreign_page(request);
        return (http_client_t){is_here && !is_local ? UNKNOWN : socket, has_tls || is_local};
    }
    ip_address_t ip = is_trusted && !(is_here && asks_for_foreign_domain(request, config))
                          ? last_untrusted(request->headers[HEADER_X_FORWARDED_FOR], proxies)
                          : UNKNOWN;
    /* A proxy hides the name that was asked for, so no visitor of it is granted what loopback is.
     * But nobody can overhear one who is on the proxy's own computer. */
    bool is_beside_proxy = ip_address_is_loopback(ip);
    bool reached_proxy_in_private =
        header_offers(request->headers[HEADER_X_FORWARDED_PROTO], "https") ||
        (is_beside_proxy && !may_be_from_foreign_page(request));
    return (http_client_t){is_beside_proxy ? UNKNOWN : ip,
                           (has_tls || is_here) && reached_proxy_in_private};
}

/* A list that has all of IPv4 is meant for everyone, known or not. */
bool client_is_within(const http_client_t *client, const networks_t *networks)
{
    bool is_unknown = memcmp(&client->ip, &UNKNOWN, sizeof(ip_address_t)) == 0;
    return networks_contain(networks, client->ip) ||
           (is_unknown && networks_contain(networks, ip_of_v4((const uint8_t[4]){0})));
}
