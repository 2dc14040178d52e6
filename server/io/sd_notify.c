#include "server/io/sd_notify.h"

#include "server/io/log.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Returns 0 or an errno. One datagram is not worth a dependency on libsystemd. */
static int send_to(const char *name, const char *message)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(name);
    if (length >= sizeof address.sun_path) {
        return ENAMETOOLONG;
    }
    memcpy(address.sun_path, name, length + 1);
    if (name[0] == '@') {
        address.sun_path[0] = '\0'; /* an abstract socket */
    }
    int sender = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (sender < 0) {
        return errno;
    }
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
    ssize_t sent = sendto(sender, message, strlen(message), 0, (struct sockaddr *)&address, size);
    int error = sent < 0 ? errno : 0;
    close(sender);
    return error;
}

void sd_notify_tell_ready(void)
{
    const char *name = getenv("NOTIFY_SOCKET");
    int error = name && name[0] ? send_to(name, "READY=1") : 0;
    if (error) {
        log_write(LEVEL_WARNING, "cannot report the start to NOTIFY_SOCKET: %s", strerror(error));
    }
}
