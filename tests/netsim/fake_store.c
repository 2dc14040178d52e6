#include "tests/netsim/fake_store.h"

#include "base/text.h"
#include "platform/fingerprint.h"
#include "platform/name_keys.h"
#include "protocol/replay/build.h"

#include <stdio.h>
#include <string.h>

enum { SMALL_CHUNK = 500 }; /* so that even a short match's replay takes several */

bool fake_store_take(fake_store_t *fake_store, const store_request_t *request)
{
    if (fake_store->waiting_count == FAKE_STORE_WAITING_MAX) {
        return false;
    }
    fake_store->waiting[fake_store->waiting_count++] = *request;
    return true;
}

static fake_store_name_t *find(fake_store_t *fake_store, const char *name)
{
    for (int32_t i = 0; i < fake_store->name_count; i++) {
        if (text_equal_any_case(fake_store->names[i].claim.name, name)) {
            return &fake_store->names[i];
        }
    }
    return NULL;
}

fake_store_name_t *fake_store_enrol(fake_store_t *fake_store, name_claim_t claim, int32_t rating)
{
    if (!find(fake_store, claim.name) && claim.secret[0] &&
        fake_store->name_count < FAKE_STORE_NAMES_MAX) {
        fake_store->names[fake_store->name_count++] =
            (fake_store_name_t){.claim = claim, .rating = rating};
    }
    return find(fake_store, claim.name);
}

static bool lacks_code(const fake_store_t *fake_store, const name_claim_t *asked)
{
    for (int32_t i = 0; i < fake_store->reserved_count; i++) {
        if (text_equal_any_case(fake_store->reserved[i].name, asked->name)) {
            return !asked->secret[0] || strcmp(fake_store->reserved[i].code, asked->code) != 0;
        }
    }
    return false;
}

static void invite(fake_store_t *fake_store, const store_invite_t *request,
                   store_invited_t *invited)
{
    for (int32_t i = 0; i < request->count && fake_store->reserved_count < FAKE_STORE_NAMES_MAX;
         i++) {
        if (!find(fake_store, request->names[i])) {
            name_claim_t *reserved = &fake_store->reserved[fake_store->reserved_count++];
            text_copy(reserved->name, NAME_SIZE, request->names[i]);
            snprintf(reserved->code, NAME_CODE_SIZE, "CODE-%.16s", request->names[i]);
            text_copy(invited->codes[i], NAME_CODE_SIZE, reserved->code);
        }
    }
}

/* The key of a signed join is kept as if it were the secret. */
static void claim(fake_store_t *fake_store, store_claim_t request, store_reply_t *reply)
{
    store_claimed_t *claimed = &reply->as.claimed;
    const signature_t *own = &request.signatures.own;
    if (public_key_is_set(&own->key) && !signature_is_valid(own, request.statement)) {
        reply->status = STORE_REFUSED;
        error_set(&reply->error, "the signature is wrong");
        return;
    }
    for (int32_t i = 0; i < request.count && public_key_is_set(&own->key); i++) {
        hex_format(own->key.bytes, sizeof own->key.bytes, request.names[i].secret);
    }
    claimed->count = request.count;
    for (int32_t i = 0; i < request.count; i++) {
        const name_claim_t *asked = &request.names[i];
        if (!find(fake_store, asked->name) && lacks_code(fake_store, asked)) {
            claimed->names[i].state = CLAIM_RESERVED;
            continue;
        }
        const fake_store_name_t *known = fake_store_enrol(fake_store, *asked, 1500);
        claimed->names[i].state = CLAIM_FREE;
        if (known) {
            bool ours = strcmp(known->claim.secret, asked->secret) == 0;
            claimed->names[i].state = ours ? CLAIM_OURS : CLAIM_TAKEN;
            claimed->names[i].rating = known->rating;
            claimed->names[i].ladder = known->ladder;
            text_copy(claimed->names[i].name, NAME_SIZE, known->claim.name);
        }
    }
}

static void keep_ruling(fake_store_t *fake_store, int32_t tournament, const ruling_t *ruling)
{
    if (tournament == 1 && fake_store->ruling_count < FAKE_STORE_RULINGS_MAX) {
        fake_store->rulings[fake_store->ruling_count++] = *ruling;
    }
}

static void keep_tournament(fake_store_t *fake_store, const store_tournament_t *request)
{
    if (request->id == 1 && request->record.size > 0) {
        fake_store->tournament.size = 0;
        bytes_add(&fake_store->tournament, request->record.data, request->record.size);
    }
    for (size_t i = 0; i < request->ruling_count; i++) {
        keep_ruling(fake_store, request->id, &request->rulings[i]);
    }
}

static void build_replay(const replay_job_t *job, bytes_t *out)
{
    bytes_t recipe = {0};
    job->pack(job->source, &recipe);
    decoder_t *decoder = decoder_create(FROM_SERVER);
    replay_build_t *build = replay_build_open(bytes_span(&recipe), decoder);
    while (build && replay_build_step(build)) {
    }
    if (build) {
        replay_build_write(build, out);
    }
    replay_build_close(build);
    decoder_destroy(decoder);
    bytes_free(&recipe);
}

