/* The sizes of default battles' replays, and what a long one costs: `replay-bench [MATCHES]`. */
#include "base/hash.h"
#include "base/text.h"
#include "bot/bot.h"
#include "client/core/replay_player.h"
#include "data/mazes.h"
#include "platform/system.h"
#include "protocol/replay/bots.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEKS = 1000, FIDGET_FRAMES = 8 };

/* A normal bot who lets go and presses again at random, as a person at a keyboard does. */
static void fidget(match_t *match, bot_t *bot, input_log_t *log, rng_t *rng)
{
    turn_t *turn = &match->turn;
    int32_t seat = turn->actor_seats[0];
    observation_t sight;
    observation_of_turn(&sight, &match->map, turn, MODE_BATTLE, seat);
    turn_input_t input = turn_held_input(turn);
    input.sticks[seat] = rng_below(rng, FIDGET_FRAMES) == 0 ? (dir_t)rng_below(rng, DIRS + 1)
                                                            : bot_choose(bot, &sight, BOT_NORMAL);
    input_log_add_input(log, turn, &input);
    events_t events;
    turn_step(&match->map, turn, &input, &events);
}

typedef struct {
    int64_t largest, total, log_total;
    micros_t building;
} tally_t;

static void count(tally_t *tally, bytes_t *file)
{
    tally->largest = max_i64(tally->largest, (int64_t)file->size);
    tally->total += (int64_t)file->size;
    bytes_free(file);
}

static bool count_fidgets(tally_t *tally, const maze_t *maze, uint64_t seed, error_text_t *error)
{
    replay_source_t source = {.seed = seed, .chosen = maze};
    settings_complete(&source.settings, error);
    match_t *match = match_create(&source.settings, maze, seed);
    bot_t *bot = bot_create(match->maze);
    rng_t rng = {.seed = seed};
    while (!turn_is_over(&match->turn) || match_next_turn(match)) {
        fidget(match, bot, &source.log, &rng);
    }
    match_result(match, &source.result);
    source.stop_turn = match->turn.number;
    source.stop_frame = match->turn.frame;
    bytes_t file = {0};
    micros_t start = system_now();
    bool done = replay_build(&source, &file);
    tally->building += system_now() - start;
    tally->log_total += (int64_t)source.log.bytes.size;
    count(tally, &file);
    input_log_free(&source.log);
    bot_destroy(bot);
    match_destroy(match);
    return done || FAIL(error, "a battle has no replay");
}

static bool measure_long_match(const maze_t *maze, error_text_t *error)
{
    bytes_t file = {0};
    settings_t settings = {.rules = RULES_BATTLE, .rounds = 75, .bot_level = BOT_EASY};
    bool built = replay_of_bots(&settings, maze, 1, &file, error);
    micros_t start = system_now();
    replay_player_t *player = built ? replay_player_open(bytes_span(&file), error) : NULL;
    micros_t opened = system_now();
    bool done = player && replay_player_show_minds(player, true, error);
    if (done) {
        micros_t verified = system_now();
        int32_t positions = replay_player_replay(player)->positions;
        scene_t scene = {0};
        for (rng_t rng = {0}; rng.draws < SEEKS;) {
            replay_player_seek(player, rng_below(&rng, positions));
            replay_player_scene(player, 0, &scene);
        }
        printf("%d minutes: %zu bytes, open %.0f ms, verify %.0f ms, seek with minds %.2f ms\n",
               positions / FRAMES_PER_SECOND / 60, file.size, (double)(opened - start) / 1000,
               (double)(verified - opened) / 1000,
               (double)(system_now() - verified) / 1000 / SEEKS);
        scene_free(&scene);
    }
    replay_player_close(player);
    bytes_free(&file);
    return done;
}

int main(int argc, char **argv)
{
    int64_t matches = 150;
    if (argc > 1 && !text_to_integer(argv[1], 1, 100000, &matches)) {
        fprintf(stderr, "usage: replay-bench [MATCHES]\n");
        return EXIT_FAILURE;
    }
    error_text_t error;
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    tally_t bots = {0}, fidgets = {0};
    bool done = true;
    for (int32_t seed = 0; done && seed < matches; seed++) {
        bytes_t file = {0};
        settings_t settings = {.rules = RULES_BATTLE, .bot_level = BOT_EASY + seed % 3};
        done = replay_of_bots(&settings, maze, (uint64_t)seed, &file, &error) &&
               count_fidgets(&fidgets, maze, (uint64_t)seed, &error);
        count(&bots, &file);
    }
    double all = (double)matches;
    printf("bots: mean %.0f bytes, largest %d\n", (double)bots.total / all, (int)bots.largest);
    printf("fidgets: mean %.0f bytes, largest %d, log %.0f bytes, build %.1f ms\n",
           (double)fidgets.total / all, (int)fidgets.largest, (double)fidgets.log_total / all,
           (double)fidgets.building / 1000 / all);
    done = done && measure_long_match(maze, &error);
    if (!done) {
        fprintf(stderr, "%s\n", error.text);
    }
    maze_destroy(maze);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
