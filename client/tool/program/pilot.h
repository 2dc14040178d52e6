/* A program at the stick of a session. It thinks on a thread of its own, so the link never waits on
 * a pipe: a late answer only counts later. */
#pragma once

#include "client/io/link.h"
#include "client/tool/program/program.h"

typedef struct pilot pilot_t;

/* Borrows the program, and makes the options steer by it. */
pilot_t *pilot_create(program_t *program, session_options_t *options);
void pilot_take_off(pilot_t *pilot, link_t *link);

/* Call with each scene. False once the program has forfeited. */
bool pilot_follow(pilot_t *pilot, const scene_t *scene);

/* Before link_close(). Returns the program's fault, or NULL. */
const char *pilot_land(pilot_t *pilot);

/* After link_close(). */
void pilot_destroy(pilot_t *pilot);
