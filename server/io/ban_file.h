/* The bans as lines of text: "name NAME" or "address NETWORK". */
#pragma once

#include "server/core/bans.h"

#define BAN_FILE_NAME "bans.txt"

/* `kind` is "name" or "address". */
bool ban_parse(const char *kind, const char *whom, ban_t *ban, error_text_t *error);
void ban_format(const ban_t *ban, bytes_t *out);

/* A missing file holds none. On failure the list is left empty. */
bool ban_file_read(const char *path, bans_t *bans, error_text_t *error);

/* Adds or removes one, in the file as it is now and then in `bans`. A failure changes neither. */
bool ban_file_change(const char *path, const ban_t *ban, bool banned, bans_t *bans,
                     error_text_t *error);
