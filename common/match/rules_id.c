#include "match/rules_id.h"

#include "base/numbers.h"

static const int32_t MODE_IDS[MODE_COUNT] = {
    [MODE_BATTLE] = 1, [MODE_ARCADE] = 1, [MODE_COOP] = 1,  [MODE_VERSUS] = 1,
    [MODE_GHOSTS] = 1, [MODE_SWARM] = 2,  [MODE_ARENA] = 2,
};

static const int32_t RULE_SET_IDS[RULE_SETS] = {[RULES_DUEL] = 2};

enum { DAILY_ID = 2 };

int32_t rules_id_of(const settings_t *settings)
{
    if (settings->daily) {
        return max_i32(MODE_IDS[settings->mode], DAILY_ID);
    }
    return max_i32(MODE_IDS[settings->mode], RULE_SET_IDS[settings->rules]);
}
