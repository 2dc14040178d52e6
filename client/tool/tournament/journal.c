#include "client/tool/tournament/journal.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/text.h"
#include "client/tool/tournament/student_ids.h"
#include "platform/files.h"
#include "protocol/json/documents.h"
#include "protocol/replay/replay.h"
#include "tournament/tables.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JOURNAL "journal.jsonl"
#define JOURNAL_START "{\"version\":"

enum { JOURNAL_SIZE_MAX = 256 << 20, FILE_NAME_SIZE = 64 };

static const char *const EXPORTS[] = {"standings.json", "standings.csv", "matches.csv",
                                      "games.csv"};

static void path_of(const journal_t *journal, const char *name, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, "%s/%s", journal->folder, name);
}

/* Its keys are named as the options are, since a difference is reported by them. The journal's
 * version is the plan's: the two versions differ only in how their tournaments are paired. */
static json_t *describe(const tournament_args_t *tournament_args, const tournament_plan_t *plan)
{
    json_t *players = json_array();
    for (int32_t entrant = 0; entrant < plan->entrants; entrant++) {
        char bot[COMMAND_SIZE_MAX + 1];
        const bot_spec_t *bot_spec = &tournament_args->bots[entrant];
        text_copy(bot, sizeof bot, bot_spec->digest ? bot_spec->digest : bot_spec->text);
        json_array_append_new(players, json_pack("[ss]", plan->names[entrant], bot));
    }
    json_t *head =
        json_pack("{si si ss sI si sb so}", "version", plan->version, "rules-id",
                  rules_id_of(&tournament_args->local_setup.settings), "format",
                  FORMAT_NAMES[plan->format], "seed", (json_int_t)plan->seed, "swiss-rounds",
                  plan->swiss_rounds, "shuffle", plan->by_lot, "players", players);
    json_object_set_new(head, "games", json_integer(max_i32(tournament_args->games, 1)));
    json_t *ids = student_ids_to_json(tournament_args);
    if (ids) {
        json_object_set_new(head, "ids", ids);
    }
    json_object_update_new(head, local_game_to_json(&tournament_args->local_setup.settings,
                                                    tournament_args->local_setup.maze));
    return head;
}

/* Takes over the value. */
static bool append(const journal_t *journal, json_t *value, error_text_t *error)
{
    bytes_t line = {0};
    bytes_add_json_line(&line, value);
    errno = ENOSPC; /* what a short write means */
    bool done = (write(journal->journal, line.data, line.size) == (ssize_t)line.size &&
                 (fsync(journal->journal) == 0 || errno == EINVAL)) ||
                FAIL(error, "cannot write %s/" JOURNAL ": %s", journal->folder, strerror(errno));
    bytes_free(&line);
    return done;
}

static bool open_journal(journal_t *journal, bytes_t *content, error_text_t *error)
{
    if (strlen(journal->folder) > PATH_SIZE - FILE_NAME_SIZE) {
        return FAIL(error, "the folder's name is too long");
    }
    char path[PATH_SIZE];
    path_of(journal, JOURNAL, path);
    for (size_t i = 0; i < COUNT_OF(EXPORTS) && access(path, F_OK) != 0; i++) {
        char taken[PATH_SIZE];
        path_of(journal, EXPORTS[i], taken);
        if (access(taken, F_OK) == 0) {
            return FAIL(error, "%s is in the way: give --out another folder", taken);
        }
    }
    if (!file_make_folders_above(path, error)) {
        return false;
    }
    journal->journal = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (journal->journal < 0) {
        return FAIL(error, "cannot open %s: %s", path, strerror(errno));
    }
    if (!file_try_lock(journal->journal)) {
        return FAIL(error, "another tournament is running in %s", journal->folder);
    }
    /* Not file_read(): closing any other descriptor of the file would drop the lock. */
    uint8_t block[16384];
    for (ssize_t size; (size = read(journal->journal, block, sizeof block)) != 0;) {
        if (size < 0 || content->size > JOURNAL_SIZE_MAX) {
            return FAIL(error, "cannot read %s: %s", path, strerror(size < 0 ? errno : EFBIG));
        }
        bytes_add(content, block, (size_t)size);
    }
    return true;
}

static bool check_head(const journal_t *journal, json_t *head, json_t *wanted, error_text_t *error)
{
    for (void *at = json_object_iter(wanted); at; at = json_object_iter_next(wanted, at)) {
        const char *key = json_object_iter_key(at);
        if (!json_equal(json_object_iter_value(at), json_object_get(head, key))) {
            return FAIL(error,
                        "%s holds a tournament that differs in its %s: repeat its command to go "
                        "on with it, or give --out another folder",
                        journal->folder, key);
        }
    }
    return true;
}

