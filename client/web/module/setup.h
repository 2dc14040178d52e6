/* What the page needs before it joins: the tables of modes and options, and the checks of names,
 * settings and mazes. */
#pragma once

#include "match/settings.h"

/* Those that the page has filled in last, field by field. */
const settings_t *setup_settings(void);

/* A maze's file in the form in which it is brought to a room. It lasts until the next call. A file
 * that cannot be read stays as it is, so that the session or the server says what is wrong. */
span_t setup_maze_upload(span_t file);
