#include "client/render/draw/world_theme.h"

#include "base/numbers.h"
#include "client/render/draw/palette.h"
#include "map/maze.h"

/* No wall is pink, which is the colour of the small ghosts. */
static const world_theme_t THEMES[WORLD_THEMES] = {
    {"Midnight", COLOUR_WALL, WALLS_NEON, 4},     {"Ember", 0xFFE0641E, WALLS_SOLID, 3},
    {"Jungle", 0xFF35B83C, WALLS_STRIPED, 6},     {"Nebula", 0xFF8A4DFF, WALLS_DOUBLE, 2},
    {"Lagoon", COLOUR_ARENA_WALL, WALLS_NEON, 4}, {"Temple", 0xFFC49A1C, WALLS_STRIPED, 3},
    {"Glacier", 0xFF6FB4E8, WALLS_SOLID, 6},      {"Reactor", 0xFF96C81E, WALLS_DOUBLE, 2},
};

/* Each mode begins in the colour that its previews have. */
enum { FIRST_ARENA_THEME = 4 };

const world_theme_t *world_theme(int32_t terrain, int32_t level)
{
    int32_t first = terrain == TERRAIN_OPEN ? FIRST_ARENA_THEME : 0;
    return &THEMES[(first + (max_i32(level, 1) - 1) % WORLD_THEMES) % WORLD_THEMES];
}
