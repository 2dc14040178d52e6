#include "server/io/service.h"

#include "base/text.h"
#include "os/fingerprint.h"
#include "os/system.h"
#include "server/core/steward.h"
#include "server/io/admin_commands.h"
#include "server/io/admin_finder.h"
#include "server/io/log.h"
#include "server/io/resources.h"
#include "server/io/saved_settings.h"
#include "server/store/score_file.h"

#include <openssl/ssl.h>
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

static bool ask_store(void *context, const store_request_t *request)
{
    const service_t *service = context;
    return service->store && store_submit(service->store, request);
}

static void on_store_reply(void *context, const store_reply_t *reply)
{
    const service_t *service = context;
    server_take_store_reply(service->server, reply, system_now());
    listener_wake(service->listener);
}

static server_config_t core_config(service_t *service, supplies_t *supplies)
{
    const configuration_t *configuration = &service->configuration;
    server_config_t config = {
        .limits = resources_fit(configuration->limits),
        .house = configuration->house,
        .http = configuration->http,
        .refuses_mazes = !configuration->maze_uploads,
        .bans = &service->supplies.bans,
        .mazes = supplies->mazes,
        .maze_count = supplies->maze_count,
        .quiz = configuration->quiz_enabled ? supplies->quiz : NULL,
        .host_keys = service->key_ring.keys,
        .keeps_tournaments = service->store && service->key_ring.is_first,
        .context = service,
        .store = service->store ? ask_store : NULL,
        .date = read_date,
        .seed = draw_seed,
        .log = log_info,
        .warn = log_warning,
    };
    problem_t problem;
    standard_parse(configuration->standard, &config.standard, &problem);
    fingerprint_of(SSL_CTX_get0_certificate(supplies->tls), config.fingerprint);
    return config;
}

/* A file that is there and cannot be used stops the server, so that its host sees to it. Where
 * there is none and none can be made, matches matter more than their record. */
