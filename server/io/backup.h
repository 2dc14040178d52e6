/* A copy of all that a server keeps, in a folder that can serve as its data folder and brings
 * its settings.
 *
 * The caller's process makes it. That costs the server's loop nothing, and works where a service
 * may write to its own folder only. */
#pragma once

#include "server/io/options.h"

/* Lines of a kind, a tab and an absolute path: data, config, quiz, certificate and key. */
void backup_list_files(const server_options_t *options, const configuration_t *configuration,
                       bytes_t *out);

/* The settings of a running server as a file, with absolute paths. */
void backup_list_settings(const configuration_t *configuration, bytes_t *out);

/* Copies the server that answers at `socket`, or else the stopped one that the options name. The
 * folder must be new, and appears only once it is whole. */
bool backup_make(const server_options_t *options, const char *socket, const char *folder,
                 int64_t *matches, error_text_t *error);
