#include "client/tool/server_args.h"

#include "base/text.h"
#include "protocol/replay/replay.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { POLL_MS = 20 };

static volatile sig_atomic_t interrupted;

bool server_args_take(args_t *args, server_args_t *server)
{
    if (args_flag(args, "--tls") || args_flag(args, "--plain")) {
        server->transport = args_flag(args, "--tls") ? TRANSPORT_TLS : TRANSPORT_PLAIN;
        return true;
    }
    return args_text(args, "--password", &server->password) || args_operand(args, &server->address);
}

void server_args_check(args_t *args, const server_args_t *server, address_t *address,
                       session_options_t *options)
{
    if (args->failed) {
        return;
    }
    if (!server->address) {
        ARGS_FAIL(args, "the server's address is missing");
        return;
    }
    const char *password = server->password ? server->password : getenv(PASSWORD_VARIABLE);
    size_t size = password ? strlen(password) : 0;
    if (size >= sizeof options->password) {
        ARGS_FAIL(args, "a password has at most %d bytes", PASSWORD_SIZE - 1);
        return;
    }
    memcpy(options->password, password ? password : "", size + 1);
    args->failed = !address_parse(server->address, address, &args->error);
    address->transport = server->transport;
    if (options->purpose == JOIN_ROOM) {
        const char *room = address->room[0] ? address->room : DEFAULT_ROOM;
        room = server->room ? server->room : room;
        args->failed = args->failed || !room_name_check(room, &args->error);
        text_copy(options->room, sizeof options->room, room);
    }
}

static void on_signal(int number)
{
    (void)number;
    interrupted = 1;
}

session_thread_t *server_session_open(const address_t *address, const session_options_t *options)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    return session_thread_open(address, options);
}

bool server_session_is_interrupted(void)
{
    return interrupted;
}

bool server_session_follow(session_thread_t *link, scene_t *scene)
{
    uv_sleep(POLL_MS);
    session_thread_scene(link, scene);
    if (interrupted && scene->status != SESSION_FAILED) {
        error_set(&scene->error, "stopped before the end");
    }
    return !interrupted && scene->status != SESSION_FAILED;
}

bool server_fetch_replay(const address_t *address, const session_options_t *options,
                         const char *match, bytes_t *file, error_text_t *error)
{
    session_thread_t *link = server_session_open(address, options);
    scene_t scene = {0};
    WITH_SESSION(link, session_ask_replay(session, match));
    while (server_session_follow(link, &scene) && scene.download.state == DOWNLOAD_RUNNING) {
    }
    *file = session_take_replay(session_thread_lock(link));
    session_thread_unlock(link);
    session_thread_close(link);
    *error = scene.download.state == DOWNLOAD_FAILED ? scene.download.error : scene.error;
    scene_free(&scene);
    replay_t *replay = file->size > 0 ? replay_open(bytes_span(file), error) : NULL;
    bool sound = replay;
    replay_close(replay);
    return sound;
}
