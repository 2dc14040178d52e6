#include "data/mazes.h"

#include "base/text.h"
#include "data/embedded.h"
#include "map/maze_read.h"

extern const embedded_t EMBEDDED_MAZES, EMBEDDED_ARENAS;

static maze_t *find(const embedded_t *set, const char *name)
{
    for (int32_t i = 0; i < set->count; i++) {
        if (text_equal_any_case(name, set->files[i].name)) {
            error_text_t error;
            return maze_read(set->files[i].content, NULL, &error);
        }
    }
    return NULL;
}

int32_t shipped_maze_count(void)
{
    return EMBEDDED_MAZES.count;
}

const char *shipped_maze_name(int32_t index)
{
    return EMBEDDED_MAZES.files[index].name;
}

maze_t *shipped_maze(const char *name)
{
    return find(&EMBEDDED_MAZES, name);
}

int32_t shipped_arena_count(void)
{
    return EMBEDDED_ARENAS.count;
}

const char *shipped_arena_name(int32_t index)
{
    return EMBEDDED_ARENAS.files[index].name;
}

maze_t *shipped_arena(const char *name)
{
    return find(&EMBEDDED_ARENAS, name);
}
