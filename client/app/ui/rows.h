/* Lists and menus of rows, of which one has the focus. */
#pragma once

#include "client/app/ui/widgets.h"

/* A click's row, or else the focus moved up or down through a ring. */
int32_t rows_step(int32_t focus, int32_t count, ui_input_t input);

/* The next of the values that a row offers. The present one may lie between them. */
int32_t rows_next_stop(const int32_t *stops, size_t count, int32_t value, int32_t step);

/* The background of a row that can be chosen. Returns the room for its words. */
box_t rows_draw_row(ui_t *ui, box_t box, int32_t row, bool focused);

typedef struct {
    int32_t first, end;
    box_t box; /* for those rows */
} visible_rows_t;

/* Scrolls a list so that its focus is in sight, and draws arrows if it does not all fit. `first` is
 * kept between frames. The list's rows are numbered from `base`, which the focus may be outside. */
visible_rows_t rows_scroll(ui_t *ui, box_t box, double row_height, int32_t base, int32_t count,
                           int32_t focus, int32_t *first);

/* Quiet words in the middle of a list that has no rows. */
void rows_draw_none(const ui_t *ui, box_t box, const char *text);
