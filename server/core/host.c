#include "server/core/host.h"

#define REFUSAL_LOG_GAP SECONDS(60)

void host_note_refusal(host_t *host, reason_t reason, micros_t now)
{
    int64_t count = ++host->stats.totals.refusals[reason];
    if (now >= host->may_log_refusal[reason]) {
        host->may_log_refusal[reason] = now + REFUSAL_LOG_GAP;
        HOST_WARN(host, "refused a client: %s (%lld since the start)", REASON_NAMES[reason],
                  (long long)count);
    }
}
