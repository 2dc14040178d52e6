/* The routes behind an invitation: the short paths that lead to the page, where others reach this
 * server, and QR codes. None needs the password, since the page shows them to any visitor. */
#pragma once

#include "server/http/exchange.h"

/* Whether the path is a section of the page, as in /play/ROOM, written without the #. */
bool invitations_is_shortcut(const char *path);
void invitations_serve_shortcut(exchange_t *exchange);

/* What the page needs to write an invitation. client/web/page/site.d.ts has the fields. */
json_t *invitations_describe_reach(const exchange_t *exchange);
void invitations_serve_reach(exchange_t *exchange);

void invitations_serve_qr_code(exchange_t *exchange);
