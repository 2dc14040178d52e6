/* Carries out each kind of request, blocking until it is done. Replies start zeroed, and `now` is
 * in seconds since 1970. */
#pragma once

#include "server/core/store.h"
#include "server/store/database.h"

void request_claim(database_t *database, const store_claim_t *claim, int64_t now,
                   store_reply_t *reply);
void request_query(database_t *database, const store_query_t *query, int64_t now,
                   store_reply_t *reply);
void request_archive(database_t *database, const archive_query_t *query, int64_t now,
                     store_reply_t *reply);
void request_replay(database_t *database, const store_replay_t *wanted, store_reply_t *reply);
void request_amend(database_t *database, const store_amend_t *wanted, int64_t now,
                   store_reply_t *reply);
void request_invite(database_t *database, const store_invite_t *wanted, int64_t now,
                    store_reply_t *reply);
void request_briefing(database_t *database, const store_briefing_t *wanted, store_reply_t *reply);

/* Lets others use the database in the middle of a long request. False if that is to be given up. */
typedef struct {
    bool (*take)(void *context);
    void *context;
    int32_t after_matches;
} store_break_t;

/* So many matches take some tens of milliseconds to count again. */
enum { VOID_MATCHES_PER_SLICE = 8192 };

void request_void(database_t *database, const store_void_t *wanted, const store_break_t *pause,
                  store_reply_t *reply);

/* Empties the write-ahead log, whose old pages may have a name that was erased. */
void request_scrub(database_t *database);

/* If a name was erased, and the file has not been written anew since, does that now. */
bool request_finish_erasures(database_t *database, error_text_t *error);

/* Keeps the replay, and deletes the oldest ones while they are over the cap. A tournament's go
 * last, and only for another tournament's. Needs a transaction. */
void replays_add(database_t *database, int64_t match, span_t replay, bool is_of_tournament);

/* An empty replay just deletes the recipe. Needs a transaction. */
void replays_replace_recipe(database_t *database, const char *code, span_t replay);

/* Returns its id in the file, or 0 if there is no such match or it is void. Needs a transaction. */
int64_t archive_find_match(database_t *database, const char *code, archived_match_t *match,
                           error_text_t *error);

typedef struct {
    const store_save_t *save;
    span_t replay;
    store_reply_t *reply;
} save_task_t;

/* In one commit if that works, and otherwise one by one. */
void request_saves(database_t *database, const save_task_t *tasks, size_t count, int64_t now);

/* Ends the transaction. A fault of the store's outweighs a refusal. */
static inline void request_end(database_t *database, bool accepted, store_reply_t *reply)
{
    reply->status = database_end(database, &reply->error) != SQLITE_OK ? STORE_FAILED
                    : accepted                                         ? STORE_DONE
                                                                       : STORE_REFUSED;
}
