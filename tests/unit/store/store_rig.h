/* A store in a scratch folder, and short ways to ask it things. Replies last until the next. */
#pragma once

#include "platform/files.h"
#include "server/store/requests.h"

#include <criterion/criterion.h>

enum { STORE_RIG_NOW = 1800000000, DAY_SECONDS = 86400, STORE_RIG_FOLDER_SIZE = 256 };

#define SECRET_A "0123456789abcdef0123456789abcdeA"
#define SECRET_B "0123456789abcdef0123456789abcdeB"

typedef struct {
    char folder[STORE_RIG_FOLDER_SIZE]; /* does not exist at first */
    char path[PATH_SIZE];
    database_t *database;
    int64_t now;
    store_reply_t reply;
} store_rig_t;

extern store_rig_t store_rig;

void store_rig_prepare(void);
void store_rig_open(void);
void store_rig_prepare_and_open(void);
void store_rig_close(void);
void store_rig_remove(void);

/* A standard rated battle between claimed names, with an id made of the number. */
store_save_t store_rig_battle(int32_t number, const char *first, int32_t first_score,
                              const char *second, int32_t second_score);
store_save_t store_rig_arcade(int32_t number, const char *name, int32_t score);

const claimed_name_t *store_rig_claim(const char *name, const char *secret);
const store_reply_t *store_rig_try_save(store_save_t save, span_t replay);
const store_saved_t *store_rig_save(store_save_t save);
const scores_page_t *store_rig_ask(scores_query_t query);
const store_reply_t *store_rig_replay(int32_t number, int32_t offset);

const store_reply_t *store_rig_amend(amend_action_t action, const char *name, const char *new_name);
const store_reply_t *store_rig_void(const char *match);
const archive_page_t *store_rig_browse(archive_query_t query);

/* One player's line, without a rank. */
scores_player_t store_rig_line(const char *name);

/* The names in a page's rows, with a space between them. */
void store_rig_expect_names(const scores_page_t *page, const char *expected);

/* Whether the score file, or its log, has these bytes anywhere. */
bool store_rig_file_has(const char *word);

/* Puts a copy of a sample in the place of the score file, which must be closed. */
void store_rig_copy_sample(int32_t version);

/* Runs SQL on the file as another program would. */
void store_rig_edit(const char *sql);
int64_t store_rig_count(const char *sql);
