#include "map/maze_read.h"

#include "map/code_search.h"
#include "map/formats.h"
#include "map/reach.h"
#include "map/symbol_meanings.h"
#include "map/table_grid.h"

#include <string.h>

enum { HEADER_LINES = 8 };

/* One reading of one file. */
typedef struct {
    span_t text;
    legend_t *legend;
    maze_draft_t draft;
    maze_warnings_t *warnings;
    error_text_t *error;
} reading_t;

static bool starts_with(span_t line, const char *prefix)
{
    return span_take_prefix(&line, prefix);
}

static bool holds(span_t text, char character)
{
    return memchr(text.data, character, text.size) != NULL;
}

/* What the lines of a file start with. */
typedef struct {
    int32_t count, percents, hashes;
    bool has_title, has_size;
} survey_t;

static survey_t survey_lines(span_t text)
{
    survey_t survey = {0};
    for (lines_t lines = {.rest = text}; lines_next(&lines); survey.count++) {
        span_t line = span_trim(lines.line);
        survey.has_title |= starts_with(line, NATIVE_FORMAT_TITLE);
        survey.has_size |= survey.count < HEADER_LINES && !holds(line, '=') && !holds(line, ':') &&
                           (starts_with(line, "height") || starts_with(line, "width"));
        survey.percents += line.data[0] == '%';
        survey.hashes += line.data[0] == '#';
    }
    return survey;
}

/* The number that the legend has after `maze=`, or 0. */
static bool find_wanted_maze(const legend_t *legend, int32_t *wanted, error_text_t *error)
{
    for (span_t rest = legend_text(legend); rest.size > 0;) {
        legend_entry_t entry;
        if (!legend_take_entry(&rest, &entry, error)) {
            return false;
        }
        *wanted = entry.kind == ENTRY_MAZE ? entry.value : *wanted;
    }
    return true;
}

static bool read_code(reading_t *reading, const found_maze_t *found, int32_t wanted)
{
    const symbol_grid_t *grid = &found->grid;
    /* Pairs of numbers are directions or places. */
    bool is_of_pairs = !found->is_convincing && grid->quoted_cells == 0 && grid->cells.size > 0 &&
                       !grid->fault_at && (grid->width < 3 || grid->height < 3);
    if (found->count == 0 || is_of_pairs) {
        bool is_curly = span_holds(reading->text, "“") || span_holds(reading->text, "‘");
        return FAIL(reading->error, "line 1, column 1: found no array of rows%s",
                    is_curly ? "; the file has curly quotes, so change them to straight ones"
                             : ", such as [\"###\", \"#.#\", \"###\"] or [[1,1,1], [1,0,1], "
                               "[1,1,1]]. Nothing is run, so print a maze that your program "
                               "computes, and save that");
    }
    if (wanted > found->count) {
        return FAIL(reading->error, "the legend asks for maze %d, and the file holds %d", wanted,
                    found->count);
    }
    reading->legend->maze_count = found->count;
    reading->legend->maze_number = found->number;
    if (found->count > 1 && !wanted) {
        MAZE_WARN(
            reading->warnings,
            "the file holds %d maps; this is the one on line %d, which is maze=%d in a legend",
            found->count, line_holding(reading->text, found->grid.at).number, found->number);
    }
    return read_grid(reading->text, &found->grid, reading->legend, &reading->draft,
                     reading->warnings, reading->error);
}

static bool read_in_format(reading_t *reading, maze_reader_t *read)
{
    return read(reading->text, &reading->draft, reading->warnings, reading->error);
}

/* For the formats that say themselves what their symbols mean. */
static bool read_without_legend(reading_t *reading, maze_reader_t *read)
{
    return legend_text(reading->legend).size == 0
               ? read_in_format(reading, read)
               : FAIL(reading->error,
                      "this maze's format has fixed symbols, so it takes no legend");
}

static bool has_only_native_symbols(const symbol_grid_t *grid)
{
    bool is_native = true;
    for (int32_t i = 0; i < grid->symbol_count; i++) {
        span_t text = grid->symbols[i].text;
        int32_t letter = text.data[0] >= 'a' ? text.data[0] - ('a' - 'A') : text.data[0];
        /* Ours has at most two of a digit, for a start between two tiles. */
        is_native &= letter < '1' || letter > '4' || grid->symbols[i].count <= 2;
        is_native &= i == grid_find(grid, BLANK_SYMBOL) ||
                     (text.size == 1 && (native_tile(letter) >= 0 || strchr("PFG1234TDS", letter)));
    }
    return is_native;
}

/* A row such as "WWW WWW" looks like words too, but it is as long as the next. */
static span_t without_title(span_t text)
{
    lines_t title = {.rest = text};
    lines_next(&title);
    lines_t next = title;
    bool has_title =
        lines_next(&next) && is_caption(title.line, '#') && holds(span_trim(title.line), ' ') &&
        span_characters(span_trim(title.line)) != span_characters(span_trim(next.line));
    return has_title ? title.rest : text;
}

