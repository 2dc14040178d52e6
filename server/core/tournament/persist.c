#include "server/core/tournament/persist.h"

#include "base/alloc.h"
#include "protocol/framing.h"
#include "protocol/tournament_records.h"
#include "server/core/store_requests.h"

#include <stdlib.h>
#include <string.h>

#define RETRY_PERIOD SECONDS(5)

/* A record, with room for all its entrants. */
typedef struct {
    hosted_record_t hosted;
    entrant_t entrants[ENTRANTS_MAX];
} stored_t;

/* A stored format: fields are only ever appended. The version goes before them. */
/* clang-format off */
RECORD(ENTRANT, entrant_t,
    {ONE(entrant_t, name), TEXT},
    {ONE(entrant_t, is_owned), SWITCH},
    {ONE(entrant_t, withdrawn), SWITCH},
    {ONE(entrant_t, no_shows), NUMBER(0, HOSTED_NO_SHOWS_MAX)},
    {ONE(entrant_t, is_out), SWITCH},
    {ONE(entrant_t, skipped_rounds), COUNT});

RECORD(CUP, stored_t,
    {ONE(stored_t, hosted.terms), NESTED(TOURNAMENT_TERMS_RECORD)},
    {ONE(stored_t, hosted.has_started), SWITCH},
    {ONE(stored_t, hosted.is_cancelled), SWITCH},
    {ONE(stored_t, hosted.seed), LONG_NUMBER(0, INT64_MAX)},
    {ONE(stored_t, hosted.start_date), LONG_NUMBER(0, (int64_t)1 << 40)},
    {LIST(stored_t, entrants, hosted.entrant_count), NESTED(ENTRANT)},
    {ONE(stored_t, hosted.maze_text), SPAN(FRAME_SIZE_MAX)});
/* clang-format on */

static void write_record(bytes_t *out, const hosted_record_t *record)
{
    stored_t stored = {.hosted = *record};
    memcpy(stored.entrants, record->entrants, (size_t)record->entrant_count * sizeof(entrant_t));
    codec_write(out, record->has_started ? record->version : TOURNAMENT_VERSION, &CUP, &stored);
}

static void answer_peers(hosted_tournament_t *hosted, const char *fault)
{
    const tournament_answer_t plain = {.id = hosted->id};
    LIST_EACH (node, &hosted->state->peers) {
        peer_t *peer = SERVER_PEER(node);
        bool has_ordered = hosted->order_answer && peer->awaited_hosted == hosted->order_ticket;
        if (has_ordered || peer->awaited_hosted == hosted->id) {
            peer->awaited_hosted = 0;
            peer_send(peer, MSG_TOURNAMENT_ANSWER, has_ordered ? hosted->order_answer : &plain);
            if (fault) {
                peer_notify(peer,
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
        SERVER_WARN(hosted->state, "tournament %d waits, since it cannot be saved: %s", hosted->id,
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
    persist_write(asker, now);
}

void persist_write(hosted_tournament_t *hosted, micros_t now)
{
    size_t count = 0;
    for (int32_t i = 0; i < hosted->active_count; i++) {
        count += hosted->active[i].state == ACTIVE_RULED;
    }
    if (hosted->is_writing || now < hosted->may_write || (!hosted->is_changed && count == 0)) {
        return;
    }
    hosted->written_rulings = alloc_zeroed(count + 1, sizeof *hosted->written_rulings);
    for (int32_t i = 0, taken = 0; i < hosted->active_count; i++) {
        if (hosted->active[i].state == ACTIVE_RULED) {
            hosted->active[i].state = ACTIVE_WRITTEN;
            hosted->written_rulings[taken++] = hosted->active[i].ruling;
        }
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
    if (!hosted->state->config.keeps_tournaments) {
        end_write(hosted, NULL, now);
    } else if (!store_request_send(hosted->state, &request, on_written, hosted)) {
        end_write(hosted, "too many are waiting for the disk", now);
    }
}

static bool read_record(span_t bytes, msgpack_zone *zone, stored_t *record, error_text_t *error)
{
    msgpack_object value;
    if (!framing_scan(bytes) ||
        msgpack_unpack((const char *)bytes.data, bytes.size, NULL, zone, &value) !=
            MSGPACK_UNPACK_SUCCESS ||
        value.type != MSGPACK_OBJECT_ARRAY || value.via.array.size == 0 ||
        value.via.array.ptr[0].type != MSGPACK_OBJECT_POSITIVE_INTEGER ||
        value.via.array.ptr[0].via.u64 < 1 || value.via.array.ptr[0].via.u64 > TOURNAMENT_VERSION) {
        return FAIL(error, "its record is damaged, or from a later release");
    }
    bool is_read =
        codec_read(value.via.array.ptr + 1, value.via.array.size - 1, &CUP, record, error);
    record->hosted.version = (int32_t)value.via.array.ptr[0].via.u64;
    record->hosted.entrants = record->entrants;
    return is_read;
}

static bool take_up(hosted_tournament_t *hosted, const store_tournament_t *stored, micros_t now,
                    error_text_t *error)
{
    const hosted_record_t *record = &hosted->record;
    const server_config_t *config = &hosted->state->config;
    if (!record->has_started) {
        if (record->start_date && !record->is_cancelled) {
            /* Those who meant to enter get a moment, if the time passed while the server was down.
             */
            int64_t left = record->start_date - (config->date ? config->date(config->context) : 0);
            hosted->starts = now + SECONDS(left > 0 ? left : record->terms.no_show_seconds);
        }
        return true;
    }
    return hosted_restore(hosted, stored->rulings, stored->ruling_count, error);
}

void persist_restore(hosted_tournaments_t *tournaments, server_state_t *state,
                     const store_tournament_t *stored, micros_t now)
{
    msgpack_zone zone;
    if (!msgpack_zone_init(&zone, MSGPACK_ZONE_CHUNK_SIZE)) {
        abort();
    }
    stored_t record;
    error_text_t error;
    tournaments->last_id = max_i32(tournaments->last_id, stored->id);
    hosted_tournament_t *hosted =
        read_record(stored->record, &zone, &record, &error)
            ? hosted_list_add(tournaments, state, stored->id, &record.hosted)
            : NULL;
    msgpack_zone_destroy(&zone);
    if (!hosted || !take_up(hosted, stored, now, &error)) {
        SERVER_WARN(state, "tournament %d cannot go on: %s", stored->id, error.text);
        if (hosted) {
            hosted->record.is_cancelled = true;
        }
    }
    hosted_list_pack_idle(tournaments);
}
