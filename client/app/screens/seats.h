/* Who sits in a room before its match, and whether they are ready. */
#pragma once

#include "client/app/ui/widgets.h"
#include "client/core/scene.h"

/* Takes the room for them off the top of the box. */
void seats_draw(const ui_t *ui, box_t *box, const scene_t *scene);
