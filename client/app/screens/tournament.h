/* One tournament's table: where the reader stands, the standings and the fixtures. */
#pragma once

typedef struct app app_t;

/* Places the first focus, and opens a replay that was asked for once it has arrived. */
void tournament_screen_update(app_t *app);
