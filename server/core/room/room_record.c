#include "server/core/room/room_record.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/codec.h"
#include "protocol/framing.h"
#include "protocol/names.h"
#include "protocol/state_message.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    char key[SEAT_KEY_SIZE];
    span_t signer;
    int32_t away_left_ms;
    int32_t stand_in, has_played, forfeited;
    int32_t take_backs, seen_at, has_steered;
} seat_record_t;

/* All that no message of the protocol has. */
typedef struct {
    int32_t rules_id;
    int64_t seed, maze_checksum;
    int32_t turn, earlier_play;
    int32_t played_out, is_over, is_saving, is_paused;
    int32_t is_standard, is_stored, has_lost_log;
    int32_t log_size;
    seat_record_t seats[SEATS_MAX];
    span_t used_questions;
    int32_t quiz_seat, quiz_chosen;
    quiz_prize_t quiz_prize;
    question_t question; /* has no text if none is open */
    int32_t fixture;
    span_t creator_ip, charged_ip;
} private_record_t;

#define FRAMES NUMBER(0, INT32_MAX / 2)

/* A stored format: fields are only ever appended. The version goes before them. */
/* clang-format off */
RECORD(SEAT, seat_record_t,
    {ONE(seat_record_t, key), TEXT},
    {ONE(seat_record_t, signer), SPAN(sizeof(public_key_t))},
    {ONE(seat_record_t, away_left_ms), NUMBER(0, RESTART_WAIT / MILLISECONDS(1))},
    {ONE(seat_record_t, stand_in), SWITCH},
    {ONE(seat_record_t, has_played), SWITCH},
    {ONE(seat_record_t, forfeited), SWITCH},
    {ONE(seat_record_t, take_backs), NUMBER(0, TAKE_BACKS_MAX)},
    {ONE(seat_record_t, seen_at), FRAMES},
    {ONE(seat_record_t, has_steered), SWITCH});

RECORD(PRIVATE, private_record_t,
    {ONE(private_record_t, rules_id), COUNT},
    {ONE(private_record_t, seed), LONG_NUMBER(0, INT64_MAX)},
    {ONE(private_record_t, maze_checksum), LONG_NUMBER(0, UINT32_MAX)},
    {ONE(private_record_t, turn), NUMBER(1, TURNS_MAX)},
    {ONE(private_record_t, earlier_play), FRAMES},
    {ONE(private_record_t, played_out), SWITCH},
    {ONE(private_record_t, is_over), SWITCH},
    {ONE(private_record_t, is_saving), SWITCH},
    {ONE(private_record_t, is_paused), SWITCH},
    {ONE(private_record_t, is_standard), SWITCH},
    {ONE(private_record_t, is_stored), SWITCH},
    {ONE(private_record_t, has_lost_log), SWITCH},
    {ONE(private_record_t, log_size), NUMBER(0, INPUT_LOG_SIZE_MAX)},
    {ARRAY(private_record_t, seats), NESTED(SEAT)},
    {ONE(private_record_t, used_questions), SPAN(sizeof MEMBER_OF(quiz_deck_t, used))},
    {ONE(private_record_t, quiz_seat), CHOICE(SEATS_MAX)},
    {ONE(private_record_t, quiz_chosen), NUMBER(NO_CHOICE, QUESTION_CHOICES - 1)},
    {ONE(private_record_t, quiz_prize.points), NUMBER(0, QUIZ_POINTS)},
    {ONE(private_record_t, quiz_prize.lures), SWITCH},
    {ONE(private_record_t, question.text), TEXT},
    {ARRAY(private_record_t, question.choices), TEXT},
    {ONE(private_record_t, question.right), CHOICE(QUESTION_CHOICES)},
    {ONE(private_record_t, question.explanation), TEXT},
    {ONE(private_record_t, fixture), COUNT},
    {ONE(private_record_t, creator_ip), SPAN(sizeof(ip_address_t))},
    {ONE(private_record_t, charged_ip), SPAN(sizeof(ip_address_t))});
/* clang-format on */

/* One of the server's mazes is stored by its name, and the host may have changed it since. */
static int64_t checksum_of(const maze_t *maze)
{
    if (!maze) {
        return 0;
    }
    bytes_t places = {0};
    codec_write(&places, MSG_MAZE, MESSAGE_RECORDS[MSG_MAZE], &(maze_message_t){.maze = *maze});
    uLong checksum = crc32(0, places.data, (uInt)places.size);
    bytes_free(&places);
    return (int64_t)crc32(checksum, maze->tiles, (uInt)maze_tile_count(maze));
}

