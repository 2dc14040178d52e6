/* How well a route that is learned by heart does against the normal bot.
 *
 * A route is the stick in every frame of every turn of one match between hard bots. Whoever recites
 * it plays those sticks without looking, and places no lures. Each route is tried on a few seeds,
 * and the best one then plays on fresh seeds. */
#include "bot/offline_match.h"
#include "data/mazes.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUTES = 200, TRIALS = 6, MATCHES = 500 };

typedef struct {
    const match_t *match;
    log_reader_t reader;
    bool has_entry;
} reciter_t;

static bool recite(void *context, int32_t seat, const observation_t *observation,
                   turn_input_t *input)
{
    reciter_t *reciter = context;
    const turn_t *turn = &reciter->match->turn;
    const log_entry_t *entry = &reciter->reader.entry;
    while (reciter->has_entry &&
           (entry->turn < turn->number ||
            (entry->turn == turn->number && entry->frame <= turn->frame + 1))) {
        if (entry->turn == turn->number && entry->kind == ENTRY_STICK && observation->self >= 0) {
            input->sticks[seat] = entry->stick;
        }
        reciter->has_entry = log_reader_next(&reciter->reader);
    }
    return true;
}

typedef struct {
    int32_t wins;
    int64_t lead;
} tally_t;

/* The reciter moves first, where a route has the best chance. */
static tally_t try_route(const settings_t *settings, const maze_t *maze, const input_log_t *route,
                         uint64_t first_seed, int32_t matches)
{
    tally_t tally = {0};
    for (int32_t number = 0; number < matches; number++) {
        match_t *match = match_create(settings, maze, first_seed + (uint64_t)number);
        reciter_t reciter = {.match = match, .reader.rest = bytes_span(&route->bytes)};
        reciter.has_entry = log_reader_next(&reciter.reader);
        bot_level_t levels[SEATS_MAX] = {0};
        levels[1 - match->first] = BOT_NORMAL;
        offline_play_with(match, levels, recite, NULL, &reciter, NULL, NULL);
        result_t result;
        match_result(match, &result);
        tally.wins += result.winner == match->first;
        tally.lead += match->turn.scores[match->first] - match->turn.scores[1 - match->first];
        match_destroy(match);
    }
    return tally;
}

static void measure(rule_set_t rules, const char *maze_name)
{
    error_text_t error;
    settings_t settings = {.rules = rules};
    if (!settings_complete(&settings, &error)) {
        abort();
    }
    maze_t *maze = shipped_maze(maze_name);
    input_log_t best = {0};
    int64_t best_lead = INT64_MIN;
    for (uint64_t seed = 0; seed < ROUTES; seed++) {
        input_log_t route = {0};
        match_t *match = match_create(&settings, maze, seed);
        offline_play(match, (bot_level_t[SEATS_MAX]){BOT_HARD_PASSIVE, BOT_HARD_PASSIVE}, &route);
        match_destroy(match);
        int64_t lead = try_route(&settings, maze, &route, ROUTES, TRIALS).lead;
        if (lead > best_lead) {
            input_log_free(&best);
            best = route;
            best_lead = lead;
        } else {
            input_log_free(&route);
        }
    }
    printf("%s in %s: the best of %d routes wins %d of %d\n", RULE_SET_NAMES[rules], maze_name,
           ROUTES, try_route(&settings, maze, &best, ROUTES + TRIALS, MATCHES).wins, MATCHES);
    fflush(stdout);
    input_log_free(&best);
    maze_destroy(maze);
}

int main(void)
{
    measure(RULES_DUEL, RANDOM_MAZE);
    measure(RULES_DUEL, DEFAULT_MAZE);
    measure(RULES_BATTLE, DEFAULT_MAZE);
    return EXIT_SUCCESS;
}
