/* What the hints on every screen call the keys. There is one keyboard, so this is kept once. */
#pragma once

#include "client/native/sdl/bindings.h"
#include "client/render/ui/steering_keys.h"

/* Call it when the bindings or the keyboard's layout may have changed. */
void key_names_follow(const bindings_t *bindings);

/* A command that a pad lacks has its key's name. */
const char *key_name(command_t command, bool on_pad);
