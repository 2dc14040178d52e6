/* The arguments that say which server, and which of its rooms. */
#pragma once

#include "base/args.h"
#include "client/native/session_thread.h"

#define PASSWORD_VARIABLE "PACBATTLE_PASSWORD"
#define HOST_KEY_VARIABLE "PACBATTLE_HOST_KEY"

typedef struct {
    const char *address, *room, *password;
    transport_t transport;
} server_args_t;

/* Matches the address, --password, --tls or --plain. */
bool server_args_take(args_t *args, server_args_t *server);

/* Fails the arguments if the address, the room or the password is wrong. */
void server_args_check(args_t *args, const server_args_t *server, address_t *address,
                       session_options_t *options);

/* From here on, SIGINT and SIGTERM end the session in good order. */
session_thread_t *server_session_open(const address_t *address, const session_options_t *options);

bool server_session_is_interrupted(void);

/* Sleeps a moment, and refreshes the scene. False once the session has failed, or after SIGINT or
 * SIGTERM, when the scene's error says so. */
bool server_session_follow(session_thread_t *link, scene_t *scene);

/* Downloads a match's replay in a session of its own, and checks that it opens. The caller frees
 * the file whatever happens. */
bool server_fetch_replay(const address_t *address, const session_options_t *options,
                         const char *match, bytes_t *file, error_text_t *error);
