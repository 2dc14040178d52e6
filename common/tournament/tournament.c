#include "tournament/tournament.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "tournament/pairing.h"

#include <stdlib.h>
#include <string.h>

const char *const FORMAT_NAMES[FORMATS] = {"round-robin", "knockout", "swiss", "drop-in"};

enum { DRAW_SEEDING, DRAW_MATCH };

static const struct {
    void (*lay_out)(tournament_t *tournament);
    void (*pair)(tournament_t *tournament);
} PAIRINGS[FORMATS] = {
    {round_robin_lay_out, round_robin_pair},
    {knockout_lay_out, knockout_pair},
    {swiss_lay_out, swiss_pair},
    {drop_in_lay_out, drop_in_pair},
};

bool tournament_settings_check(settings_t *settings, error_text_t *error)
{
    if (mode_has_lives(settings->mode)) {
        return FAIL(error, "nobody wins in %s mode: a tournament plays battle, versus or ghosts",
                    MODE_NAMES[settings->mode]);
    }
    if (settings->bots || settings->bot_level || (settings->seats && settings->seats != 2)) {
        return FAIL(error, "a tournament seats two of its players in each match, so --seats, "
                           "--bots and --bot-level do not apply");
    }
    settings->seats = 2;
    return settings_complete(settings, error);
}

bool tournament_plan_check(const tournament_plan_t *plan, error_text_t *error)
{
    if (plan->format < 0 || plan->format >= FORMATS) {
        return FAIL(error, "there is no tournament format %d", plan->format);
    }
    if (plan->version < 0 || plan->version > TOURNAMENT_VERSION) {
        return FAIL(error, "the tournament is from a later release");
    }
    for (int32_t entrant = 0; entrant < ENTRANTS_MAX && plan->version == 1; entrant++) {
        if (plan->skipped_rounds[entrant]) {
            return FAIL(error, "nobody skips a round in a tournament of version 1");
        }
    }
    int32_t fewest = plan->format == FORMAT_DROP_IN ? 0 : ENTRANTS_MIN;
    if (plan->entrants < fewest || plan->entrants > ENTRANTS_MAX) {
        return FAIL(error, "a tournament takes %d to %d players, not %d", ENTRANTS_MIN,
                    ENTRANTS_MAX, plan->entrants);
    }
    if (plan->swiss_rounds && plan->format != FORMAT_SWISS) {
        return FAIL(error, "only a Swiss tournament has a choice of rounds");
    }
    if (plan->swiss_rounds < 0 || plan->swiss_rounds > pairing_tables(plan->entrants)) {
        return FAIL(error,
                    "a Swiss tournament of %d has at most %d rounds, so that no two meet twice; "
                    "for more, play a round robin",
                    plan->entrants, pairing_tables(plan->entrants));
    }
    return true;
}

static void seed_entrants(tournament_t *tournament)
{
    const tournament_plan_t *plan = &tournament->plan;
    rng_t rng = {.seed = hash_add((uint64_t)plan->seed, DRAW_SEEDING)};
    for (int32_t entrant = 0; entrant < plan->entrants; entrant++) {
        int32_t place = plan->by_lot ? rng_below(&rng, entrant + 1) : entrant;
        tournament->seeded[entrant] = tournament->seeded[place];
        tournament->seeded[place] = entrant;
    }
    for (int32_t place = 0; place < plan->entrants; place++) {
        tournament->seeds[tournament->seeded[place]] = place;
    }
}

static bool check_pairings(const tournament_plan_t *plan, span_t bytes, error_text_t *error)
{
    const pairing_t *pairings = (const pairing_t *)bytes.data;
    size_t count = bytes.size / sizeof *pairings;
    bool fits = bytes.size % sizeof *pairings == 0 && count <= PAIRINGS_MAX;
    for (size_t i = 0, in_round = 0; i < count && fits; i++) {
        const uint8_t *sides = pairings[i].sides;
        in_round = i > 0 && pairings[i].round == pairings[i - 1].round ? in_round + 1 : 1;
        bool fits_swiss = plan->format == FORMAT_SWISS &&
                          in_round <= (size_t)pairing_tables(plan->entrants) &&
                          (i == 0 || pairings[i].round >= pairings[i - 1].round);
        bool fits_drop_in = plan->format == FORMAT_DROP_IN && sides[0] != sides[1];
        fits =
            sides[0] < plan->entrants && sides[1] < plan->entrants && (fits_swiss || fits_drop_in);
    }
    return fits || FAIL(error, "the tournament's pairings do not fit its players");
}

