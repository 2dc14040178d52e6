#include "server/core/tournament/hosted.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/framing.h"
#include "protocol/names.h"
#include "protocol/tournament_records.h"
#include "tournament/drop_in.h"

#include <stdlib.h>
#include <string.h>

void hosted_list_init(hosted_tournaments_t *tournaments, room_table_t *table)
{
    *tournaments = (hosted_tournaments_t){.table = table};
    list_init(&tournaments->active);
}

hosted_tournament_t *hosted_list_find(const hosted_tournaments_t *tournaments, int64_t id)
{
    for (int32_t i = tournaments->count - 1; i >= 0; i--) {
        if (tournaments->items[i]->id == id) {
            return tournaments->items[i];
        }
    }
    return NULL;
}

static void free_tournament(hosted_tournament_t *hosted)
{
    tournament_destroy(hosted->tournament);
    free(hosted->placings);
    free(hosted->active);
    hosted->tournament = NULL;
    hosted->placings = NULL;
    hosted->active = NULL;
}

static bool create_tournament(hosted_tournament_t *hosted, error_text_t *error)
{
    const hosted_record_t *record = &hosted->record;
    tournament_plan_t plan = {
        .format = record->terms.format,
        .swiss_rounds = min_i32(record->terms.swiss_rounds, (record->entrant_count + 1) / 2),
        .by_lot = record->terms.by_lot,
        .seed = record->seed,
        .has_secret_seeds = !record->terms.settings.has_seed,
        .entrants = record->entrant_count,
        .version = record->version,
        .is_closed = record->is_closed,
    };
    for (int32_t i = 0; i < plan.entrants; i++) {
        plan.skipped_rounds[i] = record->entrants[i].skipped_rounds;
    }
    hosted->tournament = tournament_create_paired(&plan, record->pairings, error);
    if (!hosted->tournament) {
        return false;
    }
    hosted->placings = alloc_zeroed(ENTRANTS_MAX, sizeof *hosted->placings);
    hosted->active = alloc_zeroed(HOSTED_ACTIVE_MAX, sizeof *hosted->active);
    return true;
}

void hosted_count_progress(hosted_tournament_t *hosted)
{
    const tournament_t *tournament = hosted->tournament;
    tournament_standings(tournament, hosted->placings);
    hosted->progress = (hosted_progress_t){
        .round = tournament->paired_rounds ? tournament->paired_rounds : tournament->rounds,
        .rounds = tournament->rounds,
        .decided = tournament->decided,
        .expected = tournament_expected_matches(tournament),
        .is_finished = tournament_is_over(tournament),
        .winner = tournament_winner(tournament),
    };
    for (int32_t i = 0; i < tournament->fixture_count && tournament->open > 0; i++) {
        if (tournament->fixtures[i].state == FIXTURE_OPEN) {
            hosted->progress.round = min_i32(hosted->progress.round, tournament->fixtures[i].round);
        }
    }
}

void hosted_keep_pairings(hosted_tournament_t *hosted)
{
    hosted->pairings.size = 0;
    tournament_write_pairings(hosted->tournament, &hosted->pairings);
    hosted->record.pairings = bytes_span(&hosted->pairings);
    hosted->is_changed = true;
}

static void apply_corrections(const hosted_record_t *record, ruling_t *rulings, size_t count)
{
    for (int32_t i = 0; i < record->correction_count; i++) {
        for (size_t at = 0; at < count; at++) {
            if (rulings[at].fixture == record->corrections[i].fixture) {
                ruling_correct(&rulings[at], record->corrections[i].winner);
            }
        }
    }
}

/* For one that has started. If a ruling does not fit, those before it still count. */
static bool rebuild(hosted_tournament_t *hosted, ruling_t *rulings, size_t count,
                    error_text_t *error)
{
    if (!create_tournament(hosted, error)) {
        return false;
    }
    apply_corrections(&hosted->record, rulings, count);
    bool fits = tournament_restore(hosted->tournament, rulings, count, error);
    hosted_count_progress(hosted);
    return fits;
}

static void pack(hosted_tournament_t *hosted)
{
    const tournament_t *tournament = hosted->tournament;
    if (tournament && !hosted->packed_rulings) {
        hosted->packed_rulings = alloc_zeroed((size_t)tournament->decided + 1, sizeof(ruling_t));
        for (int32_t number = 0, count = 0; number < tournament->fixture_count; number++) {
            if (tournament->fixtures[number].state == FIXTURE_DECIDED) {
                hosted->packed_rulings[count++] = tournament->fixtures[number].ruling;
            }
        }
    }
    free_tournament(hosted);
}

