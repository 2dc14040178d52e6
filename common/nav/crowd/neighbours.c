#include "nav/crowd/neighbours.h"

#include <string.h>

static uint32_t slot_of(const neighbour_grid_t *grid, int32_t coordinate, int32_t step)
{
    return (uint32_t)(coordinate / grid->range + step) % NEIGHBOUR_GRID_SIDE;
}

void neighbour_grid_fill(neighbour_grid_t *grid, const crowd_t *crowd, int32_t range)
{
    grid->range = range;
    memset(grid->first, CROWD_NOBODY, sizeof grid->first);
    for (int32_t i = 0; i < crowd->agent_count; i++) {
        if (crowd->agents[i].squeeze_frames == 0) {
            vec_t at = crowd->agents[i].position;
            int16_t *first = &grid->first[slot_of(grid, at.y, 0)][slot_of(grid, at.x, 0)];
            grid->next[i] = *first;
            *first = (int16_t)i;
        }
    }
}

int32_t neighbour_grid_first(const neighbour_grid_t *grid, vec_t point)
{
    return grid->first[slot_of(grid, point.y, 0)][slot_of(grid, point.x, 0)];
}

/* A key is the squared distance and then the index, so that no two are equal. */
static int32_t keep_if_near(int64_t *keys, int32_t count, int64_t key)
{
    int32_t at = count;
    for (; at > 0 && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
    }
    keys[at] = key;
    return min_i32(count + 1, NEIGHBOURS_MAX);
}

neighbours_t neighbours_of(const neighbour_grid_t *grid, const crowd_t *crowd, int32_t index)
{
    neighbours_t near = {0};
    if (crowd->agents[index].squeeze_frames > 0) {
        return near;
    }
    vec_t at = crowd->agents[index].position;
    int64_t keys[NEIGHBOURS_MAX + 1], range_squared = square_of(grid->range);
    const uint32_t columns[] = {slot_of(grid, at.x, -1), slot_of(grid, at.x, 0),
                                slot_of(grid, at.x, 1)};
    for (int32_t step = -1; step <= 1; step++) {
        const int16_t *row = grid->first[slot_of(grid, at.y, step)];
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            for (int32_t other = row[columns[i]]; other != CROWD_NOBODY;
                 other = grid->next[other]) {
                int64_t squared = vec_distance_squared(at, crowd->agents[other].position);
                if (squared <= range_squared && other != index) {
                    near.count =
                        (int16_t)keep_if_near(keys, near.count, squared * CROWD_AGENTS_MAX + other);
                }
            }
        }
    }
    for (int32_t i = 0; i < near.count; i++) {
        near.agents[i] = (int16_t)(keys[i] % CROWD_AGENTS_MAX);
    }
    return near;
}
