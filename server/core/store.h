/* What the core asks of the score store, and what it hears back later. Plain values: every request
 * that the store takes gets one reply, of the same kind and with the same ticket. */
#pragma once

#include "protocol/room.h"
#include "protocol/scores.h"
#include "protocol/signing.h"
#include "server/core/match_history.h"
#include "server/core/memory_account.h"
#include "tournament/tournament.h"

enum {
    SECRET_MIN = 32,
    SECRET_MAX = SECRET_SIZE - 1,
    SERVER_FINGERPRINT_SIZE = 65,
    STORE_CHUNK_MAX = 16 << 10,
    STORE_REPLAY_MAX = 16 << 20, /* a longer replay is left out, and its result is kept */
};

typedef enum {
    STORE_CLAIM,
    STORE_SAVE,
    STORE_QUERY,
    STORE_REPLAY,
    STORE_ARCHIVE,
    STORE_AMEND,
    STORE_TOURNAMENT,
    STORE_INVITE,
    STORE_VOID,
    STORE_BRIEFING,
} store_kind_t;

typedef struct {
    char name[NAME_SIZE];
    char secret[SECRET_SIZE];  /* printable ASCII, never to be logged; empty for a guest */
    char code[NAME_CODE_SIZE]; /* as it was typed; or empty */
} name_claim_t;

/* New names are claimed only if every name in the request can be had. */
typedef struct {
    int32_t count;
    name_claim_t names[LOCAL_PLAYERS_MAX];
    bool only_known; /* claims nothing new */
    span_t proofs;   /* lent until the reply; see platform/name_keys.h */
    char fingerprint[SERVER_FINGERPRINT_SIZE];

    /* If the join is signed, its key stands in for the secrets. A wrong signature gets the whole
     * request refused. That holds with no names too. */
    join_signatures_t signatures;
    span_t statement; /* what they sign; lent until the reply */

    public_key_t offer; /* of a code that the first name's owner has made; or none */
} store_claim_t;

/* `pack` writes the replay's recipe, from which the store builds the replay once the result is
 * saved. It runs at most once, on the store's thread, so nothing else may change the source.
 * `release` runs on the loop's thread, just before the reply. Either may be NULL. */
typedef struct {
    void *source;
    void (*pack)(void *source, bytes_t *out);
    void (*release)(void *source);
    memory_share_t *payer; /* whose time and memory the build takes; lent until the reply */
} replay_job_t;

typedef struct {
    settings_t settings;
    int64_t ended_at; /* seconds since 1970, or 0 for now */
    replay_job_t replay;
    result_t result;
    player_kind_t players[SEATS_MAX];
    bool is_program[SEATS_MAX];
    bool rated;       /* counts only between two different claimed names on one ladder */
    bool is_private;  /* counts in the totals, but is in no public list of matches */
    bool is_standard; /* see match/standard.h */
    bool is_own_maze; /* a player brought it, so its name is not kept, and it has no high scores */
    bool is_first_attempt; /* at the daily challenge of its settings */
    int32_t tournament;    /* if not 0, the ruling is kept in the same commit */
    ruling_t ruling;
} store_save_t;

typedef struct {
    scores_query_t scores;
    bool own; /* the asker holds `scores.name`, so a history shows private matches too */
    char played[MATCH_ID_SIZE]; /* a first attempt that the asker knows of, or empty */
} store_query_t;

/* For a match that one player is about to play alone. */
typedef struct {
    char name[NAME_SIZE];
    player_kind_t kind;
    settings_t settings;
    int64_t fresh_seed;      /* becomes the daily challenge's, if its day has none yet */
    bool gives_attempt_back; /* no match begins: the first attempt was void after a restart */
} store_briefing_t;

typedef struct {
    char match[MATCH_ID_SIZE];
    int32_t offset;
    bool waits; /* for a replay that is not built yet; else the reply is STORE_DEFERRED */
} store_replay_t;

typedef enum { AMEND_FREE, AMEND_RENAME, AMEND_ERASE } amend_action_t;

/* What an admin command does to a name. */
typedef struct {
    amend_action_t action;
    char name[NAME_SIZE];
    char new_name[NAME_SIZE];
    bool is_entrant; /* of a tournament, so there is something to amend even without a record */
} store_amend_t;

typedef struct {
    char match[MATCH_ID_SIZE];
} store_void_t;

