/* The server program. It reads its command line, and then runs the service, checks the settings,
 * or sends an admin command to a server that is running. */
#include "base/text.h"
#include "platform/system.h"
#include "server/io/admin_commands.h"
#include "server/io/admin_finder.h"
#include "server/io/backup.h"
#include "server/io/banner.h"
#include "server/io/listen_socket.h"
#include "server/io/log.h"
#include "server/io/saved_settings.h"
#include "server/io/service.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    service_t service;
    uv_signal_t signals[COUNT_OF(SIGNALS)];
    uv_pipe_t parent;
} server_process_t;

static int fail(const error_text_t *error)
{
    fprintf(stderr, SERVER_PROGRAM ": %s\n", error->text);
    return EXIT_FAILURE;
}

/* Frees the text. */
static int print(bytes_t *text)
{
    bool printed = fputs(bytes_text(text), stdout) >= 0 && fflush(stdout) == 0;
    bytes_free(text);
    return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void on_signal(uv_signal_t *handle, int number)
{
    service_t *service = handle->data;
    error_text_t outcome;
    if (number == SIGHUP) {
        service_reload(service, &outcome);
    } else if (number == SIGTERM && service->drain_ends == NEVER &&
               !server_can_store_rooms(service->server) && !service->options->exit_with_stdin) {
        /* The matches cannot be stored, so they get the time to finish. */
        service_drain(service, service->configuration.drain_seconds);
    } else {
        service->expects_restart = number == SIGTERM && service->room_file;
        service_stop(service);
    }
}

static void on_parent_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    if (size < 0) {
        service_stop(stream->data);
    }
}

static void start_watching(server_process_t *process)
{
    service_t *service = &process->service;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(service->loop, &process->signals[i]);
        process->signals[i].data = service;
        uv_signal_start(&process->signals[i], on_signal, SIGNALS[i]);
    }
    uv_pipe_init(service->loop, &process->parent, 0);
    process->parent.data = service;
    if (service->options->exit_with_stdin && uv_pipe_open(&process->parent, 0) == 0) {
        uv_read_start((uv_stream_t *)&process->parent, system_lend_buffer, on_parent_read);
    }
}

static void stop_watching(service_t *service)
{
    server_process_t *process = service->owner;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_close((uv_handle_t *)&process->signals[i], NULL);
    }
    uv_close((uv_handle_t *)&process->parent, NULL);
}

/* Returns 0 or an errno. One datagram is not worth a dependency on libsystemd. */
static int send_datagram(const char *name, const char *message)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(name);
    if (length >= sizeof address.sun_path) {
        return ENAMETOOLONG;
    }
    memcpy(address.sun_path, name, length + 1);
    if (name[0] == '@') {
        address.sun_path[0] = '\0'; /* an abstract socket */
    }
    int sender = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (sender < 0) {
        return errno;
    }
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
    ssize_t sent = sendto(sender, message, strlen(message), 0, (struct sockaddr *)&address, size);
    int error = sent < 0 ? errno : 0;
    close(sender);
    return error;
}

/* systemd holds back admin commands until it is told that they can work. */
static void tell_systemd_ready(void)
{
    const char *name = getenv("NOTIFY_SOCKET");
    int error = name && name[0] ? send_datagram(name, "READY=1") : 0;
    if (error) {
        log_write(LEVEL_WARNING, "cannot report the start to NOTIFY_SOCKET: %s", strerror(error));
    }
}

