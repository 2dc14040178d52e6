/* The user's own results, from the library: a list to watch or delete them from. */
#pragma once

#include "client/app/personal_stats.h"

typedef struct app app_t;

enum { REPLAYS_PER_PAGE = 8 };

/* Starts zeroed. */
typedef struct {
    local_history_page_t page; /* its `damage` also tells of a library that cannot be read */
    personal_stats_t personal_stats;
    int64_t bests[REPLAYS_PER_PAGE]; /* for the entries of the page */
    int32_t page_number;             /* from 0 */
    int32_t focus;
    bool open;
    bool asks_to_delete;
} replays_screen_t;

void replays_open(app_t *app);
void replays_close(replays_screen_t *screen);
