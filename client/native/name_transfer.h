/* Gives a name to another device, or takes one from it, by a one-time code. The device that has the
 * name makes the code, and tells the server only its public key. Either way it is one short join,
 * which has worked once the scene's status is SESSION_JOINED. */
#pragma once

#include "client/core/session_options.h"

/* Makes a code, which is left in options->offered_code. */
void name_transfer_offer(session_options_t *options, const char *name);

void name_transfer_take(session_options_t *options, const char *name, const char *code);
