/* `tournament`: runs a tournament on this computer or on a server, as its arguments ask. */
#include "client/tool/commands.h"

#include "client/tool/tournament/hosted.h"
#include "client/tool/tournament/offline.h"

#include <stdio.h>
#include <stdlib.h>

static bool tournament_run_offline(tournament_args_t *tournament_args, error_text_t *error)
{
    if (!local_setup_choose_maze(&tournament_args->local_setup, tournament_args->maze, error)) {
        return false;
    }
    journal_t journal;
    bytes_t json = {0};
    bool done = journal_open(&journal, tournament_args, error) &&
                tournament_play_offline(tournament_args, &journal, error) &&
                journal_export(&journal, &json, error);
    fputs(bytes_text(&json), stdout); /* even if the folder could not take it */
    bytes_free(&json);
    journal_close(&journal);
    return done;
}

int command_tournament(args_t *args)
{
    tournament_args_t tournament_args = {0};
    error_text_t error;
    bool done =
        tournament_args_read(args, &tournament_args, &error) &&
        (tournament_args.server.given.address ? tournament_run_on_server
                                              : tournament_run_offline)(&tournament_args, &error);
    tournament_args_free(&tournament_args);
    return args->failed ? EXIT_USAGE : done ? EXIT_SUCCESS : command_fail(&error);
}
