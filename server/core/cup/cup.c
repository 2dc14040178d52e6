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
    for (int32_t i = cups->count - 1; i >= 0; i--) {
        if (cups->items[i]->id == id) {
            return cups->items[i];
        }
    }
    return NULL;
}

static void free_tournament(cup_t *cup)
{
    tournament_destroy(cup->tournament);
    free(cup->placings);
    free(cup->tables);
    cup->tournament = NULL;
    cup->placings = NULL;
    cup->tables = NULL;
}

static bool create_tournament(cup_t *cup, problem_t *problem)
{
    const cup_record_t *record = &cup->record;
    tournament_plan_t plan = {
        .format = record->terms.format,
        .swiss_rounds = min_i32(record->terms.swiss_rounds, (record->entrant_count + 1) / 2),
        .by_lot = record->terms.by_lot,
        .seed = record->seed,
        .has_secret_seeds = !record->terms.settings.has_seed,
        .entrants = record->entrant_count,
        .version = record->version,
    };
    for (int32_t i = 0; i < plan.entrants; i++) {
        plan.skipped_rounds[i] = record->entrants[i].skipped_rounds;
    }
    cup->tournament = tournament_create(&plan, problem);
    if (!cup->tournament) {
        return false;
    }
    cup->placings = alloc_zeroed(ENTRANTS_MAX, sizeof *cup->placings);
    cup->tables = alloc_zeroed(CUP_TABLES_MAX, sizeof *cup->tables);
    return true;
}

static void count_progress(cup_t *cup)
{
    const tournament_t *tournament = cup->tournament;
    tournament_standings(tournament, cup->placings);
    cup->progress = (cup_progress_t){
        .round = tournament->paired_rounds ? tournament->paired_rounds : tournament->rounds,
        .rounds = tournament->rounds,
        .decided = tournament->decided,
        .expected = tournament_expected_matches(tournament),
        .is_finished = tournament_is_over(tournament),
        .winner = tournament_winner(tournament),
    };
    for (int32_t i = 0; i < tournament->fixture_count && tournament->open > 0; i++) {
        if (tournament->fixtures[i].state == FIXTURE_OPEN) {
            cup->progress.round = min_i32(cup->progress.round, tournament->fixtures[i].round);
        }
    }
}

bool cup_restore(cup_t *cup, ruling_t *rulings, size_t count, problem_t *problem)
{
    if (!create_tournament(cup, problem)) {
        return false;
    }
    bool fits = tournament_restore(cup->tournament, rulings, count, problem);
    count_progress(cup);
    return fits;
}

static void pack(cup_t *cup)
{
    const tournament_t *tournament = cup->tournament;
    if (tournament && !cup->packed_rulings) {
        cup->packed_rulings = alloc_zeroed((size_t)tournament->decided + 1, sizeof(ruling_t));
        for (int32_t number = 0, count = 0; number < tournament->fixture_count; number++) {
            if (tournament->fixtures[number].state == FIXTURE_DECIDED) {
                cup->packed_rulings[count++] = tournament->fixtures[number].ruling;
            }
        }
    }
    free_tournament(cup);
}

/* A cancelled one may still have a match to play out, whose room it alone would let go. */
static bool is_idle(const cup_t *cup)
{
    return cup_is_over(cup) && cup->table_count == 0 && !cup->is_writing && !cup->is_changed;
}

void cups_pack_idle(cups_t *cups)
{
    for (cup_t **link = &cups->active; *link;) {
        cup_t *cup = *link;
        if (is_idle(cup)) {
            pack(cup);
            cup->is_active = false;
            *link = cup->next_active;
        } else {
            link = &cup->next_active;
        }
    }
}

/* At the end of the list, so that the older of two tournaments calls a shared player first. */
static void activate(cups_t *cups, cup_t *cup)
{
    if (cup->is_active) {
        return;
    }
    cup_t **link = &cups->active;
    while (*link) {
        link = &(*link)->next_active;
    }
    *link = cup;
    cup->next_active = NULL;
    cup->is_active = true;
}

static void unpack(cups_t *cups, cup_t *cup)
{
    if (cups->unpacked[CUPS_UNPACKED_MAX - 1]) {
        pack(cups->unpacked[CUPS_UNPACKED_MAX - 1]);
    }
    for (int32_t i = CUPS_UNPACKED_MAX - 1; i > 0; i--) {
        cups->unpacked[i] = cups->unpacked[i - 1];
    }
    cups->unpacked[0] = cup;
    problem_t unused; /* these rulings have fitted before */
    cup_restore(cup, cup->packed_rulings, (size_t)cup->progress.decided, &unused);
}

const char *cup_public_name(const cup_t *cup, int32_t entrant)
{
    const char *name = cup->record.entrants[entrant].name;
    return bans_cover_name(cup->host->config.bans, name) ? BANNED_NAME : name;
}

const cup_t *cups_open(cups_t *cups, int64_t id)
{
    cup_t *cup = cups_find(cups, id);
    if (cup && cup->packed_rulings && !cup->tournament) {
        unpack(cups, cup);
    }
    for (int32_t i = 0; cup && cup->tournament && i < cup->record.entrant_count; i++) {
        text_copy(cup->tournament->plan.names[i], NAME_SIZE, cup_public_name(cup, i));
    }
    return cup;
}

