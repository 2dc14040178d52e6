/* The people in a room before its match, each on a large card. */
#pragma once

#include "client/app/ui/widgets.h"
#include "client/core/scene.h"

/* Takes their row off the top of the box. */
void seats_draw(const ui_t *ui, box_t *box, const scene_t *scene);