static span_t without_last_zeros(const uint8_t *bytes, size_t size)
{
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    return (span_t){bytes, size};
}

/* Writing */

/* A seat is stored as away if its key would give it back. */
static room_info_t info_to_store(const room_t *room)
{
    room_info_t info = room->info;
    info.watchers = info.pause = info.pause_left_ms = info.is_restored = 0;
    for (int32_t number = 0; number < info.seat_count; number++) {
        const seat_t *seat = &room->seats[number];
        seat_info_t *shown = &info.seats[number];
        if (room->restart_wait.expects[number] && shown->state == SEAT_AWAY) {
            shown->state = SEAT_PRESENT;
        } else if (shown->state == SEAT_EMPTY && seat->key[0]) {
            *shown = seat->last;
            shown->state = SEAT_AWAY;
        }
    }
    return info;
}

static seat_record_t record_of_seat(const room_t *room, int32_t number)
{
    const seat_t *seat = &room->seats[number];
    const match_runner_t *runner = room->runner;
    seat_record_t record = {
        .signer = without_last_zeros(seat->signer.bytes, sizeof seat->signer.bytes),
        .away_left_ms = (int32_t)(max_i64(0, seat->away_left) / MILLISECONDS(1)),
        .stand_in = seat->stand_in,
        .has_played = seat->has_played,
        .forfeited = runner->match->forfeited[number],
        .take_backs = runner->take_backs[number],
        .seen_at = runner->seen_at[number],
        .has_steered = runner->has_steered[number],
    };
    memcpy(record.key, seat->key, sizeof record.key);
    return record;
}

static span_t span_of_ip(bool is_known, const ip_address_t *ip)
{
    return is_known ? (span_t){ip->bytes, sizeof ip->bytes} : (span_t){0};
}

static void write_private(const room_t *room, const room_origin_t *origin, bytes_t *out)
{
    const match_runner_t *runner = room->runner;
    const room_quiz_t *quiz = &room->quiz;
    private_record_t record = {
        .rules_id = rules_id_of(&room->info.settings),
        .seed = (int64_t)runner->match->seed,
        .maze_checksum = room->maze_was_brought ? 0 : checksum_of(room->chosen),
        .turn = runner->match->turn.number,
        .earlier_play = runner->earlier_play,
        .played_out = runner->played_out,
        .is_over = runner->is_over,
        .is_saving = room->is_saving,
        .is_paused = room->info.pause == PAUSE_ASKED || room->restart_wait.was_paused,
        .is_standard = room->is_standard,
        .is_stored = room->is_stored,
        .has_lost_log = runner->log.lost,
        .log_size = room_is_playing(room) ? (int32_t)runner->log.bytes.size : 0,
        .used_questions = without_last_zeros(quiz->deck.used, sizeof quiz->deck.used),
        .fixture = origin->fixture,
        .creator_ip = span_of_ip(origin->has_creator_ip, &origin->creator_ip),
        .charged_ip = span_of_ip(origin->has_charged_ip, &origin->charged_ip),
    };
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        record.seats[seat] = record_of_seat(room, seat);
    }
    if (quiz->texts) {
        record.question = room_quiz_question(quiz);
        record.quiz_seat = quiz->seat;
        record.quiz_chosen = quiz->chosen;
        record.quiz_prize = quiz->prize;
    }
    size_t start = out->size;
    codec_write(out, ROOM_RECORD_VERSION, &PRIVATE, &record);
    framing_close_frame(out, start);
}

void room_record_write(const room_t *room, const room_origin_t *origin, bytes_t *out)
{
    const match_t *match = room->runner->match;
    room_info_t info = info_to_store(room);
    message_write(out, MSG_ROOM, &info);
    write_private(room, origin, out);
    if (room->is_saving || room_shows_result(room)) {
        message_write(out, MSG_RESULT, &room->runner->result);
    }
    state_write(out, &match->map, &match->turn, 0, 0);
}

/* Reading */

typedef struct {
    room_t *room;
    const stored_room_t *stored;
    room_origin_t *origin;
    error_text_t *error;
    frame_reader_t frames;
    decoder_t *decoder;
    private_record_t record; /* its spans last only until the next frame is read */
} record_reader_t;

