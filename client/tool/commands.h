/* The tool's commands. To add one, declare it here and give it a row in main.c.
 *
 * A command reads its own arguments, and returns whether it succeeded. If not, main prints `error`,
 * or the fault of the arguments and the usage if `args->failed` is set. Main also answers --help,
 * and checks standard output. */
#pragma once

#include "base/args.h"
#include "base/csv.h"
#include "base/product.h"

#define PROGRAM PRODUCT_SLUG "-tool"

typedef bool command_fn(args_t *args, error_text_t *error);

command_fn command_arcade_decide;
command_fn command_arcade_trace;
command_fn command_bot;
command_fn command_find;
command_fn command_grade;
command_fn command_load;
command_fn command_maze_check;
command_fn command_maze_convert;
command_fn command_maze_generate;
command_fn command_names_code;
command_fn command_names_export;
command_fn command_names_import;
command_fn command_names_list;
command_fn command_names_take;
command_fn command_path;
command_fn command_quiz_check;
command_fn command_replay_get;
command_fn command_replay_verify;
command_fn command_scores;
command_fn command_simulate;
command_fn command_tournament;
command_fn command_tournament_cancel;
command_fn command_tournament_finish;
command_fn command_tournament_withdraw;
command_fn command_tournament_correct;
command_fn command_tournament_export;
command_fn command_tournament_list;
command_fn command_tournament_resume;
command_fn command_tournament_start;
command_fn command_trust;
command_fn command_watch;

/* Prints the text on standard output, and frees it. */
void command_print(bytes_t *text);

/* For a command that takes one operand and no options. `what` names it in the complaint if it is
 * missing, and is NULL if it may be left out. */
const char *command_only_operand(args_t *args, const char *what);

/* A file's only fault becomes the error. Several are printed on standard error, and the error
 * counts them. Frees the faults, and returns whether there was none. */
bool command_report_faults(const char *path, faults_t *faults, error_text_t *error);

/* Opens a CSV file that must have all of those columns, or standard input for a NULL path.
 * NULL on failure. */
csv_t *command_open_table(const char *path, const char *const *columns, size_t count,
                          error_text_t *error);
