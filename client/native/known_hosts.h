/* The certificates that servers have shown, remembered by address. */
#pragma once

#include "client/core/address.h"
#include "client/native/security.h"

enum { KNOWN_HOSTS_MAX = 2000 }; /* past which the oldest is forgotten */

/* Judges `security->fingerprint`, remembers it if it passes, and fills in the rest. `earlier` is
 * the last connection of the same link, which counts where nothing could be kept on disk. */
bool known_hosts_check(const address_t *address, bool is_public, const security_t *earlier,
                       security_t *security, error_text_t *error);

/* After known_hosts_check() has refused a certificate that turns out to be the old one's renewal.
 */
bool known_hosts_renew(const address_t *address, security_t *security, error_text_t *error);

/* Remembers the certificate in place of any other. With `same_server`, the player vouches that only
 * the certificate is new. It then replaces the old one at every address, and the secrets that were
 * made at this address will be sent to its holder. Without, it counts as another server that has
 * taken over the address. */
bool known_hosts_accept(const address_t *address, const char *fingerprint, bool same_server,
                        error_text_t *error);

/* False if no certificate is remembered for the address. */
bool known_hosts_recall(const address_t *address, char fingerprint[FINGERPRINT_SIZE]);

/* The next visit is a first one. */
bool known_hosts_forget(const address_t *address, error_text_t *error);