/* A cancelled one is not idle while a match of it is still being played. */
static bool is_idle(const hosted_tournament_t *hosted)
{
    return hosted_is_over(hosted) && hosted->active_count == 0 && !hosted->is_writing &&
           !hosted->is_changed;
}

void hosted_list_activate(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted)
{
    if (list_is_empty(&hosted->active_node)) {
        list_append(&tournaments->active, &hosted->active_node);
    }
}

void hosted_list_pack_idle(hosted_tournaments_t *tournaments)
{
    LIST_EACH (node, &tournaments->active) {
        if (is_idle(ACTIVE_HOSTED(node))) {
            pack(ACTIVE_HOSTED(node));
            list_remove(node);
        }
    }
}

static void unpack(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted)
{
    hosted_tournament_t **oldest =
        &tournaments->unpacked[tournaments->unpackings++ % HOSTED_LIST_UNPACKED_MAX];
    if (*oldest) {
        pack(*oldest);
    }
    *oldest = hosted;
    error_text_t unused; /* these rulings have fitted before */
    rebuild(hosted, hosted->packed_rulings, (size_t)hosted->progress.decided, &unused);
}

const char *hosted_public_name(const hosted_tournament_t *hosted, int32_t entrant)
{
    const char *name = hosted->record.entrants[entrant].name;
    return bans_cover_name(hosted->config->bans, name) ? BANNED_NAME : name;
}

const hosted_tournament_t *hosted_list_open(hosted_tournaments_t *tournaments, int64_t id)
{
    hosted_tournament_t *hosted = hosted_list_find(tournaments, id);
    if (hosted && hosted->packed_rulings && !hosted->tournament) {
        unpack(tournaments, hosted);
    }
    for (int32_t i = 0; hosted && hosted->tournament && i < hosted->record.entrant_count; i++) {
        text_copy(hosted->tournament->plan.names[i], NAME_SIZE, hosted_public_name(hosted, i));
    }
    return hosted;
}

hosted_tournament_t *hosted_list_add(hosted_tournaments_t *tournaments, int32_t id,
                                     const hosted_record_t *record)
{
    hosted_tournament_t *hosted = alloc_zeroed(1, sizeof *hosted);
    hosted->config = tournaments->table->config;
    hosted->net = tournaments->table->net;
    hosted->id = id;
    hosted->starts = NEVER;
    hosted->record = *record;
    bytes_add(&hosted->maze_text, record->maze_text.data, record->maze_text.size);
    hosted->record.maze_text = bytes_span(&hosted->maze_text);
    bytes_add(&hosted->pairings, record->pairings.data, record->pairings.size);
    hosted->record.pairings = bytes_span(&hosted->pairings);
    hosted->record.corrections =
        alloc_zeroed((size_t)record->correction_count + 1, sizeof(correction_t));
    for (int32_t i = 0; i < record->correction_count; i++) {
        hosted->record.corrections[i] = record->corrections[i];
    }
    hosted->record.entrants = alloc_zeroed((size_t)record->entrant_count + 1, sizeof(entrant_t));
    for (int32_t i = 0; i < record->entrant_count; i++) {
        hosted->record.entrants[i] = record->entrants[i];
        hosted->record.entrants[i].hash = name_hash(record->entrants[i].name);
    }
    tournaments->last_id = max_i32(tournaments->last_id, id);
    tournaments->items = alloc_resize(tournaments->items, (size_t)tournaments->count + 1,
                                      sizeof(hosted_tournament_t *));
    tournaments->items[tournaments->count++] = hosted;
    /* At the end, so that the older of two tournaments calls a shared player first. */
    list_append(&tournaments->active, &hosted->active_node);
    return hosted;
}

void hosted_list_free(hosted_tournaments_t *tournaments)
{
    for (int32_t i = 0; i < tournaments->count; i++) {
        hosted_tournament_t *hosted = tournaments->items[i];
        free_tournament(hosted);
        free(hosted->packed_rulings);
        free(hosted->record.entrants);
        free(hosted->record.corrections);
        bytes_free(&hosted->pairings);
        free(hosted->order_answer);
        bytes_free(&hosted->maze_text);
        free(hosted);
    }
    free(tournaments->items);
}

