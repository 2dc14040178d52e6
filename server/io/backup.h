/* A copy of all that a server keeps, in a folder that can serve as its data folder.
 *
 * The caller's process makes it. That costs the server's loop nothing, and works where a service
 * may write to its own folder only. */
#pragma once

#include "server/io/options.h"

/* Lines of a kind, a tab and an absolute path: data, config, quiz, certificate and key. */
void backup_list_files(const options_t *options, const configuration_t *configuration,
                       bytes_t *out);

/* `files` is such a list. The folder must be new, and appears only once it is whole. */
bool backup_make(span_t files, const char *folder, int64_t *matches, problem_t *problem);
