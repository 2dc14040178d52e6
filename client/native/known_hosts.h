/* Remembers each server's certificate by its address, as SSH does with host keys. The first
 * certificate is accepted. A different one is refused, unless it is publicly valid or the player
 * accepts it. */
#pragma once

#include "client/core/address.h"
#include "client/native/security.h"

enum { KNOWN_HOSTS_MAX = 2000 }; /* past which the oldest is forgotten */

/* Judges `security->fingerprint`, remembers it if it passes, and fills in the rest. `earlier` is
 * the session's previous connection, which is used if nothing could be saved to disk. */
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

/* The next connection accepts any certificate, as the first did. */
bool known_hosts_forget(const address_t *address, error_text_t *error);

enum { PUBLIC_NAMES_MAX = 2000 }; /* past which the oldest is forgotten */

/* The DNS name for which a certificate was publicly valid lets a player who joins by IP address
 * tell a renewed certificate from a stranger's. Errors with that file are not reported. Their only
 * effect is a warning at the next renewal. */
bool public_name_recall(const char *fingerprint, char name[HOST_SIZE]);
void public_name_remember(const char *fingerprint, const char *name);
