/* Reads and replaces whole files, and finds the user's XDG folders. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { PATH_SIZE = 4096 };

/* Appends the file, or standard input for "-". A longer one is refused unread where possible. */
bool file_read(const char *path, size_t size_max, bytes_t *content, error_text_t *error);

/* Changes the path only while it works. */
bool file_make_folders_above(char *path, error_text_t *error);

/* Whether this user could write in the folder, or make it. Changes nothing. */
bool file_check_folder(const char *path, error_text_t *error);

/* All or nothing, even if the power fails, and readable by the user alone. Makes the folders above
 * it. A link is followed, and a pipe or device is simply written to. */
bool file_replace(const char *path, span_t content, error_text_t *error);

/* Waits until a file or a folder is on the disk. A file system that cannot do so is no fault. */
void file_sync(const char *path);

/* A new name lasts only once its folder is on the disk. */
void file_sync_folder_of(const char *path);

/* False if another process has locked it. Some network folders have no locks, and must do without.
 */
bool file_try_lock(int file);

typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_STATE } user_folder_t;

/* The path of `name` in the product's own part of that folder. False if the user has no home. */
bool user_path(user_folder_t folder, const char *name, char path[PATH_SIZE]);
