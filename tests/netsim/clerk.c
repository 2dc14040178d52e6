#include "tests/netsim/clerk.h"

#include "base/text.h"
#include "protocol/replay.h"

#include <stdio.h>
#include <string.h>

enum { SMALL_CHUNK = 500 }; /* so that even a short match's replay takes several */

bool clerk_take(clerk_t *clerk, const store_request_t *request)
{
    if (clerk->waiting_count == CLERK_WAITING_MAX) {
        return false;
    }
    clerk->waiting[clerk->waiting_count++] = *request;
    return true;
}

static clerk_name_t *find(clerk_t *clerk, const char *name)
{
    for (int32_t i = 0; i < clerk->name_count; i++) {
        if (text_equal_any_case(clerk->names[i].claim.name, name)) {
            return &clerk->names[i];
        }
    }
    return NULL;
}

clerk_name_t *clerk_enrol(clerk_t *clerk, name_claim_t claim, int32_t rating)
{
    if (!find(clerk, claim.name) && claim.secret[0] && clerk->name_count < CLERK_NAMES_MAX) {
        clerk->names[clerk->name_count++] = (clerk_name_t){claim, rating, LADDER_ANY};
    }
    return find(clerk, claim.name);
}

static bool lacks_code(const clerk_t *clerk, const name_claim_t *asked)
{
    for (int32_t i = 0; i < clerk->reserved_count; i++) {
        if (text_equal_any_case(clerk->reserved[i].name, asked->name)) {
            return !asked->secret[0] || strcmp(clerk->reserved[i].code, asked->code) != 0;
        }
    }
    return false;
}

static void invite(clerk_t *clerk, const store_invite_t *request, store_invited_t *invited)
{
    for (int32_t i = 0; i < request->count && clerk->reserved_count < CLERK_NAMES_MAX; i++) {
        if (!find(clerk, request->names[i])) {
            name_claim_t *reserved = &clerk->reserved[clerk->reserved_count++];
            text_copy(reserved->name, NAME_SIZE, request->names[i]);
            snprintf(reserved->code, NAME_CODE_SIZE, "CODE-%.16s", request->names[i]);
            text_copy(invited->codes[i], NAME_CODE_SIZE, reserved->code);
        }
    }
}

static void claim(clerk_t *clerk, const store_claim_t *request, store_claimed_t *claimed)
{
    claimed->count = request->count;
    for (int32_t i = 0; i < request->count; i++) {
        const name_claim_t *asked = &request->names[i];
        if (!find(clerk, asked->name) && lacks_code(clerk, asked)) {
            claimed->names[i].state = CLAIM_RESERVED;
            continue;
        }
        const clerk_name_t *known = clerk_enrol(clerk, *asked, 1500);
        claimed->names[i].state = CLAIM_FREE;
        if (known) {
            bool ours = strcmp(known->claim.secret, request->names[i].secret) == 0;
            claimed->names[i].state = ours ? CLAIM_OURS : CLAIM_TAKEN;
            claimed->names[i].rating = known->rating;
            claimed->names[i].ladder = known->ladder;
            text_copy(claimed->names[i].name, NAME_SIZE, known->claim.name);
        }
    }
}

static void keep_ruling(clerk_t *clerk, int32_t tournament, const ruling_t *ruling)
{
    if (tournament == 1 && clerk->ruling_count < CLERK_RULINGS_MAX) {
        clerk->rulings[clerk->ruling_count++] = *ruling;
    }
}

static void keep_tournament(clerk_t *clerk, const store_tournament_t *request)
{
    if (request->id == 1 && request->record.size > 0) {
        clerk->tournament.size = 0;
        bytes_add(&clerk->tournament, request->record.data, request->record.size);
    }
    for (size_t i = 0; i < request->ruling_count; i++) {
        keep_ruling(clerk, request->id, &request->rulings[i]);
    }
}

static void save(clerk_t *clerk, const store_save_t *request, store_saved_t *saved)
{
    clerk->saves++;
    keep_ruling(clerk, request->tournament, &request->ruling);
    clerk->last_save = *request;
    clerk->last_replay.size = 0;
    request->replay.build(request->replay.source, &clerk->last_replay);
    problem_t problem;
    replay_t *replay = replay_open(bytes_span(&clerk->last_replay), &problem);
    if (!replay || !replay_verify(replay, &problem)) {
        problem_set(&clerk->fault, "the match's replay is wrong: %s", problem.text);
    }
    replay_close(replay);
    bool all_forfeited =
        request->result.ending == ENDED_BY_FORFEIT && request->result.winner == NO_SEAT;
    saved->rated = request->rated && !all_forfeited;
    for (int32_t seat = 0; seat < 2 && saved->rated; seat++) {
        clerk_name_t *player = find(clerk, request->result.standings[seat].name);
        saved->ratings_before[seat] = player->rating;
        player->rating += request->result.winner == seat ? CLERK_RATING_STEP : -CLERK_RATING_STEP;
        saved->ratings_after[seat] = player->rating;
    }
}

static void fetch(const clerk_t *clerk, const store_replay_t *request, store_reply_t *reply)
{
    store_chunk_t *chunk = &reply->as.chunk;
    if (strcmp(request->match, clerk->last_save.result.match) != 0 ||
        (size_t)request->offset >= clerk->last_replay.size) {
        reply->status = STORE_REFUSED;
        problem_set(&reply->problem, "no such match");
        return;
    }
    chunk->offset = request->offset;
    chunk->total = (int32_t)clerk->last_replay.size;
    chunk->size = min_i32(SMALL_CHUNK, chunk->total - chunk->offset);
    memcpy(chunk->data, clerk->last_replay.data + chunk->offset, (size_t)chunk->size);
}

static void answer(clerk_t *clerk, const store_request_t *request, store_reply_t *reply)
{
    if (clerk->disk_full) {
        reply->status = STORE_FAILED;
        problem_set(&reply->problem, "the disk is full");
    } else if (request->kind == STORE_CLAIM) {
        claim(clerk, &request->as.claim, &reply->as.claimed);
    } else if (request->kind == STORE_SAVE) {
        save(clerk, &request->as.save, &reply->as.saved);
    } else if (request->kind == STORE_QUERY) {
        reply->as.page.query = request->as.query.scores;
        reply->as.page.summary.matches = request->as.query.own;
    } else if (request->kind == STORE_TOURNAMENT) {
        keep_tournament(clerk, &request->as.tournament);
    } else if (request->kind == STORE_INVITE) {
        invite(clerk, &request->as.invite, &reply->as.invited);
    } else if (request->kind == STORE_REPLAY) {
        fetch(clerk, &request->as.replay, reply);
    }
}

void clerk_answer(clerk_t *clerk, server_t *server, micros_t now)
{
    for (int32_t i = 0; i < clerk->waiting_count && !clerk->waits; i++) {
        const store_request_t *request = &clerk->waiting[i];
        store_reply_t reply = {.kind = request->kind, .ticket = request->ticket};
        answer(clerk, request, &reply);
        if (request->kind == STORE_SAVE) {
            request->as.save.replay.release(request->as.save.replay.source);
        }
        server_take_store_reply(server, &reply, now);
    }
    clerk->waiting_count = clerk->waits ? clerk->waiting_count : 0;
}