cup_t *cups_add(cups_t *cups, host_t *host, int32_t id, const cup_record_t *record)
{
    cup_t *cup = alloc_zeroed(1, sizeof *cup);
    cup->host = host;
    cup->id = id;
    cup->starts = NEVER;
    cup->record = *record;
    bytes_add(&cup->maze_text, record->maze_text.data, record->maze_text.size);
    cup->record.maze_text = bytes_span(&cup->maze_text);
    cup->record.entrants = alloc_zeroed((size_t)record->entrant_count + 1, sizeof(entrant_t));
    for (int32_t i = 0; i < record->entrant_count; i++) {
        cup->record.entrants[i] = record->entrants[i];
        cup->record.entrants[i].hash = hash_of_name(record->entrants[i].name);
    }
    cups->last_id = max_i32(cups->last_id, id);
    cups->items = alloc_resize(cups->items, (size_t)cups->count + 1, sizeof(cup_t *));
    cups->items[cups->count++] = cup;
    activate(cups, cup);
    return cup;
}

void cups_free(cups_t *cups)
{
    for (int32_t i = 0; i < cups->count; i++) {
        cup_t *cup = cups->items[i];
        free_tournament(cup);
        free(cup->packed_rulings);
        free(cup->record.entrants);
        free(cup->order_answer);
        bytes_free(&cup->maze_text);
        free(cup);
    }
    free(cups->items);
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

static void rename_entrant(cup_t *cup, int32_t place, const char *name)
{
    entrant_t *entrant = &cup->record.entrants[place];
    text_copy(entrant->name, NAME_SIZE, name);
    entrant->hash = hash_of_name(name);
}

/* A freed name stays reserved, so its entrant stays as it is. */
void cups_amend(cups_t *cups, const store_amend_t *amend, micros_t now)
{
    if (amend->action != AMEND_RENAME && amend->action != AMEND_ERASE) {
        return;
    }
    uint64_t hash = hash_of_name(amend->name);
    for (int32_t i = 0; i < cups->count; i++) {
        cup_t *cup = cups->items[i];
        int32_t place = find(cup, amend->name, hash);
        if (place == NOBODY) {
            continue;
        }
        cup->is_changed = true;
        int32_t namesake = cup_find_name(cup, amend->new_name);
        if (amend->action == AMEND_RENAME && (namesake == NOBODY || namesake == place)) {
            rename_entrant(cup, place, amend->new_name);
        } else {
            rename_entrant(cup, place, ERASED_NAME);
            cup_withdraw(cup, place);
            cup->has_erasure = true;
        }
        activate(cups, cup);
        keeping_write(cup, now);
    }
}

tournament_state_t cup_state(const cup_t *cup)
{
    if (cup->record.is_cancelled) {
        return TOURNAMENT_CANCELLED;
    }
    if (cup->progress.rounds == 0) {
        return TOURNAMENT_WAITING;
    }
    return cup->progress.is_finished ? TOURNAMENT_FINISHED : TOURNAMENT_RUNNING;
}

static bool is_out(const cup_t *cup, const entrant_t *entrant)
{
    return entrant->withdrawn || entrant->no_shows >= CUP_NO_SHOWS_MAX ||
           bans_cover_name(cup->host->config.bans, entrant->name);
}

void cup_review_entrants(cup_t *cup)
{
    for (int32_t i = 0; i < cup->record.entrant_count && cup_state(cup) == TOURNAMENT_RUNNING;
         i++) {
        entrant_t *entrant = &cup->record.entrants[i];
        if (entrant->is_out != is_out(cup, entrant)) {
            entrant->is_out = !entrant->is_out;
            tournament_set_withdrawn(cup->tournament, i, entrant->is_out);
            entrant->skipped_rounds = cup->tournament->plan.skipped_rounds[i];
            cup->progress.expected = tournament_expected_matches(cup->tournament);
            cup->is_changed = true;
        }
    }
}

bool cup_start(cup_t *cup, problem_t *problem)
{
    cup_record_t *record = &cup->record;
    record->version = TOURNAMENT_VERSION;
    for (int32_t i = 0; i < record->entrant_count; i++) {
        bool skips = record->terms.format == FORMAT_SWISS && is_out(cup, &record->entrants[i]);
        record->entrants[i].skipped_rounds = skips ? INT32_MAX : 0;
    }
    if (!create_tournament(cup, problem)) {
        return false;
    }
    for (int32_t i = 0; i < record->entrant_count; i++) {
        record->entrants[i].is_out = is_out(cup, &record->entrants[i]);
    }
    count_progress(cup);
    cup->starts = NEVER;
    record->has_started = cup->is_changed = true;
    return true;
}

void cup_cancel(cup_t *cup)
{
    cup->record.is_cancelled = cup->is_changed = true;
    cup->starts = NEVER;
}

void cup_count_rulings(cup_t *cup)
{
    cup_review_entrants(cup); /* first, since a ruling may have the next round paired */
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
        count_progress(cup);
        if (cup->progress.is_finished) {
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
    record->entrants =
        alloc_resize(record->entrants, (size_t)record->entrant_count + 1, sizeof(entrant_t));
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
