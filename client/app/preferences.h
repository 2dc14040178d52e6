/* What the user has set, and the file that keeps it: a line with its title and version, then lines
 * of `key = value`. A damaged or newer file is never changed. */
#pragma once

#include "base/bytes.h"
#include "client/native/sdl/bindings.h"
#include "protocol/room.h"

enum { PREFERENCES_SIZE_MAX = 64 << 10 };

typedef struct {
    char names[LOCAL_PLAYERS_MAX][NAME_SIZE]; /* empty until one is chosen */
    int32_t effects_volume, music_volume;
    bool muted, colour_blind, reduced_flash, full_screen;
    int32_t width, height; /* 0 to suit the screen */
    bindings_t bindings;
} preferences_t;

preferences_t preferences_default(void);
bool preferences_equal(const preferences_t *a, const preferences_t *b);

/* These two give the defaults when they fail. `name` is for messages. A missing file is fine. */
bool preferences_parse(span_t file, const char *name, preferences_t *preferences,
                       error_text_t *error);
bool preferences_load(preferences_t *preferences, error_text_t *error);

/* Writes only what differs between the two, so that comments, unknown keys, and whatever an editor
 * or another window has changed meanwhile all stay. */
bool preferences_save(const preferences_t *before, const preferences_t *after, error_text_t *error);
