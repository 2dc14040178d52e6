#include "client/app/series.h"

#include <string.h>

void series_count(series_t *series, const result_t *result)
{
    bool is_same = series->seats == result->seats;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        is_same &= strcmp(series->names[seat], result->standings[seat].name) == 0;
    }
    if (!is_same) {
        *series = (series_t){0};
    }
    if (result->abandoned || MODES[result->mode].cooperative) {
        return;
    }
    series->seats = result->seats;
    series->draws += result->winner == NO_SEAT;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        memcpy(series->names[seat], result->standings[seat].name, NAME_SIZE);
        series->wins[seat] += seat == result->winner;
    }
}
