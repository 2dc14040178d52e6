#include "client/tool/tournament/tournament_args.h"

#include "base/text.h"
#include "client/native/local_host_key.h"
#include "client/tool/class_list.h"
#include "client/tool/commands.h"
#include "client/tool/workers.h"
#include "platform/files.h"
#include "platform/system.h"
#include "protocol/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The request lists everyone, bots and invited people, in the order of the seeding. */
static bool add_name(tournament_args_t *tournament_args, const char *typed, error_text_t *error)
{
    tournament_order_t *request = &tournament_args->server.request;
    if (request->name_count == ENTRANTS_MAX) {
        return FAIL(error, "a tournament takes at most %d players", ENTRANTS_MAX);
    }
    char *name = request->names[request->name_count];
    if (!name_normalise(typed, name, error)) {
        return FAIL(error, "player \"%.64s\": %s", typed, error->text);
    }
    for (int32_t entrant = 0; entrant < request->name_count; entrant++) {
        if (names_equal(name, request->names[entrant])) {
            return FAIL(error, "two players are called \"%s\"", name);
        }
    }
    request->name_count++;
    return true;
}

bool tournament_args_add_bot(tournament_args_t *tournament_args, const char *name, const char *bot,
                             error_text_t *error)
{
    tournament_plan_t *plan = &tournament_args->plan;
    const tournament_order_t *request = &tournament_args->server.request;
    if (!add_name(tournament_args, name, error)) {
        return false;
    }
    char *kept = plan->names[plan->entrants];
    memcpy(kept, request->names[request->name_count - 1], NAME_SIZE);
    if (!bot_spec_read(span_of_text(bot), &tournament_args->bots[plan->entrants], error)) {
        return FAIL(error, "player \"%s\": %s", kept, error->text);
    }
    plan->entrants++;
    return true;
}

static void enter_option(args_t *args, tournament_args_t *tournament_args, const char *value)
{
    const char *sign = strchr(value, '=');
    if (!sign) {
        ARGS_FAIL(args, "--player takes NAME=BOT, as in Ada=hard, not \"%s\"", value);
        return;
    }
    char *name = strndup(value, (size_t)(sign - value));
    args->failed = !tournament_args_add_bot(tournament_args, name, sign + 1, &args->error);
    free(name);
}

static bool enter_student(tournament_args_t *tournament_args, const student_t *student,
                          error_text_t *error)
{
    int32_t entrant = tournament_args->plan.entrants;
    if (student->bot[0] && !tournament_args->runs_no_bots) {
        if (!tournament_args_add_bot(tournament_args, student->name, student->bot, error)) {
            return false;
        }
        tournament_args->bots[entrant].is_foreign = !tournament_args->bots[entrant].level;
    } else {
        if (!add_name(tournament_args, student->name, error)) {
            return false;
        }
        memcpy(tournament_args->plan.names[entrant], student->name, NAME_SIZE);
        tournament_args->bots[entrant] =
            (bot_spec_t){.level = BOT_NONE, .text = strdup(""), .fault = strdup(NOTHING_HANDED_IN)};
        tournament_args->plan.entrants++;
    }
    text_copy(tournament_args->ids[entrant], STUDENT_ID_SIZE, student->id);
    return true;
}

static bool enter_roster(tournament_args_t *tournament_args, const char *path, error_text_t *error)
{
    bytes_t file = {0};
    roster_t roster = {0};
    faults_t faults = {0};
    bool found = file_read(path, ROSTER_FILE_MAX, &file, error);
    if (found) {
        roster_read(bytes_span(&file), !tournament_args->runs_no_bots, &roster, &faults);
    }
    for (int32_t i = 0; i < roster.count; i++) {
        const student_t *student = &roster.students[i];
        bool is_full = tournament_args->server.request.name_count == ENTRANTS_MAX;
        error_text_t fault;
        if (student->name[0] && !enter_student(tournament_args, student, &fault)) {
            faults_add(&faults, student->line, "%s", fault.text);
            if (is_full) {
                break;
            }
        }
    }
    bytes_free(&file);
    roster_free(&roster);
    return found && command_report_faults(path, &faults, error);
}

