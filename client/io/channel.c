#include "client/io/channel.h"

#include "base/alloc.h"
#include "client/io/dialer.h"
#include "client/io/public_name.h"
#include "client/io/trust.h"
#include "os/host_key.h"
#include "os/ip.h"
#include "os/tls.h"

#include <stdlib.h>

/* Counted from dialling, and just inside a session's patience, whose message would say less. */
enum { HANDSHAKE_MS = 3800, READ_SIZE = 16 << 10 };

struct channel {
    uv_timer_t deadline; /* first, so that freeing the timer frees this */
    address_t address;
    channel_events_t events;
    security_t earlier, security;
    dialer_t *dialer;
    uv_tcp_t *socket;
    tls_t *tls;
    bool open;
    bool is_local;
    bool lacks_tls; /* it is on loopback, and its answer to the handshake was something else */
    bytes_t wire;   /* encrypted, and not yet taken by the kernel */
};

static void hang_up(channel_t *channel)
{
    if (channel->dialer) {
        dialer_cancel(channel->dialer);
    }
    if (channel->socket) {
        dialer_close_socket(channel->socket);
    }
    uv_timer_stop(&channel->deadline);
    channel->dialer = NULL;
    channel->socket = NULL;
    channel->open = false;
}

static void end(channel_t *channel, channel_end_t how, const char *why)
{
    hang_up(channel);
    channel->events.ended(channel->events.context, how, why);
}

static void lose(channel_t *channel, const char *why)
{
    problem_t problem;
    bool shaking_hands = channel->tls && !channel->open;
    problem_set(&problem, shaking_hands ? "the TLS handshake failed (%s)" : "%s", why);
    end(channel, CHANNEL_LOST, problem.text);
}

static void write_some(channel_t *channel, bytes_t *bytes)
{
    if (bytes->size > 0) {
        uv_buf_t buffer = uv_buf_init((char *)bytes->data, (unsigned)bytes->size);
        int written = uv_try_write((uv_stream_t *)channel->socket, &buffer, 1);
        bytes_drop_front(bytes, written > 0 ? (size_t)written : 0);
    }
}

static void announce(channel_t *channel)
{
    uv_timer_stop(&channel->deadline);
    channel->open = true;
    channel->events.opened(channel->events.context);
}

bool channel_leads_to_own_server(const channel_t *channel)
{
    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    return channel->is_local &&
           uv_tcp_getpeername(channel->socket, (struct sockaddr *)&peer, &size) == 0 &&
           host_key_is_offered((struct sockaddr *)&peer);
}

/* Nobody asked for TLS here. It is used only to learn which server this is. */
static bool is_casual(const channel_t *channel)
{
    return channel->is_local && channel->address.transport == TRANSPORT_AUTOMATIC;
}

/* Servers come and go on a computer's own ports, and a name's secret goes by the certificate. But
 * a password works on its server whoever brings it, so another user's server must be known. */
static bool takes_any_certificate(const channel_t *channel)
{
    return is_casual(channel) &&
           (!channel->address.is_confidential || channel_leads_to_own_server(channel));
}

/* The address is not on the certificate, but the old one and the new have the same public name. */
static bool is_renewal(const channel_t *channel)
{
    const security_t *security = &channel->security;
    char name[HOST_SIZE];
    return security->certificate_changed && !security->was_public &&
           public_name_recall(security->remembered, name) && tls_is_valid_for(channel->tls, name);
}

static bool is_trusted(channel_t *channel, problem_t *problem)
{
    const address_t *address = &channel->address;
    security_t *security = &channel->security;
    bool is_public = tls_is_valid_for(channel->tls, address->host);
    if (!trust_check(address, is_public, &channel->earlier, security, problem) &&
        !(is_renewal(channel) && trust_renew(address, security, problem))) {
        return false;
    }
    char name[HOST_SIZE];
    if (!public_name_recall(security->fingerprint, name) &&
        tls_public_name(channel->tls, name, sizeof name)) {
        public_name_remember(security->fingerprint, name);
    }
    return true;
}

static void judge_certificate(channel_t *channel)
{
    problem_t problem;
    tls_fingerprint(channel->tls, channel->security.fingerprint);
    if (takes_any_certificate(channel)) {
        channel->security.kind = SECURITY_LOOPBACK;
        announce(channel);
    } else if (is_trusted(channel, &problem)) {
        announce(channel);
    } else {
        end(channel, CHANNEL_DISTRUSTED, problem.text);
    }
}

static void on_dialled(void *context, uv_tcp_t *socket, loss_t loss, const char *why);