static void save(fake_store_t *fake_store, const store_save_t *request, store_saved_t *saved)
{
    /* As in the real store, a match that comes again gets its first answer again. */
    const result_t *last = &fake_store->last_save.result;
    if (strcmp(last->match, request->result.match) == 0) {
        for (int32_t seat = 0; seat < last->seats; seat++) {
            if (last->standings[seat].score != request->result.standings[seat].score) {
                error_set(&fake_store->fault, "a match has ended twice, with other scores");
            }
        }
        *saved = fake_store->last_saved;
        return;
    }
    fake_store->saves++;
    keep_ruling(fake_store, request->tournament, &request->ruling);
    fake_store->last_save = *request;
    fake_store->last_replay.size = 0;
    build_replay(&request->replay, &fake_store->last_replay);
    error_text_t error;
    replay_t *replay = replay_open(bytes_span(&fake_store->last_replay), &error);
    if (!replay || !replay_verify(replay, &error)) {
        error_set(&fake_store->fault, "the match's replay is wrong: %s", error.text);
    }
    replay_close(replay);
    bool all_forfeited =
        request->result.ending == ENDED_BY_FORFEIT && request->result.winner == NO_SEAT;
    saved->rated = request->rated && !all_forfeited &&
                   find(fake_store, request->result.standings[0].name) &&
                   find(fake_store, request->result.standings[1].name);
    for (int32_t seat = 0; seat < 2 && saved->rated; seat++) {
        fake_store_name_t *player = find(fake_store, request->result.standings[seat].name);
        saved->ratings_before[seat] = player->rating;
        player->rating +=
            request->result.winner == seat ? FAKE_STORE_RATING_STEP : -FAKE_STORE_RATING_STEP;
        saved->ratings_after[seat] = player->rating;
    }
    fake_store->last_saved = *saved;
}

static void fetch(const fake_store_t *fake_store, const store_replay_t *request,
                  store_reply_t *reply)
{
    store_chunk_t *chunk = &reply->as.chunk;
    if (strcmp(request->match, fake_store->last_save.result.match) != 0 ||
        (size_t)request->offset >= fake_store->last_replay.size) {
        reply->status = STORE_REFUSED;
        error_set(&reply->error, "no such match");
        return;
    }
    chunk->offset = request->offset;
    chunk->total = (int32_t)fake_store->last_replay.size;
    chunk->size = min_i32(SMALL_CHUNK, chunk->total - chunk->offset);
    memcpy(chunk->data, fake_store->last_replay.data + chunk->offset, (size_t)chunk->size);
}

static void brief(fake_store_t *fake_store, const store_briefing_t *request,
                  store_briefed_t *briefed)
{
    int32_t day = request->settings.daily;
    fake_store_name_t *player = find(fake_store, request->name);
    if (request->gives_attempt_back && player) {
        player->attempted_day = day - 1;
        return;
    }
    fake_store->briefings++;
    if (day > fake_store->day) {
        fake_store->day = day;
        fake_store->daily_seed = request->fresh_seed;
    }
    briefed->seed = fake_store->daily_seed;
    briefed->solo.top_score = FAKE_STORE_TOP_SCORE;
    if (player && day > player->attempted_day) {
        player->attempted_day = day;
        briefed->solo.is_first_attempt = true;
    }
}

static void answer(fake_store_t *fake_store, const store_request_t *request, store_reply_t *reply)
{
    if (fake_store->disk_full) {
        reply->status = STORE_FAILED;
        error_set(&reply->error, "the disk is full");
    } else if (request->kind == STORE_CLAIM) {
        claim(fake_store, request->as.claim, reply);
    } else if (request->kind == STORE_SAVE) {
        save(fake_store, &request->as.save, &reply->as.saved);
    } else if (request->kind == STORE_BRIEFING) {
        brief(fake_store, &request->as.briefing, &reply->as.briefed);
    } else if (request->kind == STORE_QUERY) {
        reply->as.page.query = request->as.query.scores;
        reply->as.page.summary.matches = request->as.query.own;
    } else if (request->kind == STORE_TOURNAMENT) {
        keep_tournament(fake_store, &request->as.tournament);
    } else if (request->kind == STORE_INVITE) {
        invite(fake_store, &request->as.invite, &reply->as.invited);
    } else if (request->kind == STORE_REPLAY) {
        fetch(fake_store, &request->as.replay, reply);
    }
}

void fake_store_answer(fake_store_t *fake_store, server_t *server, micros_t now)
{
    for (int32_t i = 0; i < fake_store->waiting_count && !fake_store->waits; i++) {
        const store_request_t *request = &fake_store->waiting[i];
        store_reply_t reply = {.kind = request->kind, .ticket = request->ticket};
        answer(fake_store, request, &reply);
        if (request->kind == STORE_SAVE) {
            request->as.save.replay.release(request->as.save.replay.source);
        }
        server_take_store_reply(server, &reply, now);
    }
    fake_store->waiting_count = fake_store->waits ? fake_store->waiting_count : 0;
}
