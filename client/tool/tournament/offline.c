#include "client/tool/tournament/offline.h"

#include "client/tool/workers.h"

#include <pthread.h>
#include <stdio.h>

typedef struct {
    const order_t *order;

    pthread_mutex_t lock; /* over all below */
    pthread_cond_t changed;
    ledger_t *ledger;
    bool busy[ENTRANTS_MAX]; /* a bot is in one match at a time, so it may keep files */
    progress_t progress;
    bool failed;
    problem_t problem;
} hall_t;

static void show_progress(hall_t *hall)
{
    const tournament_t *tournament = hall->ledger->tournament;
    progress_show(&hall->progress, tournament->decided, tournament_expected_matches(tournament));
}

static bool record(hall_t *hall, int32_t fixture, const bout_t *bout, problem_t *problem)
{
    for (int32_t side = 0; side < 2; side++) {
        if (bout->faults[side]) {
            progress_clear(&hall->progress);
            fprintf(stderr, "%s forfeits against %s: %s\n", bout->names[side],
                    bout->names[1 - side], bout->faults[side]);
        }
    }
    if (bout->wants_replay && bout->replay.size == 0) {
        progress_clear(&hall->progress);
        fprintf(stderr, "match %s is too long for a replay\n", bout->result.match);
    }
    ruling_t ruling = ruling_of_result(fixture, &bout->result);
    const char *reasons[2] = {bout->faults[0], bout->faults[1]};
    return ledger_add(hall->ledger, &ruling, reasons, bytes_span(&bout->replay), problem);
}

/* Lets go of the lock while the match runs. */
static void play(hall_t *hall, int32_t fixture)
{
    const tournament_t *tournament = hall->ledger->tournament;
    const int32_t *sides = tournament->fixtures[fixture].sides;
    bout_t bout = {
        .seed = (uint64_t)tournament_match_seed(tournament, fixture),
        .wants_replay = hall->order->folder != NULL,
    };
    for (int32_t side = 0; side < 2; side++) {
        bout.contenders[side] = &hall->order->bots[sides[side]];
        bout.names[side] = tournament->plan.names[sides[side]];
        hall->busy[sides[side]] = true;
    }
    pthread_mutex_unlock(&hall->lock);
    problem_t problem;
    bool played = bout_play(&hall->order->venue, &bout, &problem);
    pthread_mutex_lock(&hall->lock);
    if (!hall->failed && !(played && record(hall, fixture, &bout, &problem))) {
        hall->failed = true;
        hall->problem = problem;
    }
    hall->busy[sides[0]] = hall->busy[sides[1]] = false;
    bout_free(&bout);
    show_progress(hall);
    pthread_cond_broadcast(&hall->changed);
}

static void *work(void *context)
{
    hall_t *hall = context;
    pthread_mutex_lock(&hall->lock);
    const tournament_t *tournament = hall->ledger->tournament;
    while (!hall->failed && !tournament_is_over(tournament)) {
        int32_t ready[ENTRANTS_MAX / 2];
        if (tournament_ready(tournament, hall->busy, ready) > 0) {
            play(hall, ready[0]);
        } else {
            pthread_cond_wait(&hall->changed, &hall->lock);
        }
    }
    pthread_mutex_unlock(&hall->lock);
    return NULL;
}

bool tournament_play_offline(const order_t *order, ledger_t *ledger, problem_t *problem)
{
    hall_t hall = {
        .order = order,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .ledger = ledger,
        .progress = progress_begin(true),
    };
    if (ledger->tournament->decided > 0) {
        fprintf(stderr, "going on after the %d matches that %s has already\n",
                ledger->tournament->decided, order->folder);
    }
    show_progress(&hall);
    workers_run(min_i32(order->jobs, order->plan.entrants / 2), work, &hall);
    progress_clear(&hall.progress);
    *problem = hall.problem;
    return !hall.failed;
}
