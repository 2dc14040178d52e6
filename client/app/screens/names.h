/* The names that this computer holds, and taking them to another. */
#pragma once

#include "client/native/identity.h"

typedef struct app app_t;

typedef struct {
    identity_t *list;
    int32_t count;
    int32_t focus; /* 0 for all of them, then one for each */
    int32_t first; /* of those in sight */
    int32_t action;
    error_text_t error; /* why there is no list */
} names_screen_t;

void names_screen_open(app_t *app);
void names_screen_close(names_screen_t *screen);

/* Imports a dropped file, if this screen is showing. */
bool names_screen_take_file(app_t *app, const char *path);
