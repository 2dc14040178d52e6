#include "server/core/tournament/hosted.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/names.h"
#include "server/core/room/room.h"
#include "server/core/tournament/persist.h"

#include <stdlib.h>
#include <string.h>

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
    };
    for (int32_t i = 0; i < plan.entrants; i++) {
        plan.skipped_rounds[i] = record->entrants[i].skipped_rounds;
    }
    hosted->tournament = tournament_create(&plan, error);
    if (!hosted->tournament) {
        return false;
    }
    hosted->placings = alloc_zeroed(ENTRANTS_MAX, sizeof *hosted->placings);
    hosted->active = alloc_zeroed(HOSTED_ACTIVE_MAX, sizeof *hosted->active);
    return true;
}

static void count_progress(hosted_tournament_t *hosted)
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

bool hosted_restore(hosted_tournament_t *hosted, ruling_t *rulings, size_t count,
                    error_text_t *error)
{
    if (!create_tournament(hosted, error)) {
        return false;
    }
    bool fits = tournament_restore(hosted->tournament, rulings, count, error);
    count_progress(hosted);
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

/* A cancelled one may still have a match to play out, whose room it alone would let go. */
static bool is_idle(const hosted_tournament_t *hosted)
{
    return hosted_is_over(hosted) && hosted->active_count == 0 && !hosted->is_writing &&
           !hosted->is_changed;
}

void hosted_list_pack_idle(hosted_tournaments_t *tournaments)
{
    for (hosted_tournament_t **link = &tournaments->active; *link;) {
        hosted_tournament_t *hosted = *link;
        if (is_idle(hosted)) {
            pack(hosted);
            hosted->is_active = false;
            *link = hosted->next_active;
        } else {
            link = &hosted->next_active;
        }
    }
}

/* At the end of the list, so that the older of two tournaments calls a shared player first. */
static void activate(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted)
{
    if (hosted->is_active) {
        return;
    }
    hosted_tournament_t **link = &tournaments->active;
    while (*link) {
        link = &(*link)->next_active;
    }
    *link = hosted;
    hosted->next_active = NULL;
    hosted->is_active = true;
}

static void unpack(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted)
{
    if (tournaments->unpacked[HOSTED_LIST_UNPACKED_MAX - 1]) {
        pack(tournaments->unpacked[HOSTED_LIST_UNPACKED_MAX - 1]);
    }
    for (int32_t i = HOSTED_LIST_UNPACKED_MAX - 1; i > 0; i--) {
        tournaments->unpacked[i] = tournaments->unpacked[i - 1];
    }
    tournaments->unpacked[0] = hosted;
    error_text_t unused; /* these rulings have fitted before */
    hosted_restore(hosted, hosted->packed_rulings, (size_t)hosted->progress.decided, &unused);
}

const char *hosted_public_name(const hosted_tournament_t *hosted, int32_t entrant)
{
    const char *name = hosted->record.entrants[entrant].name;
    return bans_cover_name(hosted->state->config.bans, name) ? BANNED_NAME : name;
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

hosted_tournament_t *hosted_list_add(hosted_tournaments_t *tournaments, server_state_t *state,
                                     int32_t id, const hosted_record_t *record)
{
    hosted_tournament_t *hosted = alloc_zeroed(1, sizeof *hosted);
    hosted->state = state;
    hosted->id = id;
    hosted->starts = NEVER;
    hosted->record = *record;
    bytes_add(&hosted->maze_text, record->maze_text.data, record->maze_text.size);
    hosted->record.maze_text = bytes_span(&hosted->maze_text);
    hosted->record.entrants = alloc_zeroed((size_t)record->entrant_count + 1, sizeof(entrant_t));
    for (int32_t i = 0; i < record->entrant_count; i++) {
        hosted->record.entrants[i] = record->entrants[i];
        hosted->record.entrants[i].hash = name_hash(record->entrants[i].name);
    }
    tournaments->last_id = max_i32(tournaments->last_id, id);
    tournaments->items = alloc_resize(tournaments->items, (size_t)tournaments->count + 1,
                                      sizeof(hosted_tournament_t *));
    tournaments->items[tournaments->count++] = hosted;
    activate(tournaments, hosted);
    return hosted;
}

void hosted_list_free(hosted_tournaments_t *tournaments)
{
    for (int32_t i = 0; i < tournaments->count; i++) {
        hosted_tournament_t *hosted = tournaments->items[i];
        free_tournament(hosted);
        free(hosted->packed_rulings);
        free(hosted->record.entrants);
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
        activate(tournaments, hosted);
        persist_write(hosted, now);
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
           bans_cover_name(hosted->state->config.bans, entrant->name);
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

bool hosted_start(hosted_tournament_t *hosted, error_text_t *error)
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
    count_progress(hosted);
    hosted->starts = NEVER;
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
            SERVER_WARN(hosted->state, "tournament %d: %s", hosted->id, error.text);
        }
    }
    if (hosted->active_count < count) {
        count_progress(hosted);
        if (hosted->progress.is_finished) {
            SERVER_LOG(hosted->state, "tournament %d is over", hosted->id);
        }
    }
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

int32_t hosted_find_peer(const hosted_tournament_t *hosted, peer_t *peer)
{
    const person_t *person = &peer->people[0];
    if (!peer->welcomed || peer->closing || peer->people_count != 1) {
        return NOBODY;
    }
    peer->name_hash = peer->name_hash ? peer->name_hash : name_hash(person->name);
    int32_t place = find(hosted, person->name, peer->name_hash);
    bool stands_in = place != NOBODY && hosted->record.entrants[place].is_owned &&
                     person->kind != PLAYER_CLAIMED;
    return stands_in ? NOBODY : place;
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
