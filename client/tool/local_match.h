/* One match between bots on this computer, in lockstep: the rules wait for every answer. */
#pragma once

#include "client/tool/bot_spec.h"
#include "client/tool/external_bot/external_bot.h"
#include "match/result.h"

#include <jansson.h>

/* Where the modes with lives stop, unless --rounds says otherwise. */
enum { LOCAL_LEVELS_DEFAULT = 10 };

/* What a series of matches has in common. */
typedef struct {
    settings_t settings; /* complete */
    maze_t *maze;        /* NULL for generated ones */
    const char *legend;  /* what --legend gave, or NULL */
    program_options_t programs;
} local_setup_t;

/* Takes what --maze named, or NULL. The caller destroys the maze, also after a failure. */
bool local_setup_choose_maze(local_setup_t *local_setup, const char *name, error_text_t *error);

/* The options that decide how the matches are played, each under its flag's name. */
json_t *local_game_to_json(const settings_t *settings, const maze_t *maze);

typedef struct {
    uint64_t seed;
    const bot_spec_t *bot_specs[SEATS_MAX];
    const char *names[SEATS_MAX];
    const char *replay_names[SEATS_MAX]; /* NULL where it is the same */
    bool wants_replay;

    result_t result;
    char *faults[SEATS_MAX]; /* program_fault() of those who forfeited */
    bool never_started[SEATS_MAX];
    bytes_t replay;         /* empty if the match is too long to have one */
    bytes_t cleared_frames; /* as offline_play_with() gives them */
} local_match_t;

/* Any thread may call it. False only if this computer could not start a program. */
bool local_match_play(const local_setup_t *local_setup, local_match_t *local_match,
                      error_text_t *error);
void local_match_free(local_match_t *local_match);
