/* The scores of the server that is being visited. */
#pragma once

typedef struct app app_t;

/* Opens on the leaderboard, and goes back to whatever the visit shows. */
void scores_open(app_t *app);

void scores_update(app_t *app);

/* Opens the replay of a match that was asked for, once it has arrived, and then empties the id. */
void scores_open_replay(app_t *app, char *awaited);
