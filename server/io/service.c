#include "server/io/service.h"

#include "base/text.h"
#include "platform/fingerprint.h"
#include "platform/system.h"
#include "server/core/admin/admin.h"
#include "server/io/admin_finder.h"
#include "server/io/log.h"
#include "server/io/rlimits.h"
#include "server/io/saved_settings.h"
#include "server/store/score_file.h"

#include <openssl/ssl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { DRAIN_CHECK_MS = 250 };

/* Clients play a little behind the server, and should reach the result before the goodbye. */
#define RESULT_TIME SECONDS(2)

static int64_t draw_seed(void *context)
{
    (void)context;
    return system_seed();
}

static int64_t read_date(void *context)
{
    (void)context;
    return time(NULL);
}

/* In the score file, the tournaments of a window's own server have negative ids. */
static int32_t tournament_sign(const service_t *service)
{
    return service->options->exit_with_stdin ? -1 : 1;
}

static bool ask_store(void *context, const store_request_t *request)
{
    const service_t *service = context;
    store_request_t filed = *request;
    if (filed.kind == STORE_SAVE) {
        filed.as.save.tournament *= tournament_sign(service);
    } else if (filed.kind == STORE_TOURNAMENT) {
        filed.as.tournament.id *= tournament_sign(service);
    }
    bool is_taken = service->store && store_submit(service->store, &filed);
    OPENSSL_cleanse(&filed, sizeof filed);
    return is_taken;
}

static void on_store_reply(void *context, const store_reply_t *reply)
{
    const service_t *service = context;
    server_take_store_reply(service->server, reply, system_now());
    listener_wake(service->listener);
}

static micros_t read_thread_cpu(void *context)
{
    (void)context;
    return system_thread_cpu();
}

static bool ask_workers(void *context, job_t *job)
{
    const service_t *service = context;
    return service->workers && workers_submit(service->workers, job);
}

static void on_job_back(void *context, job_t *job)
{
    const service_t *service = context;
    server_take_job(service->server, job, system_now());
    if (service->listener) {
        listener_wake(service->listener);
    }
}

static void close_workers(service_t *service)
{
    if (service->workers) {
        workers_close(service->workers);
        service->workers = NULL;
    }
}

static void write_rooms(void *context, const room_batch_t *batch)
{
    const service_t *service = context;
    room_file_write(service->room_file, batch);
}

static void on_rooms_answer(void *context, const char *failure)
{
    const service_t *service = context;
    server_take_rooms_answer(service->server, failure, system_now());
    listener_wake(service->listener);
}

static void on_store_health(void *context, store_health_t health, const char *news)
{
    const service_t *service = context;
    server_take_store_health(service->server, health);
    log_level_t level = health.results_waiting > 0 ? LEVEL_WARNING : LEVEL_INFO;
    level = health.is_lost ? LEVEL_ERROR : level;
    while (*news) {
        int length = (int)strcspn(news, "\n");
        log_write(level, "%.*s", length, news);
        news += length + (news[length] != 0);
    }
}

static server_config_t core_config(service_t *service, loaded_files_t *loaded_files)
{
    const configuration_t *configuration = &service->configuration;
    server_config_t config = {
        .limits = rlimits_fit(configuration->limits),
        .identity = configuration->identity,
        .http = configuration->http,
        .refuses_mazes = !configuration->maze_uploads,
        .has_hosts_certificate = configuration->certificate[0],
        .bans = &service->loaded_files.bans,
        .mazes = loaded_files->mazes,
        .maze_count = loaded_files->maze_count,
        .quiz = configuration->quiz_enabled ? loaded_files->quiz : NULL,
        .host_keys = service->host_key_source.keys,
        .keeps_tournaments = service->store && service->host_key_source.is_first,
        .context = service,
        .store = service->store ? ask_store : NULL,
        .work = ask_workers,
        .thread_cpu = read_thread_cpu,
        .write_rooms = service->room_file ? write_rooms : NULL,
        .date = read_date,
        .seed = draw_seed,
        .log = log_info,
        .warn = log_warning,
    };
    text_copy(config.listening, sizeof config.listening,
              configuration->listen[0] ? configuration->listen : "::");
    error_text_t error;
    standard_parse(configuration->standard, &config.standard, &error);
    fingerprint_of(SSL_CTX_get0_certificate(loaded_files->tls), config.fingerprint);
    return config;
}

