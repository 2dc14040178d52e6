#include "client/tool/external_bot/external_bot.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/text.h"
#include "client/tool/external_bot/process.h"
#include "platform/system.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LAST_WORDS_MS = 500, QUOTED_ADDRESS_MIN = 8, SHELL_SIGNAL_BASE = 128, LOOK_AGAIN_MS = 50 };

struct program {
    const char *name;
    program_options_t options;
    process_t process;
    monitor_t *monitor; /* NULL without a sandbox */
    micros_t waited;    /* by the wall clock, since the clock was restarted */
    bool has_answered, never_started, ended_itself;
    atomic_bool must_have_started, is_interrupted;
    span_t unsent;
    bytes_t last_input; /* what `unsent` points into, once it has been told the result */
    bytes_t output;
    bytes_t errors;     /* the tail */
    bytes_t error_line; /* not yet shown */
    size_t errors_size;
    bytes_t fault;
};

bool program_take_option(program_options_t *options, args_t *args)
{
    if (args_flag(args, "--show-stderr")) {
        options->shows_errors = true;
        return true;
    }
    return args_int32(args, "--move-ms", 1, MOVE_MS_MAX, &options->move_ms);
}

external_bot_t *program_start(const char *name, const bot_spec_t *bot_spec,
                              const program_options_t *options, error_text_t *error)
{
    external_bot_t *program = alloc_zeroed(1, sizeof *program);
    program->name = name;
    program->options = *options;
    program->options.move_ms = options->move_ms ? options->move_ms : MOVE_MS_DEFAULT;
    program->process = PROCESS_NONE;
    bool started = true;
    if (bot_spec->fault) {
        bytes_add_text(&program->fault, bot_spec->fault);
    } else if (bot_spec->is_foreign && !options->sandbox->is_off) {
        program->monitor = sandbox_start(options->sandbox, bot_spec->text, &bot_spec->files,
                                         options->random_seed, &program->process, error);
        started = program->monitor != NULL;
    } else {
        started = process_start(&program->process, bot_spec->text, error);
    }
    if (!started) {
        free(program);
        return NULL;
    }
    return program;
}

static void restart_clock(external_bot_t *program)
{
    program->waited = 0;
    if (program->monitor) {
        monitor_restart_clock(program->monitor);
    }
}

/* In a sandbox, a bot's time does not include its waits for a core. */
static bool has_used(const external_bot_t *program, int32_t allowed_ms)
{
    return (program->monitor ? monitor_clock(program->monitor) : program->waited) >=
           MILLISECONDS(allowed_ms);
}

static void show_error_line(external_bot_t *program)
{
    char safe[ERROR_LINE_SIZE_MAX + 1];
    text_copy_printable(safe, sizeof safe, span_trim_end(bytes_span(&program->error_line)));
    fprintf(stderr, "[%s] %s\n", program->name, safe);
    program->error_line.size = 0;
}

static void take_errors(external_bot_t *program, span_t piece)
{
    program->errors_size += piece.size;
    bytes_add(&program->errors, piece.data, piece.size);
    if (program->errors.size > ERRORS_TAIL_SIZE) {
        bytes_drop_front(&program->errors, program->errors.size - ERRORS_TAIL_SIZE);
    }
    for (size_t i = 0; i < piece.size && program->options.shows_errors; i++) {
        bytes_add_byte(&program->error_line, piece.data[i]);
        if (piece.data[i] == '\n' || program->error_line.size == ERROR_LINE_SIZE_MAX) {
            show_error_line(program);
        }
    }
}

/* Tabs and carriage returns become spaces. */
static span_t read_some(int *descriptor, uint8_t *block, size_t size)
{
    ssize_t got = read(*descriptor, block, size);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) {
        process_close(descriptor);
    }
    for (ssize_t i = 0; i < got; i++) {
        block[i] = block[i] == '\t' || block[i] == '\r' ? ' ' : block[i];
    }
    return (span_t){block, got > 0 ? (size_t)got : 0};
}

static void write_some(external_bot_t *program)
{
    ssize_t sent = write(program->process.input, program->unsent.data, program->unsent.size);
    if (sent > 0) {
        program->unsent = span_skip(program->unsent, (size_t)sent);
    } else if (errno != EAGAIN && errno != EINTR) {
        process_close(&program->process.input);
    }
}

/* Moves what can be moved through the three pipes. False if nothing could in that time. */
static bool exchange(external_bot_t *program, int wait_ms)
{
    process_t *process = &program->process;
    struct pollfd polled[] = {
        {.fd = program->unsent.size ? process->input : -1, .events = POLLOUT},
        {.fd = program->output.size <= ANSWER_SIZE_MAX ? process->output : -1, .events = POLLIN},
        {.fd = program->errors_size <= ERRORS_SIZE_MAX ? process->errors : -1, .events = POLLIN},
    };
    if (poll(polled, COUNT_OF(polled), wait_ms) <= 0) {
        return false;
    }
    uint8_t block[16384];
    if (polled[0].revents) {
        write_some(program);
    }
    if (polled[1].revents) {
        span_t piece = read_some(&process->output, block, sizeof block);
        bytes_add(&program->output, piece.data, piece.size);
    }
    if (polled[2].revents) {
        take_errors(program, read_some(&process->errors, block, sizeof block));
    }
    return true;
}

