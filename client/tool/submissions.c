#include "client/tool/submissions.h"

#include "base/alloc.h"
#include "base/text.h"
#include "client/tool/folders.h"
#include "protocol/names.h"

#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NAMELESS "Student"

enum {
    ENTRIES_MAX = 20 * SUBMISSIONS_MAX,
    WRAPPERS_MAX = 4,
    LOOSE_FILES_MAX = 500, /* each takes five of the 9,000 arguments that bwrap allows */
    ID_DIGITS_MIN = 4,
};

/* In each pattern, these groups are the student, their number, and the file's own name. */
static const struct {
    const char *pattern;
    size_t student, number, file;
    bool numbers_files; /* a file that is handed in again becomes bot-1.py */
} DOWNLOADS[] = {
    /* Moodle: Ada Lovelace_4711_assignsubmission_file_bot.py */
    {"^(.+)_([0-9]+)_assignsubmission_[a-z]+_?(.*)$", 1, 2, 3, false},
    /* Canvas: lovelaceada_LATE_4711_90210_bot.py */
    {"^([^_]+)_(LATE_|late_)?([0-9]+)_[0-9]+_(.+)$", 1, 3, 4, true},
};

typedef struct {
    const char *folder;
    const sandbox_t *sandbox;
    regex_t downloads[COUNT_OF(DOWNLOADS)];
    submissions_t *submissions;
    bool lacks_python;
} reader_t;

/* What archivers and editors leave behind. */
static bool is_litter(const char *name)
{
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0 || strcmp(name, "__pycache__") == 0;
}

static mode_t kind_of(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_mode : 0;
}