static bool next_frame(record_reader_t *reader, span_t *frame)
{
    return frame_reader_next(&reader->frames, frame, reader->error) == READ_FRAME ||
           FAIL(reader->error, "a part of its record is missing or damaged");
}

static const message_t *next_message(record_reader_t *reader, message_type_t type)
{
    span_t frame;
    const message_t *message =
        next_frame(reader, &frame) ? decoder_read(reader->decoder, frame, reader->error) : NULL;
    return message && (message->type == type || FAIL(reader->error, "its record is out of order"))
               ? message
               : NULL;
}

static bool is_name(const char *name)
{
    char normalised[NAME_SIZE];
    error_text_t unused;
    return name_normalise(name, normalised, &unused);
}

static bool seats_are_sound(const room_info_t *info)
{
    bool sound = info->seat_count == info->settings.seats &&
                 (!(info->rated || info->tournament) || info->seat_count == 2);
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        sound &= info->seats[seat].state == SEAT_EMPTY ? info->state == ROOM_FINISHED
                                                       : is_name(info->seats[seat].name);
    }
    return sound;
}

static bool read_info(record_reader_t *reader)
{
    const message_t *message = next_message(reader, MSG_ROOM);
    if (!message) {
        return false;
    }
    room_info_t info = message->as.room;
    text_to_upper(info.name);
    info.watchers = info.pause = info.pause_left_ms = info.is_restored = 0;
    if (!room_name_check(info.name, reader->error) ||
        !settings_complete(&info.settings, reader->error)) {
        return false;
    }
    if (info.state == ROOM_WAITING || !info.match[0] ||
        strcmp(info.match, reader->stored->match) != 0 || !seats_are_sound(&info) ||
        info.tournament != tournament_of_room_name(info.name)) {
        return FAIL(reader->error, "its name, seats and settings do not fit together");
    }
    reader->room->info = info;
    return true;
}

static void copy_span(uint8_t *to, span_t from)
{
    if (from.size > 0) {
        memcpy(to, from.data, from.size);
    }
}

static void take_seat(room_t *room, int32_t number, const seat_record_t *record)
{
    seat_t *seat = &room->seats[number];
    seat_info_t *info = &room->info.seats[number];
    *seat = (seat_t){.away_left = MILLISECONDS(record->away_left_ms),
                     .stand_in = record->stand_in && info->state == SEAT_BOT,
                     .last = *info,
                     .has_played = record->has_played};
    text_copy(seat->key, sizeof seat->key, record->key);
    copy_span(seat->signer.bytes, record->signer);
    if (room_shows_result(room) && info->state != SEAT_BOT) {
        *info = (seat_info_t){.state = SEAT_EMPTY};
    } else if (info->state == SEAT_PRESENT) {
        room->restart_wait.expects[number] = seat->key[0] != '\0';
        info->state = SEAT_AWAY;
    }
}

/* The deck gets a new seed. If a turn is played again, its question is then another one, and not
 * the one whose answer has been shown. */
static void take_quiz(room_t *room, const private_record_t *record)
{
    room_quiz_t *quiz = &room->quiz;
    quiz->deck.seed = (uint64_t)server_seed(room->config);
    copy_span(quiz->deck.used, record->used_questions);
    for (size_t i = 0; i < record->used_questions.size; i++) {
        quiz->deck.dealt += __builtin_popcount(quiz->deck.used[i]);
    }
    if (record->question.text[0] && room_is_playing(room) && !record->is_saving &&
        record->quiz_seat < room->info.seat_count) {
        room_quiz_set_question(quiz, &record->question);
        quiz->turn = record->turn;
        quiz->seat = record->quiz_seat;
        quiz->chosen = record->quiz_chosen;
        quiz->prize = record->quiz_prize;
    }
}

static bool decode_private(span_t frame, private_record_t *record, error_text_t *error)
{
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    const msgpack_object_array *array = &unpacked.data.via.array;
    bool is_ours = msgpack_unpack_next(&unpacked, (const char *)frame.data, frame.size, NULL) ==
                       MSGPACK_UNPACK_SUCCESS &&
                   unpacked.data.type == MSGPACK_OBJECT_ARRAY && array->size > 0 &&
                   array->ptr->type == MSGPACK_OBJECT_POSITIVE_INTEGER &&
                   array->ptr->via.u64 == ROOM_RECORD_VERSION;
    bool is_read = is_ours ? codec_read(array->ptr + 1, array->size - 1, &PRIVATE, record, error)
                           : FAIL(error, "its record is damaged, or from a later release");
    msgpack_unpacked_destroy(&unpacked);
    return is_read;
}

