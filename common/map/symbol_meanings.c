#include "map/symbol_meanings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/symbol_notes.h"

#include <string.h>

enum { PELLETS_MAX = 8, DOOR_TILES_MAX = 4, WALL_PIECES_SYMBOLS_MIN = 8 };

/* How many tiles a bend is worth, in telling corridors from straight walls and empty areas. */
enum { CORRIDOR_BEND_TILES = 8 };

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

/* Where a symbol's tiles lie, as seen from the tiles that are known to be open. */
typedef struct {
    int32_t on_edge;
    int32_t at_corridor_ends; /* a corridor runs straight into the tile */
    int32_t in_corridors;     /* one with dots does, and another side is open too */
    int32_t beside_dots;      /* a dot is one of the eight tiles around it */
    int32_t bends;            /* its own tiles turn a corner there, as a corridor does */
    tile_t least, most;       /* the corners of the box around its tiles */
} placing_t;

static bool is_open(const symbol_grid_t *grid, const legend_t *legend, tile_t tile)
{
    int32_t cell = grid_cell(grid, tile);
    return cell >= 0 && legend->symbols[cell].certainty == MEANING_CERTAIN &&
           legend->symbols[cell].meaning != MEANS_WALL;
}

static void note_surroundings(const symbol_grid_t *grid, const legend_t *legend, tile_t tile,
                              placing_t *placing)
{
    int32_t own = grid_cell(grid, tile);
    bool is_beside_dots = false, bends = false;
    for (int32_t dy = -1; dy <= 1; dy++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            int32_t cell = grid_cell(grid, (tile_t){tile.x + dx, tile.y + dy});
            is_beside_dots |= cell >= 0 && legend->symbols[cell].meaning == MEANS_DOT;
            bends |= dx && dy && cell != own &&
                     grid_cell(grid, (tile_t){tile.x + dx, tile.y}) == own &&
                     grid_cell(grid, (tile_t){tile.x, tile.y + dy}) == own;
        }
    }
    placing->beside_dots += is_beside_dots;
    placing->bends += bends;
    /* No tile inside the edge has an x of 0. */
    placing->least =
        placing->most.x == 0 ? tile : (tile_t){min_i32(placing->least.x, tile.x), placing->least.y};
    placing->most = (tile_t){max_i32(placing->most.x, tile.x), tile.y};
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
        note_surroundings(grid, legend, tile, placing);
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

static void settle(symbol_t *symbol, meaning_t meaning, certainty_t certainty)
{
    symbol->meaning = meaning;
    symbol->certainty = certainty;
}

