/* Carries a host's commands over a Unix socket that only its owner can open.
 *
 * A request is the line ADMIN_GREETING, a line for each word, and the end of the stream. The answer
 * is a line with an exit status, and then the text to print. */
#pragma once

#include "platform/files.h"
#include "server/io/configuration.h"

#include <uv.h>

#define ADMIN_GREETING "admin 1"

enum { ADMIN_REQUEST_MAX = 16 << 10, ADMIN_CALLS_MAX = 8 };

typedef struct admin_socket admin_socket_t;
typedef struct admin_call admin_call_t;

/* Must lead to one admin_answer(), now or later. The words end with NULL, and last until then. */
typedef void admin_handler_fn(void *context, admin_call_t *call, const char *const *words);

/* Empty if there is no place for it. */
void admin_socket_path(const configuration_t *configuration, char path[PATH_SIZE]);

/* NULL on failure, as when another server answers there. */
admin_socket_t *admin_socket_open(uv_loop_t *loop, const char *path, admin_handler_fn *handler,
                                  void *context, error_text_t *error);

/* Takes NULL. Answers that are under way still go out. */
void admin_socket_close(admin_socket_t *admin);

void admin_answer(admin_call_t *call, int status, const char *text);

/* The other end: sends the words, and waits. Returns the status, or -1 if no server answered. */
int admin_socket_call(const char *path, const char *const *words, bytes_t *text,
                      error_text_t *error);
