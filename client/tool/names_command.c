/* `names`, `trust` and `find`: who the player is, and which servers they know. */
#include "client/tool/commands.h"

#include "base/numbers.h"
#include "base/product.h"
#include "base/text.h"
#include "client/io/channel.h"
#include "client/io/discovery.h"
#include "client/io/identity.h"
#include "client/io/table_file.h"
#include "client/io/trust.h"
#include "os/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VISIT_MS = 4000, POLL_MS = 20 };

/* One line of JSON from keys and texts in turn, up to a NULL. */
static void print_object(const char *const *words)
{
    bytes_t line = {0};
    for (; *words; words += 2) {
        bytes_printf(&line, "%c\"%s\":", line.size ? ',' : '{', words[0]);
        text_add_json(&line, words[1]);
    }
    printf("%s}\n", bytes_text(&line));
    fflush(stdout);
    bytes_free(&line);
}

static void parse_address(args_t *args, const char *text, address_t *address)
{
    if (!args->failed && !text) {
        ARGS_FAIL(args, "the server's address is missing");
    }
    args->failed = args->failed || !address_parse(text, address, &args->problem);
}

int command_names_list(args_t *args)
{
    if (args_next(args)) {
        args_reject(args);
        return EXIT_USAGE;
    }
    identity_t *list = NULL;
    int32_t count = 0;
    problem_t problem;
    if (!identity_list(&list, &count, &problem)) {
        return command_fail(&problem);
    }
    for (int32_t i = 0; i < count; i++) {
        print_object((const char *[]){"name", list[i].name, "server", list[i].server, "fingerprint",
                                      list[i].fingerprint, NULL});
    }
    free(list);
    return EXIT_SUCCESS;
}

int command_names_export(args_t *args)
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
        return EXIT_USAGE;
    }
    problem_t problem;
    bytes_t text = {0};
    char fingerprint[FINGERPRINT_SIZE];
    identity_filter_t filter = {name, server ? &address : NULL,
                                server && trust_recall(&address, fingerprint) ? fingerprint : NULL};
    bool done = path ? identity_export_file(filter, path, &problem)
                     : identity_export(filter, &text, &problem);
    fputs(bytes_text(&text), stdout);
    bytes_free(&text);
    return done ? EXIT_SUCCESS : command_fail(&problem);
}

int command_names_import(args_t *args)
{
    const char *path = NULL;
    while (args_next(args)) {
        if (!args_operand(args, &path)) {
            args_reject(args);
        }
    }
    if (!args->failed && !path) {
        ARGS_FAIL(args, "the file to import is missing");
    }
    if (args->failed || !path) {
        return EXIT_USAGE;
    }
    problem_t problem;
    bytes_t text = {0};
    int32_t added = 0;
    const char *source = strcmp(path, "-") == 0 ? "standard input" : path;
    bool done = file_read(path, TABLE_FILE_SIZE_MAX, &text, &problem) &&
                identity_import(bytes_span(&text), source, &added, &problem);
    bytes_free(&text);
    if (!done) {
        return command_fail(&problem);
    }
    printf("{\"added\":%d}\n", added);
    return EXIT_SUCCESS;
}

/* A handshake and no more, to see a server's certificate. */
typedef struct {
    uv_timer_t deadline;
    channel_t *channel;
    security_t security;
    problem_t problem;
} visit_t;

static void end_visit(void *context)
{
    visit_t *visit = context;
    visit->security = *channel_security(visit->channel);
    channel_close(visit->channel);
    uv_close((uv_handle_t *)&visit->deadline, NULL);
}

static void on_visit_failed(void *context, channel_end_t end, const char *why)
{
    (void)end;
    problem_set(&((visit_t *)context)->problem, "%s", why);
    end_visit(context);
}

static void on_visit_overdue(uv_timer_t *timer)
{
    end_visit(timer->data);
}

static bool see_certificate(address_t address, security_t *security, problem_t *problem)
{
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0) {
        return FAIL(problem, "too many open files");
    }
    visit_t visit = {.problem = {"no answer"}};
    address.transport = TRANSPORT_TLS;
    uv_timer_init(&loop, &visit.deadline);
    visit.deadline.data = &visit;
    uv_timer_start(&visit.deadline, on_visit_overdue, VISIT_MS, 0);
    visit.channel = channel_open(&loop, &address, &visit.security,
                                 (channel_events_t){end_visit, NULL, on_visit_failed, &visit});
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    *security = visit.security;
    return security->fingerprint[0] ||
           FAIL(problem, "cannot get the server's certificate: %s", visit.problem.text);
}

static int accept_certificate(const address_t *address, security_t *security, bool same_server)
{
    problem_t problem;
    if (!security->fingerprint[0] && !see_certificate(*address, security, &problem)) {
        return command_fail(&problem);
    }
    bool is_public = security->kind == SECURITY_PUBLIC;
    if ((!is_public || same_server) &&
        !trust_accept(address, security->fingerprint, same_server, &problem)) {
        return command_fail(&problem);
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
    return EXIT_SUCCESS;
}

int command_trust(args_t *args)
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
        (fingerprint && !fingerprint_parse(fingerprint, security.fingerprint, &args->problem))) {
        args->failed = true;
        return EXIT_USAGE;
    }
    problem_t problem;
    if (forget) {
        return trust_forget(&address, &problem) ? EXIT_SUCCESS : command_fail(&problem);
    }
    return accept_certificate(&address, &security, same_server);
}

int command_find(args_t *args)
{
    int32_t port = PRODUCT_PORT;
    while (args_next(args)) {
        if (!args_int32(args, "--port", 1, UINT16_MAX, &port)) {
            args_reject(args);
        }
    }
    if (args->failed) {
        return EXIT_USAGE;
    }
    problem_t problem;
    discovery_t *discovery = discovery_start(port, &problem);
    if (!discovery) {
        return command_fail(&problem);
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
    return EXIT_SUCCESS;
}
