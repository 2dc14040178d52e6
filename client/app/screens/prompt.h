/* Questions that take one line of text: a name, a code, or a server's password. */
#pragma once

#include "base/error.h"
#include "client/app/ui/text_entry.h"
#include "client/core/address.h"

typedef struct app app_t;

typedef struct {
    const char *title;
    error_text_t detail;
    char text[ADDRESS_TEXT_SIZE];
    caret_t caret;
    int32_t player;
    bool (*take)(app_t *app, error_text_t *error); /* checks the answer, and acts on it */
    void (*then)(app_t *app);
    void (*back)(app_t *app);
} prompt_t;

/* These two put the answer in the plan and the saved settings before they go on. */
void prompt_ask_name(app_t *app, void (*then)(app_t *app), void (*back)(app_t *app));
void prompt_ask_other_name(app_t *app, int32_t player, const char *why, void (*then)(app_t *app),
                           void (*back)(app_t *app));

void prompt_ask_code(app_t *app);

/* These two dial again with the answer. */
void prompt_ask_name_code(app_t *app, int32_t player, const char *why, void (*back)(app_t *app));
void prompt_ask_password(app_t *app, const char *why);
