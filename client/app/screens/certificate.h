/* The warning that a server shows another certificate than it did before. If the player accepts the
 * new one, the server is dialled again. */
#pragma once

#include "client/app/screen.h"
#include "client/core/address.h"
#include "client/native/security.h"

screen_t *certificate_screen(const address_t *address, const security_t *security);