static bool open_store(service_t *service, problem_t *problem)
{
    char folder[PATH_SIZE];
    char file[PATH_SIZE];
    data_path(&service->configuration, ".", folder);
    data_path(&service->configuration, SCORE_FILE_NAME, file);
    problem_set(problem, "there is no data folder; give one with --data");
    service->store =
        folder[0] ? store_open(service->loop, folder, on_store_reply, service, problem) : NULL;
    struct stat status;
    if (!service->store && (stat(file, &status) != 0 || status.st_size == 0)) {
        log_write(LEVEL_WARNING, "no names or scores will be kept: %s", problem->text);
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
    return configuration->discovery_name[0] ? configuration->discovery_name
           : configuration->house.name[0]   ? configuration->house.name
                                            : NULL;
}

static void open_beacon(service_t *service)
{
    struct sockaddr_storage storage = listener_address(service->listener);
    const struct sockaddr *address = (const struct sockaddr *)&storage;
    problem_t problem;
    if (service->configuration.discoverable && beacon_suits(address)) {
        service->beacon =
            beacon_open(service->loop, address, discovery_name(&service->configuration), &problem);
        if (!service->beacon) {
            log_warning(NULL, problem.text);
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
    problem_t problem;
    admin_socket_path(&service->configuration, path);
    service->admin = admin_socket_open(service->loop, path, admin_run_command, service, &problem);
    if (service->admin) {
        admin_link_make(service->options, path);
    } else {
        log_write(LEVEL_WARNING, "taking no admin commands: %s", problem.text);
    }
}

/* Of two servers with one data folder, the first is the one that a backup brings back. */
static void note_last_run(const service_t *service)
{
    const options_t *options = service->options;
    bool has_folder =
        options->exit_with_stdin ? !options_borrow_data(options) : service->key_ring.is_first;
    char folder[PATH_SIZE];
    problem_t problem;
    data_folder(&service->configuration, folder);
    if (service->store && has_folder &&
        !last_run_write(folder, &service->configuration, &problem)) {
        log_write(LEVEL_WARNING, "a backup of the stopped server would lack these settings: %s",
                  problem.text);
    }
}

static void apply_to_surroundings(service_t *service)
{
    const configuration_t *configuration = &service->configuration;
    supplies_free_mazes(&service->supplies);
    log_choose_format(configuration->log_format);
    if (service->store) {
        store_cap_replays(service->store, (int64_t)configuration->replays_mib << 20);
        store_screen_lists(service->store, steward_screen(service->server));
    }
    if (service->beacon) {
        beacon_rename(service->beacon, discovery_name(configuration));
    }
}

static void restore_tournament(void *server, const store_tournament_t *stored)
{
    server_restore_tournament(server, stored, system_now());
}

static bool load_tournaments(service_t *service, problem_t *problem)
{
    return !server_config(service->server)->keeps_tournaments ||
           store_load_tournaments(service->store, restore_tournament, service->server, problem) ||
           FAIL(problem, "cannot read the tournaments: %s", problem->text);
}

bool service_start(service_t *service, problem_t *problem)
{
    const configuration_t *configuration = &service->configuration;
    resources_prepare();
    if (!supplies_load(configuration, true, &service->supplies, problem) ||
        !open_store(service, problem)) {
        return false;
    }
    key_ring_open(&service->key_ring, configuration,
                  service->options->exit_with_stdin || !service->store);
    server_config_t config = core_config(service, &service->supplies);
    service->server = server_create(&config);
    apply_to_surroundings(service);
    service->listener = !load_tournaments(service, problem)
                            ? NULL
                            : listener_open(service->loop, service->server, service->supplies.tls,
                                            configuration->listen[0] ? configuration->listen : NULL,
                                            configuration->port, problem);
    if (!service->listener) {
        close_store(service);
        key_ring_close(&service->key_ring);
        return false;
    }
    char listening[LISTENER_NAME_SIZE];
    listener_name(service->listener, listening);
    key_ring_listen(&service->key_ring, service->loop, listening);
    listener_wake(service->listener); /* a tournament goes on with nobody connected */
    uv_timer_init(service->loop, &service->drain_timer);
    service->drain_timer.data = service;
    service->drain_ends = NEVER;
    open_beacon(service);
    open_admin(service);
    note_last_run(service);
    return true;
}

void service_free(service_t *service)
{
    if (service->server) {
        server_destroy(service->server);
    }
    supplies_free(&service->supplies);
    bytes_free(&service->reload_details);
}

static bool reload(service_t *service, bytes_t *unchanged, bytes_t *restored, problem_t *problem)
{
    configuration_t fresh;
    supplies_t supplies;
    if (!options_configure(service->options, &fresh, restored, problem)) {
        return false;
    }
    configuration_keep_fixed(&fresh, &service->configuration, unchanged);
    /* A certificate that was made for this run only must last for it. */
    bool gives_up_hosts_key = service->configuration.certificate[0];
    if (!supplies_load(&fresh, gives_up_hosts_key, &supplies, problem)) {
        return false;
    }
    if (!supplies.tls) {
        supplies.tls = service->supplies.tls;
        service->supplies.tls = NULL;
    }
    service->configuration = fresh;
    server_config_t config = core_config(service, &supplies);
    steward_reconfigure(service->server, &config);
    listener_set_tls(service->listener, supplies.tls);
    supplies_free(&service->supplies);
    service->supplies = supplies;
    apply_to_surroundings(service);
    note_last_run(service);
    return true;
}

static void describe_reload(service_t *service, bytes_t *unchanged, bytes_t *restored,
                            problem_t *outcome)
{
    supplies_t *supplies = &service->supplies;
    problem_set(outcome, "reloaded");
    if (supplies->left_out_count > 0) {
        problem_set(outcome, "reloaded without %d maze%s", COUNTED(supplies->left_out_count));
        bytes_add_text(&service->reload_details, bytes_text(&supplies->left_out));
    }
    if (unchanged->size > 0) {
        problem_set(outcome, "%s, but it takes a restart to change %s", outcome->text,
                    bytes_text(unchanged));
    }
    if (restored->size > 0) {
        bytes_printf(&service->reload_details, RESTORED_NOTE "\n", bytes_text(restored));
    }
    bool is_whole = supplies->left_out_count == 0 && unchanged->size == 0;
    log_write(is_whole ? LEVEL_INFO : LEVEL_WARNING, "%s", outcome->text);
}

bool service_reload(service_t *service, problem_t *outcome)
{
    bytes_t unchanged = {0};
    bytes_t restored = {0};
    service->reload_details.size = 0;
    bool reloaded = reload(service, &unchanged, &restored, outcome);
    if (reloaded) {
        describe_reload(service, &unchanged, &restored, outcome);
    } else {
        problem_set(outcome, "nothing was reloaded: %s", outcome->text);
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
    steward_drain(service->server, seconds);
    listener_wake(service->listener);
    beacon_close(service->beacon);
    service->beacon = NULL;
    uv_timer_start(&service->drain_timer, on_drain_check, DRAIN_CHECK_MS, DRAIN_CHECK_MS);
}

/* The store goes first, so that the results that it is saving still reach their players. */
void service_stop(service_t *service)
{
    if (!service->listener) {
        return;
    }
    log_write(LEVEL_INFO, "shutting down");
    close_store(service);
    int32_t matches = server_stats(service->server).matches;
    if (matches > 0) {
        log_write(LEVEL_WARNING, "running matches end without a result: %d", matches);
    }
    listener_close(service->listener);
    service->listener = NULL;
    beacon_close(service->beacon);
    if (service->admin) {
        admin_link_remove(service->options);
    }
    admin_socket_close(service->admin);
    key_ring_close(&service->key_ring);
    uv_close((uv_handle_t *)&service->drain_timer, NULL);
    service->on_stop(service);
}
