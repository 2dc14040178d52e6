/* The tournaments that this server holds: their terms, entrants and fixtures under way, and how
 * these are saved. common/tournament works out the pairings and the standings.
 *
 * Nothing depends on what is not yet on disk. No match is called while the record waits for the
 * store, and a ruling counts only once the store has it. So after a crash, the stored rulings
 * always fit the stored plan.
 *
 * A tournament that is over is never deleted. It is packed: only its record and rulings stay in
 * memory, and its pairings and standings are worked out again when someone looks at them. */
#pragma once

#include "protocol/tournaments.h"
#include "server/core/lobby/room_table.h"
#include "server/core/lobby/user.h"
#include "tournament/standings.h"

enum {
    HOSTED_LIST_UNFINISHED_MAX = 8,
    HOSTED_LIST_KEPT_MAX = 10000,
    HOSTED_LIST_UNPACKED_MAX = 8, /* of those that are over */
    HOSTED_NO_SHOWS_MAX = 2, /* in a row, after which an entrant is left out until they come back */
    HOSTED_ROUND_ROBIN_MAX = 64,
    HOSTED_SWISS_ROUNDS_MAX = 16,
    HOSTED_CORRECTIONS_MAX = 256,
    HOSTED_ACTIVE_MAX = ENTRANTS_MAX / 2,
};

typedef struct {
    char name[NAME_SIZE];
    int32_t is_owned;       /* it is claimed or reserved, so no guest can stand in for it */
    int32_t withdrawn;      /* for good */
    int32_t no_shows;       /* in a row */
    int32_t is_out;         /* withdrawn, banned or absent too often, so nobody waits for them */
    int32_t skipped_rounds; /* as in tournament_plan_t */
    int32_t is_paused;      /* in a drop-in */

    /* These are not stored. */
    uint64_t hash;       /* of the name's key */
    bool is_at_hand;     /* in the lobby or at a tournament's result, in the latest sweep */
    bool may_be_seated;  /* at hand, and done with that result */
    micros_t free_since; /* in a drop-in; 0 unless they wait for an opponent */
} entrant_t;

/* It overrides a stored ruling, which stays as it was. */
typedef struct {
    int32_t fixture;
    int32_t winner; /* as in ruling_t */
} correction_t;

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
    int64_t end_date;  /* of a drop-in that has started, in seconds since 1970 */
    int32_t is_closed; /* as in tournament_plan_t */
    span_t pairings;   /* of pairing_t */
    int32_t correction_count;
    correction_t *corrections;
} hosted_record_t;

typedef enum {
    ACTIVE_IN_USE,  /* it has a room */
    ACTIVE_RULED,   /* its ruling has yet to be saved */
    ACTIVE_WRITTEN, /* the store is saving that */
    ACTIVE_KEPT,    /* the store has it */
} active_state_t;

/* A fixture, from its call until its ruling counts. */
typedef struct {
    active_state_t state;
    ruling_t ruling;
    room_t *room; /* while it is in use */
    micros_t deadline;
} active_fixture_t;

/* What a list shows, so that listing needs no unpacking. All 0 before the start. */
typedef struct {
    int32_t round, rounds, decided, expected; /* as in tournament_summary_t */
    bool is_finished;
    int32_t winner; /* an entrant or NOBODY, once it is finished */
} hosted_progress_t;

typedef struct {
    const server_config_t *config;
    net_t *net;
    int32_t id;
    hosted_record_t record;
    bytes_t maze_text, pairings;
    micros_t starts; /* NEVER without a set time */
    micros_t closes; /* when a running drop-in's time is up */
    hosted_progress_t progress;
    list_t active_node;

    tournament_t *tournament; /* these are NULL before the start, and while it is packed */
    placing_t *placings;
    active_fixture_t *active;
    int32_t active_count;
    micros_t may_call;        /* after a room could not be set up */
    ruling_t *packed_rulings; /* as many as are decided */

    bool is_changed; /* the record, since it was last given to the store */
    bool is_writing;
    bool has_erasure; /* a name was erased, and the record on disk still has it */
    micros_t may_write;
    bytes_t written_record;
    ruling_t *written_rulings;

    /* The answer to the order that made it, with the invitations' codes. Once it is on disk, that
     * goes to the one attendee whose `awaited` is this ticket. Tickets are negative, so no
     * tournament's id equals one. */
    tournament_answer_t *order_answer;
    int32_t order_ticket;
} hosted_tournament_t;

#define ACTIVE_HOSTED(list_node) LIST_ITEM(list_node, hosted_tournament_t, active_node)

