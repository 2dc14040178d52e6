/* The link with which a player invites others to their server and room. It follows what the server
 * says about itself and, if the server is on this computer, changes of the network. */
#pragma once

#include "client/app/shell.h"
#include "client/core/address.h"
#include "client/core/scene.h"
#include "client/render/match/match_text.h"
#include "platform/qr_code.h"

typedef enum {
    INVITE_UNREACHABLE, /* the link works only on this computer */
    INVITE_OPEN,
    INVITE_NO_PAGE,     /* only the game can follow the link */
    INVITE_NEEDS_HTTPS, /* likewise, since a browser could not give the password */
} invite_state_t;

typedef struct {
    invite_state_t state;
    char link[INVITATION_SIZE];
    char game[ADDRESS_TEXT_SIZE]; /* HOST:PORT */
    qr_code_t code;

    int32_t tournament;            /* if set, the link enters that in place of a room */
    address_t server;              /* as it was dialled */
    char found[ADDRESS_TEXT_SIZE]; /* where others reach that address; empty if they cannot */
    micros_t next_search;
} invite_t;

invite_t invite_begin(const address_t *server);

/* `is_trusted` says that browsers would accept the server's certificate. */
void invite_update(invite_t *invite, const scene_t *scene, bool is_trusted, micros_t now);

/* Without the part that only the game needs. */
phrase_t invite_link_to_type(const invite_t *invite);
const char *invite_advice(const invite_t *invite);

/* Puts the link on the clipboard, and says so. */
void invite_copy(const invite_t *invite, shell_t *shell);
