#include "map/code_grids.h"

#include "base/hash.h"
#include "base/lines.h"
#include "map/formats.h"

#define OPENERS "[{("
#define CLOSERS "]})"

static bool is_cell(const code_tokens_t *code)
{
    return code->kind == TOKEN_STRING || code->kind == TOKEN_WORD;
}

static int32_t closer_of(int32_t opener)
{
    return opener == '[' ? ']' : opener == '{' ? '}' : ')';
}

/* Stops at the comma or bracket that ends the current element. */
static void skip_expression(code_tokens_t *code, int32_t closer)
{
    for (int32_t depth = 0; code->kind != TOKEN_END; code_tokens_next(code)) {
        if (depth == 0 && (code->kind == ',' || code->kind == closer)) {
            return;
        }
        depth += token_is_one_of(code->kind, OPENERS);
        depth -= depth > 0 && token_is_one_of(code->kind, CLOSERS);
    }
}

/* False if the element is more than a symbol. The rest of it is then still to be read. */
static bool read_cell(code_tokens_t *code, symbol_grid_t *grid, int32_t closer)
{
    const uint8_t *at = code->at;
    grid_add_cell(grid, is_cell(code) ? code->content : span_of_text("?"), at);
    if (is_cell(code)) {
        if (*at == '`' && span_holds(code->content, "${")) {
            GRID_FAULT(grid, at, "an expression cannot be read as a tile");
        }
        grid->quoted_cells += code->kind == TOKEN_STRING;
        code_tokens_next(code);
        if (is_cell(code)) {
            GRID_FAULT(grid, code->at, "a comma is missing before this tile");
        }
    } else if (code->kind == ',') {
        GRID_FAULT(grid, at, "a tile is missing before this comma");
    } else if (token_is_one_of(code->kind, "[{")) {
        GRID_FAULT(grid, at, "the row before this one has no closing %c", closer);
    }
    if (code->kind == ',' || code->kind == closer || code->kind == TOKEN_END) {
        return true;
    }
    if (code->kind == TOKEN_STRAY_QUOTE) {
        GRID_FAULT(grid, code->at, "this quote is never closed");
    }
    GRID_FAULT(grid, at, "an expression cannot be read as a tile; write a number or a symbol");
    return false;
}

/* From a row's bracket to the token after the row. `is_sure` says that this is an array, and not
 * perhaps a block of code, which must not be skipped since the maze may be in it. */
static bool read_row(code_tokens_t *code, symbol_grid_t *grid, bool is_sure)
{
    const uint8_t *at = code->at;
    int32_t closer = closer_of(code->kind);
    for (code_tokens_next(code); code->kind != closer && code->kind != TOKEN_END;) {
        if (!read_cell(code, grid, closer)) {
            if (!is_sure) {
                return false;
            }
            skip_expression(code, closer);
        }
        if (code->kind == ',') {
            code_tokens_next(code);
        }
    }
    if (code->kind == TOKEN_END) {
        GRID_FAULT(grid, at, "this row has no closing %c", closer);
    }
    grid_end_row(grid, code->at);
    code_tokens_next(code);
    return true;
}

/* From the first row's bracket to the token that ends the array. */
static void read_rows(code_tokens_t *code, symbol_grid_t *grid, int32_t outer)
{
    int32_t inner = code->kind;
    while (code->kind == inner) {
        bool is_sure = (outer == '[' && inner == '[') || (grid->height > 0 && grid->width > 2);
        if (!read_row(code, grid, is_sure)) {
            return;
        }
        if (code->kind == ',') {
            code_tokens_next(code);
        } else if (code->kind == inner) {
            GRID_FAULT(grid, code->at, "a comma is missing before this row");
        }
    }
    if (code->kind == TOKEN_END) {
        GRID_FAULT(grid, grid->at, "this array has no closing %c", closer_of(outer));
    } else if (code->kind != closer_of(outer)) {
        GRID_FAULT(grid, code->at,
                   "expected a row of symbols in %c %c, or the %c that ends the map", inner,
                   closer_of(inner), closer_of(outer));
    }
}

