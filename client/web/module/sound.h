/* The page's one synthesiser, and the scene that it sounds. client/web/page/sound.js fetches its
 * samples. */
#pragma once

#include "client/core/scene.h"

/* That scene is heard from now on, in place of any other. */
void sound_listen(const scene_t *scene);

/* These two do nothing with a scene that is not the one heard. */
void sound_forget(const scene_t *scene);
void sound_follow(const scene_t *scene);
