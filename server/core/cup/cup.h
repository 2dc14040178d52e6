/* A cup is a tournament that this server holds: its terms, its entrants and the matches under way.
 *
 * Nothing is built on what is not yet on disk. No match is called while the cup's record waits for
 * the store, and a ruling counts only once the store has it. So after a crash the stored rulings
 * always fit the stored plan. */
#pragma once

#include "protocol/tournaments.h"
#include "server/core/peer.h"
#include "tournament/standings.h"

enum {
    CUPS_UNFINISHED_MAX = 8,
    CUPS_KEPT_MAX = 100, /* a new one takes the place of the oldest that is over */
    CUP_ROUND_ROBIN_MAX = 64,
    CUP_SWISS_ROUNDS_MAX = 16,
    CUP_TABLES_MAX = ENTRANTS_MAX / 2,
};

typedef struct {
    char name[NAME_SIZE];
    int32_t is_owned; /* it has come as a claimed name, so no guest can stand in for it */
    int32_t withdrawn;
    uint64_t hash; /* of the name's key */
} entrant_t;

/* What is stored, besides the rulings. */
typedef struct {
    tournament_terms_t terms;
    int32_t has_started, is_cancelled;
    int64_t seed;
    int64_t start_date; /* seconds since 1970, or 0 for no set time */
    int32_t entrant_count;
    entrant_t entrants[ENTRANTS_MAX];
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

typedef struct {
    host_t *host;
    int32_t id;
    cup_record_t record;
    bytes_t maze_text;
    micros_t starts;          /* NEVER without a set time */
    tournament_t *tournament; /* NULL until it starts */
    placing_t *placings;
    int32_t table_count;
    table_t tables[CUP_TABLES_MAX];
    micros_t may_call; /* after a room could not be set up */

    bool is_changed; /* the record, since it was last given to the store */
    bool is_writing;
    bool has_erasure;  /* until a write without that name has been made */
    int32_t displaced; /* the cup that the store should forget with the next write */
    micros_t may_write;
    bytes_t written_record;
    ruling_t *written_rulings;
} cup_t;

/* Starts zeroed. */
typedef struct {
    int32_t last_id;
    int32_t count;
    cup_t *items[CUPS_KEPT_MAX]; /* oldest first */
} cups_t;

/* NULL if there is none. */
cup_t *cups_find(const cups_t *cups, int64_t id);

/* The record and its maze are copied. NULL if there is no room, and none can make way. */
cup_t *cups_add(cups_t *cups, host_t *host, int32_t id, const cup_record_t *record);
void cups_free(cups_t *cups);

/* Follows what the host has done to a name. */
void cups_amend(cups_t *cups, const store_amend_t *amend, micros_t now);

tournament_state_t cup_state(const cup_t *cup);

static inline bool cup_is_over(const cup_t *cup)
{
    return tournament_state_is_over(cup_state(cup));
}

bool cup_start(cup_t *cup, problem_t *problem);

/* A match under way is played out, and still counts. */
void cup_cancel(cup_t *cup);

/* Counts the rulings of the tables that are TABLE_KEPT, and clears those away. */
void cup_count_rulings(cup_t *cup);

/* NULL if that fixture has none. */
const room_t *cup_room(const cup_t *cup, int32_t fixture);

/* Each gives a place among the entrants, or NOBODY. Only a connection with one player is anyone. */
int32_t cup_find_name(const cup_t *cup, const char *name);
int32_t cup_find_peer(const cup_t *cup, peer_t *peer);

/* The name is a normalised one. */
bool cup_add_entrant(cup_t *cup, const char *name, problem_t *problem);
void cup_withdraw(cup_t *cup, int32_t entrant);
