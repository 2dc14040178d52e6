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
#include <sys/wait.h>
#include <unistd.h>

enum { LAST_WORDS_MS = 500, SHELL_SIGNAL_BASE = 128, LOOK_AGAIN_MS = 100 };

struct program {
    const char *name;
    program_options_t options;
    process_t process;
    bool has_answered;
    atomic_bool must_have_started;
    span_t unsent;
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

external_bot_t *program_start(const char *name, const char *command,
                              const program_options_t *options, error_text_t *error)
{
    external_bot_t *program = alloc_zeroed(1, sizeof *program);
    program->name = name;
    program->options = *options;
    program->options.move_ms = options->move_ms ? options->move_ms : MOVE_MS_DEFAULT;
    if (!process_start(&program->process, command, error)) {
        free(program);
        return NULL;
    }
    bytes_add_text(&program->fault, command[0] ? "" : "nothing was handed in");
    return program;
}

static void show_error_line(external_bot_t *program)
{
    char safe[ANSWER_SIZE_MAX + 1];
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
        if (piece.data[i] == '\n' || program->error_line.size == ANSWER_SIZE_MAX) {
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

static void await_end(external_bot_t *program, int32_t most_ms)
{
    micros_t deadline = system_now() + MILLISECONDS(most_ms);
    while (!process_has_ended(&program->process) && system_now() < deadline) {
        exchange(program, 1);
    }
}

static bool forfeit(external_bot_t *program, const error_text_t *reason)
{
    process_kill(&program->process);
    while (exchange(program, 0)) {
    }
    bytes_printf(&program->fault, "it %s", reason->text);
    for (lines_t lines = {.rest = bytes_span(&program->errors)}; lines_next(&lines);) {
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
    int code = WIFSIGNALED(status) ? SHELL_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
    if (code > SHELL_SIGNAL_BASE && code < SHELL_SIGNAL_BASE + 32) {
        return FAIL(reason, "crashed with signal %d", code - SHELL_SIGNAL_BASE);
    }
    return FAIL(reason, "exited with status %d before the match was over", code);
}

static bool is_within_limits(const external_bot_t *program, error_text_t *reason)
{
    if (program->output.size > ANSWER_SIZE_MAX) {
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

/* Leaves `lines` at the first that is whole and not blank. */
static bool find_answer(const external_bot_t *program, lines_t *lines)
{
    span_t output = bytes_span(&program->output);
    *lines = (lines_t){.rest = output};
    return lines_next(lines) && lines->line.data + lines->line.size < output.data + output.size;
}

static bool await_answer(external_bot_t *program, lines_t *lines, error_text_t *reason)
{
    /* Counted by steps, so that a laptop's sleep or a Ctrl-Z is not held against the program. */
    micros_t waited = 0;
    while (is_within_limits(program, reason)) {
        if (program->unsent.size == 0 && find_answer(program, lines)) {
            return true;
        }
        process_t *process = &program->process;
        bool is_starting = !program->has_answered && !atomic_load(&program->must_have_started);
        int32_t allowed_ms = program->options.move_ms + (is_starting ? START_UP_MS : 0);
        micros_t left = MILLISECONDS(allowed_ms) - waited;
        micros_t start = system_now();
        int wait_ms = (int)min_i64(left / MILLISECONDS(1) + 1, LOOK_AGAIN_MS);
        if (left <= 0) {
            return FAIL(reason, "gave no answer within %d ms: does it end each line, and flush?",
                        allowed_ms);
        }
        if (process->input < 0 || process->output < 0 ||
            (!exchange(program, wait_ms) && process_has_ended(process))) {
            return explain_end(program, reason);
        }
        waited += min_i64(system_now() - start, MILLISECONDS(2 * LOOK_AGAIN_MS));
    }
    return false;
}

bool program_ask(external_bot_t *program, span_t state, program_answer_t *answer)
{
    if (program->fault.size || (program->has_answered && !program_check(program))) {
        return false;
    }
    program->unsent = state;
    write_some(program);
    error_text_t reason;
    lines_t lines;
    bool answered = await_answer(program, &lines, &reason) &&
                    bot_protocol_read_answer(lines.line, answer, &reason) &&
                    is_silent(lines.rest, &reason);
    program->unsent.size = 0;
    program->output.size = 0;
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

void program_interrupt(const external_bot_t *program)
{
    process_kill(&program->process);
}

const char *program_fault(external_bot_t *program)
{
    return program->fault.size ? bytes_text(&program->fault) : NULL;
}

void program_stop(external_bot_t *program)
{
    if (!program) {
        return;
    }
    process_close(&program->process.input);
    await_end(program, GOODBYE_MS);
    process_kill(&program->process);
    while (exchange(program, 0)) {
    }
    if (program->error_line.size) {
        show_error_line(program);
    }
    process_end(&program->process);
    bytes_free(&program->output);
    bytes_free(&program->errors);
    bytes_free(&program->error_line);
    bytes_free(&program->fault);
    free(program);
}
