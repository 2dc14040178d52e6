/* The `key: value` lines of the own format. */
#pragma once

#include "map/formats.h"

/* Whether the line has the shape of a setting, known or not. */
bool is_setting(span_t line);

/* Applies the current line to a draft whose tiles are all there. `seen` starts at 0. */
bool read_setting(const lines_t *lines, maze_draft_t *draft, uint32_t *seen, error_text_t *error);

/* Skips spaces, commas, brackets and a closing comment. */
void setting_skip_separators(span_t *text);

/* Takes a number, in halves, and the separators after it. */
bool setting_take_number(span_t *text, int32_t *halves);
