#include "client/tool/grade/gradebook.h"

#include "base/hash.h"
#include "base/text.h"
#include "client/tool/folders.h"
#include "protocol/json/writer.h"
#include "protocol/replay/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TERMS_FILE "grading.json"
#define RESULTS_FILE "results.json"
#define LOCK_FILE ".lock"

enum { BELOW_FOLDER_MAX = 600 /* replays/SUBMISSION/FILE */ };

const char *const MATCH_NAMES[MATCH_OUTCOMES] = {"win", "draw", "loss", "forfeit"};

int32_t grading_match_count(const grading_terms_t *terms)
{
    return terms->opponent_count * terms->matches_each;
}

graded_match_t grading_match(const grading_terms_t *terms, int32_t index)
{
    const settings_t *settings = &terms->local_setup.settings;
    int32_t opponent = index / terms->matches_each;
    int32_t number = index % terms->matches_each;
    const bot_spec_t *against = &terms->opponents[opponent];
    uint64_t hash = hash_of((uint64_t)settings->seed, against->level, number);
    return (graded_match_t){opponent, against->text ? against->text : "solo", number + 1,
                            (int64_t)(hash >> 11), number % settings->seats};
}

/* Its keys are named as the options are, since a difference is reported by them. */
static json_t *describe(const grading_terms_t *terms)
{
    const local_setup_t *setup = &terms->local_setup;
    const sandbox_t *sandbox = setup->programs.sandbox;
    json_t *against = json_array();
    for (int32_t i = 0; i < terms->opponent_count && terms->opponents[i].text; i++) {
        json_array_append_new(against, json_string(terms->opponents[i].text));
    }
    json_t *description =
        json_pack("{si ss}", "version", GRADING_VERSION, "mode", MODE_NAMES[setup->settings.mode]);
    json_object_update_new(description, local_game_to_json(&setup->settings, setup->maze));
    json_object_update_new(
        description,
        json_pack("{si so si sI si si sb si}", "seats", setup->settings.seats, "against", against,
                  "matches", terms->matches_each, "seed", (json_int_t)setup->settings.seed,
                  "move-ms", setup->programs.move_ms, "memory-mb", sandbox->memory_mb, "no-sandbox",
                  sandbox->is_off, "rules-id", rules_id_of(&setup->settings)));
    return description;
}

/* Terms that are older than an option were played without it. */
static json_t *completed(const gradebook_t *gradebook, json_t *stored)
{
    settings_t plain = {.mode = gradebook->terms->local_setup.settings.mode};
    json_object_update_missing_new(stored, local_game_to_json(&plain, NULL));
    return stored;
}

static void path_of(const gradebook_t *gradebook, const char *name, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, "%s/%s", gradebook->folder, name);
}

static void submission_path(const gradebook_t *gradebook, const submission_t *submission,
                            const char *name, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, "%s/replays/%s/%s", gradebook->folder, submission->name, name);
}

static bool write_json(const char *path, const json_t *value, error_text_t *error)
{
    char *dumped = json_dumps(value, JSON_INDENT(1));
    bytes_t text = {0};
    bytes_printf(&text, "%s\n", dumped);
    bool done = file_replace(path, bytes_span(&text), error);
    bytes_free(&text);
    free(dumped);
    return done;
}

/* Someone's own table of marks must not be overwritten. */
static bool check_unused(const gradebook_t *gradebook, error_text_t *error)
{
    static const char *const names[] = {"grades.csv", "matches.csv", "replays"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[PATH_SIZE];
        path_of(gradebook, names[i], path);
        if (access(path, F_OK) == 0) {
            return FAIL(error, "%s is in the way: give --out another folder", path);
        }
    }
    return true;
}

static bool check_terms(const gradebook_t *gradebook, const char *path, bool replaces,
                        error_text_t *error)
{
    json_t *stored = completed(gradebook, json_load_file(path, 0, NULL));
    json_int_t version = json_integer_value(json_object_get(stored, "version"));
    bool same = version == GRADING_VERSION ||
                FAIL(error, "%s is %s: give --out another folder", path,
                     version > GRADING_VERSION ? "from a newer release" : "damaged");
    json_t *wanted = gradebook->description;
    for (void *at = json_object_iter(wanted); at && same && !replaces;
         at = json_object_iter_next(wanted, at)) {
        const char *key = json_object_iter_key(at);
        same = json_equal(json_object_iter_value(at), json_object_get(stored, key)) ||
               FAIL(error,
                    "the grading in %s differs in its %s: repeat its command, give --out another "
                    "folder, or replace all of it with --again",
                    gradebook->folder, key);
    }
    json_decref(stored);
    return same;
}

static bool lock(gradebook_t *gradebook, error_text_t *error)
{
    char path[PATH_SIZE];
    path_of(gradebook, LOCK_FILE, path);
    if (!file_make_folders_above(path, error)) {
        return false;
    }
    gradebook->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (gradebook->lock < 0) {
        return FAIL(error, "cannot write in %s: %s", gradebook->folder, strerror(errno));
    }
    return file_try_lock(gradebook->lock) ||
           FAIL(error, "another grading is running in %s", gradebook->folder);
}