/* Canvas games have a symbol for each piece of wall, and many people add their own. */
static void judge_canvas_symbol(symbol_t *symbol, placing_t placing, bool is_stored)
{
    span_t text = span_of_text(symbol->text);
    meaning_t named = meaning_of_words(text);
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

static bool is_food(meaning_t meaning)
{
    return meaning == MEANS_DOT || meaning == MEANS_PELLET;
}

/* What the file's words, the symbol's look or the outer wall suggest, or MEANINGS. */
static meaning_t suggest_by_name(const symbol_t *symbol, meaning_t noted, placing_t placing,
                                 bool is_outer_wall)
{
    span_t text = span_of_text(symbol->text);
    meaning_t named = noted != MEANINGS ? noted : meaning_of_words(text);
    if (named != MEANINGS) {
        return named;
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
    return symbol->count == 1 && is_one_of(text, "PS@") ? MEANS_START : MEANINGS;
}

static int32_t count_meaning(const legend_t *legend, meaning_t meaning)
{
    int32_t tiles = 0;
    for (int32_t i = 0; i < legend->count; i++) {
        tiles += legend->symbols[i].meaning == meaning ? legend->symbols[i].count : 0;
    }
    return tiles;
}

/* A maze needs dots, so without a symbol for them the one most like corridors is suggested. */
static void suggest_dots(legend_t *legend, const placing_t *placings)
{
    symbol_t *best = NULL;
    int32_t best_score = 1;
    for (int32_t i = 0; i < legend->count && count_meaning(legend, MEANS_DOT) == 0; i++) {
        symbol_t *symbol = &legend->symbols[i];
        int32_t score = symbol->count + CORRIDOR_BEND_TILES * placings[i].bends;
        if (symbol->certainty == MEANING_UNKNOWN && score > best_score &&
            (symbol->meaning == MEANINGS || symbol->meaning == MEANS_FLOOR)) {
            best = symbol;
            best_score = score;
        }
    }
    if (best) {
        best->meaning = MEANS_DOT;
    }
}

/* A door is a short run between two walls, with no wall above or below it. */
static bool lies_like_a_door(const symbol_grid_t *grid, const legend_t *legend, placing_t placing)
{
    tile_t least = placing.least, most = placing.most;
    const tile_t around[] = {tile_step(least, DIR_LEFT, 1), tile_step(most, DIR_RIGHT, 1),
                             tile_step(least, DIR_UP, 1), tile_step(least, DIR_DOWN, 1)};
    bool fits = least.y == most.y && most.x - least.x < DOOR_TILES_MAX;
    for (size_t i = 0; i < COUNT_OF(around) && fits; i++) {
        fits = (legend->symbols[grid_cell(grid, around[i])].meaning == MEANS_WALL) == (i < 2);
    }
    return fits;
}

/* Walls run along the corridors. A maze with many symbols has one for each kind of corner. */
static bool lies_like_a_wall(const symbol_t *symbol, placing_t placing, const legend_t *legend)
{
    return (symbol->count > PELLETS_MAX || legend->count >= WALL_PIECES_SYMBOLS_MIN) &&
           2 * (placing.beside_dots + placing.on_edge) > symbol->count &&
           4 * placing.at_corridor_ends < symbol->count;
}

static meaning_t suggest_by_place(const symbol_grid_t *grid, const legend_t *legend,
                                  const symbol_t *symbol, placing_t placing)
{
    if (is_one_of(span_of_text(symbol->text), "0_") || placing.on_edge > 0) {
        return MEANS_FLOOR;
    }
    int32_t box = (placing.most.x - placing.least.x + 1) * (placing.most.y - placing.least.y + 1);
    if (placing.beside_dots == 0 && box <= 2 * symbol->count) {
        if (lies_like_a_door(grid, legend, placing)) {
            return MEANS_DOOR;
        }
        return symbol->count == 1 ? MEANS_GHOST : MEANS_HOUSE;
    }
    return symbol->count <= PELLETS_MAX ? MEANS_PELLET : MEANS_FLOOR;
}

/* A "pellet" is a dot in some programs and a power pellet in others, and a lone tile in a maze that
 * has its pellets is more likely the start. The counts tell. */
static void suggest_by_count(legend_t *legend, symbol_t *symbol)
{
    if (symbol->meaning == MEANS_DOT && symbol->count <= PELLETS_MAX &&
        count_meaning(legend, MEANS_DOT) > 4 * symbol->count) {
        symbol->meaning = MEANS_PELLET;
    } else if (symbol->meaning == MEANS_PELLET && symbol->count == 1 &&
               count_meaning(legend, MEANS_PELLET) > 2 && count_meaning(legend, MEANS_START) == 0) {
        symbol->meaning = MEANS_START;
    }
}

/* Places the symbols that are still without a meaning, by where they lie among the dots. */
static void suggest_the_rest(const symbol_grid_t *grid, legend_t *legend)
{
    legend_t assumed = *legend;
    for (symbol_t *symbol = assumed.symbols; symbol < assumed.symbols + assumed.count; symbol++) {
        symbol->certainty = is_food(symbol->meaning) ? MEANING_CERTAIN : symbol->certainty;
    }
    placing_t placings[SYMBOLS_MAX] = {0};
    find_placings(grid, &assumed, placings);
    symbol_t *symbols = legend->symbols;
    for (int32_t i = 0; i < legend->count; i++) {
        if (symbols[i].meaning == MEANINGS && lies_like_a_wall(&symbols[i], placings[i], legend)) {
            symbols[i].meaning = MEANS_WALL;
        }
    }
    for (int32_t i = 0; i < legend->count; i++) {
        if (symbols[i].meaning == MEANINGS) {
            symbols[i].meaning = suggest_by_place(grid, legend, &symbols[i], placings[i]);
        }
    }
    for (int32_t i = 0; i < legend->count; i++) {
        if (symbols[i].certainty == MEANING_UNKNOWN) {
            suggest_by_count(legend, &symbols[i]);
        }
    }
}

/* What a symbol means in most programs is not certain in one that says otherwise. */
static bool is_contradicted(const symbol_t *symbol, meaning_t noted)
{
    bool is_blank = strcmp(symbol->text, BLANK_SYMBOL) == 0;
    return noted != MEANINGS && noted != symbol->meaning && (!is_blank || is_food(noted)) &&
           !(noted == MEANS_DOT && symbol->meaning == MEANS_PELLET);
}

void symbol_meanings_find(span_t text, const symbol_grid_t *grid, legend_t *legend)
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
    meaning_t notes[SYMBOLS_MAX];
    symbol_notes_find(text, grid, notes);
    int32_t percent = 0;
    int32_t outer_wall = grid_edge_symbol(grid, &percent);
    for (int32_t i = 0; i < legend->count; i++) {
        symbol_t *symbol = &legend->symbols[i];
        if (symbol->certainty == MEANING_UNKNOWN && is_canvas) {
            judge_canvas_symbol(symbol, placings[i], legend->is_stored);
        } else if (symbol->certainty == MEANING_UNKNOWN) {
            judge_drawn_symbol(symbol, placings[i], grid);
        }
        bool may_ask = !is_canvas && !legend->is_stored;
        if (symbol->certainty == MEANING_UNKNOWN ||
            (may_ask && is_contradicted(symbol, notes[i]))) {
            settle(symbol, suggest_by_name(symbol, notes[i], placings[i], i == outer_wall),
                   MEANING_UNKNOWN);
        }
    }
    if (legend_count_below(legend, MEANING_LIKELY) > 0) {
        suggest_dots(legend, placings);
        suggest_the_rest(grid, legend);
    }
}
