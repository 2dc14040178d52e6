#include "protocol/replay/bots.h"

#include "base/text.h"
#include "bot/offline_match.h"

bool replay_of_bots(const settings_t *settings, const maze_t *chosen, uint64_t seed, bytes_t *out,
                    error_text_t *error)
{
    static const char *const names[SEATS_MAX] = {"Bot 1", "Bot 2", "Bot 3", "Bot 4"};
    replay_source_t source = {.settings = *settings, .seed = seed, .chosen = chosen};
    settings_t *own = &source.settings;
    text_copy(own->maze, sizeof own->maze, chosen ? chosen->name : RANDOM_MAZE);
    maze_t *maze = settings_complete(own, error) ? match_maze(own, chosen, seed, error) : NULL;
    if (!maze) {
        return false;
    }
    maze_destroy(maze);
    own->rounds = own->rounds ? own->rounds : BOT_REPLAY_LEVELS;

    match_t *match = match_create(own, chosen, seed);
    bot_level_t level = own->bot_level;
    offline_play(match, (bot_level_t[SEATS_MAX]){level, level, level, level}, &source.log);
    match_result(match, &source.result);
    for (int32_t seat = 0; seat < own->seats; seat++) {
        text_copy(source.result.standings[seat].name, NAME_SIZE, names[seat]);
    }
    source.stop_turn = match->turn.number;
    source.stop_frame = match->turn.frame;
    match_destroy(match);
    bool done = replay_build(&source, out);
    input_log_free(&source.log);
    return done || FAIL(error, "the match is too long for a replay");
}