static int32_t find(const hosted_tournament_t *hosted, const char *name, uint64_t hash)
{
    for (int32_t place = 0; place < hosted->record.entrant_count; place++) {
        const entrant_t *entrant = &hosted->record.entrants[place];
        if (entrant->hash == hash && names_equal(entrant->name, name)) {
            return place;
        }
    }
    return NOBODY;
}

static void rename_entrant(hosted_tournament_t *hosted, int32_t place, const char *name)
{
    entrant_t *entrant = &hosted->record.entrants[place];
    text_copy(entrant->name, NAME_SIZE, name);
    entrant->hash = name_hash(name);
}

/* A freed name stays reserved, so its entrant stays as it is. */
void hosted_list_amend(hosted_tournaments_t *tournaments, const store_amend_t *amend, micros_t now)
{
    if (amend->action != AMEND_RENAME && amend->action != AMEND_ERASE) {
        return;
    }
    uint64_t hash = name_hash(amend->name);
    for (int32_t i = 0; i < tournaments->count; i++) {
        hosted_tournament_t *hosted = tournaments->items[i];
        int32_t place = find(hosted, amend->name, hash);
        if (place == NOBODY) {
            continue;
        }
        hosted->is_changed = true;
        int32_t namesake = hosted_find_name(hosted, amend->new_name);
        if (amend->action == AMEND_RENAME && (namesake == NOBODY || namesake == place)) {
            rename_entrant(hosted, place, amend->new_name);
        } else {
            rename_entrant(hosted, place, ERASED_NAME);
            hosted_withdraw(hosted, place);
            hosted->has_erasure = true;
        }
        hosted_list_activate(tournaments, hosted);
        hosted_save(hosted, now);
    }
}

tournament_state_t hosted_state(const hosted_tournament_t *hosted)
{
    if (hosted->record.is_cancelled) {
        return TOURNAMENT_CANCELLED;
    }
    if (hosted->progress.rounds == 0) {
        return TOURNAMENT_WAITING;
    }
    return hosted->progress.is_finished ? TOURNAMENT_FINISHED : TOURNAMENT_RUNNING;
}

static bool is_out(const hosted_tournament_t *hosted, const entrant_t *entrant)
{
    return entrant->withdrawn || entrant->no_shows >= HOSTED_NO_SHOWS_MAX ||
           bans_cover_name(hosted->config->bans, entrant->name);
}

void hosted_review_entrants(hosted_tournament_t *hosted)
{
    for (int32_t i = 0;
         i < hosted->record.entrant_count && hosted_state(hosted) == TOURNAMENT_RUNNING; i++) {
        entrant_t *entrant = &hosted->record.entrants[i];
        if (entrant->is_out != is_out(hosted, entrant)) {
            entrant->is_out = !entrant->is_out;
            tournament_set_withdrawn(hosted->tournament, i, entrant->is_out);
            entrant->skipped_rounds = hosted->tournament->plan.skipped_rounds[i];
            hosted->progress.expected = tournament_expected_matches(hosted->tournament);
            hosted->is_changed = true;
        }
    }
}

bool hosted_start(hosted_tournament_t *hosted, micros_t now, error_text_t *error)
{
    hosted_record_t *record = &hosted->record;
    record->version = TOURNAMENT_VERSION;
    for (int32_t i = 0; i < record->entrant_count; i++) {
        bool skips = record->terms.format == FORMAT_SWISS && is_out(hosted, &record->entrants[i]);
        record->entrants[i].skipped_rounds = skips ? INT32_MAX : 0;
    }
    if (!create_tournament(hosted, error)) {
        return false;
    }
    for (int32_t i = 0; i < record->entrant_count; i++) {
        record->entrants[i].is_out = is_out(hosted, &record->entrants[i]);
    }
    hosted_count_progress(hosted);
    hosted->starts = NEVER;
    if (hosted_is_drop_in(hosted)) {
        hosted->closes = now + SECONDS(record->terms.seconds);
        record->end_date = server_date(hosted->config) + record->terms.seconds;
    }
    record->has_started = hosted->is_changed = true;
    return true;
}

void hosted_cancel(hosted_tournament_t *hosted)
{
    hosted->record.is_cancelled = hosted->is_changed = true;
    hosted->starts = NEVER;
}

