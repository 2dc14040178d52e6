/* Reads a maze that is a JavaScript array of rows of symbols. People paste whole scripts and web
 * pages, so this knows just enough JavaScript to find every array of arrays. It takes the one that
 * looks most like a maze. */
#include "map/formats.h"

#include <string.h>

enum { TOKEN_END = -1, TOKEN_STRING = -2 };

/* Start with {.rest = text}, and call js_tokens_next() for the first token. */
typedef struct {
    span_t rest;
    int32_t kind;      /* a TOKEN_ value, or the byte itself */
    const uint8_t *at; /* where the token starts */
    span_t content;    /* of a string, between its quotes */
} js_tokens_t;

static void skip_past(span_t *text, const char *end)
{
    while (text->size > 0 && !span_take_prefix(text, end)) {
        *text = span_skip(*text, 1);
    }
}

static void skip_space(span_t *text)
{
    while (text->size > 0) {
        if (text->data[0] <= ' ') {
            *text = span_skip(*text, 1);
        } else if (span_take_prefix(text, "//")) {
            skip_past(text, "\n");
        } else if (span_take_prefix(text, "/*")) {
            skip_past(text, "*/");
        } else {
            return;
        }
    }
}

/* Takes all up to the closing mark, and returns whether there was one. A quote that is never closed
 * (an apostrophe in a web page, say) ends at the end of its line. */
static bool take_quoted(js_tokens_t *script, uint8_t mark)
{
    span_t text = script->rest;
    size_t size = 0;
    while (size < text.size && text.data[size] != mark &&
           (mark == '`' || text.data[size] != '\n')) {
        size += text.data[size] == '\\' ? 2 : 1;
    }
    script->content = (span_t){text.data, size};
    script->rest = span_skip(text, size + 1);
    return size < text.size && text.data[size] == mark;
}

/* Skips space and comments, and takes the next token. */
static void js_tokens_next(js_tokens_t *script)
{
    int32_t previous = script->kind;
    skip_space(&script->rest);
    script->at = script->rest.data;
    if (script->rest.size == 0) {
        script->kind = TOKEN_END;
        return;
    }
    uint8_t byte = script->rest.data[0];
    script->rest = span_skip(script->rest, 1);
    script->kind = byte;
    if (byte == '\'' || byte == '"' || byte == '`') {
        script->kind = take_quoted(script, byte) ? TOKEN_STRING : byte;
    } else if (byte == '/' && previous > 0 && strchr("(=:", previous)) {
        take_quoted(script, '/'); /* a regular expression, which may hold quotes */
    }
}

enum { SIDE_OF_A_REAL_MAP = 3, FLOOR_OF_A_REAL_MAP = 4 };

typedef struct {
    const uint8_t *at;
    bytes_t tiles;
    int32_t width, height, strings, open_tiles, dots;
    const uint8_t *fault_at; /* the first fault, which counts only if this array is the map */
    error_text_t fault;
} js_array_t;

#define FAULT(array, where, ...)                                                                   \
    ((array)->fault_at ? (void)0                                                                   \
                       : ((array)->fault_at = (where), error_set(&(array)->fault, __VA_ARGS__)))

static uint8_t tile_of(span_t symbol)
{
    uint8_t first = symbol.size == 0 ? ' ' : symbol.size == 1 ? symbol.data[0] : '#';
    return first == ' '   ? TILE_FLOOR
           : first == '.' ? TILE_DOT
           : first == 'p' ? TILE_PELLET | MARK_NO_SIDE
                          : TILE_WALL;
}

/* Stops at the comma or bracket that ends the current element. */
static void skip_expression(js_tokens_t *script)
{
    for (int32_t depth = 0; script->kind != TOKEN_END; js_tokens_next(script)) {
        if (depth == 0 && (script->kind == ',' || script->kind == ']')) {
            return;
        }
        depth += script->kind == '[' || script->kind == '(' || script->kind == '{';
        depth -= depth > 0 && (script->kind == ']' || script->kind == ')' || script->kind == '}');
    }
}

static void read_element(js_tokens_t *script, js_array_t *array)
{
    const uint8_t *at = script->at;
    uint8_t tile = TILE_WALL;
    if (script->kind == TOKEN_STRING) {
        if (*at == '`' && script->content.size > 2 && script->content.data[0] == '$') {
            FAULT(array, at, "an expression cannot be read as a tile");
        }
        tile = tile_of(script->content);
        array->strings++;
        js_tokens_next(script);
        if (script->kind == TOKEN_STRING) {
            FAULT(array, script->at, "a comma is missing before this tile");
        }
    } else if (script->kind == ',') {
        FAULT(array, at, "a tile is missing before this comma");
    } else if (script->kind == '\'' || script->kind == '"') {
        FAULT(array, at, "this quote is never closed");
    } else if (script->kind == '[') {
        FAULT(array, at, "the row before this one has no closing ]");
    }
    if (script->kind != ',' && script->kind != ']' && script->kind != TOKEN_END) {
        FAULT(array, at, "an expression cannot be read as a tile; write a symbol in quotes");
        skip_expression(script);
    }
    bytes_add_byte(&array->tiles, tile);
    array->open_tiles += tile != TILE_WALL;
    array->dots += tile != TILE_WALL && tile != TILE_FLOOR;
}