/* A fault in the roster's file sets `roster_fault`. */
static bool take_roster(args_t *args, tournament_args_t *tournament_args,
                        error_text_t *roster_fault)
{
    const char *path = NULL;
    error_text_t fault;
    if (tournament_args->takes_submissions) {
        return args_text(args, "--roster", &tournament_args->class_list);
    }
    bool is_own = args_text(args, "--roster", &path);
    if (is_own && !args->failed && !enter_roster(tournament_args, path, &fault)) {
        *roster_fault = fault;
    }
    return is_own;
}

static bool take_bots(args_t *args, tournament_args_t *tournament_args, error_text_t *roster_fault)
{
    const char *value = NULL;
    if (args_text(args, "--player", &value)) {
        enter_option(args, tournament_args, value);
    } else {
        return take_roster(args, tournament_args, roster_fault) ||
               args_text(args, "--submissions", &tournament_args->submissions) ||
               sandbox_take_option(&tournament_args->sandbox, args) ||
               program_take_option(&tournament_args->local_setup.programs, args);
    }
    return true;
}

/* A roster means something else beside submissions, whichever of the two is given first. */
static bool names_submissions(const args_t *args)
{
    for (char **word = args->rest; *word; word++) {
        if (args_text(&(args_t){word + 1, *word, false, {""}}, "--submissions",
                      &(const char *){NULL})) {
            return true;
        }
    }
    return false;
}

static bool open_sandbox(tournament_args_t *tournament_args, error_text_t *error)
{
    const char *secrets[] = {tournament_args->submissions ? tournament_args->submissions : ".",
                             tournament_args->folder, tournament_args->class_list,
                             tournament_args->server.key_file};
    tournament_args->local_setup.programs.sandbox = &tournament_args->sandbox;
    return sandbox_open(&tournament_args->sandbox, secrets, COUNT_OF(secrets), error);
}

bool tournament_args_open_sandbox(tournament_args_t *tournament_args, error_text_t *error)
{
    bool is_needed = false;
    for (int32_t entrant = 0; entrant < tournament_args->plan.entrants; entrant++) {
        bot_spec_t *bot = &tournament_args->bots[entrant];
        if (bot->is_foreign && !bot->digest) {
            sandbox_list_named_files(bot->text, &bot->files);
            is_needed = true;
        }
    }
    if (is_needed && !tournament_args->sandbox.is_off) {
        fputs(
            "the roster's commands run in a sandbox, and each gets only the files that it names\n",
            stderr);
    }
    return !is_needed || open_sandbox(tournament_args, error);
}

/* Takes over the submission's bot. A namesake of an earlier player gets a number. */
static bool enter_submission(tournament_args_t *tournament_args, submission_t *submission,
                             const student_t *student, error_text_t *error)
{
    const tournament_order_t *request = &tournament_args->server.request;
    bool entered = false;
    for (int32_t number = 1; !entered && number <= ENTRANTS_MAX; number++) {
        char name[NAME_SIZE];
        submission_player_name(submission, student ? student->name : NULL, number, name);
        entered = add_name(tournament_args, name, error);
    }
    if (entered) {
        int32_t entrant = tournament_args->plan.entrants++;
        memcpy(tournament_args->plan.names[entrant], request->names[request->name_count - 1],
               NAME_SIZE);
        const char *id = submission_is_named_by_id(submission) ? submission->student : "";
        text_copy_printable(tournament_args->ids[entrant], STUDENT_ID_SIZE,
                            span_of_text(student && student->id[0] ? student->id : id));
        tournament_args->bots[entrant] = submission->bot;
        submission->bot = (bot_spec_t){0};
    }
    return entered;
}

static bool enter_submissions(tournament_args_t *tournament_args, error_text_t *error)
{
    const char *folder = tournament_args->submissions;
    roster_t roster = {0};
    submissions_t submissions = {0};
    bool done = (!tournament_args->class_list ||
                 class_list_read_roster(tournament_args->class_list, &roster, error)) &&
                (!tournament_args->folder ||
                 submissions_check_apart(folder, tournament_args->folder, error)) &&
                open_sandbox(tournament_args, error) &&
                submissions_read(folder, &tournament_args->sandbox, &submissions, error);
    class_list_t class_list = done ? class_list_join(&submissions, &roster) : (class_list_t){0};
    for (int32_t i = 0; done && i < submissions.count; i++) {
        done = enter_submission(tournament_args, &submissions.items[i], class_list.rows[i].student,
                                error);
    }
    free(class_list.rows);
    submissions_free(&submissions);
    roster_free(&roster);
    return done;
}