tournament_t *tournament_create(const tournament_plan_t *plan, error_text_t *error)
{
    return tournament_create_paired(plan, (span_t){0}, error);
}

tournament_t *tournament_create_paired(const tournament_plan_t *plan, span_t pairings,
                                       error_text_t *error)
{
    if (!tournament_plan_check(plan, error) || !check_pairings(plan, pairings, error)) {
        return NULL;
    }
    tournament_t *tournament = alloc_zeroed(1, sizeof *tournament);
    bytes_add(&tournament->given_pairings, pairings.data, pairings.size);
    tournament->plan = *plan;
    tournament->plan.version = plan->version ? plan->version : TOURNAMENT_VERSION;
    seed_entrants(tournament);
    PAIRINGS[plan->format].lay_out(tournament);
    tournament->fixtures = alloc_zeroed((size_t)tournament->fixture_count + 1, sizeof(fixture_t));
    PAIRINGS[plan->format].pair(tournament);
    return tournament;
}

void tournament_destroy(tournament_t *tournament)
{
    if (tournament) {
        free(tournament->fixtures);
        bytes_free(&tournament->given_pairings);
        free(tournament);
    }
}

void pairings_add(bytes_t *pairings, int32_t round, int32_t one, int32_t other)
{
    pairing_t pairing = {(uint8_t)round, {(uint8_t)one, (uint8_t)(other == NOBODY ? one : other)}};
    bytes_add(pairings, &pairing, sizeof pairing);
}

void tournament_write_pairings(const tournament_t *tournament, bytes_t *out)
{
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state != FIXTURE_UNPAIRED) {
            pairings_add(out, fixture->round, fixture->sides[0], fixture->sides[1]);
        }
    }
}

void pairing_set(tournament_t *tournament, int32_t fixture, int32_t round, int32_t game,
                 int32_t one, int32_t other)
{
    if (tournament->fixtures[fixture].state != FIXTURE_UNPAIRED ||
        (one == NOBODY && other == NOBODY)) {
        return;
    }
    bool is_bye = one == NOBODY || other == NOBODY;
    tournament->fixtures[fixture] = (fixture_t){
        .state = is_bye ? FIXTURE_BYE : FIXTURE_OPEN,
        .round = round,
        .game = game,
        .sides = {one == NOBODY ? other : one, is_bye ? NOBODY : other},
    };
    tournament->open += !is_bye;
}

static bool settle(ruling_t *ruling)
{
    for (int32_t side = 0; side < 2; side++) {
        if (ruling->conduct[side] < 0 || ruling->conduct[side] >= CONDUCTS ||
            ruling->scores[side] < 0) {
            return false;
        }
    }
    if (ruling->conduct[0] || ruling->conduct[1]) {
        ruling->winner = !ruling->conduct[0] ? 0 : !ruling->conduct[1] ? 1 : NOBODY;
    }
    /* The id goes into tables and file names as it is. */
    const char *end = memchr(ruling->match, 0, MATCH_ID_SIZE);
    return ruling->winner >= NOBODY && ruling->winner <= 1 && end &&
           ruling->match + strspn(ruling->match, "0123456789abcdefghijklmnopqrstuvwxyz"
                                                 "ABCDEFGHIJKLMNOPQRSTUVWXYZ") ==
               end;
}

static bool rulings_equal(const ruling_t *a, const ruling_t *b)
{
    return a->winner == b->winner && strcmp(a->match, b->match) == 0 &&
           memcmp(a->conduct, b->conduct, sizeof a->conduct) == 0 &&
           memcmp(a->scores, b->scores, sizeof a->scores) == 0;
}

