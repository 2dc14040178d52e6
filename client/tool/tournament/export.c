#include "client/tool/tournament/export.h"

#include "base/alloc.h"
#include "client/tool/tournament/journal.h"
#include "platform/files.h"
#include "protocol/replay/replay.h"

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

bool export_prepare(const char *folder, bool may_have_tables, error_text_t *error)
{
    if (!folder) {
        return true;
    }
    if (has_file(folder, "journal.jsonl") ||
        (!may_have_tables && has_file(folder, "standings.json"))) {
        return FAIL(error, "%s holds another tournament; choose a new folder", folder);
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/replays/.", folder);
    if (!file_make_folders_above(path, error)) {
        return false;
    }
    return access(path, W_OK) == 0 ||
           FAIL(error, "cannot write to %s: %s", folder, strerror(errno));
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

static bool read_pages(admin_connection_t *admin, int32_t id, copy_t *copy)
{
    tournament_query_t query = {.id = id, .by_entry = true};
    do {
        const tournament_page_t *page = admin_connection_read(admin, query);
        if (!page) {
            return false;
        }
        if (page->summary.rounds == 0) {
            return FAIL(&admin->error, "tournament %d has not started, so it has no tables", id);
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
                       error_text_t *error)
{
    if (!tournament_decide(tournament, &shown->ruling, error)) {
        return false;
    }
    const int32_t *sides = tournament->fixtures[shown->ruling.fixture].sides;
    return (strcmp(tournament->plan.names[sides[0]], shown->names[0]) == 0 &&
            strcmp(tournament->plan.names[sides[1]], shown->names[1]) == 0) ||
           FAIL(error, "the tournament changed while it was being read; try again");
}

static tournament_t *fetch(admin_connection_t *admin, int32_t id)
{
    tournament_t *tournament = NULL;
    bool was_read = true;
    for (int32_t tries = 0; tries < TRIES_MAX && was_read && !tournament; tries++) {
        copy_t copy = {0};
        was_read = read_pages(admin, id, &copy);
        tournament = was_read ? tournament_create(&copy.plan, &admin->error) : NULL;
        for (size_t i = 0; i < copy.count && tournament; i++) {
            if (!add_ruling(tournament, &copy.fixtures[i], &admin->error)) {
                tournament_destroy(tournament);
                tournament = NULL;
            }
        }
        free(copy.fixtures);
    }
    return tournament;
}

/* One that the server no longer has is only reported. */
static bool keep_replay(admin_connection_t *admin, const char *match)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/replays/%s" REPLAY_EXTENSION, admin->tournament_args->folder,
             match);
    const download_t *download = &admin->scene.download;
    if (access(path, F_OK) == 0) {
        return true;
    }
    do { /* a link that was opened again knows nothing of it */
        WITH_SESSION(admin->link, session_ask_replay(session, match));
        do {
            if (!admin_connection_wait(admin)) {
                return false;
            }
        } while (download->state == DOWNLOAD_RUNNING);
    } while (download->state == DOWNLOAD_NONE);
    if (download->state == DOWNLOAD_FAILED) {
        fprintf(stderr, "match %s has no replay: %s\n", match, download->error.text);
        return true;
    }
    bytes_t file = session_take_replay(session_thread_lock(admin->link));
    session_thread_unlock(admin->link);
    bool kept = file_replace(path, bytes_span(&file), &admin->error);
    bytes_free(&file);
    return kept;
}

bool export_tournament(admin_connection_t *admin, int32_t id)
{
    journal_t journal = {fetch(admin, id), .folder = admin->tournament_args->folder, .journal = -1};
    const tournament_t *tournament = journal.tournament;
    if (!tournament) {
        return false;
    }
    journal.reasons = alloc_zeroed((size_t)tournament->fixture_count, sizeof *journal.reasons);
    for (int32_t i = 0; i < 2 * tournament->fixture_count; i++) {
        const fixture_t *fixture = &tournament->fixtures[i / 2];
        if (fixture->ruling.conduct[i % 2] == CONDUCT_FORFEITED) {
            const char *name = tournament->plan.names[fixture->sides[i % 2]];
            char room[ROOM_NAME_SIZE];
            tournament_room_name(id, i / 2, room);
            const char *fault = bot_pool_fault(admin->bot_pool, name, room);
            journal.reasons[i / 2][i % 2] = fault ? strdup(fault) : NULL;
        }
    }
    bool done = journal_export(&journal, &admin->error);
    admin->query.id = 0;
    WITH_SESSION(admin->link, session_follow_tournament(session, NULL));
    for (int32_t i = 0; i < tournament->fixture_count && journal.folder && done; i++) {
        const char *match = tournament->fixtures[i].ruling.match;
        done = !match[0] || keep_replay(admin, match);
    }
    journal_close(&journal);
    return done;
}
