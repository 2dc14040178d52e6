/* Paths of the server's files. */
#pragma once

#include "platform/files.h"

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, error_text_t *error);

/* Puts the working folder before a relative path. Links are not followed. */
void path_make_absolute(const char *path, char absolute[PATH_SIZE]);

/* One spelling for all that lead to the same name in the same folder. The file need not exist. */
void path_resolve(const char *path, char resolved[PATH_SIZE]);

/* Copies a file of up to 64 MiB to `name` in the folder, readable by the user alone. */
bool path_copy_file(const char *from, const char *folder, const char *name, error_text_t *error);
