/* One match between bots on this computer, in lockstep: the rules wait for every answer. */
#pragma once

#include "client/tool/contender.h"
#include "client/tool/program/program.h"
#include "match/result.h"

/* What a series of bouts has in common. */
typedef struct {
    settings_t settings; /* complete */
    maze_t *maze;        /* NULL for generated ones */
    program_options_t programs;
} venue_t;

/* Takes what --maze named, or NULL. The caller destroys the maze, also after a failure. */
bool venue_choose_maze(venue_t *venue, const char *name, problem_t *problem);

typedef struct {
    uint64_t seed;
    const contender_t *contenders[SEATS_MAX];
    const char *names[SEATS_MAX];
    bool wants_replay;

    result_t result;
    char *faults[SEATS_MAX]; /* program_fault() of those who forfeited */
    bytes_t replay;          /* empty if the match is too long to have one */
} bout_t;

/* Any thread may call it. False only if this computer could not start a program. */
bool bout_play(const venue_t *venue, bout_t *bout, problem_t *problem);
void bout_free(bout_t *bout);
