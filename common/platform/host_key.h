/* How a server's own account gets to be its host without a key of its own.
 *
 * The server makes a key for each run, and gives it over a Unix socket to whoever the kernel says
 * has its user id. Asking who owns a loopback socket instead would make a host of everyone who
 * comes through a tunnel that the same account runs. The socket has an abstract name, made of the
 * address on which the server listens. So it is found with no folder in common, and only on Linux.
 */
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
