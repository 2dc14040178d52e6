/* The secrets that prove that a name belongs to this user: one for each server and name, made on
 * first use.
 *
 * A secret is bound to what a server can prove, never to a bare address. That is its certificate,
 * wherever it turns up, loopback included; or its address, when a public certificate vouches for
 * it. Any other server can be shown only a proof of the secret, which gives nothing away.
 *
 * Release 1 kept one secret for all servers on this computer, with no certificate. Such a secret
 * serves only for proofs. */
#pragma once

#include "client/core/address.h"
#include "client/native/security.h"

enum { IDENTITIES_MAX = 16000 };

#define IDENTITY_THIS_COMPUTER "this-computer"

typedef struct {
    char server[ADDRESS_TEXT_SIZE];     /* where it was made; IDENTITY_THIS_COMPUTER for loopback */
    char address[ADDRESS_TEXT_SIZE];    /* the same, but loopback has its port if that is known */
    char fingerprint[FINGERPRINT_SIZE]; /* empty for a secret of release 1 on this computer */
    char name[NAME_SIZE];
} identity_t;

/* The secret to send over that connection. It is empty unless the server's certificate is known,
 * and on failure: a secret that cannot be kept would lock its own player out. */
bool identity_secret(const address_t *address, const security_t *security, const char *name,
                     char secret[SECRET_SIZE], error_text_t *error);

/* A name that a server says is taken, and the secret that it is being sent for it. */
typedef struct {
    const char *name, *secret;
    const uint8_t *salt;
} taken_name_t;

/* Appends up to NAME_PROOFS_MAX proofs of the user's other secrets, the likeliest first. */
void identity_prove(const address_t *address, const security_t *security, const taken_name_t *taken,
                    int32_t count, bytes_t *proofs);

/* Whether there is more than one secret in all. */
bool identity_has_several(void);

/* Oldest first. Release the list with free(). */
bool identity_list(identity_t **list, int32_t *count, error_text_t *error);

/* Which names to export. A field that is NULL matches everything. */
typedef struct {
    const char *name;
    const address_t *server; /* any of its addresses; its host may be IDENTITY_THIS_COMPUTER */
    const char *fingerprint; /* with `server`: its certificate, where that is known */
} identity_filter_t;

/* Appends text, secrets included, for identity_import() on another computer. Fails if the filter
 * leaves nothing. */
bool identity_export(identity_filter_t filter, bytes_t *text, error_text_t *error);

/* The same, into a new file that only the user can read. */
bool identity_export_file(identity_filter_t filter, const char *path, error_text_t *error);

/* All or nothing. An imported secret takes the place of another for the same name and server,
 * which stays in the file. `source` is for messages; `added` counts those that were new. */
bool identity_import(span_t text, const char *source, int32_t *added, error_text_t *error);

/* The latest certificate but this one under which a name was made at the address, or empty. */
void identity_other_certificate(const address_t *address, const char *fingerprint,
                                char other[FINGERPRINT_SIZE]);

/* Lets the names that were made at an address under one certificate be used under another. Those
 * made elsewhere stay, since this address may only have relayed their server. */
bool identity_carry_over(const address_t *address, const char *from, const char *to,
                         error_text_t *error);
