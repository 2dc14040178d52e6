#include "client/tool/local_match.h"

#include "base/hash.h"
#include "base/text.h"
#include "bot/offline_match.h"
#include "client/tool/external_bot/bot_protocol.h"
#include "map/maze_write.h"
#include "map/playable.h"
#include "platform/maze_files.h"
#include "protocol/replay/replay.h"
#include "view/capture.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* So few that a bot cannot work out the match's seed from its own. */
enum { RANDOM_SEEDS = 4096 };

typedef struct {
    bool is_given;
    int32_t turn, frame;
    program_answer_t said;
} bot_answer_t;

typedef struct {
    match_t *match;
    external_bot_t *programs[SEATS_MAX];
    bytes_t state;
    bot_answer_t answers[SEATS_MAX]; /* the latest of each */
    bool wants_lures[SEATS_MAX], wants_snapshots[SEATS_MAX];
    bool has_failed[SEATS_MAX];
    bool is_decided; /* by forfeits, and goes on only to try the program that is left */
} seated_bots_t;

bool local_setup_choose_maze(local_setup_t *local_setup, const char *name, error_text_t *error)
{
    settings_t *settings = &local_setup->settings;
    name = name ? name : settings_default_maze(settings);
    if (!text_equal_any_case(name, RANDOM_MAZE)) {
        local_setup->maze = maze_load_with_legend(name, local_setup->legend, NULL, error);
        if (!local_setup->maze || !maze_check_room(local_setup->maze, error)) {
            return false;
        }
    }
    text_copy(settings->maze, sizeof settings->maze,
              local_setup->maze ? local_setup->maze->name : RANDOM_MAZE);
    maze_t *played = match_maze(settings, local_setup->maze, 0, error);
    bool playable = played != NULL;
    maze_destroy(played);
    return playable;
}

static json_int_t maze_digest(const maze_t *maze)
{
    bytes_t text = {0};
    if (maze) {
        maze_write(maze, &text);
    }
    uint64_t hash = hash_bytes(0, text.data, text.size);
    bytes_free(&text);
    return (json_int_t)(hash >> 11);
}

json_t *local_game_to_json(const settings_t *settings, const maze_t *maze)
{
    json_t *game = json_object();
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        const char *key = option->flag + strlen("--");
        int32_t value = option_get(option, settings);
        if (option->kind == TAKES_MAZE) {
            json_object_set_new(game, key, json_integer(maze_digest(maze)));
        } else if (option->changes_game &&
                   (option_applies(option, MODE_BATTLE) ||
                    option_applies(option, settings->mode)) &&
                   (option->kind != TAKES_WORD || option->words[value])) {
            json_object_set_new(game, key,
                                option->kind == TAKES_WORD     ? json_string(option->words[value])
                                : option->kind == TAKES_NUMBER ? json_integer(value)
                                                               : json_boolean(value));
        }
    }
    return game;
}

static void obey(const program_answer_t *said, int32_t seat, const observation_t *observation,
                 turn_input_t *input)
{
    if (observation->self >= 0) {
        input->sticks[seat] = said->stick;
    } else if (said->has_lure) {
        input->lure = (lure_order_t){observation->frame, said->lure};
    }
}

static bool steer(void *context, int32_t seat, const observation_t *observation,
                  turn_input_t *input)
{
    seated_bots_t *table = context;
    const match_t *match = table->match;
    bot_answer_t *answer = &table->answers[seat];
    if (table->has_failed[seat]) {
        return true;
    }
    /* The frame of a forfeit is begun again when the match goes on. */
    if (table->is_decided && answer->is_given && answer->turn == match->turn.number &&
        answer->frame == match->turn.frame) {
        obey(&answer->said, seat, observation, input);
        return true;
    }
    view_t view;
    view_capture(&match->map, &match->turn, &view);
    if (!bot_protocol_is_due(&view, observation, table->wants_lures[seat])) {
        return true;
    }
    table->state.size = 0;
    bot_protocol_add_state(&table->state, match->maze, &view, observation, match->settings.seats,
                           table->wants_snapshots[seat]);
    program_answer_t said = {.stick = input->sticks[seat]};
    table->has_failed[seat] = !program_ask(table->programs[seat], bytes_span(&table->state), &said);
    table->wants_lures[seat] |= said.wants_lures;
    table->wants_snapshots[seat] |= said.wants_snapshots;
    *answer = (bot_answer_t){true, match->turn.number, match->turn.frame, said};
    obey(&said, seat, observation, input);
    return !table->has_failed[seat];
}

