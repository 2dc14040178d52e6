#include "client/app/tournament_host.h"

#include "client/native/local_host_key.h"

#include <assert.h>
#include <string.h>

static const char *const DONE_WORDS[ORDER_KINDS] = {
    [ORDER_START] = "The tournament has started.",
    [ORDER_CANCEL] = "The tournament is cancelled.",
    [ORDER_WITHDRAW] = "The player is withdrawn.",
    [ORDER_CORRECT] = "The result is corrected.",
    [ORDER_FINISH] = "The time is up. Matches under way still count.",
};

bool tournament_host_has_key(const tournament_host_t *host, const server_connection_t *connection)
{
    address_t address = connection->address;
    char key[HOST_KEY_SIZE];
    return host->is_key_proven || local_host_key_find(&address, key);
}

static void dial(tournament_host_t *host, const server_connection_t *connection, address_t address)
{
    assert(!host->link);
    session_options_t options = {.purpose = JOIN_BROWSE};
    memcpy(options.password, connection->options.password, sizeof options.password);
    address.is_confidential = true;
    host->link = session_thread_open(&address, &options);
}

void tournament_host_send_with_key(tournament_host_t *host, const server_connection_t *connection)
{
    memcpy(host->order.key, host->typed_key, HOST_KEY_SIZE);
    dial(host, connection, connection->address);
}

next_t tournament_host_order(tournament_host_t *host, const server_connection_t *connection,
                             const tournament_order_t *order)
{
    if (host->link) {
        return STAY;
    }
    host->order = *order;
    address_t address = connection->address;
    if (local_host_key_find(&address, host->order.key)) {
        dial(host, connection, address);
    } else if (host->is_key_proven) {
        tournament_host_send_with_key(host, connection);
    } else {
        return go(SCREEN_HOST_KEY);
    }
    return STAY;
}

void tournament_host_hang_up(tournament_host_t *host)
{
    if (host->link) {
        session_thread_close(host->link);
        scene_free(&host->scene);
    }
    memset(&host->scene, 0, sizeof host->scene);
    host->link = NULL;
    host->is_sent = false;
}

static int32_t give_up(tournament_host_t *host, shell_t *shell, const char *why)
{
    shell_announce(shell, COLOUR_DANGER, why);
    shell_play_outcome(shell, SOUND_ERROR);
    tournament_host_hang_up(host);
    return 0;
}

int32_t tournament_host_update(tournament_host_t *host, shell_t *shell)
{
    if (!host->link) {
        return 0;
    }
    const scene_t *scene = &host->scene;
    const tournament_answer_t *answer = &scene->tournaments.answer;
    session_thread_scene(host->link, &host->scene);
    if (scene->tournaments.answer_serial > 0) {
        int32_t id = answer->id;
        if (answer->error[0]) {
            return give_up(host, shell, answer->error);
        }
        if (DONE_WORDS[host->order.kind]) {
            shell_toast(shell, COLOUR_INFO, DONE_WORDS[host->order.kind]);
        }
        host->has_ordered = true;
        host->is_key_proven |= strcmp(host->order.key, host->typed_key) == 0;
        tournament_host_hang_up(host);
        return id;
    }
    if (scene->status != SESSION_JOINED) {
        return scene->status == SESSION_CONNECTING ? 0 : give_up(host, shell, scene->error.text);
    }
    if (!host->is_sent) {
        security_t security;
        session_thread_security(host->link, &security);
        if (security.kind == SECURITY_PLAIN || security.kind == SECURITY_NONE_YET) {
            return give_up(host, shell, "the host's key is sent only over TLS or loopback");
        }
        WITH_SESSION(host->link, session_order_tournament(session, &host->order));
        host->is_sent = true;
    }
    return 0;
}
