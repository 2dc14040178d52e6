#include "client/native/session_thread.h"

#include "base/alloc.h"
#include "client/native/connection.h"
#include "client/native/identity.h"
#include "client/native/seat_file.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

#define GOODBYE_TIME MILLISECONDS(500)
#define WRITE_RETRY MILLISECONDS(10)

/* The lock guards the session, `closing` and `security`. All else belongs to the link's thread. */
struct link {
    uv_mutex_t lock;
    session_t *session;
    micros_t closing; /* when to stop, at the latest */
    bool seat_given_up;
    security_t security;

    uv_thread_t thread;
    uv_loop_t loop;
    uv_async_t wake;
    uv_timer_t timer;
    address_t address;
    seat_file_t seat;
    int32_t number; /* the session's number for it */
    connection_t *connection;
    bool is_probing;               /* the channel is open only to see the certificate */
    char probed[FINGERPRINT_SIZE]; /* what it saw, for the plain connection that follows */
    int32_t players;
    char names[LOCAL_PLAYERS_MAX][NAME_SIZE];
    credentials_t given; /* by the player: the password and the codes */
};

static void pump(session_thread_t *link);
static void dial(session_thread_t *link, bool to_probe);

static void hang_up(session_thread_t *link)
{
    if (link->connection) {
        connection_close(link->connection);
        link->connection = NULL;
    }
}

static bool is_wanted(const session_thread_t *link)
{
    return session_wanted_connection(link->session) == link->number;
}

/* A plain connection shows no certificate, so one handshake is made to learn it. That holds only
 * for the user's own server: anyone else could relay the handshake and then read the secrets.
 * Returns whether the channel has been replaced. */
static bool probe(session_thread_t *link)
{
    const security_t *security = connection_security(link->connection);
    if (link->is_probing) {
        memcpy(link->probed, security->fingerprint, sizeof link->probed);
        dial(link, false);
        return true;
    }
    if (link->address.transport != TRANSPORT_PLAIN || link->players == 0) {
        return false;
    }
    if (!connection_leads_to_own_server(link->connection)) {
        link->probed[0] = 0;
        return false;
    }
    if (!link->probed[0]) {
        dial(link, true);
    }
    return link->is_probing;
}

/* Each connection gets its own look-up, since a name may lead to another computer next time. */
static credentials_t find_credentials(const session_thread_t *link, security_t *security)
{
    if (security->kind == SECURITY_PLAIN) {
        if (link->given.password[0]) {
            error_set(&security->warning, "the password was not sent: this connection has no TLS");
        }
        return (credentials_t){0};
    }
    credentials_t credentials = link->given;
    for (int32_t i = 0; i < link->players; i++) {
        error_text_t error = {"without TLS, a name is proved only to a server that you run"};
        identity_secret(&link->address, security, link->names[i], credentials.secrets[i], &error);
        if (!credentials.secrets[i][0]) {
            error_set(&security->warning, "playing as a guest: %s", error.text);
        }
    }
    credentials.has_other_secrets = credentials.secrets[0][0] && identity_has_several();
    return credentials;
}

static void prove_taken_names(session_thread_t *link, const security_t *security,
                              const credentials_t *credentials, bytes_t *proofs)
{
    static const uint8_t no_salt[NAME_SALT_SIZE];
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    uv_mutex_lock(&link->lock);
    bool has_salts = session_name_salts(link->session, salts);
    uv_mutex_unlock(&link->lock);
    taken_name_t taken[LOCAL_PLAYERS_MAX];
    int32_t count = 0;
    for (int32_t i = 0; has_salts && i < link->players; i++) {
        if (credentials->secrets[i][0] && memcmp(salts[i], no_salt, sizeof no_salt) != 0) {
            taken[count++] = (taken_name_t){link->names[i], credentials->secrets[i], salts[i]};
        }
    }
    if (count > 0) {
        identity_prove(&link->address, security, taken, count, proofs);
    }
}

static void on_opened(void *context)
{
    session_thread_t *link = context;
    if (probe(link)) {
        return;
    }
    security_t security = *connection_security(link->connection);
    if (link->probed[0]) {
        memcpy(security.fingerprint, link->probed, sizeof security.fingerprint);
    }
    bytes_t proofs = {0};
    credentials_t credentials = find_credentials(link, &security);
    prove_taken_names(link, &security, &credentials, &proofs);
    credentials.proofs = bytes_span(&proofs);
    uv_mutex_lock(&link->lock);
    if (security.warning.text[0] &&
        strcmp(security.warning.text, link->security.warning.text) != 0) {
        session_notify(link->session, security.warning.text);
    }
    link->security = security;
    if (is_wanted(link)) {
        session_set_credentials(link->session, &credentials);
        session_connected(link->session, system_now());
    }
    uv_mutex_unlock(&link->lock);
    bytes_free(&proofs);
    pump(link);
}

static void on_received(void *context, span_t bytes)
{
    session_thread_t *link = context;
    uv_mutex_lock(&link->lock);
    session_received(link->session, bytes, system_now());
    uv_mutex_unlock(&link->lock);
    pump(link);
}

