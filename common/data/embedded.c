#include "data/embedded.h"

#include "base/text.h"
#include "map/maze_read.h"

#include <assert.h>

const char *embedded_maze_name(const embedded_t *set, int32_t index)
{
    assert(index >= 0 && index < set->count);
    return set->files[index].name;
}

maze_t *embedded_maze(const embedded_t *set, const char *name)
{
    for (int32_t i = 0; i < set->count; i++) {
        if (text_equal_any_case(name, set->files[i].name)) {
            error_text_t error;
            return maze_read(set->files[i].content, NULL, &error);
        }
    }
    return NULL;
}
