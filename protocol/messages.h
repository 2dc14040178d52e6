/* Every message, as docs/reference/protocol.md describes them. Types and fields are only ever
 * appended. */
#pragma once

#include "match/rules_id.h"
#include "match/turn_state.h"
#include "protocol/invitation.h"
#include "protocol/lobby.h"
#include "protocol/question.h"
#include "protocol/signing.h"
#include "protocol/throng_stream.h"
#include "protocol/tournaments.h"
#include "view/minds.h"

typedef enum {
    /* From the server. A refusal's number and first two fields hold in every protocol version. */
    MSG_REFUSAL = 0,
    MSG_WELCOME,
    MSG_ROOM,
    MSG_MAZE,
    MSG_KEYFRAME,
    MSG_DELTA,
    MSG_RESULT,
    MSG_NOTICE,
    MSG_PONG,
    MSG_STATE,
    MSG_SYNC,
    MSG_MINDS,
    MSG_ROOM_LIST,
    MSG_SCORES,
    MSG_REPLAY_CHUNK,
    MSG_QUESTION,
    MSG_VERDICT,
    MSG_EMOTE,
    MSG_THRONG,
    MSG_NAV_DEBUG,
    MSG_TOURNAMENTS,
    MSG_TOURNAMENT,
    MSG_TOURNAMENT_ANSWER,
    MSG_TOURNAMENT_CALL,
    MSG_CHALLENGE,
    MSG_RESTARTING,

    /* From a client */
    MSG_JOIN = 64,
    MSG_INPUT,
    MSG_PING,
    MSG_LEAVE,
    MSG_REMATCH,
    MSG_START,
    MSG_ASK_PAUSE,
    MSG_ASK_MINDS,
    MSG_ASK_PREDICTION,
    MSG_CHOOSE_MAZE,
    MSG_SET_UP,
    MSG_UNREADY,
    MSG_ASK_ROOM_LIST,
    MSG_ASK_SCORES,
    MSG_ASK_REPLAY,
    MSG_ANSWER,
    MSG_SEND_EMOTE,
    MSG_ASK_TOURNAMENTS,
    MSG_ASK_TOURNAMENT,
    MSG_ENTER_TOURNAMENT,
    MSG_ORDER_TOURNAMENT,
    MSG_LURE,
    MSG_ASK_CHALLENGE,
    MSG_SIGNATURES,

    MSG_UNKNOWN, /* from a later release, or for the other direction: skip it */
} message_type_t;

typedef struct {
    int32_t code;
    char text[ERROR_TEXT_SIZE];
    span_t salts; /* of names that are taken: NAME_SALT_SIZE bytes each, to make proofs with */
} refusal_t;

/* Comes again when the server moves a client to another room, or out of one. */
typedef struct {
    int32_t seat_count;
    int32_t seats[LOCAL_PLAYERS_MAX];
    int32_t epoch;
    int32_t maze_count;
    char mazes[HOST_MAZES_MAX][MAZE_NAME_SIZE];
    int32_t people_count;
    person_t people[LOCAL_PLAYERS_MAX];
    int32_t in_room;  /* a room's description follows */
    int32_t predicts; /* both have the rules of this room's game, so states will come */
    char server_name[SERVER_NAME_SIZE];
    char motd[MOTD_SIZE]; /* the host's message of the day */
    int32_t arena_count;
    char arenas[HOST_MAZES_MAX][MAZE_NAME_SIZE];
    settings_t standard;      /* the host's for battles, where it differs from the game's own */
    int32_t has_no_page;      /* the host has turned the web page off */
    char page[PAGE_URL_SIZE]; /* where the host has said that it is, or empty */
    char public_address[PUBLIC_ADDRESS_SIZE];
    int32_t has_password;
    char listening[LISTENING_SIZE]; /* the address, for a client on the same computer; else empty */
    int32_t has_daily;              /* it takes JOIN_DAILY and SCORES_DAILY */
    int32_t keeps_rooms;            /* its matches go on after it has been stopped or killed */
} welcome_t;

