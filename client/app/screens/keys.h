/* Choosing the keys and the pads' buttons. */
#pragma once

#include "client/app/screen.h"
#include "client/native/sdl/bindings.h"

screen_t *keys_screen(bindings_t *bindings);
