/* A store in a scratch folder, and short ways to ask it things. Replies last until the next. */
#pragma once

#include "platform/files.h"
#include "server/store/requests.h"

#include <criterion/criterion.h>

enum { DESK_NOW = 1800000000, DAY_SECONDS = 86400, DESK_FOLDER_SIZE = 256 };

#define SECRET_A "0123456789abcdef0123456789abcdeA"
#define SECRET_B "0123456789abcdef0123456789abcdeB"

typedef struct {
    char folder[DESK_FOLDER_SIZE]; /* does not exist at first */
    char path[PATH_SIZE];
    database_t *database;
    int64_t now;
    store_reply_t reply;
} desk_t;

extern desk_t desk;

void desk_prepare(void);
void desk_open(void);
void desk_prepare_and_open(void);
void desk_close(void);
void desk_remove(void);

/* A standard rated battle between claimed names, with an id made of the number. */
store_save_t desk_battle(int32_t number, const char *first, int32_t first_score, const char *second,
                         int32_t second_score);
store_save_t desk_arcade(int32_t number, const char *name, int32_t score);

const claimed_name_t *desk_claim(const char *name, const char *secret);
const store_reply_t *desk_try_save(store_save_t save, span_t replay);
const store_saved_t *desk_save(store_save_t save);
const scores_page_t *desk_ask(scores_query_t query);
const store_reply_t *desk_replay(int32_t number, int32_t offset);

const store_reply_t *desk_amend(amend_action_t action, const char *name, const char *new_name);
const store_reply_t *desk_void(const char *match);
const archive_page_t *desk_browse(archive_query_t query);

/* One player's line, without a rank. */
scores_player_t desk_line(const char *name);

/* The names in a page's rows, with a space between them. */
void desk_expect_names(const scores_page_t *page, const char *expected);

/* Whether the score file, or its log, has these bytes anywhere. */
bool desk_file_has(const char *word);

/* Puts a copy of a sample in the place of the score file, which must be closed. */
void desk_copy_sample(int32_t version);

/* Runs SQL on the file as another program would. */
void desk_edit(const char *sql);
int64_t desk_count(const char *sql);
