/* A name belongs to Ed25519 keys. Where others can listen, a client shows its key by signing its
 * join together with a challenge that the server made for that connection, so nothing that it sends
 * works a second time. A one-time code is the seed of a key too, and is shown in the same way.
 *
 * This module says which bytes are signed. The mathematics comes from the platform. */
#pragma once

#include "base/bytes.h"
#include "protocol/room.h"

enum { CHALLENGE_SIZE = 16, NAME_CODE_LETTERS = 12, OFFERED_CODE_MINUTES = 10 };

typedef struct {
    uint8_t bytes[32];
} key_seed_t;

/* All zeros stand for no key. */
typedef struct {
    uint8_t bytes[32];
} public_key_t;

/* With the key that made it. These are its bytes on the wire, too. */
typedef struct {
    public_key_t key;
    uint8_t bytes[64];
} signature_t;

_Static_assert(sizeof(signature_t) == NAME_PROOF_SIZE, "a proof is a signature");

/* Those of one join. */
typedef struct {
    signature_t own;
    signature_t codes[LOCAL_PLAYERS_MAX];
} join_signatures_t;

/* A platform's Ed25519. */
typedef struct {
    public_key_t (*key_of_seed)(const key_seed_t *seed);
    signature_t (*sign)(const key_seed_t *seed, span_t statement);
} signer_t;

bool public_keys_equal(const public_key_t *one, const public_key_t *other);
bool public_key_is_set(const public_key_t *key);

/* Appends what all of a join's signatures sign. It has the client's own key, so a code's signature
 * gives the name to no other key. `join` is the message as it is sent, without its length. */
void signing_add_statement(bytes_t *out, const uint8_t challenge[CHALLENGE_SIZE],
                           const public_key_t *own, span_t join);

/* Such as ABCD-EFGH-JKMN. It has 60 bits, too many to try against a key that was overheard. */
void name_code_make(const uint8_t random[NAME_CODE_LETTERS], char code[NAME_CODE_SIZE]);

/* Case, spaces and dashes do not matter in what was typed. */
key_seed_t name_code_seed(const char *typed);
