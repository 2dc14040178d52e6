#include "map/symbol_meanings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/formats.h"

#include <string.h>

enum { PELLETS_MAX = 8, DOOR_TILES_MAX = 4 };

#define CANVAS_WALLS "ab12345678-|[]^_+#"

static bool is_one_of(span_t symbol, const char *characters)
{
    return symbol.size == 1 && symbol.data[0] && strchr(characters, symbol.data[0]);
}

/* Whether every symbol but the blank is one of those characters. */
static bool has_only(const symbol_grid_t *grid, const char *characters)
{
    int32_t blank = grid_find(grid, BLANK_SYMBOL);
    for (int32_t i = 0; i < grid->symbol_count; i++) {
        if (i != blank && !is_one_of(grid->symbols[i].text, characters)) {
            return false;
        }
    }
    return true;
}

bool grid_is_of_canvas_style(const symbol_grid_t *grid)
{
    bool is_drawing =
        grid_count(grid, "#") > 0 && has_only(grid, "#.oOPG") && !has_only(grid, "#.");
    return !grid->is_drawn && grid->quoted_cells == (int32_t)grid->cells.size && !is_drawing &&
           (grid_count(grid, ".") > 0 ||
            (grid_count(grid, BLANK_SYMBOL) > 0 && has_only(grid, CANVAS_WALLS "p")));
}

const char *grid_pelita_bots(const symbol_grid_t *grid)
{
    /* Each must have a letter that means nothing in our own format. */
    const char *bots = has_only(grid, "#.axby") && grid_count(grid, "x") + grid_count(grid, "y") > 0
                           ? "axby"
                       : has_only(grid, "#.0123") && grid_count(grid, "0") > 0 ? "0123"
                                                                               : NULL;
    for (int32_t i = 0; bots && i < HEROES_MAX; i++) {
        bots = grid_count(grid, (char[]){bots[i], 0}) <= 1 ? bots : NULL;
    }
    return grid->is_drawn && grid_count(grid, "#") > 0 ? bots : NULL;
}

/* Where a symbol's tiles lie, as seen from the tiles that are certainly open. */
typedef struct {
    int32_t on_edge;
    int32_t at_corridor_ends; /* a corridor runs straight into the tile */
    int32_t in_corridors;     /* one with dots does, and another side is open too */
} placing_t;

static bool is_open(const symbol_grid_t *grid, const legend_t *legend, tile_t tile)
{
    int32_t cell = grid_cell(grid, tile);
    return cell >= 0 && legend->symbols[cell].certainty == MEANING_CERTAIN &&
           legend->symbols[cell].meaning != MEANS_WALL;
}

/* Corridors run along a wall, but they run into a pellet or a cherry. */
static void find_placings(const symbol_grid_t *grid, const legend_t *legend, placing_t *placings)
{
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        tile_t tile = {i % grid->width, i / grid->width};
        placing_t *placing = &placings[grid->cells.data[i]];
        if (grid_is_edge(grid, tile)) {
            placing->on_edge++;
            continue;
        }
        int32_t open_sides = 0;
        bool is_run_into = false, is_by_dots = false;
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            tile_t next = tile_step(tile, dir, 1);
            dir_t across = dir_dx(dir) ? DIR_UP : DIR_LEFT;
            if (is_open(grid, legend, next)) {
                open_sides++;
                bool is_narrow = !is_open(grid, legend, tile_step(next, across, 1)) &&
                                 !is_open(grid, legend, tile_step(next, across, -1));
                is_run_into |= is_narrow;
                is_by_dots |=
                    is_narrow && legend->symbols[grid_cell(grid, next)].meaning == MEANS_DOT;
            }
        }
        placing->at_corridor_ends += is_run_into;
        placing->in_corridors += is_by_dots && open_sides > 1;
    }
}

/* What a name such as POWER_PELLET or 'ghost' suggests, or MEANINGS. */
static meaning_t meaning_of_name(span_t name)
{
    static const struct {
        const char *part;
        meaning_t meaning;
    } PARTS[] = {
        {"wall", MEANS_WALL},    {"door", MEANS_DOOR},      {"gate", MEANS_DOOR},
        {"house", MEANS_HOUSE},  {"ghost", MEANS_GHOST},    {"power", MEANS_PELLET},
        {"energ", MEANS_PELLET}, {"capsule", MEANS_PELLET}, {"pellet", MEANS_DOT},
        {"dot", MEANS_DOT},      {"food", MEANS_DOT},       {"coin", MEANS_DOT},
        {"pac", MEANS_START},    {"player", MEANS_START},   {"cherry", MEANS_FRUIT},
        {"fruit", MEANS_FRUIT},  {"empty", MEANS_FLOOR},    {"floor", MEANS_FLOOR},
    };
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (span_holds(name, PARTS[i].part)) {
            return PARTS[i].meaning;
        }
    }
    return MEANINGS;
}

static void settle(symbol_t *symbol, meaning_t meaning, certainty_t certainty)
{
    symbol->meaning = meaning;
    symbol->certainty = certainty;
}

