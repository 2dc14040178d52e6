#include "server/core/cup/cup.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"
#include "protocol/names.h"
#include "server/core/cup/keeping.h"
#include "server/core/room.h"

#include <stdlib.h>
#include <string.h>

/* Never 0, which stands for a hash not yet worked out. */
static uint64_t hash_of_name(const char *name)
{
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    uint64_t hash = 0;
    for (const char *at = key; *at; at++) {
        hash = hash_add(hash, *at);
    }
    return hash | 1;
}

cup_t *cups_find(const cups_t *cups, int64_t id)
{
    for (int32_t i = 0; i < cups->count; i++) {
        if (cups->items[i]->id == id) {
            return cups->items[i];
        }
    }
    return NULL;
}

static void destroy(cup_t *cup)
{
    tournament_destroy(cup->tournament);
    free(cup->placings);
    bytes_free(&cup->maze_text);
    free(cup);
}

/* A cancelled one may still have a match to play out, whose room it alone would let go. */
static bool is_at_rest(const cup_t *cup)
{
    return cup_is_over(cup) && cup->table_count == 0 && !cup->is_writing;
}

/* Returns its id, or 0. */
static int32_t forget_oldest(cups_t *cups)
{
    for (int32_t i = 0; i < cups->count; i++) {
        int32_t id = cups->items[i]->id;
        if (is_at_rest(cups->items[i])) {
            destroy(cups->items[i]);
            for (cups->count--; i < cups->count; i++) {
                cups->items[i] = cups->items[i + 1];
            }
            return id;
        }
    }
    return 0;
}

cup_t *cups_add(cups_t *cups, host_t *host, int32_t id, const cup_record_t *record)
{
    int32_t displaced = cups->count == CUPS_KEPT_MAX ? forget_oldest(cups) : 0;
    if (cups->count == CUPS_KEPT_MAX) {
        return NULL;
    }
    cup_t *cup = alloc_zeroed(1, sizeof *cup);
    cup->host = host;
    cup->id = id;
    cup->displaced = displaced;
    cup->starts = NEVER;
    cup->record = *record;
    bytes_add(&cup->maze_text, record->maze_text.data, record->maze_text.size);
    cup->record.maze_text = bytes_span(&cup->maze_text);
    for (int32_t i = 0; i < record->entrant_count; i++) {
        cup->record.entrants[i].hash = hash_of_name(record->entrants[i].name);
    }
    cups->last_id = max_i32(cups->last_id, id);
    cups->items[cups->count++] = cup;
    return cup;
}

void cups_free(cups_t *cups)
{
    for (int32_t i = 0; i < cups->count; i++) {
        destroy(cups->items[i]);
    }
}

static void rename_entrant(cup_t *cup, int32_t place, const char *name)
{
    entrant_t *entrant = &cup->record.entrants[place];
    text_copy(entrant->name, NAME_SIZE, name);
    entrant->hash = hash_of_name(name);
    if (cup->tournament) {
        text_copy(cup->tournament->plan.names[place], NAME_SIZE, name);
    }
}

void cups_amend(cups_t *cups, const store_amend_t *amend, micros_t now)
{
    for (int32_t i = 0; i < cups->count; i++) {
        cup_t *cup = cups->items[i];
        int32_t place = cup_find_name(cup, amend->name);
        if (place == NOBODY) {
            continue;
        }
        cup->is_changed = true;
        cup->record.entrants[place].is_owned = false;
        int32_t namesake = cup_find_name(cup, amend->new_name);
        if (amend->action == AMEND_RENAME && (namesake == NOBODY || namesake == place)) {
            rename_entrant(cup, place, amend->new_name);
        } else if (amend->action != AMEND_FREE) {
            rename_entrant(cup, place, ERASED_NAME);
            cup_withdraw(cup, place);
            cup->has_erasure = true;
        }
        keeping_write(cup, now);
    }
}

tournament_state_t cup_state(const cup_t *cup)
{
    return cup->record.is_cancelled              ? TOURNAMENT_CANCELLED
           : !cup->tournament                    ? TOURNAMENT_WAITING
           : tournament_is_over(cup->tournament) ? TOURNAMENT_FINISHED
                                                 : TOURNAMENT_RUNNING;
}

