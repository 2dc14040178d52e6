#include "client/tool/server_args.h"

#include "base/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { POLL_MS = 20 };

static volatile sig_atomic_t interrupted;

bool place_take_server(args_t *args, server_args_t *place)
{
    if (args_flag(args, "--tls") || args_flag(args, "--plain")) {
        place->transport = args_flag(args, "--tls") ? TRANSPORT_TLS : TRANSPORT_PLAIN;
        return true;
    }
    return args_text(args, "--password", &place->password) || args_operand(args, &place->address);
}

void place_check(args_t *args, const server_args_t *place, address_t *address,
                 session_options_t *options)
{
    if (args->failed) {
        return;
    }
    if (!place->address) {
        ARGS_FAIL(args, "the server's address is missing");
        return;
    }
    const char *password = place->password ? place->password : getenv(PASSWORD_VARIABLE);
    size_t size = password ? strlen(password) : 0;
    if (size >= sizeof options->password) {
        ARGS_FAIL(args, "a password has at most %d bytes", PASSWORD_SIZE - 1);
        return;
    }
    memcpy(options->password, password ? password : "", size + 1);
    args->failed = !address_parse(place->address, address, &args->error);
    address->transport = place->transport;
    if (options->purpose == JOIN_ROOM) {
        const char *room = address->room[0] ? address->room : DEFAULT_ROOM;
        room = place->room ? place->room : room;
        args->failed = args->failed || !room_name_check(room, &args->error);
        text_copy(options->room, sizeof options->room, room);
    }
}

static void on_signal(int number)
{
    (void)number;
    interrupted = 1;
}

session_thread_t *place_open(const address_t *address, const session_options_t *options)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    return session_thread_open(address, options);
}

bool place_is_interrupted(void)
{
    return interrupted;
}

bool place_follow(session_thread_t *link, scene_t *scene)
{
    uv_sleep(POLL_MS);
    session_thread_scene(link, scene);
    if (interrupted && scene->status != SESSION_FAILED) {
        error_set(&scene->error, "stopped before the end");
    }
    return !interrupted && scene->status != SESSION_FAILED;
}
