#include "map/symbol_grid.h"

#include "base/lines.h"
#include "base/text.h"

#include <string.h>

static int32_t find(const symbol_grid_t *grid, span_t text)
{
    for (int32_t i = 0; i < grid->symbol_count; i++) {
        span_t known = grid->symbols[i].text;
        if (known.size == text.size && known.data[0] == text.data[0] &&
            memcmp(known.data, text.data, text.size) == 0) {
            return i;
        }
    }
    return -1;
}

int32_t grid_find(const symbol_grid_t *grid, const char *text)
{
    return find(grid, span_of_text(text));
}

int32_t grid_count(const symbol_grid_t *grid, const char *text)
{
    int32_t symbol = grid_find(grid, text);
    return symbol < 0 ? 0 : grid->symbols[symbol].count;
}

void grid_add_cell(symbol_grid_t *grid, span_t text, const uint8_t *at)
{
    if (text.size == 1 && text.data[0] == '\t') {
        GRID_FAULT(grid, at, "a tab is not a tile; use spaces");
    }
    text = span_trim(text).size > 0 ? span_trim(text) : span_of_text(BLANK_SYMBOL);
    int32_t symbol = find(grid, text);
    if (symbol < 0 && grid->symbol_count == SYMBOLS_MAX) {
        GRID_FAULT(grid, at, "a maze can have at most %d different symbols", SYMBOLS_MAX);
        symbol = 0;
    } else if (symbol < 0) {
        symbol = grid->symbol_count++;
        grid->symbols[symbol].text = text;
    }
    grid->symbols[symbol].count++;
    bytes_add_byte(&grid->cells, (uint8_t)symbol);
}

void grid_end_row(symbol_grid_t *grid, const uint8_t *at)
{
    int32_t width = (int32_t)(grid->cells.size - grid->row_start);
    grid->row_start = grid->cells.size;
    grid->width = grid->height++ == 0 ? width : grid->width;
    grid->even_rows += width == grid->width;
    if (width > MAZE_SIDE_MAX || grid->height > MAZE_SIDE_MAX) {
        GRID_FAULT(grid, at, "the maze is over the limit of %d x %d tiles", MAZE_SIDE_MAX,
                   MAZE_SIDE_MAX);
    } else if (width != grid->width) {
        GRID_FAULT(grid, at, "this row has %d tiles, and the first has %d", width, grid->width);
    }
}

static span_t take_drawn_cell(span_t *row, bool has_escapes)
{
    const uint8_t *start = row->data;
    if (has_escapes && row->size > 1 && span_take_prefix(row, "\\")) {
        *row = span_skip(*row, row->data[0] == 'u' ? 4 : row->data[0] == 'x' ? 2 : 0);
    }
    if (row->size > 0) {
        text_take_character(row);
    }
    /* A variation selector belongs to the emoji before it. */
    size_t size = (size_t)(row->data - start);
    span_take_prefix(row, "\xEF\xB8\x8F");
    return (span_t){start, size};
}

static void add_drawn_cells(symbol_grid_t *grid, span_t row, bool has_escapes)
{
    grid->is_drawn = true;
    while (row.size > 0) {
        span_t cell = take_drawn_cell(&row, has_escapes);
        grid_add_cell(grid, cell, cell.data);
    }
}

void grid_add_drawn_row(symbol_grid_t *grid, span_t row, bool has_escapes)
{
    add_drawn_cells(grid, row, has_escapes);
    grid_end_row(grid, row.data + row.size);
}

/* Inside a string, a line may also end with \n, or with a backslash before the real line end. */
static span_t take_line(span_t *text, bool has_escapes)
{
    span_t line = {text->data, 0};
    while (text->size > 0 && !span_take_prefix(text, "\n")) {
        bool is_escape = has_escapes && text->data[0] == '\\' && text->size > 1;
        size_t size = is_escape ? 2 : 1;
        bool ends = is_escape && strchr("nr\n", text->data[1]);
        *text = span_skip(*text, size);
        if (ends) {
            break;
        }
        line.size += size;
    }
    return span_trim_end(line);
}

void grid_add_drawing(symbol_grid_t *grid, span_t text, bool has_escapes)
{
    size_t indent = SIZE_MAX;
    for (span_t rest = text; rest.size > 0;) {
        span_t line = take_line(&rest, has_escapes);
        size_t spaces = line.size - span_trim(line).size;
        indent = line.size > 0 && spaces < indent ? spaces : indent;
    }
    while (text.size > 0) {
        span_t row = span_skip(take_line(&text, has_escapes), indent);
        if (row.size == 0) {
            continue;
        }
        add_drawn_cells(grid, row, has_escapes);
        /* Editors strip the spaces that end a tunnel's row. */
        while (row.data[0] == ' ' && !grid->fault_at &&
               grid->cells.size - grid->row_start < (size_t)grid->width) {
            grid_add_cell(grid, span_of_text(BLANK_SYMBOL), row.data);
        }
        grid_end_row(grid, row.data + row.size);
    }
}

bool grid_drop_separators(symbol_grid_t *grid)
{
    enum { WIDTH_MIN = 5 };
    int32_t separator = grid_cell(grid, (tile_t){1, 0});
    if (!grid->is_drawn || grid->fault_at || grid->width < WIDTH_MIN || grid->height < 2 ||
        (separator != grid_find(grid, BLANK_SYMBOL) && separator != grid_find(grid, ","))) {
        return false;
    }
    size_t width = (size_t)grid->width;
    for (size_t i = 0; i < grid->cells.size; i++) {
        if (i % width % 2 == 1 && grid->cells.data[i] != separator) {
            return false;
        }
    }
    symbol_grid_t closed = {.at = grid->at, .is_drawn = true};
    for (size_t i = 0; i < grid->cells.size; i++) {
        if (i % width % 2 == 0) {
            grid_add_cell(&closed, grid->symbols[grid->cells.data[i]].text, grid->at);
        }
        if (i % width == width - 1) {
            grid_end_row(&closed, grid->at);
        }
    }
    bytes_free(&grid->cells);
    *grid = closed;
    return true;
}

int32_t grid_edge_symbol(const symbol_grid_t *grid, int32_t *percent)
{
    int32_t counts[SYMBOLS_MAX] = {0}, total = 0, most = 0;
    for (int32_t i = 0; grid->width > 0 && i < (int32_t)grid->cells.size; i++) {
        if (grid_is_edge(grid, (tile_t){i % grid->width, i / grid->width})) {
            int32_t symbol = grid->cells.data[i];
            most = ++counts[symbol] > counts[most] ? symbol : most;
            total++;
        }
    }
    *percent = total > 0 ? 100 * counts[most] / total : 0;
    return most;
}