typedef struct {
    maze_t maze;  /* but for its tiles */
    span_t tiles; /* packed, unless it is a board */
} maze_message_t;

/* See nav_debug_stream.h. */
typedef struct {
    int32_t turn, frame;
    tile_t corner;
    int32_t word_count;
    char words[NAV_DEBUG_WORDS_MAX][NAV_DEBUG_WORD_SIZE];
    span_t packed;
} nav_debug_message_t;

enum {
    VIEW_VALUES_MAX = 104,
    DOT_CHANGES_MAX = 16, /* in one frame, beyond those that events explain */
    DELTA_STEP_BYTES_MAX = FRAMES_PER_TICK * ACTORS_MAX / 2,
};

/* Events and changes are flat lists of (key, value) pairs: see view_stream.h. */
typedef struct {
    int32_t change_count;
    int32_t changes[2 * VIEW_VALUES_MAX];
    span_t dots;
} keyframe_t;

typedef struct {
    int32_t frames;
    span_t steps;
    int32_t event_count;
    int32_t events[2 * FRAMES_PER_TICK * EVENTS_MAX];
    int32_t change_count;
    int32_t changes[2 * FRAMES_PER_TICK * (VIEW_VALUES_MAX + DOT_CHANGES_MAX)];
} delta_t;

typedef struct {
    char text[ERROR_TEXT_SIZE];
} notice_t;

/* Server times are milliseconds since the connection was accepted. */
typedef struct {
    int32_t stamp;
    int64_t server_ms;
    int32_t held_ms; /* how long the answer waited to share a write with the next tick */
} pong_t;

typedef struct {
    int32_t epoch;
    int64_t turn_start_ms;
    int32_t hash;
    int32_t count;
    int32_t numbers[TURN_NUMBERS_MAX];
    span_t world; /* its state, packed */
} state_t;

enum { SYNC_FRAMES_MAX = 2 * FRAMES_PER_SECOND, SYNC_HASH_MAX = 0xFFFF };

/* Brings a predicting client's state up to the frame that the view has reached. */
typedef struct {
    int32_t hash;
    int32_t input_count;
    int32_t inputs[SYNC_FRAMES_MAX * SEATS_MAX]; /* the sticks that changed */
    int32_t lure_count;
    int32_t lures[SYNC_FRAMES_MAX]; /* those placed, each as offset * LURE_CODES + lure_code() */
    int32_t earned_lure_frame;      /* the frame in which the quiz earned one, or 0 */
} sync_t;

/* `offset` is 0 for the first frame that a sync covers. */
static inline int32_t sync_input(int32_t offset, int32_t seat, dir_t stick)
{
    return (offset * SEATS_MAX + seat) * STICKS + (int32_t)stick;
}

static inline int32_t sync_hash(const sim_map_t *map, const turn_t *turn)
{
    return (int32_t)(turn_checksum(map, turn) & SYNC_HASH_MAX);
}

typedef struct {
    char room[ROOM_NAME_SIZE];
    int32_t name_count; /* none to watch */
    char names[LOCAL_PLAYERS_MAX][NAME_SIZE];
    settings_t settings;
    span_t maze_text;
    int32_t rules_id;             /* 0 from a client that does not predict */
    char seat_key[SEAT_KEY_SIZE]; /* the client's own secret, which takes its seats back */
    char match[MATCH_ID_SIZE];    /* the one that a returning client was in */
    int32_t purpose;
    char secrets[LOCAL_PLAYERS_MAX][SECRET_SIZE]; /* that own the names; only over a private link */
    int32_t is_program;                           /* it wants no questions */
    int32_t readies_by_hand;                      /* else it is ready as it sits down */
    char password[PASSWORD_SIZE];                 /* the server's; only over a private link */
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE]; /* from the host, for names that are reserved */
    span_t proofs; /* that the client holds another secret of a name: see platform/name_keys.h */
    int32_t leaves_no_trace; /* a match is not stored if all of its players ask for that */
    span_t
        offer; /* with JOIN_NAME: the key of a code that gives the first name to another device */
} join_t;