static bool decide(journal_t *journal, const ruling_t *ruling, const char *const reasons[2],
                   json_t *games, error_text_t *error)
{
    if (!tournament_decide(journal->tournament, ruling, error)) {
        return false;
    }
    for (int32_t side = 0; side < 2; side++) {
        char **kept = &journal->reasons[ruling->fixture][side];
        *kept = reasons[side] && !*kept ? strdup(reasons[side]) : *kept;
    }
    if (journal->games && json_is_array(games)) {
        json_array_set(journal->games, (size_t)ruling->fixture, games);
    }
    return true;
}

static bool restore_line(journal_t *journal, span_t line, error_text_t *error)
{
    json_t *entry = json_loadb((const char *)line.data, line.size, 0, NULL);
    ruling_t ruling = {0};
    const char *match = NULL;
    json_t *why[2] = {0};
    bool done = json_unpack(entry, "{si ss si s[ii] s[ii] s[oo]}", "fixture", &ruling.fixture,
                            "match", &match, "winner", &ruling.winner, "scores", &ruling.scores[0],
                            &ruling.scores[1], "conduct", &ruling.conduct[0], &ruling.conduct[1],
                            "reasons", &why[0], &why[1]) == 0 ||
                FAIL(error, "it is no match's result");
    if (done) {
        text_copy(ruling.match, sizeof ruling.match, match);
        const char *reasons[2] = {json_string_value(why[0]), json_string_value(why[1])};
        done = decide(journal, &ruling, reasons, json_object_get(entry, "games"), error);
    }
    json_decref(entry);
    return done;
}

static void begin(journal_t *journal, const tournament_plan_t *plan, int32_t games)
{
    error_text_t unused; /* the plan has been checked */
    journal->tournament = tournament_create(plan, &unused);
    journal->reasons =
        alloc_zeroed((size_t)journal->tournament->fixture_count, sizeof *journal->reasons);
    journal->games = games > 1 ? json_array() : NULL;
    for (int32_t i = 0; journal->games && i < journal->tournament->fixture_count; i++) {
        json_array_append_new(journal->games, json_null());
    }
}

static bool resume(journal_t *journal, const tournament_args_t *tournament_args, lines_t *lines,
                   error_text_t *error)
{
    json_t *head = json_loadb((const char *)lines->line.data, lines->line.size, 0, NULL);
    json_int_t version = json_integer_value(json_object_get(head, "version"));
    if (version < 1 || version > TOURNAMENT_VERSION) {
        json_decref(head);
        return FAIL(error, "%s/" JOURNAL " is %s", journal->folder,
                    version > TOURNAMENT_VERSION ? "from a newer release" : "damaged in line 1");
    }
    tournament_plan_t plan = tournament_args->plan;
    plan.version = (int32_t)version;
    if (!tournament_args->local_setup.settings.has_seed) {
        plan.seed = json_integer_value(json_object_get(head, "seed"));
    }
    /* A journal that is older than an option was played without it. */
    json_object_update_missing_new(head, local_game_to_json(&(settings_t){0}, NULL));
    json_object_update_missing_new(head, json_pack("{si}", "games", 1));
    json_t *wanted = describe(tournament_args, &plan);
    /* Ids may be added later. Once there, they must not move: two students may share a name. */
    if (!json_object_get(head, "ids")) {
        json_object_del(wanted, "ids");
    } else if (!json_object_get(wanted, "ids")) {
        json_object_set_new(wanted, "ids", json_null());
    }
    bool same = check_head(journal, head, wanted, error);
    json_decref(wanted);
    json_decref(head);
    begin(journal, &plan, tournament_args->games);
    while (same && lines_next(lines)) {
        same =
            restore_line(journal, lines->line, error) ||
            FAIL(error, "%s/" JOURNAL ", line %d: %s", journal->folder, lines->number, error->text);
    }
    return same;
}

bool journal_is_of_plain_battles(const char *folder)
{
    char path[PATH_SIZE];
    path_of(&(journal_t){.folder = folder}, JOURNAL, path);
    json_t *head = json_load_file(path, JSON_DISABLE_EOF_CHECK, NULL);
    const char *rules = json_string_value(json_object_get(head, "rules"));
    bool is_plain = rules && strcmp(rules, RULE_SET_NAMES[RULES_BATTLE]) == 0;
    json_decref(head);
    return is_plain;
}

