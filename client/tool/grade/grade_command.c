/* `grade`: plays every submission in the same matches, on several threads, and writes the tables.
 */

#include "base/alloc.h"
#include "base/text.h"
#include "client/tool/commands.h"
#include "client/tool/folders.h"
#include "client/tool/grade/grade_tables.h"
#include "client/tool/workers.h"
#include "protocol/json/writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MATCHES_DEFAULT = 20,
    SEED_DEFAULT = 1, /* not a random one, so that the same command gives the same grades */
    /* A bot that hangs at its start costs 11 s a match. After so many, the rest are not played. */
    TRIAL_MATCHES = 2,
};

typedef struct {
    grading_terms_t terms;
    sandbox_t sandbox;
    const char *submissions, *folder, *roster, *maze;
    int32_t jobs;
    bool again;
} grade_args_t;

/* How far a submission is. */
typedef struct {
    const submission_t *submission;
    const char *known_as; /* in the roster, or NULL */
    match_report_t *reports;
    int32_t begun, finished;
    bool has_started; /* in any match */
} entry_t;

typedef struct {
    const grading_terms_t *terms;
    gradebook_t gradebook;
    int32_t count;

    pthread_mutex_t lock; /* over all below */
    pthread_cond_t changed;
    entry_t *entries;
    int32_t to_play, begun, finished; /* matches */
    progress_t progress;
    bool failed;
    error_text_t *error;
} run_t;

static bool take_opponent(args_t *args, grading_terms_t *terms)
{
    int32_t level = BOT_NONE;
    if (!args_choice(args, "--against", BOT_LEVEL_NAMES, BOT_LEVELS, &level)) {
        return false;
    }
    for (int32_t i = 0; i < terms->opponent_count && !args->failed; i++) {
        if ((int32_t)terms->opponents[i].level == level) {
            ARGS_FAIL(args, "--against names %s twice", BOT_LEVEL_NAMES[level]);
        }
    }
    if (!args->failed) {
        terms->opponents[terms->opponent_count++] =
            (bot_spec_t){level, .text = strdup(BOT_LEVEL_NAMES[level])};
    }
    return true;
}

/* The opponent takes every other seat. In the modes with lives it is a partner. */
static bool complete_terms(grading_terms_t *terms, error_text_t *error)
{
    settings_t *settings = &terms->local_setup.settings;
    if (settings->bots || settings->bot_level) {
        return FAIL(error, "--against names the bots, so --bots and --bot-level do not apply");
    }
    if (terms->opponent_count > 0 && !settings->seats) {
        settings->seats = min_i32(2, MODES[settings->mode].seats_max);
    }
    if (!settings_complete(settings, error)) {
        return false;
    }
    if (settings->seats == 1 && terms->opponent_count > 0) {
        return FAIL(error, "a bot plays this game alone, so --against does not apply");
    }
    if (terms->opponent_count == 0 && settings->seats > 1) {
        terms->opponents[0] = (bot_spec_t){BOT_NORMAL, .text = strdup(BOT_LEVEL_NAMES[BOT_NORMAL])};
    }
    terms->opponent_count = max_i32(terms->opponent_count, 1);
    settings->rounds = settings->rounds ? settings->rounds : LOCAL_LEVELS_DEFAULT;
    settings->seed = settings->has_seed ? settings->seed : SEED_DEFAULT;
    return true;
}

static bool read_args(args_t *args, grade_args_t *given)
{
    grading_terms_t *terms = &given->terms;
    *given = (grade_args_t){.terms.matches_each = MATCHES_DEFAULT, .jobs = workers_default_count()};
    terms->local_setup.programs = (program_options_t){
        .move_ms = MOVE_MS_DEFAULT, .is_repeatable = true, .sandbox = &given->sandbox};
    while (args_next(args)) {
        if (args_flag(args, "--again")) {
            given->again = true;
        } else if (!args_text(args, "--submissions", &given->submissions) &&
                   !args_text(args, "--out", &given->folder) &&
                   !args_text(args, "--roster", &given->roster) &&
                   !args_int32(args, "--matches", 1, GRADE_MATCHES_MAX, &terms->matches_each) &&
                   !args_int32(args, "--jobs", 1, JOBS_MAX, &given->jobs) &&
                   !take_opponent(args, terms) && !sandbox_take_option(&given->sandbox, args) &&
                   !program_take_option(&terms->local_setup.programs, args) &&
                   !args_text(args, "--legend", &terms->local_setup.legend) &&
                   !settings_take_option(&terms->local_setup.settings, args, &given->maze)) {
            args_reject(args);
        }
    }
    if (!args->failed && !(given->submissions && given->folder && given->folder[0])) {
        ARGS_FAIL(args,
                  "name the students' folder with --submissions, and the results' with --out");
    }
    args->failed = args->failed || !complete_terms(terms, &args->error);
    return !args->failed;
}

