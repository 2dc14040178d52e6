/* Makes, checks and upgrades the score file. */
#pragma once

#include "server/store/database.h"
#include "server/store/schema.h"

#define SCORE_FILE_NAME "scores.sqlite"
#define UNSAVED_SUFFIX "-unsaved" /* after that name; see unsaved.h */

/* A larger file would delay the start, so only its players are checked then. */
enum { SCORE_FILE_FULL_CHECK_MAX = 64 << 20 };

/* False if the file has been emptied, or is gone and has left its log. SQLite would take either for
 * a new file, and delete the log. */
bool score_file_check_loss(const char *folder, error_text_t *error);

/* NULL on failure. A file that is too new, too old, foreign or damaged is left as it was. */
database_t *score_file_open(const char *folder, const schema_t *schema, error_text_t *error);

/* Copies the file as it stands at one moment, while servers go on using it, and checks the copy. */
bool score_file_copy(const char *from_folder, const char *to_folder, int64_t *matches,
                     error_text_t *error);

/* The same from a connection, whose file need not have a name any more. `to` is a file's path. */
bool score_file_copy_open(database_t *source, char *to, error_text_t *error);
