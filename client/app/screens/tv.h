/* What a TV shows while nothing is live, and how it outlasts its server. */
#pragma once

#include "base/error.h"

typedef struct app app_t;

typedef struct {
    bool is_off_air;
    error_text_t why;
    double retry_at, refresh_at; /* on the clock of ui.seconds */
} tv_t;

/* Hangs up a failed link. */
void tv_retry_later(app_t *app);
void tv_update(app_t *app);