static match_report_t forfeit_for(const char *reason)
{
    return (match_report_t){MATCH_FORFEIT, .reason = strdup(reason)};
}

static match_report_t report_of(const local_match_t *played, int32_t seat)
{
    const result_t *result = &played->result;
    match_report_t report = {
        .outcome = result->winner == seat      ? MATCH_WIN
                   : result->winner == NO_SEAT ? MATCH_DRAW
                                               : MATCH_LOSS,
        .score = result->standings[seat].score,
        .level = result->level,
    };
    report = played->faults[seat] ? forfeit_for(played->faults[seat]) : report;
    report.has_replay = played->replay.size > 0;
    return report;
}

/* It runs without the lock, and touches only its own report. */
static bool play(const run_t *run, const entry_t *entry, int32_t index, bool *never_started,
                 error_text_t *error)
{
    graded_match_t match = grading_match(run->terms, index);
    char names[SEATS_MAX][NAME_SIZE];
    local_match_t played = {.seed = (uint64_t)match.seed, .wants_replay = true};
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        snprintf(names[seat], NAME_SIZE, "%s %d", match.against, seat + 1);
        played.names[seat] = names[seat];
        played.bot_specs[seat] = &run->terms->opponents[match.opponent];
    }
    submission_player_name(entry->submission, entry->known_as, 1, names[match.seat]);
    played.bot_specs[match.seat] = &entry->submission->bot;
    bytes_t path = {0};
    gradebook_add_replay_path(&path, entry->submission, match);
    bool done = local_match_play(&run->terms->local_setup, &played, error) &&
                (played.replay.size == 0 || gradebook_write(&run->gradebook, bytes_text(&path),
                                                            bytes_span(&played.replay), error));
    entry->reports[index] = report_of(&played, match.seat);
    *never_started = played.never_started[match.seat];
    bytes_free(&path);
    local_match_free(&played);
    return done;
}

static void forfeit_the_rest(const run_t *run, entry_t *entry, const char *reason)
{
    for (; entry->begun < grading_match_count(run->terms); entry->begun++, entry->finished++) {
        entry->reports[entry->begun] = forfeit_for(reason);
    }
}

static void announce_forfeits(run_t *run, const entry_t *entry)
{
    int32_t count = 0;
    const char *first = NULL;
    for (int32_t i = 0; i < entry->finished; i++) {
        count += entry->reports[i].reason != NULL;
        first = first ? first : entry->reports[i].reason;
    }
    if (first) {
        char name[ERROR_TEXT_SIZE];
        text_copy_printable(name, sizeof name, span_of_text(entry->submission->name));
        progress_clear(&run->progress);
        fprintf(stderr, "%s forfeits %d of %d: %s\n", name, count, entry->finished, first);
    }
}

static bool record(run_t *run, entry_t *entry, bool never_started, error_text_t *error)
{
    entry->finished++;
    run->finished++;
    entry->has_started |= !never_started;
    int32_t count = grading_match_count(run->terms);
    if (!entry->has_started && entry->finished == TRIAL_MATCHES) {
        run->begun += count - entry->begun;
        run->finished += count - entry->begun;
        forfeit_the_rest(run, entry, entry->reports[0].reason);
    }
    if (entry->finished < count) {
        return true;
    }
    announce_forfeits(run, entry);
    return gradebook_store(&run->gradebook, entry->submission, entry->reports, error);
}

/* The earliest first, so that an interruption finds few submissions half done. */
static entry_t *next_entry(const run_t *run)
{
    for (entry_t *entry = run->entries; entry < run->entries + run->count; entry++) {
        if (entry->begun < grading_match_count(run->terms) &&
            (entry->has_started || entry->begun < TRIAL_MATCHES)) {
            return entry;
        }
    }
    return NULL;
}