/* A formatter wraps a long list wherever the line is full. The true width is then the one at which
 * most tiles are like the one above them. */
static void fold(symbol_grid_t *grid)
{
    enum { CELLS_MIN = 100, SIDE_MIN = 7 };
    int32_t count = (int32_t)grid->cells.size, best = 0, best_share = 0;
    for (int32_t width = SIDE_MIN; count >= CELLS_MIN && count <= MAZE_PLAY_TILES_MAX &&
                                   width <= MAZE_PLAY_SIDE_MAX && width * SIDE_MIN <= count;
         width++) {
        int32_t alike = 0;
        for (int32_t y = 1; count % width == 0 && y < count / width; y++) {
            const uint8_t *row = grid->cells.data + y * width;
            /* In a maze, the two sides of a row are alike too. */
            alike += width * (row[0] == row[width - 1]);
            for (int32_t x = 0; x < width; x++) {
                alike += row[x] == row[x - width];
            }
        }
        if (1000 * alike / (count - width) > best_share) {
            best_share = 1000 * alike / (count - width);
            best = width;
        }
    }
    if (best > 0) {
        grid->width = best;
        grid->even_rows = grid->height = count / best;
        grid->is_folded = true;
        grid->fault_at = NULL;
    }
}

/* From the bracket of a list that has no rows but its lines. */
static void read_flat(code_tokens_t *code, symbol_grid_t *grid)
{
    int32_t closer = closer_of(code->kind);
    code_tokens_next(code);
    while (is_cell(code) && (code->kind == TOKEN_WORD || span_characters(code->content) <= 1)) {
        if (code->starts_line && grid->cells.size > 0) {
            grid_end_row(grid, code->at - (code->at[-1] == '\n'));
        }
        const uint8_t *at = code->at;
        if (!read_cell(code, grid, closer)) {
            grid_end_row(grid, at);
            return;
        }
        if (code->kind == ',') {
            code_tokens_next(code);
        }
    }
    if (code->kind != closer) {
        GRID_FAULT(grid, code->at, "expected a tile, or the %c that ends the map", closer);
    }
    bool is_wrapped = !grid->fault_at;
    size_t last_width = grid->cells.size - grid->row_start;
    grid_end_row(grid, code->at);
    if (is_wrapped && (grid->height == 1 || grid->width == 1 || last_width < (size_t)grid->width)) {
        fold(grid);
    }
}

void read_array_of_cells(code_tokens_t *code, symbol_grid_t *grid)
{
    /* Of a run of brackets the last two open a map and its row; any before, a list of maps. */
    code_tokens_t outer = {0}, inner = {0};
    for (; token_is_one_of(code->kind, OPENERS); code_tokens_next(code)) {
        outer = inner;
        inner = *code;
    }
    if (!inner.at) {
        code_tokens_next(code);
        return;
    }
    *code = inner;
    if (outer.at) {
        grid->at = outer.at;
        grid->is_nested = true;
        read_rows(code, grid, outer.kind);
    }
    if (!outer.at || (grid->height == 1 && !grid->fault_at && outer.kind == '(')) {
        /* That was no array of rows but a call, as in np.array([1, 2]). It is read once more. */
        bytes_free(&grid->cells);
        *grid = (symbol_grid_t){.at = inner.at, .is_trial = grid->is_trial};
        *code = inner;
        read_flat(code, grid);
    }
}

static bool has_line_ends(const code_tokens_t *code)
{
    span_t text = span_trim(code->content);
    text.size -= text.size >= 2 ? 2 : 0;
    return span_holds(text, "\n") || (!code->is_raw && span_holds(text, "\\n"));
}

