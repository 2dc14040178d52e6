/* `names`, `trust` and `find`: who the player is, and which servers they know. */
#include "client/tool/commands.h"

#include "base/product.h"
#include "client/native/connection.h"
#include "client/native/discovery.h"
#include "client/native/identity.h"
#include "client/native/known_hosts.h"
#include "client/native/name_transfer.h"
#include "client/native/record_file.h"
#include "client/tool/server_args.h"
#include "platform/files.h"
#include "protocol/json/writer.h"
#include "protocol/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROBE_MS = 4000, POLL_MS = 20 };

/* One line of JSON from keys and texts in turn, up to a NULL. */
static void print_object(const char *const *words)
{
    json_t *object = json_object();
    for (; *words; words += 2) {
        json_object_set_new(object, words[0], text_to_json(words[1]));
    }
    print_json_line(stdout, object);
}

static void parse_address(args_t *args, const char *text, address_t *address)
{
    if (!args->failed && !text) {
        ARGS_FAIL(args, "the server's address is missing");
    }
    args->failed = args->failed || !address_parse(text, address, &args->error);
}

bool command_names_list(args_t *args, error_text_t *error)
{
    if (args_next(args)) {
        args_reject(args);
        return false;
    }
    identity_t *list = NULL;
    int32_t count = 0;
    if (!identity_list(&list, &count, error)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        print_object((const char *[]){"name", list[i].name, "server", list[i].server, "fingerprint",
                                      list[i].fingerprint, NULL});
    }
    free(list);
    return true;
}

bool command_names_export(args_t *args, error_text_t *error)
{
    const char *name = NULL;
    const char *server = NULL;
    const char *path = NULL;
    while (args_next(args)) {
        if (!args_text(args, "--name", &name) && !args_text(args, "--server", &server) &&
            !args_text(args, "-o", &path)) {
            args_reject(args);
        }
    }
    address_t address;
    if (server) {
        parse_address(args, server, &address);
    }
    if (args->failed) {
        return false;
    }
    bytes_t text = {0};
    char fingerprint[FINGERPRINT_SIZE];
    identity_filter_t filter = {name, server ? &address : NULL,
                                server && known_hosts_recall(&address, fingerprint) ? fingerprint
                                                                                    : NULL};
    bool done =
        path ? identity_export_file(filter, path, error) : identity_export(filter, &text, error);
    command_print(&text);
    return done;
}

bool command_names_import(args_t *args, error_text_t *error)
{
    const char *path = command_only_operand(args, NULL);
    if (!args->failed && !path) {
        ARGS_FAIL(args, "the file to import is missing");
    }
    if (args->failed || !path) {
        return false;
    }
    bytes_t text = {0};
    int32_t added = 0;
    const char *source = strcmp(path, "-") == 0 ? "standard input" : path;
    bool done = file_read(path, RECORD_FILE_SIZE_MAX, &text, error) &&
                identity_import(bytes_span(&text), source, &added, error);
    bytes_free(&text);
    if (done) {
        print_json_line(stdout, json_pack("{si}", "added", added));
    }
    return done;
}

static bool transfer_name(args_t *args, bool takes, error_text_t *error)
{
    server_args_t server = {0};
    const char *typed = NULL;
    const char *code = NULL;
    while (args_next(args)) {
        if (!args_text(args, "--name", &typed) && !(takes && args_text(args, "--code", &code)) &&
            !server_args_take(args, &server)) {
            args_reject(args);
        }
    }
    address_t address;
    session_options_t options = {.purpose = JOIN_NAME};
    char name[NAME_SIZE];
    server_args_check(args, &server, &address, &options);
    if (args->failed) {
        return false;
    }
    if (!typed || (takes && (!code || !code[0] || strlen(code) >= NAME_CODE_SIZE))) {
        ARGS_FAIL(args, "%s",
                  typed ? "--code takes a code like ABCD-EFGH-JKMN" : "--name is missing");
        return false;
    }
    if (!name_normalise(typed, name, &args->error)) {
        args->failed = true;
        return false;
    }
    if (takes) {
        name_transfer_take(&options, name, code);
    } else {
        name_transfer_offer(&options, name);
    }
    static scene_t scene;
    session_thread_t *link = server_session_open(&address, &options);
    while (server_session_follow(link, &scene) && scene.status != SESSION_JOINED) {
    }
    bool done = scene.status == SESSION_JOINED || FAIL(error, "%s", scene.error.text);
    if (done) {
        print_object((const char *[]){"name", scene.people[0].name, takes ? NULL : "code",
                                      options.offered_code, NULL});
    }
    session_thread_close(link);
    return done;
}

