/* Keeps a seat key on disk while it is in use, so that a program that crashed gets its seat back.
 * The file is locked meanwhile: a second window with the same name is another player. */
#pragma once

#include "client/core/address.h"
#include "client/core/session.h"
#include "platform/files.h"

typedef struct {
    int file; /* -1 if the key could not be kept; it then serves this run only */
    char path[PATH_SIZE];
} seat_file_t;

/* Fills in options->seat_key, with the kept key or a new one. */
void seat_file_open(seat_file_t *seat, const address_t *address, session_options_t *options);
void seat_file_close(seat_file_t *seat, bool keep);
