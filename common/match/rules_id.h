/* Which programs play a game in the same way. A client predicts a match, and a program verifies a
 * replay, only if it does.
 *
 * RULES_ID counts the changes to any of the rules. Each game records the id at which its own rules
 * last changed, so a change to one game leaves the replays and the older clients of the others
 * alone. tests/golden/README.md says how to raise them; the golden hashes insist on it. */
#pragma once

#include "match/settings.h"

enum { RULES_ID = 2 };

/* The id at which the rules for these completed settings last changed. */
int32_t rules_id_of(const settings_t *settings);

/* Whether a program with that RULES_ID plays this game as we do. A later one may have changed it.
 */
static inline bool rules_are_shared(int32_t rules_id, const settings_t *settings)
{
    return rules_id >= rules_id_of(settings) && rules_id <= RULES_ID;
}
