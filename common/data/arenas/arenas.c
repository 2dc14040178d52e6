#include "data/arenas/arenas.h"

#include "data/embedded.h"

extern const embedded_t EMBEDDED_ARENAS;

int32_t shipped_arena_count(void)
{
    return EMBEDDED_ARENAS.count;
}

const char *shipped_arena_name(int32_t index)
{
    return embedded_maze_name(&EMBEDDED_ARENAS, index);
}

maze_t *shipped_arena(const char *name)
{
    return embedded_maze(&EMBEDDED_ARENAS, name);
}
