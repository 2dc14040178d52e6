#include "server/core/cup/keeping.h"

#include "base/alloc.h"
#include "protocol/framing.h"
#include "protocol/tournament_records.h"
#include "server/core/errands.h"

#include <stdlib.h>
#include <string.h>

#define RETRY_PERIOD SECONDS(5)

/* A record, with room for all its entrants. */
typedef struct {
    cup_record_t cup;
    entrant_t entrants[ENTRANTS_MAX];
} stored_t;

/* A stored format: fields are only ever appended. The version goes before them. */
/* clang-format off */
RECORD(ENTRANT, entrant_t,
    {ONE(entrant_t, name), TEXT},
    {ONE(entrant_t, is_owned), SWITCH},
    {ONE(entrant_t, withdrawn), SWITCH},
    {ONE(entrant_t, no_shows), NUMBER(0, CUP_NO_SHOWS_MAX)},
    {ONE(entrant_t, is_out), SWITCH},
    {ONE(entrant_t, skipped_rounds), COUNT});

RECORD(CUP, stored_t,
    {ONE(stored_t, cup.terms), NESTED(TOURNAMENT_TERMS_RECORD)},
    {ONE(stored_t, cup.has_started), SWITCH},
    {ONE(stored_t, cup.is_cancelled), SWITCH},
    {ONE(stored_t, cup.seed), LONG_NUMBER(0, INT64_MAX)},
    {ONE(stored_t, cup.start_date), LONG_NUMBER(0, (int64_t)1 << 40)},
    {LIST(stored_t, entrants, cup.entrant_count), NESTED(ENTRANT)},
    {ONE(stored_t, cup.maze_text), SPAN(FRAME_SIZE_MAX)});
/* clang-format on */

static void write_record(bytes_t *out, const cup_record_t *record)
{
    stored_t stored = {.cup = *record};
    memcpy(stored.entrants, record->entrants, (size_t)record->entrant_count * sizeof(entrant_t));
    record_write(out, record->has_started ? record->version : TOURNAMENT_VERSION, &CUP, &stored);
}

static void answer_peers(cup_t *cup, const char *fault)
{
    const tournament_answer_t plain = {.id = cup->id};
    LIST_EACH (node, &cup->host->peers) {
        peer_t *peer = HOST_PEER(node);
        bool has_ordered = cup->order_answer && peer->awaited_cup == cup->order_ticket;
        if (has_ordered || peer->awaited_cup == cup->id) {
            peer->awaited_cup = 0;
            peer_send(peer, MSG_TOURNAMENT_ANSWER, has_ordered ? cup->order_answer : &plain);
            if (fault) {
                peer_notify(peer,
                            "the server cannot save the tournament, which waits until it can");
            }
        }
    }
    free(cup->order_answer);
    cup->order_answer = NULL;
}

/* `fault` is NULL if all went well. */
static void end_write(cup_t *cup, const char *fault, micros_t now)
{
    bool had_record = cup->written_record.size > 0;
    for (int32_t i = 0; i < cup->table_count; i++) {
        if (cup->tables[i].state == TABLE_WRITTEN) {
            cup->tables[i].state = fault ? TABLE_RULED : TABLE_KEPT;
        }
    }
    if (fault) {
        HOST_WARN(cup->host, "tournament %d waits, since it cannot be saved: %s", cup->id, fault);
        cup->is_changed |= had_record;
        cup->may_write = now + RETRY_PERIOD;
    } else {
        cup->has_erasure &= cup->is_changed;
    }
    cup->is_writing = false;
    bytes_free(&cup->written_record);
    free(cup->written_rulings);
    cup->written_rulings = NULL;
    cup_count_rulings(cup);
    if (had_record && (fault || !cup->is_changed)) {
        answer_peers(cup, fault);
    }
}

static void on_written(void *asker, const store_reply_t *reply, micros_t now)
{
    end_write(asker, reply->status == STORE_DONE ? NULL : reply->problem.text, now);
    keeping_write(asker, now);
}