void hosted_count_rulings(hosted_tournament_t *hosted)
{
    hosted_review_entrants(hosted); /* first, since a ruling may have the next round paired */
    int32_t count = hosted->active_count;
    hosted->active_count = 0;
    for (int32_t i = 0; i < count; i++) {
        error_text_t error;
        if (hosted->active[i].state != ACTIVE_KEPT) {
            hosted->active[hosted->active_count++] = hosted->active[i];
        } else if (!tournament_decide(hosted->tournament, &hosted->active[i].ruling, &error)) {
            SERVER_WARN(hosted->config, "tournament %d: %s", hosted->id, error.text);
        }
    }
    if (hosted->active_count < count) {
        hosted_count_progress(hosted);
        if (hosted->progress.is_finished) {
            SERVER_LOG(hosted->config, "tournament %d is over", hosted->id);
        }
    }
}

presence_t hosted_presence(const hosted_tournament_t *hosted, int32_t entrant)
{
    for (int32_t i = 0; i < hosted->active_count; i++) {
        const int32_t *sides = hosted->tournament->fixtures[hosted->active[i].ruling.fixture].sides;
        if (hosted->active[i].room && (sides[0] == entrant || sides[1] == entrant)) {
            return PRESENCE_PLAYING;
        }
    }
    const entrant_t *own = &hosted->record.entrants[entrant];
    if (hosted_is_over(hosted) || entrant_has_left(own)) {
        return PRESENCE_AWAY;
    }
    if (own->is_paused) {
        return PRESENCE_PAUSED;
    }
    return own->is_at_hand ? PRESENCE_WAITING : PRESENCE_AWAY;
}

const room_t *hosted_room(const hosted_tournament_t *hosted, int32_t fixture)
{
    for (int32_t i = 0; i < hosted->active_count; i++) {
        if (hosted->active[i].ruling.fixture == fixture) {
            return hosted->active[i].room;
        }
    }
    return NULL;
}

int32_t hosted_find_name(const hosted_tournament_t *hosted, const char *name)
{
    return find(hosted, name, name_hash(name));
}

int32_t hosted_find_member(const hosted_tournament_t *hosted, room_member_t *member)
{
    const person_t *person = &member->people[0];
    if (!member->peer->welcomed || member->peer->closing || member->people_count != 1) {
        return NOBODY;
    }
    ATTENDEE(member)->name_hash =
        ATTENDEE(member)->name_hash ? ATTENDEE(member)->name_hash : name_hash(person->name);
    int32_t place = find(hosted, person->name, ATTENDEE(member)->name_hash);
    bool is_impostor = place != NOBODY && hosted->record.entrants[place].is_owned &&
                       person->kind != PLAYER_CLAIMED;
    return is_impostor ? NOBODY : place;
}

bool hosted_add_entrant(hosted_tournament_t *hosted, const char *name, error_text_t *error)
{
    hosted_record_t *record = &hosted->record;
    if (hosted_find_name(hosted, name) != NOBODY) {
        return FAIL(error, "the tournament has a player called \"%s\" already", name);
    }
    if (record->entrant_count >= record->terms.most) {
        return FAIL(error, "the tournament is full, with %d players", record->terms.most);
    }
    record->entrants =
        alloc_resize(record->entrants, (size_t)record->entrant_count + 1, sizeof(entrant_t));
    record->entrants[record->entrant_count] = (entrant_t){0};
    rename_entrant(hosted, record->entrant_count++, name);
    if (record->has_started) {
        drop_in_add_entrant(hosted->tournament);
        hosted_count_progress(hosted);
    }
    hosted->is_changed = true;
    return true;
}

void hosted_withdraw(hosted_tournament_t *hosted, int32_t entrant)
{
    hosted_record_t *record = &hosted->record;
    hosted->is_changed = true;
    if (record->has_started) {
        record->entrants[entrant].withdrawn = true;
        return;
    }
    for (record->entrant_count--; entrant < record->entrant_count; entrant++) {
        record->entrants[entrant] = record->entrants[entrant + 1];
    }
}

#define RETRY_PERIOD SECONDS(5)

/* A record, with room for all its entrants. */
typedef struct {
    hosted_record_t hosted;
    entrant_t entrants[ENTRANTS_MAX];
    correction_t corrections[HOSTED_CORRECTIONS_MAX];
} stored_record_t;