bool journal_open(journal_t *journal, const tournament_args_t *tournament_args, error_text_t *error)
{
    *journal = (journal_t){.folder = tournament_args->folder, .journal = -1};
    if (!journal->folder) {
        begin(journal, &tournament_args->plan, tournament_args->games);
        return true;
    }
    bytes_t content = {0};
    bool done = open_journal(journal, &content, error);
    size_t start_size = content.size < strlen(JOURNAL_START) ? content.size : strlen(JOURNAL_START);
    if (done && start_size > 0 && memcmp(content.data, JOURNAL_START, start_size) != 0) {
        done = FAIL(error, "%s/" JOURNAL " is no tournament's journal", journal->folder);
    }
    /* A last line without its end was being written when the run was killed. */
    while (content.size > 0 && content.data[content.size - 1] != '\n') {
        content.size--;
    }
    lines_t lines = {.rest = bytes_span(&content)};
    bool is_new = !lines_next(&lines);
    done = done && (is_new || resume(journal, tournament_args, &lines, error)) &&
           (ftruncate(journal->journal, (off_t)content.size) == 0 ||
            FAIL(error, "cannot write %s/" JOURNAL ": %s", journal->folder, strerror(errno)));
    bytes_free(&content);
    if (done && is_new) {
        begin(journal, &tournament_args->plan, tournament_args->games);
        file_sync(journal->folder);
        return append(journal, describe(tournament_args, &journal->tournament->plan), error);
    }
    return done;
}

void journal_close(journal_t *journal)
{
    for (int32_t i = 0; journal->tournament && i < journal->tournament->fixture_count; i++) {
        free(journal->reasons[i][0]);
        free(journal->reasons[i][1]);
    }
    free(journal->reasons);
    json_decref(journal->games);
    tournament_destroy(journal->tournament);
    if (journal->journal >= 0) {
        close(journal->journal);
    }
}

/* The replays are on the disk before the journal names them, since they are not played again. */
static bool write_series(const journal_t *journal, const series_t *series, json_t *games,
                         error_text_t *error)
{
    for (const local_match_t *game = series->games; game < series->games + series->count; game++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/replays/%s" REPLAY_EXTENSION, journal->folder,
                 game->result.match);
        if (game->replay.size > 0 && !file_replace(path, bytes_span(&game->replay), error)) {
            return false;
        }
    }
    const ruling_t *ruling = &series->ruling;
    return append(journal,
                  json_pack("{si ss si s[ii] s[ii] s[oo] sO*}", "fixture", ruling->fixture, "match",
                            ruling->match, "winner", ruling->winner, "scores", ruling->scores[0],
                            ruling->scores[1], "conduct", ruling->conduct[0], ruling->conduct[1],
                            "reasons", text_or_null(series->reasons[0]),
                            text_or_null(series->reasons[1]), "games", games),
                  error);
}

bool journal_add(journal_t *journal, const series_t *series, error_text_t *error)
{
    json_t *games = journal->games ? series_to_json(series) : NULL;
    bool done = decide(journal, &series->ruling, series->reasons, games, error) &&
                (!journal->folder || write_series(journal, series, games, error));
    json_decref(games);
    return done;
}

/* A pairing of several games has no one seed. */
static void add_games(const journal_t *journal, json_t *matches)
{
    for (size_t i = 0; i < json_array_size(matches); i++) {
        json_t *match = json_array_get(matches, i);
        json_int_t fixture = json_integer_value(json_object_get(match, "fixture"));
        json_t *games = json_array_get(journal->games, (size_t)fixture);
        if (json_is_array(games)) {
            json_object_set_new(match, "seed", json_null());
            json_object_set(match, "games", games);
        }
    }
}

bool journal_export(const journal_t *journal, const tournament_args_t *tournament_args,
                    bytes_t *json, error_text_t *error)
{
    json_t *tables = tournament_to_json(journal->tournament, journal->reasons);
    bytes_t standings = {0};
    bytes_t matches = {0};
    tournament_add_standings_csv(&standings, journal->tournament);
    tournament_add_matches_csv(&matches, journal->tournament);
    student_ids_add(tournament_args, tables, &standings, &matches);
    bytes_t games = {0};
    if (journal->games) {
        add_games(journal, json_object_get(tables, "matches"));
        series_add_csv(&games, json_object_get(tables, "matches"));
    }
    bytes_add_json_line(json, tables);
    const bytes_t *contents[COUNT_OF(EXPORTS)] = {json, &standings, &matches, &games};
    bool done = true;
    for (size_t i = 0; i < COUNT_OF(EXPORTS) && journal->folder && done; i++) {
        char path[PATH_SIZE];
        path_of(journal, EXPORTS[i], path);
        done = contents[i]->size == 0 || file_replace(path, bytes_span(contents[i]), error);
    }
    bytes_free(&standings);
    bytes_free(&matches);
    bytes_free(&games);
    return done;
}