void keeping_write(cup_t *cup, micros_t now)
{
    size_t count = 0;
    for (int32_t i = 0; i < cup->table_count; i++) {
        count += cup->tables[i].state == TABLE_RULED;
    }
    if (cup->is_writing || now < cup->may_write || (!cup->is_changed && count == 0)) {
        return;
    }
    cup->written_rulings = alloc_zeroed(count + 1, sizeof *cup->written_rulings);
    for (int32_t i = 0, taken = 0; i < cup->table_count; i++) {
        if (cup->tables[i].state == TABLE_RULED) {
            cup->tables[i].state = TABLE_WRITTEN;
            cup->written_rulings[taken++] = cup->tables[i].ruling;
        }
    }
    if (cup->is_changed) {
        write_record(&cup->written_record, &cup->record);
    }
    cup->is_changed = false;
    cup->is_writing = true;
    store_request_t request = {
        .kind = STORE_TOURNAMENT,
        .as.tournament = {cup->id, bytes_span(&cup->written_record), cup->written_rulings, count,
                          .erases = cup->has_erasure},
    };
    if (!cup->host->config.keeps_tournaments) {
        end_write(cup, NULL, now);
    } else if (!errand_ask(cup->host, &request, on_written, cup)) {
        end_write(cup, "too many are waiting for the disk", now);
    }
}

static bool read_record(span_t bytes, msgpack_zone *zone, stored_t *record, problem_t *problem)
{
    msgpack_object value;
    if (!framing_scan(bytes) ||
        msgpack_unpack((const char *)bytes.data, bytes.size, NULL, zone, &value) !=
            MSGPACK_UNPACK_SUCCESS ||
        value.type != MSGPACK_OBJECT_ARRAY || value.via.array.size == 0 ||
        value.via.array.ptr[0].type != MSGPACK_OBJECT_POSITIVE_INTEGER ||
        value.via.array.ptr[0].via.u64 < 1 || value.via.array.ptr[0].via.u64 > TOURNAMENT_VERSION) {
        return FAIL(problem, "its record is damaged, or from a later release");
    }
    bool is_read =
        record_read(value.via.array.ptr + 1, value.via.array.size - 1, &CUP, record, problem);
    record->cup.version = (int32_t)value.via.array.ptr[0].via.u64;
    record->cup.entrants = record->entrants;
    return is_read;
}

static bool take_up(cup_t *cup, const store_tournament_t *stored, micros_t now, problem_t *problem)
{
    const cup_record_t *record = &cup->record;
    const server_config_t *config = &cup->host->config;
    if (!record->has_started) {
        if (record->start_date && !record->is_cancelled) {
            /* Those who meant to enter get a moment, if the time passed while the server was down.
             */
            int64_t left = record->start_date - (config->date ? config->date(config->context) : 0);
            cup->starts = now + SECONDS(left > 0 ? left : record->terms.no_show_seconds);
        }
        return true;
    }
    return cup_restore(cup, stored->rulings, stored->ruling_count, problem);
}

void keeping_restore(cups_t *cups, host_t *host, const store_tournament_t *stored, micros_t now)
{
    msgpack_zone zone;
    if (!msgpack_zone_init(&zone, MSGPACK_ZONE_CHUNK_SIZE)) {
        abort();
    }
    stored_t record;
    problem_t problem;
    cups->last_id = max_i32(cups->last_id, stored->id);
    cup_t *cup = read_record(stored->record, &zone, &record, &problem)
                     ? cups_add(cups, host, stored->id, &record.cup)
                     : NULL;
    msgpack_zone_destroy(&zone);
    if (!cup || !take_up(cup, stored, now, &problem)) {
        HOST_WARN(host, "tournament %d cannot go on: %s", stored->id, problem.text);
        if (cup) {
            cup->record.is_cancelled = true;
        }
    }
    cups_pack_idle(cups);
}
