/* An invitation is a link to a server's web page, such as http://host:1980/play/ROOM. A browser
 * opens it. The game does not speak HTTP, so it reads the server and the room out of the link: the
 * link's host, and its port or else the usual one. Where that would be wrong, as it may be behind a
 * proxy, the link ends in ?game=HOST:PORT. */
#pragma once

#include <stdbool.h>

enum { PAGE_URL_SIZE = 160, PUBLIC_ADDRESS_SIZE = 128, LISTENING_SIZE = 64, INVITATION_SIZE = 400 };

/* Neither part has been checked. */
typedef struct {
    char game[INVITATION_SIZE]; /* HOST or HOST:PORT */
    char room[INVITATION_SIZE]; /* empty if the link names none */
} invitation_t;

/* Takes a link to any part of the page, with or without the #. False if it does not start with
 * http:// or https://, or is too long. */
bool invitation_read(const char *link, invitation_t *invitation);

/* `page` is the page's address. `game` is HOST or HOST:PORT. Without a room, the link invites to
 * the server as a whole. */
void invitation_write(const char *page, const char *game, const char *room,
                      char link[INVITATION_SIZE]);

/* The same for any other section of the page, such as "enter/3". */
void invitation_write_path(const char *page, const char *game, const char *path,
                           char link[INVITATION_SIZE]);

/* Whether the text can be a page's address: http:// or https://, a host, and perhaps a path. */
bool invitation_is_page(const char *text);

/* The link's host, without a port. An IPv6 address keeps its brackets. */
void invitation_host(const char *link, char host[INVITATION_SIZE]);

/* HOST gains the usual port, and HOST:PORT stays as it is. */
void invitation_add_port(const char *address, char whole[INVITATION_SIZE]);

bool invitation_is_https(const char *link);
