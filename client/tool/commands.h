/* The tool's commands. To add one, declare it here and give it a row in main.c.
 *
 * A command reads its own arguments and returns the exit status. If it leaves `args->failed` set,
 * main prints the fault and the usage. Main also answers --help, and checks standard output. */
#pragma once

#include "base/args.h"
#include "base/bytes.h"
#include "base/product.h"

#define PROGRAM PRODUCT_SLUG "-tool"

int command_arcade_decide(args_t *args);
int command_arcade_trace(args_t *args);
int command_bot(args_t *args);
int command_find(args_t *args);
int command_load(args_t *args);
int command_maze_check(args_t *args);
int command_maze_convert(args_t *args);
int command_maze_generate(args_t *args);
int command_names_export(args_t *args);
int command_names_import(args_t *args);
int command_names_list(args_t *args);
int command_path(args_t *args);
int command_quiz_check(args_t *args);
int command_replay_get(args_t *args);
int command_replay_verify(args_t *args);
int command_scores(args_t *args);
int command_simulate(args_t *args);
int command_tournament(args_t *args);
int command_tournament_cancel(args_t *args);
int command_tournament_export(args_t *args);
int command_tournament_list(args_t *args);
int command_tournament_resume(args_t *args);
int command_tournament_start(args_t *args);
int command_trust(args_t *args);
int command_watch(args_t *args);

/* Prints the error on standard error, and returns EXIT_FAILURE. */
int command_fail(const error_text_t *error);

/* For a command that takes one operand and no options. `what` names it in the complaint if it is
 * missing, and is NULL if it may be left out. */
const char *command_only_operand(args_t *args, const char *what);

/* Reads the file that is a command's only argument. False once the fault is in the arguments or has
 * been printed. */
bool command_read_operand(args_t *args, const char *what, size_t size_max, bytes_t *file);
