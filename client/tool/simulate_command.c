/* `simulate`: plays many matches between bots on several threads, and prints their totals. */

#include "base/hash.h"
#include "base/text.h"
#include "client/tool/commands.h"
#include "client/tool/local_match.h"
#include "client/tool/workers.h"
#include "platform/files.h"
#include "platform/system.h"
#include "protocol/json/writer.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MATCHES_MAX = 10000000, FAULTS_SHOWN_MAX = 3 };
enum { LEVEL_SECONDS_MAX = TURN_FRAMES_MAX / FRAMES_PER_SECOND };

/* Only sums, so the order in which matches finish makes no difference. */
typedef struct {
    int32_t matches;
    int32_t draws;
    int64_t wins[SEATS_MAX];
    int64_t wins_by_order[SEATS_MAX];
    int64_t scores[SEATS_MAX];
    int64_t deaths[SEATS_MAX];
    int64_t forfeits[SEATS_MAX];
    int64_t levels;
    int64_t cleared;
    int64_t cleared_by_seconds[LEVEL_SECONDS_MAX + 1];
} tally_t;

typedef struct {
    local_setup_t local_setup;
    bot_spec_t players[SEATS_MAX];
    char names[SEATS_MAX][NAME_SIZE]; /* in messages */
    char replay_names[SEATS_MAX][NAME_SIZE];
    int32_t matches;
    int32_t jobs;
    const char *replay_path;

    pthread_mutex_t lock; /* over all below */
    int32_t begun;
    tally_t tally;
    progress_t progress;
    bool failed;
    error_text_t *error;
} run_t;

/* A comma between a command's quotes belongs to it. */
static size_t item_length(const char *list)
{
    size_t length = 0;
    for (char quote = 0; list[length] && (quote || list[length] != ','); length++) {
        if (list[length] == quote) {
            quote = 0;
        } else if (!quote && strchr("'\"", list[length])) {
            quote = list[length];
        }
    }
    return length;
}

/* Returns how many there are. */
static int32_t read_players(args_t *args, const char *list, run_t *run)
{
    for (int32_t count = 0; count < SEATS_MAX; count++) {
        span_t item = {(const uint8_t *)list, item_length(list)};
        bot_spec_t *player = &run->players[count];
        if (!bot_spec_read(item, player, &args->error)) {
            args->failed = true;
            return 0;
        }
        snprintf(run->names[count], NAME_SIZE, "%s %d", player->level ? player->text : "program",
                 count + 1);
        char own[NAME_CHARACTERS_MAX - 1]; /* which leaves room for the seat's number */
        text_copy_printable(own, sizeof own, bot_spec_short_name(player));
        snprintf(run->replay_names[count], NAME_SIZE, "%s %d", own[0] ? own : "program", count + 1);
        if (!list[item.size]) {
            return count + 1;
        }
        list += item.size + 1;
    }
    ARGS_FAIL(args, "--players takes at most %d bots", SEATS_MAX);
    return 0;
}

static void seat_players(args_t *args, run_t *run, const char *players)
{
    settings_t *settings = &run->local_setup.settings;
    if (!players) {
        ARGS_FAIL(args, "name the bots, as in --players hard,easy");
        return;
    }
    int32_t count = read_players(args, players, run);
    if (args->failed) {
        return;
    }
    if (settings->bots || settings->bot_level) {
        ARGS_FAIL(args, "--players names every bot, so --bots and --bot-level do not apply");
    } else if (settings->seats && settings->seats != count) {
        ARGS_FAIL(args, "--seats is %d, but --players names %d", settings->seats, count);
    } else {
        settings->seats = count;
        args->failed = !settings_complete(settings, &args->error);
    }
}

/* Returns what --maze named, if anything. */
static const char *read_options(args_t *args, run_t *run)
{
    settings_t *settings = &run->local_setup.settings;
    const char *players = NULL;
    const char *maze = NULL;
    while (args_next(args)) {
        if (!args_int32(args, "--matches", 1, MATCHES_MAX, &run->matches) &&
            !args_text(args, "--players", &players) &&
            !args_int32(args, "--jobs", 1, JOBS_MAX, &run->jobs) &&
            !args_text(args, "--replay", &run->replay_path) &&
            !program_take_option(&run->local_setup.programs, args) &&
            !args_text(args, "--legend", &run->local_setup.legend) &&
            !settings_take_option(settings, args, &maze)) {
            args_reject(args);
        }
    }
    if (!args->failed) {
        seat_players(args, run, players);
    }
    if (!args->failed && run->replay_path && run->matches > 1) {
        ARGS_FAIL(args, "--replay keeps one match, so leave --matches out");
    }
    if (settings->rounds == 0) {
        settings->rounds = LOCAL_LEVELS_DEFAULT;
    }
    if (!settings->has_seed) {
        settings->seed = system_seed() >> 10; /* 53 bits survive any reader of JSON */
    }
    return maze;
}

static void count_result(tally_t *tally, const result_t *result)
{
    tally->matches++;
    tally->levels += result->level;
    if (result->winner == NO_SEAT) {
        tally->draws++;
    } else {
        tally->wins[result->winner]++;
        tally->wins_by_order[(result->winner - result->first + result->seats) % result->seats]++;
    }
    for (int32_t seat = 0; seat < result->seats; seat++) {
        tally->scores[seat] += result->standings[seat].score;
        tally->deaths[seat] += result->standings[seat].deaths;
        tally->forfeits[seat] += result->standings[seat].forfeited;
    }
}

