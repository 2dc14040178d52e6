/* Who plays whom. The whole state follows from the plan and the set of rulings so far, whatever
 * order those came in, so they are all that has to be stored. That makes the numbering of fixtures,
 * the pairings and the enums' values part of the stored formats. So a plan names the version of the
 * rules that it began under, and keeps it to its end.
 *
 * Two kinds of pairing cannot be worked out again, and are stored too: a drop-in's, which depend on
 * who was free, and those that a Swiss made before one of its results was corrected. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "match/result.h"
#include "match/settings.h"

enum {
    ENTRANTS_MIN = 2,
    ENTRANTS_MAX = 256,
    NOBODY = -1,
    /* Version 1 has other Swiss pairings and tie-breaks, and a winner who need not have played. */
    TOURNAMENT_VERSION = 2,
    SKIPPABLE_ROUNDS = 31,
    KNOCKOUT_GAMES_MAX = 3, /* a draw is played again; after the last, the better seed goes on */
    PAIRINGS_MAX = 20000,   /* that are stored, and so the most matches of a drop-in */
};

typedef enum {
    FORMAT_ROUND_ROBIN,
    FORMAT_KNOCKOUT,
    FORMAT_SWISS,
    FORMAT_DROP_IN,
    FORMATS
} format_t;
extern const char *const FORMAT_NAMES[FORMATS];

/* An entrant is known by their place in `names`. The caller sees to it that the names differ. */
typedef struct {
    int32_t format;
    int32_t swiss_rounds; /* 0 for as many as a knockout would have */
    int32_t by_lot;       /* the seeding is drawn; else the first name is the best seed */
    int64_t seed;
    int32_t entrants;
    char names[ENTRANTS_MAX][NAME_SIZE];
    bool has_secret_seeds; /* each match draws its own, in place of tournament_match_seed() */
    int32_t version;       /* 0 for TOURNAMENT_VERSION */
    /* The Swiss rounds in which each entrant is not paired. Bit 0 is the first round. */
    int32_t skipped_rounds[ENTRANTS_MAX];
    bool is_closed; /* a drop-in's time is up, so it ends with its last open fixture */
} tournament_plan_t;

/* A stored pairing. They are listed in the order of their fixtures. */
typedef struct {
    uint8_t round;
    uint8_t sides[2]; /* the same entrant twice in a bye */
} pairing_t;

typedef enum { CONDUCT_PLAYED, CONDUCT_FORFEITED, CONDUCT_ABSENT, CONDUCTS } conduct_t;

/* How a fixture ended. Whoever forfeited or was absent has lost, and that may be both. */
typedef struct {
    int32_t fixture;
    int32_t conduct[2];
    int32_t winner; /* side 0 or 1, or NOBODY. It is worked out unless both played to the end. */
    int32_t scores[2];
    char match[MATCH_ID_SIZE]; /* empty if none was begun, or if it was not stored */
    int32_t is_corrected;      /* the host has named the winner, whatever the scores say */
} ruling_t;

typedef enum {
    FIXTURE_UNPAIRED, /* it depends on others, or has turned out not to be needed */
    FIXTURE_OPEN,
    FIXTURE_DECIDED,
    FIXTURE_BYE, /* of side 0 */
} fixture_state_t;

typedef struct {
    fixture_state_t state;
    int32_t round; /* from 1 */
    int32_t game;  /* from 1; more when a knockout's draw is played again */
    int32_t sides[2];
    ruling_t ruling;
} fixture_t;

/* Read only. A fixture's number is its place in the list, and it depends only on lower ones. */
typedef struct {
    tournament_plan_t plan;
    int32_t seeded[ENTRANTS_MAX]; /* the entrants, best seed first */
    int32_t seeds[ENTRANTS_MAX];  /* each entrant's place in that */
    int32_t rounds;
    int32_t paired_rounds; /* in a Swiss, which ends early if its next round cannot be paired */
    int32_t fixture_count;
    fixture_t *fixtures;
    bytes_t given_pairings; /* of pairing_t */
    int32_t open, decided;
    int32_t reached[ENTRANTS_MAX]; /* in a knockout: the latest round, or one more for its winner */
} tournament_t;

/* Completes them, for two seats. */
bool tournament_settings_check(settings_t *settings, error_text_t *error);
bool tournament_plan_check(const tournament_plan_t *plan, error_text_t *error);

/* NULL if the plan is wrong. tournament_destroy() takes NULL too. */
tournament_t *tournament_create(const tournament_plan_t *plan, error_text_t *error);
void tournament_destroy(tournament_t *tournament);

/* The same, with the fixtures that tournament_write_pairings() has listed. */
tournament_t *tournament_create_paired(const tournament_plan_t *plan, span_t pairings,
                                       error_text_t *error);

/* Adds a pairing_t for each fixture that is paired. Only for a Swiss or a drop-in. */
void tournament_write_pairings(const tournament_t *tournament, bytes_t *out);

/* `other` is NOBODY in a bye. */
void pairings_add(bytes_t *pairings, int32_t round, int32_t one, int32_t other);

/* For any open fixture. Repeating a ruling does no harm, and a refused one changes nothing. */
bool tournament_decide(tournament_t *tournament, const ruling_t *ruling, error_text_t *error);

/* Takes an entrant out of the Swiss rounds that are not paired yet, or puts them back in. This
 * changes the plan. In the other formats their fixtures stay, and the caller rules on them. */
void tournament_set_withdrawn(tournament_t *tournament, int32_t entrant, bool withdrawn);

static inline bool rounds_include(int32_t rounds, int32_t round)
{
    return round >= 1 && round <= SKIPPABLE_ROUNDS && (rounds >> (round - 1) & 1);
}

/* Takes stored rulings in any order, and sorts them. It stops at the first that is refused. */
bool tournament_restore(tournament_t *tournament, ruling_t *rulings, size_t count,
                        error_text_t *error);

/* The open fixtures that can start at once, earliest first, with nobody in two of them. `busy` is
 * by entrant, and marks those who are playing or cannot. Returns how many. */
int32_t tournament_ready(const tournament_t *tournament, const bool busy[ENTRANTS_MAX],
                         int32_t fixtures[ENTRANTS_MAX / 2]);

static inline bool tournament_is_over(const tournament_t *tournament)
{
    const tournament_plan_t *plan = &tournament->plan;
    return tournament->open == 0 && (plan->format != FORMAT_DROP_IN || plan->is_closed);
}

/* How many matches there will be in all, if no more are drawn or lost by both. For a
 * drop-in, how many have been paired. */
int32_t tournament_expected_matches(const tournament_t *tournament);

/* From 0 to 2^53 - 1, which survives any reader of JSON. */
int64_t tournament_match_seed(const tournament_t *tournament, int32_t fixture);

static inline bool ruling_is_no_show(const ruling_t *ruling)
{
    return ruling->conduct[0] == CONDUCT_ABSENT || ruling->conduct[1] == CONDUCT_ABSENT;
}

/* Makes it a match that both played, and that this side won. NOBODY stands for a draw. */
void ruling_correct(ruling_t *ruling, int32_t winner);

/* For a match of two seats, with side 0 in seat 0. */
ruling_t ruling_of_result(int32_t fixture, const result_t *result);
