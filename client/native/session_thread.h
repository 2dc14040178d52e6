/* Runs a session over TCP or TLS on its own thread. The main thread can stop for seconds, for
 * example while the window is dragged, and the connection must stay alive meanwhile. */
#pragma once

#include "client/core/address.h"
#include "client/core/session.h"
#include "client/native/security.h"

typedef struct session_thread session_thread_t;

/* Never fails: errors appear in the scene. Seat keys are kept in the user's state folder, so that
 * the same names get their seats back after a crash. The names' secrets are looked up once the
 * server has shown who it is. They go only where its certificate is known, and the codes and
 * the password only over TLS or loopback. */
session_thread_t *session_thread_open(const address_t *address, const session_options_t *options);

/* Leaves the room, waiting a moment at most for that to be sent. */
void session_thread_close(session_thread_t *self);

/* The session may be used only between these two. Pass it system_now(), read under the lock. */
session_t *session_thread_lock(session_thread_t *self);
void session_thread_unlock(session_thread_t *self);

/* Runs the call under the lock. The call may use `session`. */
#define WITH_SESSION(link, call)                                                                   \
    do {                                                                                           \
        session_t *session = session_thread_lock(link);                                            \
        call;                                                                                      \
        session_thread_unlock(link);                                                               \
    } while (0)

/* How the latest connection stands, or why its certificate was refused. Takes the lock. */
void session_thread_security(session_thread_t *self, security_t *security);

/* session_scene(), under the lock. */
void session_thread_scene(session_thread_t *self, scene_t *scene);