/* Counted by steps, so that a laptop's sleep or a Ctrl-Z is not held against the program. */
static bool exchange_on_the_clock(external_bot_t *program, int wait_ms)
{
    micros_t start = system_now();
    bool moved = exchange(program, wait_ms);
    program->waited += min_i64(system_now() - start, MILLISECONDS(2 * LOOK_AGAIN_MS));
    return moved;
}

static void await_end(external_bot_t *program, int32_t most_ms)
{
    restart_clock(program);
    while (!process_has_ended(&program->process) && !has_used(program, most_ms)) {
        exchange_on_the_clock(program, 1);
    }
}

/* Such as the one in "<Node object at 0x7f3a5c2e1d90>", which is new in each run. */
static void blank_addresses(char *text)
{
    for (char *at = strstr(text, "0x"); at; at = strstr(at + 2, "0x")) {
        size_t digits = strspn(at + 2, "0123456789abcdef");
        memset(at + 2, '.', digits >= QUOTED_ADDRESS_MIN ? digits : 0);
    }
}

static bool forfeit(external_bot_t *program, const error_text_t *reason)
{
    process_kill(&program->process);
    while (exchange(program, 0)) {
    }
    error_text_t breach;
    bool is_breach = program->monitor &&
                     monitor_find_breach(program->monitor, bytes_text(&program->errors), &breach);
    /* How much a program has printed when it is killed is a matter of luck. */
    bool quotes = !program->options.is_repeatable || (program->ended_itself && !is_breach);
    bytes_printf(&program->fault, "it %s", is_breach ? breach.text : reason->text);
    if (program->options.is_repeatable) {
        blank_addresses((char *)bytes_text(&program->errors));
        blank_addresses((char *)bytes_text(&program->fault));
    }
    for (lines_t lines = {.rest = bytes_span(&program->errors)}; quotes && lines_next(&lines);) {
        char safe[ERRORS_TAIL_SIZE + 1];
        text_copy_printable(safe, sizeof safe, span_trim_end(lines.line));
        bytes_printf(&program->fault, "\n  | %s", safe);
    }
    return false;
}

static bool explain_end(external_bot_t *program, error_text_t *reason)
{
    await_end(program, LAST_WORDS_MS);
    int status = program->process.status;
    if (!process_has_ended(&program->process)) {
        return FAIL(reason, "closed its input or output before the match was over");
    }
    program->ended_itself = true;
    int code = WIFSIGNALED(status) ? SHELL_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
    if (code > SHELL_SIGNAL_BASE && code < SHELL_SIGNAL_BASE + 32) {
        return FAIL(reason, "crashed with signal %d", code - SHELL_SIGNAL_BASE);
    }
    return FAIL(reason, "exited with status %d before the match was over", code);
}

/* Leaves `lines` at the first that is whole and not blank. */
static bool find_answer(const external_bot_t *program, lines_t *lines)
{
    span_t output = bytes_span(&program->output);
    output.size = output.size > ANSWER_SIZE_MAX ? ANSWER_SIZE_MAX : output.size;
    *lines = (lines_t){.rest = output};
    return lines_next(lines) && lines->line.data + lines->line.size < output.data + output.size;
}

static bool is_within_limits(const external_bot_t *program, error_text_t *reason)
{
    lines_t lines;
    if (program->output.size > ANSWER_SIZE_MAX &&
        !(program->options.is_repeatable && find_answer(program, &lines))) {
        return FAIL(reason, "flooded its output: an answer has at most %d bytes", ANSWER_SIZE_MAX);
    }
    return program->errors_size <= ERRORS_SIZE_MAX ||
           FAIL(reason, "flooded its error output: a match allows %d MiB", ERRORS_SIZE_MAX >> 20);
}

static bool is_silent(span_t output, error_text_t *reason)
{
    lines_t lines = {.rest = output};
    return !lines_next(&lines) ||
           FAIL(reason,
                "printed \"%.*s\" unasked: give one answer to each line, and print "
                "anything else to standard error",
                (int)min_i64((int64_t)lines.line.size, QUOTE_SIZE_MAX),
                (const char *)lines.line.data);
}

static bool is_idle(external_bot_t *program, error_text_t *reason)
{
    while (exchange(program, 0)) {
    }
    return is_within_limits(program, reason) && is_silent(bytes_span(&program->output), reason) &&
           (program->process.output >= 0 || explain_end(program, reason));
}

