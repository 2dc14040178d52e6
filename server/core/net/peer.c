#include "server/core/net/peer.h"

#include "base/text.h"

#define REFUSAL_LOG_GAP SECONDS(60)

void net_init(net_t *net, const server_config_t *config, server_stats_t *stats, uint64_t hash_seed)
{
    net->config = config;
    net->stats = stats;
    list_init(&net->peers);
    list_init(&net->ready_players);
    list_init(&net->ready_others);
    ip_table_init(&net->ip_table, hash_seed);
    ip_usage_hold(&net->host_usage);
}

void net_count_refusal(net_t *net, reason_t reason)
{
    int64_t count = ++net->stats->totals.refusals[reason];
    if (net->now >= net->may_log_refusal[reason]) {
        net->may_log_refusal[reason] = net->now + REFUSAL_LOG_GAP;
        SERVER_WARN(net->config, "refused a client: %s (%lld since the start)",
                    REASON_NAMES[reason], (long long)count);
    }
}

void peer_init(peer_t *peer, net_t *net, micros_t opened)
{
    peer->net = net;
    peer->opened = peer->heard = peer->active = opened;
    peer->slow_since = NEVER;
    list_init(&peer->ready_node);
    list_append(&net->peers, &peer->node);
}

void peer_free(peer_t *peer)
{
    list_remove(&peer->node);
    list_remove(&peer->ready_node);
    peer->net->stats->watchers -= peer->is_watcher;
    ip_table_let_go(&peer->net->ip_table, peer->ip_usage, peer->net->now);
    frame_reader_free(&peer->reader);
    bytes_free(&peer->output);
}

static void mark_ready(peer_t *peer)
{
    if (list_is_empty(&peer->ready_node)) {
        net_t *net = peer->net;
        list_append(peer->is_player ? &net->ready_players : &net->ready_others, &peer->ready_node);
    }
    if (!peer->closing && peer->output.size > (size_t)peer->net->config->limits.queued_kib << 10) {
        net_count_refusal(peer->net, REASON_QUEUED);
        peer->closing = true;
    }
}

void peer_send(peer_t *peer, message_type_t type, const void *body)
{
    if (!peer->closing) {
        message_write(&peer->output, type, body);
        mark_ready(peer);
    }
}

void peer_send_bytes(peer_t *peer, span_t bytes)
{
    if (!peer->closing && bytes.size > 0) {
        bytes_add(&peer->output, bytes.data, bytes.size);
        mark_ready(peer);
    }
}

void peer_notify(peer_t *peer, const char *text)
{
    notice_t notice;
    text_copy(notice.text, sizeof notice.text, text);
    peer_send(peer, MSG_NOTICE, &notice);
}

void peer_answer_ping(peer_t *peer, micros_t now)
{
    if (peer->owed_pong) {
        pong_t pong = {peer->ping_stamp, peer_clock_ms(peer, now),
                       (int32_t)((now - peer->pinged) / MILLISECONDS(1))};
        peer->owed_pong = false;
        peer_send(peer, MSG_PONG, &pong);
    }
}

void peer_close(peer_t *peer)
{
    peer->closing = true;
    mark_ready(peer);
}

void peer_refuse(peer_t *peer, refusal_code_t code, const char *text)
{
    if (!peer->reader.greeted && !peer->closing) {
        framing_add_preamble(&peer->output);
    }
    refusal_t refusal = {.code = code};
    text_copy(refusal.text, sizeof refusal.text, text);
    peer_send(peer, MSG_REFUSAL, &refusal);
    if (code != REFUSED_NO_ROOM) {
        peer_close(peer);
    }
}

static refusal_code_t code_of(reason_t reason)
{
    switch (reason) {
    case REASON_PASSWORD:
        return REFUSED_PASSWORD;
    case REASON_BANNED:
        return REFUSED_BY_HOST;
    case REASON_DRAINING:
        return REFUSED_SHUTDOWN;
    case REASON_MALFORMED:
        return REFUSED_MALFORMED;
    default:
        return REFUSED_LIMIT;
    }
}