/* What the public lists follow. Each holds texts that end with a NUL. */
typedef struct {
    bytes_t banned_keys; /* of the names that they leave out */
    bytes_t maze_names;  /* the server's own */
} store_screen_t;

/* Reserves those of the names that nobody has claimed, each for whoever brings its code. The names
 * are normalised ones, and are lent until the reply. */
typedef struct {
    int32_t count;
    char (*names)[NAME_SIZE];
} store_invite_t;

/* All of it goes in one commit. What it points to is lent until the reply. */
typedef struct {
    int32_t id;
    span_t record; /* empty if it has not changed */
    ruling_t *rulings;
    size_t ruling_count;
    bool erases; /* the old record has a name that must leave no trace */
} store_tournament_t;

/* For those that were there when the store was opened. */
typedef void stored_tournament_fn(void *context, const store_tournament_t *stored);

typedef struct {
    store_kind_t kind;
    uint64_t ticket;
    union {
        store_claim_t claim;
        store_save_t save;
        store_query_t query;
        store_replay_t replay;
        archive_query_t archive;
        store_amend_t amend;
        store_tournament_t tournament;
        store_invite_t invite;
        store_void_t voiding;
        store_briefing_t briefing;
    } as;
} store_request_t;

typedef enum {
    CLAIM_FAILED, /* the reply's error says why */
    CLAIM_OURS,
    CLAIM_TAKEN,    /* by another key */
    CLAIM_RESERVED, /* for whoever has its code */
    CLAIM_FREE,     /* and still is: there was no secret or key, or the other name was taken */
} claim_state_t;

typedef struct {
    claim_state_t state;
    char name[NAME_SIZE]; /* as first spelled, or as the host has renamed it */
    bool is_new;          /* claimed by this request */
    int32_t rating;
    bool provisional;
    ladder_t ladder;
    uint8_t salt[NAME_SALT_SIZE]; /* of one that is taken; else zeros */
} claimed_name_t;

typedef struct {
    int32_t count;
    claimed_name_t names[LOCAL_PLAYERS_MAX];
    bool withheld; /* a name would have been claimed, but for `only_known` */
} store_claimed_t;

typedef struct {
    bool rated; /* if not, the ratings are 0 */
    int32_t ratings_before[SEATS_MAX];
    int32_t ratings_after[SEATS_MAX];
    bool provisional[SEATS_MAX];
    bool held[SEATS_MAX]; /* the opponent is too new to move this rating */
    bool outlives_stop;   /* with STORE_DEFERRED: it is on the disk, though not in the scores */
} store_saved_t;

typedef struct {
    char match[MATCH_ID_SIZE];
    int32_t offset;
    int32_t total;
    int32_t size;
    uint8_t data[STORE_CHUNK_MAX];
} store_chunk_t;

typedef struct {
    int32_t replays;           /* deleted */
    bool may_have_traces;      /* of an erased name; the reply's error says why */
    char code[NAME_CODE_SIZE]; /* for a freed name */
} store_amended_t;

typedef struct {
    int32_t ratings; /* of so many players were counted again */
} store_voided_t;

typedef struct {
    solo_t solo;
    int64_t seed; /* of a daily challenge */
} store_briefed_t;

typedef struct {
    char codes[ENTRANTS_MAX][NAME_CODE_SIZE]; /* empty for a name that has its owner */
} store_invited_t;

typedef enum {
    STORE_DONE,
    STORE_REFUSED,  /* the request's fault, such as a bad name or an unknown match */
    STORE_FAILED,   /* the store's, such as a full disk: tell the host */
    STORE_DEFERRED, /* a save that failed is kept and tried again; a replay is not built yet */
} store_status_t;

/* The store reports this whenever it changes. */
typedef struct {
    int32_t results_waiting; /* after STORE_DEFERRED */
    bool is_lost;            /* the score file was deleted, emptied or replaced */
} store_health_t;

typedef struct {
    uint64_t ticket;
    store_kind_t kind;
    store_status_t status;
    error_text_t error; /* unless done; holds no secret and no path. A page has it as its error. */
    union {
        store_claimed_t claimed;
        store_saved_t saved;
        scores_page_t page;
        store_chunk_t chunk;
        archive_page_t archive;
        store_amended_t amended;
        store_invited_t invited;
        store_voided_t voided;
        store_briefed_t briefed;
    } as;
    bool has_replay[SCORES_ROWS_MAX]; /* for each row of `page`; the protocol does not carry it */
} store_reply_t;
