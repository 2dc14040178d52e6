#include "data/arenas/arenas.h"

#include "base/text.h"
#include "data/embedded.h"
#include "map/maze_read.h"

#include <assert.h>

extern const embedded_t EMBEDDED_ARENAS;

int32_t shipped_arena_count(void)
{
    return EMBEDDED_ARENAS.count;
}

const char *shipped_arena_name(int32_t index)
{
    assert(index >= 0 && index < EMBEDDED_ARENAS.count);
    return EMBEDDED_ARENAS.files[index].name;
}

maze_t *shipped_arena(const char *name)
{
    for (int32_t i = 0; i < EMBEDDED_ARENAS.count; i++) {
        if (text_equal_any_case(name, EMBEDDED_ARENAS.files[i].name)) {
            problem_t problem;
            return maze_read(EMBEDDED_ARENAS.files[i].content, NULL, &problem);
        }
    }
    return NULL;
}
