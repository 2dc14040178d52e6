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
#include "server/core/net/peer.h"
#include "tournament/standings.h"

enum {
    HOSTED_LIST_UNFINISHED_MAX = 8,
    HOSTED_LIST_KEPT_MAX = 10000,
    HOSTED_LIST_UNPACKED_MAX = 8, /* of those that are over */
    HOSTED_NO_SHOWS_MAX = 2, /* in a row, after which an entrant is left out until they come back */
    HOSTED_ROUND_ROBIN_MAX = 64,
    HOSTED_SWISS_ROUNDS_MAX = 16,
    HOSTED_ACTIVE_MAX = ENTRANTS_MAX / 2,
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
} hosted_record_t;

typedef enum { ACTIVE_IN_USE, ACTIVE_RULED, ACTIVE_WRITTEN, ACTIVE_KEPT } active_state_t;

/* A fixture, from its call until its ruling counts. */
typedef struct {
    active_state_t state;
    ruling_t ruling;
    room_t *room; /* while it is in use */
    micros_t deadline;
} active_fixture_t;

/* What a list shows, which must not need unpacking. All 0 before the start. */
typedef struct {
    int32_t round, rounds, decided, expected; /* as in tournament_summary_t */
    bool is_finished;
    int32_t winner; /* an entrant or NOBODY, once it is finished */
} hosted_progress_t;

typedef struct hosted hosted_tournament_t;

struct hosted {
    server_state_t *state;
    int32_t id;
    hosted_record_t record;
    bytes_t maze_text;
    micros_t starts; /* NEVER without a set time */
    hosted_progress_t progress;
    bool is_active;
    hosted_tournament_t *next_active;

    tournament_t *tournament; /* these are NULL before the start, and while it is packed */
    placing_t *placings;
    active_fixture_t *active;
    int32_t active_count;
    micros_t may_call;        /* after a room could not be set up */
    ruling_t *packed_rulings; /* as many as are decided */

    bool is_changed; /* the record, since it was last given to the store */
    bool is_writing;
    bool has_erasure; /* until a write without that name has been made */
    micros_t may_write;
    bytes_t written_record;
    ruling_t *written_rulings;

    /* With the invitations' codes, until the cup is on disk. It is only for the one connection
     * whose `awaited_hosted` is this ticket. Tickets are negative, so no cup's id equals one. */
    tournament_answer_t *order_answer;
    int32_t order_ticket;
};

/* Starts zeroed. */
typedef struct hosted_list {
    int32_t last_id, last_ticket;
    int32_t drafts; /* orders that wait for the store to reserve their names */
    int32_t count;
    hosted_tournament_t **items; /* oldest first */
    hosted_tournament_t
        *active; /* a list of those that are not over, or have something left to do */
    hosted_tournament_t
        *unpacked[HOSTED_LIST_UNPACKED_MAX]; /* the one that was opened last comes first */
} hosted_tournaments_t;

/* NULL if there is none. It may be packed. */
hosted_tournament_t *hosted_list_find(const hosted_tournaments_t *tournaments, int64_t id);

/* The same, ready to be shown: unpacked, and with the names in its plan as the public sees them.
 * That holds until the next call on the cups. */
const hosted_tournament_t *hosted_list_open(hosted_tournaments_t *tournaments, int64_t id);

/* The record is copied, with its entrants and its maze. */
hosted_tournament_t *hosted_list_add(hosted_tournaments_t *tournaments, server_state_t *state,
                                     int32_t id, const hosted_record_t *record);
void hosted_list_free(hosted_tournaments_t *tournaments);

/* Packs the active ones that have nothing left to do. */
void hosted_list_pack_idle(hosted_tournaments_t *tournaments);

/* Follows what the host has done to a name. */
void hosted_list_amend(hosted_tournaments_t *tournaments, const store_amend_t *amend, micros_t now);

tournament_state_t hosted_state(const hosted_tournament_t *hosted);

static inline bool hosted_is_over(const hosted_tournament_t *hosted)
{
    return tournament_state_is_over(hosted_state(hosted));
}

bool hosted_start(hosted_tournament_t *hosted, error_text_t *error);

/* For one whose record says that it has started. If a ruling does not fit, it keeps those before.
 */
bool hosted_restore(hosted_tournament_t *hosted, ruling_t *rulings, size_t count,
                    error_text_t *error);

/* Works out who is out of a running cup, and who is back in. */
void hosted_review_entrants(hosted_tournament_t *hosted);

/* BANNED_NAME while the name is banned. */
const char *hosted_public_name(const hosted_tournament_t *hosted, int32_t entrant);

static inline bool entrant_has_left(const entrant_t *entrant)
{
    return entrant->withdrawn || entrant->is_out;
}

/* A match under way is played out, and still counts. */
void hosted_cancel(hosted_tournament_t *hosted);

/* Reviews the entrants, counts the rulings of the tables that are ACTIVE_KEPT, and clears those
 * away. */
void hosted_count_rulings(hosted_tournament_t *hosted);

/* NULL if that fixture has none. */
const room_t *hosted_room(const hosted_tournament_t *hosted, int32_t fixture);

/* Each gives a place among the entrants, or NOBODY. Only a connection with one player is anyone. */
int32_t hosted_find_name(const hosted_tournament_t *hosted, const char *name);
int32_t hosted_find_peer(const hosted_tournament_t *hosted, peer_t *peer);

/* The name is a normalised one. */
bool hosted_add_entrant(hosted_tournament_t *hosted, const char *name, error_text_t *error);
void hosted_withdraw(hosted_tournament_t *hosted, int32_t entrant);