static void complete_games(args_t *args, tournament_args_t *tournament_args)
{
    bool is_hosted = tournament_args->server.given.address != NULL;
    if (!tournament_args->games) {
        tournament_args->games = tournament_args->submissions && !is_hosted ? 2 : 1;
    } else if (tournament_args->games > 1 && is_hosted) {
        ARGS_FAIL(args, "a server plays one game for each pairing, so --games does not apply");
    } else if (tournament_args->games > 1 && tournament_args->games % 2) {
        ARGS_FAIL(args, "--games is 1 or an even number, so that both play each seat as often");
    }
}

static bool take_folder(args_t *args, tournament_args_t *tournament_args)
{
    bool is_own = args_text(args, "--out", &tournament_args->folder);
    if (is_own && !args->failed && !tournament_args->folder[0]) {
        ARGS_FAIL(args, "--out needs a folder's name");
    }
    return is_own;
}

static void take_title(args_t *args, const char *typed, char title[TITLE_SIZE])
{
    if (strlen(typed) >= TITLE_SIZE || text_printable_length(span_of_text(typed)) < 0) {
        ARGS_FAIL(args, "a title is printable text of at most %d bytes", TITLE_SIZE - 1);
    }
    text_copy(title, TITLE_SIZE, typed);
}

static void take_minutes(args_t *args, const char *typed, int32_t *seconds)
{
    char *end = NULL;
    double wanted = strtod(typed, &end) * 60;
    if (*end || !(wanted >= 1 && wanted <= DROP_IN_SECONDS_MAX)) {
        ARGS_FAIL(args, "--minutes takes a number above 0 and up to %d, not \"%s\"",
                  DROP_IN_SECONDS_MAX / 60, typed);
    } else {
        *seconds = (int32_t)wanted;
    }
}

static bool take_server_option(args_t *args, tournament_args_t *tournament_args)
{
    hosting_args_t *server = &tournament_args->server;
    tournament_terms_t *terms = &server->request.terms;
    const char *value = "";
    if (args_text(args, "--invite", &value)) {
        args->failed = args->failed || !add_name(tournament_args, value, &args->error);
    } else if (args_text(args, "--title", &value)) {
        take_title(args, args->failed ? "" : value, terms->title);
    } else if (args_text(args, "--minutes", &value)) {
        take_minutes(args, value, &terms->seconds);
    } else if (args_flag(args, "--open")) {
        terms->is_open = true;
    } else if (args_flag(args, "--start-by-hand")) {
        server->starts_by_hand = true;
    } else if (args_flag(args, "--detach")) {
        server->detaches = true;
    } else {
        return args_int32(args, "--most", ENTRANTS_MIN, ENTRANTS_MAX, &terms->most) ||
               args_int32(args, "--start-in", 1, START_SECONDS_MAX,
                          &server->request.start_seconds) ||
               args_int32(args, "--no-show-seconds", 1, NO_SHOW_SECONDS_MAX,
                          &terms->no_show_seconds) ||
               args_text(args, "--host-key-file", &server->key_file) ||
               (args->word[0] == '-' && server_args_take(args, &server->given));
    }
    return true;
}

static void check_server(args_t *args, hosting_args_t *server)
{
    server->options.purpose = JOIN_BROWSE;
    server_args_check(args, &server->given, &server->address, &server->options);
}