typedef struct hosted_list {
    room_table_t *table;
    int32_t last_id, last_ticket;
    int32_t drafts; /* orders that wait for the store to reserve their names */
    int32_t count;
    hosted_tournament_t **items; /* oldest first */
    list_t active;               /* those that are not over, or have something left to do */
    hosted_tournament_t *unpacked[HOSTED_LIST_UNPACKED_MAX]; /* a ring of the latest to be opened */
    uint32_t unpackings;
} hosted_tournaments_t;

/* A user, and what the tournaments keep about it. The server makes one for each connection. */
typedef struct {
    user_t user;
    uint64_t name_hash; /* of its one player; 0 until it is needed */
    int32_t awaited;    /* a tournament's id or an order's ticket, whose save it waits for; or 0 */
    char called_to[ROOM_NAME_SIZE]; /* the latest room that it was called to */
} attendee_t;

#define ATTENDEE(member_pointer) LIST_ITEM(member_pointer, attendee_t, user.member)

void hosted_list_init(hosted_tournaments_t *tournaments, room_table_t *table);

/* NULL if there is none. It may be packed. */
hosted_tournament_t *hosted_list_find(const hosted_tournaments_t *tournaments, int64_t id);

/* The same, ready to be shown: unpacked, and with the names in its plan as the public sees them.
 * That holds until the next call on the tournaments. */
const hosted_tournament_t *hosted_list_open(hosted_tournaments_t *tournaments, int64_t id);

/* The record is copied, with all that it points to. */
hosted_tournament_t *hosted_list_add(hosted_tournaments_t *tournaments, int32_t id,
                                     const hosted_record_t *record);
void hosted_list_free(hosted_tournaments_t *tournaments);

/* Takes up a stored one, or warns that it cannot. */
void hosted_list_restore(hosted_tournaments_t *tournaments, const store_tournament_t *stored,
                         micros_t now);

/* Has the sweeps look at one that may be over, until its record is saved. */
void hosted_list_activate(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted);

/* Packs the active ones that have nothing left to do. */
void hosted_list_pack_idle(hosted_tournaments_t *tournaments);

/* Follows what the host has done to a name. */
void hosted_list_amend(hosted_tournaments_t *tournaments, const store_amend_t *amend, micros_t now);

tournament_state_t hosted_state(const hosted_tournament_t *hosted);

static inline bool hosted_is_over(const hosted_tournament_t *hosted)
{
    return tournament_state_is_over(hosted_state(hosted));
}

static inline bool hosted_is_drop_in(const hosted_tournament_t *hosted)
{
    return hosted->record.terms.format == FORMAT_DROP_IN;
}

bool hosted_start(hosted_tournament_t *hosted, micros_t now, error_text_t *error);

/* Call it after any change to `tournament`. */
void hosted_count_progress(hosted_tournament_t *hosted);

/* Puts all the pairings so far into the record. */
void hosted_keep_pairings(hosted_tournament_t *hosted);

/* Gives the store the record if it has changed, and the rulings that wait. */
void hosted_save(hosted_tournament_t *hosted, micros_t now);

static inline bool hosted_is_saved(const hosted_tournament_t *hosted)
{
    return !hosted->is_changed && hosted->written_record.size == 0;
}

/* Works out who is out of a running tournament, and who is back in. */
void hosted_review_entrants(hosted_tournament_t *hosted);

/* BANNED_NAME while the name is banned. */
const char *hosted_public_name(const hosted_tournament_t *hosted, int32_t entrant);

static inline bool entrant_has_left(const entrant_t *entrant)
{
    return entrant->withdrawn || entrant->is_out;
}

/* A match under way is played out, and still counts. */
void hosted_cancel(hosted_tournament_t *hosted);

/* Reviews the entrants, counts the rulings of the fixtures that are ACTIVE_KEPT, and clears those
 * away. */
void hosted_count_rulings(hosted_tournament_t *hosted);

presence_t hosted_presence(const hosted_tournament_t *hosted, int32_t entrant);

/* NULL if that fixture has none. */
const room_t *hosted_room(const hosted_tournament_t *hosted, int32_t fixture);

/* Each gives a place among the entrants, or NOBODY. A member matches only if it has one player. */
int32_t hosted_find_name(const hosted_tournament_t *hosted, const char *name);
int32_t hosted_find_member(const hosted_tournament_t *hosted, room_member_t *member);

/* The name is a normalised one. */
bool hosted_add_entrant(hosted_tournament_t *hosted, const char *name, error_text_t *error);
void hosted_withdraw(hosted_tournament_t *hosted, int32_t entrant);
