#include "client/core/session.h"

#include "base/alloc.h"
#include "base/product.h"
#include "base/text.h"
#include "client/core/room_mirror.h"
#include "client/core/session_queries.h"
#include "protocol/framing.h"

#include <stdlib.h>
#include <string.h>

#define TOO_LARGE_MAZE "a maze that is brought to a room can have at most 28 KiB"
_Static_assert(MAZE_UPLOAD_MAX == 28 << 10, "the message gives the limit");

/* A watcher may be a moment earlier than the players. */
#define ROOM_RETRY_PERIOD MILLISECONDS(250)

#define POOR_ROUND_TRIP MILLISECONDS(400)
#define POOR_JITTER MILLISECONDS(100)
#define POOR_SILENCE MILLISECONDS(1500)

/* This is several minutes of play. A server that leaves so much unread has stopped reading. */
enum { OUTPUT_MAX = 128 << 10 };

/* More than a join takes without its maze and its proofs. */
enum { BARE_JOIN_SIZE_MAX = 2 << 10 };
_Static_assert(MAZE_UPLOAD_MAX + BARE_JOIN_SIZE_MAX < FRAME_SIZE_MAX, "some proofs always fit");

struct session {
    session_options_t options;
    bytes_t maze_text;
    micros_t now;

    reconnect_t reconnect;
    frame_reader_t reader;
    decoder_t *decoder;
    bytes_t output;
    size_t output_counted; /* how much of it is in the statistics */
    server_clock_t clock;
    micros_t join_due; /* to ask again for a room that is not there yet */

    credentials_t credentials;
    bytes_t proofs; /* the credentials point to them */
    bool awaits_challenge;
    uint8_t challenge[CHALLENGE_SIZE];
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    bool has_salts; /* from the refusal of a name until the welcome */

    int32_t refusal;
    error_text_t notice;
    int32_t notice_serial;

    net_stats_t net;
    micros_t rate_time;
    int64_t rate_bytes_in, rate_bytes_out;

    session_queries_t queries;
    room_mirror_t mirror;
};

session_t *session_create(const session_options_t *options, const char *server, micros_t now)
{
    session_t *session = alloc_zeroed(1, sizeof *session);
    session->options = *options;
    session->options.rules_id = options->rules_id ? options->rules_id : RULES_ID;
    memcpy(session->credentials.secrets, options->secrets, sizeof options->secrets);
    memcpy(session->credentials.codes, options->codes, sizeof options->codes);
    memcpy(session->credentials.password, options->password, sizeof options->password);
    session->now = session->rate_time = now;
    session->reconnect = reconnect_begin(server, now);
    session->decoder = decoder_create(FROM_SERVER);
    room_mirror_init(&session->mirror, &session->options);
    if (options->maze_text.size > MAZE_UPLOAD_MAX) {
        reconnect_fail(&session->reconnect, TOO_LARGE_MAZE);
    } else {
        bytes_add(&session->maze_text, options->maze_text.data, options->maze_text.size);
    }
    return session;
}

void session_destroy(session_t *session)
{
    room_mirror_free(&session->mirror);
    bytes_free(&session->queries.replay);
    decoder_destroy(session->decoder);
    frame_reader_free(&session->reader);
    bytes_free(&session->output);
    bytes_free(&session->maze_text);
    bytes_free(&session->proofs);
    free(session);
}

/* For the transport */

static link_status_t link_status(session_t *session)
{
    return (link_status_t){session->now, session->reconnect.status == SESSION_JOINED,
                           &session->clock, &session->output};
}

static bool is_linked(const session_t *session)
{
    return session->reconnect.connected && !reconnect_is_over(&session->reconnect);
}

