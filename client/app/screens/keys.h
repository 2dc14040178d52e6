/* Choosing the keys and the pads' buttons. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct app app_t;

typedef struct {
    int32_t focus;      /* a slot, or SLOTS for the reset button */
    double waits_until; /* for a press, on the clock of ui.seconds */
} keys_screen_t;

void keys_screen_open(app_t *app);

/* Whether the next press is the new binding, whatever it means now. */
bool keys_screen_waits(const app_t *app);
