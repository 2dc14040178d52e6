#include "protocol/invitation.h"

#include "base/numbers.h"
#include "base/product.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define GAME_OPTION "game="
#define PAGE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_~%:[]/"

static bool starts_with(const char *text, const char *start)
{
    char front[sizeof "https://"];
    snprintf(front, sizeof front, "%.*s", (int)strlen(start), text);
    return text_equal_any_case(front, start);
}

bool invitation_is_https(const char *link)
{
    return starts_with(link, "https://");
}

/* NULL if the link has another scheme. */
static const char *after_scheme(const char *link)
{
    return invitation_is_https(link) || starts_with(link, "http://") ? strchr(link, ':') + 3 : NULL;
}

static void copy_until(char to[INVITATION_SIZE], const char *from, const char *ends)
{
    snprintf(to, INVITATION_SIZE, "%.*s", (int)strcspn(from, ends), from);
}

/* Shortens the path by its last segment, and returns that. */
static const char *cut_segment(char *path)
{
    for (char *slash = strrchr(path, '/'); slash; slash = strrchr(path, '/')) {
        *slash = 0;
        if (slash[1]) {
            return slash + 1;
        }
    }
    return "";
}

/* The path is read from its end, since a proxy may have put anything before the section. */
static void read_room(const char *rest, char room[INVITATION_SIZE])
{
    static const char *const SECTIONS[] = {"play", "room"};
    const char *hash = strstr(rest, "#/");
    char path[INVITATION_SIZE];
    copy_until(path, hash ? hash + 1 : rest, "?#");
    const char *last = cut_segment(path);
    bool is_room = text_find(cut_segment(path), SECTIONS, COUNT_OF(SECTIONS)) >= 0;
    text_copy(room, INVITATION_SIZE, is_room ? last : "");
}

bool invitation_read(const char *link, invitation_t *invitation)
{
    const char *host = after_scheme(link);
    if (!host || strlen(link) >= INVITATION_SIZE) {
        return false;
    }
    const char *option = strstr(host, "?" GAME_OPTION);
    option = option ? option : strstr(host, "&" GAME_OPTION);
    copy_until(invitation->game, option ? option + 1 + strlen(GAME_OPTION) : host, "/?&#");
    read_room(host + strcspn(host, "/?#"), invitation->room);
    return true;
}

/* NULL if the address has no port. */
static char *port_of(char *address)
{
    char *colon = strrchr(address, ':');
    return colon && !strchr(colon, ']') ? colon : NULL;
}

void invitation_host(const char *link, char host[INVITATION_SIZE])
{
    const char *start = after_scheme(link);
    copy_until(host, start ? start : "", "/?#");
    char *port = port_of(host);
    if (port) {
        *port = 0;
    }
}

void invitation_add_port(const char *address, char whole[INVITATION_SIZE])
{
    text_copy(whole, INVITATION_SIZE, address);
    size_t length = strlen(whole);
    if (!port_of(whole)) {
        snprintf(whole + length, INVITATION_SIZE - length, ":%d", PRODUCT_PORT);
    }
}

void invitation_write_path(const char *page, const char *game, const char *path,
                           char link[INVITATION_SIZE])
{
    invitation_t plain = {0};
    char implied[INVITATION_SIZE];
    char meant[INVITATION_SIZE];
    invitation_read(page, &plain);
    invitation_add_port(plain.game, implied);
    invitation_add_port(game, meant);
    bool differs = !text_equal_any_case(implied, meant);
    bool has_slash = page[0] && page[strlen(page) - 1] == '/';
    snprintf(link, INVITATION_SIZE, "%s%s%s%s%s", page, has_slash ? "" : "/", path,
             differs ? "?" GAME_OPTION : "", differs ? game : "");
}

void invitation_write(const char *page, const char *game, const char *room,
                      char link[INVITATION_SIZE])
{
    char path[INVITATION_SIZE / 4];
    snprintf(path, sizeof path, "play%s%s", room[0] ? "/" : "", room);
    invitation_write_path(page, game, path, link);
}

bool invitation_is_page(const char *text)
{
    char host[INVITATION_SIZE];
    invitation_host(text, host);
    return host[0] && !text[strspn(text, PAGE_CHARACTERS)];
}
