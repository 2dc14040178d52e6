/* Every colour that has a meaning. */
#pragma once

#include "client/render/draw/shapes.h"
#include "match/phase.h"

#define COLOUR_WHITE 0xFFFFFFFFU
#define COLOUR_NIGHT 0xFF05060FU /* behind everything */
#define COLOUR_PANEL 0xFF0E1229U
#define COLOUR_EDGE 0xFF28306AU
#define COLOUR_TEXT 0xFFEEF1FFU
#define COLOUR_QUIET 0xFF9AA3D4U
#define COLOUR_ACCENT 0xFFFFDD33U
#define COLOUR_INFO 0xFF5CE1FFU
#define COLOUR_WARNING 0xFFFFB14AU
#define COLOUR_DANGER 0xFFFF5A6AU
#define COLOUR_WALL 0xFF2F5BFFU
#define COLOUR_WALL_HOT 0xFFD63CC0U /* in a duel's last round */
#define COLOUR_WALL_HOT_RESTING 0xFF7A3070U
#define COLOUR_WALL_RESTING 0xFF303A78U
#define COLOUR_ARENA_WALL 0xFF12B0A6U
#define COLOUR_THRONG 0xFFFF4A98U
#define COLOUR_BLOCKER 0xFF48516EU
#define COLOUR_TIMED_DOOR 0xFFFFB14AU
#define COLOUR_DOOR 0xFFFFA6DCU
#define COLOUR_DOT 0xFFFFD9B8U
#define COLOUR_FRIGHT 0xFF2E3EFFU
#define COLOUR_FRIGHT_RIM 0xFF7F8CFFU

enum { NO_BADGE = -1 };

colour_t seat_colour(int32_t seat);
colour_t ghost_colour(int32_t ghost);

/* In the colour-blind palette, a figure also wears the shape that goes with its colour. This gives
 * that seat, SEATS_MAX plus that ghost, or NO_BADGE. */
int32_t palette_badge(colour_t colour);
