#include "client/app/personal_stats.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "match/rules_id.h"

#include <string.h>

outcome_t personal_stats_outcome(const local_history_entry_t *entry)
{
    const result_t *result = &entry->result;
    return entry->seat == NO_SEAT || result->ending == ENDED_TOGETHER ? OUTCOME_PLAYED
           : result->winner == NO_SEAT                                ? OUTCOME_DRAW
           : result->winner == entry->seat                            ? OUTCOME_WIN
                                                                      : OUTCOME_LOSS;
}

int64_t personal_stats_score(const local_history_entry_t *entry)
{
    int64_t score = 0;
    for (int32_t seat = 0; seat < entry->result.seats; seat++) {
        if (seat == entry->seat || entry->result.ending == ENDED_TOGETHER) {
            score += entry->result.standings[seat].score;
        }
    }
    return score;
}

bool personal_stats_has_older_rules(const local_history_entry_t *entry)
{
    return !entry->is_judged && entry->settings.mode < MODE_COUNT &&
           entry->settings.rules < RULE_SETS && rules_id_of(&entry->settings) > 1;
}

/* Hosts have different standards, so the settings are part of it. */
static uint64_t kind_of(const local_history_entry_t *entry)
{
    const settings_t *settings = &entry->settings;
    uint64_t kind = hash_of(0, settings->seats, personal_stats_has_older_rules(entry));
    for (const option_t *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        kind = hash_add(kind, option->changes_game ? option_get(option, settings) : 0);
    }
    const char *name = entry->result.standings[max_i32(0, entry->seat)].name;
    return hash_bytes(hash_bytes(kind, settings->maze, strlen(settings->maze) + 1), name,
                      strlen(name));
}

static best_t *find(const personal_stats_t *personal_stats, uint64_t kind)
{
    best_t *bests = (void *)personal_stats->bests.data;
    for (size_t i = 0; i < personal_stats->bests.size / sizeof *bests; i++) {
        if (bests[i].kind == kind) {
            return &bests[i];
        }
    }
    return NULL;
}

void personal_stats_add(personal_stats_t *personal_stats, const local_history_entry_t *entry)
{
    personal_stats->outcomes[personal_stats_outcome(entry)]++;
    best_t fresh = {kind_of(entry), personal_stats_score(entry)};
    best_t *best = find(personal_stats, fresh.kind);
    if ((best && best->score >= fresh.score) || !local_history_is_standard(entry)) {
        return;
    }
    if (best) {
        best->score = fresh.score;
    } else {
        bytes_add(&personal_stats->bests, &fresh, sizeof fresh);
    }
}

void personal_stats_free(personal_stats_t *personal_stats)
{
    bytes_free(&personal_stats->bests);
    *personal_stats = (personal_stats_t){0};
}

int64_t personal_stats_best(const personal_stats_t *personal_stats,
                            const local_history_entry_t *entry)
{
    const best_t *best = find(personal_stats, kind_of(entry));
    return best && local_history_is_standard(entry) ? best->score : 0;
}
