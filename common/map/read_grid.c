/* Turns a grid of symbols into a maze, by what is certain about them and by the user's legend. */
#include "map/formats.h"

#include "map/symbol_meanings.h"

#include <string.h>

/* What is left of an error's text beside a path, a line number and the words around a list. */
enum { LIST_SIZE_MAX = 100 };

static bool apply_given(legend_t *legend, maze_warnings_t *warnings, error_text_t *error)
{
    int32_t other = -1;
    for (span_t rest = legend_text(legend); rest.size > 0;) {
        legend_entry_t entry;
        if (!legend_take_entry(&rest, &entry, error)) {
            return false;
        }
        other = entry.kind == ENTRY_OTHER ? entry.value : other;
        bool is_used = entry.kind != ENTRY_SYMBOL;
        for (int32_t i = 0; i < legend->count && entry.kind != ENTRY_MAZE; i++) {
            if (strcmp(legend->symbols[i].text, entry.symbol) == 0) {
                legend->symbols[i].meaning = (meaning_t)entry.value;
                legend->symbols[i].certainty = MEANING_CERTAIN;
                is_used = true;
            }
        }
        if (!is_used) {
            MAZE_WARN(warnings, "the legend names '%s', which is not in the maze", entry.symbol);
        }
    }
    for (int32_t i = 0; i < legend->count && other >= 0; i++) {
        if (legend->symbols[i].certainty != MEANING_CERTAIN) {
            legend->symbols[i].meaning = (meaning_t)other;
            legend->symbols[i].certainty = MEANING_CERTAIN;
        }
    }
    return true;
}

/* The symbols of that certainty with their counts, and a legend for them, as far as both fit. */
static void list_symbols(const legend_t *legend, certainty_t certainty, bytes_t *list,
                         bytes_t *example)
{
    int32_t left_out = 0;
    for (const symbol_t *symbol = legend->symbols; symbol < legend->symbols + legend->count;
         symbol++) {
        if (symbol->certainty != certainty) {
            continue;
        }
        if (list->size > 0 &&
            list->size + example->size + 2 * strlen(symbol->text) > LIST_SIZE_MAX) {
            left_out++;
            continue;
        }
        bytes_printf(list, "%s'%s' (%d)", list->size ? ", " : "", symbol->text, symbol->count);
        bytes_printf(example, "%s%s=%s", example->size ? "," : "", symbol->text,
                     MEANING_NAMES[symbol->meaning]);
    }
    if (left_out > 0) {
        bytes_printf(list, " and %d more", left_out);
        bytes_add_text(example, ",...");
    }
}

static bool check_meanings(const legend_t *legend, const lines_t *lines, const uint8_t *at,
                           maze_warnings_t *warnings, error_text_t *error)
{
    bool is_known = legend_count_below(legend, MEANING_LIKELY) == 0;
    bytes_t list = {0}, example = {0};
    list_symbols(legend, is_known ? MEANING_LIKELY : MEANING_UNKNOWN, &list, &example);
    if (!is_known) {
        error_set(error, "not playable until you say what %s %s, as in --legend '%s'",
                  bytes_text(&list), legend_count_below(legend, MEANING_LIKELY) == 1 ? "is" : "are",
                  bytes_text(&example));
        locate_error(error, lines, at);
    } else if (list.size > 0) {
        MAZE_WARN(warnings,
                  "these unknown symbols are taken for walls: %s. To confirm or change that, give "
                  "--legend '%s'",
                  bytes_text(&list), bytes_text(&example));
    }
    bytes_free(&list);
    bytes_free(&example);
    return is_known;
}

/* One start is the hero's. With several, they are those of heroes who play at once. */
static void add_start(maze_draft_t *draft, tile_t tile, int32_t hero, int32_t starts)
{
    if (hero == 0) {
        draft->maze->start = tile_centre(tile);
        draft->has_start = true;
    }
    if (starts > 1 && hero < HEROES_MAX) {
        draft->maze->team_starts[hero] = tile_centre(tile);
        draft->has_team_start[hero] = true;
    }
}

