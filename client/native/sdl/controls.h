/* Turns the keyboard and pads into commands, and into each local player's steering. */
#pragma once

#include "client/native/sdl/bindings.h"
#include "protocol/room.h"

#include <SDL.h>

enum { PADS_MAX = 4 };

/* Each of these holds directions of its own, and even ones belong to the first player. */
enum {
    SOURCE_KEYS = 0,
    SOURCE_D_PADS = 2,
    SOURCE_STICKS = 2 + PADS_MAX,
    SOURCES = 2 + 2 * PADS_MAX
};

typedef struct {
    int32_t players; /* a lone player steers with everything */
    void (*steer)(void *context, int32_t player, dir_t dir, bool down);
    void *context;
    const bindings_t *bindings;
    bool bare; /* a binding is being set, so presses are reported as they are */

    uint32_t held[SOURCES];
    SDL_GameController *pads[PADS_MAX];
    bool pad_was_last;
} controls_t;

/* Returns COMMAND_NONE for most events. A paste comes without its text. */
ui_input_t controls_read(controls_t *controls, const SDL_Event *event);

void controls_close(controls_t *controls);