static void send_join(session_t *session)
{
    const session_options_t *options = &session->options;
    join_t join = {
        .name_count = options->players,
        .settings = options->settings,
        .maze_text = bytes_span(&session->maze_text),
        .rules_id = options->rules_id,
        .purpose = options->purpose,
        .is_program = options->pilot != BOT_NONE,
        .readies_by_hand = options->readies_by_hand,
    };
    memcpy(join.room, options->room, sizeof join.room);
    memcpy(join.names, options->names, sizeof join.names);
    memcpy(join.seat_key, options->seat_key, sizeof join.seat_key);
    if (session->mirror.in_room) {
        room_mirror_rejoin(&session->mirror, &join);
    } else {
        memcpy(join.match, options->match, sizeof join.match);
    }
    join_write(&session->output, join, &session->credentials, options->offered_code,
               session->challenge);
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
    return session->reconnect.attempting ? session->reconnect.attempts : 0;
}

bytes_t *session_output(session_t *session)
{
    return &session->output;
}

void session_set_credentials(session_t *session, const credentials_t *credentials)
{
    int64_t room = FRAME_SIZE_MAX - BARE_JOIN_SIZE_MAX - (int64_t)session->maze_text.size;
    int64_t size = min_i64(room, (int64_t)credentials->proofs.size);
    session->proofs.size = 0;
    bytes_add(&session->proofs, credentials->proofs.data, (size_t)(size - size % NAME_PROOF_SIZE));
    session->credentials = *credentials;
    session->credentials.proofs = bytes_span(&session->proofs);
    session->credentials.has_key &= session->options.players > 0;
}

bool session_name_salts(const session_t *session, uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE])
{
    memcpy(salts, session->salts, sizeof session->salts);
    return session->has_salts;
}

void session_discount_wait(session_t *session, micros_t time)
{
    reconnect_discount_wait(&session->reconnect, time);
}