static void add_string_row(const code_tokens_t *code, symbol_grid_t *grid)
{
    span_t row = code->content;
    for (const char *letter = "nr"; *letter && !code->is_raw; letter++) {
        bool has_end = row.size >= 2 && row.data[row.size - 2] == '\\' &&
                       row.data[row.size - 1] == (uint8_t)*letter;
        row.size -= has_end ? 2 : 0;
    }
    if (*code->at == '`' && span_holds(row, "${")) {
        GRID_FAULT(grid, code->at, "an expression cannot be read as a row");
    }
    if (row.size > 0) {
        grid_add_drawn_row(grid, row, !code->is_raw);
    }
}

static bool is_word(const code_tokens_t *code, const char *word)
{
    span_t rest = code->content;
    return code->kind == TOKEN_WORD && span_take_prefix(&rest, word) && rest.size == 0;
}

/* What stands between two rows. Rows may be wrapped, as in list("##") or "##".split(""). */
typedef struct {
    uint64_t wrapping; /* a hash of the brackets */
    int32_t depth;     /* the brackets opened, less those closed */
    bool has_comma;
} glue_t;

static glue_t skip_glue(code_tokens_t *code)
{
    glue_t glue = {0};
    for (code_tokens_next(code);; code_tokens_next(code)) {
        bool is_call = is_word(code, "list") || is_word(code, "split") ||
                       is_word(code, "toCharArray") || code->kind == '.';
        if (token_is_one_of(code->kind, OPENERS CLOSERS)) {
            glue.wrapping = hash_add(glue.wrapping, code->kind);
            glue.depth += token_is_one_of(code->kind, OPENERS) ? 1 : -1;
        } else if (code->kind == ',') {
            glue.has_comma = true;
        } else if (!is_call && code->kind != '+' &&
                   !(code->kind == TOKEN_STRING && code->content.size == 0)) {
            return glue;
        }
    }
}

/* A row that is computed must not be left out in silence, nor the rows after it. */
static void check_end_of_rows(const code_tokens_t *code, symbol_grid_t *grid, glue_t glue)
{
    if (code->kind == TOKEN_STRAY_QUOTE && glue.depth >= 0) {
        GRID_FAULT(grid, code->at, "this row lacks a quote");
    } else if (glue.depth >= 0 && code->kind != TOKEN_END && code->kind != TOKEN_STRING &&
               (token_is_one_of(code->previous, "+.") || code->kind == '*' ||
                (glue.has_comma && grid->is_drawn && code->kind != ';'))) {
        GRID_FAULT(grid, code->at,
                   "an expression cannot be read as a row; write the row in quotes");
    }
}

void read_string_rows(code_tokens_t *code, symbol_grid_t *grid)
{
    if (code->kind != TOKEN_STRING || has_line_ends(code)) {
        code_tokens_next(code);
        return;
    }
    grid->at = code->at;
    int32_t before = code->previous;
    glue_t first = {0};
    for (int32_t rows = 1;; rows++) {
        add_string_row(code, grid);
        glue_t glue = skip_glue(code);
        first = rows == 1 ? glue : first;
        bool goes_on = code->kind == TOKEN_STRING && !has_line_ends(code) && glue.depth == 0 &&
                       glue.wrapping == first.wrapping;
        if (!goes_on) {
            /* After joined strings, a comma only leads to the next member of an object. */
            glue.has_comma &= first.has_comma;
            check_end_of_rows(code, grid, glue);
            break;
        }
    }
    if (before == TOKEN_STRAY_QUOTE) {
        GRID_FAULT(grid, grid->at, "the row before this one lacks a quote");
    } else if (before == '+' || (before == ',' && first.has_comma)) {
        GRID_FAULT(grid, grid->at,
                   "what comes before this row cannot be read; write every row in quotes");
    }
}

void read_long_string(code_tokens_t *code, symbol_grid_t *grid)
{
    /* People put code that they no longer want in a long string. */
    if (code->kind == TOKEN_STRING && has_line_ends(code) && !span_holds(code->content, "],") &&
        !span_holds(code->content, "\",") && !span_holds(code->content, "',")) {
        grid->at = code->at;
        grid_add_drawing(grid, code->content, !code->is_raw);
    }
    code_tokens_next(code);
}