/* A stored format: fields are only ever appended. The version goes before them. */
/* clang-format off */
RECORD(ENTRANT, entrant_t,
    {ONE(entrant_t, name), TEXT},
    {ONE(entrant_t, is_owned), SWITCH},
    {ONE(entrant_t, withdrawn), SWITCH},
    {ONE(entrant_t, no_shows), NUMBER(0, HOSTED_NO_SHOWS_MAX)},
    {ONE(entrant_t, is_out), SWITCH},
    {ONE(entrant_t, skipped_rounds), COUNT},
    {ONE(entrant_t, is_paused), SWITCH});

RECORD(CORRECTION, correction_t,
    {ONE(correction_t, fixture), COUNT},
    {ONE(correction_t, winner), NUMBER(NOBODY, 1)});

RECORD(STORED, stored_record_t,
    {ONE(stored_record_t, hosted.terms), NESTED(TOURNAMENT_TERMS_RECORD)},
    {ONE(stored_record_t, hosted.has_started), SWITCH},
    {ONE(stored_record_t, hosted.is_cancelled), SWITCH},
    {ONE(stored_record_t, hosted.seed), LONG_NUMBER(0, INT64_MAX)},
    {ONE(stored_record_t, hosted.start_date), LONG_NUMBER(0, (int64_t)1 << 40)},
    {LIST(stored_record_t, entrants, hosted.entrant_count), NESTED(ENTRANT)},
    {ONE(stored_record_t, hosted.maze_text), SPAN(FRAME_SIZE_MAX)},
    {ONE(stored_record_t, hosted.end_date), LONG_NUMBER(0, (int64_t)1 << 40)},
    {ONE(stored_record_t, hosted.is_closed), SWITCH},
    {ONE(stored_record_t, hosted.pairings), SPAN(PAIRINGS_MAX * sizeof(pairing_t))},
    {LIST(stored_record_t, corrections, hosted.correction_count), NESTED(CORRECTION)});
/* clang-format on */

static void write_record(bytes_t *out, const hosted_record_t *record)
{
    stored_record_t stored = {.hosted = *record};
    memcpy(stored.entrants, record->entrants, (size_t)record->entrant_count * sizeof(entrant_t));
    memcpy(stored.corrections, record->corrections,
           (size_t)record->correction_count * sizeof(correction_t));
    codec_write(out, record->has_started ? record->version : TOURNAMENT_VERSION, &STORED, &stored);
}

static void answer_peers(hosted_tournament_t *hosted, const char *fault)
{
    const tournament_answer_t plain = {.id = hosted->id};
    LIST_EACH (node, &hosted->net->peers) {
        room_member_t *member = NET_MEMBER(node);
        bool has_ordered =
            hosted->order_answer && ATTENDEE(member)->awaited == hosted->order_ticket;
        if (has_ordered || ATTENDEE(member)->awaited == hosted->id) {
            ATTENDEE(member)->awaited = 0;
            peer_send(member->peer, MSG_TOURNAMENT_ANSWER,
                      has_ordered ? hosted->order_answer : &plain);
            if (fault) {
                peer_notify(member->peer,
                            "the server cannot save the tournament, which waits until it can");
            }
        }
    }
    free(hosted->order_answer);
    hosted->order_answer = NULL;
}

/* `fault` is NULL if all went well. */
static void end_write(hosted_tournament_t *hosted, const char *fault, micros_t now)
{
    bool had_record = hosted->written_record.size > 0;
    for (int32_t i = 0; i < hosted->active_count; i++) {
        if (hosted->active[i].state == ACTIVE_WRITTEN) {
            hosted->active[i].state = fault ? ACTIVE_RULED : ACTIVE_KEPT;
        }
    }
    if (fault) {
        SERVER_WARN(hosted->config, "tournament %d waits, since it cannot be saved: %s", hosted->id,
                    fault);
        hosted->is_changed |= had_record;
        hosted->may_write = now + RETRY_PERIOD;
    } else {
        hosted->has_erasure &= hosted->is_changed;
    }
    hosted->is_writing = false;
    bytes_free(&hosted->written_record);
    free(hosted->written_rulings);
    hosted->written_rulings = NULL;
    hosted_count_rulings(hosted);
    if (had_record && (fault || !hosted->is_changed)) {
        answer_peers(hosted, fault);
    }
}

