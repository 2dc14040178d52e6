#include "client/native/session_thread.h"

#include "base/alloc.h"
#include "client/native/connection.h"
#include "client/native/identity.h"
#include "client/native/seat_file.h"
#include "platform/name_keys.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

#define GOODBYE_TIME MILLISECONDS(500)
#define LOOKUP_CHECK MILLISECONDS(50)
#define WRITE_RETRY MILLISECONDS(10)

/* The lock guards the session, `closing` and `security`. All else belongs to the session's thread.
 */
struct session_thread {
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
    int32_t number; /* the session's number for the connection */
    connection_t *connection;
    micros_t seen_looking_up;      /* when the connection last was; else 0 */
    bool is_probing;               /* the connection is open only to see the certificate */
    char probed[FINGERPRINT_SIZE]; /* what it saw, for the plain connection that follows */
    int32_t players;
    char names[LOCAL_PLAYERS_MAX][NAME_SIZE];
    credentials_t given; /* by the player: the password and the codes */
};

static void advance(session_thread_t *self);
static void reconnect(session_thread_t *self, bool to_probe);

static void disconnect(session_thread_t *self)
{
    if (self->connection) {
        connection_close(self->connection);
        self->connection = NULL;
    }
}

static bool is_wanted(const session_thread_t *self)
{
    return session_wanted_connection(self->session) == self->number;
}

/* A plain connection shows no certificate, so one handshake is made to learn it. That holds only
 * for the user's own server: anyone else could relay the handshake and then read the secrets.
 * Returns whether the connection has been replaced. */
static bool probe(session_thread_t *self)
{
    const security_t *security = connection_security(self->connection);
    if (self->is_probing) {
        memcpy(self->probed, security->fingerprint, sizeof self->probed);
        reconnect(self, false);
        return true;
    }
    if (self->address.transport != TRANSPORT_PLAIN || self->players == 0) {
        return false;
    }
    if (!connection_leads_to_own_server(self->connection)) {
        self->probed[0] = 0;
        return false;
    }
    if (!self->probed[0]) {
        reconnect(self, true);
    }
    return self->is_probing;
}

/* Each connection gets its own look-up, since a name may lead to another computer next time. */
static credentials_t find_credentials(const session_thread_t *self, security_t *security)
{
    if (security->kind == SECURITY_PLAIN) {
        if (self->given.password[0]) {
            error_set(&security->warning, "the password was not sent: this connection has no TLS");
        }
        return (credentials_t){0};
    }
    credentials_t credentials = self->given;
    for (int32_t i = 0; i < self->players; i++) {
        error_text_t error = {"without TLS, a name is proved only to a server that you run"};
        identity_secret(&self->address, security, self->names[i], credentials.secrets[i], &error);
        if (!credentials.secrets[i][0]) {
            error_set(&security->warning, "playing as a guest: %s", error.text);
        }
    }
    credentials.has_other_secrets = credentials.secrets[0][0] && identity_has_several();
    return credentials;
}

static void prove_taken_names(session_thread_t *self, const security_t *security,
                              const credentials_t *credentials, bytes_t *proofs)
{
    static const uint8_t no_salt[NAME_SALT_SIZE];
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    uv_mutex_lock(&self->lock);
    bool has_salts = session_name_salts(self->session, salts);
    uv_mutex_unlock(&self->lock);
    taken_name_t taken[LOCAL_PLAYERS_MAX];
    int32_t count = 0;
    for (int32_t i = 0; has_salts && i < self->players; i++) {
        if (credentials->secrets[i][0] && memcmp(salts[i], no_salt, sizeof no_salt) != 0) {
            taken[count++] = (taken_name_t){self->names[i], credentials->secrets[i], salts[i]};
        }
    }
    if (count > 0) {
        identity_prove(&self->address, security, taken, count, proofs);
    }
}

static void on_opened(void *context)
{
    session_thread_t *self = context;
    if (probe(self)) {
        return;
    }
    security_t security = *connection_security(self->connection);
    if (self->probed[0]) {
        memcpy(security.fingerprint, self->probed, sizeof security.fingerprint);
    }
    bytes_t proofs = {0};
    credentials_t credentials = find_credentials(self, &security);
    prove_taken_names(self, &security, &credentials, &proofs);
    credentials.proofs = bytes_span(&proofs);
    credentials.signer = &NATIVE_SIGNER;
    uv_mutex_lock(&self->lock);
    if (security.warning.text[0] &&
        strcmp(security.warning.text, self->security.warning.text) != 0) {
        session_notify(self->session, security.warning.text);
    }
    self->security = security;
    if (is_wanted(self)) {
        session_set_credentials(self->session, &credentials);
        session_connected(self->session, system_now());
    }
    uv_mutex_unlock(&self->lock);
    bytes_free(&proofs);
    advance(self);
}

static void on_received(void *context, span_t bytes)
{
    session_thread_t *self = context;
    uv_mutex_lock(&self->lock);
    session_received(self->session, bytes, system_now());
    uv_mutex_unlock(&self->lock);
    advance(self);
}

