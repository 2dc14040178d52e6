#include "client/tool/commands.h"

#include "client/tool/tournament/hosted.h"
#include "client/tool/tournament/offline.h"

#include <stdio.h>
#include <stdlib.h>

static bool hold_here(order_t *order, problem_t *problem)
{
    if (!venue_choose_maze(&order->venue, order->maze, problem)) {
        return false;
    }
    ledger_t ledger;
    bytes_t json = {0};
    bool done = ledger_open(&ledger, order, problem) &&
                tournament_play_offline(order, &ledger, problem) &&
                ledger_export(&ledger, &json, problem);
    fputs(bytes_text(&json), stdout); /* even if the folder could not take it */
    bytes_free(&json);
    ledger_close(&ledger);
    return done;
}

int command_tournament(args_t *args)
{
    order_t order = {0};
    problem_t problem;
    bool done = order_read(args, &order, &problem) &&
                (order.server.place.address ? hold_on_server : hold_here)(&order, &problem);
    order_free(&order);
    return args->failed ? EXIT_USAGE : done ? EXIT_SUCCESS : command_fail(&problem);
}
