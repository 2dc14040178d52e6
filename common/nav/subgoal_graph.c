#include "nav/subgoal_graph.h"

#include "base/alloc.h"

/* The tiles that are reached by some steps of one move and then some of another. */
typedef struct {
    int32_t along, across;
} wedge_t;

static const wedge_t OCTANTS[] = {{4, DIR_UP},   {4, DIR_LEFT},  {5, DIR_LEFT},  {5, DIR_DOWN},
                                  {6, DIR_DOWN}, {6, DIR_RIGHT}, {7, DIR_RIGHT}, {7, DIR_UP}};
static const wedge_t QUADRANTS[] = {
    {DIR_LEFT, DIR_UP}, {DIR_LEFT, DIR_DOWN}, {DIR_RIGHT, DIR_UP}, {DIR_RIGHT, DIR_DOWN}};

static bool is_at_corner(const grid_t *grid, int32_t index)
{
    for (int32_t move = 0; move < DIRS; move++) {
        int32_t turned = (move + 1) % DIRS;
        if (grid->moves[index] >> move & grid->moves[index] >> turned & 1 &&
            grid->regions[index + grid->offsets[move] + grid->offsets[turned]] == NO_REGION) {
            return true;
        }
    }
    return false;
}

static void find_subgoals(subgoal_graph_t *graph)
{
    const grid_t *grid = graph->grid;
    for (int32_t i = 0; i < grid_size(grid); i++) {
        graph->subgoal_at[i] = is_at_corner(grid, i) ? graph->count++ : -1;
    }
    graph->tiles = alloc_zeroed((size_t)graph->count, sizeof *graph->tiles);
    for (int32_t i = 0; i < grid_size(grid); i++) {
        if (graph->subgoal_at[i] >= 0) {
            graph->tiles[graph->subgoal_at[i]] = grid_tile(grid, i);
        }
    }
}

/* Sweeps against the move, so that each run is one longer than a known one. */
static void measure_runs(subgoal_graph_t *graph, int32_t move)
{
    const grid_t *grid = graph->grid;
    int32_t size = grid_size(grid), offset = grid->offsets[move];
    for (int32_t i = 0; i < size; i++) {
        int32_t index = offset < 0 ? i : size - 1 - i;
        if (grid->moves[index] >> move & 1) {
            int32_t run = graph->runs[index + offset][move];
            run = graph->subgoal_at[index + offset] >= 0 ? 1 : run > 0 ? run + 1 : run - 1;
            graph->runs[index][move] = (int16_t)run;
        }
    }
}

static int32_t plain_steps(int32_t run)
{
    return run > 0 ? run - 1 : -run;
}

int32_t subgoals_in_reach(const subgoal_graph_t *graph, tile_t from,
                          int32_t found[SUBGOAL_LINKS_MAX])
{
    const grid_t *grid = graph->grid;
    int32_t start = grid_index(grid, from), count = 0;
    const int16_t *runs = graph->runs[start];
    for (int32_t move = 0; move < GRID_MOVES; move++) {
        if (runs[move] > 0) {
            found[count++] = graph->subgoal_at[start + runs[move] * grid->offsets[move]];
        }
    }
    const wedge_t *wedges = grid->diagonals ? OCTANTS : QUADRANTS;
    size_t wedge_count = grid->diagonals ? COUNT_OF(OCTANTS) : COUNT_OF(QUADRANTS);
    for (const wedge_t *wedge = wedges; wedge < wedges + wedge_count; wedge++) {
        /* A wall or a subgoal hides all that lies beyond it in the later rows. */
        int32_t width = plain_steps(runs[wedge->across]), index = start;
        for (int32_t rows = plain_steps(runs[wedge->along]); rows > 0 && width > 0; rows--) {
            index += grid->offsets[wedge->along];
            int32_t run = graph->runs[index][wedge->across];
            if (run > 0 && run <= width) {
                found[count++] = graph->subgoal_at[index + run * grid->offsets[wedge->across]];
            }
            width = min_i32(width, plain_steps(run));
        }
    }
    return count;
}

static void link_subgoals(subgoal_graph_t *graph)
{
    int32_t found[SUBGOAL_LINKS_MAX], total = 0, capacity = 0;
    graph->first_link = alloc_zeroed((size_t)graph->count + 1, sizeof *graph->first_link);
    for (int32_t subgoal = 0; subgoal < graph->count; subgoal++) {
        int32_t count = subgoals_in_reach(graph, graph->tiles[subgoal], found);
        if (total + count > capacity) {
            capacity = 2 * (total + count);
            graph->links = alloc_resize(graph->links, (size_t)capacity, sizeof *graph->links);
        }
        for (int32_t i = 0; i < count; i++) {
            graph->links[total++] = found[i];
        }
        graph->first_link[subgoal + 1] = total;
    }
    graph->links = alloc_resize(graph->links, (size_t)total, sizeof *graph->links);
}

subgoal_graph_t subgoal_graph_of(const grid_t *grid)
{
    subgoal_graph_t graph = {.grid = grid};
    graph.subgoal_at = alloc_zeroed((size_t)grid_size(grid), sizeof *graph.subgoal_at);
    graph.runs = alloc_zeroed((size_t)grid_size(grid), sizeof *graph.runs);
    find_subgoals(&graph);
    for (int32_t move = 0; move < GRID_MOVES; move++) {
        measure_runs(&graph, move);
    }
    link_subgoals(&graph);
    return graph;
}

void subgoal_graph_free(subgoal_graph_t *graph)
{
    alloc_free(graph->runs);
    alloc_free(graph->subgoal_at);
    alloc_free(graph->links);
    alloc_free(graph->first_link);
    alloc_free(graph->tiles);
    *graph = (subgoal_graph_t){0};
}
