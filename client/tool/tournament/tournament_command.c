/* `tournament`: runs a tournament on this computer or on a server, as its arguments ask. */

#include "client/tool/commands.h"
#include "client/tool/tournament/hosted.h"
#include "client/tool/tournament/journal.h"
#include "client/tool/workers.h"

#include <pthread.h>
#include <stdio.h>

/* A tournament of bots on this computer, which several threads play at full speed. */
typedef struct {
    const tournament_args_t *tournament_args;

    pthread_mutex_t lock; /* over all below */
    pthread_cond_t changed;
    journal_t journal;
    bool busy[ENTRANTS_MAX]; /* a bot is in one match at a time, so it may keep files */
    progress_t progress;
    bool failed;
    error_text_t *error;
} runner_t;

static void show_progress(runner_t *runner)
{
    const tournament_t *tournament = runner->journal.tournament;
    progress_show(&runner->progress, tournament->decided, tournament_expected_matches(tournament));
}

static bool record(runner_t *runner, const series_t *series, error_text_t *error)
{
    for (const local_match_t *game = series->games; game < series->games + series->count; game++) {
        for (int32_t seat = 0; seat < 2; seat++) {
            if (game->faults[seat]) {
                progress_clear(&runner->progress);
                fprintf(stderr, "%s forfeits against %s: %s\n", game->names[seat],
                        game->names[1 - seat], game->faults[seat]);
            }
        }
        if (game->wants_replay && game->replay.size == 0) {
            progress_clear(&runner->progress);
            fprintf(stderr, "match %s is too long for a replay\n", game->result.match);
        }
    }
    return journal_add(&runner->journal, series, error);
}

/* Lets go of the lock while the games run. */
static void play(runner_t *runner, int32_t fixture)
{
    const tournament_t *tournament = runner->journal.tournament;
    const int32_t *sides = tournament->fixtures[fixture].sides;
    runner->busy[sides[0]] = runner->busy[sides[1]] = true;
    pthread_mutex_unlock(&runner->lock);
    error_text_t error;
    series_t series;
    bool played = series_play(runner->tournament_args, tournament, fixture, &series, &error);
    pthread_mutex_lock(&runner->lock);
    if (!runner->failed && !(played && record(runner, &series, &error))) {
        runner->failed = true;
        *runner->error = error;
    }
    runner->busy[sides[0]] = runner->busy[sides[1]] = false;
    series_free(&series);
    show_progress(runner);
    pthread_cond_broadcast(&runner->changed);
}

static void *work(void *context)
{
    runner_t *runner = context;
    pthread_mutex_lock(&runner->lock);
    const tournament_t *tournament = runner->journal.tournament;
    while (!runner->failed && !tournament_is_over(tournament)) {
        int32_t ready[ENTRANTS_MAX / 2];
        if (tournament_ready(tournament, runner->busy, ready) > 0) {
            play(runner, ready[0]);
        } else {
            pthread_cond_wait(&runner->changed, &runner->lock);
        }
    }
    pthread_mutex_unlock(&runner->lock);
    return NULL;
}

/* Plays all that is left. Progress and forfeits go to standard error. */
static bool play_the_rest(runner_t *runner)
{
    const tournament_args_t *tournament_args = runner->tournament_args;
    int32_t decided = runner->journal.tournament->decided;
    if (decided > 0) {
        fprintf(stderr, "going on after the %d matches that %s has already\n", decided,
                tournament_args->folder);
    }
    show_progress(runner);
    workers_run(min_i32(tournament_args->jobs, tournament_args->plan.entrants / 2), work, runner);
    progress_clear(&runner->progress);
    return !runner->failed;
}

static bool tournament_run_offline(tournament_args_t *tournament_args, error_text_t *error)
{
    settings_t *settings = &tournament_args->local_setup.settings;
    bool names_rules = tournament_args->server.request.terms.settings.rules != RULES_DEFAULT;
    if (!names_rules && settings->rules == RULES_DUEL && tournament_args->folder &&
        journal_is_of_plain_battles(tournament_args->folder)) {
        settings->rules = RULES_BATTLE;
    }
    if (!local_setup_choose_maze(&tournament_args->local_setup, tournament_args->maze, error)) {
        return false;
    }
    runner_t runner = {
        .tournament_args = tournament_args,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .progress = progress_begin(true),
        .error = error,
    };
    bytes_t json = {0};
    bool done = journal_open(&runner.journal, tournament_args, error) && play_the_rest(&runner) &&
                journal_export(&runner.journal, tournament_args, &json, error);
    command_print(&json); /* even if the folder could not take it */
    journal_close(&runner.journal);
    return done;
}

bool command_tournament(args_t *args, error_text_t *error)
{
    tournament_args_t tournament_args = {0};
    bool done =
        tournament_args_read(args, &tournament_args, error) &&
        tournament_args_open_sandbox(&tournament_args, error) &&
        (tournament_args.server.given.address ? tournament_run_on_server
                                              : tournament_run_offline)(&tournament_args, error);
    tournament_args_free(&tournament_args);
    return done;
}