/* A bare drawing may be Pelita's, or have symbols of its own, which then need a legend. */
static bool read_drawing(reading_t *reading, maze_reader_t *usual)
{
    symbol_grid_t grid = {.at = span_trim(reading->text).data};
    span_t rows = without_title(reading->text);
    bool has_legend = legend_text(reading->legend).size > 0;
    bool is_spaced = false;
    /* Only what could be a board is worth the trouble unasked. */
    if (has_legend || reading->text.size <= 4 * MAZE_PLAY_TILES_MAX) {
        grid_add_drawing(&grid, rows, false);
        is_spaced = grid_drop_separators(&grid);
    }
    bool is_whole = !grid.fault_at && grid.height >= 3;
    bool is_foreign = has_legend || is_spaced || grid_pelita_bots(&grid) ||
                      (is_whole && usual == read_native && !has_only_native_symbols(&grid) &&
                       grid_count(&grid, "#") == 0);
    if (is_foreign && rows.data != reading->text.data) {
        MAZE_WARN(reading->warnings, "the first line was skipped as a title");
    }
    bool done = is_foreign ? read_grid(reading->text, &grid, reading->legend, &reading->draft,
                                       reading->warnings, reading->error)
                           : read_in_format(reading, usual);
    if (!done && !is_foreign && is_whole && !has_only_native_symbols(&grid)) {
        /* The error has the place of the first strange symbol. A dialog can ask about them all. */
        symbol_meanings_find(reading->text, &grid, reading->legend);
        error_set(reading->error, "%s, or give a --legend", reading->error->text);
    }
    bytes_free(&grid.cells);
    return done;
}

static bool read_table(reading_t *reading, symbol_grid_t *grid)
{
    if (grid->at != span_trim(reading->text).data) {
        MAZE_WARN(reading->warnings, "what is above line %d was skipped as a title",
                  line_holding(reading->text, grid->at).number);
    }
    bool done = read_grid(reading->text, grid, reading->legend, &reading->draft, reading->warnings,
                          reading->error);
    bytes_free(&grid->cells);
    return done;
}

/* A header decides the format. Without one, a table or code that holds a maze does, and then the
 * symbol that starts most lines. */
static bool read_any_format(reading_t *reading)
{
    span_t text = reading->text;
    survey_t survey = survey_lines(text);
    int32_t wanted = 0;
    if (!find_wanted_maze(reading->legend, &wanted, reading->error)) {
        return false;
    }
    if (survey.has_title) {
        return read_without_legend(reading, read_native);
    }
    symbol_grid_t table = {0};
    if (grid_add_table(&table, text)) {
        return read_table(reading, &table);
    }
    bool has_brackets = holds(text, '[') || holds(text, '{');
    if (has_brackets || holds(text, '(') || holds(text, '"') || holds(text, '\'') ||
        holds(text, '`')) {
        found_maze_t found;
        code_search(text, wanted, &found);
        bool is_code = found.is_convincing ||
                       (has_brackets && 2 * (survey.percents + survey.hashes) <= survey.count);
        bool done = is_code && read_code(reading, &found, wanted);
        bytes_free(&found.grid.cells);
        if (is_code) {
            return done;
        }
    }
    if (survey.has_size && survey.percents == 0) {
        return read_without_legend(reading, read_moving_ai);
    }
    bool is_berkeley = survey.percents > survey.hashes || (holds(text, '%') && !holds(text, '#'));
    return read_drawing(reading, is_berkeley ? read_berkeley : read_native);
}

static bool read_draft(reading_t *reading)
{
    if (span_trim(reading->text).size == 0) {
        return FAIL(reading->error, "line 1, column 1: the file is empty");
    }
    if (!read_any_format(reading)) {
        return false;
    }
    const maze_t *maze = reading->draft.maze;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        if (maze_is_open(maze, maze_tile_at(maze, i))) {
            return true;
        }
    }
    return FAIL(reading->error, "line 1, column 1: the maze is all walls");
}

maze_t *maze_read_with_legend(span_t text, legend_t *legend, maze_warnings_t *warnings,
                              error_text_t *error)
{
    legend->count = legend->maze_count = legend->maze_number = 0;
    if (text.size > MAZE_FILE_MAX) {
        error_set(error, "the maze is over the limit of %d MiB", MAZE_FILE_MAX >> 20);
        return NULL;
    }
    if (starts_with(text, "PK\x03\x04") || starts_with(text, "\xD0\xCF\x11\xE0")) {
        error_set(error,
                  "line 1, column 1: this is a workbook or a document. Save it as plain text, "
                  "or as CSV with one tile in each cell");
        return NULL;
    }
    bytes_t decoded = {0};
    bool done = text_from_file(text, &decoded, error);
    reading_t reading = {
        .text = bytes_span(&decoded), .legend = legend, .warnings = warnings, .error = error};
    done = done && read_draft(&reading);
    bytes_free(&decoded);
    if (!done) {
        maze_destroy(reading.draft.maze);
        return NULL;
    }
    if (warnings) {
        warnings->about_reading = warnings->count;
    }
    maze_complete(&reading.draft, warnings);
    return reading.draft.maze;
}

maze_t *maze_read(span_t text, maze_warnings_t *warnings, error_text_t *error)
{
    return maze_read_with_legend(text, &(legend_t){0}, warnings, error);
}
