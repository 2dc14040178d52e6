#include "client/tool/bout.h"

#include "base/hash.h"
#include "base/text.h"
#include "client/tool/program/dialogue.h"
#include "match/offline.h"
#include "os/maze_files.h"
#include "protocol/replay.h"
#include "view/capture.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    bool is_given;
    int32_t turn, frame;
    dir_t stick;
} answer_t;

typedef struct {
    match_t *match;
    program_t *programs[SEATS_MAX];
    bytes_t state;
    answer_t answers[SEATS_MAX]; /* the latest of each */
    bool has_failed[SEATS_MAX];
    bool is_decided; /* by forfeits, and goes on only to try the program that is left */
} table_t;

bool venue_choose_maze(venue_t *venue, const char *name, problem_t *problem)
{
    settings_t *settings = &venue->settings;
    name = name ? name : mode_default_maze(settings->mode);
    if (!text_equal_any_case(name, RANDOM_MAZE)) {
        venue->maze = maze_load(name, NULL, problem);
        if (!venue->maze) {
            return false;
        }
    }
    text_copy(settings->maze, sizeof settings->maze, venue->maze ? venue->maze->name : RANDOM_MAZE);
    maze_t *played = match_maze(settings, venue->maze, 0, problem);
    bool playable = played != NULL;
    maze_destroy(played);
    return playable;
}

static bool steer(void *context, int32_t seat, const sight_t *sight, dir_t *stick)
{
    table_t *table = context;
    const match_t *match = table->match;
    answer_t *answer = &table->answers[seat];
    if (table->has_failed[seat]) {
        return true;
    }
    /* The frame of a forfeit is begun again when the match goes on. */
    if (table->is_decided && answer->is_given && answer->turn == match->turn.number &&
        answer->frame == match->turn.frame) {
        *stick = answer->stick;
        return true;
    }
    view_t view;
    view_capture(&match->map, &match->turn, &view);
    if (!dialogue_is_due(&view, sight)) {
        return true;
    }
    table->state.size = 0;
    dialogue_add_state(&table->state, match->maze, &view, sight, match->settings.seats);
    table->has_failed[seat] = !program_ask(table->programs[seat], bytes_span(&table->state), stick);
    *answer = (answer_t){true, match->turn.number, match->turn.frame, *stick};
    return !table->has_failed[seat];
}

/* The program that is the last one in a match, or NO_SEAT. */
static int32_t last_program(const table_t *table)
{
    int32_t left = 0;
    int32_t last = NO_SEAT;
    for (int32_t seat = 0; seat < table->match->settings.seats; seat++) {
        left += !table->has_failed[seat];
        last = !table->has_failed[seat] && table->programs[seat] ? seat : last;
    }
    return left == 1 && !mode_has_lives(table->match->settings.mode) ? last : NO_SEAT;
}

/* Of two broken programs, the one that lasts longer must not win. So one that is left alone plays
 * the match to its end, and forfeits too if it fails. The scores stay those of the first forfeit.
 */
static void find_result(table_t *table, const bot_level_t levels[SEATS_MAX], result_t *result)
{
    match_t *match = table->match;
    match_result(match, result);
    int32_t last = last_program(table);
    if (last == NO_SEAT) {
        return;
    }
    result_t all_forfeit;
    match->forfeited[last] = true;
    match_result(match, &all_forfeit);
    memset(match->forfeited, 0, sizeof match->forfeited);
    table->is_decided = true;
    offline_play_with(match, levels, steer, table, NULL);
    if (table->has_failed[last]) {
        *result = all_forfeit;
    }
}

static void play(const venue_t *venue, bout_t *bout, table_t *table)
{
    replay_source_t source = {venue->settings, bout->seed, venue->maze, .date = time(NULL)};
    source.settings.has_seed = true;
    source.settings.seed = (int64_t)(bout->seed & INT64_MAX);
    match_t *match = table->match = match_create(&source.settings, venue->maze, bout->seed);
    bot_level_t levels[SEATS_MAX] = {0};
    for (int32_t seat = 0; seat < venue->settings.seats; seat++) {
        levels[seat] = bout->contenders[seat]->level;
    }
    offline_play_with(match, levels, steer, table, bout->wants_replay ? &source.log : NULL);
    source.stop_turn = match->turn.number;
    source.stop_frame = match->turn.frame;
    find_result(table, levels, &bout->result);

    uint64_t id = bout->seed;
    for (int32_t seat = 0; seat < venue->settings.seats; seat++) {
        standing_t *standing = &bout->result.standings[seat];
        text_copy(standing->name, NAME_SIZE, bout->names[seat]);
        for (const char *letter = standing->name; *letter; letter++) {
            id = hash_of(id, seat, (uint8_t)*letter);
        }
        bout->faults[seat] =
            standing->forfeited ? strdup(program_fault(table->programs[seat])) : NULL;
    }
    snprintf(bout->result.match, MATCH_ID_SIZE, "%016" PRIx64, id);
    if (bout->wants_replay) {
        source.result = bout->result;
        replay_build(&source, &bout->replay);
    }
    match_log_free(&source.log);
    match_destroy(match);
}

bool bout_play(const venue_t *venue, bout_t *bout, problem_t *problem)
{
    table_t table = {0};
    bool started = true;
    for (int32_t seat = 0; seat < venue->settings.seats && started; seat++) {
        const contender_t *contender = bout->contenders[seat];
        if (contender->level == BOT_NONE) {
            table.programs[seat] =
                program_start(bout->names[seat], contender->text, &venue->programs, problem);
            started = table.programs[seat] != NULL;
        }
    }
    if (started) {
        play(venue, bout, &table);
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        program_stop(table.programs[seat]);
    }
    bytes_free(&table.state);
    return started;
}

void bout_free(bout_t *bout)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        free(bout->faults[seat]);
    }
    bytes_free(&bout->replay);
}