/* Something else has that port, and its plain answer tells best what it is. It is sent nothing
 * private. */
static void redial_without_tls(channel_t *channel)
{
    hang_up(channel);
    tls_destroy(channel->tls);
    channel->tls = NULL;
    channel->wire.size = 0;
    channel->lacks_tls = true;
    channel->dialer = dialer_start(channel->deadline.loop, &channel->address, on_dialled, channel);
}

/* Any event may close the channel, whose memory lasts until the loop has closed its timer. */
static void decrypt(channel_t *channel, span_t received)
{
    bytes_t plain = {0};
    problem_t problem = {"the other end closed it"};
    tls_state_t state = tls_receive(channel->tls, received, &plain, &channel->wire, &problem);
    write_some(channel, &channel->wire);
    if (state == TLS_OPEN && !channel->open) {
        judge_certificate(channel);
    }
    if (channel->open && plain.size > 0) {
        channel->events.received(channel->events.context, bytes_span(&plain));
    }
    if (channel->socket && state == TLS_BROKEN && !channel->open && is_casual(channel)) {
        redial_without_tls(channel);
    } else if (channel->socket && (state == TLS_ENDED || state == TLS_BROKEN)) {
        if (state == TLS_BROKEN && !channel->open) {
            problem_set(&problem, "it does not seem to speak TLS 1.3: %s", problem.text);
        }
        lose(channel, problem.text);
    }
    bytes_free(&plain);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static _Thread_local char shared[READ_SIZE]; /* every read is used up before the next */
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(shared, sizeof shared);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    channel_t *channel = stream->data;
    span_t received = {(const uint8_t *)buffer->base, (size_t)size};
    if (size < 0) {
        lose(channel, size == UV_EOF ? "the other end closed it" : uv_strerror((int)size));
    } else if (size > 0 && channel->tls) {
        decrypt(channel, received);
    } else if (size > 0) {
        channel->events.received(channel->events.context, received);
    }
}

static void on_dialled(void *context, uv_tcp_t *socket, loss_t loss, const char *why)
{
    channel_t *channel = context;
    channel->dialer = NULL;
    channel->socket = socket;
    if (!socket) {
        end(channel, loss == LOSS_REFUSED ? CHANNEL_REFUSED : CHANNEL_LOST, why);
        return;
    }
    socket->data = channel;
    uv_read_start((uv_stream_t *)socket, lend_buffer, on_read);
    bool local = channel->is_local = ip_peer_is_loopback(socket);
    transport_t transport = channel->address.transport;
    if (transport == TRANSPORT_PLAIN ||
        (local && (transport == TRANSPORT_PLAIN_ON_LOOPBACK || channel->lacks_tls))) {
        channel->security.kind = local && !channel->lacks_tls ? SECURITY_LOOPBACK : SECURITY_PLAIN;
        announce(channel);
    } else {
        channel->tls = tls_connect(channel->address.host, &channel->wire);
        write_some(channel, &channel->wire);
    }
}

static void on_deadline(uv_timer_t *timer)
{
    channel_t *channel = (channel_t *)timer;
    if (channel->tls && !is_casual(channel)) {
        lose(channel, "no answer came in time");
    }
}

channel_t *channel_open(uv_loop_t *loop, const address_t *address, const security_t *earlier,
                        channel_events_t events)
{
    channel_t *channel = alloc_zeroed(1, sizeof *channel);
    channel->address = *address;
    channel->earlier = *earlier;
    channel->events = events;
    channel->dialer = dialer_start(loop, address, on_dialled, channel);
    uv_timer_init(loop, &channel->deadline);
    uv_timer_start(&channel->deadline, on_deadline, HANDSHAKE_MS, 0);
    return channel;
}

static void on_closed(uv_handle_t *timer)
{
    channel_t *channel = (channel_t *)timer;
    tls_destroy(channel->tls);
    bytes_free(&channel->wire);
    free(channel);
}

void channel_close(channel_t *channel)
{
    hang_up(channel);
    uv_close((uv_handle_t *)&channel->deadline, on_closed);
}

bool channel_is_open(const channel_t *channel)
{
    return channel->open;
}

const security_t *channel_security(const channel_t *channel)
{
    return &channel->security;
}

bool channel_write(channel_t *channel, bytes_t *output)
{
    if (!channel->open) {
        return true;
    }
    if (channel->tls && channel->wire.size == 0 &&
        tls_send(channel->tls, bytes_span(output), &channel->wire)) {
        output->size = 0;
    }
    write_some(channel, channel->tls ? &channel->wire : output);
    return output->size == 0 && channel->wire.size == 0;
}
