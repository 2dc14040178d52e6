#include "base/product.h"
#include "data/questions.h"
#include "os/maze_files.h"
#include "os/system.h"
#include "server/io/beacon.h"
#include "server/io/certificate.h"
#include "server/io/listener.h"
#include "server/io/options.h"
#include "server/io/origins.h"
#include "server/store/store_thread.h"

#include <openssl/ssl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>

#define PROGRAM PRODUCT_SLUG "-server"

enum { HOST_FOLDER_MAZES_MAX = 50, SPARE_DESCRIPTORS = 64 };

typedef struct {
    quiz_t quiz;
    server_t *server;
    store_t *store;
    SSL_CTX *tls;
    listener_t *listener;
    beacon_t *beacon;
    uv_signal_t interrupt, terminate;
    uv_pipe_t parent;
} process_t;

static void log_line(void *context, const char *line)
{
    (void)context;
    char stamp[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    fprintf(stderr, "%s %s\n", stamp, line);
}

static int64_t draw_seed(void *context)
{
    (void)context;
    return system_seed();
}

/* Out of descriptors, libuv drops clients without a word. So the server refuses them before. */
static int32_t connections_possible(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return INT32_MAX;
    }
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    rlim_t files = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
    return files > INT32_MAX ? INT32_MAX : max_i32((int32_t)files - SPARE_DESCRIPTORS, 4);
}

static SSL_CTX *load_certificate(const options_t *options, problem_t *problem)
{
    char own_path[PATH_SIZE];
    options_data_path(options, "server-key.pem", own_path);
    certificate_options_t wanted = {options->certificate, options->key, own_path, log_line, NULL};
    return certificate_load(&wanted, problem);
}

static void open_beacon(uv_loop_t *loop, const options_t *options, process_t *process)
{
    struct sockaddr_storage storage = listener_address(process->listener);
    const struct sockaddr *address = (const struct sockaddr *)&storage;
    problem_t problem;
    if (options->discoverable && beacon_suits(address)) {
        process->beacon = beacon_open(loop, address, options->discovery_name, &problem);
        if (!process->beacon) {
            log_line(NULL, problem.text);
        }
    }
}

static int64_t read_date(void *context)
{
    (void)context;
    return time(NULL);
}

static bool ask_store(void *context, const store_request_t *request)
{
    const process_t *process = context;
    return process->store && store_submit(process->store, request);
}

static void on_store_reply(void *context, const store_reply_t *reply)
{
    const process_t *process = context;
    server_take_store_reply(process->server, reply, system_now());
    listener_wake(process->listener);
}

static bool load_quiz(const options_t *options, quiz_t *quiz, problem_t *problem)
{
    if (!options->quiz) {
        return quiz_read_csv(shipped_questions(), quiz, problem);
    }
    bytes_t file = {0};
    bool loaded = file_read(options->quiz, QUIZ_FILE_MAX, &file, problem) &&
                  (quiz_read_csv(bytes_span(&file), quiz, problem) ||
                   FAIL(problem, "%s: %s", options->quiz, problem->text));
    bytes_free(&file);
    return loaded;
}

static server_t *create_server(const options_t *options, process_t *process)
{
    char folder[PATH_SIZE];
    options_data_path(options, "mazes", folder);
    maze_t *mazes[HOST_FOLDER_MAZES_MAX];
    server_config_t config = {
        .peers_max = min_i32(options->connections_max, connections_possible()),
        .rooms_max = options->rooms_max,
        .http = {.enabled = true, .idle_seconds = 15},
        .mazes = mazes,
        .maze_count = maze_folder_load(folder, mazes, HOST_FOLDER_MAZES_MAX, log_line, NULL),
        .quiz = options->quiz_enabled ? &process->quiz : NULL,
        .context = process,
        .store = process->store ? ask_store : NULL,
        .date = read_date,
        .seed = draw_seed,
        .log = log_line,
    };
    problem_t problem;
    networks_parse("loopback", &config.http.metrics_from, &problem);
    server_t *server = server_create(&config);
    for (int32_t i = 0; i < config.maze_count; i++) {
        maze_destroy(mazes[i]);
    }
    return server;
}

