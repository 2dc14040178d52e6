/* A cup is a tournament that this server holds: its terms, its entrants and the matches under way.
 *
 * Nothing is built on what is not yet on disk. No match is called while the cup's record waits for
 * the store, and a ruling counts only once the store has it. So after a crash the stored rulings
 * always fit the stored plan.
 *
 * One that is over is never deleted. It is packed: only its record and rulings stay in memory, and
 * its pairings and standings are worked out again when someone looks at them. */
#pragma once

#include "protocol/tournaments.h"
#include "server/core/peer.h"
#include "tournament/standings.h"

enum {
    CUPS_UNFINISHED_MAX = 8,
    CUPS_KEPT_MAX = 10000,
    CUPS_UNPACKED_MAX = 8, /* of those that are over */
    CUP_NO_SHOWS_MAX = 2,  /* in a row, after which an entrant is left out until they come back */
    CUP_ROUND_ROBIN_MAX = 64,
    CUP_SWISS_ROUNDS_MAX = 16,
    CUP_TABLES_MAX = ENTRANTS_MAX / 2,
};

typedef struct {
    char name[NAME_SIZE];
    int32_t is_owned;       /* it is claimed or reserved, so no guest can stand in for it */
    int32_t withdrawn;      /* for good */
    int32_t no_shows;       /* in a row */
    int32_t is_out;         /* withdrawn, banned or absent too often, so nobody waits for them */
    int32_t skipped_rounds; /* as in tournament_plan_t */
    uint64_t hash;          /* of the name's key */
} entrant_t;

/* What is stored, besides the rulings. */
typedef struct {
    int32_t version; /* as in tournament_plan_t; set when it starts */
    tournament_terms_t terms;
    int32_t has_started, is_cancelled;
    int64_t seed;
    int64_t start_date; /* seconds since 1970, or 0 for no set time */
    int32_t entrant_count;
    entrant_t *entrants;
    span_t maze_text;
} cup_record_t;

typedef enum { TABLE_IN_USE, TABLE_RULED, TABLE_WRITTEN, TABLE_KEPT } table_state_t;

/* A fixture, from its call until its ruling counts. */
typedef struct {
    table_state_t state;
    ruling_t ruling;
    room_t *room; /* while it is in use */
    micros_t deadline;
} table_t;

/* What a list shows, which must not need unpacking. All 0 before the start. */
typedef struct {
    int32_t round, rounds, decided, expected; /* as in tournament_summary_t */
    bool is_finished;
    int32_t winner; /* an entrant or NOBODY, once it is finished */
} cup_progress_t;

typedef struct cup cup_t;

struct cup {
    host_t *host;
    int32_t id;
    cup_record_t record;
    bytes_t maze_text;
    micros_t starts; /* NEVER without a set time */
    cup_progress_t progress;
    bool is_active;
    cup_t *next_active;

    tournament_t *tournament; /* these are NULL before the start, and while it is packed */
    placing_t *placings;
    table_t *tables;
    int32_t table_count;
    micros_t may_call;        /* after a room could not be set up */
    ruling_t *packed_rulings; /* as many as are decided */

    bool is_changed; /* the record, since it was last given to the store */
    bool is_writing;
    bool has_erasure; /* until a write without that name has been made */
    micros_t may_write;
    bytes_t written_record;
    ruling_t *written_rulings;

    /* With the invitations' codes, until the cup is on disk. It is only for the one connection
     * whose `awaited_cup` is this ticket. Tickets are negative, so no cup's id equals one. */
    tournament_answer_t *order_answer;
    int32_t order_ticket;
};

/* Starts zeroed. */
typedef struct {
    int32_t last_id, last_ticket;
    int32_t drafts; /* orders that wait for the store to reserve their names */
    int32_t count;
    cup_t **items; /* oldest first */
    cup_t *active; /* a list of those that are not over, or have something left to do */
    cup_t *unpacked[CUPS_UNPACKED_MAX]; /* the one that was opened last comes first */
} cups_t;

/* NULL if there is none. It may be packed. */
cup_t *cups_find(const cups_t *cups, int64_t id);

/* The same, ready to be shown: unpacked, and with the names in its plan as the public sees them.
 * That holds until the next call on the cups. */
const cup_t *cups_open(cups_t *cups, int64_t id);

/* The record is copied, with its entrants and its maze. */
cup_t *cups_add(cups_t *cups, host_t *host, int32_t id, const cup_record_t *record);
void cups_free(cups_t *cups);

/* Packs the active ones that have nothing left to do. */
void cups_pack_idle(cups_t *cups);

/* Follows what the host has done to a name. */
void cups_amend(cups_t *cups, const store_amend_t *amend, micros_t now);

tournament_state_t cup_state(const cup_t *cup);

static inline bool cup_is_over(const cup_t *cup)
{
    return tournament_state_is_over(cup_state(cup));
}

bool cup_start(cup_t *cup, problem_t *problem);

/* For one whose record says that it has started. If a ruling does not fit, it keeps those before.
 */
bool cup_restore(cup_t *cup, ruling_t *rulings, size_t count, problem_t *problem);

/* Works out who is out of a running cup, and who is back in. */
void cup_review_entrants(cup_t *cup);

/* BANNED_NAME while the name is banned. */
const char *cup_public_name(const cup_t *cup, int32_t entrant);

static inline bool entrant_has_left(const entrant_t *entrant)
{
    return entrant->withdrawn || entrant->is_out;
}

/* A match under way is played out, and still counts. */
void cup_cancel(cup_t *cup);

/* Reviews the entrants, counts the rulings of the tables that are TABLE_KEPT, and clears those
 * away. */
void cup_count_rulings(cup_t *cup);

/* NULL if that fixture has none. */
const room_t *cup_room(const cup_t *cup, int32_t fixture);

/* Each gives a place among the entrants, or NOBODY. Only a connection with one player is anyone. */
int32_t cup_find_name(const cup_t *cup, const char *name);
int32_t cup_find_peer(const cup_t *cup, peer_t *peer);

/* The name is a normalised one. */
bool cup_add_entrant(cup_t *cup, const char *name, problem_t *problem);
void cup_withdraw(cup_t *cup, int32_t entrant);