static char *group_of(const char *text, regmatch_t group)
{
    return strndup(text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

static void drop_file_number(char *file)
{
    char *dash = strrchr(file, '-');
    size_t digits = dash ? strspn(dash + 1, "0123456789") : 0;
    char *rest = digits ? dash + 1 + digits : NULL;
    if (rest && (*rest == '.' || !*rest)) {
        memmove(dash, rest, strlen(rest) + 1);
    }
}

/* Sets all but the bot. For a file of a download, it returns the file's own name, for free(). */
static char *read_name(const reader_t *reader, const char *entry, bool is_file,
                       submission_t *submission, bool *may_be_numbered)
{
    for (size_t i = 0; i < COUNT_OF(DOWNLOADS); i++) {
        regmatch_t groups[5];
        if (regexec(&reader->downloads[i], entry, COUNT_OF(groups), groups, 0) != 0) {
            continue;
        }
        regmatch_t number = groups[DOWNLOADS[i].number];
        submission->name = is_file ? strndup(entry, (size_t)number.rm_eo) : strdup(entry);
        submission->student = group_of(entry, groups[DOWNLOADS[i].student]);
        submission->number = group_of(entry, number);
        *may_be_numbered = DOWNLOADS[i].numbers_files;
        return is_file ? group_of(entry, groups[DOWNLOADS[i].file]) : NULL;
    }
    *submission = (submission_t){strdup(entry), strdup(entry), strdup(""), {0}};
    return NULL;
}

static void submission_free(submission_t *submission)
{
    free(submission->name);
    free(submission->student);
    free(submission->number);
    bot_spec_free(&submission->bot);
}

/* Takes over the new one, or finds the one that has its name. */
static submission_t *enter(submissions_t *submissions, submission_t *submission)
{
    for (int32_t i = 0; i < submissions->count; i++) {
        if (strcmp(submissions->items[i].name, submission->name) == 0) {
            submission_free(submission);
            return &submissions->items[i];
        }
    }
    submissions->items =
        alloc_resize(submissions->items, (size_t)submissions->count + 1, sizeof *submission);
    submissions->items[submissions->count] = *submission;
    return &submissions->items[submissions->count++];
}

static const char *const BOT_FILES[] = {"bot.py", "bot"};

/* The one of BOT_FILES that the folder has, or NULL. */
static const char *bot_file_in(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(BOT_FILES); i++) {
        char path[2 * PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", folder, BOT_FILES[i]);
        if (kind_of(path) && !S_ISDIR(kind_of(path))) {
            return BOT_FILES[i];
        }
    }
    return NULL;
}

/* Moves the path into the folder's only folder, if it has exactly one. */
static bool descend(bytes_t *path)
{
    string_list_t names = {0};
    folder_list(bytes_text(path), BOT_FILES_MAX, &names);
    size_t size = path->size;
    int32_t folders = 0;
    const char *inner = NULL;
    for (size_t i = 0; i < names.count; i++) {
        bytes_printf(path, "/%s", names.items[i]);
        if (!is_litter(names.items[i]) && S_ISDIR(kind_of(bytes_text(path)))) {
            inner = names.items[i];
            folders++;
        }
        path->size = size;
    }
    if (folders == 1) {
        bytes_printf(path, "/%s", inner);
    }
    string_list_free(&names);
    return folders == 1;
}

/* `held` is the name of something that was handed in instead, or NULL. */
static void miss_bot(bot_spec_t *bot, const char *held)
{
    static const char *const archives[] = {".zip", ".gz", ".tgz", ".tar", ".rar", ".7z"};
    const char *extension = held ? strrchr(held, '.') : NULL;
    error_text_t fault;
    if (!held) {
        error_set(&fault, "it is empty");
    } else if (extension && text_find(extension, archives, COUNT_OF(archives)) >= 0) {
        error_set(&fault, "it has no bot.py or bot, but the archive %.100s: unpack that", held);
    } else {
        error_set(&fault, "it has no bot.py or bot, but has %.100s", held);
    }
    bot->fault = strdup(fault.text);
}

/* Without a sandbox there is no copy, so `file` is run under its own name in its own folder. */
static void set_command(reader_t *reader, const char *folder, const char *file, const char *runs_as,
                        bot_spec_t *bot)
{
    const sandbox_t *sandbox = reader->sandbox;
    bytes_t command = {0};
    if (sandbox->is_off) {
        bytes_add_text(&command, "cd ");
        shell_add_quoted(&command, folder);
        bytes_add_text(&command, " && ");
    }
    bytes_add_text(&command, "exec ");
    bool is_python = strcmp(runs_as, BOT_FILES[0]) == 0;
    if (is_python) {
        reader->lacks_python = !sandbox->python.program;
        shell_add_quoted(&command, reader->lacks_python ? "" : sandbox->python.program);
    }
    bytes_add_text(&command, is_python ? " -- " : "./");
    shell_add_quoted(&command, sandbox->is_off ? file : runs_as);
    bot->text = strdup(bytes_text(&command));
    bytes_free(&command);
}

/* An archive is often unpacked into a folder of its own, so the bot may be a few folders down. */
static void take_folder(reader_t *reader, const char *top, bot_spec_t *bot)
{
    bytes_t path = {0};
    bytes_add_text(&path, top);
    const char *file = bot_file_in(top);
    for (int32_t depth = 0; !file && depth < WRAPPERS_MAX && descend(&path); depth++) {
        file = bot_file_in(bytes_text(&path));
    }
    string_list_t names = {0};
    int status_code = folder_list(top, BOT_FILES_MAX, &names);
    if (file) {
        STRING_LIST_ADD(&bot->files, bytes_text(&path), ".");
        set_command(reader, bytes_text(&path), file, file, bot);
    } else if (status_code && status_code != E2BIG) {
        error_text_t fault;
        error_set(&fault, "it cannot be read: %s", strerror(status_code));
        bot->fault = strdup(fault.text);
    } else {
        size_t first = 0;
        while (first < names.count && is_litter(names.items[first])) {
            first++;
        }
        miss_bot(bot, first < names.count ? names.items[first] : NULL);
    }
    string_list_free(&names);
    bytes_free(&path);
}

/* Canvas numbers all uploads in their order, and writes that after the submission's name. */
static long long upload_number(const submission_t *submission, const char *path)
{
    const char *entry = strrchr(path, '/') + 1;
    return strtoll(entry + strlen(submission->name) + 1, NULL, 10);
}

/* A new download may have been unpacked over an old one, so the latest upload of a file counts. */
static void take_file(submission_t *submission, const char *path, const char *file)
{
    bot_spec_t *bot = &submission->bot;
    bool is_folder = string_list_has(&bot->files, "."); /* of the same name */
    if (is_folder || bot->fault || !file[0] || is_litter(file)) {
        return;
    }
    size_t at = 0;
    while (at < bot->files.count && strcmp(bot->files.items[at + 1], file) != 0) {
        at += 2;
    }
    if (at / 2 == LOOSE_FILES_MAX) {
        bot->fault = strdup("it has too many single files: hand them in as one archive");
    } else if (at == bot->files.count) {
        STRING_LIST_ADD(&bot->files, path, file);
    } else if (upload_number(submission, path) > upload_number(submission, bot->files.items[at])) {
        free(bot->files.items[at]);
        bot->files.items[at] = strdup(path);
    }
}

/* The file that Canvas calls layer-1.npy may be a second layer.npy, or have that very name. So the
 * bot finds it under both. */
static void take_numbered_file(submission_t *submission, const char *path, char *file)
{
    take_file(submission, path, file);
    drop_file_number(file);
    take_file(submission, path, file);
}

static void find_bot_among_files(reader_t *reader, bot_spec_t *bot)
{
    for (size_t kind = 0; kind < COUNT_OF(BOT_FILES); kind++) {
        for (size_t at = 0; at < bot->files.count && !bot->text; at += 2) {
            if (strcmp(bot->files.items[at + 1], BOT_FILES[kind]) == 0) {
                const char *entry = strrchr(bot->files.items[at], '/') + 1;
                set_command(reader, reader->folder, entry, BOT_FILES[kind], bot);
            }
        }
    }
}

static void take_entry(reader_t *reader, const char *entry)
{
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", reader->folder, entry);
    mode_t kind = kind_of(path);
    submission_t found = {0};
    bool may_be_numbered = false;
    char *file = read_name(reader, entry, S_ISREG(kind), &found, &may_be_numbered);
    if (!file && !S_ISDIR(kind) && !S_ISLNK(kind)) {
        char shown[ERROR_TEXT_SIZE];
        text_copy_printable(shown, sizeof shown, span_of_text(entry));
        fprintf(stderr, "%s is left out: a submission is a folder\n", shown);
        submission_free(&found);
        return;
    }
    submission_t *submission = enter(reader->submissions, &found);
    bot_spec_t *bot = &submission->bot;
    if (file && may_be_numbered) {
        take_numbered_file(submission, path, file);
    } else if (file) {
        take_file(submission, path, file);
    } else if (S_ISLNK(kind)) {
        bot->fault = strdup("it is a link, which could lead anywhere: copy the folder instead");
    } else {
        take_folder(reader, path, bot);
    }
    free(file);
}

static void complete(bot_spec_t *bot)
{
    char digest[DIGEST_TEXT_SIZE];
    error_text_t fault;
    if (!bot->fault && !bot->text) {
        miss_bot(bot, bot->files.count > 0 ? bot->files.items[1] : NULL);
    } else if (!bot->fault && !bot_files_digest(&bot->files, digest, &fault)) {
        bot->fault = strdup(fault.text);
    }
    bot->digest = strdup(bot->fault ? "" : digest);
    bot->text = bot->text ? bot->text : strdup("");
    bot->is_foreign = true;
}

/* A download may have more for a student than their bot, such as its archive or a comment. */
static void drop_extras(submissions_t *submissions)
{
    for (int32_t i = submissions->count - 1; i >= 0; i--) {
        submission_t *extra = &submissions->items[i];
        for (int32_t j = 0; j < submissions->count && extra->bot.fault && extra->number[0]; j++) {
            const submission_t *other = &submissions->items[j];
            if (!other->bot.fault && strcmp(other->number, extra->number) == 0 &&
                strcmp(other->student, extra->student) == 0) {
                submission_free(extra);
                *extra = submissions->items[--submissions->count];
                break;
            }
        }
    }
}

static int by_name(const void *one, const void *other)
{
    return strcmp(((const submission_t *)one)->name, ((const submission_t *)other)->name);
}

bool submissions_read(const char *folder, const sandbox_t *sandbox, submissions_t *submissions,
                      error_text_t *error)
{
    *submissions = (submissions_t){0};
    char resolved[PATH_SIZE];
    string_list_t entries = {0};
    int status_code = folder_list(folder, ENTRIES_MAX, &entries);
    if (!status_code && !path_real(folder, resolved)) {
        status_code = ENAMETOOLONG;
    }
    reader_t reader = {resolved, sandbox, .submissions = submissions};
    for (size_t i = 0; i < COUNT_OF(DOWNLOADS); i++) {
        if (regcomp(&reader.downloads[i], DOWNLOADS[i].pattern, REG_EXTENDED) != 0) {
            abort();
        }
    }
    for (size_t i = 0; i < entries.count && !status_code; i++) {
        if (!is_litter(entries.items[i])) {
            take_entry(&reader, entries.items[i]);
        }
        status_code = submissions->count > SUBMISSIONS_MAX ? E2BIG : 0;
    }
    for (size_t i = 0; i < COUNT_OF(DOWNLOADS); i++) {
        regfree(&reader.downloads[i]);
    }
    string_list_free(&entries);
    if (status_code) {
        return status_code == E2BIG
                   ? FAIL(error, "%s has more than %d submissions", folder, SUBMISSIONS_MAX)
                   : FAIL(error, "cannot read the folder %s: %s", folder, strerror(status_code));
    }
    for (int32_t i = 0; i < submissions->count; i++) {
        find_bot_among_files(&reader, &submissions->items[i].bot);
        complete(&submissions->items[i].bot);
    }
    drop_extras(submissions);
    if (submissions->count == 0) {
        return FAIL(error, "%s has no submissions: put each student's bot in a folder of its own",
                    folder);
    }
    qsort(submissions->items, (size_t)submissions->count, sizeof *submissions->items, by_name);
    return !reader.lacks_python ||
           FAIL(error, "%s has bots in Python, but there is no python3: name one with --python",
                folder);
}

void submissions_free(submissions_t *submissions)
{
    for (int32_t i = 0; i < submissions->count; i++) {
        submission_free(&submissions->items[i]);
    }
    free(submissions->items);
    *submissions = (submissions_t){0};
}

bool submission_is_named_by_id(const submission_t *submission)
{
    for (const char *rest = submission->student; *rest; rest++) {
        if (*rest == '@' || strspn(rest, "0123456789") >= ID_DIGITS_MIN) {
            return true;
        }
    }
    return false;
}

void submission_player_name(const submission_t *submission, const char *known_as, int32_t number,
                            char name[NAME_SIZE])
{
    if (!known_as) {
        known_as = submission_is_named_by_id(submission) ? NAMELESS : submission->student;
    }
    char ending[16] = "";
    if (number > 1) {
        snprintf(ending, sizeof ending, " %d", number);
    }
    span_t whole = span_of_text(known_as);
    span_t rest = whole;
    for (size_t count = strlen(ending); count < NAME_CHARACTERS_MAX && rest.size > 0; count++) {
        text_take_character(&rest);
    }
    char typed[2 * NAME_SIZE];
    snprintf(typed, sizeof typed, "%.*s%s", (int)(whole.size - rest.size), known_as, ending);
    if (!name_normalise(typed, name, &(error_text_t){0})) {
        snprintf(name, NAME_SIZE, NAMELESS "%s", ending);
    }
}

bool submissions_check_apart(const char *folder, const char *results, error_text_t *error)
{
    char resolved[PATH_SIZE];
    char top[PATH_SIZE];
    return !path_real_nearest(results, resolved) || !path_real(folder, top) ||
           !path_is_within(resolved, top) || FAIL(error, "--out must not lie inside --submissions");
}