bool cup_start(cup_t *cup, problem_t *problem)
{
    cup_record_t *record = &cup->record;
    tournament_plan_t plan = {
        .format = record->terms.format,
        .swiss_rounds = min_i32(record->terms.swiss_rounds, (record->entrant_count + 1) / 2),
        .by_lot = record->terms.by_lot,
        .seed = record->seed,
        .has_secret_seeds = !record->terms.settings.has_seed,
        .entrants = record->entrant_count,
    };
    for (int32_t i = 0; i < plan.entrants; i++) {
        memcpy(plan.names[i], record->entrants[i].name, NAME_SIZE);
    }
    cup->tournament = tournament_create(&plan, problem);
    if (!cup->tournament) {
        return false;
    }
    cup->placings = alloc_zeroed(ENTRANTS_MAX, sizeof *cup->placings);
    tournament_standings(cup->tournament, cup->placings);
    cup->starts = NEVER;
    cup->is_changed |= !record->has_started;
    record->has_started = true;
    return true;
}

void cup_cancel(cup_t *cup)
{
    cup->record.is_cancelled = cup->is_changed = true;
    cup->starts = NEVER;
}

void cup_count_rulings(cup_t *cup)
{
    int32_t count = cup->table_count;
    cup->table_count = 0;
    for (int32_t i = 0; i < count; i++) {
        problem_t problem;
        if (cup->tables[i].state != TABLE_KEPT) {
            cup->tables[cup->table_count++] = cup->tables[i];
        } else if (!tournament_decide(cup->tournament, &cup->tables[i].ruling, &problem)) {
            HOST_WARN(cup->host, "tournament %d: %s", cup->id, problem.text);
        }
    }
    if (cup->table_count < count) {
        tournament_standings(cup->tournament, cup->placings);
        if (tournament_is_over(cup->tournament)) {
            HOST_LOG(cup->host, "tournament %d is over", cup->id);
        }
    }
}

const room_t *cup_room(const cup_t *cup, int32_t fixture)
{
    for (int32_t i = 0; i < cup->table_count; i++) {
        if (cup->tables[i].ruling.fixture == fixture) {
            return cup->tables[i].room;
        }
    }
    return NULL;
}

static int32_t find(const cup_t *cup, const char *name, uint64_t hash)
{
    for (int32_t place = 0; place < cup->record.entrant_count; place++) {
        const entrant_t *entrant = &cup->record.entrants[place];
        if (entrant->hash == hash && names_equal(entrant->name, name)) {
            return place;
        }
    }
    return NOBODY;
}

int32_t cup_find_name(const cup_t *cup, const char *name)
{
    return find(cup, name, hash_of_name(name));
}

int32_t cup_find_peer(const cup_t *cup, peer_t *peer)
{
    const person_t *person = &peer->people[0];
    if (!peer->welcomed || peer->closing || peer->people_count != 1) {
        return NOBODY;
    }
    peer->name_hash = peer->name_hash ? peer->name_hash : hash_of_name(person->name);
    int32_t place = find(cup, person->name, peer->name_hash);
    bool stands_in =
        place != NOBODY && cup->record.entrants[place].is_owned && person->kind != PLAYER_CLAIMED;
    return stands_in ? NOBODY : place;
}

bool cup_add_entrant(cup_t *cup, const char *name, problem_t *problem)
{
    cup_record_t *record = &cup->record;
    if (cup_find_name(cup, name) != NOBODY) {
        return FAIL(problem, "the tournament has a player called \"%s\" already", name);
    }
    if (record->entrant_count >= record->terms.most) {
        return FAIL(problem, "the tournament is full, with %d players", record->terms.most);
    }
    record->entrants[record->entrant_count] = (entrant_t){0};
    rename_entrant(cup, record->entrant_count++, name);
    cup->is_changed = true;
    return true;
}

void cup_withdraw(cup_t *cup, int32_t entrant)
{
    cup_record_t *record = &cup->record;
    cup->is_changed = true;
    if (record->has_started) {
        record->entrants[entrant].withdrawn = true;
        return;
    }
    for (record->entrant_count--; entrant < record->entrant_count; entrant++) {
        record->entrants[entrant] = record->entrants[entrant + 1];
    }
}
