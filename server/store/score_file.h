/* Makes, checks and upgrades the score file. */
#pragma once

#include "server/store/database.h"
#include "server/store/schema.h"

#define SCORE_FILE_NAME "scores.sqlite"

/* A larger file would delay the start, so only its players are checked then. */
enum { SCORE_FILE_FULL_CHECK_MAX = 64 << 20 };

/* NULL on failure. A file that is too new, too old, foreign or damaged is left as it was. */
database_t *score_file_open(const char *folder, const schema_t *schema, error_text_t *error);

/* Copies the file as it stands at one moment, while servers go on using it, and checks the copy. */
bool score_file_copy(const char *from_folder, const char *to_folder, int64_t *matches,
                     error_text_t *error);