static void count_cleared(tally_t *tally, const bytes_t *cleared_frames)
{
    const int32_t *frames = (const void *)cleared_frames->data;
    for (size_t i = 0; i < cleared_frames->size / sizeof *frames; i++) {
        tally->cleared++;
        tally->cleared_by_seconds[(frames[i] + FRAMES_PER_SECOND / 2) / FRAMES_PER_SECOND]++;
    }
}

static bool play(const run_t *run, int32_t number, local_match_t *local_match, error_text_t *error)
{
    uint64_t seed = (uint64_t)run->local_setup.settings.seed;
    *local_match =
        (local_match_t){number ? hash_add(seed, number) : seed, .wants_replay = run->replay_path};
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        local_match->bot_specs[seat] = &run->players[seat];
        local_match->names[seat] = run->names[seat];
        local_match->replay_names[seat] = run->replay_names[seat];
    }
    if (!local_match_play(&run->local_setup, local_match, error)) {
        return false;
    }
    if (run->replay_path && local_match->replay.size == 0) {
        return FAIL(error, "the match is too long for a replay");
    }
    return !run->replay_path ||
           file_replace(run->replay_path, bytes_span(&local_match->replay), error);
}

static void report_faults(run_t *run, int32_t number, const local_match_t *local_match)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (local_match->faults[seat] && run->tally.forfeits[seat] <= FAULTS_SHOWN_MAX) {
            progress_clear(&run->progress);
            fprintf(stderr, "%s forfeits match %d: %s\n", run->names[seat], number + 1,
                    local_match->faults[seat]);
        }
    }
}

static void *work(void *context)
{
    run_t *run = context;
    pthread_mutex_lock(&run->lock);
    while (run->begun < run->matches && !run->failed) {
        int32_t number = run->begun++;
        pthread_mutex_unlock(&run->lock);
        local_match_t local_match;
        error_text_t error;
        bool played = play(run, number, &local_match, &error);
        pthread_mutex_lock(&run->lock);
        if (played) {
            count_result(&run->tally, &local_match.result);
            count_cleared(&run->tally, &local_match.cleared_frames);
            report_faults(run, number, &local_match);
            progress_show(&run->progress, run->tally.matches, run->matches);
        } else {
            run->failed = true;
            *run->error = error;
        }
        local_match_free(&local_match);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

/* Each seat's sum, divided by `divisor`. */
static json_t *sums_to_json(const run_t *run, const int64_t *sums, int32_t divisor, int decimals)
{
    json_t *list = json_array();
    for (int32_t seat = 0; seat < run->local_setup.settings.seats; seat++) {
        json_array_append_new(list, rounded_to_json((double)sums[seat] / divisor, decimals));
    }
    return list;
}

/* Of an even count, the lower of the two in the middle. */
static json_t *median_seconds_to_json(const tally_t *tally)
{
    int32_t seconds = 0;
    for (int64_t count = tally->cleared_by_seconds[0]; 2 * count < tally->cleared;) {
        count += tally->cleared_by_seconds[++seconds];
    }
    return tally->cleared > 0 ? json_integer(seconds) : json_null();
}

static json_t *tally_to_json(const run_t *run)
{
    const tally_t *tally = &run->tally;
    json_t *players = json_array();
    for (int32_t seat = 0; seat < run->local_setup.settings.seats; seat++) {
        json_array_append_new(players, text_to_json(run->players[seat].text));
    }
    int32_t first_wins = (int32_t)tally->wins_by_order[0];
    json_t *object =
        json_pack("{si si si si so so so so so so so sI}", "matches", tally->matches, "first_wins",
                  first_wins, "second_wins", tally->matches - tally->draws - first_wins, "draws",
                  tally->draws, "wins", sums_to_json(run, tally->wins, 1, 0), "wins_by_order",
                  sums_to_json(run, tally->wins_by_order, 1, 0), "mean_scores",
                  sums_to_json(run, tally->scores, tally->matches, 1), "mean_deaths",
                  sums_to_json(run, tally->deaths, tally->matches, 2), "forfeits",
                  sums_to_json(run, tally->forfeits, 1, 0), "mean_level",
                  rounded_to_json((double)tally->levels / tally->matches, 2), "players", players,
                  "seed", (json_int_t)run->local_setup.settings.seed);
    if (mode_has_lives(run->local_setup.settings.mode)) {
        json_object_set_new(object, "levels_cleared", json_integer(tally->cleared));
        json_object_set_new(object, "median_level_seconds", median_seconds_to_json(tally));
    }
    return object;
}

bool command_simulate(args_t *args, error_text_t *error)
{
    run_t run = {
        .matches = 1,
        .jobs = workers_default_count(),
        .progress = progress_begin(false),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .error = error,
    };
    const char *maze = read_options(args, &run);
    run.failed = args->failed || !local_setup_choose_maze(&run.local_setup, maze, error);
    if (!run.failed) {
        workers_run(min_i32(run.jobs, run.matches), work, &run);
        progress_clear(&run.progress);
    }
    if (!run.failed) {
        print_json_line(stdout, tally_to_json(&run));
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        bot_spec_free(&run.players[seat]);
    }
    maze_destroy(run.local_setup.maze);
    return !run.failed;
}