bool tournament_decide(tournament_t *tournament, const ruling_t *ruling, error_text_t *error)
{
    int32_t number = ruling->fixture;
    if (number < 0 || number >= tournament->fixture_count) {
        return FAIL(error, "the tournament has no fixture %d", number);
    }
    ruling_t settled = *ruling;
    if (!settle(&settled)) {
        return FAIL(error, "the result of fixture %d is malformed", number);
    }
    if (tournament->plan.format == FORMAT_DROP_IN && ruling_is_no_show(&settled)) {
        settled.winner = NOBODY; /* the one who came gets another opponent instead */
    }
    fixture_t *fixture = &tournament->fixtures[number];
    if (fixture->state == FIXTURE_DECIDED) {
        return rulings_equal(&fixture->ruling, &settled) ||
               FAIL(error, "fixture %d has another result already", number);
    }
    if (fixture->state != FIXTURE_OPEN) {
        return FAIL(error, "fixture %d has no two players to give it a result", number);
    }
    fixture->state = FIXTURE_DECIDED;
    fixture->ruling = settled;
    tournament->open--;
    tournament->decided++;
    PAIRINGS[tournament->plan.format].pair(tournament);
    return true;
}

void tournament_set_withdrawn(tournament_t *tournament, int32_t entrant, bool withdrawn)
{
    tournament_plan_t *plan = &tournament->plan;
    if (plan->format != FORMAT_SWISS || plan->version == 1 || tournament_is_over(tournament) ||
        tournament->paired_rounds >= SKIPPABLE_ROUNDS) {
        return;
    }
    int32_t paired = (1 << tournament->paired_rounds) - 1;
    plan->skipped_rounds[entrant] &= paired;
    plan->skipped_rounds[entrant] |= withdrawn ? INT32_MAX & ~paired : 0;
}

static int by_fixture(const void *a, const void *b)
{
    const ruling_t *one = a;
    const ruling_t *other = b;
    return (one->fixture > other->fixture) - (one->fixture < other->fixture);
}

bool tournament_restore(tournament_t *tournament, ruling_t *rulings, size_t count,
                        error_text_t *error)
{
    if (count > 0) {
        qsort(rulings, count, sizeof *rulings, by_fixture);
    }
    for (size_t i = 0; i < count; i++) {
        if (!tournament_decide(tournament, &rulings[i], error)) {
            return false;
        }
    }
    return true;
}

int32_t tournament_ready(const tournament_t *tournament, const bool busy[ENTRANTS_MAX],
                         int32_t fixtures[ENTRANTS_MAX / 2])
{
    bool taken[ENTRANTS_MAX];
    memcpy(taken, busy, sizeof taken);
    int32_t count = 0;
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        const int32_t *sides = fixture->sides;
        if (fixture->state == FIXTURE_OPEN && !taken[sides[0]] && !taken[sides[1]]) {
            taken[sides[0]] = taken[sides[1]] = true;
            fixtures[count++] = number;
        }
    }
    return count;
}

int32_t tournament_expected_matches(const tournament_t *tournament)
{
    int32_t entrants = tournament->plan.entrants;
    if (tournament->plan.format == FORMAT_SWISS) {
        return swiss_expected_matches(tournament);
    }
    if (tournament->plan.format == FORMAT_DROP_IN) {
        return tournament->fixture_count;
    }
    if (tournament->plan.format == FORMAT_ROUND_ROBIN) {
        return tournament->rounds * (entrants / 2);
    }
    /* Each match still to come puts one more out. */
    int32_t left = entrants;
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        const ruling_t *ruling = &fixture->ruling;
        if (fixture->state == FIXTURE_DECIDED) {
            left -= ruling->winner != NOBODY ? 1
                    : ruling->conduct[0]     ? 2
                                             : fixture->game == KNOCKOUT_GAMES_MAX;
        }
    }
    return tournament->decided + (left > 1 ? left - 1 : 0);
}

int64_t tournament_match_seed(const tournament_t *tournament, int32_t fixture)
{
    return (int64_t)(hash_of((uint64_t)tournament->plan.seed, DRAW_MATCH, fixture) >> 11);
}

void ruling_correct(ruling_t *ruling, int32_t winner)
{
    ruling->conduct[0] = ruling->conduct[1] = CONDUCT_PLAYED;
    ruling->winner = winner;
    ruling->is_corrected = true;
}

ruling_t ruling_of_result(int32_t fixture, const result_t *result)
{
    ruling_t ruling = {
        .fixture = fixture,
        .winner = result->winner == NO_SEAT ? NOBODY : result->winner,
    };
    for (int32_t side = 0; side < 2; side++) {
        const standing_t *standing = &result->standings[side];
        ruling.conduct[side] = standing->forfeited ? CONDUCT_FORFEITED : CONDUCT_PLAYED;
        ruling.scores[side] = standing->score;
    }
    memcpy(ruling.match, result->match, sizeof ruling.match);
    return ruling;
}