/* Canvas games have a symbol for each piece of wall, and many people add their own. */
static void judge_canvas_symbol(symbol_t *symbol, placing_t placing, bool is_stored)
{
    span_t text = span_of_text(symbol->text);
    meaning_t named = meaning_of_name(text);
    bool is_inside = placing.on_edge == 0;
    /* The outer wall closes a few dead ends too. */
    bool is_placed_as_a_wall = placing.at_corridor_ends <= (is_inside ? 0 : symbol->count / 8);
    if (is_one_of(text, CANVAS_WALLS)) {
        if (!is_inside || 2 * placing.in_corridors <= symbol->count) {
            settle(symbol, MEANS_WALL, MEANING_CERTAIN);
        }
    } else if (is_placed_as_a_wall && (named == MEANINGS || named == MEANS_WALL) &&
               !(is_inside && is_one_of(text, "PGOCF*@"))) {
        settle(symbol, MEANS_WALL, MEANING_LIKELY);
    }
    if (is_stored && symbol->certainty == MEANING_UNKNOWN) {
        settle(symbol, MEANS_WALL, MEANING_LIKELY);
    }
}

/* These letters mean the same in most drawings, but only while there are few of them. */
static void judge_drawn_symbol(symbol_t *symbol, placing_t placing, const symbol_grid_t *grid)
{
    span_t text = span_of_text(symbol->text);
    bool has_dots = grid_count(grid, ".") > symbol->count;
    const char *bots = grid_pelita_bots(grid);
    if (is_one_of(text, "#%") && placing.on_edge > 0) {
        settle(symbol, MEANS_WALL, MEANING_CERTAIN);
    } else if (bots ? is_one_of(text, bots) : is_one_of(text, "P") && symbol->count == 1) {
        settle(symbol, MEANS_START, MEANING_CERTAIN);
    } else if (is_one_of(text, "oO") && has_dots && symbol->count <= PELLETS_MAX) {
        settle(symbol, MEANS_PELLET, MEANING_CERTAIN);
    } else if (is_one_of(text, "G") && symbol->count <= GHOSTS_MAX && grid_count(grid, ".") > 0) {
        settle(symbol, MEANS_GHOST, MEANING_CERTAIN);
    } else if (is_one_of(text, "-") && has_dots && symbol->count <= 2 && placing.on_edge == 0) {
        settle(symbol, MEANS_DOOR, MEANING_CERTAIN);
    }
}

static meaning_t suggest(const symbol_t *symbol, placing_t placing, bool is_outer_wall)
{
    span_t text = span_of_text(symbol->text);
    if (meaning_of_name(text) != MEANINGS) {
        return meaning_of_name(text);
    }
    if (is_outer_wall || is_one_of(text, "#|") ||
        (2 * placing.on_edge > symbol->count && !is_one_of(text, "0_"))) {
        return MEANS_WALL;
    }
    if (is_one_of(text, "-=") && symbol->count <= DOOR_TILES_MAX) {
        return MEANS_DOOR;
    }
    if (is_one_of(text, "Gg")) {
        return MEANS_GHOST;
    }
    if (symbol->count == 1 && is_one_of(text, "PS@")) {
        return MEANS_START;
    }
    return symbol->count <= PELLETS_MAX && !is_one_of(text, "0_") ? MEANS_PELLET : MEANS_FLOOR;
}

/* A maze needs dots, so without a symbol for them the most common open one is suggested. */
static void suggest_dots(legend_t *legend)
{
    symbol_t *most = NULL;
    for (symbol_t *symbol = legend->symbols; symbol < legend->symbols + legend->count; symbol++) {
        if (symbol->meaning == MEANS_DOT) {
            return;
        }
        bool is_free = symbol->certainty == MEANING_UNKNOWN && symbol->meaning != MEANS_WALL;
        most = is_free && (!most || symbol->count > most->count) ? symbol : most;
    }
    if (most && most->count > 1) {
        most->meaning = MEANS_DOT;
    }
}

void symbol_meanings_find(const symbol_grid_t *grid, legend_t *legend)
{
    bool is_canvas = grid_is_of_canvas_style(grid);
    legend->count = grid->symbol_count;
    for (int32_t i = 0; i < legend->count; i++) {
        symbol_t *symbol = &legend->symbols[i];
        *symbol = (symbol_t){.count = grid->symbols[i].count};
        text_copy_printable(symbol->text, sizeof symbol->text, grid->symbols[i].text);
        if (strcmp(symbol->text, BLANK_SYMBOL) == 0) {
            settle(symbol, MEANS_FLOOR, MEANING_CERTAIN);
        } else if (strcmp(symbol->text, ".") == 0) {
            settle(symbol, MEANS_DOT, MEANING_CERTAIN);
        } else if (is_canvas && strcmp(symbol->text, "p") == 0) {
            settle(symbol, MEANS_PELLET, MEANING_CERTAIN);
        }
    }
    placing_t placings[SYMBOLS_MAX] = {0};
    find_placings(grid, legend, placings);
    int32_t percent = 0;
    int32_t outer_wall = grid_edge_symbol(grid, &percent);
    for (int32_t i = 0; i < legend->count; i++) {
        symbol_t *symbol = &legend->symbols[i];
        if (symbol->certainty == MEANING_UNKNOWN && is_canvas) {
            judge_canvas_symbol(symbol, placings[i], legend->is_stored);
        } else if (symbol->certainty == MEANING_UNKNOWN) {
            judge_drawn_symbol(symbol, placings[i], grid);
        }
        if (symbol->certainty == MEANING_UNKNOWN) {
            symbol->meaning = suggest(symbol, placings[i], i == outer_wall);
        }
    }
    suggest_dots(legend);
}