static bool explain_lateness(external_bot_t *program, int32_t allowed_ms, error_text_t *reason)
{
    program->never_started = !program->has_answered;
    if (program->unsent.size > 0 && program->output.size > 0) {
        return FAIL(reason, "did not read its input: give one answer to each line");
    }
    if (program->has_answered && program->output.size == 0) {
        return FAIL(reason, "gave no answer within %d ms: it is too slow, or stuck", allowed_ms);
    }
    return FAIL(reason, "gave no answer within %d ms: does it end each line, and flush?",
                allowed_ms);
}

static bool await_answer(external_bot_t *program, lines_t *lines, error_text_t *reason)
{
    process_t *process = &program->process;
    restart_clock(program);
    bool may_answer = true;
    while (!atomic_load(&program->is_interrupted) && is_within_limits(program, reason)) {
        bool is_deaf = process->input < 0;
        bool has_state = program->unsent.size == 0 || (is_deaf && program->options.is_repeatable);
        if (has_state && find_answer(program, lines)) {
            return true;
        }
        bool is_starting = !program->has_answered && !atomic_load(&program->must_have_started);
        int32_t allowed_ms = program->options.move_ms + (is_starting ? START_UP_MS : 0);
        bool is_gone = (is_deaf && !has_state) || process->output < 0 || !process->pid;
        if (!may_answer) {
            return is_gone ? explain_end(program, reason)
                           : explain_lateness(program, allowed_ms, reason);
        }
        if (is_gone || has_used(program, allowed_ms)) {
            /* The answer may have come while this thread was the one that waited for a core. */
            while (exchange(program, 0)) {
            }
            may_answer = false;
        } else if (!exchange_on_the_clock(program, min_i32(allowed_ms, LOOK_AGAIN_MS))) {
            process_has_ended(process);
        }
    }
    return false;
}

bool program_ask(external_bot_t *program, span_t state, program_answer_t *answer)
{
    bool is_repeatable = program->options.is_repeatable;
    if (program->fault.size ||
        (program->has_answered && !is_repeatable && !program_check(program))) {
        return false;
    }
    program->unsent = state;
    write_some(program);
    error_text_t reason;
    lines_t lines;
    bool answered = await_answer(program, &lines, &reason) &&
                    bot_protocol_read_answer(lines.line, answer, &reason) &&
                    (is_repeatable || is_silent(lines.rest, &reason));
    if (!answered && atomic_load(&program->is_interrupted)) {
        return false;
    }
    program->unsent.size = 0;
    bytes_drop_front(&program->output, answered && is_repeatable
                                           ? (size_t)(lines.rest.data - program->output.data)
                                           : program->output.size);
    program->has_answered = true;
    return answered || forfeit(program, &reason);
}

bool program_check(external_bot_t *program)
{
    error_text_t reason;
    return !program->fault.size && (is_idle(program, &reason) || forfeit(program, &reason));
}

void program_end_start_up(external_bot_t *program)
{
    atomic_store(&program->must_have_started, true);
}

void program_interrupt(external_bot_t *program)
{
    atomic_store(&program->is_interrupted, true);
}

void program_tell_result(external_bot_t *program, span_t last_state)
{
    if (program->fault.size || last_state.size == 0 || program->process.input < 0) {
        return;
    }
    bytes_t *input = &program->last_input;
    bytes_add(input, program->unsent.data, program->unsent.size); /* of an interrupted question */
    bytes_add(input, last_state.data, last_state.size);
    program->unsent = bytes_span(input);
    write_some(program);
}

/* In a sandbox nothing that it saves would last. One that floods its output has not noticed the end
 * of its input, and never will. */
static int32_t time_to_end_ms(const external_bot_t *program)
{
    bool may_save = program->last_input.size > 0 && !program->monitor &&
                    program->output.size <= ANSWER_SIZE_MAX;
    return may_save ? SAVE_MS : GOODBYE_MS;
}

static void see_off(external_bot_t *program)
{
    program->unsent.size = program->last_input.size ? program->unsent.size : 0;
    restart_clock(program);
    while (!process_has_ended(&program->process) && !has_used(program, time_to_end_ms(program))) {
        if (program->unsent.size == 0) {
            process_close(&program->process.input);
        }
        exchange_on_the_clock(program, 1);
    }
    process_close(&program->process.input);
}

const char *program_fault(external_bot_t *program)
{
    return program->fault.size ? bytes_text(&program->fault) : NULL;
}

bool program_never_started(const external_bot_t *program)
{
    return program->never_started;
}

void program_stop(external_bot_t *program)
{
    if (!program) {
        return;
    }
    see_off(program);
    process_kill(&program->process);
    while (exchange(program, 0)) {
    }
    if (program->error_line.size) {
        show_error_line(program);
    }
    monitor_stop(program->monitor);
    process_end(&program->process);
    bytes_free(&program->last_input);
    bytes_free(&program->output);
    bytes_free(&program->errors);
    bytes_free(&program->error_line);
    bytes_free(&program->fault);
    free(program);
}
