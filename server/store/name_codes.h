/* One-time codes, with which a host hands a name to one person, or an owner to another device of
 * theirs. The file keeps only their public keys. All of these need a transaction. */
#pragma once

#include "protocol/signing.h"
#include "server/store/database.h"

/* An invitation reserves a name for this long. A tournament starts within 30 days. */
enum { INVITATION_SECONDS = 60 * 86400 };

#define CODE_NEVER_LAPSES INT64_MAX

/* The name's earlier codes stay valid. */
void name_codes_issue(database_t *database, const char *name, int64_t lapses_at,
                      char code[NAME_CODE_SIZE]);

bool name_codes_exist(database_t *database, const char *name, int64_t now);

/* For a code that an owner has made. It takes the place of the name's earlier ones. */
void name_codes_offer(database_t *database, const char *name, const public_key_t *code,
                      int64_t now);

bool name_codes_accept(database_t *database, const char *name, const public_key_t *code,
                       int64_t now);

void name_codes_move(database_t *database, const char *name, const char *new_name);
void name_codes_revoke(database_t *database, const char *name);
void name_codes_forget_lapsed(database_t *database, int64_t now);
