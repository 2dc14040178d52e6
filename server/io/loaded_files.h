/* The files that the settings name, loaded together so that a reload takes all or nothing. */
#pragma once

#include "quiz/quiz.h"
#include "server/core/bans.h"
#include "server/io/configuration.h"

#include <openssl/types.h>

#define OWN_KEY_NAME "server-key.pem"

enum { HOST_FOLDER_MAZES_MAX = 50 };

typedef struct {
    quiz_t *quiz; /* the core borrows it, so it must not move */
    bans_t bans;
    SSL_CTX *tls;
    int32_t maze_count;
    maze_t *mazes[HOST_FOLDER_MAZES_MAX];
    int32_t left_out_count;
    bytes_t left_out; /* a line for each maze that cannot be used, with the cause */
} loaded_files_t;

/* A maze that cannot be used is logged and left out. Unless `may_make_key`, a server that has no
 * certificate yet is left without `tls`, and nothing is written. Free them only on success. */
bool loaded_files_load(const configuration_t *configuration, bool may_make_key,
                       loaded_files_t *loaded_files, error_text_t *error);

/* The core has its own copies. */
void loaded_files_free_mazes(loaded_files_t *loaded_files);
void loaded_files_free(loaded_files_t *loaded_files);
