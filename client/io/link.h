/* Carries a session over TCP or TLS on a thread of its own, since a dragged window can block
 * drawing. */
#pragma once

#include "client/core/address.h"
#include "client/core/session.h"
#include "client/io/security.h"

typedef struct link link_t;

/* Never fails: trouble shows in the scene. Seat keys are kept in the user's state folder, so that
 * the same names get their seats back after a crash. The names' secrets are looked up once the
 * server has shown who it is. They go only where its certificate is known, and the codes and
 * the password only over TLS or loopback. */
link_t *link_open(const address_t *address, const session_options_t *options);

/* Leaves the room, waiting a moment at most for that to be sent. */
void link_close(link_t *link);

/* The session may be used only between these two. Pass it system_now(), read under the lock. */
session_t *link_lock(link_t *link);
void link_unlock(link_t *link);

/* How the latest connection stands, or why its certificate was refused. Takes the lock. */
void link_security(link_t *link, security_t *security);

/* session_scene(), under the lock. */
void link_scene(link_t *link, scene_t *scene);
