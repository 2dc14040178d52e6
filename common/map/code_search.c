#include "map/code_search.h"

#include "base/numbers.h"
#include "map/code_grids.h"
#include "map/formats.h"

#include <stdlib.h>

enum { SIDE_MIN = 3, OPEN_TILES_MIN = 4, LARGE_CELLS = 100, NAME_REACH_BYTES = 60 };

enum {
    RANK_NONE,
    RANK_ARRAY, /* these four are too small to be sure of */
    RANK_STRINGS,
    RANK_FLOOR,
    RANK_DOTS,
    RANK_MAZE, /* and one more for each sign of a maze, with two for dots */
    RANK_CANVAS_MAZE = RANK_MAZE + 5,
};

typedef struct {
    code_tokens_t start;
    grid_reader_t *read;
    const uint8_t *at;
    int32_t rank, cells;
} candidate_t;

static bool is_named_as_a_maze(span_t text, const uint8_t *at)
{
    static const char *const NAMES[] = {"map",  "maze",  "level", "layout", "board",
                                        "grid", "world", "laby",  "labir",  "field"};
    size_t size = (size_t)min_i32((int32_t)(at - text.data), NAME_REACH_BYTES);
    bool is_named = false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        is_named |= span_holds((span_t){at - size, size}, NAMES[i]);
    }
    return is_named;
}

static bool is_of_words(const symbol_grid_t *grid)
{
    bool is_lower_case = grid->is_drawn;
    for (int32_t i = 0; i < grid->symbol_count; i++) {
        span_t symbol = grid->symbols[i].text;
        is_lower_case &= symbol.size == 1 && symbol.data[0] >= 'a' && symbol.data[0] <= 'z';
    }
    return is_lower_case && grid->width < 7;
}

static int32_t rank_of(span_t text, const symbol_grid_t *grid, bool is_nested)
{
    int32_t cells = (int32_t)grid->cells.size;
    int32_t dots = grid_count(grid, ".") + (grid->is_drawn ? 0 : grid_count(grid, "p"));
    int32_t open = dots + grid_count(grid, BLANK_SYMBOL);
    if (dots > 0 && open >= OPEN_TILES_MIN && grid->height >= SIDE_MIN &&
        grid->quoted_cells >= SIDE_MIN * grid->height) {
        return RANK_CANVAS_MAZE;
    }
    /* Half of the rows may be faulty, or else the first may be. */
    bool is_even = 2 * grid->even_rows >= grid->height ||
                   abs(cells - grid->width * grid->height) <= 2 * grid->height;
    if (grid->width >= SIDE_MIN && grid->height >= SIDE_MIN && is_even && grid->symbol_count > 1 &&
        3 * grid->symbol_count <= cells && !is_of_words(grid)) {
        int32_t edge_percent = 0;
        grid_edge_symbol(grid, &edge_percent);
        int32_t signs =
            2 * (10 * dots >= cells) + (edge_percent >= 60) + is_named_as_a_maze(text, grid->at);
        if (signs > 0 || (cells >= LARGE_CELLS && 6 * grid->symbol_count <= cells)) {
            return RANK_MAZE + signs;
        }
    }
    if (!is_nested) {
        return RANK_NONE;
    }
    return dots ? RANK_DOTS : open ? RANK_FLOOR : grid->quoted_cells ? RANK_STRINGS : RANK_ARRAY;
}

/* Keeps every convincing grid, and the best of the others. */
static void collect(span_t text, grid_reader_t *read, bytes_t *mazes, candidate_t *fallback)
{
    symbol_grid_t grid = {.is_trial = true};
    for (code_tokens_t code = code_tokens_start(text); code.kind != TOKEN_END;) {
        candidate_t candidate = {.start = code, .read = read};
        read(&code, &grid);
        if (!grid.at) {
            continue;
        }
        bool is_nested = grid.is_nested && *grid.at == '[';
        candidate.at = grid.at;
        candidate.rank = rank_of(text, &grid, is_nested);
        candidate.cells = (int32_t)grid.cells.size;
        if (candidate.rank >= RANK_MAZE) {
            bytes_add(mazes, &candidate, sizeof candidate);
        } else if (candidate.rank > fallback->rank) {
            *fallback = candidate;
        }
        bytes_free(&grid.cells);
        grid = (symbol_grid_t){.is_trial = true};
    }
}

static int compare_places(const void *a, const void *b)
{
    const uint8_t *first = ((const candidate_t *)a)->at, *second = ((const candidate_t *)b)->at;
    return (first > second) - (first < second);
}

/* Of a game's levels the first is taken. A sprite or a test's tiny board before them is not. */
static const candidate_t *choose(const candidate_t *mazes, size_t count)
{
    int32_t most_cells = 0;
    for (size_t i = 0; i < count; i++) {
        most_cells = max_i32(most_cells, mazes[i].cells);
    }
    const candidate_t *best = NULL;
    for (const candidate_t *maze = mazes; maze < mazes + count; maze++) {
        bool is_tiny = 4 * maze->cells < most_cells && maze->cells < LARGE_CELLS &&
                       maze->rank != RANK_CANVAS_MAZE;
        best = !is_tiny && (!best || maze->rank > best->rank) ? maze : best;
    }
    return best;
}

void code_search(span_t text, int32_t wanted, found_maze_t *found)
{
    bytes_t list = {0};
    candidate_t chosen = {0};
    collect(text, read_array_of_cells, &list, &chosen);
    collect(text, read_string_rows, &list, &chosen);
    collect(text, read_long_string, &list, &chosen);
    *found = (found_maze_t){.is_convincing = list.data != NULL};
    if (list.data) {
        candidate_t *mazes = (candidate_t *)list.data;
        size_t count = list.size / sizeof *mazes;
        qsort(mazes, count, sizeof *mazes, compare_places);
        const candidate_t *best = choose(mazes, count);
        for (const candidate_t *maze = mazes; maze < mazes + count; maze++) {
            /* What is both less like a maze and much smaller is not offered. */
            if (maze->rank < best->rank && 2 * maze->cells < best->cells) {
                continue;
            }
            found->count++;
            if (wanted ? found->count == wanted : maze == best) {
                chosen = *maze;
                found->number = found->count;
            }
        }
    } else if (chosen.read) {
        found->count = found->number = 1;
    }
    if (found->number > 0 && chosen.read) {
        chosen.read(&chosen.start, &found->grid);
        grid_drop_separators(&found->grid);
    }
    bytes_free(&list);
}