/* If the score file exists and cannot be used, the server stops, so that the host repairs it. If
 * there is no file and none can be made, the server runs without keeping scores. */
static bool open_store(service_t *service, error_text_t *error)
{
    char folder[PATH_SIZE];
    char file[PATH_SIZE];
    data_path(&service->configuration, ".", folder);
    data_path(&service->configuration, SCORE_FILE_NAME, file);
    struct stat status;
    bool is_new = stat(file, &status) != 0 || status.st_size == 0;
    if (!score_file_check_loss(folder, error)) {
        return false;
    }
    error_set(error, "there is no data folder; give one with --data");
    service->store =
        folder[0] ? store_open(service->loop, folder, on_store_reply, service, error) : NULL;
    if (service->store) {
        store_report_health(service->store, on_store_health);
    }
    if (service->store && is_new) {
        log_write(LEVEL_INFO, "there were no scores, so %s is a new file", file);
    }
    if (!service->store && (stat(file, &status) != 0 || status.st_size == 0)) {
        log_write(LEVEL_WARNING, "no names or scores will be kept: %s", error->text);
        return true;
    }
    return service->store;
}

static void close_store(service_t *service)
{
    if (service->store) {
        store_close(service->store);
        service->store = NULL;
    }
}

/* NULL for the computer's own. */
static const char *discovery_name(const configuration_t *configuration)
{
    return configuration->discovery_name[0]  ? configuration->discovery_name
           : configuration->identity.name[0] ? configuration->identity.name
                                             : NULL;
}

static void open_lan_discovery(service_t *service)
{
    struct sockaddr_storage storage = listener_address(service->listener);
    const struct sockaddr *address = (const struct sockaddr *)&storage;
    error_text_t error;
    if (service->configuration.discoverable && lan_discovery_suits(address)) {
        service->lan_discovery = lan_discovery_open(
            service->loop, address, discovery_name(&service->configuration), &error);
        if (!service->lan_discovery) {
            log_warning(NULL, error.text);
        }
    }
}

/* A window's own server shares the user's data folder, and must not take a real server's socket. */
static void open_admin(service_t *service)
{
    if (service->options->exit_with_stdin && !service->configuration.admin_socket[0]) {
        return;
    }
    char path[PATH_SIZE];
    error_text_t error;
    admin_socket_path(&service->configuration, path);
    service->admin =
        admin_socket_open(service->loop, path, service->on_admin_command, service, &error);
    if (service->admin) {
        admin_link_make(service->options, path);
    } else {
        log_write(LEVEL_WARNING, "taking no admin commands: %s", error.text);
    }
}

/* If two servers share a data folder, a backup gets the settings of the one that started first. */
static void note_last_run(const service_t *service)
{
    const server_options_t *options = service->options;
    bool has_folder = options->exit_with_stdin ? !options_borrow_data(options)
                                               : service->host_key_source.is_first;
    char folder[PATH_SIZE];
    error_text_t error;
    data_folder(&service->configuration, folder);
    if (service->store && has_folder && !last_run_write(folder, &service->configuration, &error)) {
        log_write(LEVEL_WARNING, "a backup of the stopped server would lack these settings: %s",
                  error.text);
    }
}

static void apply_to_surroundings(service_t *service)
{
    const configuration_t *configuration = &service->configuration;
    loaded_files_free_mazes(&service->loaded_files);
    log_choose_format(configuration->log_format);
    if (service->store) {
        store_cap_replays(service->store, (int64_t)configuration->replays_mib << 20);
        store_screen_lists(service->store, admin_screen(server_admin(service->server)));
    }
    if (service->lan_discovery) {
        lan_discovery_rename(service->lan_discovery, discovery_name(configuration));
    }
}

static void restore_tournament(void *context, const store_tournament_t *stored)
{
    const service_t *service = context;
    store_tournament_t own = *stored;
    own.id = stored->id > INT32_MIN ? stored->id * tournament_sign(service) : 0;
    if (own.id > 0) {
        server_restore_tournament(service->server, &own, system_now());
    }
}

static bool load_tournaments(service_t *service, error_text_t *error)
{
    return !server_config(service->server)->keeps_tournaments ||
           store_load_tournaments(service->store, restore_tournament, service, error) ||
           FAIL(error, "cannot read the tournaments: %s", error->text);
}

