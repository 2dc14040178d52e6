#include "client/core/bot_ladder.h"

#include <assert.h>
#include <string.h>

const bot_level_t LADDER_LEVELS[LADDER_STEPS] = {
    BOT_SLEEPY, BOT_CLUMSY, BOT_TIMID,  BOT_EASY, BOT_GREEDY,
    BOT_WARY,   BOT_KEEN,   BOT_NORMAL, BOT_SLY,  BOT_HARD,
};

int32_t bot_ladder_step(int32_t level)
{
    for (int32_t step = 0; step < LADDER_STEPS; step++) {
        if ((int32_t)LADDER_LEVELS[step] == level) {
            return step;
        }
    }
    return NO_STEP;
}

int32_t bot_ladder_step_named(const char *name)
{
    for (int32_t step = 0; step < LADDER_STEPS; step++) {
        if (strcmp(BOT_LEVEL_NAMES[LADDER_LEVELS[step]], name) == 0) {
            return step;
        }
    }
    return NO_STEP;
}

settings_t bot_ladder_settings(int32_t step)
{
    assert(step >= 0 && step < LADDER_STEPS);
    return (settings_t){
        .mode = MODE_BATTLE, .rules = RULES_DUEL, .bots = 1, .bot_level = LADDER_LEVELS[step]};
}

/* A room can change between matches, and it then has other names in its seats. */
static bool is_as_played(const scene_t *scene, int32_t seat)
{
    return strcmp(scene->room.seats[seat].name, scene->result.standings[seat].name) == 0;
}

int32_t bot_ladder_beaten(const scene_t *scene)
{
    const result_t *result = &scene->result;
    int32_t own = scene->local_seats[0];
    if (scene->local_count != 1 || result->seats != 2 || result->winner != own ||
        result->abandoned || scene->room.settings.rules != RULES_DUEL) {
        return NO_STEP;
    }
    bool was_bot = scene->room.seats[1 - own].state == SEAT_BOT && is_as_played(scene, 1 - own);
    return was_bot && is_as_played(scene, own) ? bot_ladder_step(scene->room.settings.bot_level)
                                               : NO_STEP;
}
