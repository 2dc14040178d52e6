#include "server/io/admin_socket.h"

#include "base/alloc.h"
#include "base/list.h"
#include "platform/system.h"
#include "server/io/options.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

enum { CALLER_PATIENCE_SECONDS = 60, SERVER_PATIENCE_MS = 5000, BACKLOG = 16 };

struct admin_socket {
    uv_pipe_t pipe;
    char path[PATH_SIZE];
    admin_handler_fn *handler;
    void *context;
    list_t calls;
    int32_t call_count;
};

struct admin_call {
    uv_pipe_t pipe;
    uv_timer_t deadline;
    uv_write_t write;
    int open_handles;
    admin_socket_t *admin; /* NULL once that has closed */
    list_t node;
    bool is_whole;
    bytes_t request, answer;
    const char *words[ADMIN_WORDS_MAX + 2];
};

void admin_socket_path(const configuration_t *configuration, char path[PATH_SIZE])
{
    if (configuration->admin_socket[0]) {
        snprintf(path, PATH_SIZE, "%s", configuration->admin_socket);
    } else {
        data_path(configuration, "admin.sock", path);
    }
}

typedef int attach_fn(int socket, const struct sockaddr *address, socklen_t size);

static int attach_by_name(int socket, const char *name, attach_fn *attach)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(name) >= sizeof address.sun_path) {
        return ENAMETOOLONG;
    }
    memcpy(address.sun_path, name, strlen(name) + 1);
    return attach(socket, (const struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
}

/* An address holds only about 100 bytes, so a longer path is reached from its own folder. */
static int attach_by_path(int socket, const char *path, attach_fn *attach)
{
    int status_code = attach_by_name(socket, path, attach);
    const char *slash = strrchr(path, '/');
    if (status_code != ENAMETOOLONG || !slash) {
        return status_code;
    }
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(slash + 1 - path), path);
    int home = open(".", O_RDONLY | O_CLOEXEC);
    if (home < 0) {
        return ENAMETOOLONG;
    }
    status_code = chdir(folder) == 0 ? attach_by_name(socket, slash + 1, attach) : errno;
    status_code = fchdir(home) == 0 ? status_code : errno;
    close(home);
    return status_code;
}

/* The socket, or an error's number below 0. */
static int open_socket(const char *path, attach_fn *attach)
{
    int opened = socket(AF_UNIX, SOCK_STREAM, 0);
    if (opened < 0) {
        return -errno;
    }
    int status_code = attach_by_path(opened, path, attach);
    if (status_code) {
        close(opened);
    }
    return status_code ? -status_code : opened;
}

static void on_call_closed(uv_handle_t *handle)
{
    admin_call_t *call = handle->data;
    if (--call->open_handles == 0) {
        bytes_free(&call->request);
        bytes_free(&call->answer);
        free(call);
    }
}

static void hang_up(admin_call_t *call)
{
    if (!uv_is_closing((uv_handle_t *)&call->pipe)) {
        if (call->admin) {
            call->admin->call_count--;
        }
        list_remove(&call->node);
        uv_close((uv_handle_t *)&call->pipe, on_call_closed);
        uv_close((uv_handle_t *)&call->deadline, on_call_closed);
    }
}

static void on_overdue(uv_timer_t *timer)
{
    hang_up(timer->data);
}

static void on_answered(uv_write_t *write, int status)
{
    (void)status;
    hang_up(write->handle->data);
}

void admin_answer(admin_call_t *call, int status, const char *text)
{
    bytes_printf(&call->answer, "%d\n", status);
    bytes_add_text(&call->answer, text);
    uv_buf_t buffer = uv_buf_init((char *)call->answer.data, (unsigned)call->answer.size);
    uv_timer_start(&call->deadline, on_overdue, SERVER_PATIENCE_MS, 0);
    if (uv_write(&call->write, (uv_stream_t *)&call->pipe, &buffer, 1, on_answered) != 0) {
        hang_up(call);
    }
}

/* False unless it is whole lines, not too many, and starts with the greeting. */
static bool split_request(admin_call_t *call)
{
    bytes_text(&call->request);
    char *line = (char *)call->request.data;
    for (size_t count = 0; count <= ADMIN_WORDS_MAX && strchr(line, '\n'); count++) {
        call->words[count] = line;
        line = strchr(line, '\n');
        *line++ = 0;
    }
    return line == (char *)call->request.data + call->request.size && call->words[0] &&
           strcmp(call->words[0], ADMIN_GREETING) == 0;
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    admin_call_t *call = stream->data;
    if (size >= 0 && call->request.size + (size_t)size <= ADMIN_REQUEST_MAX) {
        bytes_add(&call->request, buffer->base, (size_t)size);
        return;
    }
    uv_read_stop(stream);
    uv_timer_stop(&call->deadline);
    call->is_whole = true;
    if (size >= 0) {
        admin_answer(call, EXIT_USAGE, "the command is too long\n");
    } else if (size != UV_EOF || !split_request(call)) {
        admin_answer(call, EXIT_USAGE,
                     "this server takes requests that start with \"" ADMIN_GREETING "\"\n");
    } else {
        call->admin->handler(call->admin->context, call, call->words + 1);
    }
}