static void *work(void *context)
{
    run_t *run = context;
    pthread_mutex_lock(&run->lock);
    while (!run->failed && run->begun < run->to_play) {
        entry_t *entry = next_entry(run);
        if (!entry) {
            pthread_cond_wait(&run->changed, &run->lock);
            continue;
        }
        int32_t index = entry->begun++;
        run->begun++;
        pthread_mutex_unlock(&run->lock);
        error_text_t error;
        bool never_started = false;
        bool played = play(run, entry, index, &never_started, &error);
        pthread_mutex_lock(&run->lock);
        if (!(played && record(run, entry, never_started, &error))) {
            run->failed = true;
            *run->error = error;
        }
        progress_show(&run->progress, run->finished, run->to_play);
        pthread_cond_broadcast(&run->changed);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

/* Takes the results that still count, and plays the rest. */
static bool grade_all(run_t *run, const submissions_t *submissions, const class_list_t *class_list,
                      const grade_args_t *given)
{
    int32_t count = grading_match_count(run->terms);
    int32_t kept = 0;
    run->entries = alloc_zeroed((size_t)submissions->count, sizeof *run->entries);
    for (; run->count < submissions->count; run->count++) {
        const submission_t *submission = &submissions->items[run->count];
        entry_t *entry = &run->entries[run->count];
        const student_t *student = class_list->rows[run->count].student;
        *entry = (entry_t){submission, student ? student->name : NULL,
                           .reports = alloc_zeroed((size_t)count, sizeof(match_report_t))};
        if (!given->again && gradebook_load(&run->gradebook, submission, entry->reports)) {
            entry->begun = entry->finished = count;
            kept++;
            continue;
        }
        gradebook_forget(&run->gradebook, submission);
        if (submission->bot.fault) {
            forfeit_the_rest(run, entry, submission->bot.fault);
            announce_forfeits(run, entry);
        }
        run->to_play += count - entry->begun;
    }
    if (kept > 0) {
        fprintf(stderr, "%d of %d submissions are graded already\n", kept, run->count);
    }
    if (run->to_play > 0) {
        progress_show(&run->progress, 0, run->to_play);
        workers_run(min_i32(given->jobs, run->to_play), work, run);
        progress_clear(&run->progress);
    }
    return !run->failed;
}

static bool write_tables(const run_t *run, const class_list_t *class_list, error_text_t *error)
{
    bytes_t grades = {0};
    bytes_t matches = {0};
    json_t *rows = json_array();
    for (int32_t i = 0; i < class_list->count; i++) {
        const class_row_t *row = &class_list->rows[i];
        const match_report_t *reports = row->submission ? run->entries[i].reports : NULL;
        json_array_append_new(rows, grade_row(run->terms, row, reports));
        grade_add_csv(&grades, json_array_get(rows, (size_t)i));
        if (reports) {
            grade_add_matches_csv(&matches, run->terms, row->submission, reports);
        }
    }
    bool done = gradebook_write(&run->gradebook, "matches.csv", bytes_span(&matches), error) &&
                gradebook_write(&run->gradebook, "grades.csv", bytes_span(&grades), error);
    print_json_line(stdout, json_pack("{si so}", "version", GRADING_VERSION, "grades", rows));
    bytes_free(&grades);
    bytes_free(&matches);
    return done;
}

static bool grade(const grade_args_t *given, const submissions_t *submissions,
                  const roster_t *roster, error_text_t *error)
{
    run_t run = {
        .terms = &given->terms,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .progress = progress_begin(true),
        .error = error,
    };
    class_list_t class_list = class_list_join(submissions, roster);
    bool done = gradebook_open(&run.gradebook, given->folder, run.terms, given->again, error) &&
                grade_all(&run, submissions, &class_list, given) &&
                write_tables(&run, &class_list, error);
    for (const entry_t *entry = run.entries; entry && entry < run.entries + run.count; entry++) {
        for (int32_t i = 0; i < grading_match_count(run.terms); i++) {
            free(entry->reports[i].reason);
        }
        free(entry->reports);
    }
    free(run.entries);
    free(class_list.rows);
    gradebook_close(&run.gradebook);
    return done;
}

bool command_grade(args_t *args, error_text_t *error)
{
    grade_args_t given;
    roster_t roster = {0};
    submissions_t submissions = {0};
    bool done =
        read_args(args, &given) &&
        local_setup_choose_maze(&given.terms.local_setup, given.maze, error) &&
        (!given.roster || class_list_read_roster(given.roster, &roster, error)) &&
        submissions_check_apart(given.submissions, given.folder, error) &&
        sandbox_open(&given.sandbox,
                     (const char *[]){given.submissions, given.folder, given.roster}, 3, error) &&
        submissions_read(given.submissions, &given.sandbox, &submissions, error) &&
        grade(&given, &submissions, &roster, error);
    submissions_free(&submissions);
    roster_free(&roster);
    sandbox_close(&given.sandbox);
    for (int32_t i = 0; i < given.terms.opponent_count; i++) {
        bot_spec_free(&given.terms.opponents[i]);
    }
    maze_destroy(given.terms.local_setup.maze);
    return done;
}