/* The program that is the last one in a match, or NO_SEAT. */
static int32_t last_program(const seated_bots_t *table)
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
static void find_result(seated_bots_t *table, const bot_level_t levels[SEATS_MAX], result_t *result)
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
    offline_play_with(match, levels, steer, table, NULL, NULL);
    if (table->has_failed[last]) {
        *result = all_forfeit;
    }
}

static void play(const local_setup_t *local_setup, local_match_t *local_match, seated_bots_t *table)
{
    replay_source_t source = {local_setup->settings, local_match->seed, local_setup->maze,
                              .date = local_setup->programs.is_repeatable ? 0 : time(NULL)};
    source.settings.has_seed = true;
    source.settings.seed = (int64_t)(local_match->seed & INT64_MAX);
    match_t *match = table->match =
        match_create(&source.settings, local_setup->maze, local_match->seed);
    bot_level_t levels[SEATS_MAX] = {0};
    for (int32_t seat = 0; seat < local_setup->settings.seats; seat++) {
        levels[seat] = local_match->bot_specs[seat]->level;
    }
    offline_play_with(match, levels, steer, table, local_match->wants_replay ? &source.log : NULL,
                      &local_match->cleared_frames);
    source.stop_turn = match->turn.number;
    source.stop_frame = match->turn.frame;
    find_result(table, levels, &local_match->result);

    uint64_t id = local_match->seed;
    for (int32_t seat = 0; seat < local_setup->settings.seats; seat++) {
        standing_t *standing = &local_match->result.standings[seat];
        text_copy(standing->name, NAME_SIZE, local_match->names[seat]);
        for (const char *letter = standing->name; *letter; letter++) {
            id = hash_of(id, seat, (uint8_t)*letter);
        }
        local_match->faults[seat] =
            standing->forfeited ? strdup(program_fault(table->programs[seat])) : NULL;
        local_match->never_started[seat] =
            standing->forfeited && program_never_started(table->programs[seat]);
    }
    snprintf(local_match->result.match, MATCH_ID_SIZE, "%016" PRIx64, id);
    if (local_match->wants_replay) {
        source.result = local_match->result;
        replay_build(&source, &local_match->replay);
    }
    input_log_free(&source.log);
    match_destroy(match);
}

bool local_match_play(const local_setup_t *local_setup, local_match_t *local_match,
                      error_text_t *error)
{
    seated_bots_t table = {0};
    bool started = true;
    for (int32_t seat = 0; seat < local_setup->settings.seats && started; seat++) {
        const bot_spec_t *bot_spec = local_match->bot_specs[seat];
        if (bot_spec->level == BOT_NONE) {
            program_options_t options = local_setup->programs;
            options.random_seed = 1 + hash_below(hash_add(local_match->seed, seat), RANDOM_SEEDS);
            table.programs[seat] =
                program_start(local_match->names[seat], bot_spec, &options, error);
            started = table.programs[seat] != NULL;
        }
    }
    if (started) {
        play(local_setup, local_match, &table);
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        program_stop(table.programs[seat]);
    }
    bytes_free(&table.state);
    return started;
}

void local_match_free(local_match_t *local_match)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        free(local_match->faults[seat]);
    }
    bytes_free(&local_match->replay);
    bytes_free(&local_match->cleared_frames);
}
