#include "client/tool/tournament/export.h"

#include "base/alloc.h"
#include "client/tool/tournament/ledger.h"
#include "os/files.h"
#include "protocol/replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The pages of a running tournament are read at different times, and may not fit together. */
enum { TRIES_MAX = 3, RULINGS_MAX = ENTRANTS_MAX * ENTRANTS_MAX };

typedef struct {
    tournament_plan_t plan;
    size_t count;
    tournament_fixture_t *fixtures;
} copy_t;

static bool has_file(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return access(path, F_OK) == 0;
}

bool export_prepare(const char *folder, bool may_have_tables, problem_t *problem)
{
    if (!folder) {
        return true;
    }
    if (has_file(folder, "journal.jsonl") ||
        (!may_have_tables && has_file(folder, "standings.json"))) {
        return FAIL(problem, "%s holds another tournament; choose a new folder", folder);
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/replays/.", folder);
    if (!file_make_folders_above(path, problem)) {
        return false;
    }
    return access(path, W_OK) == 0 ||
           FAIL(problem, "cannot write to %s: %s", folder, strerror(errno));
}

static void take_page(copy_t *copy, const tournament_page_t *page)
{
    const tournament_summary_t *summary = &page->summary;
    tournament_plan_t *plan = &copy->plan;
    plan->format = summary->terms.format;
    plan->swiss_rounds = plan->format == FORMAT_SWISS ? summary->rounds : 0;
    plan->by_lot = summary->terms.by_lot;
    plan->seed = summary->seed;
    plan->has_secret_seeds = !summary->terms.settings.has_seed;
    plan->entrants = summary->entrants;
    plan->version = max_i32(summary->version, 1);
    for (int32_t i = 0; i < page->row_count; i++) {
        memcpy(plan->names[page->rows[i].entrant], page->rows[i].name, NAME_SIZE);
        plan->skipped_rounds[page->rows[i].entrant] = page->rows[i].skipped_rounds;
    }
    for (int32_t i = 0; i < page->fixture_count; i++) {
        if (page->fixtures[i].state == FIXTURE_DECIDED) {
            copy->fixtures = alloc_resize(copy->fixtures, copy->count + 1, sizeof *copy->fixtures);
            copy->fixtures[copy->count++] = page->fixtures[i];
        }
    }
}

static bool read_pages(stay_t *stay, int32_t id, copy_t *copy)
{
    tournament_query_t query = {.id = id, .by_entry = true};
    do {
        const tournament_page_t *page = stay_read(stay, query);
        if (!page) {
            return false;
        }
        if (page->summary.rounds == 0) {
            return FAIL(&stay->problem, "tournament %d has not started, so it has no tables", id);
        }
        take_page(copy, page);
        query.first_row = min_i32(query.first_row + TOURNAMENT_ROWS_MAX, ENTRANTS_MAX);
        bool goes_on = page->next_fixture > query.first_fixture && page->next_fixture < RULINGS_MAX;
        query.first_fixture = goes_on ? page->next_fixture : INT32_MAX;
    } while (query.first_row < copy->plan.entrants || query.first_fixture != INT32_MAX);
    return true;
}

/* The pairings are worked out again here, so each is checked against the server's. */
static bool add_ruling(tournament_t *tournament, const tournament_fixture_t *shown,
                       problem_t *problem)
{
    if (!tournament_decide(tournament, &shown->ruling, problem)) {
        return false;
    }
    const int32_t *sides = tournament->fixtures[shown->ruling.fixture].sides;
    return (strcmp(tournament->plan.names[sides[0]], shown->names[0]) == 0 &&
            strcmp(tournament->plan.names[sides[1]], shown->names[1]) == 0) ||
           FAIL(problem, "the tournament changed while it was being read; try again");
}

static tournament_t *fetch(stay_t *stay, int32_t id)
{
    tournament_t *tournament = NULL;
    bool was_read = true;
    for (int32_t tries = 0; tries < TRIES_MAX && was_read && !tournament; tries++) {
        copy_t copy = {0};
        was_read = read_pages(stay, id, &copy);
        tournament = was_read ? tournament_create(&copy.plan, &stay->problem) : NULL;
        for (size_t i = 0; i < copy.count && tournament; i++) {
            if (!add_ruling(tournament, &copy.fixtures[i], &stay->problem)) {
                tournament_destroy(tournament);
                tournament = NULL;
            }
        }
        free(copy.fixtures);
    }
    return tournament;
}

/* One that the server no longer has is only reported. */
static bool keep_replay(stay_t *stay, const char *match)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/replays/%s" REPLAY_EXTENSION, stay->order->folder, match);
    const download_t *download = &stay->scene.download;
    if (access(path, F_OK) == 0) {
        return true;
    }
    do { /* a link that was opened again knows nothing of it */
        session_ask_replay(link_lock(stay->link), match);
        link_unlock(stay->link);
        do {
            if (!stay_wait(stay)) {
                return false;
            }
        } while (download->state == DOWNLOAD_RUNNING);
    } while (download->state == DOWNLOAD_NONE);
    if (download->state == DOWNLOAD_FAILED) {
        fprintf(stderr, "match %s has no replay: %s\n", match, download->problem.text);
        return true;
    }
    bytes_t file = session_take_replay(link_lock(stay->link));
    link_unlock(stay->link);
    bool kept = file_replace(path, bytes_span(&file), &stay->problem);
    bytes_free(&file);
    return kept;
}

bool export_tournament(stay_t *stay, int32_t id)
{
    ledger_t ledger = {fetch(stay, id), .folder = stay->order->folder, .journal = -1};
    const tournament_t *tournament = ledger.tournament;
    if (!tournament) {
        return false;
    }
    ledger.reasons = alloc_zeroed((size_t)tournament->fixture_count, sizeof *ledger.reasons);
    for (int32_t i = 0; i < 2 * tournament->fixture_count; i++) {
        const fixture_t *fixture = &tournament->fixtures[i / 2];
        if (fixture->ruling.conduct[i % 2] == CONDUCT_FORFEITED) {
            const char *name = tournament->plan.names[fixture->sides[i % 2]];
            char room[ROOM_NAME_SIZE];
            tournament_room_name(id, i / 2, room);
            const char *fault = stable_fault(stay->stable, name, room);
            ledger.reasons[i / 2][i % 2] = fault ? strdup(fault) : NULL;
        }
    }
    bytes_t json = {0};
    bool done = ledger_export(&ledger, &json, &stay->problem);
    fputs(bytes_text(&json), stdout); /* even if the folder could not take it */
    bytes_free(&json);
    stay->query.id = 0;
    session_follow_tournament(link_lock(stay->link), NULL);
    link_unlock(stay->link);
    for (int32_t i = 0; i < tournament->fixture_count && ledger.folder && done; i++) {
        const char *match = tournament->fixtures[i].ruling.match;
        done = !match[0] || keep_replay(stay, match);
    }
    ledger_close(&ledger);
    return done;
}
