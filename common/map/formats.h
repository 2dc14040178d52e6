/* What the readers of the maze formats share. Each fills a draft from the output of
 * text_from_file(); on failure the draft may hold a maze, which the caller destroys. */
#pragma once

#include "base/lines.h"
#include "map/maze_complete.h"
#include "map/symbol_grid.h"

#define NATIVE_FORMAT_TITLE "pacbattle maze"

enum { NATIVE_FORMAT_VERSION = 1 };

typedef bool maze_reader_t(span_t text, maze_draft_t *draft, maze_warnings_t *warnings,
                           error_text_t *error);

maze_reader_t read_native, read_berkeley, read_moving_ai;

/* For a grid that was found in the text. It fills in the legend's table. */
bool read_grid(span_t text, const symbol_grid_t *grid, legend_t *legend, maze_draft_t *draft,
               maze_warnings_t *warnings, error_text_t *error);

/* The native format's symbol for a tile, and the reverse, which is -1 for any other character. */
char native_symbol(uint8_t tile);
int32_t native_tile(int32_t symbol);

/* A fault at a byte of the current line. It uses `error` from the caller's scope. */
#define FAIL_AT(lines, at, ...)                                                                    \
    (error_set(error, __VA_ARGS__), locate_error(error, lines, at), false)

void locate_error(error_text_t *error, const lines_t *lines, const uint8_t *at);

lines_t line_holding(span_t text, const uint8_t *at);

/* Whether the part is anywhere in the text, in any case. */
bool span_holds(span_t text, const char *part);

/* Refuses a maze that has grown past MAZE_SIDE_MAX at the current line. */
bool check_maze_size(const lines_t *lines, int32_t width, int32_t height, error_text_t *error);

/* Whether a line above a drawing is words about it, not a row of it. */
bool is_caption(span_t line, uint8_t wall);

/* In a setting's value, skips spaces, commas, brackets and a closing comment. */
void setting_skip_separators(span_t *text);

/* Takes a number such as 3 or 13.5, and the separators after it. Stores twice the number. */
bool setting_take_number(span_t *text, int32_t *halves);