static bool read_private(record_reader_t *reader)
{
    room_t *room = reader->room;
    const private_record_t *record = &reader->record;
    span_t frame;
    if (!next_frame(reader, &frame) || !decode_private(frame, &reader->record, reader->error)) {
        return false;
    }
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        take_seat(room, seat, &record->seats[seat]);
    }
    take_quiz(room, record);
    room->is_saving = record->is_saving && room_is_playing(room);
    room->is_standard = record->is_standard;
    room->is_stored = record->is_stored;
    room->is_spent = room->info.tournament != 0;
    room->restart_wait.was_paused = record->is_paused;
    room->daily_seed = room->info.settings.daily ? record->seed : 0;
    room_origin_t *origin = reader->origin;
    *origin = (room_origin_t){.fixture = record->fixture,
                              .has_creator_ip = record->creator_ip.size > 0,
                              .has_charged_ip = record->charged_ip.size > 0};
    copy_span(origin->creator_ip.bytes, record->creator_ip);
    copy_span(origin->charged_ip.bytes, record->charged_ip);
    return true;
}

static bool has_result(const room_t *room)
{
    return room->is_saving || room_shows_result(room);
}

static bool read_result(record_reader_t *reader)
{
    const room_info_t *info = &reader->room->info;
    const message_t *message = next_message(reader, MSG_RESULT);
    if (!message) {
        return false;
    }
    const result_t *result = &message->as.result;
    bool sound = strcmp(result->match, info->match) == 0 && result->mode == info->settings.mode &&
                 result->seats == info->seat_count && result->winner < result->seats &&
                 result->first >= 0 && result->first < result->seats;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        sound &= is_name(result->standings[seat].name);
    }
    reader->room->runner->result = *result;
    return sound || FAIL(reader->error, "its result is not that of its match");
}

/* A generated maze needs nothing here, as it follows from the seed. */
static bool lay_out_maze(record_reader_t *reader, layout_t *layout)
{
    room_t *room = reader->room;
    const settings_t *settings = &room->info.settings;
    span_t text = reader->stored->maze_text;
    if (text.size == 0 &&
        !maze_catalog_choose(room->catalog, settings->maze, text, &layout->source, reader->error)) {
        return false;
    }
    if (checksum_of(layout->source) != reader->record.maze_checksum) {
        return FAIL(reader->error, "the maze \"%s\" has changed", settings->maze);
    }
    if (text.size == 0 && !layout->source) {
        return true;
    }
    layout->settings = *settings;
    layout->settings.is_private &= strcmp(settings->maze, OWN_MAZE) != 0;
    layout->is_brought = room->maze_was_brought = text.size > 0;
    bytes_add(&layout->text, text.data, text.size);
    bytes_add(&room->brought_text, text.data, text.size);
    layout_charge(layout, NULL);
    layout_make(layout);
    room->maze_memory = layout->memory;
    layout->memory = NULL;
    room->chosen = layout->chosen;
    room->preview = layout->preview;
    layout->chosen = layout->preview = NULL;
    broadcast_keep_maze(room, &layout->message);
    return room->preview || FAIL(reader->error, "%s", layout->error.text);
}

static bool find_maze(record_reader_t *reader)
{
    layout_t layout = {0};
    bool is_found = lay_out_maze(reader, &layout);
    layout_free(&layout);
    return is_found;
}

typedef struct {
    const record_reader_t *reader;
    const state_t *state;
    match_t *match;
    bool fits;
} turn_reading_t;

/* The turn is first begun from the seed. What is fixed for a turn must then be as it was stored. */
static void make_turn(void *context)
{
    turn_reading_t *reading = context;
    const private_record_t *record = &reading->reader->record;
    const room_t *room = reading->reader->room;
    const settings_t *settings = &room->info.settings;
    bool is_laid_out = room->chosen && mode_is_world(settings->mode);
    match_t *match = reading->match = match_create_at(
        settings, is_laid_out ? room->preview : room->chosen, (uint64_t)record->seed, record->turn);
    const turn_t begun = match->turn;
    const turn_t *turn = &match->turn;
    reading->fits = state_read(&match->map, &match->turn, reading->state) &&
                    turn->number == begun.number && turn->round == begun.round &&
                    turn->clock_end == begun.clock_end &&
                    memcmp(turn->actor_seats, begun.actor_seats, sizeof begun.actor_seats) == 0 &&
                    memcmp(&turn->sim.setup, &begun.sim.setup, sizeof begun.sim.setup) == 0;
}