static bool complete_request(tournament_args_t *tournament_args, error_text_t *error)
{
    hosting_args_t *server = &tournament_args->server;
    tournament_terms_t *terms = &server->request.terms;
    bool is_drop_in = tournament_args->plan.format == FORMAT_DROP_IN;
    if (is_drop_in != (terms->seconds > 0)) {
        return FAIL(error, "--format drop-in and --minutes N go together");
    }
    terms->is_open |= is_drop_in;
    if (terms->most && !terms->is_open) {
        return FAIL(error, "--most is for a tournament that is --open");
    }
    if (server->detaches && (tournament_args->plan.entrants > 0 || tournament_args->folder)) {
        return FAIL(error, "with --detach, nothing would stay to run the bots or fill --out");
    }
    terms->format = tournament_args->plan.format;
    terms->swiss_rounds = tournament_args->plan.swiss_rounds;
    terms->by_lot = tournament_args->plan.by_lot;
    terms->starts_when_full =
        !server->starts_by_hand &&
        (terms->is_open && !is_drop_in ? terms->most > 0 : !server->request.start_seconds);
    tournament_plan_t fullest = {.format = terms->format, .swiss_rounds = terms->swiss_rounds};
    fullest.entrants = !terms->is_open ? server->request.name_count
                       : terms->most   ? terms->most
                                       : ENTRANTS_MAX;
    return tournament_plan_check(&fullest, error);
}

bool tournament_args_read(args_t *args, tournament_args_t *tournament_args, error_text_t *error)
{
    hosting_args_t *server = &tournament_args->server;
    tournament_plan_t *plan = &tournament_args->plan;
    settings_t *settings = &tournament_args->local_setup.settings;
    const char *server_option = NULL;
    tournament_args->jobs = workers_default_count();
    tournament_args->takes_submissions = names_submissions(args);
    error->text[0] = 0;
    while (!error->text[0] && args_next(args)) {
        const char *word = args->word;
        if (args_flag(args, "--shuffle")) {
            plan->by_lot = true;
        } else if (take_server_option(args, tournament_args)) {
            server_option = word;
        } else if (!args_choice(args, "--format", FORMAT_NAMES, FORMATS, &plan->format) &&
                   !args_int32(args, "--swiss-rounds", 1, ENTRANTS_MAX / 2, &plan->swiss_rounds) &&
                   !args_text(args, "--server", &server->given.address) &&
                   !args_int32(args, "--jobs", 1, JOBS_MAX, &tournament_args->jobs) &&
                   !args_int32(args, "--games", 1, GAMES_MAX, &tournament_args->games) &&
                   !take_folder(args, tournament_args) &&
                   !take_bots(args, tournament_args, error) &&
                   !args_text(args, "--legend", &tournament_args->local_setup.legend) &&
                   !settings_take_option(settings, args, &tournament_args->maze)) {
            args_reject(args);
        }
    }
    if (!args->failed) {
        complete_games(args, tournament_args);
    }
    if (error->text[0] || args->failed ||
        (tournament_args->submissions && !enter_submissions(tournament_args, error))) {
        return false;
    }
    server->request.terms.settings = *settings; /* a server has its own defaults */
    args->failed = !tournament_settings_check(settings, &args->error);
    if (server->given.address) {
        check_server(args, server);
        args->failed = args->failed || !complete_request(tournament_args, &args->error);
    } else if (plan->format == FORMAT_DROP_IN) {
        ARGS_FAIL(args, "--format drop-in needs --server");
    } else if (server_option) {
        ARGS_FAIL(args, "%.*s needs --server", (int)strcspn(server_option, "="), server_option);
    } else {
        args->failed = args->failed || !tournament_plan_check(plan, &args->error);
    }
    plan->seed = settings->has_seed ? settings->seed : system_seed() >> 10;
    return !args->failed;
}

/* The operands after the tournament's id: a fixture if the command is about a result, and a name.
 */
static void check_subject(args_t *args, command_needs_t needs, const char *const operands[2],
                          bool is_draw, tournament_order_t *request)
{
    int64_t fixture = 0;
    const char *name = operands[needs == NEEDS_RESULT];
    if (needs == NEEDS_RESULT &&
        !text_to_integer(operands[0] ? operands[0] : "", 0, INT32_MAX, &fixture)) {
        ARGS_FAIL(args, "give the match's `fixture`, as `tournament export` shows it");
    } else if (is_draw == (name != NULL)) {
        ARGS_FAIL(args, "give %s",
                  needs == NEEDS_RESULT ? "either the winner's name or --draw"
                                        : "the player's name");
    } else if (name) {
        args->failed = !name_normalise(name, request->player, &args->error);
    }
    request->fixture = (int32_t)fixture;
}