void session_connected(session_t *session, micros_t now)
{
    session->output.size = 0;
    begin_call(session, now);
    reconnect_connected(&session->reconnect);
    frame_reader_free(&session->reader);
    session->reader.from_server = true;
    session->clock = (server_clock_t){.ping_due = session->now};
    session_queries_forget_sent(&session->queries);
    framing_add_preamble(&session->output);
    /* The ping goes first, so that the server's clock is known by the time a turn starts. */
    server_clock_ping(&session->clock, &session->output, session->now);
    if (session->mirror.minds.wanted) {
        message_write(&session->output, MSG_ASK_MINDS, &session->mirror.minds);
    }
    session->join_due = NEVER;
    session->awaits_challenge = session->credentials.has_key;
    if (session->awaits_challenge) {
        message_write(&session->output, MSG_ASK_CHALLENGE, NULL);
    } else {
        send_join(session);
    }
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

/* A taken name may be the player's own, under a secret that this server may not be sent. So the
 * first such refusal leads to one more join, on a new connection and with proofs. */
static bool tries_proofs(session_t *session, const message_t *message)
{
    session->has_salts &= message->type != MSG_WELCOME;
    const refusal_t *refusal = &message->as.refusal;
    if (message->type != MSG_REFUSAL || refusal->code != REFUSED_NAME_TAKEN ||
        !session->credentials.has_other_secrets || session->has_salts || refusal->salts.size == 0 ||
        refusal->salts.size != (size_t)session->options.players * NAME_SALT_SIZE) {
        return false;
    }
    memcpy(session->salts, refusal->salts.data, refusal->salts.size);
    session->has_salts = true;
    reconnect_again(&session->reconnect, session->now);
    return true;
}

static void take_refusal(session_t *session, const refusal_t *refusal)
{
    reconnect_t *reconnect = &session->reconnect;
    bool is_returning = reconnect->status == SESSION_RECONNECTING;
    bool may_follow_restart = is_returning && reconnect->server_keeps_rooms;
    if (refusal->code == REFUSED_NO_ROOM &&
        (reconnect->status == SESSION_CONNECTING || may_follow_restart)) {
        /* After a restart, a room that was waiting is made again by the first of its players. */
        if (may_follow_restart) {
            reconnect_wait_briefly(reconnect, refusal->text, session->now);
        }
        error_set(&reconnect->error, "%s", refusal->text);
        session->refusal = refusal->code;
        session->join_due = session->now + ROOM_RETRY_PERIOD;
    } else if (refusal->code == REFUSED_SHUTDOWN && may_follow_restart) {
        reconnect_await_restart(reconnect, session->now);
    } else if (refusal->code == REFUSED_REQUEST && may_follow_restart &&
               room_mirror_forget_unplayed_match(&session->mirror)) {
        reconnect_again(reconnect, session->now);
    } else if (refusal->code == REFUSED_LIMIT && is_returning) {
        /* What fills the server may be this client's own dead connection. */
        reconnect_lost(&session->reconnect, LOSS_OTHER, refusal->text, session->now);
    } else {
        session->refusal = refusal->code;
        reconnect_fail(&session->reconnect,
                       refusal->text[0] ? refusal->text : "the server refused");
    }
}

static bool take_challenge(session_t *session, span_t challenge, error_text_t *error)
{
    if (!session->awaits_challenge || challenge.size != CHALLENGE_SIZE) {
        return FAIL(error, "a challenge that is cut short, or was not asked for");
    }
    session->awaits_challenge = false;
    reconnect_challenged(&session->reconnect, session->now);
    memcpy(session->challenge, challenge.data, CHALLENGE_SIZE);
    if (is_linked(session)) {
        send_join(session);
    }
    return true;
}

/* False if it makes no sense. */
static bool take_message(session_t *session, const message_t *message, error_text_t *error)
{
    if (message->type == MSG_CHALLENGE) {
        return take_challenge(session, message->as.challenge.bytes, error);
    }
    if (tries_proofs(session, message)) {
        return true;
    }
    if (!room_mirror_take(&session->mirror, link_status(session), message, error)) {
        return false;
    }
    session_queries_take(&session->queries, message, session->now);
    session->reconnect.server_keeps_rooms = session->mirror.welcome.keeps_rooms;
    if (message->type == MSG_ROOM ||
        (message->type == MSG_WELCOME && !message->as.welcome.in_room)) {
        reconnect_joined(&session->reconnect);
        session->refusal = 0;
    } else if (message->type == MSG_REFUSAL) {
        take_refusal(session, &message->as.refusal);
    } else if (message->type == MSG_RESTARTING) {
        reconnect_await_restart(&session->reconnect, session->now);
    } else if (message->type == MSG_NOTICE) {
        session_notify(session, message->as.notice.text);
    } else if (message->type == MSG_PONG) {
        server_clock_take_pong(&session->clock, &message->as.pong, session->now);
    }
    return true;
}

/* Takes all complete messages. False if the server cannot be understood. */
static bool read_messages(session_t *session, error_text_t *error)
{
    const char *server = session->reconnect.server;
    while (session->reconnect.connected) {
        span_t frame;
        error_text_t why;
        read_t read = frame_reader_next(&session->reader, &frame, &why);
        int32_t version = session->reader.version;
        if (read == READ_MORE) {
            break;
        }
        if (read == READ_STRANGER) {
            return FAIL(error, "%s is not a " PRODUCT_NAME " server", server);
        }
        if (read == READ_PREAMBLE && version != PROTOCOL_VERSION) {
            return FAIL(error, "%s speaks protocol version %d, and this game version %d; update %s",
                        server, version, PROTOCOL_VERSION,
                        version > PROTOCOL_VERSION ? "the game" : "the server");
        }
        const message_t *message =
            read == READ_FRAME ? decoder_read(session->decoder, frame, &why) : NULL;
        if (read != READ_PREAMBLE && (!message || !take_message(session, message, &why))) {
            return FAIL(error, "%s sent something that this game cannot read: %s", server,
                        why.text);
        }
    }
    return true;
}

void session_received(session_t *session, span_t bytes, micros_t now)
{
    begin_call(session, now);
    if (!is_linked(session)) {
        return;
    }
    session->reconnect.heard = session->now;
    session->net.bytes_in += (int64_t)bytes.size;
    room_mirror_play(&session->mirror, link_status(session));
    frame_reader_feed(&session->reader, bytes);
    error_text_t error;
    if (!read_messages(session, &error)) {
        session_fail(session, error.text);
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

micros_t session_advance(session_t *session, micros_t now)
{
    begin_call(session, now);
    if (session->reconnect.connected && session->output.size > OUTPUT_MAX) {
        reconnect_lost(&session->reconnect, LOSS_OTHER, "it has stopped reading", session->now);
    }
    micros_t due = reconnect_advance(&session->reconnect, session->now);
    if (is_linked(session) && session->now >= session->join_due) {
        send_join(session);
    }
    link_status_t link = link_status(session);
    due = min_i64(due, session_queries_send(&session->queries, link.joined, link.out, link.now));
    due = min_i64(due, room_mirror_steer(&session->mirror, link));
    if (is_linked(session)) {
        server_clock_ping(&session->clock, &session->output, session->now);
        due = min_i64(due, min_i64(session->join_due, session->clock.ping_due));
    }
    room_mirror_play(&session->mirror, link);
    count_output(session);
    measure_rates(session);
    return due;
}

static void send_message(session_t *session, message_type_t type, const void *body)
{
    if (is_linked(session)) {
        begin_call(session, session->now);
        message_write(&session->output, type, body);
        count_output(session);
    }
}

/* For the front end */

static void show_link(const session_t *session, scene_t *scene)
{
    const server_clock_t *clock = &session->clock;
    scene->status = session->reconnect.status;
    scene->error = session->reconnect.error;
    scene->awaits_restart =
        scene->status == SESSION_RECONNECTING && session->reconnect.is_restarting;
    scene->refusal = session->refusal;
    scene->notice = session->notice;
    scene->notice_serial = session->notice_serial;
    scene->net = session->net;
    scene->net.round_trip_ms = (int32_t)(clock->round_trip / MILLISECONDS(1));
    scene->net.poor = scene->status == SESSION_JOINED &&
                      (clock->round_trip > POOR_ROUND_TRIP || clock->jitter > POOR_JITTER ||
                       session->now - session->reconnect.heard > POOR_SILENCE);
}

void session_scene(session_t *session, micros_t now, scene_t *scene)
{
    session_advance(session, now);
    show_link(session, scene);
    session_queries_show(&session->queries, scene, session->now);
    room_mirror_show(&session->mirror, link_status(session), scene);
}

void session_key(session_t *session, int32_t player, dir_t dir, bool down, micros_t now)
{
    if (player >= 0 && player < session->options.players) {
        session_advance(session, now);
        room_mirror_key(&session->mirror, player, dir, down, session->now);
        session_advance(session, now);
    }
}

void session_start_with_bots(session_t *session)
{
    send_message(session, MSG_START, NULL);
}

void session_ask_rematch(session_t *session)
{
    send_message(session, MSG_REMATCH, NULL);
}

void session_choose_maze(session_t *session, const char *name, span_t text)
{
    if (text.size > MAZE_UPLOAD_MAX) {
        session_notify(session, TOO_LARGE_MAZE);
        return;
    }
    choose_maze_t choice = {.text = text};
    text_copy(choice.name, sizeof choice.name, name ? name : "");
    send_message(session, MSG_CHOOSE_MAZE, &choice);
}

bool session_holds_seat(const session_t *session)
{
    const reconnect_t *reconnect = &session->reconnect;
    /* A restart may outlast our patience, and the match then still waits for us. */
    bool may_be_stored =
        reconnect->status == SESSION_FAILED && reconnect->is_restarting && !session->refusal;
    return session->mirror.welcome.seat_count > 0 && session->mirror.awaits_result &&
           (!reconnect_is_over(reconnect) || may_be_stored);
}

void session_unready(session_t *session)
{
    send_message(session, MSG_UNREADY, NULL);
}

void session_change_settings(session_t *session, const settings_t *settings)
{
    send_message(session, MSG_SET_UP, settings);
}

void session_emote(session_t *session, int32_t player, emote_kind_t kind)
{
    if (player >= 0 && player < session->mirror.welcome.seat_count) {
        send_message(session, MSG_SEND_EMOTE,
                     &(emote_t){session->mirror.welcome.seats[player], kind});
    }
}

void session_follow_room_list(session_t *session, bool wanted)
{
    session->queries.follows_rooms = wanted;
}

void session_ask_scores(session_t *session, const scores_query_t *query)
{
    session_queries_ask_scores(&session->queries, query);
}

void session_ask_replay(session_t *session, const char *match)
{
    session_queries_ask_replay(&session->queries, match);
}

bytes_t session_take_replay(session_t *session)
{
    return session_queries_take_replay(&session->queries);
}

void session_ask_minds(session_t *session, bool wanted)
{
    room_mirror_want_minds(&session->mirror, (ask_t){wanted, session->mirror.minds.hero});
    send_message(session, MSG_ASK_MINDS, &session->mirror.minds);
}

void session_follow_hero(session_t *session, int32_t hero)
{
    ask_t minds = session->mirror.minds;
    if (hero >= 0 && hero < HEROES_MAX && hero != minds.hero) {
        room_mirror_want_minds(&session->mirror, (ask_t){minds.wanted, hero});
        if (minds.wanted) {
            session_ask_minds(session, true);
        }
    }
}

void session_ask_pause(session_t *session, bool paused, micros_t now)
{
    session_advance(session, now);
    predictor_confirm(&session->mirror.predictor, &session->output);
    count_output(session);
    send_message(session, MSG_ASK_PAUSE, &(ask_t){.wanted = paused});
}

bool session_place_lure(session_t *session, tile_t tile, micros_t now)
{
    session_advance(session, now);
    bool placed = room_mirror_place_lure(&session->mirror, link_status(session), tile);
    count_output(session);
    return placed;
}

void session_aim_lure(session_t *session, tile_t tile)
{
    room_mirror_aim_lure(&session->mirror, tile);
}

bool session_place_aimed_lure(session_t *session, micros_t now)
{
    room_mirror_t *mirror = &session->mirror;
    return mirror->maze &&
           session_place_lure(session, lure_cursor_advance(&mirror->lure_cursor, mirror->maze, now),
                              now);
}

void session_place_lure_at(session_t *session, int32_t turn, lure_order_t order)
{
    room_mirror_place_lure_at(&session->mirror, link_status(session), turn, order);
    count_output(session);
}

void session_answer(session_t *session, int32_t choice)
{
    quiz_scene_t *quiz = &session->mirror.quiz;
    if (quiz_is_open(quiz) && choice >= 0 && choice < QUESTION_CHOICE_COUNT(quiz)) {
        quiz->chosen = choice;
        send_message(session, MSG_ANSWER, &(answer_t){quiz->question.turn, choice});
    }
}

void session_leave(session_t *session)
{
    send_message(session, MSG_LEAVE, NULL);
    reconnect_leave(&session->reconnect);
}

void session_follow_tournaments(session_t *session, bool wanted, int32_t first)
{
    tournament_feed_follow_list(&session->queries.tournaments, wanted, first, session->now);
}

void session_follow_tournament(session_t *session, const tournament_query_t *query)
{
    tournament_feed_follow(&session->queries.tournaments, query);
}

static void send_tournament_request(session_t *session, message_type_t type, const void *body)
{
    if (tournament_feed_await_answer(&session->queries.tournaments, link_status(session).joined,
                                     session->now)) {
        send_message(session, type, body);
    }
}

void session_enter_tournament(session_t *session, int32_t id, bool enters)
{
    send_tournament_request(session, MSG_ENTER_TOURNAMENT, &(tournament_entry_t){id, enters});
}

void session_order_tournament(session_t *session, const tournament_order_t *order)
{
    send_tournament_request(session, MSG_ORDER_TOURNAMENT, order);
}