/* A window's own server ends with its window, and nobody would come back to it. */
static void open_room_file(service_t *service)
{
    if (!service->store || !service->host_key_source.is_first ||
        service->options->exit_with_stdin) {
        return;
    }
    char path[PATH_SIZE];
    error_text_t error;
    data_path(&service->configuration, ROOM_FILE_NAME, path);
    service->room_file = room_file_open(service->loop, path, on_rooms_answer, service, &error);
    if (error.text[0]) {
        log_write(LEVEL_WARNING, "%s: %s",
                  service->room_file ? "the stored matches are lost"
                                     : "matches will not survive a restart",
                  error.text);
    }
}

static void restore_room(void *context, const stored_room_t *stored)
{
    const service_t *service = context;
    server_restore_room(service->server, stored, system_now());
}

static void load_rooms(service_t *service)
{
    error_text_t error;
    if (service->room_file && !room_file_load(service->room_file, restore_room, &error)) {
        log_write(LEVEL_WARNING, "some stored matches are lost: %s", error.text);
    }
    int32_t matches = server_stats(service->server).matches;
    if (matches > 0) {
        log_write(LEVEL_INFO, "stored matches wait for their players: %d", matches);
    }
}

static void store_rooms(service_t *service)
{
    if (service->room_file) {
        server_store_rooms(service->server, system_now());
        while (room_file_wait(service->room_file)) {
        }
    }
}

static void close_room_file(service_t *service)
{
    if (service->room_file) {
        room_file_close(service->room_file);
    }
}

static folder_use_t use_of_folder(const service_t *service)
{
    if (!service->store || service->options->is_offline) {
        return FOLDER_NOT_USED;
    }
    return service->options->exit_with_stdin ? FOLDER_AS_GUEST : FOLDER_AS_OWNER;
}

bool service_start(service_t *service, error_text_t *error)
{
    const configuration_t *configuration = &service->configuration;
    rlimits_prepare();
    if (!loaded_files_load(configuration, true, &service->loaded_files, error) ||
        !open_store(service, error)) {
        return false;
    }
    host_key_source_open(&service->host_key_source, configuration, use_of_folder(service));
    open_room_file(service);
    server_config_t config = core_config(service, &service->loaded_files);
    service->server = server_create(&config);
    if (service->store) {
        store_resume_replays(service->store, server_lobby(service->server)->table.host_memory);
    }
    apply_to_surroundings(service);
    service->workers = workers_open(service->loop, on_job_back, service, error);
    service->listener =
        !service->workers || !load_tournaments(service, error)
            ? NULL
            : listener_open(service->loop, service->server, service->loaded_files.tls,
                            configuration->listen[0] ? configuration->listen : NULL,
                            configuration->port, error);
    if (!service->listener) {
        close_workers(service);
        close_store(service);
        close_room_file(service);
        host_key_source_close(&service->host_key_source);
        return false;
    }
    char listening[LISTENER_NAME_SIZE];
    listener_name(service->listener, listening);
    host_key_source_listen(&service->host_key_source, service->loop, listening);
    load_rooms(service);
    listener_wake(service->listener); /* a tournament goes on with nobody connected */
    uv_timer_init(service->loop, &service->drain_timer);
    service->drain_timer.data = service;
    service->drain_ends = NEVER;
    open_lan_discovery(service);
    open_admin(service);
    note_last_run(service);
    return true;
}

void service_free(service_t *service)
{
    if (service->server) {
        server_destroy(service->server);
    }
    loaded_files_free(&service->loaded_files);
    bytes_free(&service->reload_details);
}

static bool reload(service_t *service, bytes_t *unchanged, bytes_t *restored, error_text_t *error)
{
    configuration_t fresh;
    loaded_files_t loaded_files;
    if (!options_configure(service->options, &fresh, restored, error)) {
        return false;
    }
    configuration_keep_fixed(&fresh, &service->configuration, unchanged);
    /* A temporary certificate must not be replaced by another while the server runs. */
    bool gives_up_hosts_key = service->configuration.certificate[0];
    if (!loaded_files_load(&fresh, gives_up_hosts_key, &loaded_files, error)) {
        return false;
    }
    if (!loaded_files.tls) {
        loaded_files.tls = service->loaded_files.tls;
        service->loaded_files.tls = NULL;
    }
    service->configuration = fresh;
    server_config_t config = core_config(service, &loaded_files);
    admin_reconfigure(server_admin(service->server), &config);
    listener_set_tls(service->listener, loaded_files.tls);
    loaded_files_free(&service->loaded_files);
    service->loaded_files = loaded_files;
    apply_to_surroundings(service);
    note_last_run(service);
    return true;
}

