/* Looks at folders that other people have filled. Nothing here follows a link inside them. */
#pragma once

#include "client/tool/string_list.h"
#include "platform/files.h"

enum {
    DIGEST_TEXT_SIZE = 65,
    BOT_FILES_MAX = 5000,
    BOT_SIZE_MAX = 128 << 20,
    BOT_DEPTH_MAX = 32,
};

/* Appends the names, sorted. Returns an errno, which is E2BIG if there are more than `most`. */
int folder_list(const char *path, size_t most, string_list_t *names);

/* The absolute path without links. False if there is no such file. */
bool path_real(const char *path, char resolved[PATH_SIZE]);

/* The same for a path that is still to be made. It gives the nearest folder above that exists. */
bool path_real_nearest(const char *path, char resolved[PATH_SIZE]);

/* Whether the path is the folder or lies below it. Both are resolved. */
bool path_is_within(const char *path, const char *folder);

/* A SHA-256 of the names and contents of a bot's files, which are listed as in bot_spec_t. It fails
 * if they pass a limit above or cannot be read, and the error then names no path of this computer.
 */
bool bot_files_digest(const string_list_t *files, char digest[DIGEST_TEXT_SIZE],
                      error_text_t *error);
