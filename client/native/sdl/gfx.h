/* The drawing back end for SDL, with Unifont and FriBidi for other scripts. */
#pragma once

#include "client/render/gfx.h"

#include <SDL.h>

gfx_t sdl_gfx(SDL_Renderer *renderer);
