/* The question that comes before leaving, whenever that would cost somebody something. */
#pragma once

#include "client/app/app.h"

/* Leaves the room, or with `quit` the program: at once if there is nothing to ask. */
void leaving_ask(app_t *app, bool quit);

/* Withdraws the question when its reason has gone. */
void leaving_update(app_t *app);
void leaving_input(app_t *app, ui_input_t input);

/* The question, and what leaving would cost. */
banner_t leaving_words(const app_t *app);
void leaving_draw(app_t *app);
