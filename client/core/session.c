/* A session's life: its connections, and the passing of time. */
#include "base/alloc.h"
#include "base/product.h"
#include "client/core/session_state.h"

#include <stdlib.h>
#include <string.h>

/* Minutes of play: a server that leaves this much unread has stopped reading. */
enum { OUTPUT_MAX = 128 << 10 };

/* More than a join takes without its maze and its proofs. */
enum { BARE_JOIN_SIZE_MAX = 2 << 10 };
_Static_assert(MAZE_UPLOAD_MAX + BARE_JOIN_SIZE_MAX < FRAME_SIZE_MAX, "some proofs always fit");

session_t *session_create(const session_options_t *options, const char *server, micros_t now)
{
    session_t *session = alloc_zeroed(1, sizeof *session);
    session->options = *options;
    session->options.rules_id = options->rules_id ? options->rules_id : RULES_ID;
    session->now = session->rate_time = now;
    session->reconnect = reconnect_begin(server, now);
    session->decoder = decoder_create(FROM_SERVER);
    for (int32_t i = 0; i < LOCAL_PLAYERS_MAX; i++) {
        session->keys[i] = stick_at_rest();
        session->local_players.sticks[i] = DIR_NONE;
    }
    playback_set_hurried(&session->playback, false);
    if (options->maze_text.size > MAZE_UPLOAD_MAX) {
        reconnect_fail(&session->reconnect, TOO_LARGE_MAZE);
    } else {
        bytes_add(&session->maze_text, options->maze_text.data, options->maze_text.size);
    }
    return session;
}

void session_destroy(session_t *session)
{
    bot_destroy(session->bot);
    predictor_forget_map(&session->predictor);
    free(session->track);
    sim_map_free(&session->map);
    maze_destroy(session->maze);
    maze_destroy(session->next_maze);
    session_queries_free(&session->session_queries);
    decoder_destroy(session->decoder);
    frame_reader_free(&session->reader);
    bytes_free(&session->output);
    bytes_free(&session->maze_text);
    bytes_free(&session->proofs);
    free(session);
}

