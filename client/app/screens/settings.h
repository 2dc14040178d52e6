/* The volumes and the looks, and the way to the keys and the names. */
#pragma once

#include <stdint.h>

typedef struct app app_t;

typedef struct {
    int32_t focus;
} settings_screen_t;

void settings_screen_open(app_t *app);
