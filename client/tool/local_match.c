#include "client/tool/local_match.h"

#include "base/hash.h"
#include "base/text.h"
#include "bot/offline_match.h"
#include "client/core/scene_fill.h"
#include "client/tool/external_bot/dialogue.h"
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
    dialogue_t dialogues[SEATS_MAX];
    bot_answer_t answers[SEATS_MAX]; /* the latest of each */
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
    dialogue_t *dialogue = &table->dialogues[seat];
    if (!bot_protocol_is_due(&view, observation, dialogue->wants_lures)) {
        return true;
    }
    dialogue_ask(dialogue, match->maze, &view, observation);
    program_answer_t said = {.stick = input->sticks[seat]};
    table->has_failed[seat] =
        !program_ask(table->programs[seat], bytes_span(&dialogue->line), &said);
    dialogue_take_answer(dialogue, &said);
    *answer = (bot_answer_t){true, match->turn.number, match->turn.frame, said};
    obey(&said, seat, observation, input);
    return !table->has_failed[seat];
}

static void witness(void *context, const events_t *events)
{
    seated_bots_t *table = context;
    view_t view;
    view_capture(&table->match->map, &table->match->turn, &view);
    for (int32_t i = 0; i < events->count; i++) {
        scene_event_t event = scene_event_of(events->items[i], &view);
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            if (table->programs[seat]) {
                dialogue_add_event(&table->dialogues[seat], &event);
            }
        }
    }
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
    offline_play_with(match, levels, steer, witness, table, NULL, NULL);
    if (table->has_failed[last]) {
        *result = all_forfeit;
    }
}

/* Tells each program the result, and puts its marks and notes in the replay if there is room. */
static void conclude(seated_bots_t *table, local_match_t *local_match)
{
    bytes_t logs = {0};
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        dialogue_t *dialogue = &table->dialogues[seat];
        if (table->programs[seat]) {
            bytes_t last_state = {0};
            dialogue_add_last_state(dialogue, &local_match->result, &last_state);
            program_tell_result(table->programs[seat], bytes_span(&last_state));
            bytes_free(&last_state);
            bytes_add(&logs, dialogue->log.bytes.data, dialogue->log.bytes.size);
        }
    }
    if (logs.size > 0 && local_match->replay.size > 0) {
        replay_annotate(&local_match->replay, bytes_span(&logs));
    }
    bytes_free(&logs);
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
    bool has_program = false;
    for (int32_t seat = 0; seat < local_setup->settings.seats; seat++) {
        levels[seat] = local_match->bot_specs[seat]->level;
        has_program |= table->programs[seat] != NULL;
        table->dialogues[seat].seats = local_setup->settings.seats;
    }
    offline_play_with(match, levels, steer, has_program ? witness : NULL, table,
                      local_match->wants_replay ? &source.log : NULL, &local_match->cleared_frames);
    source.stop_turn = match->turn.number;
    source.stop_frame = match->turn.frame;
    find_result(table, levels, &local_match->result);

    uint64_t id = local_match->seed;
    for (int32_t seat = 0; seat < local_setup->settings.seats; seat++) {
        standing_t *standing = &local_match->result.standings[seat];
        const char *own = local_match->replay_names[seat];
        text_copy(standing->name, NAME_SIZE, own ? own : local_match->names[seat]);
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
    conclude(table, local_match);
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
        dialogue_free(&table.dialogues[seat]);
    }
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
