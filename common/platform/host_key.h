/* Lets the user who runs a server use its admin commands without setting up a key.
 *
 * The server makes a new key each time it starts. It gives that key over a Unix socket to any
 * program that the kernel says has the same user id. Checking who owns a loopback TCP connection
 * would not be safe: if that user also runs a tunnel, everyone who comes through it would pass. The
 * Unix socket has an abstract name, made from the address that the server listens on, so the two
 * programs need no shared folder. Abstract names exist only on Linux. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `listening` is HOST:PORT or [HOST]:PORT. A socket that does not block, or -1 with errno set. */
int host_key_listen(const char *listening);

/* Answers one caller of that socket. */
void host_key_hand_out(int listener, const char *key);

struct sockaddr;

/* Whether it is a server of this account that answers at that loopback address. It never waits. */
bool host_key_is_offered(const struct sockaddr *address);

/* False unless a server of this account listens at that address. */
bool host_key_fetch(const char *listening, char *key, size_t size);
