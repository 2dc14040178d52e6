/* How to play, in a few pages with pictures. */
#pragma once

#include <stdint.h>

typedef struct app app_t;

typedef struct {
    int32_t page;
    double since; /* on the clock of ui.seconds */
} how_to_t;

void how_to_open(app_t *app);