static void on_ended(void *context, connection_end_t end, const char *why)
{
    session_thread_t *self = context;
    uv_mutex_lock(&self->lock);
    const security_t *security = connection_security(self->connection);
    self->seat_given_up = self->closing != NEVER && security->kind != SECURITY_NONE_YET;
    if (end == CONNECTION_DISTRUSTED) {
        self->security = *security;
        session_fail(self->session, why);
    } else if (is_wanted(self)) {
        session_lost(self->session, end == CONNECTION_REFUSED ? LOSS_REFUSED : LOSS_OTHER, why,
                     system_now());
    }
    disconnect(self);
    uv_mutex_unlock(&self->lock);
    advance(self);
}

static void reconnect(session_thread_t *self, bool to_probe)
{
    disconnect(self);
    address_t address = self->address;
    address.transport = to_probe ? TRANSPORT_AUTOMATIC : address.transport;
    self->is_probing = to_probe;
    self->connection =
        connection_open(&self->loop, &address, &self->security,
                        (connection_events_t){on_opened, on_received, on_ended, self});
}

static void on_timer(uv_timer_t *timer)
{
    advance(timer->data);
}

static void on_wake(uv_async_t *wake)
{
    advance(wake->data);
}

static void advance(session_thread_t *self)
{
    uv_mutex_lock(&self->lock);
    micros_t now = system_now();
    if (self->seen_looking_up) {
        session_discount_wait(self->session, now - self->seen_looking_up);
    }
    micros_t due = session_advance(self->session, now);
    int32_t wanted = session_wanted_connection(self->session);
    if (wanted != self->number) {
        disconnect(self);
        self->number = wanted;
        self->probed[0] = 0;
        if (wanted) {
            reconnect(self, false);
        }
    }
    self->seen_looking_up =
        self->connection && connection_is_looking_up(self->connection) ? now : 0;
    due = self->seen_looking_up ? min_i64(due, now + LOOKUP_CHECK) : due;
    if (self->connection && !connection_write(self->connection, session_output(self->session))) {
        due = min_i64(due, now + WRITE_RETRY);
    }
    due = min_i64(due, self->closing);
    bool open = self->connection && connection_is_open(self->connection);
    if (self->closing != NEVER && (!open || now >= self->closing)) {
        disconnect(self);
        uv_stop(&self->loop);
    } else if (due != NEVER) {
        uv_update_time(&self->loop);
        uv_timer_start(&self->timer, on_timer,
                       (uint64_t)(max_i64(0, due - now) / MILLISECONDS(1) + 1), 0);
    }
    uv_mutex_unlock(&self->lock);
}

static void run(void *argument)
{
    session_thread_t *self = argument;
    advance(self);
    uv_run(&self->loop, UV_RUN_DEFAULT);
}

session_thread_t *session_thread_open(const address_t *address, const session_options_t *options)
{
    session_thread_t *self = alloc_zeroed(1, sizeof *self);
    self->closing = NEVER;
    self->address = *address;
    self->address.room[0] = 0;
    self->address.is_confidential |=
        options->password[0] || options->codes[0][0] || options->codes[1][0];
    self->players = min_i32(options->players, LOCAL_PLAYERS_MAX);
    memcpy(self->names, options->names, sizeof self->names);
    memcpy(self->given.password, options->password, sizeof self->given.password);
    memcpy(self->given.codes, options->codes, sizeof self->given.codes);
    session_options_t keyed = *options;
    seat_file_open(&self->seat, address, &keyed);
    char server[ADDRESS_TEXT_SIZE];
    address_format(&self->address, server);
    self->session = session_create(&keyed, server, system_now());
    self->wake.data = self->timer.data = self;
    if (uv_mutex_init(&self->lock) != 0 || uv_loop_init(&self->loop) != 0 ||
        uv_async_init(&self->loop, &self->wake, on_wake) != 0 ||
        uv_timer_init(&self->loop, &self->timer) != 0 ||
        uv_thread_create(&self->thread, run, self) != 0) {
        abort(); /* out of threads or descriptors, like running out of memory */
    }
    return self;
}

void session_thread_close(session_thread_t *self)
{
    session_t *session = session_thread_lock(self);
    bool holds_seat = session_holds_seat(session);
    session_leave(session);
    self->closing = system_now() + GOODBYE_TIME;
    session_thread_unlock(self);
    uv_thread_join(&self->thread);

    uv_close((uv_handle_t *)&self->wake, NULL);
    uv_close((uv_handle_t *)&self->timer, NULL);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
    uv_mutex_destroy(&self->lock);
    /* If the server never heard the goodbye, starting again can still take the seat back. */
    seat_file_close(&self->seat, holds_seat && !self->seat_given_up);
    session_destroy(self->session);
    free(self);
}

session_t *session_thread_lock(session_thread_t *self)
{
    uv_mutex_lock(&self->lock);
    return self->session;
}

void session_thread_unlock(session_thread_t *self)
{
    uv_mutex_unlock(&self->lock);
    uv_async_send(&self->wake);
}

void session_thread_security(session_thread_t *self, security_t *security)
{
    uv_mutex_lock(&self->lock);
    *security = self->security;
    uv_mutex_unlock(&self->lock);
}

void session_thread_scene(session_thread_t *self, scene_t *scene)
{
    uv_mutex_lock(&self->lock);
    session_scene(self->session, system_now(), scene);
    bool has_output = session_output(self->session)->size > 0;
    uv_mutex_unlock(&self->lock);
    if (has_output) {
        uv_async_send(&self->wake);
    }
}
