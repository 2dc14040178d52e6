#include "client/native/child_server.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/product.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/system.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#define SERVER_PROGRAM PRODUCT_SLUG "-server"
#define GREETING "listening on "

/* A server that fails says so at once. The wait is for one that starts slowly on a busy machine. */
enum { START_WAIT_MS = 20000, STOP_WAIT_MS = 1500, LINE_SIZE = ADDRESS_TEXT_SIZE };

/* One of the child's outputs, of which only the latest whole line is kept. */
typedef struct {
    uv_pipe_t pipe; /* first, so that a pointer to it is one to this */
    char growing[LINE_SIZE];
    size_t length;
    char line[LINE_SIZE];
    bool first_only;
    bool ended;
} output_t;

struct child_server {
    uv_loop_t loop;
    uv_process_t process;
    uv_timer_t timer;
    uv_pipe_t input;
    output_t out, errors;
    bool exited;
};

/* Beside this program once installed, in the build tree before that, and else on the PATH. */
static void find_program(char path[PATH_SIZE])
{
    static const char *const places[] = {"/" SERVER_PROGRAM, "/../../server/" SERVER_PROGRAM};
    size_t size = PATH_SIZE - 64;
    char *slash = uv_exepath(path, &size) == 0 ? strrchr(path, '/') : NULL;
    for (size_t i = 0; slash && i < COUNT_OF(places); i++) {
        memcpy(slash, places[i], strlen(places[i]) + 1);
        if (access(path, X_OK) == 0) {
            return;
        }
    }
    text_copy(path, PATH_SIZE, SERVER_PROGRAM);
}

static void on_output(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    output_t *output = (output_t *)stream;
    if (size < 0) {
        output->ended = true;
        uv_read_stop(stream);
    }
    for (ssize_t i = 0; i < size && !(output->first_only && output->line[0]); i++) {
        if (buffer->base[i] == '\n') {
            text_copy_printable(output->line, LINE_SIZE,
                                (span_t){(const uint8_t *)output->growing, output->length});
            output->length = 0;
        } else if (output->length < LINE_SIZE) {
            output->growing[output->length++] = buffer->base[i];
        }
    }
}

static void on_child_exit(uv_process_t *process, int64_t status, int signal)
{
    (void)status;
    (void)signal;
    ((child_server_t *)process->data)->exited = true;
}

static void on_timeout(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

static void wait_until(child_server_t *server, bool (*done)(const child_server_t *), uint64_t ms)
{
    uv_update_time(&server->loop);
    uv_timer_start(&server->timer, on_timeout, ms, 0);
    while (!done(server) && uv_is_active((uv_handle_t *)&server->timer)) {
        uv_run(&server->loop, UV_RUN_ONCE);
    }
    uv_timer_stop(&server->timer);
}

static bool has_gone(const child_server_t *server)
{
    return server->exited && server->errors.ended;
}

static bool has_answered(const child_server_t *server)
{
    return server->out.line[0] || has_gone(server);
}

static bool spawn(child_server_t *server, const char *listen, int32_t port, bool is_offline,
                  error_text_t *error)
{
    char program[PATH_SIZE];
    char port_text[16];
    find_program(program);
    snprintf(port_text, sizeof port_text, "%d", port);
    char *arguments[8] = {program, "--exit-with-stdin", "--port", port_text};
    char **next = arguments + 4;
    if (is_offline) {
        *next++ = "--offline";
    }
    if (listen) {
        next[0] = "--listen";
        next[1] = (char *)listen;
    }
    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, {.stream = (uv_stream_t *)&server->input}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&server->out.pipe}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&server->errors.pipe}},
    };
    uv_process_options_t options = {.exit_cb = on_child_exit,
                                    .file = program,
                                    .args = arguments,
                                    .stdio_count = 3,
                                    .stdio = streams};
    int status_code = uv_spawn(&server->loop, &server->process, &options);
    if (status_code) {
        server->exited = server->errors.ended = true;
        return FAIL(error, "cannot run " SERVER_PROGRAM ", which belongs beside this program: %s",
                    uv_strerror(status_code));
    }
    uv_read_start((uv_stream_t *)&server->out.pipe, system_lend_buffer, on_output);
    uv_read_start((uv_stream_t *)&server->errors.pipe, system_lend_buffer, on_output);
    return true;
}

static bool read_greeting(child_server_t *server, address_t *listening, error_text_t *error)
{
    static const char signature[] = SERVER_PROGRAM ": ";
    wait_until(server, has_answered, START_WAIT_MS);
    if (strncmp(server->out.line, GREETING, strlen(GREETING)) == 0) {
        return address_parse(server->out.line + strlen(GREETING), listening, error);
    }
    const char *words = server->errors.line;
    words += strncmp(words, signature, strlen(signature)) == 0 ? strlen(signature) : 0;
    return FAIL(error, "%s", words[0] ? words : SERVER_PROGRAM " did not start");
}

child_server_t *child_server_start(const char *listen, int32_t port, bool is_offline,
                                   address_t *listening, error_text_t *error)
{
    child_server_t *server = alloc_zeroed(1, sizeof *server);
    int status_code = uv_loop_init(&server->loop);
    if (status_code) {
        error_set(error, "cannot run " SERVER_PROGRAM ": %s", uv_strerror(status_code));
        free(server);
        return NULL;
    }
    uv_timer_init(&server->loop, &server->timer);
    uv_pipe_init(&server->loop, &server->input, false);
    uv_pipe_init(&server->loop, &server->out.pipe, false);
    uv_pipe_init(&server->loop, &server->errors.pipe, false);
    server->process.data = server;
    server->out.first_only = true;
    if (!spawn(server, listen, port, is_offline, error) ||
        !read_greeting(server, listening, error)) {
        child_server_stop(server);
        return NULL;
    }
    return server;
}

bool child_server_check(child_server_t *server, error_text_t *error)
{
    uv_run(&server->loop, UV_RUN_NOWAIT);
    return !server->exited || FAIL(error, "the game's own server has stopped");
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void child_server_stop(child_server_t *server)
{
    if (!server) {
        return;
    }
    uv_close((uv_handle_t *)&server->input, NULL);
    wait_until(server, has_gone, STOP_WAIT_MS);
    if (!server->exited) {
        uv_process_kill(&server->process, SIGKILL);
        wait_until(server, has_gone, STOP_WAIT_MS);
    }
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    free(server);
}
