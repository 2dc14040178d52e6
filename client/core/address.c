#include "client/core/address.h"

#include "base/product.h"
#include "base/text.h"
#include "protocol/invitation.h"

#include <stdio.h>
#include <string.h>

#define SCHEME PRODUCT_SLUG "://"
#define BLANKS " \t\r\n"

static const char HOST_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:%";

static void trim_end(char *text, const char *unwanted)
{
    for (size_t length = strlen(text); length > 0 && strchr(unwanted, text[length - 1]);) {
        text[--length] = 0;
    }
}

/* Returns the room's text, which may be empty. */
static const char *split_room(char *text)
{
    trim_end(text, "/");
    char *slash = strchr(text, '/');
    if (!slash) {
        return "";
    }
    *slash = 0;
    /* A browser's address bar hides the scheme, so people type host/play/ROOM. */
    char *second = strchr(slash + 1, '/');
    if (!second) {
        return slash + 1;
    }
    *second = 0;
    if (text_equal_any_case(slash + 1, "play")) {
        return second + 1;
    }
    *second = '/';
    return slash + 1;
}

/* Returns the port's text, or NULL. An IPv6 address without brackets has no port. */
static char *split_port(char **host)
{
    char *bracket = strchr(*host, ']');
    if (**host == '[' && bracket && (bracket[1] == 0 || bracket[1] == ':')) {
        (*host)++;
        *bracket = 0;
        return bracket[1] ? bracket + 2 : NULL;
    }
    char *colon = strchr(*host, ':');
    if (!colon || strchr(colon + 1, ':')) {
        return NULL;
    }
    *colon = 0;
    return colon + 1;
}

bool address_parse(const char *text, address_t *address, error_text_t *error)
{
    *address = (address_t){.port = PRODUCT_PORT};
    char copy[INVITATION_SIZE];
    if (snprintf(copy, sizeof copy, "%s", text + strspn(text, BLANKS)) >= (int)sizeof copy) {
        return FAIL(error, "that address is too long");
    }
    trim_end(copy, BLANKS);
    invitation_t invitation;
    char *host = invitation.game;
    const char *room = invitation.room;
    if (!invitation_read(copy, &invitation)) {
        char *scheme_end = strstr(copy, "://");
        host = scheme_end ? scheme_end + strlen("://") : copy;
        if (scheme_end) {
            *scheme_end = 0;
            if (!text_equal_any_case(copy, PRODUCT_SLUG)) {
                return FAIL(error,
                            "an invitation link starts with http://, https:// or " SCHEME
                            ", not %s://",
                            copy);
            }
        }
        room = split_room(host);
    }
    if (room[0] && !room_name_check(room, error)) {
        return false;
    }
    text_copy(address->room, sizeof address->room, room);
    text_to_upper(address->room);
    int64_t port = PRODUCT_PORT;
    const char *port_text = split_port(&host);
    if (port_text && !text_to_integer(port_text, 1, UINT16_MAX, &port)) {
        return FAIL(error, "a port is a number from 1 to 65535, not \"%s\"", port_text);
    }
    if (!host[0] || strlen(host) >= HOST_SIZE || host[strspn(host, HOST_CHARACTERS)]) {
        return FAIL(
            error,
            "\"%s\" is not an address: give host, host:port, [v6]:port or an invitation link",
            text);
    }
    text_copy(address->host, sizeof address->host, host);
    address->port = (int32_t)port;
    return true;
}

void address_format(const address_t *address, char text[ADDRESS_TEXT_SIZE])
{
    bool six = strchr(address->host, ':');
    bool link = address->room[0];
    snprintf(text, ADDRESS_TEXT_SIZE, "%s%s%s%s:%d%s%s", link ? SCHEME : "", six ? "[" : "",
             address->host, six ? "]" : "", address->port, link ? "/" : "", address->room);
}

void address_write_big_screen(const address_t *address, const char *page, bool is_trusted,
                              int32_t tournament, char link[INVITATION_SIZE])
{
    bool is_here = text_equal_any_case(address->host, "localhost") ||
                   strcmp(address->host, "127.0.0.1") == 0 || strcmp(address->host, "::1") == 0;
    if (invitation_is_page(page) && !is_here) {
        snprintf(link, INVITATION_SIZE, "%.*s%sscreen/%d", PAGE_URL_SIZE, page,
                 page[strlen(page) - 1] == '/' ? "" : "/", tournament);
        return;
    }
    address_t server = *address;
    char text[ADDRESS_TEXT_SIZE];
    server.room[0] = 0;
    address_format(&server, text);
    snprintf(link, INVITATION_SIZE, "%s://%.*s/screen/%d", is_trusted ? "https" : "http",
             HOST_SIZE + 8, text, tournament);
}
