#include "server/core/server_state.h"

#define REFUSAL_LOG_GAP SECONDS(60)

void server_count_refusal(server_state_t *state, reason_t reason, micros_t now)
{
    int64_t count = ++state->stats.totals.refusals[reason];
    if (now >= state->may_log_refusal[reason]) {
        state->may_log_refusal[reason] = now + REFUSAL_LOG_GAP;
        SERVER_WARN(state, "refused a client: %s (%lld since the start)", REASON_NAMES[reason],
                    (long long)count);
    }
}