bool command_names_code(args_t *args, error_text_t *error)
{
    return transfer_name(args, false, error);
}

bool command_names_take(args_t *args, error_text_t *error)
{
    return transfer_name(args, true, error);
}

/* A handshake and no more, to see a server's certificate. */
typedef struct {
    uv_timer_t deadline;
    connection_t *connection;
    security_t security;
    error_text_t error;
} certificate_probe_t;

static void end_probe(void *context)
{
    certificate_probe_t *probe = context;
    probe->security = *connection_security(probe->connection);
    connection_close(probe->connection);
    uv_close((uv_handle_t *)&probe->deadline, NULL);
}

static void on_probe_failed(void *context, connection_end_t end, const char *why)
{
    (void)end;
    error_set(&((certificate_probe_t *)context)->error, "%s", why);
    end_probe(context);
}

static void on_probe_overdue(uv_timer_t *timer)
{
    end_probe(timer->data);
}

static bool see_certificate(address_t address, security_t *security, error_text_t *error)
{
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0) {
        return FAIL(error, "too many open files");
    }
    certificate_probe_t probe = {.error = {"no answer"}};
    address.transport = TRANSPORT_TLS;
    uv_timer_init(&loop, &probe.deadline);
    probe.deadline.data = &probe;
    uv_timer_start(&probe.deadline, on_probe_overdue, PROBE_MS, 0);
    probe.connection =
        connection_open(&loop, &address, &probe.security,
                        (connection_events_t){end_probe, NULL, on_probe_failed, &probe});
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    *security = probe.security;
    return security->fingerprint[0] ||
           FAIL(error, "cannot get the server's certificate: %s", probe.error.text);
}

static bool accept_certificate(const address_t *address, security_t *security, bool same_server,
                               error_text_t *error)
{
    if (!security->fingerprint[0] && !see_certificate(*address, security, error)) {
        return false;
    }
    bool is_public = security->kind == SECURITY_PUBLIC;
    if ((!is_public || same_server) &&
        !known_hosts_accept(address, security->fingerprint, same_server, error)) {
        return false;
    }
    if (security->certificate_changed && !same_server) {
        fputs(
            "It now counts as another server. If its host says that only the certificate is new,\n"
            "run this again with --same-server, which also accepts it at its other addresses.\n",
            stderr);
    }
    char server[ADDRESS_TEXT_SIZE];
    address_format(address, server);
    print_object((const char *[]){"server", server, "trust", is_public ? "public" : "pinned",
                                  "fingerprint", security->fingerprint, NULL});
    return true;
}

bool command_trust(args_t *args, error_text_t *error)
{
    const char *server = NULL;
    const char *fingerprint = NULL;
    bool same_server = false;
    bool forget = false;
    while (args_next(args)) {
        if (args_flag(args, "--same-server")) {
            same_server = true;
        } else if (args_flag(args, "--forget")) {
            forget = true;
        } else if (!args_text(args, "--fingerprint", &fingerprint) &&
                   !args_operand(args, &server)) {
            args_reject(args);
        }
    }
    address_t address;
    security_t security = {0};
    parse_address(args, server, &address);
    if (!args->failed && forget && (fingerprint || same_server)) {
        ARGS_FAIL(args, "--forget goes with no other option");
    }
    if (args->failed ||
        (fingerprint && !fingerprint_parse(fingerprint, security.fingerprint, &args->error))) {
        args->failed = true;
        return false;
    }
    return forget ? known_hosts_forget(&address, error)
                  : accept_certificate(&address, &security, same_server, error);
}

bool command_find(args_t *args, error_text_t *error)
{
    int32_t port = PRODUCT_PORT;
    while (args_next(args)) {
        if (!args_int32(args, "--port", 1, UINT16_MAX, &port)) {
            args_reject(args);
        }
    }
    discovery_t *discovery = args->failed ? NULL : discovery_start(port, error);
    if (!discovery) {
        return false;
    }
    int32_t printed = 0;
    for (bool searching = true; searching; uv_sleep(POLL_MS)) {
        const found_t *found = discovery_poll(discovery);
        for (; printed < found->count; printed++) {
            const found_server_t *server = &found->servers[printed];
            char address[ADDRESS_TEXT_SIZE];
            address_format(&server->address, address);
            print_object((const char *[]){"name", server->name, "address", address, NULL});
        }
        searching = found->searching;
    }
    discovery_stop(discovery);
    if (printed == 0) {
        fprintf(stderr, "no server on port %d answered\n", port);
    }
    return true;
}