bool tournament_args_read_command(args_t *args, command_needs_t needs,
                                  tournament_args_t *tournament_args, int32_t *id,
                                  error_text_t *error)
{
    const char *typed = NULL;
    const char *subject[2] = {0};
    bool has_subject = needs == NEEDS_PLAYER || needs == NEEDS_RESULT;
    bool is_draw = false;
    tournament_args->runs_no_bots = needs != NEEDS_BOTS;
    tournament_args->takes_submissions = names_submissions(args);
    error->text[0] = 0;
    while (!error->text[0] && args_next(args)) {
        if (needs == NEEDS_RESULT && args_flag(args, "--draw")) {
            is_draw = true;
        } else if (!server_args_take(args, &tournament_args->server.given) &&
                   !(needs != NEEDS_NOTHING && args_operand(args, &typed)) &&
                   !(has_subject && args_operand(args, &subject[0])) &&
                   !(needs == NEEDS_RESULT && args_operand(args, &subject[1])) &&
                   !(command_needs_key(needs) &&
                     args_text(args, "--host-key-file", &tournament_args->server.key_file)) &&
                   !(needs >= NEEDS_FOLDER && take_folder(args, tournament_args)) &&
                   !(needs == NEEDS_FOLDER && take_roster(args, tournament_args, error)) &&
                   !(needs == NEEDS_BOTS && take_bots(args, tournament_args, error))) {
            args_reject(args);
        }
    }
    if (error->text[0]) {
        return false;
    }
    check_server(args, &tournament_args->server);
    int64_t number = 0;
    if (!args->failed && needs != NEEDS_NOTHING &&
        !text_to_integer(typed ? typed : "", 1, TOURNAMENT_ID_MAX, &number)) {
        ARGS_FAIL(args, "give the tournament's number, as `tournament list` shows it");
    }
    if (!args->failed && has_subject) {
        check_subject(args, needs, subject, is_draw, &tournament_args->server.request);
    }
    *id = (int32_t)number;
    return !args->failed &&
           (!tournament_args->submissions || enter_submissions(tournament_args, error));
}

void tournament_args_free(tournament_args_t *tournament_args)
{
    for (int32_t entrant = 0; entrant < tournament_args->plan.entrants; entrant++) {
        bot_spec_free(&tournament_args->bots[entrant]);
    }
    sandbox_close(&tournament_args->sandbox);
    maze_destroy(tournament_args->local_setup.maze);
}

enum { KEY_FILE_MAX = 4096 };

static bool take_key(const char *text, const char *source, char key[HOST_KEY_SIZE],
                     error_text_t *error)
{
    static const char BLANKS[] = " \t\r\n";
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    text += strspn(text, BLANKS);
    span_t word = {(const uint8_t *)text, strcspn(text, BLANKS)};
    const char *rest = text + word.size;
    if (word.size >= HOST_KEY_SIZE || text_printable_length(word) <= 0 ||
        rest[strspn(rest, BLANKS)]) {
        return FAIL(error, "%s holds no host key, which is one word of at most %d characters",
                    source, HOST_KEY_SIZE - 1);
    }
    memcpy(key, text, word.size);
    return true;
}

bool tournament_args_find_host_key(tournament_args_t *tournament_args, error_text_t *error)
{
    hosting_args_t *server = &tournament_args->server;
    const char *variable = getenv(HOST_KEY_VARIABLE);
    server->address.is_confidential = true; /* the key must not go to another user's server */
    if (server->key_file) {
        bytes_t file = {0};
        bool found = file_read(server->key_file, KEY_FILE_MAX, &file, error) &&
                     take_key(bytes_text(&file), server->key_file, server->host_key, error);
        bytes_free(&file);
        return found;
    }
    if (variable && variable[0]) {
        return take_key(variable, "$" HOST_KEY_VARIABLE, server->host_key, error);
    }
    local_host_key_find(&server->address, server->host_key);
    return true;
}