static bool is_hosts_maze(const session_t *session, const char *name)
{
    for (int32_t i = 0; i < session->welcome.maze_count; i++) {
        if (strcmp(session->welcome.mazes[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* Coming back must neither start a match, nor undo changes to a room that has to be made again. */
static void ask_for_the_same_place(const session_t *session, join_t *join)
{
    const room_info_t *room = &session->room;
    bool at_result =
        room->state == ROOM_FINISHED && strcmp(session->result.match, room->match) == 0;
    if (session->owed_result || at_result) {
        memcpy(join->match, room->match, sizeof join->match);
    }
    bool was_ready = room->seats[session->local_players.seats[0]].wants_rematch;
    join->readies_by_hand |= room->state == ROOM_WAITING && !was_ready;
    join->settings = room->settings;
    if (!is_hosts_maze(session, room->settings.maze)) {
        memcpy(join->settings.maze, session->options.settings.maze, MAZE_NAME_SIZE);
    }
}

static void send_join(session_t *session)
{
    const session_options_t *options = &session->options;
    join_t join = {
        .name_count = options->players,
        .settings = options->settings,
        .maze_text = bytes_span(&session->maze_text),
        .proofs = bytes_span(&session->proofs),
        .rules_id = options->rules_id,
        .purpose = options->purpose,
        .is_program = options->pilot != BOT_NONE,
        .readies_by_hand = options->readies_by_hand,
    };
    memcpy(join.room, options->room, sizeof join.room);
    memcpy(join.names, options->names, sizeof join.names);
    memcpy(join.secrets, options->secrets, sizeof join.secrets);
    memcpy(join.codes, options->codes, sizeof join.codes);
    memcpy(join.password, options->password, sizeof join.password);
    memcpy(join.seat_key, options->seat_key, sizeof join.seat_key);
    if (session->in_room) {
        ask_for_the_same_place(session, &join);
    }
    message_write(&session->output, MSG_JOIN, &join);
    session->join_due = NEVER;
}

static void count_output(session_t *session)
{
    if (session->output.size > session->output_counted) {
        session->net.bytes_out += (int64_t)(session->output.size - session->output_counted);
    }
    session->output_counted = session->output.size;
}

/* The transport may have taken some of the output since the last call. */
static void begin_call(session_t *session, micros_t now)
{
    session->now = max_i64(session->now, now);
    session->output_counted = session->output.size;
}

int32_t session_wanted_connection(const session_t *session)
{
    return session->reconnect.dialling ? session->reconnect.attempts : 0;
}

bytes_t *session_output(session_t *session)
{
    return &session->output;
}

void session_set_credentials(session_t *session, const credentials_t *credentials)
{
    session_options_t *options = &session->options;
    memcpy(options->secrets, credentials->secrets, sizeof options->secrets);
    memcpy(options->codes, credentials->codes, sizeof options->codes);
    memcpy(options->password, credentials->password, sizeof options->password);
    session->has_other_secrets = credentials->has_other_secrets;
    int64_t room = FRAME_SIZE_MAX - BARE_JOIN_SIZE_MAX - (int64_t)session->maze_text.size;
    int64_t size = min_i64(room, (int64_t)credentials->proofs.size);
    session->proofs.size = 0;
    bytes_add(&session->proofs, credentials->proofs.data, (size_t)(size - size % NAME_PROOF_SIZE));
}

bool session_name_salts(const session_t *session, uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE])
{
    memcpy(salts, session->salts, sizeof session->salts);
    return session->has_salts;
}

void session_connected(session_t *session, micros_t now)
{
    session->output.size = 0;
    begin_call(session, now);
    session->reconnect.connected = true;
    session->reconnect.refused_since = NEVER;
    frame_reader_free(&session->reader);
    session->reader.from_server = true;
    session->clock = (server_clock_t){.ping_due = session->now};
    session_queries_forget_sent(&session->session_queries);
    framing_add_preamble(&session->output);
    /* The ping goes first, so that the server's clock is known by the time a turn starts. */
    server_clock_ping(&session->clock, &session->output, session->now);
    if (session->wants_minds) {
        message_write(&session->output, MSG_ASK_MINDS, &(ask_t){true, session->followed_hero});
    }
    send_join(session);
    count_output(session);
}

void session_lost(session_t *session, loss_t loss, const char *why, micros_t now)
{
    begin_call(session, now);
    reconnect_lost(&session->reconnect, loss, why, session->now);
}

void session_notify(session_t *session, const char *text)
{
    error_set(&session->notice, "%s", text);
    session->notice_serial++;
}

void session_fail(session_t *session, const char *why)
{
    reconnect_fail(&session->reconnect, why);
}

void session_fail_on_bad_data(session_t *session, const char *why)
{
    error_text_t error;
    error_set(&error, "%s sent something that this game cannot read: %s", session->reconnect.server,
              why);
    reconnect_fail(&session->reconnect, error.text);
}

static void check_version(session_t *session)
{
    if (session->reader.version != PROTOCOL_VERSION) {
        error_text_t error;
        error_set(&error, "%s speaks protocol version %d, and this game version %d; update %s",
                  session->reconnect.server, session->reader.version, PROTOCOL_VERSION,
                  session->reader.version > PROTOCOL_VERSION ? "the game" : "the server");
        reconnect_fail(&session->reconnect, error.text);
    }
}

/* A taken name may be the player's own, under a secret that this server may not be sent. So the
 * first such refusal leads to one more join, on a new connection and with proofs. */
static bool tries_proofs(session_t *session, const message_t *message)
{
    session->has_salts &= message->type != MSG_WELCOME;
    const refusal_t *refusal = &message->as.refusal;
    if (message->type != MSG_REFUSAL || refusal->code != REFUSED_NAME_TAKEN ||
        !session->has_other_secrets || session->has_salts || refusal->salts.size == 0 ||
        refusal->salts.size != (size_t)session->options.players * NAME_SALT_SIZE) {
        return false;
    }
    memcpy(session->salts, refusal->salts.data, refusal->salts.size);
    session->has_salts = true;
    reconnect_again(&session->reconnect, session->now);
    return true;
}

/* False when there is nothing more to read. */
static bool read_next(session_t *session)
{
    span_t frame;
    error_text_t error;
    read_t read = frame_reader_next(&session->reader, &frame, &error);
    const message_t *message =
        read == READ_FRAME ? decoder_read(session->decoder, frame, &error) : NULL;
    if (message) {
        if (!tries_proofs(session, message)) {
            session_take_message(session, message);
        }
    } else if (read == READ_PREAMBLE) {
        check_version(session);
    } else if (read == READ_STRANGER) {
        error_set(&error, "%s is not a " PRODUCT_NAME " server", session->reconnect.server);
        reconnect_fail(&session->reconnect, error.text);
    } else if (read != READ_MORE) {
        session_fail_on_bad_data(session, error.text);
    }
    return read != READ_MORE;
}

void session_received(session_t *session, span_t bytes, micros_t now)
{
    begin_call(session, now);
    if (!session->reconnect.connected || reconnect_is_over(&session->reconnect)) {
        return;
    }
    session->reconnect.heard = session->now;
    session->net.bytes_in += (int64_t)bytes.size;
    playback_advance(&session->playback, session->now, session_is_live(session), &session->shown);
    frame_reader_feed(&session->reader, bytes);
    while (session->reconnect.connected && read_next(session)) {
    }
    count_output(session);
}

static void measure_rates(session_t *session)
{
    micros_t elapsed = session->now - session->rate_time;
    net_stats_t *net = &session->net;
    if (elapsed >= SECONDS(2)) {
        net->bytes_in_per_second =
            (int32_t)((net->bytes_in - session->rate_bytes_in) * SECONDS(1) / elapsed);
        net->bytes_out_per_second =
            (int32_t)((net->bytes_out - session->rate_bytes_out) * SECONDS(1) / elapsed);
        session->rate_time = session->now;
        session->rate_bytes_in = net->bytes_in;
        session->rate_bytes_out = net->bytes_out;
    }
}

static bool is_linked(const session_t *session)
{
    return session->reconnect.connected && !reconnect_is_over(&session->reconnect);
}

micros_t session_advance(session_t *session, micros_t now)
{
    begin_call(session, now);
    if (session->reconnect.connected && session->output.size > OUTPUT_MAX) {
        reconnect_lost(&session->reconnect, LOSS_OTHER, "it has stopped reading", session->now);
    }
    micros_t due = reconnect_advance(&session->reconnect, session->now);
    if (session->reconnect.status != SESSION_JOINED) {
        session->predictor.active = false;
    }
    if (is_linked(session) && session->now >= session->join_due) {
        send_join(session);
    }
    if (session->reconnect.status == SESSION_JOINED) {
        due = min_i64(
            due, session_queries_send(&session->session_queries, &session->output, session->now));
        due = min_i64(due,
                      tournament_feed_ask(&session->tournaments, &session->output, session->now));
    }
    tournament_feed_advance(&session->tournaments, session->now);
    due = min_i64(due, session_steer(session));
    if (is_linked(session)) {
        server_clock_ping(&session->clock, &session->output, session->now);
        due = min_i64(due, min_i64(session->join_due, session->clock.ping_due));
    }
    playback_advance(&session->playback, session->now, session_is_live(session), &session->shown);
    count_output(session);
    measure_rates(session);
    return due;
}

void session_send(session_t *session, message_type_t type, const void *body)
{
    if (is_linked(session)) {
        begin_call(session, session->now);
        message_write(&session->output, type, body);
        count_output(session);
    }
}

void session_send_held_inputs(session_t *session)
{
    begin_call(session, session->now);
    input_sender_flush(&session->predictor.input_sender, &session->output);
    count_output(session);
}