static int serve(const server_options_t *options, const configuration_t *configuration)
{
    uv_loop_t loop;
    error_text_t error = {"cannot start: too many open files"};
    if (uv_loop_init(&loop) != 0) {
        return fail(&error);
    }
    server_process_t process = {.service = {&loop, options, *configuration,
                                            .on_admin_command = admin_run_command,
                                            .on_stop = stop_watching, .owner = &process}};
    bool listening = service_start(&process.service, &error);
    if (listening) {
        char name[LISTENER_NAME_SIZE];
        listener_name(process.service.listener, name);
        start_watching(&process);
        printf("listening on %s\n", name);
        fflush(stdout);
        banner_show(&process.service);
        tell_systemd_ready();
    } else if (configuration->log_format == LOG_AS_JSON) {
        log_write(LEVEL_ERROR, "%s", error.text);
    } else {
        fail(&error);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    service_free(&process.service);
    return listening ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A server starts without these folders, and may run as another user, so they only get a warning.
 */
static bool check_folders(const configuration_t *configuration)
{
    char path[PATH_SIZE];
    error_text_t error = {"there is no data folder; give one with --data"};
    data_path(configuration, ".", path);
    bool keeps = path[0] && file_check_folder(dirname(path), &error);
    if (!keeps) {
        log_write(LEVEL_WARNING, "no names or scores would be kept: %s", error.text);
    }
    admin_socket_path(configuration, path);
    const char *folder = dirname(path);
    if (configuration->admin_socket[0] && access(folder, W_OK | X_OK) != 0) {
        log_write(LEVEL_WARNING, "no admin commands would be taken: cannot write in %s: %s", folder,
                  strerror(errno));
        return false;
    }
    return keeps;
}

static int check(const configuration_t *configuration)
{
    loaded_files_t loaded_files;
    error_text_t error;
    const char *address = configuration->listen;
    if ((address[0] && !listen_socket_check_address(address, configuration->port, &error)) ||
        !loaded_files_load(configuration, false, &loaded_files, &error)) {
        return fail(&error);
    }
    bytes_t text = {0};
    bytes_printf(&text,
                 "the settings %s, with %d question%s, %d maze%s of the host's and %d ban%s\n",
                 check_folders(configuration) ? "are good" : "can be used",
                 COUNTED(loaded_files.quiz->count), COUNTED(loaded_files.maze_count),
                 COUNTED(loaded_files.bans.count));
    loaded_files_free(&loaded_files);
    return print(&text);
}

static int back_up(const server_options_t *options, const char *socket)
{
    bytes_t text = {0};
    error_text_t error;
    int64_t matches = 0;
    if (!backup_make(options, socket, options->admin_words[1], &matches, &error)) {
        return fail(&error);
    }
    bytes_printf(&text, "backed up %lld match%s to %s\n", (long long)matches,
                 matches == 1 ? "" : "es", options->admin_words[1]);
    return print(&text);
}

/* The running server does not need its files, so a fault in them stops no command. */
static int administer(const server_options_t *options)
{
    char socket[PATH_SIZE];
    admin_find_socket(options, socket);
    if (strcmp(options->admin_words[0], "backup") == 0) {
        return back_up(options, socket);
    }
    bytes_t text = {0};
    error_text_t error;
    int status = admin_socket_call(socket, options->admin_words, &text, &error);
    if (status == EXIT_SUCCESS) {
        return print(&text);
    }
    if (status > 0) {
        fprintf(stderr, SERVER_PROGRAM ": %s", bytes_text(&text));
        bytes_free(&text);
        return status;
    }
    bytes_free(&text);
    configuration_t configuration;
    error_text_t fault;
    if (!options_configure(options, &configuration, NULL, &fault)) {
        fail(&fault);
        if (!socket[0]) {
            error_set(&error, "found no server that runs with this file; give its --data too");
        }
    }
    return fail(&error);
}

int main(int argc, char **argv)
{
    system_prepare_process();
    args_t args = {.rest = argv + (argc > 0)};
    server_options_t options = options_read(&args);
    bytes_t text = {0};
    if (options.wants_help) {
        (options.wants_admin ? admin_describe : options_describe)(&text);
        return print(&text);
    }
    if (options.wants_version) {
        bytes_add_text(&text, SERVER_PROGRAM " " PRODUCT_VERSION "\n");
        return print(&text);
    }
    if (args.failed ||
        (options.wants_admin && !admin_check_usage(options.admin_words, &args.error))) {
        fprintf(stderr, SERVER_PROGRAM ": %s\nSee " SERVER_PROGRAM "%s --help.\n", args.error.text,
                options.wants_admin ? " admin" : "");
        return EXIT_USAGE;
    }
    if (options.wants_admin) {
        return administer(&options);
    }
    configuration_t configuration;
    error_text_t error;
    bool is_configured = options_configure(&options, &configuration, &text, &error);
    if (is_configured) {
        log_choose_format(configuration.log_format);
    }
    if (is_configured && text.size > 0) {
        log_write(LEVEL_INFO, RESTORED_NOTE, bytes_text(&text));
    }
    bytes_free(&text);
    if (!is_configured) {
        return fail(&error);
    }
    return options.wants_check ? check(&configuration) : serve(&options, &configuration);
}
