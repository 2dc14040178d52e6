/* Where a server is: host, host:port, [v6]:port or an invitation link. */
#pragma once

#include "protocol/invitation.h"
#include "protocol/room.h"

enum { HOST_SIZE = 254, ADDRESS_TEXT_SIZE = INVITATION_SIZE };

typedef enum {
    TRANSPORT_AUTOMATIC, /* TLS; on loopback, a new certificate needs no warning */
    TRANSPORT_TLS,
    TRANSPORT_PLAIN,
    TRANSPORT_PLAIN_ON_LOOPBACK, /* and TLS elsewhere */
} transport_t;

typedef struct {
    char host[HOST_SIZE];
    int32_t port;
    char room[ROOM_NAME_SIZE]; /* from a link; else empty */
    transport_t transport;
    bool is_confidential; /* a password, key or code will be sent, so it matters who listens */
} address_t;

bool address_parse(const char *text, address_t *address, error_text_t *error);

/* As host:port, or as pacbattle://host:port/ROOM if it has a room. */
void address_format(const address_t *address, char text[ADDRESS_TEXT_SIZE]);

/* Where this computer's browser finds a tournament's big screen. `page` is what the server gives as
 * its page's address, or empty. `is_trusted` says that browsers accept the server's certificate. */
void address_write_big_screen(const address_t *address, const char *page, bool is_trusted,
                              int32_t tournament, char link[INVITATION_SIZE]);
