/* The certificates that servers have shown, remembered by address. */
#pragma once

#include "client/core/address.h"
#include "client/io/security.h"

enum { TRUST_SERVERS_MAX = 2000 }; /* past which the oldest is forgotten */

/* Judges `security->fingerprint`, remembers it if it passes, and fills in the rest. `earlier` is
 * the last connection of the same link, which counts where nothing could be kept on disk. */
bool trust_check(const address_t *address, bool is_public, const security_t *earlier,
                 security_t *security, problem_t *problem);

/* After trust_check() has refused a certificate that turns out to be the old one's renewal. */
bool trust_renew(const address_t *address, security_t *security, problem_t *problem);

/* Remembers the certificate in place of any other. With `same_server`, the player vouches that only
 * the certificate is new. It then replaces the old one at every address, and the secrets that were
 * made at this address will be sent to its holder. Without, it counts as another server that has
 * taken over the address. */
bool trust_accept(const address_t *address, const char *fingerprint, bool same_server,
                  problem_t *problem);

/* False if no certificate is remembered for the address. */
bool trust_recall(const address_t *address, char fingerprint[FINGERPRINT_SIZE]);

/* The next visit is a first one. */
bool trust_forget(const address_t *address, problem_t *problem);