static void on_written(void *asker, const store_reply_t *reply, micros_t now)
{
    end_write(asker, reply->status == STORE_DONE ? NULL : reply->error.text, now);
    hosted_save(asker, now);
}

void hosted_save(hosted_tournament_t *hosted, micros_t now)
{
    if (hosted->is_writing || now < hosted->may_write) {
        return;
    }
    size_t count = 0;
    for (int32_t i = 0; i < hosted->active_count; i++) {
        if (hosted->active[i].state == ACTIVE_RULED) {
            hosted->active[i].state = ACTIVE_WRITTEN;
            hosted->written_rulings =
                alloc_resize(hosted->written_rulings, count + 1, sizeof(ruling_t));
            hosted->written_rulings[count++] = hosted->active[i].ruling;
        }
    }
    if (!hosted->is_changed && count == 0) {
        return;
    }
    if (hosted->is_changed) {
        write_record(&hosted->written_record, &hosted->record);
    }
    hosted->is_changed = false;
    hosted->is_writing = true;
    store_request_t request = {
        .kind = STORE_TOURNAMENT,
        .as.tournament = {hosted->id, bytes_span(&hosted->written_record), hosted->written_rulings,
                          count, .erases = hosted->has_erasure},
    };
    if (!hosted->config->keeps_tournaments) {
        end_write(hosted, NULL, now);
    } else if (!store_request_send(hosted->config, &request, on_written, hosted)) {
        end_write(hosted, "too many are waiting for the disk", now);
    }
}

static bool read_record(span_t bytes, msgpack_zone *zone, stored_record_t *record,
                        error_text_t *error)
{
    msgpack_object value;
    const msgpack_object_array *array = &value.via.array;
    if (!framing_scan(bytes) ||
        msgpack_unpack((const char *)bytes.data, bytes.size, NULL, zone, &value) !=
            MSGPACK_UNPACK_SUCCESS ||
        value.type != MSGPACK_OBJECT_ARRAY || array->size == 0 ||
        array->ptr->type != MSGPACK_OBJECT_POSITIVE_INTEGER || array->ptr->via.u64 < 1 ||
        array->ptr->via.u64 > TOURNAMENT_VERSION) {
        return FAIL(error, "its record is damaged, or from a later release");
    }
    bool is_read = codec_read(array->ptr + 1, array->size - 1, &STORED, record, error);
    settings_upgrade(&record->hosted.terms.settings);
    record->hosted.version = (int32_t)array->ptr->via.u64;
    record->hosted.entrants = record->entrants;
    record->hosted.corrections = record->corrections;
    return is_read;
}

static bool take_up(hosted_tournament_t *hosted, const store_tournament_t *stored, micros_t now,
                    error_text_t *error)
{
    const hosted_record_t *record = &hosted->record;
    if (record->has_started) {
        /* The clock ran on while the server was down, so the evening ends when it was to end. */
        int64_t left = record->end_date - server_date(hosted->config);
        hosted->closes = now + SECONDS(max_i64(0, min_i64(left, record->terms.seconds)));
        return rebuild(hosted, stored->rulings, stored->ruling_count, error);
    }
    if (record->start_date && !record->is_cancelled) {
        /* If the time passed while the server was down, give people a moment to enter. */
        int64_t left = record->start_date - server_date(hosted->config);
        hosted->starts = now + SECONDS(left > 0 ? left : record->terms.no_show_seconds);
    }
    return true;
}

void hosted_list_restore(hosted_tournaments_t *tournaments, const store_tournament_t *stored,
                         micros_t now)
{
    msgpack_zone zone;
    if (!msgpack_zone_init(&zone, MSGPACK_ZONE_CHUNK_SIZE)) {
        abort();
    }
    stored_record_t record;
    error_text_t error;
    tournaments->last_id = max_i32(tournaments->last_id, stored->id);
    hosted_tournament_t *hosted = read_record(stored->record, &zone, &record, &error)
                                      ? hosted_list_add(tournaments, stored->id, &record.hosted)
                                      : NULL;
    msgpack_zone_destroy(&zone);
    if (!hosted || !take_up(hosted, stored, now, &error)) {
        SERVER_WARN(tournaments->table->config, "tournament %d cannot go on: %s", stored->id,
                    error.text);
        if (hosted) {
            hosted->record.is_cancelled = true;
        }
    }
    hosted_list_pack_idle(tournaments);
}
