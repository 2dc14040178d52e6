/* Safe changes to a file that several programs share: lock it, read it, replace it whole, and
 * unlock it. */
#pragma once

#include "platform/files.h"

/* Waits two seconds at most for the right to change the file. Returns a lock, or -1. A thread may
 * hold one at a time. Readers need none, since the file is only ever replaced whole. */
int locked_file_lock(const char *path, error_text_t *error);
void locked_file_unlock(int lock);

/* A file that is there but cannot be read is not missing. */
bool locked_file_is_missing(const char *path);