void peer_turn_away(peer_t *peer, reason_t reason, const char *text)
{
    if (!peer->closing) {
        net_count_refusal(peer->net, reason);
        peer_refuse(peer, code_of(reason), text);
    }
}

bool peer_afford(peer_t *peer, int32_t messages)
{
    micros_t now = peer->net->now;
    int32_t rate = peer->net->config->limits.messages_per_second;
    peer->busy_until = max_i64(peer->busy_until, now) + SECONDS(messages) / rate;
    if (peer->busy_until - now > SECONDS(PEER_BURST_SECONDS)) {
        PEER_TURN_AWAY(peer, REASON_MESSAGE_RATE,
                       "too many requests: the limit is %d messages a second", rate);
    }
    return !peer->closing;
}

/* It gets no refusal, since it would not read one. */
static void drop_as_slow(peer_t *peer)
{
    if (!peer->closing) {
        net_count_refusal(peer->net, REASON_QUEUED);
        bytes_free(&peer->output);
        peer_close(peer);
    }
}

/* A browser opens spare connections and may never use them, which is nothing to warn a host of. */
static void drop_as_late(peer_t *peer)
{
    static const char TEXT[] = "no room was joined in time";
    if (peer->reader.greeted || peer->reader.buffer.size > 0) {
        peer_turn_away(peer, REASON_HANDSHAKE, TEXT);
    } else if (!peer->closing) {
        peer->net->stats->totals.refusals[REASON_HANDSHAKE]++;
        peer_refuse(peer, code_of(REASON_HANDSHAKE), TEXT);
    }
}

/* A dead or slow link gets no refusal, because that would tell its client not to come back. */
static void check_deadlines(peer_t *peer)
{
    micros_t now = peer->net->now;
    const limits_t *limits = &peer->net->config->limits;
    if (!peer->welcomed && !peer->awaits_worker &&
        now - peer->opened > SECONDS(limits->handshake_seconds)) {
        drop_as_late(peer);
    } else if (peer->welcomed && now - peer->heard > PEER_SILENCE_MAX) {
        peer_close(peer);
    } else if (now - PEER_SLOW_TIME_MAX > peer->slow_since) {
        drop_as_slow(peer);
    } else if (peer->welcomed && now - peer->active > SECONDS(limits->idle_seconds)) {
        PEER_TURN_AWAY(peer, REASON_IDLE, "nothing happened for %d s, which is this server's limit",
                       limits->idle_seconds);
    }
}

static int64_t queued_bytes(const peer_t *peer, bool is_output)
{
    return (int64_t)(is_output ? peer->output.size : peer->reader.buffer.size);
}

/* While the total is over the limit, closes peers that hold at least the average. Returns the total
 * from before that. */
static int64_t trim_queues(net_t *net, bool is_output)
{
    int64_t total = 0;
    int32_t holders = 0;
    LIST_EACH (node, &net->peers) {
        int64_t size = queued_bytes(NET_PEER(node), is_output);
        total += size;
        holders += size > 0;
    }
    int64_t excess = total - ((int64_t)net->config->limits.queued_total_mib << 20);
    for (list_t *node = net->peers.next; excess > 0 && node != &net->peers; node = node->next) {
        peer_t *peer = NET_PEER(node);
        int64_t size = queued_bytes(peer, is_output);
        /* A ready peer's output has not been offered to its socket yet. */
        if (size * holders < total || (is_output && !list_is_empty(&peer->ready_node))) {
            continue;
        }
        excess -= size;
        if (is_output) {
            drop_as_slow(peer);
        } else {
            peer_turn_away(peer, REASON_QUEUED,
                           "the server holds too many unfinished messages; try again");
        }
    }
    return total;
}

void net_sweep(net_t *net)
{
    LIST_EACH (node, &net->peers) {
        peer_t *peer = NET_PEER(node);
        check_deadlines(peer);
        /* A maze or a replay is sent once, and its buffer should not stay for ever. */
        if (peer->output.size == 0 && peer->output.capacity > PEER_BUFFER_KEPT) {
            bytes_free(&peer->output);
        }
    }
    trim_queues(net, false);
    net->stats->queued_bytes = trim_queues(net, true);
}
