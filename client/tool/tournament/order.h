/* A tournament as the command line asks for it, wherever it is then held. */
#pragma once

#include "client/tool/bout.h"
#include "tournament/tournament.h"

typedef struct {
    tournament_plan_t plan; /* its seed is a random one unless settings.has_seed */
    contender_t bots[ENTRANTS_MAX];
    venue_t venue;             /* without its maze */
    const char *maze, *folder; /* NULL unless given */
    int32_t jobs;
} order_t;

/* A fault in the arguments fails them; one in the roster's file sets the problem. */
bool order_read(args_t *args, order_t *order, problem_t *problem);
void order_free(order_t *order);