typedef struct {
    span_t bytes;
} challenge_message_t;

/* Of the join that follows. Each is a signature_t, or empty. */
typedef struct {
    span_t own;
    span_t codes[LOCAL_PLAYERS_MAX];
} signatures_t;

/* The sticks hold from `frame` on, and there is no other input up to that frame. With no sticks it
 * only confirms. Frame 0 means "as it arrives". */
typedef struct {
    int32_t epoch;
    int32_t turn;
    int32_t frame;
    int32_t stick_count;
    int32_t sticks[LOCAL_PLAYERS_MAX];
} input_t;

/* Frame 0 in the order means "as it arrives". */
typedef struct {
    int32_t turn;
    lure_order_t order;
} lure_message_t;

typedef struct {
    int32_t stamp;
} ping_t;

typedef struct {
    int32_t wanted;
    int32_t hero; /* the hero around whom paths are shown, when it asks for minds */
} ask_t;

typedef struct {
    char name[MAZE_NAME_SIZE];
    span_t text;
} choose_maze_t;

typedef struct {
    char match[MATCH_ID_SIZE];
    int32_t offset;
} ask_replay_t;

typedef struct {
    char match[MATCH_ID_SIZE];
    int32_t offset;
    int32_t total;
    span_t bytes;
    char error[ERROR_TEXT_SIZE];
} replay_chunk_t;

typedef struct {
    int32_t seat;
    int32_t kind;
} emote_t;

typedef struct {
    message_type_t type;
    union {
        refusal_t refusal;
        welcome_t welcome;
        room_info_t room;
        maze_message_t maze;
        keyframe_t keyframe;
        delta_t delta;
        result_t result;
        notice_t notice;
        pong_t pong;
        state_t state;
        sync_t sync;
        minds_t minds;
        join_t join;
        challenge_message_t challenge;
        signatures_t signatures;
        input_t input;
        lure_message_t lure;
        ping_t ping;
        ask_t ask;
        choose_maze_t choose_maze;
        settings_t settings;
        room_list_t room_list;
        scores_query_t scores_query;
        scores_page_t scores;
        ask_replay_t ask_replay;
        replay_chunk_t replay_chunk;
        posed_question_t question;
        answer_t answer;
        verdict_t verdict;
        emote_t emote;
        throng_message_t throng;
        nav_debug_message_t nav_debug;
        ask_tournaments_t ask_tournaments;
        tournament_list_t tournaments;
        tournament_query_t tournament_query;
        tournament_page_t tournament;
        tournament_entry_t tournament_entry;
        tournament_order_t tournament_order;
        tournament_answer_t tournament_answer;
        tournament_call_t tournament_call;
    } as;
} message_t;

/* Each type's table of fields; NULL for a number that is no type. */
extern const struct record *const MESSAGE_RECORDS[MSG_UNKNOWN];

/* Appends one frame. `body` is the type's struct, or NULL if it has none. */
void message_write(bytes_t *out, message_type_t type, const void *body);
void message_write_maze(bytes_t *out, const maze_t *maze);

/* NULL unless the maze is whole and playable. */
maze_t *message_take_maze(const maze_message_t *message, error_text_t *error);

/* Scratch memory for decoding. One serves all of a thread's connections. */
typedef struct decoder decoder_t;

typedef enum { FROM_SERVER, FROM_CLIENT } sender_t;

decoder_t *decoder_create(sender_t sender);
void decoder_destroy(decoder_t *decoder);

/* Takes a frame from a frame reader. The message is valid for as long as the frame is, and until
 * the next call. NULL if it is malformed. */
const message_t *decoder_read(decoder_t *decoder, span_t frame, error_text_t *error);