static void describe_reload(service_t *service, bytes_t *unchanged, bytes_t *restored,
                            error_text_t *outcome)
{
    loaded_files_t *loaded_files = &service->loaded_files;
    error_set(outcome, "reloaded");
    if (loaded_files->left_out_count > 0) {
        error_set(outcome, "reloaded without %d maze%s", COUNTED(loaded_files->left_out_count));
        bytes_add_text(&service->reload_details, bytes_text(&loaded_files->left_out));
    }
    if (unchanged->size > 0) {
        error_set(outcome, "%s, but it takes a restart to change %s", outcome->text,
                  bytes_text(unchanged));
    }
    if (restored->size > 0) {
        bytes_printf(&service->reload_details, RESTORED_NOTE "\n", bytes_text(restored));
    }
    bool is_whole = loaded_files->left_out_count == 0 && unchanged->size == 0;
    log_write(is_whole ? LEVEL_INFO : LEVEL_WARNING, "%s", outcome->text);
}

bool service_reload(service_t *service, error_text_t *outcome)
{
    bytes_t unchanged = {0};
    bytes_t restored = {0};
    service->reload_details.size = 0;
    bool reloaded = reload(service, &unchanged, &restored, outcome);
    if (reloaded) {
        describe_reload(service, &unchanged, &restored, outcome);
    } else {
        error_set(outcome, "nothing was reloaded: %s", outcome->text);
        log_write(LEVEL_ERROR, "%s", outcome->text);
    }
    bytes_free(&unchanged);
    bytes_free(&restored);
    return reloaded;
}

static void on_drain_check(uv_timer_t *timer)
{
    service_t *service = timer->data;
    micros_t now = system_now();
    int32_t matches = server_stats(service->server).matches;
    if (matches == 0) {
        service->drain_ends = min_i64(service->drain_ends, now + RESULT_TIME);
    }
    if (now >= service->drain_ends) {
        service_stop(service);
    }
}

void service_drain(service_t *service, int32_t seconds)
{
    int32_t matches = server_stats(service->server).matches;
    if (matches == 0 || seconds == 0) {
        service_stop(service);
        return;
    }
    log_write(LEVEL_INFO, "draining: matches have %d s to finish (%d running)", seconds, matches);
    service->drain_ends = system_now() + SECONDS(seconds);
    admin_drain(server_admin(service->server), seconds);
    listener_wake(service->listener);
    lan_discovery_close(service->lan_discovery);
    service->lan_discovery = NULL;
    uv_timer_start(&service->drain_timer, on_drain_check, DRAIN_CHECK_MS, DRAIN_CHECK_MS);
}

/* The rooms go first, as the results of matches that have just ended wait for that. The store's
 * last answers still reach their players, and the rooms that they change are written again. */
void service_stop(service_t *service)
{
    if (!service->listener) {
        return;
    }
    log_write(LEVEL_INFO, "shutting down");
    close_workers(service);
    store_rooms(service);
    close_store(service);
    store_rooms(service);
    close_room_file(service);
    int32_t matches = server_stats(service->server).matches;
    if (matches > 0 && server_can_store_rooms(service->server)) {
        log_write(LEVEL_INFO, "running matches go on at the next start: %d", matches);
    } else if (matches > 0) {
        log_write(LEVEL_WARNING, "running matches end without a result: %d", matches);
    }
    if (service->expects_restart) {
        server_announce_restart(service->server);
    }
    listener_close(service->listener);
    service->listener = NULL;
    lan_discovery_close(service->lan_discovery);
    if (service->admin) {
        admin_link_remove(service->options);
    }
    admin_socket_close(service->admin);
    host_key_source_close(&service->host_key_source);
    uv_close((uv_handle_t *)&service->drain_timer, NULL);
    service->on_stop(service);
}