/* A file that is there and cannot be used stops the server, so that its host sees to it. Where
 * there is none and none can be made, matches matter more than their record. */
static bool open_store(uv_loop_t *loop, const options_t *options, process_t *process,
                       problem_t *problem)
{
    char folder[PATH_SIZE];
    char file[PATH_SIZE];
    options_data_path(options, ".", folder);
    options_data_path(options, "scores.sqlite", file);
    problem_set(problem, "there is no data folder; give one with --data");
    process->store = folder[0] ? store_open(loop, folder, on_store_reply, process, problem) : NULL;
    struct stat status;
    if (!process->store && (stat(file, &status) != 0 || status.st_size == 0)) {
        problem_set(problem, "no names or scores will be kept: %s", problem->text);
        log_line(NULL, problem->text);
        return true;
    }
    return process->store;
}

static bool start(uv_loop_t *loop, const options_t *options, process_t *process, problem_t *problem)
{
    if (!load_quiz(options, &process->quiz, problem) ||
        !open_store(loop, options, process, problem)) {
        return false;
    }
    process->server = create_server(options, process);
    process->tls = load_certificate(options, problem);
    if (process->tls) {
        process->listener = listener_open(loop, process->server, process->tls, options->listen,
                                          options->port, problem);
    }
    return process->listener;
}

static void close_store(process_t *process)
{
    if (process->store) {
        store_close(process->store);
        process->store = NULL;
    }
}

/* The store goes first, so that the results that it is saving still reach their players. */
static void stop(process_t *process)
{
    if (process->listener) {
        log_line(NULL, "shutting down");
        close_store(process);
        listener_close(process->listener);
        beacon_close(process->beacon);
        process->listener = NULL;
        uv_close((uv_handle_t *)&process->interrupt, NULL);
        uv_close((uv_handle_t *)&process->terminate, NULL);
        uv_close((uv_handle_t *)&process->parent, NULL);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    stop(handle->data);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char ignored[256];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(ignored, sizeof ignored);
}

static void on_parent_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    if (size < 0) {
        stop(stream->data);
    }
}

static void watch_for_the_end(uv_loop_t *loop, process_t *process, bool exit_with_stdin)
{
    uv_signal_init(loop, &process->interrupt);
    uv_signal_init(loop, &process->terminate);
    uv_pipe_init(loop, &process->parent, 0);
    process->interrupt.data = process->terminate.data = process->parent.data = process;
    uv_signal_start(&process->interrupt, on_signal, SIGINT);
    uv_signal_start(&process->terminate, on_signal, SIGTERM);
    if (exit_with_stdin && uv_pipe_open(&process->parent, 0) == 0) {
        uv_read_start((uv_stream_t *)&process->parent, lend_buffer, on_parent_read);
    }
}

static int serve(const options_t *options)
{
    uv_loop_t loop;
    problem_t problem;
    if (uv_loop_init(&loop) != 0) {
        fprintf(stderr, PROGRAM ": cannot start: too many open files\n");
        return EXIT_FAILURE;
    }
    process_t process = {0};
    bool listening = start(&loop, options, &process, &problem);
    if (listening) {
        char name[LISTENER_NAME_SIZE];
        listener_name(process.listener, name);
        open_beacon(&loop, options, &process);
        watch_for_the_end(&loop, &process, options->exit_with_stdin);
        printf("listening on %s\n", name);
        fflush(stdout);
    } else {
        fprintf(stderr, PROGRAM ": %s\n", problem.text);
        close_store(&process);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    if (process.server) {
        server_destroy(process.server);
    }
    SSL_CTX_free(process.tls);
    quiz_free(&process.quiz);
    return listening ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    system_prepare_process();
    args_t args = {.rest = argv + (argc > 0)};
    options_t options = options_read(&args);
    if (options.wants_help) {
        return fputs(OPTIONS_HELP, stdout) < 0 || fflush(stdout) != 0;
    }
    if (options.wants_version) {
        return puts(PROGRAM " " PRODUCT_VERSION) < 0 || fflush(stdout) != 0;
    }
    if (args.failed) {
        fprintf(stderr, PROGRAM ": %s\nSee " PROGRAM " --help.\n", args.problem.text);
        return EXIT_USAGE;
    }
    return serve(&options);
}