bool gradebook_open(gradebook_t *gradebook, const char *folder, const grading_terms_t *terms,
                    bool replaces, error_text_t *error)
{
    *gradebook = (gradebook_t){terms, folder, describe(terms), .lock = -1};
    if (strlen(folder) > PATH_SIZE - BELOW_FOLDER_MAX) {
        return FAIL(error, "the folder's name is too long");
    }
    char path[PATH_SIZE];
    path_of(gradebook, TERMS_FILE, path);
    return (access(path, F_OK) == 0 || check_unused(gradebook, error)) && lock(gradebook, error) &&
           (access(path, F_OK) != 0 || check_terms(gradebook, path, replaces, error)) &&
           write_json(path, gradebook->description, error);
}

void gradebook_close(gradebook_t *gradebook)
{
    json_decref(gradebook->description);
    process_close(&gradebook->lock);
}

static bool read_report(json_t *entry, match_report_t *report)
{
    const char *outcome = NULL;
    int has_replay = 0;
    json_t *reason = NULL;
    if (json_unpack(entry, "{ss si si sb so}", "outcome", &outcome, "score", &report->score,
                    "level", &report->level, "replay", &has_replay, "reason", &reason) != 0) {
        return false;
    }
    int32_t found = text_find(outcome, MATCH_NAMES, MATCH_OUTCOMES);
    if (found < 0 || (found == MATCH_FORFEIT) != json_is_string(reason)) {
        return false;
    }
    report->outcome = found;
    report->has_replay = has_replay;
    report->reason = json_is_string(reason) ? strdup(json_string_value(reason)) : NULL;
    return true;
}

bool gradebook_load(const gradebook_t *gradebook, const submission_t *submission,
                    match_report_t *reports)
{
    char path[PATH_SIZE];
    submission_path(gradebook, submission, RESULTS_FILE, path);
    json_t *results = json_load_file(path, 0, NULL);
    json_t *matches = json_object_get(results, "matches");
    const char *digest = json_string_value(json_object_get(results, "digest"));
    size_t count = (size_t)grading_match_count(gradebook->terms);
    bool counts = digest && strcmp(digest, submission->bot.digest) == 0 &&
                  json_equal(completed(gradebook, json_object_get(results, "terms")),
                             gradebook->description) &&
                  json_array_size(matches) == count;
    for (size_t i = 0; i < count && counts; i++) {
        counts = read_report(json_array_get(matches, i), &reports[i]);
    }
    for (size_t i = 0; i < count && !counts; i++) {
        free(reports[i].reason);
        reports[i] = (match_report_t){0};
    }
    json_decref(results);
    return counts;
}

bool gradebook_store(const gradebook_t *gradebook, const submission_t *submission,
                     const match_report_t *reports, error_text_t *error)
{
    json_t *matches = json_array();
    for (int32_t i = 0; i < grading_match_count(gradebook->terms); i++) {
        graded_match_t match = grading_match(gradebook->terms, i);
        const match_report_t *report = &reports[i];
        json_array_append_new(
            matches,
            json_pack("{ss si sI si ss si si sb so}", "against", match.against, "number",
                      match.number, "seed", (json_int_t)match.seed, "seat", match.seat, "outcome",
                      MATCH_NAMES[report->outcome], "score", report->score, "level", report->level,
                      "replay", report->has_replay, "reason", text_or_null(report->reason)));
    }
    json_t *results =
        json_pack("{si ss sO so}", "version", GRADING_VERSION, "digest", submission->bot.digest,
                  "terms", gradebook->description, "matches", matches);
    char path[PATH_SIZE];
    submission_path(gradebook, submission, RESULTS_FILE, path);
    bool done = write_json(path, results, error);
    json_decref(results);
    return done;
}

/* A run that was killed may have left a draft, whose name goes on after the extension. */
void gradebook_forget(const gradebook_t *gradebook, const submission_t *submission)
{
    char path[PATH_SIZE];
    submission_path(gradebook, submission, RESULTS_FILE, path);
    unlink(path);
    submission_path(gradebook, submission, "", path);
    string_list_t names = {0};
    folder_list(path, (size_t)2 * OPPONENTS_MAX * GRADE_MATCHES_MAX, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (strstr(names.items[i], REPLAY_EXTENSION) || strstr(names.items[i], RESULTS_FILE)) {
            submission_path(gradebook, submission, names.items[i], path);
            unlink(path);
        }
    }
    string_list_free(&names);
}

void gradebook_add_replay_path(bytes_t *path, const submission_t *submission, graded_match_t match)
{
    bytes_printf(path, "replays/%s/%s-%d" REPLAY_EXTENSION, submission->name, match.against,
                 match.number);
}

bool gradebook_write(const gradebook_t *gradebook, const char *name, span_t content,
                     error_text_t *error)
{
    char path[PATH_SIZE];
    path_of(gradebook, name, path);
    return file_replace(path, content, error);
}