static void on_ended(void *context, connection_end_t end, const char *why)
{
    session_thread_t *link = context;
    uv_mutex_lock(&link->lock);
    const security_t *security = connection_security(link->connection);
    link->seat_given_up = link->closing != NEVER && security->kind != SECURITY_NONE_YET;
    if (end == CONNECTION_DISTRUSTED) {
        link->security = *security;
        session_fail(link->session, why);
    } else if (is_wanted(link)) {
        session_lost(link->session, end == CONNECTION_REFUSED ? LOSS_REFUSED : LOSS_OTHER, why,
                     system_now());
    }
    hang_up(link);
    uv_mutex_unlock(&link->lock);
    pump(link);
}

static void dial(session_thread_t *link, bool to_probe)
{
    hang_up(link);
    address_t address = link->address;
    address.transport = to_probe ? TRANSPORT_AUTOMATIC : address.transport;
    link->is_probing = to_probe;
    link->connection =
        connection_open(&link->loop, &address, &link->security,
                        (connection_events_t){on_opened, on_received, on_ended, link});
}

/* Returns when to try again. */
static micros_t write_output(session_thread_t *link, micros_t now)
{
    bool done =
        !link->connection || connection_write(link->connection, session_output(link->session));
    return done ? NEVER : now + WRITE_RETRY;
}

static void on_timer(uv_timer_t *timer)
{
    pump(timer->data);
}

static void on_wake(uv_async_t *wake)
{
    pump(wake->data);
}

static void pump(session_thread_t *link)
{
    uv_mutex_lock(&link->lock);
    micros_t now = system_now();
    micros_t due = session_advance(link->session, now);
    int32_t wanted = session_wanted_connection(link->session);
    if (wanted != link->number) {
        hang_up(link);
        link->number = wanted;
        link->probed[0] = 0;
        if (wanted) {
            dial(link, false);
        }
    }
    due = min_i64(min_i64(due, link->closing), write_output(link, now));
    bool open = link->connection && connection_is_open(link->connection);
    if (link->closing != NEVER && (!open || now >= link->closing)) {
        hang_up(link);
        uv_stop(&link->loop);
    } else if (due != NEVER) {
        uv_update_time(&link->loop);
        uv_timer_start(&link->timer, on_timer,
                       (uint64_t)(max_i64(0, due - now) / MILLISECONDS(1) + 1), 0);
    }
    uv_mutex_unlock(&link->lock);
}

static void run(void *argument)
{
    session_thread_t *link = argument;
    pump(link);
    uv_run(&link->loop, UV_RUN_DEFAULT);
}

session_thread_t *session_thread_open(const address_t *address, const session_options_t *options)
{
    session_thread_t *link = alloc_zeroed(1, sizeof *link);
    link->closing = NEVER;
    link->address = *address;
    link->address.room[0] = 0;
    link->address.is_confidential |=
        options->password[0] || options->codes[0][0] || options->codes[1][0];
    link->players = min_i32(options->players, LOCAL_PLAYERS_MAX);
    memcpy(link->names, options->names, sizeof link->names);
    memcpy(link->given.password, options->password, sizeof link->given.password);
    memcpy(link->given.codes, options->codes, sizeof link->given.codes);
    session_options_t keyed = *options;
    seat_file_open(&link->seat, address, &keyed);
    char server[ADDRESS_TEXT_SIZE];
    address_format(&link->address, server);
    link->session = session_create(&keyed, server, system_now());
    link->wake.data = link->timer.data = link;
    if (uv_mutex_init(&link->lock) != 0 || uv_loop_init(&link->loop) != 0 ||
        uv_async_init(&link->loop, &link->wake, on_wake) != 0 ||
        uv_timer_init(&link->loop, &link->timer) != 0 ||
        uv_thread_create(&link->thread, run, link) != 0) {
        abort(); /* out of threads or descriptors, like running out of memory */
    }
    return link;
}

void session_thread_close(session_thread_t *link)
{
    session_t *session = session_thread_lock(link);
    bool holds_seat = session_holds_seat(session);
    session_leave(session);
    link->closing = system_now() + GOODBYE_TIME;
    session_thread_unlock(link);
    uv_thread_join(&link->thread);

    uv_close((uv_handle_t *)&link->wake, NULL);
    uv_close((uv_handle_t *)&link->timer, NULL);
    uv_run(&link->loop, UV_RUN_DEFAULT);
    uv_loop_close(&link->loop);
    uv_mutex_destroy(&link->lock);
    /* If the server never heard the goodbye, starting again can still take the seat back. */
    seat_file_close(&link->seat, holds_seat && !link->seat_given_up);
    session_destroy(link->session);
    free(link);
}

session_t *session_thread_lock(session_thread_t *link)
{
    uv_mutex_lock(&link->lock);
    return link->session;
}

void session_thread_unlock(session_thread_t *link)
{
    uv_mutex_unlock(&link->lock);
    uv_async_send(&link->wake);
}

void session_thread_security(session_thread_t *link, security_t *security)
{
    uv_mutex_lock(&link->lock);
    *security = link->security;
    uv_mutex_unlock(&link->lock);
}

void session_thread_scene(session_thread_t *link, scene_t *scene)
{
    uv_mutex_lock(&link->lock);
    session_scene(link->session, system_now(), scene);
    bool has_output = session_output(link->session)->size > 0;
    uv_mutex_unlock(&link->lock);
    if (has_output) {
        uv_async_send(&link->wake);
    }
}
