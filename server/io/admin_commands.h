/* What a host can tell a running server. A new command is a function and a row in the table. */
#pragma once

#include "server/io/admin_socket.h"

/* The context is the service. */
admin_handler_fn admin_run_command;

void admin_describe(bytes_t *out);

/* Whether the words are a command with the right number of operands. */
bool admin_check_usage(const char *const *words, error_text_t *error);
