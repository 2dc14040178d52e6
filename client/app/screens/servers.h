/* "Play online": the choice of a server. */
#pragma once

#include "client/app/ui/text_entry.h"
#include "client/native/discovery.h"
#include "client/native/recent.h"

typedef struct app app_t;

typedef struct {
    char typed[ADDRESS_TEXT_SIZE];
    caret_t caret;
    recent_t recent;
    discovery_t *discovery; /* only while a search runs */
    bool has_searched;
    found_t found;
    int32_t focus, first_shown;
} servers_t;

void servers_open(app_t *app);

/* Follows a search, and stops it when its screen has been left. */
void servers_update(app_t *app);