static void fill_tiles(const symbol_grid_t *grid, const legend_t *legend, maze_draft_t *draft,
                       maze_warnings_t *warnings)
{
    static const uint8_t TILES[MEANINGS] = {
        [MEANS_WALL] = TILE_WALL,   [MEANS_FLOOR] = TILE_FLOOR,
        [MEANS_DOT] = TILE_DOT,     [MEANS_PELLET] = TILE_PELLET | MARK_NO_SIDE,
        [MEANS_START] = TILE_FLOOR, [MEANS_GHOST] = TILE_FLOOR,
        [MEANS_DOOR] = TILE_DOOR,   [MEANS_HOUSE] = TILE_HOUSE,
        [MEANS_FRUIT] = TILE_FLOOR,
    };
    int32_t totals[MEANINGS] = {0}, seen[MEANINGS] = {0};
    for (int32_t i = 0; i < legend->count; i++) {
        totals[legend->symbols[i].meaning] += legend->symbols[i].count;
    }
    const char *bots = grid_pelita_bots(grid);
    maze_t *maze = draft->maze = maze_create(grid->width, grid->height);
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        const symbol_t *symbol = &legend->symbols[grid->cells.data[i]];
        tile_t tile = {i % grid->width, i / grid->width};
        int32_t number = seen[symbol->meaning]++;
        maze->tiles[i] = TILES[symbol->meaning];
        if (symbol->meaning == MEANS_START) {
            const char *bot = bots ? strchr(bots, symbol->text[0]) : NULL;
            add_start(draft, tile, bot ? (int32_t)(bot - bots) : number, totals[MEANS_START]);
        } else if (symbol->meaning == MEANS_GHOST && number < GHOSTS_MAX) {
            maze->homes[draft->homes++] = tile_centre(tile);
        } else if (symbol->meaning == MEANS_FRUIT && number == 0) {
            maze->fruit = tile_centre(tile);
            draft->has_fruit = true;
        }
    }
    const int32_t limits[][2] = {
        {MEANS_START, HEROES_MAX}, {MEANS_GHOST, GHOSTS_MAX}, {MEANS_FRUIT, 1}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (totals[limits[i][0]] > limits[i][1]) {
            MAZE_WARN(warnings, "of the %d tiles marked %s, all after the first %d are plain floor",
                      totals[limits[i][0]], MEANING_NAMES[limits[i][0]], limits[i][1]);
        }
    }
}

bool read_grid(span_t text, const symbol_grid_t *grid, legend_t *legend, maze_draft_t *draft,
               maze_warnings_t *warnings, error_text_t *error)
{
    lines_t lines = line_holding(text, grid->fault_at ? grid->fault_at : grid->at);
    if (grid->fault_at) {
        return FAIL_AT(&lines, grid->fault_at, "%s", grid->fault.text);
    }
    if (grid->cells.size == 0) {
        return FAIL_AT(&lines, grid->at,
                       "this array has no tiles. Nothing is run, so write all the rows inside it");
    }
    symbol_meanings_find(text, grid, legend);
    if (!apply_given(legend, warnings, error) ||
        !check_meanings(legend, &lines, grid->at, warnings, error)) {
        return false;
    }
    if (!legend_has_food(legend) && grid_count(grid, BLANK_SYMBOL) > 0) {
        MAZE_WARN(warnings, "to put a dot on each blank tile, give --legend space=dot");
    }
    if (grid->is_folded) {
        MAZE_WARN(warnings,
                  "the list has no rows, and was cut into rows of %d tiles. If that is wrong, put "
                  "each row on a line of its own",
                  grid->width);
    }
    fill_tiles(grid, legend, draft, warnings);
    draft->wants_marks = true;
    /* Berkeley's layouts stay without ghosts inside a program too. */
    draft->has_ghost_count = grid->is_drawn && grid_count(grid, "%") > grid_count(grid, "#") &&
                             grid_count(grid, "P") == 1 && draft->homes == 0;
    if (grid_is_of_canvas_style(grid) && !draft->has_start) {
        /* The games that these maps come from put their player at 1,1. It would waste a pellet. */
        const tile_t usual_start = {1, 1};
        draft->maze->start = tile_centre(usual_start);
        draft->has_start = maze_kind(draft->maze, usual_start) != TILE_PELLET;
        draft->start_may_move = true;
    }
    return true;
}
