/* The game's effects and music, all synthesised. Use it from one thread. */
#pragma once

#include "client/core/scene.h"
#include "client/render/sound/effect.h"

typedef struct sound sound_t;

/* Never fails: without a device, all is silent. Close it before SDL_Quit(). */
sound_t *sound_open(void);
void sound_close(sound_t *sound);

/* Each from 0 to SOUND_VOLUME_MAX. They start at their defaults. */
void sound_set_volumes(sound_t *sound, int32_t effects, int32_t music);

/* Call it once after each refresh of the scene, or with NULL in the menus, which have their own
 * tune. */
void sound_follow(sound_t *sound, const scene_t *scene);

void sound_play(sound_t *sound, sound_effect_t effect);

/* While suspended it lets go of the device and uses no CPU. What happens meanwhile is not heard. */
void sound_suspend(sound_t *sound, bool suspended);