static bool read_turn(record_reader_t *reader)
{
    const message_t *message = next_message(reader, MSG_STATE);
    if (!message) {
        return false;
    }
    turn_reading_t reading = {.reader = reader, .state = &message->as.state};
    memory_account_t *memory = memory_account_open(NULL);
    if (!memory_try(memory, make_turn, &reading)) {
        memory_account_close(memory);
        return FAIL(reader->error, "the server has too little memory for it");
    }
    match_hand_out(memory, reading.match);
    reader->room->runner->match = reading.match;
    reader->room->runner->memory = memory;
    return reading.fits || FAIL(reader->error, "the state of its turn does not fit the match");
}

/* A match whose log is damaged can still be played to its end. It only gets no replay. */
static void read_log(record_reader_t *reader)
{
    match_runner_t *runner = reader->room->runner;
    span_t bytes = reader->stored->log;
    runner->log.lost = reader->record.has_lost_log ||
                       bytes.size != (size_t)reader->record.log_size ||
                       !input_log_load(&runner->log, bytes, &runner->match->turn);
}

static void_reason_t read_match(record_reader_t *reader)
{
    if (reader->record.rules_id != rules_id_of(&reader->room->info.settings)) {
        error_set(reader->error, "this release plays it by other rules");
        return VOID_RULES_CHANGED;
    }
    if (!find_maze(reader)) {
        return VOID_MAZE_CHANGED;
    }
    if (!read_turn(reader)) {
        return VOID_DAMAGED;
    }
    read_log(reader);
    return VOID_NONE;
}

/* A result stands even if its match can no longer be run. The room then shows some other board. */
static void replace_match(room_t *room)
{
    match_destroy(room->runner->match);
    maze_destroy(room->chosen);
    maze_destroy(room->preview);
    memory_account_close(room->runner->memory);
    room->runner->memory = memory_account_open(NULL);
    room->chosen = room->preview = NULL;
    room->maze_serial++;
    room->runner->match = match_create(&room->info.settings, NULL, 0);
    room->runner->log.lost = true;
}

static void take_runner(room_t *room, const private_record_t *record)
{
    match_runner_t *runner = room->runner;
    runner->earlier_play = record->earlier_play;
    runner->played_out = record->played_out;
    runner->is_over = record->is_over;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        runner->match->forfeited[seat] =
            record->seats[seat].forfeited || room->info.seats[seat].state == SEAT_LEFT;
        runner->take_backs[seat] = record->seats[seat].take_backs;
        runner->seen_at[seat] = record->seats[seat].seen_at;
        runner->has_steered[seat] = record->seats[seat].has_steered;
    }
    room->last_result = room_shows_result(room) ? runner->result : (result_t){0};
}

static void_reason_t read_room(record_reader_t *reader)
{
    room_t *room = reader->room;
    room->runner = alloc_zeroed(1, sizeof *room->runner);
    room->maze_serial = 1;
    if (!read_info(reader) || !read_private(reader) || (has_result(room) && !read_result(reader))) {
        return VOID_DAMAGED;
    }
    void_reason_t reason = read_match(reader);
    if (reason != VOID_NONE && !has_result(room)) {
        return reason;
    }
    if (reason != VOID_NONE) {
        replace_match(room);
    }
    take_runner(room, &reader->record);
    return VOID_NONE;
}

void_reason_t room_record_read(room_t *room, const stored_room_t *stored, room_origin_t *origin,
                               error_text_t *error)
{
    record_reader_t reader = {.room = room,
                              .stored = stored,
                              .origin = origin,
                              .error = error,
                              .frames = {.greeted = true, .from_server = true},
                              .decoder = decoder_create(FROM_SERVER)};
    frame_reader_feed(&reader.frames, stored->record);
    void_reason_t reason = read_room(&reader);
    if (reason != VOID_NONE) {
        room->is_saving = false;
        if (!room->runner->match) {
            free(room->runner);
            room->runner = NULL;
        }
    }
    frame_reader_free(&reader.frames);
    decoder_destroy(reader.decoder);
    return reason;
}
