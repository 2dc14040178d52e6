#define _GNU_SOURCE /* NOLINT: for struct ucred and accept4() */
#include "platform/host_key.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>
#include <uv.h>

#ifdef __linux__

enum { BACKLOG = 16, TIMEOUT_SECONDS = 5 };

static socklen_t name_socket(const char *listening, struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    snprintf(address->sun_path + 1, sizeof address->sun_path - 1, "pacbattle-host-1/%u/%s",
             (unsigned)geteuid(), listening);
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + strlen(address->sun_path + 1));
}

static bool is_own_account(int socket)
{
    struct ucred other;
    socklen_t size = sizeof other;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &other, &size) == 0 &&
           other.uid == geteuid();
}

int host_key_listen(const char *listening)
{
    struct sockaddr_un address;
    socklen_t size = name_socket(listening, &address);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 && (bind(listener, (struct sockaddr *)&address, size) != 0 ||
                          listen(listener, BACKLOG) != 0)) {
        int error = errno;
        close(listener);
        errno = error;
        return -1;
    }
    return listener;
}

void host_key_hand_out(int listener, const char *key)
{
    int caller = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (caller >= 0) {
        if (is_own_account(caller)) {
            send(caller, key, strlen(key), MSG_NOSIGNAL);
        }
        close(caller);
    }
}

/* -1 unless a server of this account answers. */
static int call_server(const char *listening, int flags)
{
    struct sockaddr_un address;
    socklen_t size = name_socket(listening, &address);
    struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    int server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (server < 0) {
        return -1;
    }
    setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(server, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    if (connect(server, (struct sockaddr *)&address, size) != 0 || !is_own_account(server)) {
        close(server);
        return -1;
    }
    return server;
}

bool host_key_fetch(const char *listening, char *key, size_t size)
{
    int server = call_server(listening, 0);
    if (server < 0) {
        return false;
    }
    ssize_t got = recv(server, key, size - 1, MSG_WAITALL);
    close(server);
    key[got > 0 ? got : 0] = 0;
    return got > 0;
}

static bool is_offered_at(const char *host, int port)
{
    char listening[INET6_ADDRSTRLEN + 16];
    bool is_six = strchr(host, ':');
    snprintf(listening, sizeof listening, "%s%s%s:%d", is_six ? "[" : "", host, is_six ? "]" : "",
             port);
    int server = call_server(listening, SOCK_NONBLOCK);
    return server >= 0 && close(server) == 0;
}

bool host_key_is_offered(const struct sockaddr *address)
{
    char host[INET6_ADDRSTRLEN];
    bool is_four = address->sa_family == AF_INET;
    int port = ntohs(is_four ? ((const struct sockaddr_in *)address)->sin_port
                             : ((const struct sockaddr_in6 *)address)->sin6_port);
    return uv_ip_name(address, host, sizeof host) == 0 &&
           (is_offered_at(host, port) || is_offered_at("::", port) ||
            (is_four && is_offered_at("0.0.0.0", port)));
}

#else

int host_key_listen(const char *listening)
{
    (void)listening;
    errno = ENOSYS;
    return -1;
}

void host_key_hand_out(int listener, const char *key)
{
    (void)listener;
    (void)key;
}

bool host_key_fetch(const char *listening, char *key, size_t size)
{
    (void)listening;
    (void)key;
    (void)size;
    return false;
}

bool host_key_is_offered(const struct sockaddr *address)
{
    (void)address;
    return false;
}

#endif