/* From a row's [ to the token after its ]. */
static void read_row(js_tokens_t *script, js_array_t *array)
{
    const uint8_t *at = script->at;
    int32_t width = 0;
    for (js_tokens_next(script); script->kind != ']' && script->kind != TOKEN_END; width++) {
        read_element(script, array);
        if (script->kind == ',') {
            js_tokens_next(script);
        }
    }
    array->width = array->height++ == 0 ? width : array->width;
    if (script->kind == TOKEN_END) {
        FAULT(array, at, "this row has no closing ]");
    } else if (width > MAZE_SIDE_MAX || array->height > MAZE_SIDE_MAX) {
        FAULT(array, at, "the maze is over the limit of %d x %d tiles", MAZE_SIDE_MAX,
              MAZE_SIDE_MAX);
    } else if (width != array->width) {
        FAULT(array, script->at, "this row has %d tiles, and the first has %d", width,
              array->width);
    }
    js_tokens_next(script);
}

/* From the first row's [ to the token that ends the array. */
static void read_array(js_tokens_t *script, js_array_t *array)
{
    while (script->kind == '[') {
        read_row(script, array);
        if (script->kind == ',') {
            js_tokens_next(script);
        } else if (script->kind == '[') {
            FAULT(array, script->at, "a comma is missing before this row");
        }
    }
    if (script->kind == TOKEN_END) {
        FAULT(array, array->at, "this array has no closing ]");
    } else if (script->kind != ']') {
        FAULT(array, script->at, "expected a row of symbols in [ ], or the ] that ends the map");
    }
}

enum { RANK_NO_STRINGS = 1, RANK_STRINGS, RANK_FLOOR, RANK_DOTS, RANK_MAP };

static int32_t rank_of(const js_array_t *array)
{
    bool large = array->open_tiles >= FLOOR_OF_A_REAL_MAP && array->height >= SIDE_OF_A_REAL_MAP &&
                 array->strings >= SIDE_OF_A_REAL_MAP * array->height;
    return array->dots         ? (large ? RANK_MAP : RANK_DOTS)
           : array->open_tiles ? RANK_FLOOR
           : array->strings    ? RANK_STRINGS
                               : RANK_NO_STRINGS;
}

/* The first of the arrays of arrays that look most like a map. Returns how many are real maps. */
static int32_t find_map(span_t text, js_array_t *best)
{
    int32_t best_rank = 0, maps = 0;
    js_tokens_t script = {.rest = text};
    for (js_tokens_next(&script); script.kind != TOKEN_END;) {
        /* Of a run of brackets the last two open a map and its row; any before, a list of maps. */
        js_tokens_t outer = {0}, inner = {0};
        for (; script.kind == '['; js_tokens_next(&script)) {
            outer = inner;
            inner = script;
        }
        if (!outer.at) {
            js_tokens_next(&script);
            continue;
        }
        js_array_t array = {.at = outer.at};
        script = inner;
        read_array(&script, &array);
        maps += rank_of(&array) == RANK_MAP;
        if (rank_of(&array) > best_rank) {
            best_rank = rank_of(&array);
            bytes_free(&best->tiles);
            *best = array;
        } else {
            bytes_free(&array.tiles);
        }
    }
    return maps;
}

static lines_t line_holding(span_t text, const uint8_t *at)
{
    lines_t lines = {.rest = text};
    while (lines_next(&lines) && lines.rest.data <= at) {
    }
    return lines;
}

bool read_js_array(span_t text, maze_draft_t *draft, maze_warnings_t *warnings, error_text_t *error)
{
    js_array_t map = {0};
    int32_t maps = find_map(text, &map);
    if (!map.at) {
        return FAIL(error, "line 1, column 1: found no array of rows, such as "
                           "[['1','a','2'], ['b','.','b'], ['4','a','3']]");
    }
    if (map.fault_at || map.tiles.size == 0) {
        FAULT(&map, map.at, "this array has no tiles");
        lines_t lines = line_holding(text, map.fault_at);
        bytes_free(&map.tiles);
        return FAIL_AT(&lines, map.fault_at, "%s", map.fault.text);
    }
    if (maps > 1) {
        MAZE_WARN(warnings, "the file holds %d maps; this is the one on line %d", maps,
                  line_holding(text, map.at).number);
    }
    draft->maze = maze_create(map.width, map.height);
    memcpy(draft->maze->tiles, map.tiles.data, map.tiles.size);
    bytes_free(&map.tiles);
    /* The games that these maps come from put their player at 1,1. It would waste a pellet. */
    const tile_t usual_start = {1, 1};
    draft->maze->start = tile_centre(usual_start);
    draft->has_start = maze_kind(draft->maze, usual_start) != TILE_PELLET;
    draft->start_may_move = draft->wants_marks = true;
    return true;
}
