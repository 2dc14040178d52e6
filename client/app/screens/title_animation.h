/* The ghosts chase a hero to the right along a corridor, and he chases them back. */
#pragma once

#include "client/app/ui/widgets.h"

/* The lane starts at the page's left edge. */
void title_animation_draw(const ui_t *ui, box_t lane);