static void on_connection(uv_stream_t *listening, int status)
{
    admin_socket_t *admin = listening->data;
    if (status != 0) {
        return;
    }
    admin_call_t *call = alloc_zeroed(1, sizeof *call);
    uv_pipe_init(listening->loop, &call->pipe, 0);
    uv_timer_init(listening->loop, &call->deadline);
    call->pipe.data = call->deadline.data = call;
    call->open_handles = 2;
    call->admin = admin;
    list_append(&admin->calls, &call->node);
    uv_timer_start(&call->deadline, on_overdue, SERVER_PATIENCE_MS, 0);
    bool has_room = ++admin->call_count <= ADMIN_CALLS_MAX;
    if (uv_accept(listening, (uv_stream_t *)&call->pipe) != 0 || !has_room ||
        uv_read_start((uv_stream_t *)&call->pipe, system_lend_buffer, on_read) != 0) {
        hang_up(call);
    }
}

/* A server that was killed leaves its socket behind. Anything else at the path is left alone. */
static bool make_way(const char *path, error_text_t *error)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return true;
    }
    if (!S_ISSOCK(status.st_mode)) {
        return FAIL(error, "%s is there already, and is no socket", path);
    }
    int other = open_socket(path, connect);
    if (other >= 0) {
        close(other);
        return FAIL(error, "another server answers at %s; set admin.socket", path);
    }
    if (other == -ECONNREFUSED) {
        unlink(path);
    }
    return true;
}

static void free_admin(uv_handle_t *pipe)
{
    free(pipe->data);
}

admin_socket_t *admin_socket_open(uv_loop_t *loop, const char *path, admin_handler_fn *handler,
                                  void *context, error_text_t *error)
{
    if (path[0] ? !make_way(path, error) : !FAIL(error, "there is no data folder")) {
        return NULL;
    }
    int bound = open_socket(path, bind);
    if (bound < 0) {
        error_set(error, "cannot make %s: %s", path, strerror(-bound));
        return NULL;
    }
    admin_socket_t *admin = alloc_zeroed(1, sizeof *admin);
    *admin = (admin_socket_t){.handler = handler, .context = context};
    snprintf(admin->path, sizeof admin->path, "%s", path);
    list_init(&admin->calls);
    uv_pipe_init(loop, &admin->pipe, 0);
    admin->pipe.data = admin;
    /* Nobody can connect until it listens, so there is no moment at which others could. */
    int status = uv_pipe_open(&admin->pipe, bound);
    status = status || chmod(path, 0600) == 0 ? status : uv_translate_sys_error(errno);
    status = status ? status : uv_listen((uv_stream_t *)&admin->pipe, BACKLOG, on_connection);
    if (status != 0) {
        error_set(error, "cannot listen at %s: %s", path, uv_strerror(status));
        admin_socket_close(admin);
        return NULL;
    }
    return admin;
}

void admin_socket_close(admin_socket_t *admin)
{
    if (!admin) {
        return;
    }
    LIST_EACH (node, &admin->calls) {
        admin_call_t *call = LIST_ITEM(node, admin_call_t, node);
        call->admin = NULL;
        list_remove(node);
        if (!call->is_whole) {
            hang_up(call);
        }
    }
    unlink(admin->path);
    uv_close((uv_handle_t *)&admin->pipe, free_admin);
}

static bool send_request(int socket, const char *const *words)
{
    bytes_t request = {0};
    bytes_add_text(&request, ADMIN_GREETING "\n");
    for (; *words; words++) {
        for (const char *letter = *words; *letter; letter++) {
            bytes_add_byte(&request, *letter == '\n' ? ' ' : (uint8_t)*letter);
        }
        bytes_add_byte(&request, '\n');
    }
    bool sent = write(socket, request.data, request.size) == (ssize_t)request.size &&
                shutdown(socket, SHUT_WR) == 0;
    bytes_free(&request);
    return sent;
}

int admin_socket_call(const char *path, const char *const *words, bytes_t *text,
                      error_text_t *error)
{
    int socket = path[0] ? open_socket(path, connect) : -ENOENT;
    if (socket < 0) {
        error_set(error,
                  socket == -EACCES
                      ? "only the server's own user may use %s"
                      : "no server answers at %s; give the --config or --data that it has",
                  path);
        return -1;
    }
    struct timeval patience = {.tv_sec = CALLER_PATIENCE_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    bool sent = send_request(socket, words);
    uint8_t block[4096];
    ssize_t size = 0;
    while ((size = read(socket, block, sizeof block)) > 0) {
        bytes_add(text, block, (size_t)size);
    }
    close(socket);
    int status = text->size >= 2 && text->data[1] == '\n' ? text->data[0] - '0' : -1;
    if (status < 0 || (status == 0 && (!sent || size < 0))) {
        error_set(error, "the server at %s did not answer", path);
        return -1;
    }
    bytes_drop_front(text, 2);
    return status;
}
