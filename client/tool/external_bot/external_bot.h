/* Someone's bot for the length of one match: a line in, a line out, within limits. */
#pragma once

#include "base/args.h"
#include "base/bytes.h"
#include "client/tool/bot_spec.h"
#include "client/tool/external_bot/bot_protocol.h"
#include "client/tool/sandbox/sandbox.h"

enum {
    MOVE_MS_DEFAULT = 1000,
    MOVE_MS_MAX = 3600 * 1000,
    START_UP_MS = 10000, /* added for the first answer */
    GOODBYE_MS = 1000,
    SAVE_MS = 5000,          /* in its place, after the last state */
    ANSWER_SIZE_MAX = 65536, /* so that marking too many tiles is no forfeit */
    ERROR_LINE_SIZE_MAX = 4096,
    ERRORS_SIZE_MAX = 16 << 20,
    ERRORS_TAIL_SIZE = 1000,
};

/* Zero is the default. */
typedef struct {
    int32_t move_ms;
    bool shows_errors;
    /* No outcome may depend on when the output is read. So its nth line answers the nth state,
     * whenever it was printed, and a fault has no words that could differ in another run. */
    bool is_repeatable;
    int32_t random_seed;      /* for sandbox_start() */
    const sandbox_t *sandbox; /* open, if any bot is foreign */
} program_options_t;

bool program_take_option(program_options_t *options, args_t *args);

#define PROGRAM_HELP                                                                               \
    "A bot is a level (from the weakest: sleepy, clumsy, timid, easy, greedy, wary, keen,\n"       \
    "normal, sly, hard), or a shell command that reads the state as lines of JSON and\n"           \
    "answers each with a direction. One that you type runs with your own rights. easy-passive,\n"  \
    "normal-passive and hard-passive place no lures in a duel.\n"                                  \
    "  --move-ms N         the time that a command has for each answer (default: 1000)\n"          \
    "  --show-stderr       pass on what commands write to standard error\n"

typedef struct program external_bot_t;

/* NULL only if this computer is out of processes or files. The name must outlive it. */
external_bot_t *program_start(const char *name, const bot_spec_t *bot_spec,
                              const program_options_t *options, error_text_t *error);

/* Blocks until the answer. These two return false once the program has forfeited and been killed.
 */
bool program_ask(external_bot_t *program, span_t state, program_answer_t *answer);

/* For a long time without questions: takes in its error output, and sees whether it has crashed. */
bool program_check(external_bot_t *program);

/* Takes back what is left of START_UP_MS, also from another thread's program_ask(). */
void program_end_start_up(external_bot_t *program);

/* Makes another thread's program_ask() return false. The program lives on, for its last state. */
void program_interrupt(external_bot_t *program);

/* Gives it the last state, unless that is empty. Nothing that it does from here on is a fault. */
void program_tell_result(external_bot_t *program, span_t last_state);

/* Why it forfeited, and then the last lines of its error output, all safe to print. Else NULL. */
const char *program_fault(external_bot_t *program);

/* Whether it forfeited by using up START_UP_MS. */
bool program_never_started(const external_bot_t *program);

/* Closes its input, gives it time to end by itself, and kills what is left. Takes NULL too. */
void program_stop(external_bot_t *program);
