#include "client/tool/commands.h"

#include "client/tool/tournament/hosted.h"
#include "client/tool/tournament/offline.h"

#include <stdio.h>
#include <stdlib.h>

static bool hold_here(tournament_args_t *order, error_text_t *error)
{
    if (!local_setup_choose_maze(&order->local_setup, order->maze, error)) {
        return false;
    }
    journal_t journal;
    bytes_t json = {0};
    bool done = journal_open(&journal, order, error) &&
                tournament_play_offline(order, &journal, error) &&
                journal_export(&journal, &json, error);
    fputs(bytes_text(&json), stdout); /* even if the folder could not take it */
    bytes_free(&json);
    journal_close(&journal);
    return done;
}

int command_tournament(args_t *args)
{
    tournament_args_t order = {0};
    error_text_t error;
    bool done = tournament_args_read(args, &order, &error) &&
                (order.server.place.address ? hold_on_server : hold_here)(&order, &error);
    tournament_args_free(&order);
    return args->failed ? EXIT_USAGE : done ? EXIT_SUCCESS : command_fail(&error);
}
